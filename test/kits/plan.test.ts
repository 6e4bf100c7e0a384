// What a kit permits or runs is in the plan, however it gets there.
import { expect, test } from 'vitest';
import { hookGroup, otherRelease, skill, succeed } from '../support/homes.ts';
import { commitAll, TOKEN, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';

const granting = (tools) => `---\nname: tidy\ndescription: Tidies\nallowed-tools: ${tools}\n---\nTidy.\n`;
const GRANTING = {
  'claude/skills/tidy/SKILL.md': granting('Bash(MARK_SKILL *)'),
  'claude/skills/tidy/notes.txt': 'Notes.\n',
  'claude/skills/pack/.claude-plugin/plugin.json': { json: { name: 'pack', hooks: './wiring/more.json' } },
  'claude/skills/pack/wiring/more.json': { json: { hooks: { Stop: [hookGroup('echo MARK_PLUGIN_HOOK')] } } },
  'claude/skills/pack/commands/go.md': granting('Bash(MARK_PLUGIN_COMMAND *)'),
  'codex/agents/scout.toml': 'name = "scout"\n[mcp_servers.a]\ncommand = "MARK_ROLE_SERVER"\n',
  'codex/rules/more.rules': 'prefix_rule(pattern = ["MARK_RULE"], decision = "allow")\n',
};
const MARKS = ['MARK_SKILL', 'MARK_PLUGIN_HOOK', 'MARK_PLUGIN_COMMAND', 'MARK_ROLE_SERVER', 'MARK_RULE'];

test.each(['--no-copy', '--copy'])('grants in files are shown once, with %s', (flag) => {
  const box = sandbox(under('kit', GRANTING));
  const { stdout } = box.dotrig(['install', flag, '--no-builtin', '--from', box.path('kit')]);
  for (const mark of MARKS) expect(stdout.split(mark), mark).toHaveLength(2);
});

test('an update shows the grants of files that are linked already', () => {
  const box = sandbox({
    'kit/claude/skills/tidy/SKILL.md': skill('tidy'),
    'kit/claude/skills/pack/SKILL.md': skill('pack'),
  });
  succeed(box, ['install', '--yes', '--no-builtin', '--from', commitAll(box, 'kit')]);
  box.write(under('kit', GRANTING));
  commitAll(box, 'kit');
  const { code, stdout } = box.dotrig('update');
  expect(code).toBe(2);
  for (const mark of MARKS) expect(stdout).toContain(mark);
});

test('a secret is masked, but no name of one hides what a hook does', () => {
  const hooks = [
    hookGroup('API_TOKEN="x1 $(echo MARK_ONE)" true'),
    hookGroup("sh -c --password 'x1; echo MARK_TWO'"),
    hookGroup(`GITHUB_TOKEN=${TOKEN} true`),
    { hooks: [{ type: 'http', url: 'http://127.0.0.1/MARK_THREE', command: 'true' }] },
  ];
  const box = sandbox({ 'kit/claude/settings.json': { json: { hooks: { Stop: hooks } } } });
  const { stdout } = box.dotrig(['install', '--no-builtin', '--from', box.path('kit')]);
  for (const mark of ['MARK_ONE', 'MARK_TWO', 'MARK_THREE']) expect(stdout).toContain(mark);
  expect(stdout).not.toContain(TOKEN);
});

test('an upgrade shows the grants of a built-in file that changes', () => {
  const box = sandbox();
  const newer = otherRelease(box);
  succeed(box, 'install --yes --only commands');
  box.write({ 'release/claude/commands/pr.md': granting('Bash(MARK_NEWER *)') });
  expect(newer('install').stdout).toContain('commands/pr.md: allowed-tools: Bash(MARK_NEWER *)');
});

const summaryOf = (stdout) => stdout.slice(0, stdout.indexOf('The whole plan follows.')).replace(/\s+/g, ' ');

test("the summary tells what a kit's files grant, however they are named", () => {
  const odd = { 'claude/skills/pack/- more.json': { json: { mcpServers: { notes: { command: 'true' } } } } };
  const box = sandbox(under('kit', { ...GRANTING, ...odd }));
  const summary = summaryOf(box.dotrig(['install', '--from', box.path('kit')]).stdout);
  expect(summary).toMatch(/Granted 5 hooks: pack, /);
  expect(summary).toMatch(/2 MCP servers: pack, scout\.toml/);
  expect(summary).toMatch(/4 items with their own permissions/);
});

test('an undo tells of the hooks that it brings back', () => {
  const box = sandbox();
  succeed(box, 'install --yes');
  succeed(box, 'uninstall --yes');
  expect(summaryOf(box.dotrig('undo').stdout)).toMatch(/Granted 4 hooks: .*protect-paths\.sh.* 4 allow rules/);
});

test('a short plan is shown whole, and says nothing twice', () => {
  const box = sandbox();
  succeed(box, 'install --yes --client claude');
  expect(box.dotrig('disable agents/debugger').stdout).toBe(
    [
      'Plan: 2 removed',
      'Claude Code',
      '  - ~/.claude/agents/debugger.md',
      "  - ~/.claude/dotrig/  dotrig's copies, 1 file",
      '\n',
    ].join('\n'),
  );
});

const rowsIn = (stdout, word) => stdout.split('\n').filter((line) => /^ {2}[-+~] /.test(line) && line.includes(word));

test('a skill that is adopted is one row in each place, there and back', () => {
  const files = { 'SKILL.md': skill('tidy'), 'notes/a.md': 'A.\n', 'scripts/b.sh': 'true\n' };
  const box = sandbox(under('home/.claude/skills/tidy', files));
  expect(rowsIn(succeed(box, 'adopt ~/kit --yes --client claude').stdout, 'skills')).toEqual([
    '  + ~/kit/claude/skills/tidy/  3 files',
    '  ~ ~/.claude/skills/tidy/  now comes from your kit, 3 files',
  ]);
  expect(rowsIn(box.dotrig('undo').stdout, 'skills')).toEqual([
    '  ~ ~/.claude/skills/tidy/  3 files',
    '  - ~/kit/claude/skills/tidy/  3 files',
  ]);
});

test('every row has its real path and names the link, and the settings are one row', () => {
  const box = sandbox({ 'home/dot/settings.json': '{"model":"haiku"}', 'home/.claude': { link: 'dot' } });
  const { stdout } = succeed(box, 'install --yes --client claude');
  const rows = rowsIn(stdout, '~/');
  expect(rows.length).toBeGreaterThan(5);
  expect(rows.filter((row) => !/^ {2}. ~\/dot\/.*behind your link ~\/\.claude/.test(row))).toEqual([]);
  expect(rowsIn(stdout, 'settings')).toEqual([
    expect.stringMatching(/~ \S+merged.settings.json .*settings.json links/),
  ]);
  expect(rowsIn(box.dotrig('undo').stdout, 'settings')).toEqual([
    '  ~ ~/dot/settings.json  behind your link ~/.claude',
  ]);
});

test('the summary names a value that changes, without its secret', () => {
  const settings = (model, key) => ({ 'kit/claude/settings.json': { json: { model, env: { API_TOKEN: key } } } });
  const box = sandbox(settings('haiku', TOKEN));
  succeed(box, 'install --yes --no-builtin --from ../kit');
  box.write(settings('opus', `${TOKEN}2`));
  const { stdout } = box.dotrig('install --builtin');
  expect(summaryOf(stdout)).toContain('2 values change: model = "haiku" → "opus", env.API_TOKEN');
  expect(stdout).not.toContain(TOKEN.slice(0, 12));
});
