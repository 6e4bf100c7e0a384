import { describe, expect, test } from 'vitest';
import { CLI, sandbox } from '../support/sandbox.ts';
import { ACTION, HOOKS } from './support.ts';

const [, CHECK] = ACTION.runs.steps;
const WARNING = { 'repo/CLAUDE.md': '@./gone.md', 'bin/dotrig': { link: CLI } };

const onPath = (box) => ({ PATH: `${box.path('bin')}:${box.env().PATH}` });

/** As the runner does it: expressions are replaced as text, in the script too, and then bash starts. */
function runStep(box, step, inputs = {}) {
  const fill = (text) =>
    text.replace(/\$\{\{ inputs\.(\w+) \}\}/g, (_, name) => inputs[name] ?? ACTION.inputs[name].default);
  const own = Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)]);
  const args = ['--noprofile', '--norc', '-eo', 'pipefail', '-c', fill(step.run)];
  return box.spawn('bash', args, { env: { ...onPath(box), ...Object.fromEntries(own) } });
}

describe('the action', () => {
  test('fails on a warning, unless it is not strict', () => {
    const box = sandbox(WARNING);
    const annotated = { stdout: expect.stringMatching(/^::warning file=CLAUDE.md,line=1,/) };
    expect(runStep(box, CHECK)).toMatchObject({ code: 1, ...annotated });
    expect(runStep(box, CHECK, { strict: 'false' })).toMatchObject({ code: 0, ...annotated });
    expect(runStep(box, CHECK, { strict: 'yes' }).code).toBe(2);
  });

  test('takes its inputs as names, whatever they hold', () => {
    const path = '--fix "; touch a; $(touch b) *';
    const baseline = `known ${path}`;
    const box = sandbox({ ...WARNING, [`repo/${path}/CLAUDE.md`]: '@./gone.md' });
    box.dotrig(['doctor', '--project', '--write-baseline', baseline, '--', path]);
    const before = box.snapshot('repo');
    expect(runStep(box, CHECK, { path, baseline })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^No new problems/),
    });
    expect(box.snapshot('repo')).toEqual(before);
  });
});

test("the pre-commit hook's command fails on a warning, and passes without", () => {
  const [{ entry, args }] = HOOKS;
  const box = sandbox(WARNING);
  const [program, ...words] = entry.split(' ');
  const run = () => box.spawn(program, [...words, ...args], { env: onPath(box) }).code;
  expect(run()).toBe(1);
  box.write({ 'repo/gone.md': 'Text.' });
  expect(run()).toBe(0);
});
