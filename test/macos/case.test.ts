// On a disk that ignores case and Unicode form. test/platforms/case.test.ts has the same on one that does not.
import { readdirSync, realpathSync, renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bash, runHook, write } from '../hooks/hook.ts';
import { marksIn } from '../memory/layouts.ts';
import { claude, codex } from '../support/clients.ts';
import { agent, expectSettled, skill, succeed, withoutState } from '../support/homes.ts';
import { commitAll, under } from '../support/kits.ts';
import { atWrites } from '../support/sabotage.ts';
import { sandbox } from '../support/sandbox.ts';

const [COMPOSED, DECOMPOSED] = ['caf\u00e9', 'cafe\u0301'];
const FROM_KIT = 'install --yes --no-builtin --from ../kit';

const namesIn = (box, folder) => readdirSync(box.path(folder)).sort();

/** By way of a third name, since the imitation cannot rename a file to itself. */
function respell(box, from, to) {
  renameSync(box.path(from), box.path('between'));
  renameSync(box.path('between'), box.path(to));
}

function expectRoundTrip(box, args, check, options?) {
  const before = box.snapshot('home');
  succeed(box, args, options);
  check();
  expectSettled(box, options);
  succeed(box, 'uninstall --yes --purge', options);
  expect(box.snapshot('home')).toEqual(before);
}

test('the disk and the shell are near those of macOS', () => {
  const box = sandbox({ [`repo/${COMPOSED}`]: 'here' });
  expect(box.read(`REPO/${DECOMPOSED.toUpperCase()}`)).toBe('here');
  expect(realpathSync.native(box.path('REPO'))).toBe(box.repo);
  expect(box.spawn('/bin/sh', ['-c', 'shopt -q compat32 && shopt -qo posix']).code).toBe(0);
});

describe('two names that are one', () => {
  test("a kit's takes the place of the built-in one, in both clients", () => {
    const box = sandbox({
      'kit/claude/agents/Debugger.md': agent('sleuth'),
      'kit/codex/skills/TDD/SKILL.md': skill('drive'),
    });
    expectRoundTrip(box, 'install --yes --from ../kit', () => {
      expect(namesIn(box, 'home/.claude/agents')).toContain('Debugger.md');
      for (const path of ['.claude/agents/debugger.md', '.codex/agents/debugger.toml']) {
        expect(box.read(`home/${path}`)).toContain('MARK_sleuth');
      }
      expect(box.read('home/.agents/skills/tdd/SKILL.md')).toContain('MARK_drive');
    });
  });

  test('it does so over an earlier install, and gives the place back', () => {
    const box = sandbox({ 'kit/claude/agents/Debugger.md': agent('sleuth') });
    succeed(box, 'install --yes');
    const builtin = withoutState(box);
    succeed(box, 'install --yes --from ../kit');
    expect(box.read('home/.claude/agents/Debugger.md')).toContain('MARK_sleuth');
    succeed(box, 'install --yes --no-from');
    expect(withoutState(box)).toEqual(builtin);
  });

  test('a kit from a disk that holds both is told which one is left out', () => {
    const box = sandbox();
    const kit = sandbox(under('repo/claude/commands', { 'Go.md': 'Upper\n', 'go.md': 'Lower\n' }), { native: true });
    const { output } = succeed(box, ['install', '--yes', '--no-builtin', '--from', kit.repo]);
    expect(output).toMatch(/Go\.md.*\n.*This and commands\/go\.md are one name/);
    expect(box.read('home/.claude/commands/go.md')).toBe('Lower\n');
  });

  test.each(['keep', 'replace'])("the user's file keeps its name and bytes under --on-conflict %s", (choice) => {
    const box = sandbox({
      'home/.Claude/Agents/Debugger.md': agent('mine'),
      'home/.Claude/claude.md': 'MARK_OWN\n',
      'home/.Claude/Settings.json': '{ "model": "haiku" }\n',
      'home/.codex/agents.md': 'MARK_OWN\n',
    });
    expectRoundTrip(box, `install --yes --on-conflict ${choice}`, () => {
      expect(box.read('home/.claude/agents/debugger.md').includes('MARK_mine')).toBe(choice === 'keep');
    });
  });
});

describe('a path that is spelt otherwise than on the disk', () => {
  test('in a link', () => {
    const box = sandbox({
      'home/Dotfiles/Claude/settings.json': '{}\n',
      [`home/${COMPOSED}/notes.md`]: 'MARK_OWN\n',
      'home/.claude': { link: 'dotfiles/claude' },
      'home/.codex/AGENTS.md': { link: `../${DECOMPOSED}/NOTES.md` },
    });
    expectRoundTrip(box, 'install --yes', () => expect(box.read(`home/${COMPOSED}/notes.md`)).toContain('dotrig'));
  });

  test('in a link to a file that the install makes', () => {
    const box = sandbox({ 'home/.codex/AGENTS.md': { link: '../.CLAUDE/claude.md' } });
    expectRoundTrip(box, 'install --yes', () => {
      expect(box.read('home/.codex/AGENTS.md')).toBe(box.read('home/.claude/CLAUDE.md'));
    });
  });

  test('in HOME and CLAUDE_CONFIG_DIR, and otherwise again on the next run', () => {
    const box = sandbox({ 'home/Work/notes.txt': '' });
    const env = { HOME: box.path('HOME'), CLAUDE_CONFIG_DIR: box.path('Home/work') };
    const check = () => expectSettled(box, { env: { CLAUDE_CONFIG_DIR: box.path('home/WORK') } });
    expectRoundTrip(box, 'install --yes', check, { env });
  });

  test('in the folder of a kit, for --from and for adopt', () => {
    const box = sandbox({ 'home/Kit/claude/agents/a.md': agent('a'), 'home/.claude/agents/b.md': agent('b') });
    succeed(box, 'install --yes --no-builtin --from ../home/KIT');
    succeed(box, 'adopt --yes ../home/kit');
    expect(namesIn(box, 'home/Kit/claude/agents')).toEqual(['a.md', 'b.md']);
    expectSettled(box);
  });

  test('in the folder that bootstrap is given', () => {
    const box = sandbox({ 'repo/CLAUDE.md': 'MARK_OWN\n', 'repo/.Claude/Settings.json': '{}\n' });
    const before = box.snapshot('repo');
    succeed(box, 'bootstrap --yes ../REPO');
    expect(box.read('repo/AGENTS.md')).toContain('MARK_OWN');
    succeed(box, 'undo --yes');
    expect(box.snapshot('repo')).toEqual(before);
  });
});

