// Things go missing on a real machine: dotrig's copies, its state folder, the content of a settings file.
import { cpSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { editJson, expectSettled, LIVED_IN, succeed, withoutState } from '../support/homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';

const SETTINGS = 'home/.claude/settings.json';
const MERGED = 'home/.claude/merged.settings.json';

function installed(files = LIVED_IN, flags = '') {
  const box = sandbox(files);
  const before = withoutState(box);
  succeed(box, `install --yes ${flags}`);
  return { box, before };
}

const warnings = (box) => box.report('doctor').findings.filter(({ severity }) => severity !== 'info');
const codes = (box) => warnings(box).map(({ code }) => code);

test("deleting dotrig's copies leaves the settings, and the repair says what may have gone with them", () => {
  const { box } = installed();
  editJson(box, SETTINGS, ({ permissions }) => permissions.deny.push('Bash(later *)'));
  const before = withoutState(box);
  box.remove('home/.claude/dotrig');
  expect(box.read(SETTINGS)).toContain('Bash(later *)');
  expect(succeed(box, 'install --yes').stdout).toMatch(/install-lost\].*\n.*CLAUDE\.md/);
  expect(withoutState(box)).toEqual(before);
});

test("dotrig's block and settings are still its own when all of its files are gone", SWEEP, () => {
  const { box, before } = installed(
    { 'home/.codex/AGENTS.md': 'Mine.\n' },
    '--client codex --only instructions,settings',
  );
  box.remove('home/.codex/dotrig');
  succeed(box, 'uninstall --yes');
  expect(withoutState(box)).toEqual(before);
});

test('a folder that was emptied of all but its hidden files is set up afresh', SWEEP, () => {
  const { box } = installed({});
  const guard = box.readJson(SETTINGS).hooks.PreToolUse;
  box.spawn('sh', ['-c', 'rm -r "$HOME"/.claude/*']);
  box.write({ [SETTINGS]: '{"theme":"dark"}' });
  succeed(box, 'install --yes');
  expect(box.readJson(SETTINGS)).toMatchObject({ theme: 'dark', hooks: { PreToolUse: guard } });
  expect(box.isLink('home/.claude/agents/debugger.md')).toBe(true);
});

test('an edit that the journal has comes back with its copy', SWEEP, () => {
  const { box } = installed({});
  const edited = `${box.read('home/.claude/CLAUDE.md')}MARK_EDIT\n`;
  box.remove('home/.claude/CLAUDE.md');
  box.write({ 'home/.claude/CLAUDE.md': edited });
  succeed(box, 'install --yes');
  box.remove('home/.claude/dotrig');
  succeed(box, 'install --yes');
  expect(box.read('home/.codex/AGENTS.md')).toBe(edited);
  expectSettled(box);
});

oneIn(3, test).each(['install', 'doctor --fix', 'uninstall'])(
  '%s restores deleted settings from the journal',
  (command) => {
    const { box, before } = installed();
    const after = withoutState(box);
    box.remove(MERGED);
    expect(box.dotrig('status').code).toBe(1);
    expect(succeed(box, `${command} --yes`).stdout).toMatch(/restores it as it was on \d{4}.*after that is lost/);
    expect(withoutState(box)).toEqual(command === 'uninstall' ? before : after);
  },
);

test.each(['merged.settings.json settings.json', '* .dotrig*'])(
  'settings are restored and listed after rm -r %s',
  SWEEP,
  (names) => {
    const { box } = installed();
    const settings = box.read(SETTINGS);
    box.spawn('sh', ['-c', `cd "$HOME/.claude" && rm -r ${names}`]);
    expect(succeed(box, 'install --yes').stdout).toMatch(/\+ allow Bash\(make \*\)[^]*install-lost/);
    expect(box.read(SETTINGS)).toBe(settings);
    expectSettled(box);
  },
);

test('uninstall takes its settings out of a tracked file after git clean has taken the rest', SWEEP, () => {
  const box = sandbox(LIVED_IN);
  commitAll(box, 'home/.claude');
  succeed(box, 'install --yes --client claude');
  box.git('clean -fdxq', 'home/.claude');
  succeed(box, 'uninstall --yes');
  expect(box.git('status --porcelain', 'home/.claude')).toBe('');
});

