import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { registryEnv } from './support/npm.js';
import { PACKAGE, sandbox } from './support/sandbox.ts';
import { oneIn, SWEEP } from './support/sweeps.ts';

const NOT_SOURCE = /^(node_modules|dist.*|\.git|test)$/;
const NOBODY = 65534;
const isRoot = process.getuid() === 0;

function succeed(box, program, args, options = {}) {
  const result = box.spawn(program, args, options);
  expect(result.code, result.output).toBe(0);
  return result.stdout;
}

function npm(box, args, cwd = 'repo') {
  const quiet = ['--no-audit', '--no-fund', '--no-update-notifier', '--prefer-offline'];
  return succeed(box, 'npm', [...args, ...quiet], { cwd, env: registryEnv() });
}

/** A sandbox whose repository is the working tree, committed, with a bundle left over from other sources. */
let source;
beforeAll(() => {
  source = sandbox({ 'repo/dist/load.cjs': 'throw new Error("stale bundle");' });
  cpSync(PACKAGE, source.repo, { recursive: true, filter: (path) => !NOT_SOURCE.test(relative(PACKAGE, path)) });
  source.git('add --all');
  source.git('commit --quiet --message release');
});

oneIn(2, describe).each([
  ['a tarball', () => source.path('repo', npm(source, ['pack', '--silent']).trim())],
  ['a git URL', () => `git+${pathToFileURL(source.repo).href}`],
])('installed globally from %s', (_, origin) => {
  let installed;
  beforeAll(() => {
    installed = sandbox();
    npm(installed, ['install', '--global', '--prefix', installed.path('prefix'), origin()]);
  });

  /** A fresh home, beside a copy of the installation that has never run. */
  function machine() {
    const box = sandbox();
    succeed(box, 'cp', ['-RPp', installed.path('prefix'), box.root]);
    return { box, dotrig: box.path('prefix/bin/dotrig'), packageDir: box.path('prefix/lib/node_modules/dotrig') };
  }

  test('it holds every file of the kit', () => {
    const kit = source.git('ls-files claude codex templates').split('\n');
    expect(kit).toContain('claude/CLAUDE.md');
    expect(kit.filter((file) => !installed.exists(join('prefix/lib/node_modules/dotrig', file)))).toEqual([]);
  });

  test('it sets up a home whose hooks outlive the package', () => {
    const { box, dotrig } = machine();
    succeed(box, dotrig, ['install', '--yes']);
    expect(box.dotrig('status').stdout, 'as a checkout sees it').toContain('Up to date');
    box.remove('prefix');

    expect(box.read('home/.codex/AGENTS.md')).toBe(source.read('repo/claude/CLAUDE.md'));
    const { hooks } = box.readJson('home/.claude/settings.json');
    const fire = (event, fields) => {
      const input = JSON.stringify({ hook_event_name: event, cwd: box.repo, ...fields });
      return box.spawn('sh', ['-c', hooks[event][0].hooks[0].command], { input });
    };
    box.git('checkout --quiet -b some-branch');
    expect(fire('SessionStart', { source: 'startup' }).stdout).toContain('some-branch');
    const write = (name) => ({ tool_name: 'Write', tool_input: { file_path: box.path('repo', name), content: '' } });
    expect(fire('PreToolUse', write('notes.md')).code).toBe(0);
    expect(fire('PreToolUse', write('.env')).code).toBe(2);
  });

  test('first runs at once all succeed, and leave one bundle', SWEEP, async () => {
    const { box, dotrig, packageDir } = machine();
    const run = () => once(spawn(dotrig, ['--version'], { env: box.env(), stdio: 'ignore' }), 'exit');
    const exits = await Promise.all([run(), run(), run()]);
    expect(exits.map(([code]) => code)).toEqual([0, 0, 0]);
    expect(readdirSync(packageDir).filter((name) => name.startsWith('dist'))).toEqual(['dist']);
  });

  /** A machine whose package cannot be written to, and the options that run a command as its user. */
  function readOnly() {
    const { box, ...paths } = machine();
    // Root can write anywhere. Its Node may lie where others cannot reach, and then they get a copy.
    const user = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
    const reachesNode = box.spawn('sh', ['-c', 'node --version'], user).code === 0;
    if (!reachesNode) cpSync(process.execPath, box.path('prefix/bin/node'));
    if (isRoot) succeed(box, 'chown', ['-R', `${NOBODY}:${NOBODY}`, box.home]);
    succeed(box, 'chmod', ['-R', 'a+rX,a-w', box.path('prefix')]);
    box.write({ tmp: { folder: true, mode: '1777' } });
    const env = { PATH: `${box.path('prefix/bin')}:${box.env().PATH}`, TMPDIR: box.path('tmp') };
    return { box, ...paths, options: { ...user, cwd: 'home', env } };
  }

  test("a read-only package is bundled in the user's cache", SWEEP, () => {
    const { box, dotrig, packageDir, options } = readOnly();
    succeed(box, dotrig, ['install', '--yes'], options);
    succeed(box, dotrig, ['--version'], options);
    expect(readdirSync(box.path('home/.cache/dotrig'))).toHaveLength(1);
    expect(readdirSync(packageDir)).not.toContain('dist');
  });

  test('with a read-only home too, doctor --project works and leaves nothing', SWEEP, () => {
    const { box, dotrig, options } = readOnly();
    box.write({ 'repo/.claude/settings.json': '{' });
    succeed(box, 'chmod', ['a-w', box.home]);
    const { code, stdout, output } = box.spawn(dotrig, ['doctor', '--project'], { ...options, cwd: 'repo' });
    expect([code, stdout], output).toEqual([1, expect.stringContaining('.claude/settings.json')]);
    expect([box.home, box.path('tmp')].flatMap((folder) => readdirSync(folder))).toEqual([]);
  });

  describe.runIf(isRoot)("a first run as root leaves nothing of root's in the user's folders", SWEEP, () => {
    test('where the package is theirs', () => {
      const { box, dotrig, packageDir } = machine();
      succeed(box, 'chown', ['-hR', `${NOBODY}:${NOBODY}`, box.path('prefix')]);
      succeed(box, dotrig, ['--version']);
      expect(readdirSync(packageDir)).toContain('dist');
      expect(succeed(box, 'find', [box.path('prefix'), '-user', 'root'])).toBe('');
    });

    test('where it is mounted read-only, and HOME is theirs', () => {
      const { box, dotrig, packageDir } = readOnly();
      const script = 'mount --bind -o ro "$1" "$1" && exec "$2" --version';
      succeed(box, 'unshare', ['--mount', 'sh', '-c', script, 'sh', packageDir, dotrig]);
      expect(readdirSync(box.home)).toEqual([]);
    });
  });
});
