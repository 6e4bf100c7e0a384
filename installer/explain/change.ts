// The smallest change of rules that would reverse the decision. Each suggestion is checked with the same matcher.

import { type Decision, type Evaluation, evaluateRules, type Rule } from '../clients/tool-calls.ts';

export interface Change<Kind extends Rule> {
  /** What the rules would then say. */
  decision: Decision;
  add: Kind[];
  remove: Kind[];
}

/** `matching` are the rules in force that cover any part. */
export function narrowestChange<Kind extends Rule>(
  evaluation: Evaluation<Kind>,
  matching: readonly Kind[],
): Change<Kind> | undefined {
  const parts = evaluation.parts.map(({ part }) => part);
  const after = (add: Kind[], remove: Kind[]): Change<Kind> => {
    const { decision } = evaluateRules(parts, [...matching.filter((rule) => !remove.includes(rule)), ...add]);
    return { decision, add, remove };
  };
  const runsAlready =
    evaluation.decision === 'allow' || evaluation.parts.every(({ part, rule }) => !rule && part.fallback === 'free');
  if (runsAlready) {
    const target = parts.find(({ fallback }) => fallback !== 'free') ?? parts[0];
    const denial = target?.narrowest?.('deny');
    return [after(denial ? [denial] : [], [])].find(({ decision }) => decision === 'deny');
  }
  // No allow rule, however narrow, beats an ask or a deny rule.
  const remove = matching.filter(({ list }) => list !== 'allow');
  const allowing = matching.filter(({ list }) => list === 'allow');
  const add: Kind[] = [];
  for (const part of parts) {
    if (part.fallback === 'free' || [...allowing, ...add].some((rule) => part.covers(rule))) continue;
    const rule = part.narrowest?.('allow');
    if (rule) add.push(rule);
  }
  const opened = after(add, remove);
  if (opened.decision === 'allow') return opened;
  return remove.length > 0 ? after([], remove) : undefined;
}
