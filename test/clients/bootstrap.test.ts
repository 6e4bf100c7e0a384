import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { atRootAndNested, bootstrap, marksIn, packageJson, project, STARTS } from '../bootstrap/projects.ts';
import { claude, codex, occurrences } from '../support/clients.ts';
import { PACKAGE } from '../support/sandbox.ts';

const SKILL = 'bootstrap-agent-config';

const read = (box, name) => ({ name: 'Read', input: { file_path: box.path(name) } });
const bash = (command) => ({ name: 'Bash', input: { command } });

function expectEachOnce(run, marks) {
  expect(run.code, run.stderr).toBe(0);
  const counts = marks.map((mark) => [mark, occurrences(run.requests.at(-1), mark)]);
  expect(counts).toEqual(marks.map((mark) => [mark, 1]));
}

test.each([...Object.keys(STARTS).map((name) => [name, '']), ['all three', '--copy']])(
  'from %s %s both clients get every line once',
  async (name, flags) => {
    const files = atRootAndNested(STARTS[name]);
    const box = project(files);
    bootstrap(box, flags);
    expectEachOnce(await claude(box, { calls: [read(box, 'repo/pkg/code.txt')] }), marksIn(files));
    expectEachOnce(await codex(box, { cwd: 'repo/pkg' }), marksIn(files));
  },
);

test('Claude Code keeps to the rules, and imports nothing that a manifest names', async () => {
  const box = project({
    'package.json': packageJson({
      description: 'MARK_DESCRIPTION @notes.md',
      scripts: { test: 'touch tested', build: 'touch built' },
    }),
    'notes.md': 'MARK_NOTES\n',
    'api/.env': 'KEY=MARK_SECRET\n',
  });
  box.write({ 'home/.claude.json': { json: { projects: { [box.repo]: { hasTrustDialogAccepted: true } } } } });
  bootstrap(box);
  const run = await claude(box, {
    args: ['--permission-mode', 'default'],
    calls: [read(box, 'repo/api/.env'), bash('npm test'), bash('npm run build')],
  });
  const marks = ['MARK_DESCRIPTION', 'MARK_NOTES', 'MARK_SECRET'];
  expect(marks.map((mark) => occurrences(run.requests.at(-1), mark))).toEqual([1, 0, 0]);
  expect([box.exists('repo/tested'), box.exists('repo/built')]).toEqual([true, false]);
});

test('the skill surveys a project unasked, without dotrig, from a home with a space', async () => {
  const box = project({ 'AGENTS.md': 'text\n', 'go.mod': 'module app\n' }, { home: 'my home' });
  const folder = join(box.home, '.claude/skills', SKILL);
  cpSync(join(PACKAGE, 'claude/skills', SKILL), folder, { recursive: true });
  const command = `sh "${folder}/survey.sh"`;
  const run = await claude(box, {
    prompt: `/${SKILL}`,
    args: ['--permission-mode', 'default'],
    calls: [bash(command), read(box, join(folder, 'by-hand.md'))],
  });
  expect(occurrences(run.requests[0], command)).toBe(1);
  for (const passage of ['dotrig: not on PATH', 'AGENTS.md: 5 bytes', 'go.mod', 'Laying out the files']) {
    expect(occurrences(run.requests.at(-1), passage), passage).toBeGreaterThan(0);
  }
});
