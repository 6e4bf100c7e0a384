import { CODEX } from '../clients/codex/client.ts';
import { codexParts, type PrefixRule, prefixRules, toolDenials } from '../clients/codex/prefix-rules.ts';
import type { CallPart, Decision, Outcome, ToolCall } from '../clients/ruling.ts';
import type { Setup } from '../clients/setup.ts';
import { secretWords } from '../formats/secrets/values.ts';
import { MASK, redact } from '../formats/secrets.ts';
import { contractHome } from '../paths.ts';
import type { Rulebook } from './call.ts';
import { lineHolds } from './constructs.ts';
import { whyIgnored } from './ignored.ts';

const OUTCOMES: Record<Decision, Outcome> = { allow: 'runs', ask: 'asks', deny: 'refused', default: 'client-decides' };

const UNREAD = {
  invalid: 'is not a valid rules file, so Codex does not start. `dotrig doctor` says why.',
  program: 'computes its rules, and dotrig does not run it. `codex execpolicy check` does.',
};

function withoutRule({ unruled, construct }: CallPart<PrefixRule>): string {
  if (unruled === 'unchecked') return `${lineHolds(construct)}, so Codex compares no command in it with a rule`;
  return 'Codex goes by its sandbox and its approval policy';
}

export function codexRulebook(setup: Setup, { tool, input }: ToolCall): Rulebook<PrefixRule> {
  const { codex, context } = setup;
  const isCommand = tool === 'Bash';
  const { rules, unread } = isCommand ? prefixRules(setup, codex) : { rules: toolDenials(codex, tool), unread: [] };
  const wholeCall = { kind: 'call', text: input || tool, covers: () => true, unruled: 'judged' } as const;
  const setting = (key: string): string[] => {
    const value = codex.value([key])?.value;
    return typeof value === 'string' ? [`\`${key}\` is \`${value}\`.`] : [];
  };
  const notesOn = (decision: Decision): string[] => {
    if (decision === 'allow') return ['Codex runs an allowed command outside its sandbox.'];
    if (decision === 'deny') return [];
    const sandbox = decision === 'default' ? ['sandbox_mode', 'default_permissions'].flatMap(setting) : [];
    return [...sandbox, ...setting('approval_policy')];
  };
  return {
    parts: isCommand ? codexParts(setup, rules, input) : [wholeCall],
    rules,
    placeOf: (rule) => rule.place(),
    textOf: ({ text, pattern }) =>
      redact(
        secretWords(pattern.flat()).reduce((rest, word) => rest.replaceAll(JSON.stringify(word), `"${MASK}"`), text),
      ),
    whyIdle: ({ ignored }) => ignored && whyIgnored(context.home, CODEX, ignored),
    withoutRule,
    outcome({ decision }) {
      const neverAsks = decision === 'ask' && codex.value(['approval_policy'])?.value === 'never';
      const isUnsure = unread.length > 0 && decision !== 'deny';
      const outcome = isUnsure ? 'client-decides' : OUTCOMES[decision];
      const files = unread.map(({ path, why }) => `${contractHome(context.home, path)} ${UNREAD[why]}`);
      return { outcome: neverAsks ? 'refused' : outcome, notes: [...notesOn(decision), ...files] };
    },
  };
}
