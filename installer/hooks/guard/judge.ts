import { valueAt } from '../../formats/config.ts';
import { expandHome } from '../../paths.ts';
import { editsOf } from '../edits.ts';
import { type HookContext, textAt } from '../io.ts';
import { DOWNLOADED, locate } from '../shell/marks.ts';
import { type Invocation, TooComplex } from '../shell/scope.ts';
import { trace } from '../shell/trace.ts';
import { judgeBranches, noteSwitch } from './branches.ts';
import { changesOf } from './changes.ts';
import { type CommandLineState, initialState } from './command-line-state.ts';
import { judgeDiscard } from './discard.ts';
import { changeOfEdit, type FileChange } from './file-change.ts';
import { readGitCommand } from './git-command.ts';
import { noteGitEffects } from './git-effects.ts';
import { judgeLosses, noteCopy } from './loss-rules.ts';
import { judgePath } from './path-rules.ts';
import { asksUser, type GuardPolicy, readPolicy, type Violation } from './policy.ts';
import { judgeProgram } from './programs.ts';
import { judgeServices } from './services.ts';
import { withWriteMode } from './write-mode.ts';

const MAX_COMMAND_LENGTH = 1024 * 1024;
const MAX_EFFECTS_OF_RULE = 3;

const RUNS_DOWNLOAD: Violation = {
  rule: 'run-download',
  effect: 'run downloaded code that nobody has read',
  advice: 'Save the script to a file and read it first, or use a package manager.',
};

/** Lazily, so that `rm -rf /` is denied before anything looks through the disk for what it would lose. */
function* judgeFile(change: FileChange, policy: GuardPolicy, state: CommandLineState): Generator<Violation> {
  yield* judgePath(change, policy, state);
  yield* judgeLosses(change, policy, state);
}

function* judgeGit(invocation: Invocation, policy: GuardPolicy, state: CommandLineState): Generator<Violation> {
  const command = readGitCommand(invocation);
  if (!command) return;
  noteSwitch(command, state);
  yield* judgeBranches(command, policy, state);
  yield* judgeDiscard(command, policy, state);
  noteGitEffects(command, state);
}

function* judgeInvocation(
  invocation: Invocation,
  policy: GuardPolicy,
  state: CommandLineState,
  judged: Set<string>,
): Generator<Violation> {
  if (invocation.program === 'git') {
    if (!invocation.remote) yield* judgeGit(invocation, policy, state);
    return;
  }
  yield* judgeServices(invocation, policy);
  if (invocation.remote) return;
  if (invocation.program === DOWNLOADED) yield RUNS_DOWNLOAD;
  yield* judgeProgram(invocation, policy, state);
  for (const change of changesOf(invocation)) {
    // A long script makes one change many times, and on a slow disk judging each would use up the time limit.
    const key = JSON.stringify([change, invocation.skipped]);
    if (judged.has(key)) continue;
    judged.add(key);
    yield* judgeFile(withWriteMode(change, invocation, state), policy, state);
    noteCopy(change, state);
  }
}

function* judgeCommand(context: HookContext, policy: GuardPolicy): Generator<Violation> {
  const command = valueAt(context.payload, ['tool_input', 'command']);
  if (typeof command !== 'string') throw new Error('the Bash call holds no command');
  if (command.length > MAX_COMMAND_LENGTH) throw new TooComplex('is too long (over 1 MiB)');
  const { invocations, selections } = trace(command, context);
  const state = initialState(selections);
  const judged = new Set<string>();
  for (const invocation of invocations) {
    yield* judgeInvocation(invocation, policy, state, judged);
    state.earlier.push(invocation);
  }
}

function* judgeEdits({ payload, cwd, home }: HookContext, policy: GuardPolicy): Generator<Violation> {
  for (const edit of editsOf(payload)) {
    yield* judgeFile(changeOfEdit({ ...edit, path: locate(cwd, expandHome(home, edit.path)) }), policy, initialState());
  }
}

/** One yes runs the whole command line, so each rule is named: a list of files must not hide a database. */
function allEffects(questions: Violation[]): string {
  const ofEachRule = [...new Set(questions.map(({ rule }) => rule))].map((rule) => {
    const effects = [...new Set(questions.flatMap((question) => (question.rule === rule ? question.effect : [])))];
    const rest = effects.length - MAX_EFFECTS_OF_RULE;
    return [...effects.slice(0, MAX_EFFECTS_OF_RULE), ...(rest > 0 ? [`${rest} more of that kind`] : [])];
  });
  return ofEachRule.flat().join('; and ');
}

/** The first violation that denies a call, or else all that ask, joined. Throws if it cannot check the call. */
export function findViolation(context: HookContext): Violation | undefined {
  const tool = textAt(context.payload, 'tool_name');
  if (tool === undefined) throw new Error('its input names no tool');
  const policy = readPolicy(context);
  const questions: Violation[] = [];
  for (const violation of tool === 'Bash' ? judgeCommand(context, policy) : judgeEdits(context, policy)) {
    if (policy.isExemptRule(violation.rule)) continue;
    if (!asksUser(violation)) return violation;
    questions.push(violation);
  }
  return questions[0] && { ...questions[0], effect: allEffects(questions) };
}
