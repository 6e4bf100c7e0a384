import { type Context, createContext, runInContext } from 'node:vm';

let scriptContext: Context | undefined;

/**
 * The result of `task`, or undefined if it takes too long. It runs in `vm`, since only that can stop synchronous code.
 */
export function withinTime<Result>(milliseconds: number, task: () => Result): Result | undefined {
  scriptContext ??= createContext();
  scriptContext.task = task;
  try {
    return runInContext('task()', scriptContext, { timeout: milliseconds }) as Result;
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}

const MAX_QUICK_WILDCARDS = 3;
const GLOB_LIMIT_MS = 200;

/** A glob becomes a regular expression, which can take exponential time with groups, or many stars or braces. */
export function canBacktrack(glob: string): boolean {
  return glob.includes('(') || glob.split(/\*+|\{/).length - 1 > MAX_QUICK_WILDCARDS;
}

/** Runs `test` for a glob that a project supplied. A glob that takes too long matches nothing. */
export function testGlob(glob: string, test: () => boolean): boolean {
  return canBacktrack(glob) ? withinTime(GLOB_LIMIT_MS, test) === true : test();
}
