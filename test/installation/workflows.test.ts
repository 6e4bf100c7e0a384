import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { fromConda } from '../support/conda.js';
import { sandbox } from '../support/sandbox.ts';
import { ACTION, EXAMPLES } from '../teams/support.ts';

const WORKFLOWS = EXAMPLES.filter((text) => text.includes('\njobs:'));

let programs;
beforeAll(() => {
  programs = fromConda('actionlint=1.7.12');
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
