import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claimsName } from '../../installer/clients/definition.ts';
import { generatedHome } from '../model/generated-homes.ts';
import * as situations from '../model/situations.ts';
import { namesOf, setupOf } from '../model/support.ts';
import { claude, codex } from '../support/clients.ts';
import { succeed } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';

function sentBy({ requests, stderr }) {
  expect(requests.length, stderr).toBeGreaterThan(0);
  return JSON.stringify(requests[0]);
}

const count = (text, part) => text.split(part).length - 1;
const marksOf = (run) => [...new Set(sentBy(run).match(/MARK_\w+/g))];

test.each(Object.entries(situations.OWN_SHIP))("/ship runs the user's %s after an install", async (_place, files) => {
  const box = sandbox(under('home/.claude', files));
  succeed(box, 'install --yes --client claude --only commands');
  expect(marksOf(await claude(box, { prompt: '/ship' }))).toEqual(['MARK_OWN_SHIP']);

  // What the install kept from happening.
  box.write({ 'home/.claude/commands/ship.md': 'MARK_OTHER\n' });
  const [winner] = namesOf(setupOf(box).claude)['/ship'];
  expect(marksOf(await claude(box, { prompt: '/ship' }))).toEqual(winner.match(/MARK_\w+/g));
});

test("Codex lists one ship after an install, and it is the user's", async () => {
  const box = situations.codexSkillUnderAnotherName();
  succeed(box, 'install --yes --client codex --only commands');
  const sent = sentBy(await codex(box, { prompt: '$ship' }));
  expect(sent.match(/- ship: /g)).toHaveLength(1);
  expect(sent).toContain('MARK_OWN_SHIP');
});

test("an agent without a description does not load, and the kit's of its name does", async () => {
  const box = situations.agentWithoutDescription();
  expect((await claude(box)).init.agents).not.toContain('debugger');
  succeed(box, 'install --yes --client claude --only agents');
  expect((await claude(box)).init.agents).toContain('debugger');
});

test('Codex refuses the name of the profile that an install leaves out, and takes the other', async () => {
  const box = situations.kitWithBadProfileName();
  succeed(box, 'install --yes --client codex --no-builtin --from ../kit');
  expect((await codex(box, { args: ['--profile', 'ab'] })).requests[0].model).toBe('gpt-6-luna');
  box.write({ 'home/.codex/a+b.config.toml': box.read('kit/codex/a+b.config.toml') });
  expect(await codex(box, { args: ['--profile', 'a+b'] })).toMatchObject({
    requests: [],
    stderr: expect.stringContaining('a+b'),
  });
});

test("Codex ignores an untrusted folder's config, and keeps the trusted root's", async () => {
  const run = await codex(situations.untrustedSubfolder(), { cwd: 'repo/sub' });
  expect(run.stderr).toContain('sandbox: workspace-write');
  expect(run.requests[0].model).toBe('gpt-6-luna');
});

test.each([
  [{ model: 5 }, ['MARK_WORKTREE']],
  [{}, []],
])("in a worktree, the main checkout's local settings with %j leave %j", async (more, marks) => {
  expect(marksOf(await claude(situations.worktreeWithLocalSettings(more), { cwd: 'wt' }))).toEqual(marks);
});

test("the root's local settings win over those where Claude Code starts", async () => {
  const { requests } = await claude(situations.localSettingsAtTwoDepths(), { cwd: 'repo/sub' });
  expect(requests[0].model).toBe('claude-root');
});

test("a project's settings can move the auto memory", async () => {
  expect(marksOf(await claude(situations.autoMemoryFromProject()))).toEqual(['MARK_MEMORY']);
});

test('outside a repository, the agents of the folders above load too', async () => {
  const { init } = await claude(situations.agentsAboveNoRepository(), { cwd: 'repo/sub' });
  expect(init.agents).toEqual(expect.arrayContaining(['inner', 'outer']));
});

test("an empty .git ends Codex's search for instructions, and not its search for config", async () => {
  const run = await codex(situations.emptyGitFolderInProject(), { cwd: 'repo/sub' });
  expect(marksOf(run).sort()).toEqual(['MARK_INNER', 'MARK_SUB']);
  expect(run.requests[0].model).toBe('gpt-6-luna');
});

test('in a list whose items are parted by blank lines, a code span imports', async () => {
  expect(marksOf(await claude(situations.looseList()))).toEqual(['MARK_a', 'MARK_b']);
});

test('a Codex role that a config or a profile declares has its name from there', async () => {
  const sent = sentBy(await codex(situations.declaredRoles(), { args: ['--profile', 'work'] }));
  for (const name of ['a', 'b', 'c']) expect(sent).toContain(`${name}: {\\nMARK_${name}`);
});

const markIn = (text) => /MARK_OWN_\d+_/.exec(text)[0];

/** Of two agents with one name in one folder, a client keeps whichever the disk lists first. */
function anyMarkOf(config, key) {
  const named = config.definitions().filter((one) => `${one.kind} ${one.name}` === key && claimsName(one));
  return `(${named.map(({ text }) => markIn(text)).join('|')})`;
}

const homes = fc.sample(generatedHome, {
  numRuns: Number(process.env.HOMES ?? 8),
  seed: Number(process.env.SEED ?? 1),
});

test.each(homes.map((home, index) => [index, home]))("home %i keeps the user's names", async (_index, home) => {
  const box = sandbox(under('home', home));
  const before = setupOf(box);
  const [inClaude, inCodex] = [namesOf(before.claude), namesOf(before.codex)];
  succeed(box, 'install --yes --only agents,commands,skills');

  const listing = sentBy(await claude(box));
  for (const [name, [text]] of Object.entries(inClaude)) {
    if (name.startsWith('agent '))
      expect(listing, name).toMatch(new RegExp(`${name.slice(6)}: ${anyMarkOf(before.claude, name)}`));
    if (!name.startsWith('/')) continue;
    // The listing holds a mark too, so only a second one shows that the name ran the file.
    const run = sentBy(await claude(box, { prompt: name }));
    expect(count(run, markIn(text)), name).toBeGreaterThan(count(listing, markIn(text)));
  }
  const sent = sentBy(await codex(box));
  for (const [name, texts] of Object.entries(inCodex)) {
    if (name.startsWith('agent ')) expect(sent, name).toMatch(new RegExp(anyMarkOf(before.codex, name)));
    if (!name.startsWith('/')) continue;
    expect(count(sent, `- ${name.slice(1)}: `), name).toBe(texts.length);
    if (texts.length > 1) continue;
    const run = sentBy(await codex(box, { prompt: `$${name.slice(1)}` }));
    expect(count(run, markIn(texts[0])), name).toBeGreaterThan(count(sent, markIn(texts[0])));
  }
});
