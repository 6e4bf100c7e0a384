// Large kits and sources, by what a terminal of 80 by 24 shows of them.
import { expect, test } from 'vitest';
import { agent, hookGroup, skill } from '../support/homes.ts';
import { TOKEN, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { entriesIn, PLUGIN, skillsAt } from '../support/sources.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const numbered = (count, make) => Array.from({ length: count }, (_, n) => make(String(n).padStart(3, '0')));
const agents = (count, body?) => Object.fromEntries(numbered(count, (n) => [`agents/a${n}.md`, agent(`a${n}`, body)]));

const LARGE_KIT = under('home/kit/claude', {
  ...agents(300),
  ...skillsAt(...numbered(200, (n) => `skills/s${n}`)),
  'settings.json': {
    json: {
      permissions: { allow: numbered(200, (n) => `Bash(tool${n} *)`), defaultMode: 'acceptEdits' },
      hooks: { Stop: [hookGroup(`MARK_HOOK ${TOKEN} ${'漢字'.repeat(60)}`)] },
    },
  },
  'mcp.json': { json: { mcpServers: { notes: { command: 'true' } } } },
});

/** Each question has to be on the screen whole and once, with its cursor. */
function smallTerminal(box, args = '') {
  const session = terminal(box, args, { columns: 80, rows: 24 });
  async function look(title) {
    await session.waitForQuestion(title);
    const visible = session.visible();
    expect(session.screen().match(/^\? /gm)).toHaveLength(1);
    expect(visible).toMatch(/^\? [^]*^> /m);
    return visible;
  }
  async function answer(title, keys = KEYS.enter) {
    const visible = await look(title);
    session.send(keys);
    return visible;
  }
  return { ...session, look, answer };
}

async function untilClashes(session) {
  await session.answer('dotfiles already?', KEYS.down + KEYS.enter);
  await session.waitFor('Folder or git URL');
  session.send(`~/kit${KEYS.enter}`);
  for (const title of ['Also install', 'Clients to set up']) await session.answer(title);
  expect(await session.answer('Parts to install')).toMatch(/agents +306 items: a000/);
  await session.answer("Codex's model");
}

test('the wizard takes a kit of 500 items, 200 rules and 50 clashes', SWEEP, async () => {
  const box = sandbox({ ...LARGE_KIT, ...under('home/.claude', agents(50, 'MARK_OWN')) });
  const session = smallTerminal(box);
  await untilClashes(session);
  await session.answer('your own version of 50 items');
  const summary = await session.answer('Apply this plan?');
  expect(summary).toMatch(/^Plan: [\d,]+ new\nClaude Code +\d+ new: 256 agents, 201 skills/);
  expect(summary).toMatch(/^Granted +5 hooks:\s+MARK_HOOK/m);
  expect(summary).toContain('1 MCP server: notes');
  expect(summary).toContain('permissions.defaultMode = "acceptEdits"');
  expect(summary).toMatch(/204 allow rules: Bash\(tool000 \*\)[^]* and \d+ more/);
  expect(summary).toMatch(/^Notices +5\d notes[^]*agents\/a000\.md/m);
  expect(summary).toContain('"Show the whole plan" has the rest');
  expect(await session.exit()).toBe(0);
  expect(session.raw()).not.toContain(TOKEN.slice(0, 12));
  expect(session.screen()).toContain('Your version stays in 47 more places. `dotrig install --dry-run` lists them.');
  expect(box.dotrig('install --dry-run').stdout.match(/\[install-clash\]/g)).toHaveLength(50);
});

test('300 clashes are one question and a list, and the whole plan is one answer away', SWEEP, async () => {
  const box = sandbox({ ...LARGE_KIT, ...under('home/.claude', agents(300, 'MARK_OWN')) });
  const session = smallTerminal(box);
  await untilClashes(session);
  await session.answer('your own version of 300 items', KEYS.down + KEYS.enter);
  await session.answer('0 of 300 chosen', `a29${KEYS.ctrlA}`);
  await session.answer('10 of 300 chosen');
  const summary = await session.answer('Apply this plan?', KEYS.down + KEYS.enter);
  expect(summary).toMatch(/^Plan: [^]*^Yours +10 files change[^]*a290\.md +replaces yours/m);
  await session.waitFor(/Bash\(tool199 \*\)[^]*a289\.md.*install-clash/);
  await session.answer('Apply this plan?');
  expect(await session.exit()).toBe(0);
  expect(['a289', 'a290'].map((name) => box.isLink(`home/.claude/agents/${name}.md`))).toEqual([false, true]);
});

test("add's picker scrolls through 500 items, and the summary tells of the one hook among them", async () => {
  const skills = numbered(499, (n) => [`s${n}/SKILL.md`, skill(`s${n}`)]);
  const box = sandbox(under('many', { ...Object.fromEntries(skills), ...under('tools', PLUGIN) }));
  const session = smallTerminal(box, 'add ../many');
  await session.answer('0 of 500 chosen', KEYS.down.repeat(40) + KEYS.space);
  expect(await session.answer('1 of 500 chosen', KEYS.end + KEYS.space)).toMatch(/^> \[x\] skills\/s0(39|40) /m);
  await session.answer('2 of 500 chosen', `s43${KEYS.ctrlA}`);
  const found = await session.answer('12 of 500 chosen · 10 match', KEYS.backspace.repeat(3) + KEYS.ctrlA);
  expect(found.match(/\[x\] skills\/s43\d/g)).toHaveLength(10);
  await session.answer('500 of 500 chosen');
  const summary = await session.answer('Apply this plan?');
  expect(summary).toMatch(/^Plan: [^]*^Granted +\d hooks?:\s+plugins\/tools \(.*hello\.sh/m);
  expect(summary).toMatch(/MCP servers?: plugins\/tools \(notes\)[^]*with scripts: plugins\/tools/);
  expect(await session.exit()).toBe(0);
  expect(entriesIn(box).many.only).toBeUndefined();
});

oneIn(3, test).each([77, 78, 79, 80, 150])('a title of %i columns leaves no copy of itself', async (length) => {
  const name = `${'d'.repeat(length - 42)}.md`;
  const box = sandbox({ [`home/.claude/agents/${name}`]: agent('debugger', 'MARK_OWN') });
  const session = smallTerminal(box, 'install --no-from --client claude --only agents');
  await session.answer('You have your own', KEYS.down);
  await session.answer('> Show the difference', KEYS.up);
  await session.answer('> Keep mine');
  expect(await session.look('Apply this plan?')).toContain('Plan: 6 new');
  expect(session.screen().match(/You have your own/g)).toHaveLength(1);
});

test("adopt's picker and plan, with 500 items", SWEEP, async () => {
  const box = sandbox(under('home/.claude', agents(500)));
  const session = smallTerminal(box, 'adopt ../home/kit');
  const start = await session.answer('What goes into your kit', KEYS.end);
  expect(start).toMatch(/^> \[x\] agents\/a000$[^]*500 of 500 chosen/m);
  await session.waitForScreen(/^> \[x\] agents\/a499$/m);
  session.send(KEYS.space);
  await session.waitForScreen(/499 of 500 chosen/);
  expect(session.screen().match(/What goes into your kit/g)).toHaveLength(1);
  session.send(KEYS.enter);
  expect(await session.answer('Apply this plan')).toMatch(/^Plan: [^]*499 agents[^]*499 files change/m);
  expect(await session.exit()).toBe(0);
  expect(['a498', 'a499'].map((name) => box.exists(`home/kit/claude/agents/${name}.md`))).toEqual([true, false]);
});
