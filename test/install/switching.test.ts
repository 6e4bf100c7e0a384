import { expect, test } from 'vitest';
import { editJson, expectSettled, otherRelease, succeed, withoutState } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { SWEEP } from '../support/sweeps.ts';

const itemsOf = (box, part) =>
  [...new Set(box.report('status').items.map(({ item }) => item))].filter((item) => item.startsWith(part));

test('disable and enable add up, where --skip states the whole choice and says what comes back', () => {
  const box = sandbox();
  succeed(box, 'install --yes --skip hooks/format-on-edit');
  const before = withoutState(box);
  succeed(box, 'disable --yes agents/debugger commands');
  const gone = [
    '.claude/hooks/format-on-edit.sh',
    '.codex/agents/debugger.toml',
    '.claude/commands',
    '.agents/skills/pr',
  ];
  expect(gone.filter((name) => box.exists(`home/${name}`))).toEqual([]);
  succeed(box, 'enable --yes commands agents/debugger');
  expect(Object.keys(withoutState(box)).sort()).toEqual(Object.keys(before).sort());
  const { stdout } = succeed(box, 'install --yes --skip agents/debugger');
  expect(stdout).toMatch(/comes back: hooks\/format-on-edit\.\n.*dotrig disable/);
});

test('the most exact name decides, and an item that the kit gains stays off with its part', SWEEP, () => {
  const box = sandbox();
  const newer = otherRelease(box);
  succeed(box, 'install --yes --only agents,commands/pr');
  succeed(box, 'disable --yes agents');
  succeed(box, 'enable --yes agents/debugger hooks');
  succeed(box, 'disable --yes hooks/notify commands');
  expect([itemsOf(box, 'agents'), itemsOf(box, 'commands')]).toEqual([['agents/debugger'], []]);
  expect(['notify', 'protect-paths'].map((name) => box.exists(`home/.claude/hooks/${name}.sh`))).toEqual([false, true]);
  expect(succeed(box, 'disable --yes hooks/notify').stdout).toContain('Already off.');
  expectSettled(box);
  box.write({
    'release/claude/agents/fresh.md': box.read('release/claude/agents/debugger.md').replace('debugger', 'fresh'),
  });
  expect(newer('install --yes').stdout).toContain('Everything is in place');
  succeed(box, 'install --yes --only all');
  expect(itemsOf(box, 'agents')).toHaveLength(6);
});

test('each client keeps its own choice', SWEEP, () => {
  const box = sandbox();
  succeed(box, 'install --yes');
  succeed(box, 'disable --yes agents --client codex');
  succeed(box, 'disable --yes hooks/notify');
  expect([box.exists('home/.codex/agents'), box.exists('home/.claude/agents')]).toEqual([false, true]);
  expectSettled(box);
});

test('enable brings back what was removed by hand, and nothing else', SWEEP, () => {
  const box = sandbox();
  succeed(box, 'install --yes');
  for (const name of ['debugger', 'architect']) box.remove(`home/.claude/agents/${name}.md`);
  editJson(box, 'home/.claude/settings.json', (settings) => delete settings.statusLine);
  expect(succeed(box, 'install --yes').stdout).toContain('`dotrig enable statusline` brings it back');
  succeed(box, 'enable --yes statusline agents/debugger');
  const missing = box.report('status').items.filter(({ state }) => state === 'missing');
  expect(missing.map(({ item }) => item)).toEqual(['agents/architect']);
});

test('disable says so when an edit keeps an item in effect', SWEEP, () => {
  const box = sandbox();
  succeed(box, 'install --yes --client claude');
  box.write({ 'home/.claude/commands/pr.md': 'Mine.\n' });
  expect(succeed(box, 'disable --yes commands').stdout).toMatch(/commands\/pr\.md.*\n.*stays in effect/);
});

test('an unknown name, or a machine without dotrig, changes nothing', SWEEP, () => {
  const box = sandbox();
  expect(box.dotrig('disable --yes agents')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('dotrig install'),
  });
  expect(Object.keys(box.snapshot('home'))).toEqual(['.']);
  succeed(box, 'install --yes');
  expect(box.dotrig('enable --yes agents/nobody')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('agents/debugger'),
  });
});

test("Codex's sandbox and approvals are written only while they are chosen", () => {
  const box = sandbox();
  const config = () => box.read('home/.codex/config.toml');
  succeed(box, 'install --yes --only settings');
  const unchosen = config();
  expect(unchosen).not.toMatch(/sandbox_mode|approval_policy/);
  succeed(box, 'install --yes --codex-sandbox workspace-write --codex-approval never');
  expect(config()).toContain('sandbox_mode = "workspace-write"\napproval_policy = "never"');
  succeed(box, 'install --yes --codex-sandbox default --codex-approval default');
  expect(config()).toBe(unchosen);
});
