// The real client judges SERVER_SHAPES in test/clients/claude-parts.test.ts.
import { script, settings } from './build.ts';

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

export const SERVER_CASES = [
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
  ...['~/Documents', '--root=~/notes'].map((word) => [
    `an argument of ${word}`,
    node({ args: ['${HOME}/s.js', word] }),
    'mcp-variable-literal',
  ]),
  [
    'a ~ that the script expands',
    { ...node({ args: ['${HOME}/s.js', '--root=~/notes'] }), 'home/s.js': 'root.replace(/^~/, os.homedir())' },
  ],
  ['a ~ that the package expands', node({ args: ['--run', '@modelcontextprotocol/server-filesystem', '~/Documents'] })],
  ['a ~ for a package that doctor cannot read', node({ args: ['--run', 'notes', '~/vault'] })],
  ['a ~ in a variable that takes one', node({ env: { AWS_CONFIG_FILE: '~/aws' } })],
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
    `a local server with ${Object.keys(more)[0]}`,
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
  [
    'a server that the user denies',
    { ...server({ command: 'gone' }), ...settings({ deniedMcpServers: [{ serverName: 's' }] }) },
  ],
  [
    'a server that an administrator denies',
    {
      ...http({}),
      ...settings({ deniedMcpServers: [{ serverUrl: 'https://*.test/*' }] }, 'managed/managed-settings.json'),
    },
    'mcp-blocked',
  ],
  [
    "a server of the user's that their own list lacks",
    {
      ...server(LOCAL, STATE),
      ...settings({ allowedMcpServers: [{ serverName: 's' }, { serverCommand: ['other'] }] }),
    },
    'mcp-blocked',
  ],
  ['one that it has', { ...server(LOCAL, STATE), ...settings({ allowedMcpServers: [{ serverName: 's' }] }) }],
  ["a project's server that the user's list lacks", { ...server(LOCAL), ...settings({ allowedMcpServers: [] }) }],
  ...['allowedMcpServers', 'deniedMcpServers'].map((key) => [
    `a bare name in ${key}`,
    { ...settings({ [key]: ['s'] }), ...server(LOCAL, STATE) },
    'settings-value',
  ]),
];
