import { print, printError, readHookContext, readPayload } from '../io.ts';
import { guardsObjection } from '../verdict.ts';

const DENY = 2;

const reason = guardsObjection(() => readHookContext(readPayload()));
if (reason !== undefined) {
  const decision = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason };
  print(JSON.stringify({ hookSpecificOutput: decision }));
  // With exit status 2, Codex reads only stderr, and runs the tool if that is empty.
  printError(reason);
  process.exitCode = DENY;
}
