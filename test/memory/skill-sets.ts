// Seeded sets of skills and agents, with the settings that decide how much of them a client lists.
import { dice } from './layouts.ts';

const WORDS = [
  'checks',
  'the',
  'release',
  'Use when',
  'a',
  'deploy,',
  'notes.',
  'café',
  '漢字',
  '—',
  '<tag>',
  '<example>x</example>',
  'x\ny',
  'a  b',
];
const STEMS = ['pdf', 'api-design', 'a', 'B', 'b', 'zip_it', 'Zed', 'k8s', 'review-pull-requests', 'a-b'];
const LENGTHS = [20, 60, 150, 150, 300, 300, 600, 900, 1100, 1700];

function writer(seed) {
  const { pick, chance } = dice(seed);
  const prose = (length = pick(LENGTHS)) => {
    let text = 'Does';
    while (text.length < length) text += ` ${pick(WORDS)}`;
    return text;
  };
  let count = 0;
  const lines = (fields) =>
    Object.entries(fields).flatMap(([key, value]) => (value === false ? [] : `${key}: ${JSON.stringify(value)}\n`));
  return {
    pick,
    chance,
    prose,
    newName: () => `${pick(STEMS)}${count++}`,
    markdown: (fields) => `---\n${lines(fields).join('')}---\n# ${prose(pick([10, 140]))}\n`,
  };
}

const times = (count, make) => Array.from({ length: count }, make);

/** Three plugins in a local marketplace, which both clients take. Their names are in no order. */
const PLUGINS = ['tools', 'docs', 'single'];
const MARKET = {
  'market/.claude-plugin/marketplace.json': {
    json: { name: 'm', owner: { name: 'me' }, plugins: PLUGINS.map((name) => ({ name, source: `./${name}` })) },
  },
};
const manifests = (folderOf) =>
  Object.fromEntries(
    PLUGINS.map((name) => [`${folderOf(name)}/.claude-plugin/plugin.json`, { json: { name, version: '1.0.0' } }]),
  );

