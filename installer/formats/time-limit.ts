import { type Context, createContext, runInContext } from 'node:vm';

let scriptContext: Context | undefined;

/** The result of `task`, or nothing if it takes too long. It runs as a script, since only a script can be stopped. */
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

const MAX_QUICK_STARS = 3;
const GLOB_LIMIT_MS = 200;

/** A glob with many stars can take exponential time, and a project chooses its own. Then it matches nothing. */
export function testGlob(glob: string, test: () => boolean): boolean {
  return glob.split(/\*+/).length - 1 > MAX_QUICK_STARS ? withinTime(GLOB_LIMIT_MS, test) === true : test();
}
