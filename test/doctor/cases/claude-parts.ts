// Servers, plugins, keybindings and what hooks and prompts name. The tables that the real client can judge are
// exported for test/clients/claude-parts.test.ts.
import { under } from '../../support/kits.ts';
import { CONFIG, markdown, script, settings, wired } from './build.ts';

const MCP = 'repo/.mcp.json';
const STATE = 'home/.claude.json';
const FILES = {
  'home/s.js': '',
  'home/my tools/run': script('#!/bin/sh\n'),
  'repo/tools/s.py': '',
  'home/plain': '#!/bin/sh\n',
};
const server = (config, path = MCP) => ({ [path]: { json: { mcpServers: { s: config } } }, ...FILES });
const node = (more) => server({ command: 'node', args: ['${HOME}/s.js'], ...more });
const http = (more) => server({ type: 'http', url: 'https://example.test/mcp', ...more });

const LOCAL = { command: 'true' };
const REMOTE = { type: 'http', url: 'http://127.0.0.1:9/mcp' };
export const SERVER_SHAPES = [
  ...[
    { timeout: '30' },
    { timeout: 0 },
    { timeout: 1.5 },
    { timeout: 30_000 },
    { alwaysLoad: 'yes' },
    { alwaysLoad: true },
    { env: { A: 1 } },
    { env: null },
    { args: 'x' },
    { args: [1] },
    { type: 'local' },
    { type: 'STDIO' },
    { type: 'stdio' },
    { type: 'http' },
    { command: '' },
    { command: ['true'] },
    { description: 1 },
    { headers: 1 },
    { tools: ['*'] },
  ].map((more) => ({ ...LOCAL, ...more })),
  ...[
    {},
    { type: 'sse' },
    { type: 'ws' },
    { type: 'streamable-http' },
    { type: 'streamable_http' },
    { type: 'remote' },
    { type: undefined },
    { url: 1 },
    { headers: ['A: b'] },
    { headers: { A: 1 } },
    { headersHelper: 1 },
    { oauth: true },
    { oauth: { callbackPort: '80' } },
    { oauth: { scopes: ['a'] } },
    { oauth: { clientId: 'a', callbackPort: 80, scopes: 'a b' } },
    { tools: ['*'] },
    { env: 1 },
    { args: 1 },
  ].map((more) => ({ ...REMOTE, ...more })),
];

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
/** A plugin that Claude Code has installed, with these files. */
export const installed = (files) => ({
  ...under(CACHE, { ...files, 'README.md': '' }),
  ...settings(ON),
  'home/.claude/plugins/known_marketplaces.json': { json: { m: { source: GITHUB } } },
  ...under('home/.claude/plugins/marketplaces/m', MARKET({ name: 'p', source: './p', version: '1' })),
});
const pluginHook = (command) => ({ 'hooks/hooks.json': { json: wired({ command }) } });

const KEYS = 'home/.claude/keybindings.json';
const bound = (bindings, context = 'Chat') => ({ [KEYS]: { json: { bindings: [{ context, bindings }] } } });
const after = (command, more?) => settings({ ...wired({ command }, 'Edit', 'PostToolUse'), ...more });
const hookScript = (text) => ({ 'home/guard.sh': script(text), ...after('~/guard.sh') });
const prompt = (body, path = 'home/.claude/skills/s/SKILL.md', fields = '') => ({
  [path]: markdown(`description: Does it${fields}`, body),
});
const fenced = (code, language = 'bash') => `\`\`\`${language}\n${code}\n\`\`\``;
const OWN_SCRIPTS = { 'home/.claude/skills/s/scripts/there.py': '' };

