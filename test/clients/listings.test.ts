// The listings of skills and agents that dotrig predicts, against those that each client sends.
import { describe, expect, test } from 'vitest';
import { windowOf } from '../../installer/clients/codex/listing-limits.ts';
import { launch } from '../../installer/clients/driver/launch.ts';
import { loopbackOnly } from '../../installer/clients/driver/stand-in.ts';
import { listingOf } from '../../installer/clients/load-listing.ts';
import { loadSetup } from '../../installer/clients/setup.ts';
import { startAt } from '../../installer/clients/start.ts';
import { marksIn } from '../memory/layouts.ts';
import { claudeSkillSet, codexSkillSet } from '../memory/skill-sets.ts';
import { DEAD_PATTERNS, many } from '../memory/support.ts';
import { claude, codex, launchOf } from '../support/clients.ts';
import { inProcess } from '../support/in-process.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { manifest, marketplace } from '../support/sources.ts';

/** Set it to try sets that have not been tried before. */
const FIRST_SEED = Number(process.env.DOTRIG_FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: 30 }, (_, index) => FIRST_SEED + index);

function textsIn(value): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

const entriesIn = (text, section, before) => section.exec(text)?.[1].split(before) ?? [];

/** Each entry of both listings, as the client sends it. */
const SENT = {
  async claude(box, options) {
    const run = await claude(box, options);
    const text = textsIn(run.requests[0]).join('\n\n');
    return {
      skills: entriesIn(text, /for use with the Skill tool:\n\n(- .*(?:\n(?:- |TRIGGER|SKIP).*)*)/, /\n(?=- )/),
      agents: entriesIn(text, /Available agent types for the Agent tool:\n([\s\S]*?\))\n\n/, /(?<=\))\n(?=- )/),
    };
  },
  async codex(box, options) {
    const run = await codex(box, options);
    expect(run.code, run.stderr).toBe(0);
    const text = textsIn(run.requests[0]).join('\n\n');
    return {
      skills: entriesIn(text, /### Available skills\n(- .*(?:\n- .*)*)/, '\n'),
      agents: entriesIn(text, /Available roles:\n([\s\S]*?\n\})(?!\n[\w-]+: \{)/, /(?<=\n\})\n/),
    };
  },
};

/** Of what a client brings along, dotrig knows the name and the length. */
function expectSame(sent: string[], predicted) {
  const bundled = new Set(predicted.filter(({ file }) => !file).map(({ name }) => name));
  const outline = (line) => {
    const [, name] = /^(?:- )?([^ ]*?):?(?: |$)/.exec(line) ?? [];
    const isOwn = predicted.some((one) => one.line === line);
    return bundled.has(name) && !isOwn ? `${name} in ${line.length}` : line;
  };
  expect(predicted.map(({ name, line, characters }) => line ?? `${name} in ${characters}`)).toEqual(sent.map(outline));
}

async function compare(client, box, { cwd = 'repo', env = {} } = {}) {
  const listing = listingOf(loadSetup(startAt(inProcess(box, env).context, box.path(cwd))), client);
  const sent = await SENT[client](box, { cwd, env });
  expectSame(
    sent.skills,
    listing.skills.filter(({ state }) => state !== 'dropped'),
  );
  expectSame(sent.agents, listing.agents);
  return listing;
}

test.each(SEEDS)('Claude Code lists set %i as dotrig says', async (seed) => {
  const [box, set] = [sandbox(), claudeSkillSet(seed)];
  box.write(set.filesIn(box));
  await compare('claude', box, set);
});

test.each(SEEDS)('Codex lists set %i as dotrig says', async (seed) => {
  const [box, set] = [sandbox(), codexSkillSet(seed)];
  box.write(set.filesIn(box));
  await compare('codex', box, set);
});

const job = (folder, count, length = 900) =>
  many(count, (index) => [`${folder}/job-${index}/SKILL.md`, `---\ndescription: ${'x'.repeat(length)}\n---\nWork.\n`]);
const adviceIn = (box) => box.report('doctor').findings.find(({ code }) => code.startsWith('skill-')).fix;
const codeIn = (advice) => [...advice.matchAll(/`(.*?)`/g)].map(([, code]) => code);
const losses = ({ skills }) => skills.filter(({ file, state }) => file && state !== 'whole').length;

