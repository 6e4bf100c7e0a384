import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, sandbox } from '../support/sandbox.ts';
import { found, packages } from './support.ts';

const LOADS_ADDED = { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1' };
const added = (box, ...names) => names.map((name) => `--add-dir=${box.path(name)}`);

describe('the launch', () => {
  test('is unchanged without nested memory', () => {
    const launch = sandbox({ 'repo/CLAUDE.md': 'x' }).report('run --dry-run');
    expect(launch).toEqual({ command: 'claude', args: [], env: {}, findings: [], code: 0 });
  });

  test('adds the workspace, then its repositories, then nested folders, each once', () => {
    const box = sandbox({ ...packages(2), 'repo/z/CLAUDE.md': 'x', 'repo/z/lib/CLAUDE.md': 'y' });
    const { args, env } = box.report('run --dry-run --pin --repo z --repo p1 --repo ./z');
    expect(args).toEqual([
      '--setting-sources',
      'user',
      ...added(box, 'repo', 'repo/z', 'repo/p1', 'repo/p0', 'repo/z/lib'),
    ]);
    expect(env).toEqual({ ...LOADS_ADDED, DOTRIG_PINNED: '1' });
  });

  test('adds no nested folder past the budget, and keeps the roots', () => {
    const box = sandbox(packages(18));
    expect(box.report('run --dry-run')).toMatchObject({
      args: [],
      findings: [{ code: 'memory-over-budget' }],
      code: 0,
    });
    expect(box.report('run --dry-run --repo p3').args).toEqual(added(box, 'repo/p3'));
  });

  test('leaves out a root that leads out of the workspace', () => {
    const box = sandbox({
      'repo/CLAUDE.md': { link: '../out/CLAUDE.md' },
      'repo/r': { link: '../out' },
      'out/CLAUDE.md': 'x',
    });
    const launch = box.report('run --dry-run --pin --repo r');
    expect(launch.args).toEqual(['--setting-sources', 'user']);
    expect(found(box, launch)).toEqual(['memory-link-outside repo/CLAUDE.md', 'memory-link-outside repo/r']);
  });

  test('says when a pinned run would go without AGENTS.md', () => {
    const box = sandbox({ 'repo/AGENTS.md': 'x' });
    expect(found(box, box.report('run --dry-run --pin'))).toEqual(['agents-md-hidden repo/AGENTS.md']);
  });

  test.each(['run --json', 'run --repo gone', 'run --pin -- --setting-sources=project'])(
    '%s is wrong usage',
    (args) => {
      expect(sandbox().dotrig(args).code).toBe(2);
    },
  );
});

describe('the client', () => {
  function withClient(script, files = {}) {
    const box = sandbox({ ...files, 'bin/claude': { text: `#!/usr/bin/env node\n${script}`, mode: '755' } });
    return { box, env: { PATH: box.path('bin') + delimiter + box.env().PATH } };
  }

  test('gets its arguments as they are, and stdin; stdout and the exit code are its own', () => {
    const { box, env } = withClient(
      `const input = require('fs').readFileSync(0, 'utf8');
       console.log(JSON.stringify([process.argv.slice(2), process.env.DOTRIG_PINNED, input]));
       process.exitCode = 7;`,
      { 'repo/$(a) b/CLAUDE.md': 'x' },
    );
    const args = ['-p', '$HOME; "a" *', '', '--json', '--', '--pin'];
    const { stdout, stderr, code } = box.dotrig(['run', '--pin', '--', ...args], { env, input: 'piped' });
    const own = ['--setting-sources', 'user', ...added(box, 'repo', 'repo/$(a) b')];
    expect([JSON.parse(stdout), code]).toEqual([[[...own, ...args], '1', 'piped'], 7]);
    expect(stderr).toContain('scoped rules will not load');
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('gets %s', async (signal) => {
    const { box, env } = withClient(
      `process.on('${signal}', () => process.exit(9)); console.log('up'); setTimeout(() => {}, 60_000);`,
    );
    const child = spawn(process.execPath, [CLI, 'run'], { cwd: box.repo, env: box.env(env) });
    await once(child.stdout, 'data');
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([9, null]);
  });

  test('passes on the signal that ended it', () => {
    const { box, env } = withClient(`process.kill(process.pid, 'SIGTERM'); setTimeout(() => {}, 60_000);`);
    expect(box.dotrig('run', { env }).signal).toBe('SIGTERM');
  });

  test('is named when it is missing', () => {
    expect(sandbox().dotrig('run')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('claude is not on PATH'),
    });
  });
});
