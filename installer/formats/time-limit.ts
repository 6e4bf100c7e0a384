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
