import { valueAt } from '../../formats/config.ts';
import { expandHome } from '../../paths.ts';
import { editsOf } from '../edits.ts';
import { type HookContext, textAt } from '../io.ts';
import { DOWNLOADED, locate } from '../shell/marks.ts';
import { type Invocation, TooComplex } from '../shell/scope.ts';
import { trace } from '../shell/trace.ts';
import { judgeBranches, noteSwitch } from './branches.ts';
import { changesOf } from './changes.ts';
import { judgeConsequences, noteCopy } from './consequences.ts';
import { judgeDiscard } from './discard.ts';
import { changeOfEdit, type FileChange } from './file-change.ts';
import { judgeChange } from './files.ts';
import { readGitCommand } from './git-command.ts';
import { noteGitEffects } from './git-effects.ts';
import { type Line, startLine } from './line.ts';
import { withOrigin } from './origin.ts';
import { type GuardPolicy, isForUser, type Objection, readPolicy } from './policy.ts';
import { judgeProgram } from './programs.ts';
import { judgeServices } from './services.ts';

const MAX_COMMAND_LENGTH = 1024 * 1024;
const MAX_EFFECTS_OF_RULE = 3;

const RUNS_DOWNLOAD: Objection = {
  rule: 'run-download',
  effect: 'run a download that nobody has read',
  instead: 'Save it to a file and read it before running it, or use a package manager.',
};

/** Lazily, so that `rm -rf /` is denied before anything looks through the disk for what it would lose. */
function* judgeFile(change: FileChange, policy: GuardPolicy, line: Line): Generator<Objection> {
  yield* judgeChange(change, policy, line);
  yield* judgeConsequences(change, policy, line);
}

function* judgeGit(invocation: Invocation, policy: GuardPolicy, line: Line): Generator<Objection> {
  const command = readGitCommand(invocation);
  if (!command) return;
  noteSwitch(command, line.branches);
  yield* judgeBranches(command, policy, line.branches);
  yield* judgeDiscard(command, policy, line);
  noteGitEffects(command, line);
}

function* judgeInvocation(
  invocation: Invocation,
  policy: GuardPolicy,
  line: Line,
  judged: Set<string>,
): Generator<Objection> {
  if (invocation.program === 'git') {
    if (!invocation.remote) yield* judgeGit(invocation, policy, line);
    return;
  }
  yield* judgeServices(invocation, policy);
  if (invocation.remote) return;
  if (invocation.program === DOWNLOADED) yield RUNS_DOWNLOAD;
  yield* judgeProgram(invocation, policy, line);
  for (const change of changesOf(invocation)) {
    // A long script makes one change many times, and on a slow disk judging each would use up the time limit.
    const key = JSON.stringify([change, invocation.skipped]);
    if (judged.has(key)) continue;
    judged.add(key);
    yield* judgeFile(withOrigin(change, invocation, line), policy, line);
    noteCopy(change, line);
  }
}

function* judgeCommand(context: HookContext, policy: GuardPolicy): Generator<Objection> {
  const command = valueAt(context.payload, ['tool_input', 'command']);
  if (typeof command !== 'string') throw new Error('the Bash call holds no command');
  if (command.length > MAX_COMMAND_LENGTH) throw new TooComplex('is too long (over 1 MiB)');
  const { invocations, selections } = trace(command, context);
  const line = startLine(selections);
  const judged = new Set<string>();
  for (const invocation of invocations) {
    yield* judgeInvocation(invocation, policy, line, judged);
    line.earlier.push(invocation);
  }
}

function* judgeEdits({ payload, cwd, home }: HookContext, policy: GuardPolicy): Generator<Objection> {
  for (const edit of editsOf(payload)) {
    yield* judgeFile(changeOfEdit({ ...edit, path: locate(cwd, expandHome(home, edit.path)) }), policy, startLine());
  }
}

/** One yes runs the whole line, so a long list of files must not crowd the database out of the question. */
function allEffects(questions: Objection[]): string {
  const ofEachRule = [...new Set(questions.map(({ rule }) => rule))].map((rule) => {
    const effects = [...new Set(questions.flatMap((question) => (question.rule === rule ? question.effect : [])))];
    const rest = effects.length - MAX_EFFECTS_OF_RULE;
    return [...effects.slice(0, MAX_EFFECTS_OF_RULE), ...(rest > 0 ? [`${rest} more of that kind`] : [])];
  });
  return ofEachRule.flat().join('; and ');
}

/** What the guard has against a tool call. A denial counts before a question. Throws when it cannot tell. */
export function objectionTo(context: HookContext): Objection | undefined {
  const tool = textAt(context.payload, 'tool_name');
  if (tool === undefined) throw new Error('its input names no tool');
  const policy = readPolicy(context);
  const questions: Objection[] = [];
  for (const objection of tool === 'Bash' ? judgeCommand(context, policy) : judgeEdits(context, policy)) {
    if (policy.isExemptRule(objection.rule)) continue;
    if (!isForUser(objection)) return objection;
    questions.push(objection);
  }
  return questions[0] && { ...questions[0], effect: allEffects(questions) };
}
