// How rules decide a tool call, in either client: the strictest rule on any part wins, and every part must be allowed.

import type { Construct } from '../formats/shell-line.ts';
import { RULE_LISTS, type RuleList } from './claude/schema.ts';

export interface ToolCall {
  tool: string;
  /** The command, the path, the address or the name. Empty for a tool that rules know by its name alone. */
  input: string;
}

export interface Rule {
  list: RuleList;
}

/** `default`: no rule decides. */
export type Decision = RuleList | 'default';

/** What happens to a call, given both the rules and the permission mode. */
export type Outcome = 'runs' | 'asks' | 'refused' | 'unavailable' | 'client-decides';

/** What the client does with a part that no rule covers. */
export type Fallback =
  /** It needs no approval. */
  | 'free'
  | 'needs-approval'
  /** It changes a file inside the working folders. */
  | 'edit'
  /** The file lies outside the folders that the client may use unasked. */
  | 'outside'
  /** The file is protected: the client asks whatever the allow rules say. */
  | 'protected'
  /** The client goes by lists or checks of its own, which dotrig does not have. */
  | 'client-decides'
  /** The shell syntax keeps the client from matching the commands in the line. */
  | 'unchecked';

/** One part of a call that rules are matched against: a command, a file, or the call as a whole. */
export interface CallPart<Kind extends Rule> {
  kind: 'call' | 'command' | 'read' | 'write';
  text: string;
  covers(rule: Kind): boolean;
  fallback: Fallback;
  /** The shell syntax that makes it `unchecked`. */
  construct?: Construct;
  /** The narrowest rule that covers this part, as it would stand in the user's own file. */
  narrowest?(list: RuleList): Kind;
}

export interface Evaluation<Kind extends Rule> {
  decision: Decision;
  rule?: Kind;
  parts: { part: CallPart<Kind>; rule?: Kind }[];
}

/** If several rules of one list cover a part, the result names the first. */
export function evaluateRules<Kind extends Rule>(
  callParts: readonly CallPart<Kind>[],
  rules: readonly Kind[],
): Evaluation<Kind> {
  const strictestFirst = RULE_LISTS.flatMap((name) => rules.filter(({ list }) => list === name));
  const parts = callParts.map((part) => ({ part, rule: strictestFirst.find((rule) => part.covers(rule)) }));
  const [rule] = RULE_LISTS.flatMap((list) => parts.find((one) => one.rule?.list === list)?.rule ?? []);
  const isOpen = parts.some((one) => !one.rule && one.part.fallback !== 'free');
  return !rule || (rule.list === 'allow' && isOpen)
    ? { decision: 'default', parts }
    : { decision: rule.list, rule, parts };
}
