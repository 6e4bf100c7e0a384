import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PACKAGE, sandbox } from '../support/sandbox.ts';
import { SWEEP } from '../support/sweeps.ts';
import { bash, runHook, write } from './hook.ts';

const SILENCE = { code: 0, stdout: '', stderr: '' };
const TEN_MB = 10_000_000;

/** The one answer that both clients take for a denial. */
function expectDenial({ code, stdout, stderr }, reason) {
  expect(stderr).toMatch(reason);
  expect(code).toBe(2);
  expect(JSON.parse(stdout)).toEqual({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: stderr.trimEnd(),
    },
  });
}

describe('the answer', () => {
  const box = sandbox();
  const guard = (payload, options?) => runHook(box, 'protect-paths', payload, options);

  test('to a forbidden call says what to do instead', () => {
    expectDenial(guard(write(box.path('repo/.env'))), /write to .*\.env.*\.env\.example/);
    expectDenial(guard(bash('git push -f origin main')), /another branch/);
  });

  test('holds no control character from the call', () => {
    expect(guard(write('\u001b]0;x\u0007\n/.env')).stderr).toMatch(/^[^\u0000-\u001f]+\n$/);
  });

  test.each([
    ['an ordinary command', bash('npm test')],
    ['an empty command', bash('')],
    ['a 10 MB Write', write('big.txt', 'x'.repeat(TEN_MB))],
    ['a long here-document', bash(`cat > big.txt <<'EOF'\n${'rm -rf /\n'.repeat(50_000)}EOF`)],
    ['a long script', bash('mkdir -p out && echo "$HOME" > out/a.txt\n'.repeat(1000))],
  ])('to %s is silence', (_name, payload) => {
    expect(guard(payload)).toMatchObject(SILENCE);
  });

  test.each([
    ['empty input', '', /input is empty.*dotrig install/],
    ['broken JSON', '{"tool_name":', /not JSON/],
    ['deeply nested JSON', '['.repeat(100_000) + ']'.repeat(100_000), /not a JSON object/],
    ['no tool', {}, /names no tool/],
    ['no command', { tool_name: 'Bash', tool_input: { command: 7 } }, /holds no command/],
    ['no path', { tool_name: 'Write', tool_input: null }, /names no file/],
    ['a 10 MB command', bash(`echo ${'x'.repeat(TEN_MB)}`), /too long.*Split it/],
    ['nested substitutions', bash(`${'echo $('.repeat(5000)}x${')'.repeat(5000)}`), /nested too deeply/],
    ['nested subshells', bash(`${'( '.repeat(5000)}x${' )'.repeat(5000)}`), /nested too deeply/],
    ['eval that feeds itself', bash('x=\'eval "$x"\'; eval "$x"'), /nested too deeply/],
    ['braces that multiply', bash(`echo ${'{a,b}'.repeat(40)}`), /to be checked/],
    ['a variable that doubles', bash(`a=xx; ${'a=$a$a; '.repeat(60)}`), /to be checked/],
  ])('to %s is a denial that says why', (_name, payload, reason) => {
    expectDenial(guard(payload), reason);
  });

  test('comes within the time limit even where a pattern would take for ever', SWEEP, () => {
    box.write({ [`repo/${'a'.repeat(200)}`]: '' });
    expectDenial(guard(bash(`rm ${'*a'.repeat(30)}b`)), /takes too long/);
  });
});

