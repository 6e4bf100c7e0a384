import { runInThisContext } from 'node:vm';
import { errorCode, errorMessage } from '../errors.ts';
import { findViolation } from './guard/judge.ts';
import { asksUser, type Violation } from './guard/policy.ts';
import { type HookContext, isClaudeCode } from './io.ts';
import { oneLine } from './one-line.ts';
import { TooComplex } from './shell/scope.ts';

/** Twice git's own limit, so that when git is slow the message can name git as the cause. */
const TIME_LIMIT_MS = 6000;

export interface Verdict {
  decision: 'deny' | 'ask';
  reason: string;
}

function reasonForFailure(error: unknown): string {
  const split = 'Split it into simpler commands, and write long text with a file tool.';
  if (error instanceof TooComplex) return `Blocked by dotrig: the command ${error.message} to be checked. ${split}`;
  if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
    return `Blocked by dotrig: the call takes too long to be checked. ${split}`;
  }
  if (error instanceof RangeError) return `Blocked by dotrig: the command is too large to be checked. ${split}`;
  return (
    `Blocked by dotrig: the guard cannot check this call because ${oneLine(errorMessage(error), 200)}. ` +
    "If this keeps happening, ask the user to repair the guard with 'dotrig install', " +
    "or to remove it with 'dotrig disable hooks/protect-paths'."
  );
}

/** Codex runs the tool when a hook times out, so the guard keeps a limit of its own. Only `vm` can stop busy code. */
function withinTimeLimit<Result>(work: () => Result): Result {
  Object.assign(globalThis, { work });
  return runInThisContext('work()', { timeout: TIME_LIMIT_MS });
}

/** Codex runs a call when a hook answers `ask`. So there the guard denies it, and has the model ask the user. */
function verdictOn(violation: Violation, context: HookContext): Verdict {
  const { rule, effect, advice } = violation;
  const reason = `(${rule}): this would ${oneLine(effect, 1000)}. ${advice}`;
  if (!asksUser(violation)) return { decision: 'deny', reason: `Blocked by dotrig ${reason}` };
  if (isClaudeCode(context)) return { decision: 'ask', reason: `dotrig asks ${reason}` };
  const next = 'If it has to be done, tell the user what would be lost and ask them to run it themselves.';
  return { decision: 'deny', reason: `Blocked by dotrig ${reason} ${next}` };
}

/** Undefined if the call may pass. A call that the guard fails to check is denied. `dotrig explain` uses this too. */
export function guardVerdict(readContext: () => HookContext): Verdict | undefined {
  try {
    const context = readContext();
    const violation = withinTimeLimit(() => findViolation(context));
    return violation && verdictOn(violation, context);
  } catch (error) {
    return { decision: 'deny', reason: reasonForFailure(error) };
  }
}
