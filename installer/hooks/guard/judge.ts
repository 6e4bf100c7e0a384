import { valueAt } from '../../formats/config.ts';
import { expandHome } from '../../paths.ts';
import { editsOf } from '../edits.ts';
import { type HookContext, textAt } from '../io.ts';
import { label } from '../label.ts';
import { DOWNLOADED, locate } from '../shell/marks.ts';
import { type Invocation, TooComplex } from '../shell/scope.ts';
import { trace } from '../shell/trace.ts';
import { judgeBranches, noteSwitch, type Switches } from './branches.ts';
import { changesOf, type FileChange } from './changes.ts';
import { judgeDiscard } from './discard.ts';
import { judgeChange } from './files.ts';
import { readGitCommand } from './git-command.ts';
import { type Denial, type GuardPolicy, readPolicy } from './policy.ts';

const MAX_COMMAND_LENGTH = 1024 * 1024;

const RUNS_DOWNLOAD: Denial = {
  rule: 'run-download',
  effect: 'run a download that nobody has read',
  instead: 'Save it to a file and read it before running it, or use a package manager.',
};

function judgeInvocation(
  invocation: Invocation,
  policy: GuardPolicy,
  switches: Switches,
  judged: Set<string>,
): Denial[] {
  if (invocation.program === DOWNLOADED) return [RUNS_DOWNLOAD];
  if (invocation.program === 'git') {
    const command = readGitCommand(invocation);
    if (!command) return [];
    noteSwitch(command, switches);
    return [...judgeDiscard(command), ...judgeBranches(command, policy, switches)];
  }
  // `[ -f .env ] || cp .env.example .env` is as careful as `cp -n`.
  const asRun = (change: FileChange): FileChange =>
    invocation.skipped && change.kind === 'write' ? { ...change, keepsExisting: true } : change;
  return changesOf(invocation)
    .map(asRun)
    .flatMap((change) => {
      // A long script makes one change many times, and on a slow disk judging each would use up the time limit.
      const key = JSON.stringify(change);
      if (judged.has(key)) return [];
      judged.add(key);
      return judgeChange(change, policy);
    });
}

function judgeCommand(context: HookContext, policy: GuardPolicy): Denial[] {
  const command = valueAt(context.payload, ['tool_input', 'command']);
  if (typeof command !== 'string') throw new Error('the Bash call holds no command');
  if (command.length > MAX_COMMAND_LENGTH) throw new TooComplex('is too long (over 1 MiB)');
  const switches: Switches = new Map();
  const judged = new Set<string>();
  return trace(command, context).flatMap((invocation) => judgeInvocation(invocation, policy, switches, judged));
}

function judgeEdits({ payload, cwd, home }: HookContext, policy: GuardPolicy): Denial[] {
  return editsOf(payload).flatMap((edit) => {
    const path = locate(cwd, expandHome(home, edit.path));
    return judgeChange(edit.removes ? { kind: 'delete', path, recursive: false } : { kind: 'write', path }, policy);
  });
}

/** Why a tool call is denied; undefined when the guard has nothing against it. Throws when it cannot tell. */
export function reasonToDeny(context: HookContext): string | undefined {
  const tool = textAt(context.payload, 'tool_name');
  if (tool === undefined) throw new Error('its input names no tool');
  const policy = readPolicy(context);
  const denials = tool === 'Bash' ? judgeCommand(context, policy) : judgeEdits(context, policy);
  const denial = denials.find(({ rule }) => !policy.isExemptRule(rule));
  return denial && `Blocked by dotrig (${denial.rule}): this would ${label(denial.effect, 300)}. ${denial.instead}`;
}
