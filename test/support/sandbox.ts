import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, inject } from 'vitest';
import { snapshot, writeFiles } from './files.js';

export const PACKAGE = resolve(import.meta.dirname, '../..');
export const CLI = join(PACKAGE, 'installer/bin.cjs');

const LOCATION = /^(HOME|CLAUDE_CONFIG_DIR|CODEX_HOME|XDG_\w+_HOME)$/;

// Removing them all at the end of the run would leave the other cores idle. What resists here is removed then.
const roots = [];
afterAll(() => {
  spawnSync('rm', ['-rf', ...roots], { env: { PATH: join(inject('scratch'), 'tools') } });
});

/**
 * A scratch folder with `home/` and a git repository `repo/`. Paths given to its methods are relative to that folder.
 * Every process starts through it, with an environment built from nothing. Where macOS is imitated, the folder lies on
 * that disk unless it is `native`.
 */
export function sandbox(files = {}, { git = true, home: homeName = 'home', native = false } = {}) {
  const scratch = inject('scratch');
  const platform = native ? undefined : inject('platform');
  const root = fs.mkdtempSync(join(platform?.disk ?? scratch, 'box-'));
  roots.push(root);
  fs.chmodSync(root, 0o755);
  const path = (...names) => resolve(root, ...names);
  const box = {
    root,
    path,
    home: path(homeName),
    repo: path('repo'),
    /** Refuses any variable that would point a process at a home outside this folder. */
    env(extra = {}) {
      const env = {
        PATH: join(scratch, 'tools'),
        HOME: box.home,
        LANG: 'C.UTF-8',
        GIT_CONFIG_NOSYSTEM: '1',
        ...platform?.env,
        ...extra,
      };
      if (!env.HOME) throw new Error('HOME must be set, or a process falls back to the real one');
      for (const [name, value] of Object.entries(env)) {
        if (LOCATION.test(name) && value && !path('repo', value).startsWith(`${root}/`)) {
          throw new Error(`${name}=${JSON.stringify(value)} leaves the sandbox`);
        }
      }
      return env;
    },
    spawn(program, args, { cwd = 'repo', env = {}, ...options } = {}) {
      const limits = { timeout: 100_000, maxBuffer: 256 << 20 };
      const result = spawnSync(program, args, {
        cwd: path(cwd),
        env: box.env(env),
        encoding: 'utf8',
        ...limits,
        ...options,
      });
      // A program may end without reading its input.
      if (result.error && result.error.code !== 'EPIPE') throw result.error;
      const { status: code, signal, stdout, stderr } = result;
      return { code, signal, stdout, stderr, output: stdout + stderr };
    },
    /** Runs the built CLI. `args` is an array, or a string that is split at spaces. */
    dotrig: (args, options?) => box.spawn(process.execPath, [CLI, ...words(args)], options),
    /** Runs a report with `--json` and returns its document, with the exit code as `code`. */
    report(args, options?) {
      const { code, stdout, output } = box.dotrig([...words(args), '--json'], options);
      if (!stdout.startsWith('{')) throw new Error(`no JSON document (exit ${code}): ${output}`);
      return { ...JSON.parse(stdout), code };
    },
    git(args, cwd = 'repo') {
      const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];
      const result = box.spawn('git', [...identity, ...words(args)], { cwd });
      if (result.code !== 0) throw new Error(`git failed: ${result.output}`);
      return result.stdout.trim();
    },
    write: (more) => writeFiles(root, more),
    read: (name) => fs.readFileSync(path(name), 'utf8'),
    readJson: (name) => JSON.parse(box.read(name).replace(/^\uFEFF/, '')),
    remove: (name) => fs.rmSync(path(name), { recursive: true }),
    /** True for a dangling link too. */
    exists: (name) => fs.lstatSync(path(name), { throwIfNoEntry: false }) !== undefined,
    isLink: (name) => fs.lstatSync(path(name)).isSymbolicLink(),
    snapshot: (name = '.', options?) => snapshot(path(name), options),
  };
  fs.mkdirSync(box.home, { recursive: true });
  fs.mkdirSync(box.repo);
  if (git) box.git('init --quiet --template=');
  box.write(files);
  return box;
}

function words(args) {
  return typeof args === 'string' ? args.split(' ').filter(Boolean) : args;
}
