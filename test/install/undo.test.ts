import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { succeed, withoutState } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { SWEEP } from '../support/sweeps.ts';

function expectRefusal(box, id, ...passages) {
  const before = box.snapshot();
  const { code, stderr } = box.dotrig(`undo ${id} --yes`);
  expect(code).toBe(1);
  for (const passage of passages) expect(stderr).toContain(passage);
  expect(box.snapshot()).toEqual(before);
}

test('an edit to one change puts no other out of reach', () => {
  const box = sandbox({ 'repo/package.json': { json: { scripts: { test: 'vitest' } } } });
  const home = withoutState(box);
  expect(box.report('undo --list')).toEqual({ code: 0, changes: [] });
  succeed(box, 'install --yes');
  succeed(box, 'bootstrap --yes');
  appendFileSync(box.path('repo/CLAUDE.md'), 'Mine.\n');
  const [latest, first] = box.report('undo --list').changes;
  expect([latest.id, latest.command, first.id, first.command]).toEqual([2, 'bootstrap', 1, 'install']);
  expect(latest.paths).toContain(box.path('repo/CLAUDE.md'));
  expect(Date.parse(latest.time)).toBeGreaterThan(Date.parse(first.time));
  expectRefusal(box, '', 'CLAUDE.md: this file has changed', 'undo --list');
  const repo = box.snapshot('repo');
  succeed(box, 'undo 1 --yes');
  expect([withoutState(box), box.snapshot('repo')]).toEqual([home, repo]);
  expect(succeed(box, 'undo --list').stdout).toMatch(/^2 +\d{4}-.* UTC +bootstrap +\d files in .*repo\n\n/);
});

test('a change that a later one touched waits for that one, even where the bytes are the same again', SWEEP, () => {
  const box = sandbox();
  for (const command of ['install', 'disable agents', 'enable agents']) succeed(box, `${command} --yes`);
  expectRefusal(box, 1, 'change 3, a later `dotrig enable`, changed this file too', '`dotrig undo 3`');
  for (const id of [3, 2, 1]) succeed(box, `undo ${id} --yes`);
  expect(Object.keys(box.snapshot('home'))).toEqual(['.']);
});

test('so does a change that a later one links to', SWEEP, () => {
  const box = sandbox();
  for (const client of ['claude', 'codex']) succeed(box, `install --yes --client ${client}`);
  expectRefusal(box, 1, '~/.codex/AGENTS.md', 'lead nowhere', '`dotrig undo 2`');
});
