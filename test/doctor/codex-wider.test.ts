import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { CONFIG, markdown, script } from './cases/build.ts';
import { codes, examineHere, problems } from './support.ts';

const PROJECT = 'repo/.codex/config.toml';
const PLUGIN = 'home/.codex/plugins/cache/market/notes/1.10.0';
const MANIFEST = `${PLUGIN}/.codex-plugin/plugin.json`;
const TOKEN = `ghp_${'aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0iL2oR4'}`;
const SKILL = { 'home/.agents/skills/pdf/SKILL.md': markdown('name: read-pdf\ndescription: Reads') };

const config = (text, more = {}) => ({ [CONFIG]: text, ...more });
const local = (text) => config(`[mcp_servers.a]\ncommand = "node"\n${text}`);
const remote = (text, more = {}) => config(`[mcp_servers.a]\nurl = "http://127.0.0.1:9/mcp"\n${text}`, more);
const relay = (text) => config(`model_provider = "relay"\n[model_providers.relay]\nname = "Relay"\n${text}`);
const profile = (text) => config(`default_permissions = "mine"\n[permissions.mine]\n${text}`);
const skillOff = (text) => config(`[[skills.config]]\nenabled = false\n${text}`, SKILL);
const plugin = (files, text = '') => ({
  ...files,
  [MANIFEST]: files[MANIFEST] ?? { json: { name: 'notes' } },
  [CONFIG]: `[plugins."notes@market"]\n${text}`,
});
const pluginServer = (server, text?) =>
  plugin({ [`${PLUGIN}/.mcp.json`]: { json: { mcpServers: { a: server } } } }, text);
const hooks = (command) => ({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });

function boxWith(files) {
  const box = sandbox({ 'repo/.git/HEAD': 'ref: refs/heads/main\n' }, { git: false });
  box.write(typeof files === 'function' ? files(box) : files);
  return box;
}

const inProject = (text) => (box) => ({
  [PROJECT]: text,
  [CONFIG]: `[projects."${box.repo}"]\ntrust_level = "trusted"\n`,
});

