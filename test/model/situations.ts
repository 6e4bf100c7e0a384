// Set-ups on which every command has to hold the same opinion. test/clients/model.test.ts puts them to the clients.
import { agent, skill } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';

export const markdown = (frontmatter, body = 'Text.') => `---\n${frontmatter}\n---\n${body}\n`;
export const role = (name, mark) => `name = "${name}"\ndescription = "${mark}"\ndeveloper_instructions = "Help."\n`;
const trust = (box, levels) =>
  Object.entries(levels)
    .map(([folder, level]) => `[projects."${box.path(folder)}"]\ntrust_level = "${String(level)}"\n`)
    .join('');

function withWorktree(files) {
  const box = sandbox(files);
  box.git('commit --quiet --allow-empty --message start');
  box.git('worktree add --quiet ../wt');
  return box;
}

/** Each has a /ship of the user's, by the path that `install` names for it. */
export const OWN_SHIP = {
  'commands/ship': { 'commands/ship/SKILL.md': markdown('description: Mine', 'MARK_OWN_SHIP') },
  'skills/mine': { 'skills/mine/SKILL.md': skill('ship', 'MARK_OWN_SHIP') },
  'skills/tools/skills/mine': {
    'skills/tools/.claude-plugin/plugin.json': '{"name": "tools"}',
    'skills/tools/skills/mine/SKILL.md': skill('ship', 'MARK_OWN_SHIP'),
  },
};

export const codexSkillUnderAnotherName = () =>
  sandbox({ 'home/.agents/skills/my-ship/SKILL.md': skill('ship', 'MARK_OWN_SHIP') });

export const agentWithoutDescription = () => sandbox({ 'home/.claude/agents/mine.md': markdown('name: debugger') });

export const kitWithBadProfileName = () =>
  sandbox({
    'kit/codex/a+b.config.toml': 'model = "gpt-6-luna"\n',
    'kit/codex/ab.config.toml': 'model = "gpt-6-luna"\n',
  });

export function untrustedSubfolder() {
  const box = sandbox({
    'repo/.codex/config.toml': 'model = "gpt-6-luna"\n',
    'repo/sub/.codex/config.toml': 'sandbox_mode = "read-only"\n',
  });
  const own = 'model = "gpt-6.2-sol"\nsandbox_mode = "workspace-write"\n';
  box.write({ 'home/.codex/config.toml': own + trust(box, { repo: 'trusted', 'repo/sub': 'untrusted' }) });
  return box;
}

/** `more` joins a pattern that excludes the worktree's CLAUDE.md, in the main checkout's local settings. */
export function worktreeWithLocalSettings(more) {
  const box = withWorktree({
    'repo/.claude/settings.local.json': { json: { claudeMdExcludes: ['**/CLAUDE.md'], ...more } },
  });
  box.write({ 'wt/CLAUDE.md': 'MARK_WORKTREE\n' });
  return box;
}

export const localSettingsAtTwoDepths = () =>
  sandbox({
    'repo/.claude/settings.local.json': { json: { model: 'claude-root' } },
    'repo/sub/.claude/settings.local.json': { json: { model: 'claude-sub' } },
  });

export function autoMemoryFromProject() {
  const box = sandbox({ 'notes/MEMORY.md': 'MARK_MEMORY\n' });
  box.write({ 'repo/.claude/settings.json': { json: { autoMemoryDirectory: box.path('notes') } } });
  return box;
}

export const agentsAboveNoRepository = () =>
  sandbox(
    { 'repo/.claude/agents/a.md': agent('outer'), 'repo/sub/.claude/agents/a.md': agent('inner') },
    { git: false },
  );

/** Codex starts in `repo/sub`. */
export function emptyGitFolderInProject() {
  const box = sandbox({
    'repo/AGENTS.md': 'MARK_ROOT\n',
    'repo/.codex/config.toml': 'model = "gpt-6-luna"\n',
    'repo/.codex/agents/a.toml': role('helper', 'MARK_OUTER'),
    'repo/sub/.git': { folder: true },
    'repo/sub/AGENTS.md': 'MARK_SUB\n',
    'repo/sub/.codex/agents/b.toml': role('helper', 'MARK_INNER'),
  });
  box.write({ 'home/.codex/config.toml': trust(box, { repo: 'trusted' }) });
  return box;
}

export const looseList = () =>
  sandbox({
    'repo/CLAUDE.md': '- `see @a.md too`\n\n- Next.\n\n  `also @b.md here`\n\n- Last.\n\n  > `not @c.md though`\n',
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`repo/${name}.md`, `MARK_${name}\n`])),
  });

export function declaredRoles() {
  const declare = (name) =>
    `[agents.${name}]\ndescription = "MARK_${name}"\nconfig_file = "agents/${name}/role.toml"\n`;
  const files = ['a', 'b', 'c'].map((name) => [
    `home/.codex/agents/${name}/role.toml`,
    'developer_instructions = "Help."\n',
  ]);
  return sandbox({
    ...Object.fromEntries(files),
    'home/.codex/config.toml': declare('a') + declare('b'),
    'home/.codex/work.config.toml': declare('c'),
  });
}
