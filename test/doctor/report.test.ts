import { realpathSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PACKAGE, sandbox } from '../support/sandbox.ts';
import { SWEEP, sweep } from '../support/sweeps.ts';
import { CODEX_HOOKS, CONFIG, GUARD, markdown, SETTINGS, script, settings, wired } from './cases/build.ts';
import { codes, examineHere, problems } from './support.ts';

const BROKEN_AGENT = { 'home/.claude/agents/z.md': markdown('name: z') };
const withStubs = (box) => ({ env: { PATH: `${box.path('bin')}:${box.env().PATH}` } });

describe('the report', () => {
  test('is a few lines on a fresh install, and writes nothing', () => {
    const box = sandbox();
    box.dotrig('install --yes');
    box.dotrig('bootstrap --yes');
    const before = box.snapshot('.', { times: true });
    const { code, stdout } = box.dotrig('doctor --strict');
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /hook-untrusted[^]*\nNothing is broken, but Codex skips the guard.* Not checked: .*--live.*\n$/,
    );
    expect(stdout).not.toContain('No problems found');
    expect(stdout.split('\n').length).toBeLessThan(10);
    expect(box.snapshot('.', { times: true })).toEqual(before);
  });

  test('finds this repository clean', () => {
    expect(problems(sandbox().report(['doctor', PACKAGE]))).toEqual([]);
  });

  test('names the line, what is lost and the fix, worst first', () => {
    const box = sandbox({
      [SETTINGS]: '{\n"modle": 1,\n"permissions": {"deny": ["Bash", "Edit"]},\n"verbose": "true"\n}',
    });
    const { findings } = box.report('doctor');
    expect(findings.map(({ severity }) => severity)).toEqual(['error', 'warning', 'info']);
    expect(findings[0]).toMatchObject({ line: 4, fix: 'Remove the quotes around the value.' });
    expect(findings[0].message).toMatch(/ignores this whole file.* 2 deny rules are off/);
  });

  test('fails on a warning only with --strict, and not on a code that the project ignores', () => {
    const box = sandbox(settings({ modle: 'haiku' }));
    expect([box.dotrig('doctor').code, box.dotrig('doctor --strict').code]).toEqual([0, 1]);
    box.write({ 'repo/.dotrig.toml': 'ignore = ["key-misspelt"]' });
    expect(box.dotrig('doctor --strict').code).toBe(0);
  });

  test('leaves home out under --project', () => {
    const box = sandbox({ ...BROKEN_AGENT, ...settings(wired({}), 'repo/.claude/settings.json') });
    expect(box.report('doctor --project').findings).toEqual([]);
  });

  test('prints no secret and no control character', () => {
    const secret = `ghp_${'a1B2'.repeat(9)}`;
    const box = sandbox({
      ...settings({
        env: { TOKEN: secret },
        cleanupPeriodDays: secret,
        model: `\u001b[2J${secret}`,
        permissions: { deny: [`Bash(curl -u ${secret}`] },
        ...wired({ command: `~/gone.sh ${secret}` }),
      }),
      [CONFIG]: `token = ${secret}`,
    });
    for (const args of ['doctor', 'doctor --json']) {
      const { code, output } = box.dotrig(args);
      expect(code).toBe(1);
      expect(output).not.toMatch(/a1B2|\u001b/);
    }
  });

  test("runs none of the user's or the project's scripts", () => {
    const marks = script('#!/bin/sh\ntouch "$HOME/ran" "${0%/*}/ran"\n');
    const box = sandbox({
      ...settings(wired({ command: '~/guard.sh "$(~/guard.sh)"' })),
      'home/guard.sh': marks,
      'repo/bin/claude': marks,
    });
    const before = box.snapshot();
    expect(box.dotrig('doctor', { env: { PATH: `${box.path('repo/bin')}:${box.env().PATH}` } }).code).toBe(0);
    expect(box.snapshot()).toEqual(before);
  });

  test.each(['doctor nowhere', 'doctor --timeout 5', 'doctor --live --timeout 0'])('%s is a usage error', (args) => {
    expect(sandbox().dotrig(args).code).toBe(2);
  });
});