const CLAUDE_MODELS = ['sonnet', 'haiku', 'claude-sonnet-4-5', 'claude-opus-4-6[1m]', 'claude-opus-4-7', 'other'];
const CLAUDE_VARIABLES = [
  { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' },
  { SLASH_COMMAND_TOOL_CHAR_BUDGET: '12000' },
  { ANTHROPIC_MODEL: 'claude-haiku-4-5' },
  { ANTHROPIC_DEFAULT_OPUS_MODEL: 'claude-opus-4-5' },
  { CLAUDE_CODE_MAX_CONTEXT_TOKENS: '400000' },
];
const DAY = 24 * 60 * 60 * 1000;

export function claudeSkillSet(seed) {
  const { pick, chance, prose, newName, markdown } = writer(seed);
  const own = ['home/.claude', 'home/.claude', 'repo/.claude', 'repo/app/.claude'];
  const plugins = chance(0.6) ? ['home/.claude/skills/kit', 'market/tools', 'market/docs', 'market/single'] : [];
  const files = { 'repo/app/x': '', ...MARKET, ...manifests((name) => `market/${name}`) };
  if (plugins.length > 0) files['home/.claude/skills/kit/.claude-plugin/plugin.json'] = { json: { name: 'kit' } };
  const names = times(pick([5, 30, 70, 140]), () => {
    const [folder, name] = [pick([...own, ...plugins]), chance(0.02) ? pick(['loop', 'init', 'same']) : newName()];
    const place = chance(0.75) ? `skills/${name}/SKILL.md` : `commands/${chance(0.2) ? 'git/' : ''}${name}.md`;
    files[`${folder}/${place}`] = markdown({
      name: chance(0.5) && pick([name, name, `other-${name}`, `The ${name}`]),
      description: chance(0.93) && prose(),
      when_to_use: chance(0.15) && prose(80),
      'disable-model-invocation': chance(0.06),
      paths: chance(0.06) && pick(['*.ts', '**']),
    });
    return name;
  });
  times(pick([0, 3, 9]), () => {
    const name = chance(0.1) ? 'Plan' : newName();
    files[`${pick([...own, ...plugins])}/agents/${name}.md`] = markdown({
      name,
      description: prose(),
      tools: chance(0.5) && pick(['Read, Grep', ['Bash', 'Edit'], '*']),
      disallowedTools: chance(0.3) && pick(['Write', 'Edit, Grep']),
    });
  });
  const override = () => [pick([...names, 'dataviz', 'init']), pick(['name-only', 'off', 'user-invocable-only'])];
  const variables = chance(0.4) ? pick(CLAUDE_VARIABLES) : {};
  const inShell = chance(0.5);
  const settings = (market) => ({
    ...(chance(0.6) && { model: pick(CLAUDE_MODELS) }),
    ...(chance(0.3) && { skillListingBudgetFraction: pick([0.004, 0.015, 0.05]) }),
    ...(chance(0.2) && { skillListingMaxDescChars: pick([120, 2000]) }),
    ...(chance(0.2) && { disableBundledSkills: true }),
    ...(!inShell && { env: variables }),
    skillOverrides: Object.fromEntries(times(pick([0, 4]), override)),
    extraKnownMarketplaces: { m: { source: { source: 'directory', path: market } } },
    enabledPlugins: Object.fromEntries(PLUGINS.map((name) => [`${name}@m`, plugins.length > 0])),
  });
  files['repo/app/.claude/settings.json'] = {
    json: { skillOverrides: Object.fromEntries(times(pick([0, 2]), override)) },
  };
  // Counts that are far apart, so that the seconds between two runs change no rank.
  const usage = (_, rank) => [pick(names), { usageCount: 3 ** rank, lastUsedAt: Date.now() - pick([0, 10, 90]) * DAY }];
  files['home/.claude.json'] = { json: { skillUsage: Object.fromEntries(times(pick([0, 8]), usage)) } };
  const filesIn = (box) => ({ ...files, 'home/.claude/settings.json': { json: settings(box.path('market')) } });
  return { filesIn, cwd: 'repo/app', env: inShell ? variables : {} };
}

const CODEX_SETTINGS = [
  'model = "gpt-6.2-sol"',
  'model = "gpt-5.5"',
  'model = "other"\nmodel_context_window = 900000',
  'model_context_window = 60000',
  'model_context_window = 1000000',
];

export function codexSkillSet(seed) {
  const { pick, chance, prose, newName, markdown } = writer(seed);
  const copyOf = (name) => `home/.codex/plugins/cache/m/${name}/1.0.0`;
  const own = ['home/.agents', 'home/.agents', 'home/.codex', 'repo/.agents', 'repo/.codex', 'repo/app/.agents'];
  const hasPlugins = chance(0.5);
  const folders = hasPlugins ? [...own, 'repo/app/.codex', copyOf('tools'), copyOf('docs')] : own;
  const files = { 'repo/app/x': '', ...MARKET, ...manifests(copyOf) };
  files[`${copyOf('single')}/skills/one/SKILL.md`] = markdown({ description: prose() });
  const skills = times(pick([5, 30, 90, 200, 650]), () => {
    const name = newName();
    const folder = `${pick(folders)}/skills/${chance(0.1) ? 'group/' : ''}${name}`;
    files[`${folder}/SKILL.md`] = markdown({
      name: chance(0.7) && pick([name, `x-${name}`, 'same']),
      description: prose(),
    });
    if (chance(0.05)) files[`${folder}/agents/openai.yaml`] = 'policy:\n  allow_implicit_invocation: false\n';
    return { name, path: `${folder}/SKILL.md` };
  });
  times(pick([0, 1, 5]), () => {
    const name = newName();
    files[`home/.codex/agents/${name}.toml`] = [
      `name = "${name}"\ndescription = ${JSON.stringify(prose())}\ndeveloper_instructions = "Help."`,
      chance(0.4) ? 'model = "gpt-6-luna"' : '',
      chance(0.4) ? 'model_reasoning_effort = "low"' : '',
    ].join('\n');
  });
  const off = (key, value) => `[[skills.config]]\n${key} = "${value}"\nenabled = false`;
  const config = (box) => [
    chance(0.5) ? pick(CODEX_SETTINGS) : '',
    chance(0.7) ? '[features]\nomit_skill_descriptions = false' : '',
    chance(0.3) ? `[skills]\nmax_context_tokens = ${pick([300, 2000, 50_000])}` : '',
    chance(0.3) ? '[skills.bundled]\nenabled = false' : '',
    chance(0.5) ? off('name', pick([pick(skills).name, 'same', 'imagegen', 'single:one'])) : '',
    chance(0.5) ? off('path', box.path(pick(skills).path)) : '',
    chance(0.2) ? `[agents.declared]\ndescription = ${JSON.stringify(prose(60))}` : '',
    `[marketplaces.m]\nsource_type = "local"\nsource = "${box.path('market')}"`,
    ...PLUGINS.map((name) => `[plugins."${name}@m"]\nenabled = ${hasPlugins}`),
    `[projects."${box.repo}"]\ntrust_level = "trusted"`,
  ];
  files['repo/.codex/config.toml'] = off('name', pick(skills).name);
  const filesIn = (box) => ({ ...files, 'home/.codex/config.toml': `${config(box).join('\n')}\n` });
  return { filesIn, cwd: 'repo/app', env: {} };
}
