import { CLAUDE } from '../clients/claude/client.ts';
import { claudeParts } from '../clients/claude/permissions/calls.ts';
import { claudeOutcome, modeOf } from '../clients/claude/permissions/outcome.ts';
import { type PermissionRule, whyNotInForce } from '../clients/claude/rules.ts';
import { MODE_KEY } from '../clients/claude/scopes.ts';
import type { Setup } from '../clients/setup.ts';
import type { Fallback, ToolCall } from '../clients/tool-calls.ts';
import { describeRuleProblem } from '../doctor/claude/rule-syntax.ts';
import { keyName } from '../findings/wording.ts';
import type { KeyPath } from '../formats/config.ts';
import { redact } from '../formats/secrets.ts';
import { contractHome } from '../paths.ts';
import type { ClientRules } from './call.ts';
import { commandContains } from './constructs.ts';
import { whyIgnored } from './ignored.ts';

const WITHOUT_RULE: Record<Fallback, string> = {
  free: 'it needs no approval',
  'needs-approval': 'it needs approval, because no rule allows it',
  edit: 'it changes files, which needs approval',
  outside: 'it is outside the working folders',
  protected: 'Claude Code protects this path, so no rule can allow a change to it',
  'client-decides': 'Claude Code decides with its built-in checks',
  unchecked: 'so allow rules for its commands may not be enough',
};

const NO_MODE =
  'No file sets `permissions.defaultMode`. So in an interactive session a model judges each call that needs approval, and `claude -p` refuses such a call.';

function settingNote({ claude, context }: Setup, key: KeyPath): string {
  const place = claude.value(key)?.layer.at(key);
  if (!place) return NO_MODE;
  const where = `${contractHome(context.home, place.path)}:${place.line}`;
  return key === MODE_KEY ? `The mode is \`${modeOf(claude)}\` (${where}).` : `${keyName(key)} is on (${where}).`;
}

export function claudeCallRules(setup: Setup, call: ToolCall): ClientRules<PermissionRule> {
  const { claude, context } = setup;
  return {
    parts: claudeParts(setup, claude, call),
    // The strongest layer first, so that of two equal rules the one named is the harder to remove.
    rules: claude
      .layers()
      .toReversed()
      .flatMap((layer) => claude.rules().filter((rule) => rule.layer === layer)),
    placeOf: (rule) => rule.layer.at(rule.path),
    textOf: ({ text }) => redact(text),
    whereToAdd: ({ list }) => `permissions.${list}`,
    fileToAddTo: ({ layer }) => layer.path,
    whyNotInForce(rule) {
      if (rule.problem) return `Claude Code skips this rule because ${describeRuleProblem(rule.text, rule.problem)[0]}`;
      const ignored = whyNotInForce(claude, rule);
      return ignored && whyIgnored(context.home, CLAUDE, ignored, rule.layer);
    },
    withoutRule: ({ fallback, construct }) =>
      `${construct ? `${commandContains(construct)}, ` : ''}${WITHOUT_RULE[fallback]}`,
    isLocked: claude.switches().some(({ off }) => off === 'rules'),
    outcome(evaluation) {
      const { outcome, by } = claudeOutcome(claude, call.tool, evaluation);
      return { outcome, notes: by ? [settingNote(setup, by)] : [] };
    },
  };
}
