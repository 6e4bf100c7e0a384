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
