// The real client judges PLUGIN_SHAPES in test/clients/claude-parts.test.ts.
import { under } from '../../support/kits.ts';
import { CONFIG, markdown, settings, wired } from './build.ts';

const LOCAL = { command: 'true' };
const START = { SessionStart: [{ hooks: [{ type: 'command', command: 'true' }] }] };
const BAD_GUARD = { PreToolUse: [{ hooks: [{ type: 'command' }] }] };
const OPTION = { type: 'string', title: 'T', description: 'D' };
const keyed = (table) => Object.entries(table).flatMap(([key, values]) => values.map((value) => ({ [key]: value })));
/** What a plugin's manifest, its entry and its hooks file hold. */
export const PLUGIN_SHAPES = [
  ...keyed({
    name: ['a b', '', 'A_b'],
    version: [1, 'x'],
    author: ['me'],
    repository: [{ url: 'x' }],
    keywords: ['a'],
    commands: [
      'commands',
      './commands',
      './gone',
      '../x',
      '.',
      [{ name: 'a' }],
      { a: { content: 'x' } },
      { a: {} },
      { a: { source: 'c.md' } },
    ],
    agents: ['./agents', ['./agents/a.md'], 'agents/a.md', {}],
    skills: ['skills', '.', './', null],
    hooks: ['hooks/h.json', './hooks', './hooks/hooks.json', START, [START], BAD_GUARD, { hooks: START }],
    mcpServers: ['.mcp.json', './x', { s: LOCAL }, { s: {} }, { mcpServers: { s: LOCAL } }],
    lspServers: [{ a: { command: 'x' } }],
    monitors: [[{ name: 'a' }], []],
    dependencies: [['absent'], {}, []],
    userConfig: [{ a: OPTION }, { a: { ...OPTION, title: undefined } }, { a: { ...OPTION, type: 'text' } }],
  }).map((manifest) => ({ manifest })),
  ...[
    { strict: false },
    { strict: false, skills: ['./skills/s'] },
    { author: 'me' },
    { commands: ['c.md'] },
    { homepage: 'x' },
    { source: 'bare' },
    { hooks: START },
  ].map((entry) => ({ entry })),
  ...[{ hooks: BAD_GUARD }, BAD_GUARD, START, { hooks: [{ event: 'Stop' }] }, { hooks: { Stop: [{}] } }].map(
    (hooks) => ({ hooks }),
  ),
];

const CACHE = 'home/.claude/plugins/cache/m/p/1';
const MARKET = (...plugins) => ({
  '.claude-plugin/marketplace.json': { json: { name: 'm', owner: { name: 'me' }, plugins } },
});
const ON = { enabledPlugins: { 'p@m': true } };
const declared = (source, more = ON) => ({ ...more, extraKnownMarketplaces: { m: { source } } });
const FOLDER = { source: 'directory', path: '~/m' };
const GITHUB = { source: 'github', repo: 'a/b' };
export const KNOWN = { source: GITHUB, installLocation: '/elsewhere/plugins/marketplaces/m', lastUpdated: 'then' };
/** A plugin that Claude Code has installed, with these files. */
export const installed = (files) => ({
  ...under(CACHE, { ...files, 'README.md': '' }),
  ...settings(ON),
  'home/.claude/plugins/known_marketplaces.json': { json: { m: KNOWN } },
  ...under('home/.claude/plugins/marketplaces/m', MARKET({ name: 'p', source: './p', version: '1' })),
});
const pluginHook = (command) => ({ 'hooks/hooks.json': { json: wired({ command }) } });
const SKILL = markdown('name: second\ndescription: MARK_S');
export const UNDER_SKILLS = under('home/.claude/skills/d', {
  '.claude-plugin/plugin.json': { json: { name: 'p' } },
  'skills/s/SKILL.md': SKILL,
});

const WITH_SERVER = { ...UNDER_SKILLS, 'home/.claude/skills/d/.mcp.json': { json: { wiki: LOCAL } } };
const allowing = (...allow) => ({ ...settings({ permissions: { allow } }), ...WITH_SERVER });