export const CLAUDE_PARTS_CASES = [
  ['an unset variable in a header', http({ headers: { Authorization: 'Bearer ${API_TOKEN}' } }), 'mcp-variable-unset'],
  ['an unset variable in a URL', http({ url: '${BASE}/mcp' }), 'mcp-variable-unset'],
  ['a variable with an empty default', http({ headers: { A: '${API_TOKEN:-}' } })],
  [
    'a variable from local settings',
    { ...http({ headers: { A: '${T}' } }), ...settings({ env: { T: 't' } }, 'repo/.claude/settings.local.json') },
  ],
  [
    "an argument from the server's own env",
    node({ args: ['${HOME}/s.js', 'Authorization:${AUTH}'], env: { AUTH: 'x' } }),
  ],
  ['a variable without braces in a header', http({ headers: { A: 'Bearer $API_TOKEN' } }), 'mcp-variable-literal'],
  ['a dollar sign in a password', node({ env: { URL: 'postgres://me:pa$SWORD@db/x', PRICE: '$5' } })],
  ...['${env:KEY}', '${input:key}', '${workspaceFolder}/x', '{env:KEY}', '${KEY-x}', '$(gh auth token)', '~/key'].map(
    (KEY) => [`a variable of ${KEY}`, node({ env: { KEY } }), 'mcp-variable-literal'],
  ),
  [
    "the project's folder without a default",
    node({ args: ['${CLAUDE_PROJECT_DIR}/tools/s.py'] }),
    'mcp-variable-literal',
  ],
  ["the project's folder with one", node({ args: ['${CLAUDE_PROJECT_DIR:-.}/tools/s.py'] })],
  ['variables for a shell', server({ command: 'sh', args: ['-c', 'K=${K:?} exec node "$HOME/s.js" ${LATER}'] })],
  [
    'a nested default for a shell',
    server({ command: 'sh', args: ['-c', 'exec ${A:-${HOME}/x}'] }),
    'mcp-variable-mangled',
  ],
  ['a ~ in the command', server({ command: '~/plain' }, STATE), 'mcp-command'],
  ['a ~ in the folder of uv', server({ command: 'uv', args: ['--directory', '~/x', 'run', 's.py'] }), 'mcp-command'],
  ['a ~ that the server may expand', node({ args: ['${HOME}/s.js', '~/Documents'] })],
  ['arguments in the command', server({ command: 'npx -y some-server' }), 'mcp-command'],
  ['arguments after a full path', server({ command: '${HOME}/plain serve' }), 'mcp-command'],
  ['a path with a space', server({ command: '${HOME}/my tools/run' })],
  ['a program that is not installed', server({ command: 'no-such-program' }), 'program-missing'],
  ["a program on the server's own PATH", server({ command: 'run', env: { PATH: '${HOME}/my tools:${PATH}' } })],
  [
    'a program without its run bit',
    { 'home/plain': '', ...server({ command: '${HOME}/plain' }) },
    'hook-script-not-executable',
  ],
  ['a missing script after a flag', node({ args: ['--enable-source-maps', 'build/index.js'] }), 'program-missing'],
  [
    'a missing script inside sh -c',
    server({ command: 'sh', args: ['-c', 'exec node "$HOME/gone.js"'] }),
    'program-missing',
  ],
  [
    "a relative script of the user's, for another project",
    server({ command: 'node', args: ['build/index.js'] }, STATE),
  ],
  [
    'a server for this project alone',
    (box) => ({
      [STATE]: { json: { projects: { [box.repo]: { mcpServers: { s: { command: 'node', args: ['gone.js'] } } } } } },
    }),
    'program-missing',
  ],
  [
    'a server for another project',
    { [STATE]: { json: { projects: { '/elsewhere': { mcpServers: { s: { command: 'gone' } } } } } } },
  ],
  [
    'a server that /mcp switched off',
    (box) => ({
      ...server({ command: 'gone' }),
      [STATE]: { json: { projects: { [box.repo]: { disabledMcpServers: ['s'] } } } },
    }),
  ],
  ['a server that was turned down', { ...server({ command: 'gone' }), ...settings({ disabledMcpjsonServers: ['s'] }) }],
  ["an administrator's server", server({ type: 'http' }, 'managed/managed-mcp.json'), 'mcp-invalid'],
  ['a reserved name', { [MCP]: { json: { mcpServers: { workspace: LOCAL } } } }, 'mcp-invalid'],
  ['a comment among servers', { [MCP]: { json: { mcpServers: { _comment: 'none yet' } } } }],
  ['a URL without a scheme', http({ url: 'localhost:3000/mcp' }), 'mcp-invalid'],
  ...[{ enabled: false }, { envFile: '.env' }, { headers: { A: 'b' } }, { disabledTools: ['drop'] }].map((more) => [
    `a local server with ${Object.keys(more)}`,
    node(more),
    'mcp-field-ignored',
  ]),
  ['a remote server with env', http({ env: { TOKEN: 'x' } }), 'mcp-field-ignored'],
  [
    'fields that ask for nothing',
    node({ disabled: false, enabled: true, cwd: '.', autoApprove: [], description: 'x' }),
  ],
  ['a misspelt field', node({ envs: { A: 'b' } }), 'key-misspelt'],
  [
    "a plugin's repository",
    { ...node({ args: ['${CLAUDE_PLUGIN_ROOT}/s.js'] }), 'repo/.claude-plugin/plugin.json': { json: { name: 'p' } } },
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

  ['an action in the wrong case', bound({ 'ctrl+n': 'Chat:Submit' }), 'keybinding-ignored'],
  ['a made-up action', bound({ 'ctrl+n': 'chat:openSidebar' }), 'keybinding-suspect'],
  ['a context in the wrong case', bound({ 'ctrl+n': 'chat:submit' }, 'chat'), 'keybinding-ignored'],
  ['a misspelt modifier', bound({ 'ctl+n': 'chat:submit' }), 'keybinding-ignored'],
  ['a reserved key', bound({ 'Ctrl+M': 'chat:newline' }), 'keybinding-ignored'],
  ['a command outside Chat', bound({ 'ctrl+n': 'command:help' }, 'Global'), 'keybinding-ignored'],
  [
    "bindings in VS Code's form",
    { [KEYS]: { json: { bindings: [{ key: 'ctrl+n', command: 'chat:submit' }] } } },
    'keybinding-ignored',
  ],
  ['bindings without their wrapper', { [KEYS]: { json: [{ context: 'Chat', bindings: {} }] } }, 'keybinding-ignored'],
  [
    'chords, commands and unbinding',
    bound({
      'ctrl+k ctrl+c': 'command:help',
      'ctrl+s': null,
      'Shift+Enter': 'chat:newline',
      'ctrl+-': 'chat:undo',
      'ctrl+c': 'app:interrupt',
    }),
  ],

  ...[
    'echo $CLAUDE_FILE_PATHS',
    'echo "$TOOL_INPUT" | grep -q x',
    'echo "${CLAUDE_TOOL_NAME:-}"',
    'echo "$FILE"',
    'echo {{tool.input.file}}',
    'echo A=b >> "$CLAUDE_ENV_FILE"',
  ].map((command) => [`a hook of ${command}`, after(command), 'hook-variable-unset']),
  [
    'a shell script that reads a variable',
    hookScript('#!/bin/sh\nfile="$CLAUDE_TOOL_INPUT_FILE_PATH"\n'),
    'hook-variable-unset',
  ],
  [
    'a Node script that reads one',
    hookScript('#!/usr/bin/env node\nconsole.log(process.env.CLAUDE_TOOL_INPUT);\n'),
    'hook-variable-unset',
  ],
  ['a script that assigns it', hookScript('#!/bin/sh\nTOOL_NAME=$(pick)\necho "$TOOL_NAME"\n')],
  ['a script that falls back on stdin', hookScript('#!/bin/sh\n[ -n "$CLAUDE_TOOL_INPUT" ] || input=$(cat)\n')],
  ['a comment on such a variable', hookScript('#!/bin/sh\n# There is no $CLAUDE_TOOL_INPUT.\n')],
  ['a loop variable', after('for file in *.ts; do echo "$file"; done')],
  [
    "a variable that is the user's own",
    after('echo "$CLAUDE_SOUND" "$CLAUDE_CODE_SESSION_ID" "$FILE"', { env: { FILE: 'x' } }),
  ],

  [
    'a missing script in a block of code',
    prompt(fenced('python3 "$HOME/.claude/scripts/report.py" --all')),
    'prompt-script-missing',
  ],
  [
    "a project's missing script",
    prompt('Run `.claude/scripts/report.sh`.', 'repo/.claude/commands/c.md'),
    'prompt-script-missing',
  ],
  [
    "a skill's own missing script",
    { ...prompt('Run `python scripts/report.py`.'), ...OWN_SCRIPTS },
    'prompt-script-missing',
  ],
  ["a skill's own script", { ...prompt('Run `python scripts/there.py`.'), ...OWN_SCRIPTS }],
  ['a script of whichever project', prompt('Run `bash scripts/report.sh`, and `bash .claude/report.sh`.')],
  ['a script that may be missing', prompt('If it exists, run `bash ~/.claude/scripts/report.sh`.')],
  ['a script that the skill writes', prompt(fenced('cat > ~/.claude/report.sh <<EOF\nEOF\nbash ~/.claude/report.sh'))],
  ['$1 in a function', prompt(fenced('function greet {\n  echo "$1"\n}'))],
  ['$1 in SQL', prompt(fenced('SELECT * FROM t WHERE id = $1', 'sql'))],
  ['$1 in a plain command', prompt(fenced('gh issue view $1')), 'argument-numbering'],
  [
    '$1 in a function of a skill with arguments',
    prompt(fenced('greet() { echo "$1"; }'), undefined, '\nargument-hint: who'),
    'argument-numbering',
  ],
  [
    'a link to a folder that a set-up step fills',
    { 'repo/.claude/skills/s': { link: '../../vendor/s' }, 'repo/.gitignore': '/vendor/\n' },
  ],
  [
    'a link to a folder that git would hold',
    { 'repo/.claude/skills': { link: '../.agents/skills' }, 'repo/.gitignore': 'dist\n' },
    'link-dangling',
  ],
];
