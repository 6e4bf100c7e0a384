// Which rule decides a call, for either client.

import type { RuleList } from '../clients/claude/schema.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Setup } from '../clients/setup.ts';
import {
  type CallPart,
  type Decision,
  type Evaluation,
  evaluateRules,
  type Outcome,
  type Rule,
  type ToolCall,
} from '../clients/tool-calls.ts';
import type { Place } from '../errors.ts';
import { redact } from '../formats/secrets.ts';
import { type Change, narrowestChange } from './change.ts';
import { askGuard, type GuardReport, otherHooks } from './guard.ts';
import { unreadFiles } from './notes.ts';
import { serverOfTool } from './servers.ts';

/** One client's rules for a call, and how to describe them. */
export interface ClientRules<Kind extends Rule> {
  parts: CallPart<Kind>[];
  rules: Kind[];
  placeOf(rule: Kind): Place;
  /** Without its secrets. */
  textOf(rule: Kind): string;
  /** Where the user would write a new rule. */
  whereToAdd?(rule: Kind): string;
  /** The file for a new rule, if `whereToAdd` names only a key. */
  fileToAddTo?(rule: Kind): string;
  /** As a clause. */
  whyNotInForce?(rule: Kind): string | undefined;
  /** What the client makes of a part that no rule covers. */
  withoutRule(part: CallPart<Kind>): string;
  /** Only an administrator can add a rule. */
  isLocked?: boolean;
  outcome(evaluation: Evaluation<Kind>): { outcome: Outcome; notes: string[] };
}

export interface ShownRule {
  decision: RuleList;
  rule: string;
  path: string;
  line: number | null;
}

type Verdict = ShownRule | { decision: 'default'; rule: null; path: null; line: null };

export type CallReport = Verdict & {
  client: ClientId;
  call: string;
  /** With the mode and the guard taken into account. */
  outcome: Outcome;
  parts: (Verdict & { kind: CallPart<Rule>['kind']; text: string; why?: string })[];
  /** Rules that match too, and lose or are not in force. */
  others: (ShownRule & { why: string })[];
  guard: GuardReport | null;
  change: {
    decision: Decision;
    add: { decision: RuleList; rule: string; to?: string; path?: string }[];
    remove: ShownRule[];
  } | null;
  notes: string[];
};

const LOCKED = "On this machine, only your administrator's permission rules apply.";
const NO_RULE = { decision: 'default', rule: null, path: null, line: null } as const;

export function explainCall<Kind extends Rule>(
  setup: Setup,
  id: ClientId,
  call: ToolCall,
  client: ClientRules<Kind>,
): CallReport {
  const matching = client.rules.filter((rule) => client.parts.some((part) => part.covers(rule)));
  const inForce = matching.filter((rule) => client.whyNotInForce?.(rule) === undefined);
  const evaluation = evaluateRules(client.parts, inForce);

  const shown = (rule: Kind): ShownRule => {
    const { path, line = null } = client.placeOf(rule);
    return { decision: rule.list, rule: client.textOf(rule), path, line };
  };
  const whyLost = (rule: Kind): string => {
    const winner = evaluation.parts.find(({ part }) => part.covers(rule))?.rule;
    return winner?.list === rule.list
      ? 'another rule gives the same decision'
      : `${winner?.list} wins over ${rule.list}`;
  };
  const shownChange = ({ decision, add, remove }: Change<Kind>): CallReport['change'] => ({
    decision,
    add: add.map((rule) => ({
      decision: rule.list,
      rule: client.textOf(rule),
      to: client.whereToAdd?.(rule),
      path: client.fileToAddTo?.(rule),
    })),
    remove: remove.map(shown),
  });

  // Leave out the parts that need no approval and that no rule restricts, except for commands and the first part.
  const parts = evaluation.parts.filter(({ part, rule }, index) => {
    return index === 0 || part.kind === 'command' || part.fallback !== 'free' || (rule && rule.list !== 'allow');
  });
  const named = new Set(evaluation.parts.map(({ rule }) => rule));
  const { outcome, notes } = client.outcome(evaluation);
  const { guard, notes: guardNotes } = askGuard(setup, id, call);
  const isGuarded = guard?.active && guard.decision !== 'pass';
  const guarded = guard?.decision === 'ask' && outcome !== 'refused' ? 'asks' : 'refused';
  // A suggested rule would repeat the call, and so put its secret in a settings file.
  const holdsSecret = redact(call.input) !== call.input;
  const server = serverOfTool(setup, id, call.tool);
  const change =
    client.isLocked || holdsSecret || isGuarded || server.isOff ? undefined : narrowestChange(evaluation, inForce);
  return {
    client: id,
    call: call.input ? `${call.tool}(${redact(call.input)})` : call.tool,
    ...(evaluation.rule ? shown(evaluation.rule) : NO_RULE),
    outcome: server.isOff ? 'unavailable' : isGuarded ? guarded : outcome,
    parts: parts.map(({ part, rule }) => ({
      kind: part.kind,
      text: redact(part.text),
      ...(rule ? shown(rule) : { ...NO_RULE, why: client.withoutRule(part) }),
    })),
    others: matching.flatMap((rule) =>
      named.has(rule) ? [] : { ...shown(rule), why: client.whyNotInForce?.(rule) ?? whyLost(rule) },
    ),
    guard,
    change: change ? shownChange(change) : null,
    notes: [
      ...guardNotes,
      ...server.notes,
      ...(server.isOff ? [] : notes),
      ...(client.isLocked ? [LOCKED] : []),
      ...otherHooks(setup, id, call),
      ...unreadFiles(setup, id),
    ],
  };
}