export const PLUGIN_CASES = [
  ["a rule for a plugin's server, without the plugin", allowing('mcp__wiki'), 'permission-never-matches'],
  ["a rule for a plugin's tool, without the plugin", allowing('mcp__wiki__find'), 'permission-never-matches'],
  ["rules for a plugin's tool in both forms", allowing('mcp__wiki__find', 'mcp__plugin_p_wiki__find', 'mcp__other')],
  [
    "a rule for the user's server, which a plugin has too",
    { ...allowing('mcp__wiki'), 'home/.claude.json': { json: { mcpServers: { wiki: { command: 'false' } } } } },
  ],
  [
    "a plugin's hook that has its folder under Codex's name",
    installed({ ...pluginHook('sh "${PLUGIN_ROOT}/a.sh"'), 'a.sh': '' }),
    'hook-command-quoting',
  ],
  [
    "a plugin's hook that joins both names",
    installed({ ...pluginHook('sh "${PLUGIN_ROOT}${CLAUDE_PLUGIN_ROOT}/a.sh"'), 'a.sh': '' }),
  ],
  [
    "a plugin's hook that sets Codex's name itself",
    installed({ ...pluginHook(': "${PLUGIN_ROOT:=$CLAUDE_PLUGIN_ROOT}"; sh "$PLUGIN_ROOT/a.sh"'), 'a.sh': '' }),
  ],
  [
    "a rule for another project's server, which a plugin has too",
    {
      ...allowing('mcp__wiki'),
      'home/.claude.json': { json: { projects: { '/other': { mcpServers: { wiki: LOCAL } } } } },
    },
  ],
  [
    "a plugin's hook that has its folder under either name",
    installed({ ...pluginHook('sh "${PLUGIN_ROOT:-$CLAUDE_PLUGIN_ROOT}/a.sh"'), 'a.sh': '' }),
  ],
  ...['hooks.json', '.mcp.json'].map((name) => [
    `${name} beside a plugin's manifest`,
    installed({ [`.claude-plugin/${name}`]: '{}' }),
    'plugin-invalid',
  ]),
  [
    'commands beside the manifest that names them',
    installed({
      '.claude-plugin/plugin.json': { json: { name: 'p', commands: ['./.claude-plugin/commands/go.md'] } },
      '.claude-plugin/commands/go.md': markdown('description: Goes'),
    }),
  ],
  [
    "an installed plugin's loop over a variable that no hook gets",
    installed(pluginHook('for f in $CLAUDE_FILE_PATHS; do touch "$f"; done')),
    'hook-variable-unset',
  ],
  ['a plugin of a marketplace that is only declared', settings(declared(GITHUB)), 'plugin-missing'],
  ['a plugin without its marketplace', settings({ enabledPlugins: { p: true } }), 'plugin-missing'],
  [
    'a plugin that its marketplace does not list',
    { ...settings(declared(FOLDER)), ...under('home/m', MARKET({ name: 'q', source: './' })) },
    'plugin-missing',
  ],
  [
    'a plugin whose folder is gone',
    { ...settings(declared(FOLDER)), ...under('home/m', MARKET({ name: 'p', source: './p' })) },
    'plugin-missing',
  ],
  [
    'a plugin that the project switches off',
    { ...settings(ON), ...settings({ enabledPlugins: { 'p@m': false } }, 'repo/.claude/settings.json') },
  ],
  ["a project's plugin that awaits a fetch", settings(declared(GITHUB), 'repo/.claude/settings.json')],
  ["a project's plugin from nowhere", settings(ON, 'repo/.claude/settings.json'), 'plugin-missing'],
  [
    "a project's own marketplace",
    {
      ...settings(declared({ source: 'directory', path: './m' }), 'repo/.claude/settings.json'),
      ...under('repo/m', MARKET({ name: 'p', source: './' })),
    },
  ],
  ['a plugin that Codex has no copy of', { [CONFIG]: '[plugins."p@m"]\nenabled = true\n' }, 'plugin-missing'],
  ["a plugin of Codex's vendor", { [CONFIG]: '[plugins."p@openai-curated"]\nenabled = true\n' }],
  [
    'an installed manifest that lists a folder of agents',
    installed({ '.claude-plugin/plugin.json': { json: { name: 'p', agents: './agents' } } }),
    'plugin-invalid',
  ],
  [
    "an installed plugin's missing script",
    installed(pluginHook('"${CLAUDE_PLUGIN_ROOT}/gone.sh"')),
    'hook-script-missing',
  ],
  [
    "an installed plugin's events outside `hooks`",
    installed({ 'hooks/hooks.json': { json: START } }),
    'hook-malformed',
  ],
  [
    "an installed plugin's server with a relative script",
    installed({ '.mcp.json': { json: { s: { command: 'node', args: ['./s.js'] } } }, 's.js': '' }),
    'mcp-command',
  ],
  [
    "an installed plugin's server that starts",
    installed({
      '.mcp.json': {
        json: { s: { command: 'node', args: ['${S:-${CLAUDE_PLUGIN_ROOT}}/s.js', '${user_config.key}'], cwd: 'x' } },
      },
      's.js': '',
    }),
  ],
  [
    "an installed plugin's skill without frontmatter",
    installed({ 'skills/s/SKILL.md': markdown('description: "open') }),
    'frontmatter-lost',
  ],
  [
    "an installed plugin's style",
    installed({
      'CLAUDE.md': 'Notes',
      'agents/a.md': markdown('name: a\ndescription: d\ntools: Read, Nope'),
      'commands/c.md': 'Fix $1',
    }),
  ],
  ...['p:s', 's', 'second', 'p:second', '/p:s', 'p:*', 'p', 'p@skills-dir', 'plugin:p:s'].map((key) => [
    `an override of ${key} for a plugin's skill`,
    { ...settings({ skillOverrides: { [key]: 'off' } }), ...UNDER_SKILLS },
    'skill-override-ignored',
  ]),
  [
    "an override of the user's skill of the same name, and of one from elsewhere",
    {
      ...settings({ skillOverrides: { s: 'off', other: 'off', 'p:s': 'on' } }),
      ...UNDER_SKILLS,
      'home/.claude/skills/s/SKILL.md': markdown('description: d'),
    },
  ],
  [
    "an override of a skill's second name",
    { ...settings({ skillOverrides: { second: 'off' } }), 'home/.claude/skills/s/SKILL.md': SKILL },
    'skill-override-ignored',
  ],
  [
    'a broken plugin under skills/ that is switched off',
    {
      ...settings({ enabledPlugins: { 'p@skills-dir': false } }),
      ...UNDER_SKILLS,
      ...under('home/.claude/skills/d', { ...pluginHook('~/gone.sh'), 'SKILL.md': markdown('description: "open') }),
    },
  ],
  [
    "a package's files among Codex's skills",
    under('home/.agents/skills/s', {
      'SKILL.md': SKILL,
      'node_modules/a/skill.md': '',
      'node_modules/b': { link: 'gone' },
    }),
  ],
];
