// Globs become regular expressions, and a repository can supply one that would run for ever.

import { spend, spendTime, WORK_LIMITS, type Work } from '../disk/work.ts';
import { canBacktrack, withinTime } from '../formats/time-limit.ts';

/** Runs `match`, and charges its time to the work budget where the patterns can make that long. */
export function matchWithinLimit(work: Work, patterns: readonly string[], match: () => boolean): boolean {
  if (!patterns.some(canBacktrack)) return match();
  // Stops here if the budget is used up already.
  spend(work, 'matching', 0);
  const matched = withinTime(WORK_LIMITS.matching, () => spendTime(work, 'matching', match));
  if (matched === undefined) spend(work, 'matching', Number.POSITIVE_INFINITY);
  return matched === true;
}
