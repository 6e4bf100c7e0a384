// The listings of skills and agents in memory, doctor and add. test/clients compares them with the real clients.
import { describe, expect, test } from 'vitest';
import { agent, skill, succeed } from '../support/homes.ts';
import { TOKEN, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { manifest } from '../support/sources.ts';
import { found, many } from './support.ts';

const described = (length, more = '') => `---\ndescription: ${'x'.repeat(length)}\n${more}---\nWork.\n`;
const jobs = (folder, count, length = 900) =>
  many(count, (index) => [`${folder}/job-${index}/SKILL.md`, described(length)]);
const settings = (json, file = 'home/.claude/settings.json') => ({ [file]: { json } });
const SMALL = { model: 'claude-sonnet-4-5' };
const WITH_DESCRIPTIONS = '[features]\nomit_skill_descriptions = false\n';

const statesOf = ({ listings }) => listings.skills.map(({ name, state }) => `${name} ${state}`);
const ofSkills = (box, report) => found(box, report).filter((one) => one.startsWith('skill-'));

describe('memory --json', () => {
  const files = {
    'home/.claude/skills/pdf/SKILL.md': described(303),
    'home/.claude/agents/critic.md': agent('critic'),
    'home/.agents/skills/zip/SKILL.md': described(303),
  };

  test.each(['memory', 'memory --client claude'])('%s describes Claude Code', (command) => {
    const box = sandbox(files);
    expect(box.report(command).listings).toMatchObject({
      budget: 30_000,
      unit: 'characters',
      skills: [{ name: 'pdf', path: box.path('home/.claude/skills/pdf/SKILL.md'), characters: 310, state: 'whole' }],
      agents: [{ name: 'critic', path: box.path('home/.claude/agents/critic.md'), characters: 52 }],
    });
  });

  test('--client codex describes Codex, which sends names alone and is not warned about', () => {
    const report = sandbox(files).report('memory --client codex');
    expect(report.listings).toMatchObject({ budget: 5440, unit: 'tokens', agents: [] });
    expect([statesOf(report), report.findings]).toEqual([['zip name-only'], []]);
  });

  test('a later, shorter description still fits, the most used comes first, and the exit code stays 0', () => {
    const box = sandbox({
      ...jobs('home/.claude/skills', 3),
      'home/.claude/skills/z/SKILL.md': described(99),
      ...settings(SMALL),
    });
    expect(statesOf(box.report('memory'))).toEqual(['job-0 whole', 'job-1 name-only', 'job-2 name-only', 'z whole']);
    box.write({ 'home/.claude.json': { json: { skillUsage: { 'job-2': { usageCount: 1, lastUsedAt: 0 } } } } });
    const report = box.report('memory');
    expect([report.code, ...statesOf(report)]).toEqual([
      0,
      'job-0 name-only',
      'job-1 name-only',
      'job-2 whole',
      'z whole',
    ]);
  });

  test('Codex drops what does not fit by name', () => {
    const config = '[skills]\nmax_context_tokens = 20\nbundled.enabled = false\n';
    const box = sandbox({ ...jobs('home/.agents/skills', 3), 'home/.codex/config.toml': config });
    expect(statesOf(box.report('memory --client codex'))).toEqual([
      'job-0 name-only',
      'job-1 name-only',
      'job-2 dropped',
    ]);
  });

  test('what the model is not told of costs nothing', () => {
    const box = sandbox({
      'home/.claude/skills/a/SKILL.md': described(2000, 'disable-model-invocation: true\n'),
      'home/.claude/skills/b/SKILL.md': described(2000, 'paths: "*.ts"\n'),
      'home/.claude/skills/c/SKILL.md': described(2000),
      ...settings({ skillOverrides: { c: 'off' } }),
    });
    const { listings, findings } = box.report('memory');
    expect([listings.skills, findings]).toEqual([[], []]);
    expect(listings.unlisted.map(({ why }) => why)).toEqual(['user-only', 'waits-for-paths', 'switched-off']);
  });
});

test('memory names the source of each skill', () => {
  const box = sandbox({
    'kit/claude/skills/from-kit/SKILL.md': skill('from-kit'),
    'kit/claude/skills/both/SKILL.md': skill('both'),
    'pack/skills/from-pack/SKILL.md': skill('from-pack'),
    'pack/skills/both/SKILL.md': skill('both'),
    'home/.claude/skills/mine/SKILL.md': skill('mine'),
    'repo/.claude/skills/ours/SKILL.md': skill('ours'),
    ...under('home/.claude/skills/p', { ...manifest('p'), 'skills/s/SKILL.md': skill('s') }),
  });
  succeed(box, 'install --yes --copy --from ../kit');
  succeed(box, 'add --yes ../pack');
  const sources = (client) =>
    Object.fromEntries(
      box.report(`memory --client ${client}`).listings.skills.map(({ name, source }) => [name, source]),
    );
  const installed = { 'bootstrap-agent-config': 'builtin', both: 'kit', 'from-kit': 'kit', 'from-pack': 'pack' };
  expect(sources('claude')).toEqual({ ...installed, mine: 'user', ours: 'project', 'p:s': 'p' });
  expect(sources('codex')).toEqual(installed);
  const { stdout } = box.dotrig('memory --client claude');
  for (const row of [
    'built-in kit',
    'your kit',
    'source pack',
    'plugin p',
    'project',
    'your own files',
    "client's own",
  ])
    expect(stdout).toMatch(new RegExp(`^  ${row} +\\d+ +\\d+ `, 'm'));
});

describe('doctor', () => {
  const OVER = 'skill-listing-over-budget';
  const twelve = jobs('home/.claude/skills', 12);

  test.each([
    [`${OVER} home/.claude`, { ...twelve, ...settings(SMALL) }],
    [`${OVER} home/.claude`, jobs('home/.claude/skills', 30)],
    [`${OVER} home/.claude`, { ...twelve, ...settings({ env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' } }) }],
    [
      `${OVER} home/.claude`,
      { ...twelve, ...settings({ skillListingBudgetFraction: 0.004 }, 'repo/.claude/settings.json') },
    ],
    [`${OVER} repo/.claude`, many(30, (index) => [`repo/.claude/commands/c${index}.md`, described(900)])],
    [`${OVER} home/.claude/skills/p`, under('home/.claude/skills/p', { ...manifest('p'), ...jobs('skills', 30) })],
    [`${OVER} home/.agents`, { ...jobs('home/.agents/skills', 30), 'home/.codex/config.toml': WITH_DESCRIPTIONS }],
    ['skill-description-cut repo/.claude/skills/a/SKILL.md', { 'repo/.claude/skills/a/SKILL.md': described(1537) }],
    [
      'skill-description-cut home/.claude/commands/a.md',
      { 'home/.claude/commands/a.md': described(1500, `when_to_use: ${'y'.repeat(40)}\n`) },
    ],
    [
      'skill-description-cut home/.agents/skills/job-0/SKILL.md',
      { ...jobs('home/.agents/skills', 1, 1025), 'home/.codex/config.toml': WITH_DESCRIPTIONS },
    ],
  ])('reports %s (%#)', (expected, files) => {
    const box = sandbox(files);
    expect(ofSkills(box, box.report('doctor'))).toEqual([expected]);
  });

  test.each([
    ['the default model', twelve],
    ['a long context', { ...twelve, ...settings({ model: 'claude-sonnet-4-5[1m]' }) }],
    [
      'a budget in a variable',
      { ...twelve, ...settings({ ...SMALL, env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '20000' } }) },
    ],
    [
      'names alone by choice',
      { ...twelve, ...settings({ ...SMALL, skillOverrides: many(12, (index) => [`job-${index}`, 'name-only']) }) },
    ],
    ['a small budget and no skills', settings({ env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' } })],
    ['a description at the limit', jobs('home/.claude/skills', 1, 1536)],
    ['a raised limit', { ...jobs('home/.claude/skills', 1, 1700), ...settings({ skillListingMaxDescChars: 2000 }) }],
    ['descriptions that Codex does not send', jobs('home/.agents/skills', 30, 1100)],
  ])('tolerates %s', (_name, files) => {
    const box = sandbox(files);
    expect(ofSkills(box, box.report('doctor'))).toEqual([]);
  });

  test("--project leaves out the user's skills, model and variables", () => {
    const box = sandbox({ ...twelve, ...jobs('repo/.claude/skills/', 4), ...settings(SMALL) });
    const env = { ANTHROPIC_MODEL: 'claude-haiku-4-5' };
    expect(ofSkills(box, box.report('doctor --project', { env }))).toEqual([]);
    box.write(settings(SMALL, 'repo/.claude/settings.json'));
    expect(ofSkills(box, box.report('doctor --project'))).toEqual([`${OVER} repo/.claude`]);
  });

  test('no description is printed, as it may hold a secret', () => {
    const box = sandbox({ 'home/.claude/skills/a/SKILL.md': `---\ndescription: ${TOKEN} ${'x'.repeat(1600)}\n---\n` });
    for (const command of ['memory', 'memory --json', 'doctor --json'])
      expect(box.dotrig(command).output).toSatisfy((text) => text.includes('description-cut') && !text.includes(TOKEN));
  });
});

describe('add', () => {
  test('the summary has the cost and what to do, and the item that it names can be switched off', () => {
    const box = sandbox({ ...jobs('pack/skills', 25), 'pack/skills/long/SKILL.md': described(1400) });
    const { stdout } = box.dotrig('add ../pack');
    const summary = stdout.slice(0, stdout.indexOf('The whole plan follows.')).trimEnd().split('\n');
    expect(summary.length).toBeLessThan(17);
    expect(summary.join('\n')).toMatch(
      /^Context +Claude Code: \+22,\d+ characters per request; skills 10\d% of budget\n +the model gets 1 skill by name alone\n +set skillListingBudgetFraction to 0\.011, or take fewer \(--only\)\n +Codex: \+\d+ /m,
    );
    succeed(box, 'add --yes ../pack');
    const [{ fix }] = box.report('memory').findings;
    succeed(box, `${/`dotrig (disable .*?)`/.exec(fix)?.[1]} --yes`);
    expect(box.report('memory').findings).toEqual([]);
  });

  test('a source that fits shows its cost and no warning', () => {
    const { stdout } = sandbox(jobs('pack/skills', 1, 91)).dotrig('add --dry-run ../pack');
    expect(stdout).toContain('Claude Code: +100 characters per request; skills 22% of budget');
    expect(stdout).not.toContain('warning');
  });
});