describe('the launcher', () => {
  /** A client's folder as the installer lays it out. */
  function installed(files = {}) {
    const box = sandbox(files, { home: 'my home' });
    const store = box.path('my home/client/dotrig');
    cpSync(join(PACKAGE, 'dist/runtime'), join(store, 'runtime'), { recursive: true });
    cpSync(join(PACKAGE, 'claude/hooks'), join(store, 'hooks'), { recursive: true });
    box.write({
      'my home/client/dotrig/runtime/node-path': `${process.execPath}\n`,
      'my home/client/hooks/protect-paths.sh': { link: join(store, 'hooks/protect-paths.sh') },
    });
    const guard = (payload, env = {}, launcher = 'my home/client/hooks/protect-paths.sh') =>
      runHook(box, '', payload, { launcher: box.path(launcher), env: { PATH: '', ...env } });
    return { box, guard };
  }
  const impostor = { text: '#!/bin/sh\necho v22.1.0\necho "run: $0" >&2\n', mode: '755' };

  test('works by its link and by its real path, with an empty PATH', () => {
    const { guard } = installed();
    expect(guard(bash('ls'))).toMatchObject(SILENCE);
    expectDenial(guard(write('.env'), {}, 'my home/client/dotrig/hooks/protect-paths.sh'), /secret-file/);
  });

  test('works where the hooks folder is a link', () => {
    const { box, guard } = installed();
    renameSync(box.path('my home/client/hooks'), box.path('elsewhere'));
    box.write({ 'my home/client/hooks': { link: '../../elsewhere' } });
    expect(guard(bash('ls'))).toMatchObject(SILENCE);
    const env = { CLAUDE_CONFIG_DIR: box.path('my home/client') };
    expect(guard(bash('ls'), env, 'elsewhere/protect-paths.sh')).toMatchObject(SILENCE);
  });

  test("looks on PATH, then among a version manager's, when the noted Node is gone", () => {
    const { box, guard } = installed({
      'my home/.nvm/versions/node/v22.1.0/bin/node': impostor,
      'repo/node': impostor,
    });
    box.write({ 'my home/client/dotrig/runtime/node-path': '/gone/node\n' });
    expect(guard(bash('ls'), { PATH: `.::${dirname(process.execPath)}` })).toMatchObject(SILENCE);
    expect(guard(bash('ls')).stderr).toContain('.nvm/versions');
  });

  test("keeps a project's NODE_OPTIONS out", () => {
    expect(installed().guard(bash('ls'), { NODE_OPTIONS: '--require ./missing.js' })).toMatchObject(SILENCE);
  });

  test('runs an edited source, not the bytecode, even where the length is the same', () => {
    const { box, guard } = installed();
    const source = 'my home/client/dotrig/runtime/protect-paths.cjs';
    box.write({ [source]: box.read(source).replaceAll('Blocked by', 'Stopped by') });
    expectDenial(guard(write('.env')), /^Stopped by/);
  });

  test('takes bytecode from this Node only', () => {
    const { box, guard } = installed();
    const path = box.path('my home/client/dotrig/runtime/protect-paths.bytecode');
    // A word that is changed in the bytecode alone shows which of the two has run.
    const saved = readFileSync(path);
    saved.write('IS', saved.lastIndexOf('is meant for secrets'));
    writeFileSync(path, saved);
    expectDenial(guard(write('.env')), /IS meant/);
    saved.write('v00');
    writeFileSync(path, saved);
    expectDenial(guard(write('.env')), /is meant/);
  });

  test('does without bytecode that is cut short or missing', () => {
    const { box, guard } = installed();
    const bytecode = 'my home/client/dotrig/runtime/protect-paths.bytecode';
    box.write({ [bytecode]: readFileSync(box.path(bytecode)).subarray(0, -5000) });
    expectDenial(guard(write('.env')), /secret-file/);
    box.remove(bytecode);
    expectDenial(guard(write('.env')), /secret-file/);
  });

  test.each([
    ['is gone', (box, runtime) => box.remove(runtime)],
    ['is empty', (box, runtime) => box.write({ [`${runtime}/protect-paths.cjs`]: '' })],
    ['crashes', (box, runtime) => box.write({ [`${runtime}/protect-paths.cjs`]: 'process.exit(1)' })],
  ])('blocks when the guard %s, and says how to repair or remove it', (_name, damage) => {
    const { box, guard } = installed();
    damage(box, 'my home/client/dotrig/runtime');
    expectDenial(guard(bash('ls')), /'dotrig install'.*'dotrig disable hooks\/protect-paths'/);
  });

  test.each(['inject-context', 'format-on-edit', 'notify', 'statusline'])(
    'of %s complains without blocking',
    (name) => {
      const { box, guard } = installed();
      box.remove(`my home/client/dotrig/runtime/${name}.cjs`);
      const result = guard({}, {}, `my home/client/dotrig/hooks/${name}.sh`);
      expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(`${name} cannot run`) });
    },
  );
});