describe('places', () => {
  test('says which layer wins, managed settings included', async () => {
    const box = sandbox({
      ...settings({ model: 'haiku', env: { A: '1' } }),
      ...settings({ model: 'sonnet', env: { B: '1' } }, 'repo/.claude/settings.local.json'),
      ...settings({ model: 'opus' }, 'managed/managed-settings.json'),
      'managed/managed-settings.d/a.json': '{',
    });
    const { findings } = await examineHere(box);
    const overridden = findings.filter(({ code }) => code === 'value-overridden');
    expect(
      overridden.map(({ message }) => /managed-settings.json sets it too, and takes priority/.test(message)),
    ).toEqual([true, true]);
    expect(problems({ findings }).map(({ path }) => path)).toEqual([box.path('managed/managed-settings.d/a.json')]);
  });

  test('takes home as the project once, where settings.local.json applies', () => {
    const box = sandbox({ ...BROKEN_AGENT, ...settings({ model: 'haiku' }, 'home/.claude/settings.local.json') });
    expect(codes({ findings: problems(box.report('doctor', { cwd: 'home' })) })).toEqual(['agent-not-loaded']);
  });

  test("checks the repository's files from a folder below it", () => {
    const box = sandbox({ 'repo/.claude/settings.json': '{,', 'repo/src': { folder: true } });
    expect(codes(box.report('doctor src'))).toContain('settings-syntax');
  });

  test('follows CLAUDE_CONFIG_DIR and CODEX_HOME', () => {
    const box = sandbox({ ...BROKEN_AGENT, 'other/settings.json': '[]' });
    const report = box.report('doctor', {
      env: { CLAUDE_CONFIG_DIR: box.path('other'), CODEX_HOME: box.path('gone') },
    });
    expect(codes({ findings: problems(report) })).toEqual(['settings-syntax', 'codex-home-invalid']);
  });

  test.each([
    ['$HOME/guard.sh', ['hook-command-quoting']],
    ['"$HOME/guard.sh"', []],
    ['~/guard.sh', []],
  ])('judges %s in a home with a space', (command, expected) => {
    const files = {
      ...settings(wired({ command }), 'my home/.claude/settings.json'),
      'my home/guard.sh': GUARD['home/guard.sh'],
    };
    expect(codes({ findings: problems(sandbox(files, { home: 'my home' }).report('doctor')) })).toEqual(expected);
  });

  test('reports Bash syntax only where /bin/sh lacks it', () => {
    const report = sandbox(settings(wired({ command: 'cat <<< a' }))).report('doctor');
    expect(codes(report).includes('hook-command-syntax')).toBe(realpathSync('/bin/sh').endsWith('/dash'));
  });
});

describe('this machine', () => {
  const codexStub = (version) =>
    script(
      `#!/bin/sh\ncase $1 in --version) echo "codex-cli ${version}" ;; *) echo '{"models":[{"slug":"gpt-9"}]}' ;; esac\n`,
    );

  test('asks the installed Codex for its models, and notes a newer release', () => {
    const box = sandbox({
      'bin/codex': codexStub('9.0.0'),
      [CONFIG]: 'model = "gpt-9"',
      'home/.codex/a.config.toml': 'model = "gpt-8"',
    });
    const report = box.report('doctor', withStubs(box));
    expect(problems(report)).toMatchObject([{ code: 'model-unknown', path: box.path('home/.codex/a.config.toml') }]);
    expect(codes(report)).toContain('client-version');
    expect(problems(box.report('doctor'))).toEqual([]);
  });

  test('accepts what an older Codex still takes', () => {
    const box = sandbox({
      'bin/codex': codexStub('0.133.0'),
      [CONFIG]: 'approval_policy = "untrusted"\n[profiles.a]\n',
    });
    expect(problems(box.report('doctor', withStubs(box)))).toEqual([]);
  });

  test('notices that the hooks have lost Node', () => {
    const box = sandbox();
    box.dotrig('install --yes --client claude');
    box.write({ 'home/.claude/dotrig/runtime/node-path': '/gone/node\n' });
    expect(codes(box.report('doctor'))).not.toContain('node-unreachable');
    expect(codes(box.report('doctor', { env: { PATH: box.path('gone') } }))).toContain('node-unreachable');
  });

  test.each(['home/.config/dotrig/config.toml', 'repo/.dotrig.toml'])('reports a broken %s once', (path) => {
    const box = sandbox({ [path]: '[guard\n' });
    expect(problems(box.report('doctor'))).toMatchObject([{ code: 'options-invalid', path: box.path(path) }]);
  });

  test('skips a missing client under --live, and fails one that hangs', SWEEP, () => {
    const box = sandbox({ 'bin/claude': script('#!/bin/sh\n[ "$1" = --version ] || sleep 60\n') });
    const report = box.report('doctor --live --timeout 1', withStubs(box));
    expect(report.live.map(({ status }) => status)).toEqual(['failed', 'skipped']);
    expect(problems(report)).toMatchObject([
      { code: 'live-client-failed', message: expect.stringContaining('1 second') },
    ]);
    expect(report.code).toBe(1);
  });
});

