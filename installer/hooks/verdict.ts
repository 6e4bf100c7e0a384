import { runInThisContext } from 'node:vm';
import { errorCode, errorMessage } from '../errors.ts';
import { objectionTo } from './guard/judge.ts';
import { isForUser, type Objection } from './guard/policy.ts';
import { type HookContext, isClaudeCode } from './io.ts';
import { label } from './label.ts';
import { TooComplex } from './shell/scope.ts';

/** Twice what git is given, so that a slow git is named as the reason. */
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

/** Codex runs a call on `ask`, so there the model is told to put the question. */
function verdictOn(objection: Objection, context: HookContext): Verdict {
  const { rule, effect, instead } = objection;
  const reason = `(${rule}): this would ${label(effect, 1000)}. ${instead}`;
  if (!isForUser(objection)) return { decision: 'deny', reason: `Blocked by dotrig ${reason}` };
  if (isClaudeCode(context)) return { decision: 'ask', reason: `dotrig asks ${reason}` };
  const next = 'If it has to be done, tell the user what would be lost and ask them to run it themselves.';
  return { decision: 'deny', reason: `Blocked by dotrig ${reason} ${next}` };
}

/** Why the guard stops a call, which it also does when it cannot tell. `dotrig explain` asks this too. */
export function guardsVerdict(readContext: () => HookContext): Verdict | undefined {
  try {
    const context = readContext();
    const objection = withinTimeLimit(() => objectionTo(context));
    return objection && verdictOn(objection, context);
  } catch (error) {
    return { decision: 'deny', reason: reasonForFailure(error) };
  }
}
