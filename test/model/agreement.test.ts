import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { problems } from '../doctor/support.ts';
import { found } from '../memory/support.ts';
import { expectSettled, skill, succeed } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import * as situations from './situations.ts';
import { namesOf, setupOf } from './support.ts';

const faults = (box, args = 'doctor') => found(box, { findings: problems(box.report(args)) });
const atStart = (box, args, cwd?) => box.report(args, { cwd }).atStart.map(({ path }) => relative(box.root, path));

test.each(Object.entries(situations.OWN_SHIP))("a /ship of the user's in %s stays theirs", (place, files) => {
  const box = sandbox(under('home/.claude', files));
  const { stdout } = succeed(box, 'install --yes --client claude --only commands');
  expect(stdout).toContain(`~/.claude/${place} [install-clash]`);
  expect(box.exists('home/.claude/commands/ship.md')).toBe(false);
  expect(faults(box)).toEqual([]);
});

test('a Codex skill clashes by its name, whatever its folder is called', () => {
  const box = situations.codexSkillUnderAnotherName();
  const { stdout } = succeed(box, 'install --yes --client codex --only commands');
  expect(stdout).toContain('~/.agents/skills/my-ship [install-clash]');
  expect(box.exists('home/.agents/skills/ship')).toBe(false);
  expect(faults(box)).toEqual([]);
});

test("an agent that does not load keeps none of the kit's out", () => {
  const box = situations.agentWithoutDescription();
  expect(succeed(box, 'install --yes --client claude --only agents').stdout).not.toContain('install-clash');
  expect(box.isLink('home/.claude/agents/debugger.md')).toBe(true);
  expect(faults(box)).toEqual(['agent-not-loaded home/.claude/agents/mine.md:1']);
});

test("a kit's profile is left out if Codex refuses its name", () => {
  const box = situations.kitWithBadProfileName();
  const { stdout } = succeed(box, 'install --yes --client codex --no-builtin --from ../kit');
  expect(stdout).toContain('a+b.config.toml [install-skipped]');
  expect(['a+b', 'ab'].map((name) => box.exists(`home/.codex/${name}.config.toml`))).toEqual([false, true]);
  expect(faults(box)).toEqual([]);
});

test("an untrusted folder's config overrides nothing, and the trusted root's still does", () => {
  const box = situations.untrustedSubfolder();
  expect(found(box, box.report('doctor sub')).filter((one) => one.includes('config.toml'))).toEqual([
    'codex-project-untrusted repo/sub/.codex/config.toml',
    'value-overridden home/.codex/config.toml:1',
  ]);
});

test("memory and doctor both read the main checkout's local settings from a worktree", () => {
  const box = situations.worktreeWithLocalSettings({ model: 5 });
  expect(atStart(box, 'memory ../wt')).toEqual(['wt/CLAUDE.md']);
  expect(faults(box, 'doctor ../wt')).toEqual(['settings-value repo/.claude/settings.local.json:5']);
  expect(faults(box, 'doctor ../wt --project')).toEqual([]);
  expect(atStart(situations.worktreeWithLocalSettings({}), 'memory ../wt')).toEqual([]);
});

test("the root's local settings win over those where Claude Code starts", () => {
  const box = situations.localSettingsAtTwoDepths();
  expect(found(box, box.report('doctor sub'))).toContain('value-overridden repo/sub/.claude/settings.local.json:2');
});

test("a project's settings can move the auto memory", () => {
  expect(atStart(situations.autoMemoryFromProject(), 'memory')).toEqual(['notes/MEMORY.md']);
});

test('outside a repository, the agents of the folders above load too', () => {
  const names = namesOf(setupOf(situations.agentsAboveNoRepository(), 'repo/sub').claude);
  expect(Object.keys(names)).toEqual(['agent inner', 'agent outer']);
});

