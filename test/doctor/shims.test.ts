import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { script } from './cases/build.ts';
import { behindShims, MANAGERS } from './shims.ts';
import { codes } from './support.ts';

const peeking = (box) => ({
  claude: `{ env; grep -R '' "$HOME"; } >> '${box.path('seen')}'; touch "$HOME/written"; echo 9.0.0`,
});

oneIn(4, test).each(Object.entries(MANAGERS))('asks for the version behind %s, away from home', (_name, manager) => {
  const box = sandbox({ 'home/.claude/.credentials.json': 'MARK_SECRET', 'home/notes': 'MARK_SECRET' });
  const env = behindShims(box, manager, peeking(box));
  const before = box.snapshot('home');
  expect(codes(box.report('doctor', { env }))).toContain('client-version');
  expect(box.read('seen')).not.toContain('MARK_SECRET');
  expect(box.snapshot('home')).toEqual(before);
});

test('lends no home that holds `shims`, and no file that a wrapper reads in', () => {
  const box = sandbox({ 'home/keys.sh': script('export KEY=MARK_SECRET\n') });
  box.write({ 'home/shims/claude': script(`#!/bin/sh\n(. "$HOME/keys.sh")\n${peeking(box).claude}\n`) });
  box.report('doctor', { env: { PATH: `${box.path('home/shims')}:${box.env().PATH}` } });
  expect(box.read('seen')).toContain('HOME=');
  expect(box.read('seen')).not.toContain('MARK_SECRET');
});
