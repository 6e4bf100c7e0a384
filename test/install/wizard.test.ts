import { expect, test } from 'vitest';
import { expectSettled, LIVED_IN, succeed, withoutState } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const FRESH_STEPS = [
  'Clients to set up',
  'Parts to install',
  "Codex's model",
  "Codex's sandbox",
  "Codex's approvals",
  'Apply this plan?',
];
const STEPS = [...FRESH_STEPS.slice(0, -1), 'agents/team/cr.md', 'agents/debugger.md', 'Apply this plan?'];

async function answer(session, step, keys = KEYS.enter) {
  await session.waitFor(new RegExp(`\\? [^\\n]*${step.replace(/[.?]/g, '\\$&')}[^]*enter confirms`));
  session.send(keys);
}

test('Enter all the way is the default install, and reads well at 80 columns without colour', async () => {
  const [box, unattended] = [sandbox(), sandbox()];
  const session = terminal(box, [], { env: { NO_COLOR: '1' } });
  for (const step of FRESH_STEPS) await answer(session, step);
  expect(await session.exit()).toBe(0);
  succeed(unattended, 'install --yes');
  expect(withoutState(box)).toEqual(withoutState(unattended));
  for (const passage of [
    'nothing yet',
    'deny Read(.env)',
    'changes',
    'Restart Claude Code',
    'trust the hooks',
    'dotrig memory',
  ]) {
    expect(session.screen().replace(/\s+/g, ' ')).toContain(passage);
  }
  expect(session.raw()).not.toMatch(/\u001b\[(3\d|9\d)m/);
  const lines = session
    .raw()
    .replace(/\u001b\[[\d;?]*[A-Za-z]/g, '\n')
    .split(/[\r\n]/);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test('every answer takes effect', async () => {
  const box = sandbox(LIVED_IN);
  const session = terminal(box);
  await answer(session, 'Clients to set up');
  await answer(session, 'Parts to install', KEYS.space + KEYS.enter);
  await answer(session, "Codex's model", KEYS.up + KEYS.enter);
  await session.waitFor(/Codex's own[^]*workspace-write/);
  await answer(session, "Codex's sandbox", KEYS.down + KEYS.down + KEYS.enter);
  await answer(session, "Codex's approvals");
  await answer(session, 'agents/team/cr.md');
  await answer(session, 'agents/debugger.md', KEYS.down + KEYS.enter);
  await session.waitFor('-MARK_OWN_DEBUGGER');
  await answer(session, 'agents/debugger.md', KEYS.up + KEYS.enter);
  await answer(session, 'Apply this plan?', KEYS.down + KEYS.enter);
  await session.waitFor('+sandbox_mode = "read-only"');
  await answer(session, 'Apply this plan?');
  expect(await session.exit()).toBe(0);
  expect(session.screen()).toContain('CLAUDE.md, settings.json, 2 agents, 1 hook');
  expect(box.exists('home/.claude/rules')).toBe(false);
  expect(box.read('home/.codex/config.toml')).toContain('model = "gpt-6.3-astra" # cheap');
  expect([box.isLink('home/.claude/agents/debugger.md'), box.exists('home/.claude/agents/team/cr.md')]).toEqual([
    true,
    true,
  ]);
  expectSettled(box);
});

oneIn(5, test).each(
  STEPS.flatMap((step) => [
    [step, 'ctrlC'],
    [step, 'ctrlD'],
  ]),
)('at "%s", %s writes nothing', async (last, key) => {
  const box = sandbox(LIVED_IN);
  const before = box.snapshot('.', { times: true });
  const session = terminal(box);
  for (const step of STEPS.slice(0, STEPS.indexOf(last))) await answer(session, step);
  await answer(session, last, KEYS[key]);
  expect(await session.exit()).toBe(130);
  expect(box.snapshot('.', { times: true })).toEqual(before);
});

test('a file that changes while the question is open is not overwritten', async () => {
  const box = sandbox();
  const session = terminal(box);
  for (const step of FRESH_STEPS.slice(0, -1)) await answer(session, step);
  await session.waitFor('Apply this plan?');
  box.write({ 'home/.codex/config.toml': '# mine\n' });
  session.send(KEYS.enter);
  expect(await session.exit()).toBe(1);
  expect(Object.keys(box.snapshot('home'))).toEqual(['.', '.codex', '.codex/config.toml']);
});
