// Codex's rules for a command, and for a tool of an MCP server.

import { CODEX } from '../clients/codex/client.ts';
import { codexParts } from '../clients/codex/prefix-rules.ts';
import { DECISIONS, type PrefixRule, prefixRules } from '../clients/codex/rules.ts';
import { appliedLayers, sandboxOf } from '../clients/codex/sandbox.ts';
import { listsAgainst } from '../clients/codex/servers.ts';
import { hasTool, serversOf } from '../clients/loaded-servers.ts';
import type { Setup } from '../clients/setup.ts';
import type { Decision, Outcome, Rule, ToolCall } from '../clients/tool-calls.ts';
import type { Place } from '../errors.ts';
import { quoted } from '../findings/wording.ts';
import { secretWords } from '../formats/secrets/values.ts';
import { MASK, redact } from '../formats/secrets.ts';
import { contractHome } from '../paths.ts';
import type { ClientRules } from './call.ts';
import { selectionNote } from './codex-files.ts';
import { commandContains } from './constructs.ts';
import { whyIgnored } from './ignored.ts';

const OUTCOMES: Record<Decision, Outcome> = { allow: 'runs', ask: 'asks', deny: 'refused', default: 'client-decides' };
const WITHOUT_RULE = "Codex's sandbox and approval policy decide whether it runs";
const INVALID = 'is not a valid rules file, so Codex does not start. `dotrig doctor` says why.';
const PROGRAM =
  'computes its rules with code that dotrig does not run. To test a command against them, use `codex execpolicy check`.';

function ruleText({ pattern, list }: PrefixRule): string {
  const secrets = secretWords(pattern.flat());
  // In a long word, such as a script, only the secret is masked.
  const shown = (word: string): string => (secrets.includes(word) && redact(word) === word ? MASK : redact(word));
  const items = pattern.map((words) => JSON.stringify(words.length === 1 ? words.map(shown)[0] : words.map(shown)));
  return `prefix_rule(pattern = [${items.join(', ')}], decision = "${DECISIONS[list]}")`;
}

export function codexCommandRules(setup: Setup, { input }: ToolCall): ClientRules<PrefixRule> {
  const { codex, context, disk } = setup;
  const { rules, unread } = prefixRules(disk, codex);
  const policy = codex.value(['approval_policy'])?.value;
  const notesOn = (decision: Decision): string[] => {
    if (decision === 'allow') return ['Codex runs an allowed command outside its sandbox.'];
    if (decision === 'deny') return [];
    return [
      ...(decision === 'default' ? [selectionNote(setup, sandboxOf(setup, appliedLayers(codex.layers())))] : []),
      ...(typeof policy === 'string' ? [`\`approval_policy\` is ${quoted(policy)}.`] : []),
    ];
  };
  return {
    parts: codexParts(setup, rules, input),
    rules,
    placeOf: (rule) => rule.place(),
    textOf: ruleText,
    whereToAdd: ({ list, place }) =>
      `${contractHome(context.home, place().path)}${list === 'allow' ? ', and Codex will run the command outside its sandbox' : ''}`,
    whyNotInForce: ({ ignored }) => ignored && whyIgnored(context.home, CODEX, ignored),
    withoutRule: ({ fallback, construct }) =>
      fallback === 'unchecked'
        ? `${commandContains(construct)}, so Codex applies no rule to the commands in it`
        : WITHOUT_RULE,
    outcome({ decision }) {
      const neverAsks = decision === 'ask' && policy === 'never';
      const isUnsure = unread.length > 0 && decision !== 'deny';
      const outcome = isUnsure ? 'client-decides' : OUTCOMES[decision];
      const files = unread.map(({ path, fault }) => `${contractHome(context.home, path)} ${fault ? INVALID : PROGRAM}`);
      return { outcome: neverAsks ? 'refused' : outcome, notes: [...notesOn(decision), ...files] };
    },
  };
}

/** A server's lists of tools are the only rules that Codex has for a call to one. */
export function codexToolRules(
  setup: Setup,
  { tool, input }: ToolCall,
): ClientRules<Rule & { text: string; place: Place }> {
  const server = serversOf(setup, 'codex').find((one) => hasTool('codex', one, tool));
  const lists = server ? listsAgainst(setup.codex, server, tool.slice(`mcp__${server.name}__`.length)) : [];
  const rules = lists.map(({ key, layer }) => ({ list: 'deny' as const, text: key.join('.'), place: layer.at(key) }));
  return {
    parts: [{ kind: 'call', text: input || tool, covers: () => true, fallback: 'client-decides' }],
    rules,
    placeOf: ({ place }) => place,
    textOf: ({ text }) => text,
    withoutRule: () => WITHOUT_RULE,
    outcome: ({ decision }) => ({ outcome: OUTCOMES[decision], notes: [] }),
  };
}