describe('the advice works in Claude Code', () => {
  const SMALL = { model: 'claude-sonnet-4-5' };
  const settle = (box, settings, code = '') =>
    box.write({ 'home/.claude/settings.json': { json: { ...settings, ...JSON.parse(`{${code}}`) } } });

  test.each([
    ['a larger fraction', SMALL, job('home/.claude/skills', 12), 0],
    ['a larger variable', { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '9000' } }, job('home/.claude/skills', 12), 0],
    ['an override', SMALL, job('repo/.claude/skills', 2), 1],
    ['no bundled skills', SMALL, job('home/.claude/skills', 4), 2],
    ['a longer description', {}, job('home/.claude/skills', 1, 1700), 0],
  ])('%s', async (_name, settings, files, which) => {
    const box = sandbox(files);
    settle(box, settings);
    settle(box, settings, codeIn(adviceIn(box))[which]);
    expect(losses(await compare('claude', box))).toBe(0);
  });

  test.each(['market/p', 'home/.claude/skills/p'])('a command that switches off the plugin in %s', async (folder) => {
    const box = sandbox({ ...job(`${folder}/skills`, 4), ...under(folder, manifest('p')) });
    const source = { source: 'directory', path: box.path('market') };
    box.write(under('market', marketplace({ name: 'p', source: './p' })));
    const enabled = { extraKnownMarketplaces: { market: { source } }, enabledPlugins: { 'p@market': true } };
    settle(box, folder === 'market/p' ? { ...SMALL, ...enabled } : SMALL);
    expect(losses(await compare('claude', box))).toBe(3);
    const [, ...args] = codeIn(adviceIn(box))[1].split(' ');
    const result = await launch(launchOf(box, 'claude'), args, loopbackOnly('http://127.0.0.1:9'));
    expect(result.code, result.stderr).toBe(0);
    expect((await compare('claude', box)).skills.filter(({ file }) => file)).toEqual([]);
  });
});

test.each([
  ['a larger budget', 30, ([value, table]) => `${table}\n${value}`],
  ['one skill off', 22, ([, , table, name, off]) => `${table}\n${name}\n${off}`],
  ['no bundled skills', 22, (code) => `${code.at(-1)}\n${code.at(-2)}`],
])('the advice works in Codex: %s', async (_name, count, toml) => {
  const config = '[features]\nomit_skill_descriptions = false\n';
  const box = sandbox({ ...job('home/.agents/skills', count, 880), 'home/.codex/config.toml': config });
  box.write({ 'home/.codex/config.toml': `${config}${toml(codeIn(adviceIn(box)))}\n` });
  expect(losses(await compare('codex', box))).toBe(0);
});

test('each model of the catalog has the window that dotrig knows', async () => {
  const { stdout } = await launch(launchOf(sandbox(), 'codex'), ['debug', 'models', '--bundled']);
  for (const { slug, context_window: usual, max_context_window: largest } of JSON.parse(stdout).models)
    expect(windowOf(slug), slug).toEqual([usual, largest]);
});

test.each([
  ['200 lines', `${'- note\n'.repeat(199)}MARK_END\n\n`, false],
  ['201 lines', `${'- note\n'.repeat(200)}MARK_END\n`, true],
  ['200 lines and a comment', `<!--\nx\n-->\n${'- note\n'.repeat(199)}MARK_END\n`, false],
  ['25,000 characters', `${`${'漢'.repeat(499)}\n`.repeat(49)}${'x'.repeat(491)}\nMARK_END`, false],
  ['25,001 characters', `${`${'漢'.repeat(499)}\n`.repeat(49)}${'x'.repeat(492)}\nMARK_END`, true],
])('an index of notes with %s is cut when doctor says so', async (_name, text, isCut) => {
  const settings = { json: { autoMemoryDirectory: '~/notes' } };
  const box = sandbox({ 'home/notes/MEMORY.md': text, 'home/.claude/settings.json': settings });
  const sent = textsIn((await claude(box)).requests[0]).join('\n');
  const warns = box.report('doctor').findings.some(({ code }) => code === 'auto-memory-cut');
  expect({ isCut: !sent.includes('\n> MARK_END'), warns }).toEqual({ isCut, warns: isCut });
});

test('a rule with a pattern that doctor calls dead does not load for the file that it seems to name', async () => {
  const rules = (prefix, patterns) =>
    patterns.map((pattern, index) => [
      `repo/.claude/rules/${prefix}${index}.md`,
      `---\npaths: ${JSON.stringify(pattern)}\n---\nMARK(${prefix}${index})\n`,
    ]);
  const box = sandbox(Object.fromEntries([...rules('dead', DEAD_PATTERNS), ...rules('live', ['src/**/*.ts'])]));
  box.write({ 'repo/src/api/a.ts': 'x', ...Object.fromEntries(rules('absolute', [`${box.repo}/src/**`])) });
  const run = await claude(box, { calls: [{ name: 'Read', input: { file_path: box.path('repo/src/api/a.ts') } }] });
  expect(marksIn(JSON.stringify(run.requests[1]))).toEqual(['live0']);
});