test("an empty .git ends Codex's search for instructions, and not its search for config", () => {
  const box = situations.emptyGitFolderInProject();
  expect(atStart(box, 'memory --client codex', 'repo/sub')).toEqual(['repo/sub/AGENTS.md']);
  const { codex } = setupOf(box, 'repo/sub');
  expect(codex.value(['model']).value).toBe('gpt-6-luna');
  expect(namesOf(codex)['agent helper']).toEqual([expect.stringContaining('MARK_INNER')]);
});

test("an administrator's file loses only its bad value", () => {
  const box = sandbox({
    'home/.claude/settings.json': { json: { model: 'haiku', cleanupPeriodDays: 7 } },
    'managed/managed-settings.json': { json: { model: 'opus', cleanupPeriodDays: '30' } },
  });
  const { claude } = setupOf(box);
  expect(['model', 'cleanupPeriodDays'].map((key) => claude.value([key]).value)).toEqual(['opus', 7]);
});

test.each([
  ['an empty folder', { '.git': { folder: true } }, true],
  ['a repository', { '.git/HEAD': 'ref: refs/heads/main\n' }, false],
])('settings.json is linked unless home is in a repository: %s named .git', (_what, files, isLink) => {
  const box = sandbox(files);
  succeed(box, 'install --yes --client claude --only settings');
  expect(box.isLink('home/.claude/settings.json')).toBe(isLink);
});

test('in a list whose items are parted by blank lines, a code span imports', () => {
  expect(atStart(situations.looseList(), 'memory')).toEqual(['repo/CLAUDE.md', 'repo/a.md', 'repo/b.md']);
});

const PLUGIN = { '.claude-plugin/plugin.json': '{"name": "tools"}', 'skills/other/SKILL.md': skill('other') };

test("a kit's alias gives way to a name of the user's, and both stay", () => {
  const box = sandbox({ ...under('kit/claude/skills/tools', PLUGIN), 'home/.claude/commands/other.md': 'Mine.\n' });
  succeed(box, 'install --yes --client claude --no-builtin --from ../kit --on-conflict replace');
  expect(namesOf(setupOf(box).claude)).toEqual({ '/other': ['Mine.\n'], '/tools:other': [skill('other')] });
});

test('an adopted skill stays adopted beside another of its name', () => {
  const box = sandbox(under('home/.agents/skills', { 'a/SKILL.md': skill('x'), 'b/SKILL.md': skill('x') }));
  succeed(box, 'adopt ../kit --yes --only skills/a');
  expectSettled(box);
  expect(box.isLink('home/.agents/skills/a')).toBe(true);
});

test('a Codex role that a config or a profile declares has its name from there', () => {
  const box = situations.declaredRoles();
  expect(faults(box)).toEqual([]);
  expect(Object.keys(namesOf(setupOf(box).codex))).toEqual(['agent a', 'agent b', 'agent c']);
});

test('files that do not apply here are checked against each other all the same', () => {
  const settings = {
    model: 'own-model',
    env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' },
    permissions: { allow: ['Read(a)'], deny: ['Read(a)'] },
  };
  const box = sandbox({
    'repo/.claude/settings.json': JSON.stringify(settings),
    'repo/.codex/agents/a.toml': situations.role('x', 'Same'),
    'repo/.codex/agents/b.toml': situations.role('x', 'Same'),
    'repo/sub': { folder: true },
  });
  expect(faults(box, 'doctor sub').sort()).toEqual([
    'codex-project-untrusted repo/.codex/agents/a.toml',
    'name-clash repo/.codex/agents/b.toml:1',
    'permission-overruled repo/.claude/settings.json:1',
  ]);
});

test("a bad value stops Codex, so memory goes by the file's other values", () => {
  const config = 'model = 5\nproject_doc_fallback_filenames = ["CLAUDE.md"]\n';
  const box = sandbox({ 'home/.codex/config.toml': config, 'repo/CLAUDE.md': 'Ours.\n' });
  expect(atStart(box, 'memory --client codex')).toEqual(['repo/CLAUDE.md']);
});
