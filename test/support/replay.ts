// Runs one step of a session against some build of dotrig. The recorder and test/released.test.ts both use it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, TOKEN } from './kits.ts';
import { sandbox } from './sandbox.ts';
import { KEYS, terminal } from './terminal.ts';

/** Stands for the sandbox's folder in a recording. `{token}` stands for a made-up secret, which scanners would report. */
const ROOT = '{root}';
/** These fields hold sentences for people, so only their type is promised. */
export const ANY_TEXT = '{text}';
const PROSE_FIELDS = ['message', 'fix'];

const replaced = (data, from, to) => JSON.parse(JSON.stringify(data).replaceAll(from, to));
export const withoutRoot = (box, data) => replaced(data, box.root, ROOT);

export function openSession(files) {
  const box = sandbox({ 'repo/.git/HEAD': 'ref: refs/heads/main\n' }, { git: false });
  box.write({ 'repo/.git/objects': { folder: true }, 'repo/.git/refs': { folder: true } });
  box.write(replaced(replaced(files, ROOT, box.root), '{token}', TOKEN));
  return box;
}

/** Each command with its flags, and each flag or argument with its choices. */
export function commandLineOf(defineProgram) {
  const program = defineProgram(async () => {});
  const wordsOf = ({ options, registeredArguments }) => [
    ...options.flatMap(({ long, short, argChoices = [] }) => [
      long,
      ...(short ? [short] : []),
      ...argChoices.map((choice: string) => `${long} ${choice}`),
    ]),
    ...registeredArguments.flatMap(({ argChoices = [] }) => argChoices),
  ];
  return Object.fromEntries(program.commands.map((command) => [command.name(), wordsOf(command)]));
}

async function cancel(box, program, args, question) {
  const session = terminal(box, args, { program });
  await session.waitFor(question);
  session.send(KEYS.ctrlC);
  return { code: await session.exit(), stdout: '', output: '' };
}

function start(box, packageDir, { run, hook, input, cancelAt, sabotage, env: extra }) {
  const env = { PATH: `${box.path('bin')}:${box.env().PATH}`, ...extra };
  if (hook) {
    const payload = JSON.stringify({ cwd: box.repo, ...input });
    return box.spawn(box.path(`home/.claude/hooks/${hook}.sh`), [], { env, input: payload });
  }
  const cli = join(packageDir, 'installer/bin.cjs');
  const args = run.split(' ').filter(Boolean);
  if (cancelAt) return cancel(box, [process.execPath, cli], args, cancelAt);
  const preload = sabotage ? ['--require', join(import.meta.dirname, 'sabotage.cjs')] : [];
  return box.spawn(process.execPath, [...preload, cli, ...args], { env: { ...env, SABOTAGE: sabotage } });
}

/** `PATH` asks what kind of thing is there, and `PATH has TEXT` whether the file holds that text. */
function answer(box, question) {
  const [name, text] = question.split(' has ');
  if (text !== undefined) return existsSync(box.path(name)) && box.read(name).includes(text);
  if (!box.exists(name)) return 'absent';
  return box.isLink(name) ? 'link' : 'real';
}

function documentIn(stdout) {
  return JSON.parse(stdout, function (key, value) {
    const isProse = PROSE_FIELDS.includes(key) || (key === 'reason' && 'status' in this);
    return isProse && typeof value === 'string' ? ANY_TEXT : value;
  });
}

/**
 * A step first changes files (`remove`, `write`, `commit`). It then runs a command line (`run`) or an installed `hook`.
 * The result is all that a program could rely on: the exit code, the JSON document, whether each text in `prints` was
 * printed, and the answer to each question in `look`.
 */
export async function runStep(box, packageDir, recorded) {
  const step = replaced(recorded, ROOT, box.root);
  for (const name of step.remove ?? []) box.remove(name);
  box.write(step.write ?? {});
  if (step.commit) commitAll(box, step.commit);
  const { code, stdout, output } = await start(box, packageDir, step);
  const seen = {
    exit: code,
    json: step.run?.includes('--json') && stdout.startsWith('{') ? documentIn(stdout) : undefined,
    prints: step.prints && Object.fromEntries(step.prints.map((text) => [text, output.includes(text)])),
    look: step.look && Object.fromEntries(step.look.map((question) => [question, answer(box, question)])),
  };
  return { seen: withoutRoot(box, seen), output };
}
