// Where Node is too old, has moved or is missing.
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bash, runHook, write } from '../hooks/hook.ts';
import { expectSettled } from '../support/homes.ts';
import { installPinned } from '../support/npm.js';
import { CLI, PACKAGE, sandbox } from '../support/sandbox.ts';
import { SWEEP } from '../support/sweeps.ts';

const RUNTIME = 'home/.claude/dotrig/runtime';
const THIS_NODE = { link: process.execPath };
const node18 = () => join(installPinned(['node@18.20.8']), 'node');

/** The hooks as they are installed, on a machine whose system folders are those below `system/`. */
function machine(recorded, files = {}) {
  const box = sandbox(files, { git: false });
  cpSync(join(PACKAGE, 'dist/runtime'), box.path(RUNTIME), { recursive: true });
  cpSync(join(PACKAGE, 'claude/hooks'), box.path('home/.claude/hooks'), { recursive: true });
  const systemPath = / (?=\/(opt|usr|home|run|snap)\/)/g;
  box.write({
    [`${RUNTIME}/launch.sh`]: box.read(`${RUNTIME}/launch.sh`).replace(systemPath, ` ${box.path('system')}`),
    [`${RUNTIME}/node-path`]: `${box.path(recorded)}\n`,
  });
  const hook = (name, payload, PATH = '') =>
    runHook(box, name, payload, { launcher: box.path(`home/.claude/hooks/${name}.sh`), env: { PATH } });
  return { box, hook };
}

function expectGuarding(hook, PATH?) {
  expect(hook('protect-paths', bash('ls'), PATH)).toMatchObject({ code: 0, output: '' });
  expect(hook('protect-paths', write('.env'), PATH).stderr).toContain('secret-file');
}

describe('after Homebrew has upgraded a Node that is not on PATH', () => {
  const OLD = 'my brew/Cellar/node@22/22.1.0';

  test.each([
    ['by the path that was noted', `${OLD}/bin/node`, 'my brew/opt/node@22/bin/node'],
    ['in its usual place', 'gone/node', 'system/opt/homebrew/opt/node@22/bin/node'],
  ])('the guard finds the new one %s', (_how, recorded, upgraded) => {
    expectGuarding(machine(recorded, { [upgraded]: THIS_NODE }).hook);
  });

  test('an install has noted a path that lasts, and doctor has no complaint', SWEEP, () => {
    const box = sandbox({ 'my brew/opt/node@22': { link: '../Cellar/node@22/22.1.0' } });
    cpSync(process.execPath, box.path(OLD, 'bin/node'));
    box.spawn(box.path(OLD, 'bin/node'), [CLI, 'install', '--yes']);
    expect(box.read(`${RUNTIME}/node-path`)).toBe(`${box.path('my brew/opt/node@22/bin/node')}\n`);
    box.remove('my brew');
    box.write({ 'my brew/opt/node@22/bin/node': THIS_NODE });
    expectSettled(box);

    box.write({ [`${RUNTIME}/node-path`]: `${box.path(OLD, 'bin/node')}\n` });
    const { findings } = box.report('doctor', { env: { PATH: '' } });
    expect(findings.map(({ code }) => code)).not.toContain('node-unreachable');
  });
});

test('with no Node, the hooks ask for one and name no dotrig command', () => {
  const { hook } = machine('gone/node');
  for (const [name, code] of Object.entries({ 'protect-paths': 2, notify: 1 })) {
    const result = hook(name, bash('ls'));
    expect(result).toMatchObject({ code, stderr: expect.stringContaining('install Node.js 20 or later.') });
    expect(result.output).not.toContain("'dotrig ");
  }
});

test('the Node that was noted is started once, and not asked for its version', () => {
  const text = `#!/bin/sh\necho "$1" >>"$0.log"\nexec '${process.execPath}' "$@"\n`;
  const { box, hook } = machine('bin/node', { 'bin/node': { text, mode: '755' } });
  expect(hook('protect-paths', bash('ls')).code).toBe(0);
  expect(box.read('bin/node.log')).toMatch(/^.*start\.cjs\n$/);
});

test.each([['zsh', '--emulate', 'sh'], ['bash', '--posix', '-O', 'compat32'], ['dash']])(
  'the launcher passes over a broken Node under %s',
  SWEEP,
  (shell, ...flags) => {
    const { box } = machine('brew/Cellar/node/22.1.0/bin/node', {
      'brew/Cellar/node/22.1.0/bin/node': { text: '#!/bin/sh\nexit 134\n', mode: '755' },
      'brew/opt/node/bin/node': THIS_NODE,
    });
    const args = [...flags, box.path('home/.claude/hooks/protect-paths.sh')];
    const guard = (_name, payload) =>
      box.spawn(join(box.env().PATH, shell), args, { input: JSON.stringify(payload), env: { PATH: '' } });
    expectGuarding(guard);
  },
);

describe('a real Node 18', SWEEP, () => {
  test('is refused in one sentence, before anything is written', () => {
    const box = sandbox();
    const before = box.snapshot();
    expect(box.spawn(node18(), [CLI, 'install', '--yes'])).toMatchObject({
      code: 1,
      output: 'dotrig needs Node.js 20 or later, and this is 18.20.8: install a newer one, then run again.\n',
    });
    expect(box.snapshot()).toEqual(before);
  });

  test.each(['gone/node', 'old/node'])('gives way to a newer one, where the noted Node is %s', (recorded) => {
    const { box, hook } = machine(recorded, { 'old/node': { link: node18() } });
    const alone = hook('protect-paths', bash('ls'), box.path('old'));
    expect(alone).toMatchObject({ code: 2, stderr: expect.stringContaining('install Node.js 20 or later') });
    expectGuarding(hook, `${box.path('old')}:${dirname(process.execPath)}`);
    box.write({ 'home/.nvm/versions/node/v22.1.0/bin/node': THIS_NODE });
    expectGuarding(hook, box.path('old'));
  });
});

test('Windows itself is refused in one sentence', () => {
  const box = sandbox({ 'windows.cjs': "Object.defineProperty(process, 'platform', { value: 'win32' });" });
  expect(box.spawn(process.execPath, ['--require', box.path('windows.cjs'), CLI, 'install', '--yes'])).toMatchObject({
    code: 1,
    output: 'dotrig does not run on Windows itself: run it, and the clients, in WSL.\n',
  });
});
