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
