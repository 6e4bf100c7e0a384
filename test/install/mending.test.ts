import { expect, test } from 'vitest';
import { agent, editJson, expectSettled, otherRelease, succeed } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';

test("an edit that replaced the CLAUDE.md link reaches Codex's block in the same run", () => {
  const box = sandbox({ 'home/.codex/AGENTS.md': 'Mine.\n' });
  succeed(box, 'install --yes');
  const edited = `${box.read('home/.claude/CLAUDE.md')}MARK_EDIT\n`;
  box.remove('home/.claude/CLAUDE.md');
  box.write({ 'home/.claude/CLAUDE.md': edited });
  succeed(box, 'install --yes');
  expect(box.read('home/.codex/AGENTS.md')).toContain('MARK_EDIT');
  expectSettled(box);
});

test('doctor --fix brings a link back, and leaves an upgrade to install', () => {
  const box = sandbox();
  const newer = otherRelease(box);
  succeed(box, 'install --yes');
  const before = box.snapshot('home', { skip: ['.local'] });
  box.remove('home/.claude/agents/debugger.md');
  box.remove('release/claude/commands/pr.md');
  box.write({ 'release/claude/agents/newer.md': agent('newer'), 'release/claude/CLAUDE.md': 'Newer.\n' });
  editJson(box, 'release/claude/settings.json', ({ permissions }) => (permissions.allow = ['Bash(newer *)']));
  newer('doctor --fix --yes');
  expect(box.snapshot('home', { skip: ['.local'] })).toEqual(before);
  expect(newer('install --yes').code).toBe(0);
  expect([box.exists('home/.claude/agents/newer.md'), box.exists('home/.claude/commands/pr.md')]).toEqual([
    true,
    false,
  ]);
});

test('a run that changes only the record says so', () => {
  const box = sandbox();
  succeed(box, 'install --yes');
  const { stdout } = succeed(box, 'install --yes --skip mcp');
  expect(stdout).toContain("Only dotrig's own record changes.");
  expect(stdout).not.toContain('Installed.');
});

test('--on-conflict replace settles a file that replaced a link in one run', () => {
  const box = sandbox();
  succeed(box, 'install --yes --only commands/pr');
  const original = box.read('home/.claude/commands/pr.md');
  box.remove('home/.claude/commands/pr.md');
  box.write({ 'home/.claude/commands/pr.md': `${original}MARK_EDIT\n` });
  succeed(box, 'install --yes --on-conflict replace');
  expect(box.read('home/.claude/commands/pr.md')).toBe(original);
  succeed(box, 'uninstall --yes');
  expect(box.read('home/.claude/commands/pr.md')).toContain('MARK_EDIT');
});

test('--on-conflict replace names an edit that was made through a link', () => {
  const box = sandbox();
  succeed(box, 'install --yes --only commands/pr');
  box.write({ 'home/.claude/commands/pr.md': 'MARK_EDIT\n' });
  expect(succeed(box, 'install --dry-run --on-conflict replace').stdout).toMatch(/pr\.md +goes back[^]*-MARK_EDIT/);
});

test("an edit that replaced the CLAUDE.md link loads once when a kit of the user's takes that place", () => {
  const box = sandbox({ 'kit/claude/CLAUDE.md': 'MARK_KIT\n' });
  succeed(box, 'install --yes --client claude --only instructions');
  const edited = `${box.read('home/.claude/CLAUDE.md')}MARK_EDIT\n`;
  box.remove('home/.claude/CLAUDE.md');
  box.write({ 'home/.claude/CLAUDE.md': edited });
  succeed(box, 'install --yes --from ../kit');
  expect([box.read('home/.claude/CLAUDE.md'), box.read('home/.claude/rules/dotrig.md')]).toEqual([
    'MARK_KIT\n',
    edited,
  ]);
});
