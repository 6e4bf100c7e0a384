// Choosing a source's items and its commit, by flag or in the picker.
import { expect, test } from 'vitest';
import { succeed } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import {
  add,
  checkouts,
  entriesIn,
  headOf,
  installed,
  newPdf,
  PDF,
  PLUGIN,
  publish,
  skillsAt,
} from '../support/sources.ts';
import { SWEEP } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';

test('adding again keeps the pin and replaces the choice, and says what goes', SWEEP, () => {
  const box = sandbox();
  succeed(box, 'install --yes --only hooks');
  const url = publish(box, 'skills', skillsAt('skills/pdf', 'skills/xls'));
  add(box, url, '--only', 'skills/xls', '--client', 'claude');
  expect([installed(box), installed(box, 'codex')]).toEqual([['skills/xls'], []]);
  publish(box, 'skills', newPdf('MARK_NEWER'));
  expect(add(box, `${url}/`, '--only', 'skills/pdf').stdout).toContain('so these items are removed: skills/xls');
  expect(box.read(PDF)).toContain('MARK_pdf');
  add(box, url, '--ref', 'main');
  expect(box.read(PDF)).toContain('MARK_NEWER');
});

test('on a terminal it offers a picker that searches 500 items', async () => {
  const box = sandbox(under('many', skillsAt(...Array.from({ length: 500 }, (_, n) => `skill-${n}`))));
  const session = terminal(box, 'add ../many', { rows: 24 });
  await session.waitFor('0 of 500 chosen');
  expect(session.screen().split('\n').length).toBeLessThanOrEqual(24);
  session.send(`l-437${KEYS.space}`);
  await session.waitFor('1 of 500 chosen');
  session.send(KEYS.enter);
  await session.waitFor('Apply this plan?');
  session.send(KEYS.enter);
  expect(await session.exit()).toBe(0);
  expect(entriesIn(box).many.only).toEqual(['skills/skill-437']);
});

test("the picker's all means the plugins, and a search finds their skills", SWEEP, async () => {
  const box = sandbox(under('two', { ...under('a', PLUGIN), ...skillsAt('b') }));
  const session = terminal(box, 'add ../two');
  await session.waitFor('0 of 2 chosen');
  session.send('\u0001');
  await session.waitFor('2 of 2 chosen');
  session.send(`skills/plain${KEYS.space}`);
  await session.waitFor('3 of 3 chosen');
  session.send(KEYS.enter);
  await session.waitFor('Apply this plan?');
  session.send(KEYS.enter);
  expect(await session.exit()).toBe(0);
  expect(entriesIn(box).two.only).toEqual(['plugins/tools', 'skills/b', 'skills/plain']);
});

test('--ref takes an annotated tag, a branch or a short hash, and pins the commit', SWEEP, () => {
  const box = sandbox();
  const url = publish(box, 'skills', skillsAt('skills/pdf'));
  const first = headOf(box, 'skills');
  box.git('tag --annotate --message One v1', 'skills');
  publish(box, 'skills', newPdf('MARK_NEWER'));
  for (const [ref, commit] of [
    ['v1', first],
    ['main', headOf(box, 'skills')],
    [first.slice(0, 8), first],
  ]) {
    add(box, url, '--ref', ref);
    expect(entriesIn(box).skills).toEqual({ from: url, ref, commit });
    expect(succeed(box, 'update --yes').stdout).toContain('Already up to date');
  }
  succeed(box, 'remove skills --yes');
  expect(checkouts(box)).toEqual([]);
});
