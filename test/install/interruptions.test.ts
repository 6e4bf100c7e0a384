import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { editJson, expectSettled, LIVED_IN, skill, succeed, withoutState } from '../support/homes.ts';
import { atWrites, sabotaged } from '../support/sabotage.ts';
import { CLI, sandbox } from '../support/sandbox.ts';
import { SWEEP, sweep } from '../support/sweeps.ts';

// One of each kind of change: a copy, a link, a moved and an edited file, a block, a folder that becomes a link.
const INSTALL = 'install --yes --only instructions,settings,commands/pr --on-conflict replace --codex-approval never';
const HOME = { ...LIVED_IN, 'home/.agents/skills/pr/SKILL.md': skill('pr') };
const STEPS = { full: 1, sample: 16, timeout: 600_000 };

function stages() {
  const [before, after] = [sandbox(HOME), sandbox(HOME)];
  succeed(after, INSTALL);
  return { before, after };
}

function expectWhole(box, ...versions) {
  for (const [name, entry] of Object.entries(withoutState(box))) {
    if (!name.endsWith('.dotrig-tmp'))
      expect(
        versions.map((version) => version[name]),
        name,
      ).toContain(entry);
  }
  expect(box.readJson('home/.claude/settings.json').env).toEqual({ EDITOR: 'vi' });
  expect(box.read('home/.claude/CLAUDE.md')).toContain('MARK_OWN_CLAUDE');
  expect(box.read('home/.codex/AGENTS.md')).toContain('MARK_OWN_CODEX');
  expect(box.read('home/.codex/config.toml')).toContain('# Trusted by hand');
}

describe.each([
  [INSTALL, 'before', 'after'],
  ['uninstall --yes', 'after', 'before'],
  ['undo --yes', 'after', 'before'],
])('%s', (args, from, to) => {
  sweep('killed at each write, leaves whole files, and the next run recovers', STEPS, (step) => {
    const homes = stages();
    const [start, end] = [withoutState(homes[from]), withoutState(homes[to])];
    const writes = atWrites(step, homes[from], args, 'kill', (box, { signal }) => {
      expect(signal).toBe('SIGKILL');
      expectWhole(box, start, end);
      succeed(box, args, { cwd: 'home' });
      expect(withoutState(box)).toEqual(end);
    });
    expect(writes).toBeGreaterThan(30);
  });

  sweep('on a disk that is full at each write, does all or nothing', STEPS, (step) => {
    const homes = stages();
    const [start, end] = [homes[from].snapshot('home'), withoutState(homes[to])];
    let refusals = 0;
    atWrites(step, homes[from], args, 'fail', (box, { code, stderr }) => {
      if (code === 0) return expect(withoutState(box)).toEqual(end);
      refusals += step;
      expect(code).toBe(1);
      expect(stderr).toMatch(/error: ~.*the disk is full\n {2}→ Free some space/);
      expect(box.snapshot('home')).toEqual(start);
    });
    expect(refusals).toBeGreaterThan(30);
  });
});

function killedOnce(isFarEnough) {
  for (let nth = 10; ; nth += 3) {
    const box = sandbox(HOME);
    expect(sabotaged(box, INSTALL, `kill:${nth}`)).toBeDefined();
    if (isFarEnough(box)) return box;
  }
}

test('work done after a kill survives the recovery', () => {
  const box = killedOnce((home) => home.isLink('home/.claude/settings.json'));
  expect(box.report('status')).toMatchObject({
    code: 1,
    findings: expect.arrayContaining([expect.objectContaining({ code: 'install-interrupted' })]),
  });
  editJson(box, 'home/.claude/settings.json', (settings) => (settings.theme = 'dark'));
  expect(succeed(box, INSTALL).stderr).toContain('was completed');
  succeed(box, 'uninstall --yes');
  expect(box.readJson('home/.claude/settings.json')).toEqual({
    ...LIVED_IN['home/.claude/settings.json'].json,
    theme: 'dark',
  });
});

test.each([1, 25])('a file that changes at write %i, after the plan, is not overwritten', (nth) => {
  const box = sandbox(HOME);
  const config = box.read('home/.codex/config.toml');
  const { code, stderr } = sabotaged(box, INSTALL, `edit:${nth}:${box.path('home/.codex/config.toml')}`);
  expect([code, box.read('home/.codex/config.toml')]).toEqual([1, `${config}# later\n`]);
  expect(stderr).toContain('config.toml: this path changed after the plan');
  expect(box.exists('home/.claude/dotrig')).toBe(false);
});

test('Ctrl-C while changes are being made takes them back', () => {
  const box = sandbox(HOME);
  const before = box.snapshot();
  expect(sabotaged(box, INSTALL, 'interrupt:25').code).toBe(130);
  expect(box.snapshot()).toEqual(before);
});

test('a lock holds for its own process, and not for a later one that has the same number', SWEEP, async () => {
  const box = sandbox();
  const other = spawn('sleep', ['60'], { env: box.env() });
  onTestFinished(() => void other.kill());
  const lock = `home/.local/state/dotrig/lock.${other.pid}`;
  box.write({ [lock]: '' });
  expect(() => box.dotrig('install --yes', { timeout: 2000 })).toThrow('ETIMEDOUT');
  expect(box.exists('home/.claude')).toBe(false);
  const earlier = new Date(Date.now() - 60_000);
  utimesSync(box.path(lock), earlier, earlier);
  succeed(box, 'install --yes');
});

test('runs at once take turns', async () => {
  const box = sandbox(LIVED_IN);
  const before = box.snapshot();
  const runs = Array.from({ length: 6 }, () =>
    once(
      spawn(process.execPath, [CLI, 'install', '--yes'], { cwd: box.repo, env: box.env(), stdio: 'ignore' }),
      'exit',
    ),
  );
  expect((await Promise.all(runs)).map(([code]) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(readdirSync(box.path('home/.local/state/dotrig/journal'))).toEqual(['1']);
  expectSettled(box);
  succeed(box, 'uninstall --yes --purge');
  expect(box.snapshot()).toEqual(before);
});
