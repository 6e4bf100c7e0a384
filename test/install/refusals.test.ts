import { chmodSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { editJson, LIVED_IN, otherRelease, succeed } from '../support/homes.ts';
import { CLI, sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';

function expectRefusal(box, run, ...passages) {
  const before = box.snapshot();
  const { code, stderr } = run();
  expect(code, stderr).toBe(1);
  for (const passage of [...passages, '→']) expect(stderr).toContain(passage);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(box.snapshot()).toEqual(before);
}

oneIn(2, test).each([
  ['.claude/settings.json', '{\n  "model": "haiku",\n  // cheap\n}\n', 'settings.json:3'],
  ['.claude/settings.json', '[]', 'settings.json'],
  [
    '.claude/settings.json',
    '{\n  "permissions": {\n    "deny": "all"\n  }\n}',
    'settings.json:3: permissions.deny must be a list',
  ],
  ['.claude/settings.json', Buffer.from('\uFEFF{}', 'utf16le'), 'UTF-8'],
  ['.claude/settings.json', { folder: true }, 'not a regular file'],
  ['.claude/settings.json', { link: 'settings.json' }, 'loop'],
  ['.claude/settings.json', { text: '{}', padTo: 16 * 1024 * 1024 + 1 }, '16 MiB'],
  ['.codex/config.toml', 'model = "a"\nmodel = "b"\n', 'config.toml:2'],
  ['.codex/hooks.json', '{"hooks": [] }', 'hooks.json:1'],
  ['.codex', 'a file', '~/.codex'],
  ['.claude', { link: 'gone' }, '~/.claude'],
])('a bad %s is refused: %#', (name, content, passage) => {
  const box = sandbox({ [`home/${name}`]: content });
  expectRefusal(box, () => box.dotrig('install --yes'), passage);
});

test('a pipe in place of a config file is refused, not opened', () => {
  const box = sandbox({ 'home/.codex': { folder: true } });
  box.spawn('mkfifo', [box.path('home/.codex/config.toml')]);
  expectRefusal(box, () => box.dotrig('install --yes'), 'not a regular file');
});

test('an unwritable folder is refused before the first write', () => {
  const box = sandbox(LIVED_IN);
  const dotrig = otherRelease(box);
  // Modes do not hold root back.
  const nobody = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (nobody.uid) box.spawn('chown', ['-R', '65534:65534', box.home]);
  chmodSync(box.path('home/.codex'), 0o555);
  expectRefusal(box, () => dotrig('install --yes', nobody), '~/.codex: permission denied');
});

test('a write that the system cuts short changes nothing', () => {
  const box = sandbox(LIVED_IN);
  const script = `trap '' XFSZ; ulimit -f 16; exec node "$0" install --yes`;
  expectRefusal(box, () => box.spawn('sh', ['-c', script, CLI]), 'error: ~/.local/state/dotrig: a file is larger');
});

oneIn(2, test).each(['install --yes', 'status', 'uninstall --yes --purge'])(
  '%s refuses a record from a newer version',
  (command) => {
    const box = sandbox();
    succeed(box, 'install --yes');
    const [name] = readdirSync(box.path('home/.local/state/dotrig/records'));
    editJson(box, `home/.local/state/dotrig/records/${name}`, (record) => (record.format += 1));
    expectRefusal(box, () => box.dotrig(command), name, 'Update dotrig');
  },
);

oneIn(2, test).each([
  ['install --yes --only agent', 'instructions, settings, agents'],
  ['install --yes --skip agents/nobody', 'agents/debugger'],
  ['install --yes --client cursor', 'claude, codex'],
  ['install --yes --on-conflict merge', 'keep, replace'],
  ['install --force', '--on-conflict'],
  ['instal', 'uninstall'],
  ['install --yes --ref main', '--from URL'],
  ['install --yes --no-builtin', '--from'],
  ['install --yes --from a --from b', 'one kit'],
  ['install --yes --from a --no-from', 'one kit'],
  ['undo 7', 'undo --list'],
  ['undo --json', '--list'],
  ['disable', 'parts'],
])('%s is wrong usage', (args, names) => {
  const box = sandbox();
  expect(box.dotrig(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(names) });
  expect(readdirSync(box.home)).toEqual([]);
});

test('without a terminal it shows the plan and does not wait', () => {
  const box = sandbox();
  expect(box.dotrig('')).toMatchObject({ code: 2, stdout: expect.stringContaining('+ deny Read(.env)') });
  expect(readdirSync(box.home)).toEqual([]);
});

test('a dry run shows diffs, hides secrets and writes nothing', () => {
  const token = ['ghp', 'a1B2'.repeat(9)].join('_');
  const box = sandbox({ ...LIVED_IN, 'home/.claude/settings.json': `{\n  "env": { "TOKEN": "${token}" }\n}\n` });
  const before = box.snapshot('.', { times: true });
  const { stdout } = succeed(box, 'install --dry-run');
  expect(stdout).toContain('+model = "gpt-6-luna"');
  expect(stdout).toContain('"TOKEN"');
  expect(stdout).not.toContain(token);
  expect(box.snapshot('.', { times: true })).toEqual(before);
});

test('a reader that leaves early does not stop an install', () => {
  const box = sandbox();
  expect(box.spawn('sh', ['-c', 'node "$0" install --yes | true', CLI]).stderr).toBe('');
  expect(box.dotrig('status').code).toBe(0);
});

test('an install inside a repository ends with its budget, whatever the verdict', () => {
  const box = sandbox({ 'repo/a/CLAUDE.md': { text: '', padTo: 40_000 } });
  expect(succeed(box, 'install --yes').stdout).toMatch(/over budget.*dotrig memory`\.\n$/);
  expect(succeed(box, 'install --yes', { cwd: 'home' }).stdout).not.toContain('budget');
});
