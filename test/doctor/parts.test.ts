// MCP servers, plugins, keybindings and worktrees.
import { describe, expect, test } from 'vitest';
import { commitAll, TOKEN, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { CODEX_HOOKS, CONFIG, GUARD, script, settings, wired } from './cases/build.ts';
import { SERVER_CASES } from './cases/claude-servers.ts';
import { HOOK_VARIABLE_CASES } from './cases/hook-variables.ts';
import { KEYBINDING_CASES } from './cases/keybindings.ts';
import { DAMAGE, damage, PLUGINS, withPlugins } from './cases/plugin-damage.ts';
import { installed, KNOWN, PLUGIN_CASES } from './cases/plugins.ts';
import { PROMPT_BODY_CASES } from './cases/prompt-bodies.ts';
import { codes, examineHere, problems } from './support.ts';

describe.each([
  ['servers', SERVER_CASES],
  ['plugins', PLUGIN_CASES],
  ['keybindings', KEYBINDING_CASES],
  ['hook variables', HOOK_VARIABLE_CASES],
  ['the text of prompts', PROMPT_BODY_CASES],
])('%s', (_subject, cases) => {
  test.each(cases)('%s', async (_name, given, code) => {
    const box = sandbox({ 'repo/.git/HEAD': 'ref: refs/heads/main\n' }, { git: false });
    const files = typeof given === 'function' ? given(box) : given;
    box.write(files);
    const found = problems(await examineHere(box));
    expect(found).toEqual(code ? [expect.objectContaining({ code, path: box.path(Object.keys(files)[0]) })] : []);
  });
});

test('--project leaves out what depends on the machine, and keeps the rest', () => {
  const mcpServers = {
    unset: { command: 'gone', env: { KEY: '${KEY}' } },
    built: { command: 'node', args: ['dist/index.js'] },
    outside: { command: '/opt/gone' },
    missing: { command: 'node', args: ['tools/gone.js'] },
    joined: { command: 'npx -y server' },
  };
  const box = sandbox({
    'repo/.mcp.json': { json: { mcpServers } },
    'repo/.gitignore': 'dist/\n',
    'repo/m/.claude-plugin/marketplace.json': {
      json: { name: 'own', owner: { name: 'me' }, plugins: [{ name: 'review', source: './' }] },
    },
    ...settings(
      {
        extraKnownMarketplaces: {
          m: { source: { source: 'github', repo: 'a/b' } },
          own: { source: { source: 'directory', path: './m' } },
        },
        enabledPlugins: { 'p@m': true, 'p@users': true, 'review@own': true, 'reveiw@own': true },
      },
      'repo/.claude/settings.json',
    ),
  });
  expect(
    problems(box.report('doctor --project'))
      .map(({ message, fix }) => message + fix)
      .sort(),
  ).toEqual([
    expect.stringContaining('Write review@own'),
    expect.stringContaining('contains arguments'),
    expect.stringContaining('tools/gone.js'),
  ]);
});

test('no secret of a server is printed', () => {
  const mcpServers = {
    joined: { command: 'npx server --pin hunter2' },
    path: {
      command: 'node',
      args: ['/gone/${PIN}/s.js', '$API_KEY hunter2'],
      env: { A: '${A:-${B}hunter2}', B: '~/hunter2' },
    },
    url: { type: 'http', url: `example.test/hunter2?key=${TOKEN}`, env: { KEY: 'hunter2' } },
    typed: { command: 'true', env: { PIN: ['hunter2'] }, type: 'hunter2' },
  };
  const box = sandbox({ 'repo/.mcp.json': { json: { mcpServers } } });
  const options = { env: { PIN: 'hunter2' } };
  expect(problems(box.report('doctor', options))).toHaveLength(8);
  for (const args of ['doctor', 'doctor --json', 'doctor --fix --dry-run'])
    expect(JSON.stringify(box.dotrig(args, options))).not.toMatch(/hunter2|ghp_/);
});

test.each([
  ['the middle of a word', { env: { DB: 'Xk9${HUNTER}q!' } }],
  ['a URL', { env: { DB: 'postgres://me:p${HUNTER}@db/x' } }],
  ['a password between marks', { env: { DB_PASSWORD: 'x9:${HUNTER}/q7' } }],
  ['a password after its flag', { args: ['--version', '--password', 'x9:${HUNTER}/q7'] }],
  ['a header', { type: 'http', url: 'https://example.test', headers: { 'X-A': '${HUNTER}2k' } }],
])('what looks like a variable in %s is not named', (_name, more) => {
  const mcpServers = {
    s: { command: 'node', ...more },
    t: { command: 'node', env: { DB: 'postgres://me:${PW}@db/x', API_TOKEN: 'Bearer ${KEY}' } },
  };
  const { findings } = sandbox({ 'repo/.mcp.json': { json: { mcpServers } } }).report('doctor');
  expect(problems({ findings }).map(({ message }) => message)).toEqual([
    expect.stringContaining('the variable in'),
    expect.stringContaining('`PW` and `KEY`'),
  ]);
  expect(JSON.stringify(findings)).not.toContain('HUNTER');
});

test("--fix makes the one right change, and leaves the client's own files alone", () => {
  const mcpServers = {
    joined: { command: 'node --version' },
    tilde: { command: 'node', args: ['~/s.js'] },
    quoted: { command: 'node', timeout: '30000' },
    type: { type: 'streamableHttp', url: 'https://example.test' },
    untyped: { url: 'https://example.test/sse' },
    braces: { command: 'node', envs: { A: 'b' } },
    header: { type: 'http', url: 'https://example.test', headers: { A: 'Bearer $HOME', B: '${env:HOME}' } },
  };
  const box = sandbox({
    'home/s.js': '',
    'repo/.mcp.json': { json: { mcpServers } },
    'home/.claude.json': { json: { mcpServers } },
    'home/.claude/keybindings.json': {
      json: { bindings: [{ context: 'chat', bindings: { 'ctrl+n': 'chat:newLine' } }] },
    },
    ...installed({
      'hooks/hooks.json': { json: wired({ command: '"${CLAUDE_PLUGIN_ROOT}/g.sh"' }) },
      'g.sh': '#!/bin/sh\n',
    }),
  });
  const state = box.read('home/.claude.json');
  box.dotrig('doctor --fix --yes');
  expect(JSON.parse(box.read('repo/.mcp.json')).mcpServers).toEqual({
    joined: { command: 'node', args: ['--version'] },
    tilde: { command: 'node', args: ['${HOME}/s.js'] },
    quoted: { command: 'node', timeout: 30_000 },
    type: { type: 'streamable-http', url: 'https://example.test' },
    untyped: { type: 'sse', url: 'https://example.test/sse' },
    braces: { command: 'node', env: { A: 'b' } },
    header: { type: 'http', url: 'https://example.test', headers: { A: 'Bearer ${HOME}', B: '${HOME}' } },
  });
  expect(box.read('home/.claude.json')).toBe(state);
  const left = new Set(problems(box.report('doctor')).map(({ path }) => path));
  expect(left).toEqual(
    new Set(['home/.claude.json', 'home/.claude/plugins/cache/m/p/1/g.sh'].map((name) => box.path(name))),
  );
});

test("a project's own servers are found in a state file of 20 MB", async () => {
  const box = sandbox();
  const entry = { history: ['x'.repeat(20_000_000)], mcpServers: { s: { command: 'gone' } } };
  box.write({ 'home/.claude.json': { json: { projects: { [box.repo]: entry } } } });
  expect(problems(await examineHere(box))).toMatchObject([{ code: 'program-missing' }]);
});

describe('a broken cache is one finding', () => {
  const ids = Array.from({ length: 30 }, (_, index) => `p${index}`);
  const many = {
    ...settings({ enabledPlugins: Object.fromEntries(ids.map((name) => [`${name}@m`, true])) }),
    ...under('home/.claude/plugins', {
      'known_marketplaces.json': { json: { m: KNOWN } },
      'marketplaces/m/.claude-plugin/marketplace.json': {
        json: { name: 'm', owner: { name: 'me' }, plugins: ids.map((name) => ({ name, source: './' })) },
      },
    }),
  };
  const hooks = ids.map((name) => ({ type: 'command', command: `"\${CLAUDE_PLUGIN_ROOT}/${name}.sh"` }));
  test.each([
    ['no copies', many, /18 more.*claude plugin install p0@m/],
    [
      'a copy without its scripts',
      installed({ 'hooks/hooks.json': { json: { hooks: { Stop: [{ hooks }] } } } }),
      /29 more.*claude plugin update p@m/,
    ],
  ])('%s', async (_name, files, words) => {
    const found = problems(await examineHere(sandbox(files)));
    expect(found.map(({ message, fix }) => message + fix)).toEqual([expect.stringMatching(words)]);
  });

  const culprits = (box) => problems(box.report('doctor')).map(({ path }) => path);
  test('and a whole one is none', () => expect(culprits(withPlugins(sandbox()))).toEqual([]));
  test.each([...DAMAGE, ['marketplaces/m/.claude-plugin/marketplace.json', 'huge', { text: '', padTo: 17 << 20 }]])(
    'at %s, when that is %s',
    (name, _state, content) => {
      const box = damage(withPlugins(sandbox()), name, content);
      expect(culprits(box)).toEqual([box.path(PLUGINS, name)]);
    },
  );
  test('once for a lost list of marketplaces, with the fix for each', () => {
    const box = damage(withPlugins(sandbox()), 'known_marketplaces.json', undefined);
    box.write(settings({ enabledPlugins: { 'p@m': true, 'never-installed@m': true } }));
    const fix = expect.stringMatching(/marketplace m:.*install never-installed@m.*marketplace n:/);
    expect(problems(box.report('doctor'))).toEqual([expect.objectContaining({ code: 'plugin-missing', fix })]);
  });
  test.each(['home/.codex/plugins', 'home/.codex/plugins/cache'])('at %s, when that is a file', (name) => {
    const box = sandbox({ [name]: 'x', [CONFIG]: '[plugins."p@m"]\n[plugins."q@n"]\n[plugins."r@openai-curated"]\n' });
    expect(culprits(box)).toEqual([box.path(name)]);
  });
});

describe('a worktree', () => {
  const guard = wired({ command: '"$CLAUDE_PROJECT_DIR/.claude/guard.sh"' });
  const withWorktree = (name, ignored) => {
    const box = sandbox({
      ...settings(guard, `repo/.claude/${name}`),
      'repo/.claude/guard.sh': script('#!/bin/sh\n'),
      'repo/.gitignore': ignored,
    });
    commitAll(box, 'repo');
    expect(problems(box.report('doctor'))).toEqual([]);
    box.spawn('git', ['worktree', 'add', '../tree']);
    return ['repo', 'tree'].map((cwd) => codes({ findings: problems(box.report('doctor', { cwd })) }));
  };
  test.each([
    ['lacks ignored settings', 'settings.json', '.claude/\n', [['hook-not-in-worktree'], ['hook-not-in-worktree']]],
    [
      'lacks an ignored script',
      'settings.local.json',
      '.claude/\n',
      [['hook-not-in-worktree'], ['hook-script-missing']],
    ],
    ['gets local settings', 'settings.local.json', '*.local.json\n', [[], []]],
  ])('%s', (_name, file, ignored, expected) => expect(withWorktree(file, ignored)).toEqual(expected));
});

test('a matcher on an event where only Codex ignores it gets a note', async () => {
  const box = sandbox({ ...settings(wired({}, 'Bash', 'Interrupt'), CODEX_HOOKS), ...GUARD });
  expect((await examineHere(box)).findings.map(({ code }) => code)).toContain('hook-note');
});
