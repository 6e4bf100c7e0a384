// What only root can set up: another user's home, and mounts.
import { describe, expect, test } from 'vitest';
import { agent, LIVED_IN, otherRelease, succeed } from '../support/homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { CLI, sandbox } from '../support/sandbox.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';

const USER = { uid: 65534, gid: 65534 };

describe.runIf(process.getuid() === 0)("root in another user's home", () => {
  oneIn(2, test).each([{ SUDO_UID: '65534' }, {}])('leaves nothing that they do not own: %o', (env) => {
    const box = sandbox({ ...LIVED_IN, ...under('upstream', KIT), 'repo/package.json': '{"scripts":{"test":"t"}}' });
    const url = commitAll(box, 'upstream');
    box.spawn('chown', ['-Rh', '65534:65534', box.home, box.repo]);
    const asRoot = (command) => {
      succeed(box, `${command} --yes`, { env });
      expect(
        box.spawn('find', [box.home, box.repo, '!', '-user', '65534', '-o', '!', '-group', '65534']).stdout,
        command,
      ).toBe('');
    };
    asRoot(`install --from ${url}`);
    box.write({ 'upstream/claude/agents/new/later.md': agent('later') });
    commitAll(box, 'upstream');
    for (const command of ['update', 'bootstrap', 'install --no-from', 'adopt ../home/kit']) asRoot(command);
    const { code, output } = otherRelease(box)('uninstall --yes --purge', USER);
    expect(code, output).toBe(0);
  });
});

const mayMount =
  process.getuid() === 0 && process.platform === 'linux' && sandbox().spawn('unshare', ['-m', 'true']).code === 0;

describe.runIf(mayMount)('a file that is mounted by itself', () => {
  const FILES = {
    '.claude/settings.json': '{ "model": "haiku" }\n',
    '.claude.json': '{}\n',
    '.codex/config.toml': '# mine\n',
    '.claude/CLAUDE.md': 'Mine.\n',
  };

  function mounted() {
    const points = Object.fromEntries(Object.keys(FILES).map((name) => [name, '']));
    const box = sandbox(
      { ...under('host', FILES), ...under('my home', points), ...under('kit', KIT) },
      { home: 'my home' },
    );
    const mounts = Object.keys(FILES).map((name) => `mount --bind "../host/${name}" "$HOME/${name}"`);
    const dotrig = (args) =>
      box.spawn('unshare', ['-m', 'sh', '-c', `${mounts.join(' && ')} && exec node "$0" ${args}`, CLI]);
    return { box, dotrig };
  }

  test('is edited in place, and comes back', () => {
    const { box, dotrig } = mounted();
    const before = box.snapshot();
    expect(dotrig('install --yes --from ../kit')).toMatchObject({ code: 0, stderr: '' });
    expect(box.readJson('host/.claude/settings.json')).toMatchObject({ model: 'haiku', hooks: { PreToolUse: [{}] } });
    for (const name of ['.claude.json', '.codex/config.toml']) expect(box.read(`host/${name}`)).toContain('notes');
    expect(dotrig('status').code).toBe(0);
    expect(dotrig('uninstall --yes --purge').code).toBe(0);
    expect(box.snapshot()).toEqual(before);
  });

  test("over dotrig's link does not hold up an uninstall", SWEEP, () => {
    const box = sandbox();
    succeed(box, 'install --yes');
    box.write({ 'host.json': box.read('home/.claude/settings.json') });
    const script = 'mount --bind ../host.json "$HOME/.claude/settings.json" && exec node "$0" disable hooks --yes';
    expect(box.spawn('unshare', ['-m', 'sh', '-c', script, CLI])).toMatchObject({ code: 0, stderr: '' });
    box.write({ 'host.json': box.read('host.json').replace('{', '{"theme":"dark",') });
    expect(box.spawn('unshare', ['-m', 'sh', '-c', script.replace('disable hooks', 'uninstall'), CLI]).stderr).toBe('');
    expect(box.readJson('host.json')).toEqual({ theme: 'dark' });
  });

  test('cannot become a link, which is said in words, and nothing changes', SWEEP, () => {
    const { box, dotrig } = mounted();
    const before = box.snapshot();
    expect(dotrig('adopt ../new --yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('CLAUDE.md: it is mounted by itself'),
    });
    expect(box.snapshot()).toEqual(before);
  });
});
