// Globs become regular expressions, and a repository can supply one that would run for ever.
import { type Context, createContext, runInContext } from 'node:vm';
import { spend, WORK_LIMITS, type Work } from './work.ts';

const HARMLESS_WILDCARDS = 3;

let scriptContext: Context | undefined;

function canBacktrack(pattern: string): boolean {
  return pattern.includes('(') || pattern.split(/\*+|\{/).length - 1 > HARMLESS_WILDCARDS;
}

/** Runs `match` as a script, since only a script can be stopped, and charges its time to the work budget. */
export function matchWithinLimit(work: Work, patterns: readonly string[], match: () => boolean): boolean {
  if (!patterns.some(canBacktrack)) return match();
  spend(work, 'matching', 0);
  let [matched, elapsed] = [false, Number.POSITIVE_INFINITY];
  scriptContext ??= createContext();
  scriptContext.timed = (): void => {
    const started = performance.now();
    matched = match();
    elapsed = performance.now() - started;
  };
  try {
    runInContext('timed()', scriptContext, { timeout: WORK_LIMITS.matching });
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
  }
  spend(work, 'matching', elapsed);
  return matched;
}
