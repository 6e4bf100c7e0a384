// An installation from source builds itself on its first run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkOut, NPM_ENV, runs } from '../support/package.ts';
import { sandbox } from '../support/sandbox.ts';

const NOBODY = 65534;
const isRoot = process.getuid() === 0;

let installed;
beforeAll(() => {
  installed = sandbox();
  checkOut(installed.repo);
  const tarball = runs(installed, 'npm', ['pack', '--silent']).trim();
  runs(installed, 'npm', ['install', '--global', '--prefix', installed.path('prefix'), `./${tarball}`], {
    env: NPM_ENV,
  });
});

/** A fresh home, beside a copy of the installation that has never run. */
function machine() {
  const box = sandbox({ tmp: { folder: true, mode: '1777' } });
  runs(box, 'cp', ['-RPp', installed.path('prefix'), box.root]);
  return { box, dotrig: box.path('prefix/bin/dotrig'), packageDir: box.path('prefix/lib/node_modules/dotrig') };
}

const bundlesIn = (folder) => (existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith('dist')) : []);

test('the package holds the whole kit, with its modes', () => {
  for (const folder of ['claude', 'codex', 'templates'])
    expect(installed.snapshot(`prefix/lib/node_modules/dotrig/${folder}`)).toEqual(
      installed.snapshot(`repo/${folder}`),
    );
});

test('first runs at once all succeed, and leave one bundle', async () => {
  const { box, dotrig, packageDir } = machine();
  const run = () => once(spawn(dotrig, ['--version'], { env: box.env(), stdio: 'ignore' }), 'exit');
  const exits = await Promise.all([run(), run(), run()]);
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0]);
  expect(bundlesIn(packageDir)).toEqual(['dist']);
});

/** A machine whose package cannot be written to, and the options that run a command as its user. */
function readOnly() {
  const { box, ...paths } = machine();
  // Root can write anywhere. Its Node may lie where others cannot reach, and then they get a copy.
  const user = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
  const reachesNode = box.spawn('sh', ['-c', 'node --version'], user).code === 0;
  if (!reachesNode) cpSync(process.execPath, box.path('prefix/bin/node'));
  if (isRoot) runs(box, 'chown', ['-R', `${NOBODY}:${NOBODY}`, box.home]);
  runs(box, 'chmod', ['-R', 'a+rX,a-w', box.path('prefix')]);
  const env = { PATH: `${box.path('prefix/bin')}:${box.env().PATH}`, TMPDIR: box.path('tmp') };
  return { box, ...paths, options: { ...user, cwd: 'home', env } };
}

test("a read-only package is bundled in the user's cache", () => {
  const { box, dotrig, packageDir, options } = readOnly();
  runs(box, dotrig, ['install', '--yes'], options);
  runs(box, dotrig, ['--version'], options);
  expect(readdirSync(box.path('home/.cache/dotrig'))).toHaveLength(1);
  expect(readdirSync(packageDir)).not.toContain('dist');
});

test('with a read-only home too, doctor --project works and leaves nothing', () => {
  const { box, dotrig, options } = readOnly();
  box.write({ 'repo/.claude/settings.json': '{' });
  runs(box, 'chmod', ['a-w', box.home]);
  const { code, stdout, output } = box.spawn(dotrig, ['doctor', '--project'], { ...options, cwd: 'repo' });
  expect([code, stdout], output).toEqual([1, expect.stringContaining('.claude/settings.json')]);
  expect([box.home, box.path('tmp')].flatMap((folder) => readdirSync(folder))).toEqual([]);
});

describe.runIf(isRoot)("a first run as root leaves nothing of root's in the user's folders", () => {
  test('where the package is theirs', () => {
    const { box, dotrig, packageDir } = machine();
    runs(box, 'chown', ['-hR', `${NOBODY}:${NOBODY}`, box.path('prefix')]);
    runs(box, dotrig, ['--version']);
    expect(readdirSync(packageDir)).toContain('dist');
    expect(runs(box, 'find', [box.path('prefix'), '-user', 'root'])).toBe('');
  });

  test('where it is mounted read-only, and HOME is theirs', () => {
    const { box, dotrig, packageDir } = readOnly();
    const script = 'mount --bind -o ro "$1" "$1" && exec "$2" --version';
    runs(box, 'unshare', ['--mount', 'sh', '-c', script, 'sh', packageDir, dotrig]);
    expect(readdirSync(box.home)).toEqual([]);
  });
});

describe('an interrupted first build', () => {
  /** Sends the signal to dotrig, or to its whole process group as a terminal does, once `hasBegun` holds. */
  async function interrupt({ box, dotrig, options = {} }, signal, to, hasBegun) {
    const env = box.env({ TMPDIR: box.path('tmp'), ...options.env });
    const child = spawn(dotrig, ['--version'], { ...options, cwd: box.home, env, stdio: 'ignore', detached: true });
    const exit = once(child, 'exit');
    while (child.exitCode === null && !hasBegun()) await sleep(2);
    process.kill(to === 'group' ? -Number(child.pid) : child.pid, signal);
    expect(await exit).toEqual([null, signal]);
  }

  const isWarming = (box) => () => readdirSync(box.path('tmp')).length > 0;

  test.each([
    ['SIGINT', 'group'],
    ['SIGTERM', 'process'],
    ['SIGHUP', 'group'],
  ])('leaves no folder after %s to its %s', async (signal, to) => {
    const one = machine();
    const { box, packageDir } = one;
    for (const hasBegun of [() => bundlesIn(packageDir).length > 0, isWarming(box)]) {
      await interrupt(one, signal, to, hasBegun);
      expect([...bundlesIn(packageDir), ...readdirSync(box.path('tmp'))]).toEqual([]);
    }
  });

  test("leaves no folder in the user's cache", async () => {
    const one = readOnly();
    await interrupt(one, 'SIGINT', 'group', isWarming(one.box));
    expect(readdirSync(one.box.home)).toEqual([]);
  });

  test('is cleaned up by the next run after a kill', async () => {
    const one = machine();
    const { box, dotrig, packageDir } = one;
    await interrupt(one, 'SIGKILL', 'group', isWarming(box));
    expect(bundlesIn(packageDir)).toEqual([expect.stringMatching(/^dist\./)]);
    runs(box, dotrig, ['--version'], { env: { TMPDIR: box.path('tmp') } });
    expect([...bundlesIn(packageDir), ...readdirSync(box.path('tmp'))]).toEqual(['dist']);
  });
});