test("the user's own settings that went with an overwritten or deleted file are named", SWEEP, () => {
  const { box } = installed();
  box.write({ [SETTINGS]: '{"model":"opus"}' });
  box.remove('home/.codex/hooks.json');
  expect(box.dotrig('status').stdout).not.toContain('Up to date');
  const { stdout } = succeed(box, 'doctor --fix --yes');
  expect(stdout).toMatch(/gone: env\.EDITOR, deny Bash\(sudo \*\)[^]*gone: hook Stop: true\./);
  expect(codes(box)).toEqual([]);
});

test("an older backup of Codex's folder leaves no link outside it behind", SWEEP, () => {
  const { box, before } = installed({}, '--client codex --skip commands');
  cpSync(box.path('home/.codex'), box.path('backup'), { recursive: true, verbatimSymlinks: true });
  succeed(box, 'enable commands --yes');
  box.remove('home/.codex');
  renameSync(box.path('backup'), box.path('home/.codex'));
  succeed(box, 'install --yes');
  expectSettled(box);
  succeed(box, 'uninstall --yes');
  expect(withoutState(box)).toEqual(before);
});

test('a clone that was lost is made again, and one that git cannot read holds up no uninstall', SWEEP, () => {
  const box = sandbox(under('upstream', KIT));
  succeed(box, `install --yes --from ${commitAll(box, 'upstream')}`);
  box.remove('home/.local');
  succeed(box, 'install --yes');
  expect(box.read('home/.claude/agents/helper.md')).toContain('MARK_helper');
  box.spawn('sh', ['-c', 'rm -r "$HOME"/.local/share/dotrig/kits/*/.git/objects']);
  expect(succeed(box, 'uninstall --yes').stdout).toContain('install-left-behind');
});

test('without a journal, the loss of the settings is named', SWEEP, () => {
  const { box } = installed();
  for (const name of [MERGED, 'home/.local']) box.remove(name);
  expect(succeed(box, 'install --yes').stdout).toContain('your own settings and rules in it are lost');
  expect(box.read(SETTINGS)).toContain('protect-paths');
  expectSettled(box);
});

test("a file of the user's with the merged file's name is left alone", SWEEP, () => {
  const { box, before } = installed({ ...LIVED_IN, [MERGED]: '{"mine":1}' });
  expect([box.isLink(SETTINGS), box.read(MERGED)]).toEqual([false, '{"mine":1}']);
  expectSettled(box);
  succeed(box, 'uninstall --yes');
  expect(withoutState(box)).toEqual(before);
});

test('doctor warns of settings that a later git init puts in reach of git clean', () => {
  const { box } = installed();
  const settings = box.read(SETTINGS);
  box.git('init --quiet', 'home/.claude');
  box.git('add merged.settings.json', 'home/.claude');
  expect(codes(box)).toEqual([]);
  box.git('rm --quiet --cached merged.settings.json', 'home/.claude');
  expect(codes(box)).toEqual(['install-settings-untracked']);
  succeed(box, 'doctor --fix --yes');
  box.git('add settings.json', 'home/.claude');
  box.git('clean -fdxq', 'home/.claude');
  expect(box.read(SETTINGS)).toBe(settings);
});

oneIn(2, test).each(['--on-conflict replace --codex-model gpt-6-sol --from ../kit', '--copy --skip hooks'])(
  "the clients' folders are enough to know what is dotrig's: %s",
  (flags) => {
    const { box, before } = installed({ ...LIVED_IN, ...under('kit', KIT) }, flags);
    const status = box.report('status');
    box.remove('home/.local');
    expect(box.report('status')).toEqual(status);
    expectSettled(box);
    succeed(box, 'uninstall --yes --purge');
    expect(box.snapshot('home')).toEqual(before);
  },
);

test(
  'a folder that is mounted alone somewhere else is recognised, and the host sees what was done there',
  SWEEP,
  () => {
    const { box, before } = installed(LIVED_IN, '--client claude');
    const env = { HOME: box.path('container'), CLAUDE_CONFIG_DIR: box.path('container/config') };
    box.write({ container: { folder: true } });
    renameSync(box.path('home/.claude'), env.CLAUDE_CONFIG_DIR);
    succeed(box, 'disable commands --yes', { env });
    renameSync(env.CLAUDE_CONFIG_DIR, box.path('home/.claude'));
    expect(box.report('status').items.filter(({ item }) => item.startsWith('commands'))).toEqual([]);
    succeed(box, 'uninstall --yes');
    expect(withoutState(box)).toEqual(before);
  },
);

