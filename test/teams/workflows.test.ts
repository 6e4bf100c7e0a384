// Needs micromamba, so `npm test` leaves it out. `npm run test:workflows` fails without it.
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { installFromConda } from '../bench/conda.js';
import { registryEnv } from '../support/npm.js';
import { sandbox } from '../support/sandbox.ts';
import { ACTION, checkOut, EXAMPLES } from './support.ts';

const WORKFLOWS = EXAMPLES.filter((text) => text.includes('\njobs:'));
const [PRE_COMMIT_CONFIG] = EXAMPLES.filter((text) => text.startsWith('repos:'));

let programs;
beforeAll(() => {
  programs = installFromConda(['actionlint=1.7.12', 'pre-commit=4.7.0']);
  if (!programs) throw new Error('These tests need micromamba, to install actionlint and pre-commit from conda-forge.');
}, 600_000);

/** actionlint reads an action's own file only where a workflow uses it by path. */
function lint(workflows) {
  const files = workflows.map((text, index) => [`repo/.github/workflows/${index}.yml`, text]);
  const box = sandbox({ ...Object.fromEntries(files), 'repo/dotrig/action.yml': stringify(ACTION) });
  return box.spawn(join(programs, 'actionlint'), ['-no-color']);
}

const byPath = (text) => text.replace('OWNER/dotrig@COMMIT', './dotrig');

test('actionlint accepts the documented workflows, and the action', () => {
  expect(WORKFLOWS).toHaveLength(2);
  expect(lint([...WORKFLOWS, ...WORKFLOWS.map(byPath)])).toMatchObject({ code: 0, output: '' });
});

test('it names a workflow that gives the action an unknown input', () => {
  const broken = byPath(WORKFLOWS[0]).replace('./dotrig', './dotrig\n        with: { strikt: true }');
  expect(lint([broken]).stdout).toMatch(/0\.yml:\d+:\d+: input "strikt" is not defined/);
});

test('pre-commit installs the hook from a checkout, and runs it as documented', () => {
  const box = sandbox({ 'repo/CLAUDE.md': '@./gone.md' });
  checkOut(box.path('dotrig'));
  for (const args of ['init --quiet', 'add --all', 'commit --quiet --message release']) box.git(args, 'dotrig');
  const config = PRE_COMMIT_CONFIG.replace(/https:.*/, box.path('dotrig')).replace(
    'COMMIT',
    box.git('rev-parse HEAD', 'dotrig'),
  );
  // Otherwise pre-commit may download a Node of its own.
  box.write({ 'repo/.pre-commit-config.yaml': `${config}default_language_version: { node: system }\n` });
  box.git('add --all');
  const run = () => box.spawn(join(programs, 'pre-commit'), ['run'], { env: registryEnv() });
  expect(run()).toMatchObject({ code: 1, stdout: expect.stringContaining('[import-missing]') });
  box.write({ 'repo/gone.md': 'Text.' });
  expect(run().code).toBe(0);
});
