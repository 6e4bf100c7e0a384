import { expect, test } from 'vitest';
import { expectSettled, LIVED_IN, otherRelease, succeed, withoutState } from '../support/homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const KIT_STEP = 'Do you have a kit or dotfiles already?';
const FRESH_STEPS = [KIT_STEP, 'Clients to set up', 'Parts to install', "Codex's model, sandbox", 'Apply this plan?'];
const STEPS = [...FRESH_STEPS.slice(0, -1), 'agents/team/cr.md', 'agents/debugger.md', 'Apply this plan?'];

async function answer(session, step, keys = KEYS.enter) {
  await session.waitFor(new RegExp(`\\? [^\\n]*${step.replace(/[.?]/g, '\\$&')}[^]*enter confirms`));
  session.send(keys);
}

test('Enter all the way is the default install, and reads well at 80 columns without colour', async () => {
  const [box, unattended] = [sandbox(), sandbox()];
  const session = terminal(box, [], { rows: 24, env: { NO_COLOR: '1' } });
  for (const step of FRESH_STEPS) await answer(session, step);
  expect(await session.exit()).toBe(0);
  succeed(unattended, 'install --yes');
  expect(withoutState(box)).toEqual(withoutState(unattended));
  for (const passage of [
    'nothing yet',
    '62 deny rules',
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
  await answer(session, KIT_STEP);
  await answer(session, 'Clients to set up');
  await answer(session, 'Parts to install', KEYS.space + KEYS.enter);
  await answer(session, "Codex's model, sandbox", KEYS.down + KEYS.enter);
  await session.waitFor('gpt-6.3-astra');
  await answer(session, "Codex's model", KEYS.up + KEYS.enter);
  await session.waitFor(/Codex's own[^]*workspace-write/);
  await answer(session, "Codex's sandbox", KEYS.down + KEYS.down + KEYS.enter);
  await answer(session, "Codex's approvals");
  await answer(session, 'agents/team/cr.md');
  await answer(session, 'agents/debugger.md', KEYS.down + KEYS.enter);
  await session.waitFor('-MARK_OWN_DEBUGGER');
  await answer(session, 'agents/debugger.md', KEYS.up + KEYS.enter);
  await answer(session, 'Apply this plan?', KEYS.down + KEYS.down + KEYS.enter);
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

const REST = ['Clients to set up', 'Parts to install', "Codex's model", 'Apply this plan?'];

async function giveAddress(session, address) {
  await session.waitFor('enter alone goes back');
  session.send(address + KEYS.enter);
}

oneIn(3, test).each([
  ['a folder', () => '~/dotfiles', KEYS.enter, []],
  ['a URL', (box) => commitAll(box, 'home/dotfiles'), KEYS.down + KEYS.enter, ['--no-builtin']],
])('%s as the answer does what --from does', async (_kind, addressIn, builtinKeys, flags) => {
  const box = sandbox(under('home/dotfiles', KIT));
  const address = addressIn(box);
  const session = terminal(box, [], { rows: 24 });
  await answer(session, KIT_STEP, KEYS.down + KEYS.enter);
  await giveAddress(session, address);
  await answer(session, 'Also install', builtinKeys);
  for (const step of REST) await answer(session, step);
  expect(await session.exit()).toBe(0);
  const clientFolders = () => ['.claude', '.codex', '.agents'].map((name) => box.snapshot(`home/${name}`));
  const asked = clientFolders();
  succeed(box, 'undo --yes');
  succeed(box, ['install', '--yes', '--from', address, ...flags]);
  expect(clientFolders()).toEqual(asked);
});

test('a wrong address is explained and asked for again, and none goes back', async () => {
  const box = sandbox({ 'home/notes/todo.txt': 'Nothing.\n' });
  const session = terminal(box, [], { rows: 24 });
  await answer(session, KIT_STEP, KEYS.down + KEYS.enter);
  await giveAddress(session, `~/${'long/'.repeat(30)}mssing${KEYS.left.repeat(5)}i`);
  await giveAddress(session, '~/notes');
  await giveAddress(session, `file://${box.path('nowhere')}`);
  await giveAddress(session, '');
  await answer(session, KIT_STEP);
  await session.waitForQuestion('Clients to set up');
  const screen = session.screen();
  expect(screen).toMatch(/long\/missing\n[^]*no kit folder[^]*~\/notes: this is not a kit[^]*cannot clone/);
  expect(screen.match(/^. Folder or git URL/gm)).toEqual(Array(4).fill('✓ Folder or git URL'));
});

test('a remembered kit stays by default, and can be given up', SWEEP, async () => {
  const box = sandbox(under('home/dotfiles', KIT));
  succeed(box, 'install --yes --no-builtin --from ~/dotfiles');
  const again = terminal(box);
  await again.waitForQuestion('the same as before  ~/dotfiles');
  for (const step of [KIT_STEP, 'Also install', ...REST.slice(0, -1)]) await answer(again, step);
  expect(await again.exit()).toBe(0);
  expect(again.screen()).toContain('Everything is in place');

  const without = terminal(box);
  await answer(without, KIT_STEP, KEYS.up + KEYS.enter);
  for (const step of REST) await answer(without, step);
  expect(await without.exit()).toBe(0);
  expect(['helper', 'debugger'].map((name) => box.exists(`home/.claude/agents/${name}.md`))).toEqual([false, true]);
});

oneIn(3, test).each(['--no-from', '--from ~/dotfiles --builtin'])(
  '%s answers the questions about a kit',
  async (flags) => {
    const session = terminal(sandbox(under('home/dotfiles', KIT)), `install ${flags}`);
    await session.waitForQuestion('Clients to set up');
    expect(session.screen()).not.toMatch(/dotfiles already|Also install/);
  },
);

test("in dotrig's own clone, an install does not report on that clone's memory", () => {
  const box = sandbox();
  const release = otherRelease(box);
  box.git('init --quiet', 'release');
  expect(release('install --yes', { cwd: 'release' }).stdout).toMatch(/Installed\.(?![^]*Nested memory)/);
  expect(release('install --yes').stdout).toContain('Nested memory in this project');
});
