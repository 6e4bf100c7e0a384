// Runs the manual's own lines. npm 12 needs a newer Node than dotrig does, which comes from conda-forge.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { fromConda } from '../support/conda.js';
import { installPinned } from '../support/npm.js';
import { checkOut, documented, expectHooksToWork, NPM_ENV, runs } from '../support/package.ts';
import { sandbox } from '../support/sandbox.ts';
import { ACTION, PRE_COMMIT_CONFIG } from '../teams/support.ts';

const FROM_CLONE = documented('docs/setup.md', 'From a clone');

test("the README gives the manual's lines", () => {
  expect(documented('README.md', 'Install')).toContain(FROM_CLONE.split('\n').slice(1).join('\n'));
});

test("a release compiles the guard again once the hooks' Node has been replaced", () => {
  const box = sandbox();
  checkOut(box.path('clone'));
  runs(box, 'bash', ['-ec', FROM_CLONE], { cwd: 'clone', env: { ...NPM_ENV, npm_config_prefix: box.path('prefix') } });
  const installWith = (node) => {
    runs(box, node, [box.path('prefix/bin/dotrig'), 'install', '--yes']);
    return box.read('home/.claude/dotrig/runtime/protect-paths.bytecode').split(' ', 1)[0];
  };
  const newer = join(fromConda('nodejs=26'), 'node');
  cpSync(process.execPath, box.path('old/node'));
  expect([installWith(box.path('old/node')), installWith(newer)]).toEqual([process.version, process.version]);
  box.remove('old');
  expect(installWith(newer)).toBe(runs(box, newer, ['--version']).trim());
  expectHooksToWork(box);
});

describe.each([
  ['10.9.11', undefined],
  ['11.19.1', undefined],
  ['12.2.3', 'nodejs=26'],
])('npm %s', (version, node) => {
  let programs;
  beforeAll(() => {
    const newerNode = node && sandbox({ 'bin/node': { link: join(fromConda(node), 'node') } }).path('bin');
    programs = [installPinned([`npm@${version}`]), newerNode].filter(Boolean);
  }, 600_000);

  /** A home, a clone of dotrig with a bundle left over from other sources, and a shell that has this npm. */
  function machine(files = {}) {
    const box = sandbox({ 'clone/dist/load.cjs': 'throw new Error("stale bundle");', ...files });
    checkOut(box.path('clone'));
    const commit = (folder = 'clone') => {
      for (const args of ['init --quiet', 'add --all', 'commit --quiet --message change']) box.git(args, folder);
    };
    commit();
    const env = {
      ...NPM_ENV,
      PATH: [box.path('prefix/bin'), ...programs, box.env().PATH].join(':'),
      npm_config_prefix: box.path('prefix'),
      DOTRIG_URL: pathToFileURL(box.path('clone')).href,
    };
    const shell = (script, cwd = 'clone', more = {}) =>
      runs(box, 'bash', ['-ec', script], { cwd, env: { ...env, ...more } });
    expect(shell('npm --version').trim()).toBe(version);
    return { box, env, shell, commit };
  }

  test.each(['From a clone', 'From a git URL', 'From `npm pack`'])('%s: install, update and remove', (heading) => {
    const { box, shell, commit } = machine();
    const install = () => shell(`${documented('docs/setup.md', heading)}dotrig install --yes`);
    install();
    expect(box.read('home/.codex/AGENTS.md')).toBe(box.read('clone/claude/CLAUDE.md'));

    box.write({ 'clone/claude/CLAUDE.md': 'A newer version.\n' });
    commit();
    install();
    expect(box.read('home/.codex/AGENTS.md')).toBe('A newer version.\n');

    shell('npm uninstall -g dotrig');
    expect(box.exists('prefix/bin/dotrig')).toBe(false);
    expectHooksToWork(box);
  });

  test('npm start', () => {
    const { box, shell } = machine();
    shell('npm ci && npm start -- install --yes');
    expectHooksToWork(box);
  });

  test('the unattended recipe, pinned to a commit', () => {
    const { box, env, shell, commit } = machine({ 'kit/claude/commands/mine.md': 'Mine.\n' });
    const pinned = `${env.DOTRIG_URL}#${box.git('rev-parse HEAD', 'clone')}`;
    box.write({ 'clone/claude/CLAUDE.md': 'A newer version.\n' });
    commit();
    commit('kit');
    shell(documented('docs/kit.md', 'Unattended'), 'home', {
      DOTRIG_URL: pinned,
      KIT_URL: pathToFileURL(box.path('kit')).href,
    });
    expect(box.read('home/.claude/commands/mine.md')).toBe('Mine.\n');
    expect(box.read('home/.codex/AGENTS.md')).not.toContain('A newer version.');
  });

  test('the GitHub action', () => {
    const { box, shell } = machine({ 'runner temp': { folder: true }, 'repo/CLAUDE.md': '@./gone.md' });
    box.remove('clone/dist');
    const runner = {
      GITHUB_ACTION_PATH: box.path('clone'),
      RUNNER_TEMP: box.path('runner temp'),
      GITHUB_PATH: box.path('path'),
    };
    shell(ACTION.runs.steps[0].run, 'repo', runner);
    expect(shell(`"$(cat ../path)/dotrig" doctor --project`, 'repo')).toContain('[import-missing]');
  });

  test('the pre-commit hook', () => {
    const { box, env } = machine({ 'repo/CLAUDE.md': '@./gone.md' });
    const commit = box.git('rev-parse HEAD', 'clone');
    const config = PRE_COMMIT_CONFIG.replace(/https:.*/, box.path('clone')).replace('COMMIT', commit);
    // Otherwise pre-commit may download a Node of its own.
    box.write({ 'repo/.pre-commit-config.yaml': `${config}default_language_version: { node: system }\n` });
    box.git('add --all');
    const run = () => box.spawn(join(fromConda('pre-commit=4.7.0'), 'pre-commit'), ['run'], { env });
    expect(run()).toMatchObject({ code: 1, stdout: expect.stringContaining('[import-missing]') });
    box.write({ 'repo/gone.md': 'Text.' });
    expect(run().code).toBe(0);
  });
});
