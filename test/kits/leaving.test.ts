// What was the user's before a kit, or was added through one, stays theirs when the kit goes.
import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectSettled, succeed } from '../support/homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';

const OWN = {
  'home/.claude/settings.json': { json: { model: 'haiku', statusLine: { type: 'command', command: 'echo mine' } } },
  'home/.codex/config.toml': 'model = "gpt-6-luna"\nsandbox_mode = "read-only"\n',
};
const configs = (box) => Object.keys(OWN).map(box.read);

function adopted(flags = '') {
  const box = sandbox({ ...OWN, 'other/claude/commands/mine.md': 'Mine.\n' });
  const before = configs(box);
  succeed(box, `install --yes ${flags}`);
  succeed(box, 'adopt ../home/kit --yes');
  return { box, before };
}

oneIn(4, test).each(['--no-from', '--from ../other', '--no-builtin', '--skip settings,statusline'])(
  'adopted values stay through install %s and an uninstall',
  (flags) => {
    const { box, before } = adopted();
    succeed(box, `install --yes ${flags}`);
    expect(box.read('home/.codex/config.toml')).toBe(before[1]);
    expect(box.readJson('home/.claude/settings.json').statusLine.command).toBe('echo mine');
    expectSettled(box);
    succeed(box, 'uninstall --yes');
    expect(configs(box)).toEqual(before);
  },
);

test('a value asked for over an adopted one shows both, and gives it back', SWEEP, () => {
  const { box, before } = adopted();
  const { stdout } = succeed(box, 'install --yes --codex-sandbox danger-full-access');
  expect(stdout).toMatch(/- sandbox_mode = "read-only"\s+\+ sandbox_mode = "danger-full-access"/);
  expect(succeed(box, 'uninstall --yes').stdout).toContain('+ sandbox_mode = "read-only"');
  expect(configs(box)).toEqual(before);
});

test('a value that was asked for and then adopted still gives way to the one that it replaced', SWEEP, () => {
  const { box, before } = adopted('--codex-model gpt-6-sol');
  succeed(box, 'uninstall --yes');
  expect(configs(box)).toEqual(before);
});

test('a value that the user takes out of their kit does not leave the built-in one as theirs', SWEEP, () => {
  const { box, before } = adopted();
  const rest = before[1].replace(/^model .*\n/, '');
  box.write({ 'home/kit/codex/config.toml': rest });
  expect(succeed(box, 'install --yes').stdout).toContain('- model = "gpt-6-luna"');
  succeed(box, 'uninstall --yes');
  expect(box.read('home/.codex/config.toml')).toBe(rest);
});

test('an old value that is a secret stays off the screen', SWEEP, () => {
  const withToken = (GITHUB_TOKEN) => ({ 'kit/claude/settings.json': { json: { env: { GITHUB_TOKEN } } } });
  const box = sandbox(withToken('hunter2hunter2'));
  succeed(box, 'install --yes --from ../kit');
  box.write(withToken('hunter3hunter3'));
  const { stdout } = succeed(box, 'install --yes');
  expect(stdout).toContain('- env.GITHUB_TOKEN');
  expect(stdout).not.toContain('hunter');
});

oneIn(3, test).each(['install --yes --no-from', 'uninstall --yes --purge', 'install --yes --from ../other'])(
  'text appended to a cloned kit through its links stays in effect after %s',
  (command) => {
    const box = sandbox({ ...under('upstream', KIT), 'other/claude/CLAUDE.md': 'Other.\n' });
    succeed(box, `install --yes --from ${commitAll(box, 'upstream')}`);
    const edited = ['CLAUDE.md', 'agents/helper.md', 'skills/tidy/notes.md'].map((name) => `home/.claude/${name}`);
    for (const name of edited) appendFileSync(box.path(name), 'MARK_APPENDED\n');
    expect(succeed(box, command).stdout).toMatch(/install-left-behind\]\s+You edited .*claude\/CLAUDE\.md/);
    for (const name of edited) expect(box.read(name)).toContain('MARK_APPENDED');
    expect(box.exists('home/.claude/agents/retiring.md')).toBe(false);
  },
);

test('so does text that was committed in the clone and never pushed', SWEEP, () => {
  const box = sandbox(under('upstream', KIT));
  succeed(box, `install --yes --from ${commitAll(box, 'upstream')}`);
  appendFileSync(box.path('home/.claude/CLAUDE.md'), 'MARK_APPENDED\n');
  commitAll(box, box.report('status').clients[0].kit);
  succeed(box, 'install --yes --no-from');
  expect(box.read('home/.claude/CLAUDE.md')).toContain('MARK_APPENDED');
});

oneIn(2, test).each(['uninstall', 'disable instructions'])(
  'text appended to AGENTS.md stays after %s for Codex',
  (command) => {
    const box = sandbox();
    succeed(box, 'install --yes');
    appendFileSync(box.path('home/.codex/AGENTS.md'), 'MARK_APPENDED\n');
    expect(succeed(box, `${command} --yes --client codex`).stdout).toMatch(/AGENTS\.md +yours, so it stays/);
    expect([box.isLink('home/.codex/AGENTS.md'), box.isLink('home/.claude/CLAUDE.md')]).toEqual([false, true]);
    for (const name of ['.codex/AGENTS.md', '.claude/CLAUDE.md'])
      expect(box.read(`home/${name}`)).toContain('MARK_APPENDED');
    expectSettled(box);
  },
);

test("adopt does not take a kit's text for the user's because their link leads to it", SWEEP, () => {
  const box = sandbox({ ...under('kit', KIT), 'home/.codex/AGENTS.md': { link: '../.claude/CLAUDE.md' } });
  succeed(box, 'install --yes --from ../kit');
  expect(succeed(box, 'adopt ../kit --yes').stdout).toContain('Nothing new to adopt');
});
