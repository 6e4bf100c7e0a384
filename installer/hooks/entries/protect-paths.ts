import { print, printError, readHookContext, readPayload } from '../io.ts';
import { guardVerdict } from '../verdict.ts';

const DENY = 2;

const verdict = guardVerdict(() => readHookContext(readPayload()));
if (verdict) {
  const { decision, reason } = verdict;
  const answer = { hookEventName: 'PreToolUse', permissionDecision: decision, permissionDecisionReason: reason };
  print(JSON.stringify({ hookSpecificOutput: answer }));
  if (decision === 'deny') {
    // With exit status 2, Codex reads only stderr, and runs the tool if that is empty.
    printError(reason);
    process.exitCode = DENY;
  }
}