test('a backup of the folder that is older than the state is taken as it is', SWEEP, () => {
  const { box, before } = installed(LIVED_IN, '--client claude');
  renameSync(box.path('home/.claude'), box.path('backup'));
  cpSync(box.path('backup'), box.path('home/.claude'), { recursive: true, verbatimSymlinks: true });
  succeed(box, 'install --yes --only agents');
  box.remove('home/.claude');
  renameSync(box.path('backup'), box.path('home/.claude'));
  succeed(box, 'uninstall --yes');
  expect(withoutState(box)).toEqual(before);
});

test("uninstalling from a copy of Codex's folder leaves the original's skills", SWEEP, () => {
  const { box } = installed({}, '--client codex');
  const before = withoutState(box);
  cpSync(box.path('home/.codex'), box.path('work'), { recursive: true, verbatimSymlinks: true });
  succeed(box, 'uninstall --yes', { env: { CODEX_HOME: box.path('work') } });
  expect([withoutState(box), box.exists('work')]).toEqual([before, false]);
});

test("the record in a client's folder holds no login of a kit's address", SWEEP, () => {
  const box = sandbox(under('upstream', KIT));
  const url = 'https://me:MARK_TOKEN@example.com/kit';
  box.write({ 'home/.gitconfig': `[url "${commitAll(box, 'upstream')}"]\ninsteadOf = ${url}\n` });
  succeed(box, `install --yes --from ${url}`);
  expect(box.read('home/.claude/.dotrig-claude.json')).not.toContain('MARK_TOKEN');
  expectSettled(box);
  succeed(box, 'install --yes --ref main');
});

oneIn(4, test).each([
  ['overwritten through its link', SETTINGS, '{"theme":"dark"}', 'the guard and 61 deny rules'],
  ['without deny rules', SETTINGS, ({ permissions }) => (permissions.deny = []), 'lost 61 deny rules'],
  ['without hooks', SETTINGS, (settings) => delete settings.hooks, 'lost the guard.'],
  ["of Codex's overwritten", 'home/.codex/hooks.json', '{}', 'lost the guard.'],
])('a file %s is a warning, which --fix mends', (_name, path, edit, passage) => {
  const { box } = installed();
  if (typeof edit === 'string') box.write({ [path]: edit });
  else editJson(box, path, edit);
  const [warning, ...others] = warnings(box).filter(({ code }) => code !== 'install-lost');
  expect([warning.code, warning.path, others]).toEqual(['install-protection-off', box.path(path), []]);
  expect(warning.message).toContain(passage);
  expect(box.dotrig('status').stdout).toContain('Protection is off');
  succeed(box, 'doctor --fix --yes');
  expect(box.read(path)).toContain('protect-paths.sh');
  expect(box.read(SETTINGS)).toContain('Read(~/.gnupg/**)');
  expect(codes(box)).toEqual([]);
});

test('--fix gives an overwritten file all of its settings back', SWEEP, () => {
  const { box } = installed({});
  const settings = box.readJson(SETTINGS);
  box.write({ [SETTINGS]: '{"theme":"dark"}' });
  succeed(box, 'doctor --fix --yes');
  expect(box.readJson(SETTINGS)).toEqual({ theme: 'dark', ...settings });
});

test('protection that the user disabled, or one rule that they removed, is no warning', SWEEP, () => {
  const { box } = installed();
  editJson(box, SETTINGS, ({ permissions }) => permissions.deny.pop());
  expect(codes(box)).toEqual([]);
  box.write({ [SETTINGS]: '{}' });
  expect(succeed(box, 'disable --yes hooks/protect-paths settings').stdout).not.toContain('Protection is off');
  expect(codes(box)).toEqual([]);
});

test('a settings file that is gone altogether is a warning too', SWEEP, () => {
  const { box } = installed({}, '--copy');
  box.remove(SETTINGS);
  expect(codes(box)).toEqual(['install-missing']);
  succeed(box, 'doctor --fix --yes');
  expect(box.read(SETTINGS)).toContain('protect-paths.sh');
});
