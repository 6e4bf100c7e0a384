import { FILE_TOOLS } from '../clients/claude/permissions/calls.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import { loadSetup, type Setup } from '../clients/setup.ts';
import { namedFolder, startAt } from '../clients/start.ts';
import type { ToolCall } from '../clients/tool-calls.ts';
import type { Context } from '../context.ts';
import { pathExists } from '../disk/files.ts';
import { EXIT } from '../errors.ts';
import { type CallReport, explainCall } from '../explain/call.ts';
import { claudeCallRules } from '../explain/claude.ts';
import { codexCommandRules, codexToolRules } from '../explain/codex.ts';
import { codexFileRules } from '../explain/codex-files.ts';
import { explainKey } from '../explain/key.ts';
import { readQuestion } from '../explain/question.ts';
import { isKnownKey } from '../explain/unknown-key.ts';
import type { KeyPath } from '../formats/config.ts';
import { renderCall, renderKey } from '../ui/explain.ts';
import { printJson } from '../ui/text.ts';

interface ExplainOptions {
  client?: ClientId;
  json?: boolean;
}

const EXPLAIN_CALL: Record<ClientId, (setup: Setup, call: ToolCall) => CallReport> = {
  claude: (setup, call) => explainCall(setup, 'claude', call, claudeCallRules(setup, call)),
  codex(setup, call) {
    if (call.tool === 'Bash') return explainCall(setup, 'codex', call, codexCommandRules(setup, call));
    if (FILE_TOOLS.includes(call.tool)) return explainCall(setup, 'codex', call, codexFileRules(setup, call));
    return explainCall(setup, 'codex', call, codexToolRules(setup, call));
  },
};

/** Without --client, Codex is included if it is set up: always for a command, and for other calls if a rule matches. */
function callText(setup: Setup, call: ToolCall, client: ClientId | undefined): string[] {
  const hasCodex = pathExists(setup.disk, setup.context.codexDir);
  return CLIENT_IDS.filter((id) => (client ? id === client : id === 'claude' || hasCodex))
    .map((id) => EXPLAIN_CALL[id](setup, call))
    .filter(({ rule, others }, index) => index === 0 || call.tool === 'Bash' || rule !== null || others.length > 0)
    .map((report) => renderCall(setup.context, report));
}

/** The clients whose files hold the key, or else the first that knows it. */
function keyText(setup: Setup, key: KeyPath, client: ClientId | undefined): string[] {
  const reports = (client ? [client] : CLIENT_IDS).map((id) => explainKey(setup, id, key));
  const written = reports.filter(({ path, others }) => path !== null || others.length > 0);
  const knowing = [...reports.filter((one) => isKnownKey(one.client, key)), ...reports].slice(0, 1);
  return (written.length > 0 ? written : knowing).map((report) => renderKey(setup.context, report));
}

export function run(context: Context, { client, json }: ExplainOptions, [asked = '']: string[]): number {
  const question = readQuestion(asked);
  const setup = loadSetup(startAt(context, namedFolder(context, '.')));
  if (json) {
    const id = client ?? 'claude';
    printJson(
      context,
      'key' in question ? explainKey(setup, id, question.key) : EXPLAIN_CALL[id](setup, question.call),
    );
  } else {
    const answers = 'key' in question ? keyText(setup, question.key, client) : callText(setup, question.call, client);
    context.print(answers.join('\n\n'));
  }
  return EXIT.ok;
}
