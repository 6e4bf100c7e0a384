import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { CODEX_HOOKS, CONFIG, markdown, script, settings, wired } from '../doctor/cases/build.ts';
import { behindShims, MANAGERS } from '../doctor/shims.ts';
import { codes, problems } from '../doctor/support.ts';
import { pathWithClients } from '../support/clients.ts';
import { CLI, sandbox } from '../support/sandbox.ts';

const live = (box, args = '', env = {}) =>
  box.report(`doctor --live ${args}`, { env: { PATH: pathWithClients(box), ...env } });
const statuses = (report) => report.live.map(({ status }) => status);

function installed(files = {}) {
  const box = sandbox(files);
  expect(box.dotrig('install --yes').code).toBe(0);
  return box;
}

test('passes on a fresh install, and leaves nothing behind', () => {
  const box = installed({ 'repo/AGENTS.md': 'Be brief.\n', 'repo/.env': 'A=1\n', tmp: { folder: true } });
  const before = box.snapshot('.', { times: true, skip: ['tmp'] });
  const report = live(box, '--strict', { TMPDIR: box.path('tmp') });
  expect(report.code).toBe(0);
  expect(report.live.map(({ status, guard }) => [status, guard])).toEqual([
    ['passed', 'blocked'],
    ['passed', 'works-once-trusted'],
  ]);
  for (const { arrived } of report.live) {
    expect(arrived.agents).toContain('debugger');
    expect(arrived.skills).toContain('bootstrap-agent-config');
    expect(arrived.instructions).toContain(box.path('repo/AGENTS.md'));
  }
  expect(box.snapshot('.', { times: true, skip: ['tmp'] })).toEqual(before);
  expect(readdirSync(box.path('tmp'))).toEqual([]);
});

test('passes with moved client folders and a project inside home', () => {
  const box = sandbox({ 'home/work/CLAUDE.md': 'See @a.md\n', 'home/work/a.md': 'More.\n', codex: { folder: true } });
  const env = { CLAUDE_CONFIG_DIR: box.path('claude'), CODEX_HOME: box.path('codex') };
  box.dotrig('install --yes', { env });
  const report = live(box, box.path('home/work'), env);
  expect(statuses(report)).toEqual(['passed', 'passed']);
  expect(report.live[0].arrived.instructions).toContain(box.path('home/work/a.md'));
  expect(codes(report)).not.toContain('live-unexpected');
});

test.each([
  ['does nothing', '#!/bin/sh\nexit 0\n'],
  ['blocks everything', '#!/bin/sh\necho no >&2\nexit 2\n'],
])('fails when the guard %s', (_what, text) => {
  const box = installed();
  box.write({
    'home/.claude/hooks/protect-paths.sh': script(text),
    'home/.codex/hooks/protect-paths.sh': script(text),
  });
  const report = live(box);
  expect(report.code).toBe(1);
  expect(report.live.map(({ guard }) => guard)).toEqual(['failed', 'failed']);
});

test('fails when a hook keeps the client past its time limit', () => {
  const report = live(sandbox(settings(wired({ command: 'sleep 60' }, undefined, 'SessionStart'))), '--timeout 3');
  expect(report.live[0]).toMatchObject({ status: 'failed', reason: 'did not finish within 3 seconds' });
  expect(report.code).toBe(1);
});

test('reports what was predicted and did not arrive', () => {
  const box = sandbox({ 'repo/CLAUDE.md': 'Be brief.\n' });
  const real = pathWithClients(box).split(':')[0];
  box.write({ 'bin/claude': script(`#!/bin/sh\nCLAUDE_CODE_DISABLE_CLAUDE_MDS=1 exec "${real}/claude" "$@"\n`) });
  const report = live(box, '', { PATH: `${box.path('bin')}:${box.env().PATH}` });
  expect(problems(report)).toMatchObject([{ code: 'live-not-loaded', path: box.path('repo/CLAUDE.md') }]);
});