describe('a kit that changes the case of its names', () => {
  const KIT = under('kit/claude', {
    'commands/Foo.md': 'MARK_FOO\n',
    'commands/Git/sync.md': 'MARK_SYNC\n',
    'skills/Tidy/SKILL.md': skill('tidy'),
  });
  function respellKit(box) {
    for (const name of ['commands/Foo.md', 'commands/Git', 'skills/Tidy']) {
      respell(box, `kit/claude/${name}`, `kit/claude/${name.toLowerCase()}`);
    }
  }
  function expectRespelt(box) {
    expect(namesIn(box, 'home/.claude/commands')).toEqual(['foo.md', 'git']);
    expect(namesIn(box, 'home/.agents/skills')).toEqual(['foo', 'git-sync', 'tidy']);
    expect(box.read('home/.claude/commands/foo.md')).toBe('MARK_FOO\n');
    expect(box.read('home/.agents/skills/foo/SKILL.md')).toContain('MARK_FOO');
  }

  test.each(['', '--copy'])('keeps its items under the new names, and undo brings the old back %s', (flag) => {
    const box = sandbox(KIT);
    const empty = box.snapshot('home');
    succeed(box, `${FROM_KIT} ${flag}`);
    const installed = withoutState(box);
    respellKit(box);
    succeed(box, 'install --yes');
    expectRespelt(box);
    expectSettled(box);
    succeed(box, 'undo --yes');
    expect(withoutState(box)).toEqual(installed);
    succeed(box, 'uninstall --yes --purge');
    expect(box.snapshot('home')).toEqual(empty);
  });

  test('is followed by update', () => {
    const box = sandbox(KIT);
    succeed(box, ['install', '--yes', '--no-builtin', '--from', commitAll(box, 'kit')]);
    respellKit(box);
    box.git('rm -r --cached --quiet .', 'kit');
    commitAll(box, 'kit');
    succeed(box, 'update --yes');
    expectRespelt(box);
    expectSettled(box);
  });

  test('loses nothing when the run is killed', () => {
    const template = sandbox({ 'home/kit/claude/commands/Foo.md': 'MARK_FOO\n' }, { git: false });
    succeed(template, 'install --yes --no-builtin --copy --client claude --from ../home/kit');
    respell(template, 'home/kit/claude/commands/Foo.md', 'home/kit/claude/commands/foo.md');
    const writes = atWrites(2, template, 'install --yes', 'kill', (box) => {
      succeed(box, 'install --yes');
      expect(namesIn(box, 'home/.claude/commands')).toEqual(['foo.md']);
    });
    expect(writes).toBeGreaterThan(6);
  });
});

test('both clients read instructions in any case, as memory and doctor say', async () => {
  const names = ['repo/claude.md', 'repo/agents.md', 'repo/Claude.LOCAL.md', 'repo/.Claude/Rules/a.md'];
  names.push('home/.Claude/claude.md', 'home/.codex/agents.md');
  const box = sandbox(Object.fromEntries(names.map((name) => [name, `MARK(${name})\n`])));
  for (const [client, run] of Object.entries({ claude, codex })) {
    const sent = marksIn(JSON.stringify((await run(box)).requests[0]));
    const { atStart } = box.report(`memory --client ${client}`);
    expect(sent).toHaveLength(client === 'claude' ? 4 : 2);
    expect(marksIn(atStart.map(({ path }) => box.read(path)).join(''))).toEqual(sent);
  }
  expect(box.report('doctor').findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

describe('the guard', () => {
  const box = sandbox({
    'home/.kube/config': '',
    'repo/.dotrig.toml': `[guard]\nprotect_paths = ["db/migrations", "${COMPOSED}", "*.tfstate", "Keys/?.txt"]`,
  });
  test.each([
    ['protected-path', write('DB/Migrations/1.sql')],
    ['protected-path', write(`${DECOMPOSED}/menu.txt`)],
    ['protected-path', write('infra/PROD.TFSTATE')],
    ['protected-path', write('keys/e\u0301.txt')],
    ['protected-path', write('~/.Config/DOTRIG/config.toml')],
    ['protected-path', bash('rm -rf DB')],
    ['secret-file', write('.ENV')],
    ['secret-file', bash('rm ../REPO/.env')],
    ['secret-file', bash('rm -r ~/.KUBE')],
    ['git-folder', write('.GIT/config')],
    ['delete-folder', bash('mv ../HOME ../away')],
    ['delete-folder', bash('RM -rf ~')],
    ['', write('DB/seeds/1.sql')],
  ])('%s: %j', (rule, payload) => {
    const { code, stderr } = runHook(box, 'protect-paths', payload);
    expect([code, /\((.+?)\)/.exec(stderr)?.[1] ?? '']).toEqual([rule ? 2 : 0, rule]);
  });
});