describe('a file that cannot be used', () => {
  const PLACES = [SETTINGS, CONFIG, CODEX_HOOKS, 'home/.claude/commands/a.md', 'home/.agents/skills/a/SKILL.md'];
  const KINDS = {
    binary: (box, path) => box.write({ [path]: Buffer.from([0xff, 0, 1, 2]) }),
    huge: (box, path) => box.write({ [path]: { text: '', padTo: 5 << 20 } }),
    'a pipe': (box, path) => {
      box.write({ [path]: '' });
      box.remove(path);
      box.spawn('mkfifo', [box.path(path)]);
    },
    // Root can read anything.
    ...(process.getuid() !== 0 && { unreadable: (box, path) => box.write({ [path]: script('', '000') }) }),
  };

  test.each(Object.entries(KINDS))('is one finding when it is %s, and the other checks run', (_kind, spoil) => {
    const box = sandbox(BROKEN_AGENT);
    for (const path of PLACES) spoil(box, path);
    const paths = problems(box.report('doctor')).map(({ path }) => path);
    expect(paths.sort()).toEqual([...PLACES, ...Object.keys(BROKEN_AGENT)].map((path) => box.path(path)).sort());
  });

  sweep('never makes a check fail, whatever it holds', { full: 300, sample: 30 }, async (numRuns) => {
    const box = sandbox();
    const key = fc.constantFrom(
      ...'hooks PreToolUse Stop matcher type command args if permissions deny env __proto__ constructor'.split(' '),
    );
    const text = fc.oneof(key, fc.string({ unit: fc.constantFrom(...'ab ()[]{}*$~"\'`\\|&;<>#:-/\n\0'.split('')) }));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        text,
        fc.constant(null),
        fc.integer(),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value'), { maxKeys: 3 }),
      ),
    }));
    const property = fc.asyncProperty(value, text, text, async (junk, a, b) => {
      box.write({
        ...settings({ ...wired({ command: a, if: b }, b), permissions: { deny: [a, b, junk] } }),
        ...settings({ hooks: junk, statusLine: junk, constructor: junk }, 'repo/.claude/settings.json'),
        ...settings({ hooks: { ...wired({ command: b }, a).hooks, Stop: junk } }, CODEX_HOOKS),
        'home/.claude/commands/a.md': markdown(`allowed-tools: ${a}\ndescription: ${b}`, `!\`${a}\``),
        'home/.codex/rules/a.rules': `prefix_rule(${a})${b}`,
      });
      expect(codes(await examineHere(box))).not.toContain('check-failed');
    });
    await fc.assert(property, { seed: 5, numRuns });
  });
});

test("lists a file's findings by line, and marks those that --fix mends", () => {
  const permissions = { deny: ['Write(.env)', 'Bash(rm'] };
  const { stdout } = sandbox(settings({ permissions, hooks: { stop: [] }, Stop: [] })).dotrig('doctor');
  const lines = [...stdout.matchAll(/^error \S+:(\d+)/gm)].map(([, line]) => Number(line));
  expect(lines.length).toBeGreaterThan(2);
  expect(lines).toEqual(lines.toSorted((a, b) => a - b));
  expect(stdout).toContain('Write `Edit(.env)`. (--fix does it)\n');
  expect(stdout).toContain('`Tool(content)`.\n');
});
