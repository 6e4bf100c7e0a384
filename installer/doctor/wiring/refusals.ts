// Whether a PreToolUse hook that means to refuse does so in a way that its client heeds. This reads the hook's text,
// so it speaks up only where the means of a working refusal appear nowhere in it.
import { CLIENTS, type ClientId } from '../../clients/clients.ts';
import { type Check, finding } from '../diagnosis.ts';
import type { Inspected } from '../scripts/command.ts';
import type { Hook } from './hooks-table.ts';
import { matched } from './matchers.ts';

const EXITS_2 = /(?:exit|exitCode ?=|return)[ (]+2\b/i;
const EXITS_1 = /exit[ (]+1\b/i;
const EXIT_IS_COMPUTED = /exit[ (]+["$a-z]|\bexec\b/i;
const WRITES_STDERR = />&2|stderr|console\.error/i;
const BLOCK_DECISION = /decision\W{1,6}block/;
const SOUNDS_LIKE_A_GUARD = /guard|block|den[yi]|forbid|refus|protect|not allowed/i;
const BY_STATUS = 'Write the reason to stderr and exit 2, which both clients heed.';

function reasonItFails(client: ClientId, { handler, matcher }: Hook, source: string): [string, string] | undefined {
  const exits2 = EXITS_2.test(source);
  const decides = source.includes('permissionDecision');
  const denies = decides && /\bdeny\b/.test(source);
  if (handler.async === true && (exits2 || denies || BLOCK_DECISION.test(source))) {
    return ['it is `async`, so the client does not wait for its answer', 'Remove `async`.'];
  }
  const lacking = ['hookSpecificOutput', 'hookEventName'].find((field) => !source.includes(field));
  if (denies && !exits2 && lacking) return [`its deny JSON lacks \`${lacking}\``, BY_STATUS];
  const onlyFails = EXITS_1.test(source) && !exits2 && !decides && !BLOCK_DECISION.test(source);
  if (
    onlyFails &&
    !EXIT_IS_COMPUTED.test(source) &&
    handler.onFailure !== 'block' &&
    SOUNDS_LIKE_A_GUARD.test(source)
  ) {
    return ['it exits 1, which counts as a failure of the hook and not as a refusal', BY_STATUS];
  }
  if (client === 'claude') return undefined;

  const seesEdits = matched(client, matcher, ['Edit', 'Write', 'apply_patch']).length > 0;
  if (seesEdits && source.includes('file_path') && !/\bcommand\W*$|[.'"]command\b|patch/im.test(source)) {
    return [
      'it reads `file_path`, which Codex does not send',
      'Take the paths from the patch in `tool_input.command`.',
    ];
  }
  if (exits2)
    return WRITES_STDERR.test(source) ? undefined : ['Codex heeds exit 2 only with a reason on stderr', BY_STATUS];
  if (decides && !denies && /\bask\b/.test(source)) return ['Codex does not support the answer `ask`', BY_STATUS];
  if (denies && !source.includes('permissionDecisionReason'))
    return ['Codex ignores a denial without a reason', BY_STATUS];
  if (denies && source.includes('suppressOutput')) return ['Codex ignores a denial beside `suppressOutput`', BY_STATUS];
  return undefined;
}

export function* checkRefusal(client: ClientId, hook: Hook, { source, scripts }: Inspected): Check {
  if (hook.event !== 'PreToolUse') return;
  const code = source.replace(/^[ \t]*(?:#|\/\/).*$/gm, '');
  const [reason, fix] = reasonItFails(client, hook, code) ?? [];
  if (!reason || !fix) return;
  const script = scripts.at(-1);
  const message = `In ${CLIENTS[client].title}, this hook cannot stop a tool call: ${reason}.`;
  const place = script && hook.handler.async !== true ? { path: script.path } : hook.document.at(hook.path);
  yield finding('hook-cannot-block', place, message, fix);
}
