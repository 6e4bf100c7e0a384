import { runInThisContext } from 'node:vm';
import { errorCode, errorMessage } from '../errors.ts';
import { reasonToDeny } from './guard/judge.ts';
import type { HookContext } from './io.ts';
import { label } from './label.ts';
import { TooComplex } from './shell/scope.ts';

const TIME_LIMIT_MS = 3000;

function reasonForFailure(error: unknown): string {
  const split = 'Split it into simpler commands, and write long text with a file tool.';
  if (error instanceof TooComplex) return `Blocked by dotrig: the command ${error.message} to be checked. ${split}`;
  if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
    return `Blocked by dotrig: the call takes too long to be checked. ${split}`;
  }
  if (error instanceof RangeError) return `Blocked by dotrig: the command is too large to be checked. ${split}`;
  return (
    `Blocked by dotrig: the guard cannot check this call, as ${label(errorMessage(error), 200)}. ` +
    "If this keeps happening, ask the user to repair it with 'dotrig install', " +
    "or to remove it with 'dotrig disable hooks/protect-paths'."
  );
}

/** Codex runs the tool when a hook times out, so the guard keeps a limit of its own. Only `vm` can stop busy code. */
function withinTimeLimit<Result>(work: () => Result): Result {
  Object.assign(globalThis, { work });
  return runInThisContext('work()', { timeout: TIME_LIMIT_MS });
}

/** Why the guard stops a call, which it also does when it cannot tell. `dotrig explain` asks this too. */
export function guardsObjection(readContext: () => HookContext): string | undefined {
  try {
    const context = readContext();
    return withinTimeLimit(() => reasonToDeny(context));
  } catch (error) {
    return reasonForFailure(error);
  }
}