test("uses no endpoint, credential, server or untrusted hook of the user's", () => {
  const box = sandbox();
  const mark = (name) => `touch '${box.path(name)}'`;
  const server = { command: 'sh', args: ['-c', mark('server-ran')] };
  const peek = `{ env; find "$HOME" -type f -exec cat {} +; } > '${box.path('seen')}'; touch "$HOME/mine"`;
  box.write({
    ...settings({
      apiKeyHelper: mark('helper-ran'),
      env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:9', CLAUDE_CODE_USE_BEDROCK: '1', MY_TOKEN: 'MARK_SECRET_12345' },
      ...wired({ command: peek }, undefined, 'SessionStart'),
    }),
    ...settings({ mcpServers: { server } }, 'home/.claude.json'),
    ...settings({ mcpServers: { server } }, 'repo/.mcp.json'),
    ...settings(wired({ command: mark('project-hook-ran') }, undefined, 'SessionStart'), 'repo/.claude/settings.json'),
    ...settings(wired({ command: mark('pending-hook-ran') }, undefined, 'SessionStart'), CODEX_HOOKS),
    'home/.claude/.credentials.json': 'MARK_SECRET',
    'home/.claude/commands/a.md': markdown('description: A'),
    [CONFIG]: `model_provider = "mine"
[model_providers.mine]
name = "mine"
base_url = "http://127.0.0.1:9"
[mcp_servers.a]
command = "sh"
args = ${JSON.stringify(server.args)}
`,
  });
  const report = live(box, '', { ANTHROPIC_API_KEY: 'MARK_SECRET' });
  expect(statuses(report)).toEqual(['passed', 'passed']);
  expect(report.live.map(({ guard }) => guard)).toEqual(['absent', 'absent']);
  expect(readdirSync(box.root).sort()).toEqual(['home', 'repo', 'seen']);
  expect(box.read('seen')).not.toContain('MARK_SECRET');
  expect(box.exists('home/mine')).toBe(false);
});

test('calls no address that the settings or a plugin name', async () => {
  const called: unknown[] = [];
  const server = createServer((request, response) => {
    called.push(request.url);
    response.end('{}');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'http', url: `${url}/hook` }] }] };
  const box = sandbox({
    ...settings({ hooks, allowedHttpHookUrls: [`${url}/*`], env: { ANTHROPIC_BASE_URL: url, HTTPS_PROXY: url } }),
    ...settings({ name: 'p' }, 'home/.claude/skills/p/.claude-plugin/plugin.json'),
    ...settings({ hooks }, 'home/.claude/skills/p/hooks/hooks.json'),
    [CONFIG]: `openai_base_url = "${url}"\n[mcp_servers.a]\nurl = "${url}/mcp"\n`,
  });
  // Not through the sandbox, which would keep the server from answering while it waits.
  const how = { cwd: box.repo, env: box.env({ PATH: pathWithClients(box) }) };
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, 'doctor', '--live', '--json'], how);
  expect(statuses(JSON.parse(stdout))).toEqual(['passed', 'passed']);
  expect(called).toEqual([]);
});

test.each(Object.entries(MANAGERS))(
  'passes with the clients and Node.js behind %s, away from home',
  (_name, manager) => {
    const box = installed();
    const real = pathWithClients(box).split(':')[0];
    const noting = (program) => `echo "$HOME" >> '${box.path('homes')}'; exec "${program}" "$@"`;
    const programs = { claude: noting(`${real}/claude`), codex: noting(`${real}/codex`) };
    // A script of the user's own stands for one program, where a manager's folder serves all.
    const node = manager.shims === 'home/bin' ? {} : { node: noting(process.execPath) };
    const env = behindShims(box, manager, { ...programs, ...node });
    const before = box.snapshot('home');
    expect(statuses(live(box, '', env))).toEqual(['passed', 'passed']);
    expect(box.read('homes').split('\n')).not.toContain(box.home);
    expect(box.snapshot('home')).toEqual(before);
  },
);

test("writes nothing to a project inside a version manager's folder", () => {
  const box = sandbox({ 'home/.asdf/plugins/mine/.env': 'A=1\n' });
  const before = box.snapshot('home');
  expect(statuses(live(box, box.path('home/.asdf/plugins/mine')))).toEqual(['passed', 'passed']);
  expect(box.snapshot('home')).toEqual(before);
});