const BROKEN = {
  'mcp-variable-literal': {
    '~ in an argument': config('[mcp_servers.a]\ncommand = "node"\nargs = ["s.js", "--root=~/notes"]', {
      'repo/s.js': '',
    }),
    '~ in a variable': local('env = { ROOT = "~/notes" }'),
  },
  'codex-config-value': {
    'a nested choice': config('[tui]\nnotification_method = "ring"'),
    'a whole number with an exponent': config('model_context_window = 1e6'),
    'a number out of range': config('[agents]\nmax_threads = 0'),
    "a stray key in a feature's table": config('[features.multi_agent_v2]\nmax_threads = 3'),
    'a table for a plain feature': config('[features.memories]\nenabled = true'),
    'an exporter without its protocol': config('[otel.exporter.otlp-http]\nendpoint = "http://127.0.0.1:9"'),
    'a provider without a name': config('[model_providers.relay]\nbase_url = "http://127.0.0.1:9"'),
    'a fixed key of a built-in provider': config('[model_providers.amazon-bedrock]\nenv_key = "KEY"'),
    'two ways to sign in': relay('experimental_bearer_token = "t"\nauth = { command = "true" }'),
    'a profile that is not selected': config('[permissions.mine]\nextends = ":workspace"'),
    'a glob over the whole disk': profile('filesystem = { "/**/.env" = "deny" }'),
    'a profile that extends itself': profile('extends = "mine"'),
    'a relative path in a profile': profile('filesystem = { ".env" = "deny" }'),
    'a glob that is readable': profile('filesystem = { ":workspace_roots" = { "*.md" = "read" } }'),
    'a catalog of bare names': config('model_catalog_json = "m.json"', {
      'home/.codex/m.json': '{"models":[{"slug":"a"}]}',
    }),
    'empty instructions': config('model_instructions_file = "a.md"', { 'home/.codex/a.md': '\n' }),
    'a key binding with a plus': config('[tui.keymap.global]\ncopy = "ctrl+y"'),
    'headers on a local server': local('http_headers = { A = "1" }'),
    'a token in the file': remote(`bearer_token = "${TOKEN}"`),
    'a skill entry without `enabled`': config('[[skills.config]]\nname = "pdf"'),
  },
  'codex-variable-literal': {
    'in an argument': local('args = ["--key=${KEY}"]'),
    'in a header': remote('http_headers = { Authorization = "Bearer $TOKEN" }'),
    'in a project': inProject('[mcp_servers.a]\ncommand = "node"\nenv = { KEY = "${KEY:-none}" }'),
    "a plugin's root": pluginServer({ command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.js'] }),
  },
  'codex-variable-name': {
    'a token that could be a name': remote(`bearer_token_env_var = "${TOKEN}"`),
    'a name with a dollar': relay('env_key = "$RELAY_KEY"'),
    'an assignment in env_vars': local('env_vars = ["A=1"]'),
  },
  'codex-variable-unset': {
    "the provider's key": relay('env_key = "RELAY_KEY"'),
    'an empty one in .env': remote('bearer_token_env_var = "TOKEN"', { 'home/.codex/.env': 'TOKEN=\n' }),
  },
  'codex-value-ignored': {
    '`disabled`': local('disabled = true'),
    '`environment`': local('environment = { A = "1" }'),
    SSE: remote('type = "sse"'),
    "a plugin's `headers`": pluginServer({ type: 'http', url: 'http://127.0.0.1:9', headers: { A: '1' } }),
    "a skill's folder": skillOff('path = "~/.agents/skills/pdf"'),
    "a skill's folder as its name": skillOff('name = "pdf"'),
    'a skill switched off in a project': inProject('[[skills.config]]\nname = "pdf"\nenabled = false'),
    "a manifest's path without ./": plugin({ [MANIFEST]: { json: { name: 'notes', skills: 'extra' } } }),
  },
  'mcp-command': {
    'arguments in the command': config('[mcp_servers.a]\ncommand = "node server.js"'),
    '~ in cwd': local('cwd = "~/a"'),
  },
  'mcp-invalid': {
    'a space in the name': config('[mcp_servers."my notes"]\ncommand = "node"'),
    'an address without a scheme': config('[mcp_servers.a]\nurl = "localhost:9/mcp"'),
    "a plugin's malformed server": pluginServer({ command: 'node', args: 'a' }),
  },
  'program-missing': {
    "a project's script": inProject('[mcp_servers.a]\ncommand = "node"\nargs = ["tools/gone.js"]'),
    "a plugin's script": pluginServer({ command: 'node', args: ['./gone.js'], cwd: '.' }),
  },
  'codex-agent-invalid': { "a role's file": config('[agents.a]\ndescription = "Works"\nconfig_file = "gone.toml"') },
  'key-misplaced': { 'a key that a project may not set': inProject('apps_mcp_product_sku = 1') },
  'plugin-invalid': {
    'a manifest with a comma': plugin({ [MANIFEST]: '{"name": "notes",}' }),
    'an empty manifest': plugin({ [MANIFEST]: '' }),
    'a number as the version': plugin({ [MANIFEST]: { json: { name: 'notes', version: 1 } } }),
  },
  'skill-not-loaded': { "a plugin's skill": plugin({ [`${PLUGIN}/skills/a/SKILL.md`]: markdown('name: a') }) },
  'hook-script-missing': {
    "a plugin's hook": plugin({ [`${PLUGIN}/hooks/hooks.json`]: { json: hooks('${PLUGIN_ROOT}/gone.sh') } }),
    'a hook in the manifest': plugin({
      [MANIFEST]: { json: { name: 'notes', hooks: hooks('$CLAUDE_PLUGIN_ROOT/gone.sh') } },
    }),
  },
  'codex-sandbox-link': { '.codex': { 'repo/.codex': { link: 'shared' }, 'repo/shared/notes.txt': '' } },
};

const TOLERATED = {
  'a fraction as a timeout': local('startup_timeout_sec = 20.0'),
  'a variable with its source': local('env_vars = ["A", { name = "B", source = "local" }]'),
  'an empty list for a table': config('skills = []'),
  "a built-in provider's region": config('[model_providers.amazon-bedrock.aws]\nregion = "eu-west-1"'),
  'a broken profile that is out of use': config('default_permissions = ":workspace"\n[permissions.a]\nextends = "b"'),
  'a chord': config('[tui.keymap.global]\ncopy = ["Ctrl-X ctrl-y", "f12"]'),
  'a dollar in a password': local('env = { PASSWORD = "pa$WORD" }'),
  'a program that fills in its own variables': local('args = ["--header", "A: ${KEY}"]\nenv_vars = ["KEY"]'),
  'a token from .env': remote('bearer_token_env_var = "TOKEN"', { 'home/.codex/.env': 'export TOKEN="a"\n' }),
  'the key of a provider that is out of use': config('[model_providers.a]\nname = "a"\nenv_key = "A_KEY"'),
  'a skill by its file': skillOff('path = "../.agents/skills/pdf/SKILL.md"'),
  'a skill of another project': skillOff('name = "deploy"'),
  'a link with no sandbox': config('sandbox_mode = "danger-full-access"', { 'repo/.agents': { link: '.git' } }),
  'an older copy of a plugin': plugin({ [MANIFEST.replace('1.10', '1.9')]: '{' }),
  'a manifest that names a skills folder and has none': plugin({
    [MANIFEST]: { json: { name: 'notes', skills: './skills/' } },
  }),
  '~ for a shell': config('[mcp_servers.a]\ncommand = "sh"\nargs = ["-c", "true", "~/notes"]'),
  'a plugin that is off': plugin({ [MANIFEST]: '{' }, 'enabled = false'),
  "a plugin's server that is off": pluginServer({ command: 'gone' }, 'mcp_servers.a.enabled = false'),
};

describe.each(Object.entries(BROKEN))('%s', (code, cases) => {
  test.each(Object.entries(cases))('%s', async (_name, given) => {
    const box = boxWith(given);
    const culprit = Object.keys(typeof given === 'function' ? given(box) : given)[0];
    const report = await examineHere(box);
    const found = problems(report).filter((one) => one.code !== 'hook-untrusted');
    expect(found).toEqual([expect.objectContaining({ code, path: box.path(culprit) })]);
    expect(JSON.stringify(report.findings)).not.toContain(TOKEN.slice(4));
  });
});

test.each(Object.entries(TOLERATED))('tolerates %s', async (_name, files) => {
  expect(problems(await examineHere(boxWith(files)))).toEqual([]);
});

test('names the skills that only Codex can see in one note, where Claude Code is in use', async () => {
  const skill = (name) => ({ [`home/.agents/skills/${name}/SKILL.md`]: markdown('description: Works') });
  const box = boxWith({ ...skill('a'), ...skill('b'), ...skill('shared') });
  expect(codes(await examineHere(box))).not.toContain('codex-only-skill');
  box.write({ 'home/.claude/skills/shared': { link: '../../.agents/skills/shared' } });
  const notes = (await examineHere(box)).findings.filter(({ code }) => code === 'codex-only-skill');
  expect(notes).toEqual([
    expect.objectContaining({ severity: 'info', message: expect.stringContaining('`a` and `b`.') }),
  ]);
});

test('--project leaves out what depends on the machine', () => {
  const text =
    'default_permissions = "mine"\n[mcp_servers.a]\nurl = "http://127.0.0.1:9"\nbearer_token_env_var = "TOKEN"\n';
  expect(problems(sandbox({ [PROJECT]: text }).report('doctor --project'))).toEqual([]);
});

test("--fix corrects what has one right answer, shows no secret, and leaves Codex's copy of a plugin alone", () => {
  const text = (headers, name, path, flag) =>
    `[plugins."notes@market"]\nenabled = ${flag}\n\n[mcp_servers.a]\nurl = "http://127.0.0.1:9"\nbearer_token_env_var = "${name}"\n${headers} = { Authorization = "Bearer ${TOKEN}" }\n\n[[skills.config]]\npath = "${path}"\nenabled = false\n`;
  const box = sandbox({
    ...plugin({ [MANIFEST]: '{"name": "notes",}' }),
    ...SKILL,
    [CONFIG]: text('headers', '${MY_TOKEN}', '~/.agents/skills/pdf/', '"true"'),
  });
  expect(box.dotrig('doctor --fix --yes').output).not.toContain(TOKEN.slice(4));
  expect(parse(box.read(CONFIG))).toEqual(
    parse(text('http_headers', 'MY_TOKEN', '~/.agents/skills/pdf/SKILL.md', 'true')),
  );
  expect(box.read(MANIFEST)).toBe('{"name": "notes",}');
});

describe('with Codex on PATH', () => {
  /** Runs doctor beside a stand-in that keeps the config that it was given. */
  function asked(text, answer, args = 'doctor') {
    const box = sandbox(config(text, { 'home/.codex/auth.json': '{}' }));
    const keep = `cat "$CODEX_HOME"/* > ${box.path('given')}`;
    box.write({ 'bin/codex': script(`#!/bin/sh\n[ "$1" = features ] || exit 0\n${keep}\n${answer}\n`) });
    const report = box.report(args, { env: { PATH: `${box.path('bin')}:${box.env().PATH}` } });
    return { found: problems(report), given: box.exists('given') ? box.read('given') : undefined };
  }
  const refusing = (error) =>
    `printf '%s\\n' 'Error: failed to load configuration' '' 'Caused by:' '${error}' >&2; exit 1`;

  test('its objection is reported at the key, without the value', () => {
    const { found } = asked(
      '[tui]\nanimations = true\ntheme = "hunter two"\n',
      refusing('unknown theme `hunter two` in `tui`'),
    );
    expect(found).toMatchObject([
      { code: 'codex-config-value', line: 3, message: expect.stringContaining('`tui.theme`') },
    ]);
    expect(found[0].message).not.toContain('hunter');
  });

  test('what the tables found is not said twice', () => {
    expect(asked('model = 1\n', refusing('invalid type in `model`')).found).toHaveLength(1);
  });

  test('its word counts against the tables, and a crash does not', () => {
    expect(asked('web_search = "newer"\n', 'echo "hooks  stable  true"').found).toEqual([]);
    expect(asked('web_search = "newer"\n', 'exit 3').found).toHaveLength(1);
    expect(asked('web_search = "live"\n', 'exit 3').found).toEqual([]);
  });

  test('it is given no secret, program or address', () => {
    const text = `# ${TOKEN}\nnotify = ["MARK"]\nlog_dir = "/MARK"\ncli_auth_credentials_store = "keyring"\n[mcp_servers.a]\nurl = "https://MARK.invalid"\nhttp_headers = { A = "MARK" }\n[desktop]\nnote = "${TOKEN}"\n`;
    const { given } = asked(text, 'exit 3');
    expect(given).toContain('[mcp_servers.a]');
    expect(given).not.toMatch(/MARK|ghp_|keyring|\{\}/);
  });

  test('it is not asked under --project', () => {
    expect(asked('model = 1\n', 'exit 3', 'doctor --project').given).toBeUndefined();
  });
});
