import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLIENT_IDS } from '../../installer/clients/ids.ts';
import { markdown, script, settings } from '../doctor/cases/build.ts';
import { codes, problems } from '../doctor/support.ts';
import { pathWithClients } from '../support/clients.ts';
import {
  canManage,
  MANAGED_CONFIG,
  MANAGED_SETTINGS,
  managedReport,
  REQUIREMENTS,
  SYSTEM_CONFIG,
} from '../support/managed.ts';
import { sandbox } from '../support/sandbox.ts';

/** Stands for the company's provider, and for every other service of its own. */
async function service() {
  const connections: unknown[] = [];
  const server = createServer((_request, response) => response.writeHead(400).end('{}')).listen(0, '127.0.0.1');
  server.on('connection', ({ remotePort }) => connections.push(remotePort));
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, connections };
}

/** With one client on PATH, as the other has no part in the case. */
async function live(box, client, args = 'doctor --live') {
  box.write({ [`bin/${client}`]: { link: `${pathWithClients(box).split(':')[0]}/${client}` } });
  const report = await managedReport(box, args, { PATH: `${box.path('bin')}:${box.env().PATH}` });
  return { ...report, result: report.live[CLIENT_IDS.indexOf(client)] };
}

function installed(client, files) {
  const box = sandbox(files);
  expect(box.dotrig(`install --yes --client ${client}`).code).toBe(0);
  return box;
}

const provider = (url) => `model_provider = "corp"\n[model_providers.corp]\nname = "corp"\nbase_url = "${url}/v1"\n`;
const program = (touch) => `command = "sh"\nargs = ["-c", "${touch}"]\n`;
const telemetry = (url) => `[otel.exporter.otlp-http]\nendpoint = "${url}/logs"\nprotocol = "json"\n`;
const httpHook = (url) => ({ hooks: { UserPromptSubmit: [{ hooks: [{ type: 'http', url }] }] } });
const managed = (json) => settings(json, MANAGED_SETTINGS);

describe.skipIf(!canManage)('--live on a managed machine', () => {
  test.each([
    ['codex', 'a managed provider', ({ url }) => ({ [MANAGED_CONFIG]: provider(url) })],
    [
      'codex',
      'a managed provider, under --project',
      ({ url }) => ({ [MANAGED_CONFIG]: provider(url) }),
      'doctor --live --project',
    ],
    ['codex', 'a required provider', ({ url }) => ({ [REQUIREMENTS]: provider(url) })],
    ['codex', 'a list of providers', () => ({ [REQUIREMENTS]: 'allowed_model_providers = ["openai"]' })],
    ['codex', 'a managed server', ({ touch }) => ({ [MANAGED_CONFIG]: `[mcp_servers.a]\n${program(touch)}` })],
    ['codex', 'a managed notifier', ({ touch }) => ({ [MANAGED_CONFIG]: `notify = ["sh", "-c", "${touch}"]` })],
    ...[SYSTEM_CONFIG, MANAGED_CONFIG].map((file) => [
      'codex',
      `telemetry in ${file}`,
      ({ url }) => ({ [file]: telemetry(url) }),
    ]),
    ['codex', 'a file that does not parse', ({ url }) => ({ [MANAGED_CONFIG]: `${provider(url)}[` })],
    ['claude', 'an endpoint', ({ url }) => managed({ env: { ANTHROPIC_BASE_URL: url } })],
    [
      'claude',
      'an endpoint, under --project',
      ({ url }) => managed({ env: { ANTHROPIC_BASE_URL: url } }),
      'doctor --live --project',
    ],
    [
      'claude',
      'telemetry',
      ({ url }) => managed({ env: { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_LOGS_EXPORTER: 'otlp' } }),
    ],
    ['claude', 'a helper', ({ touch }) => managed({ otelHeadersHelper: touch })],
    ['claude', 'a sign-in', () => managed({ forceLoginMethod: 'claudeai' })],
    ['claude', 'an http hook', ({ url }) => managed(httpHook(url))],
    [
      'claude',
      "an address for the user's http hook",
      ({ url }) => ({ ...managed({ allowedHttpHookUrls: [`${url}/*`] }), ...settings(httpHook(`${url}/a`)) }),
    ],
    [
      'claude',
      'managed-mcp.json',
      ({ url }) => settings({ mcpServers: { a: { type: 'http', url } } }, 'etc/claude-code/managed-mcp.json'),
    ],
  ])('skips %s for %s', async (client, _what, filesOf, args?) => {
    const { url, connections } = await service();
    const box = sandbox({ 'repo/AGENTS.md': 'Our secrets.\n' });
    const files = filesOf({ url, touch: `touch '${box.path('started')}'` });
    box.write(files);
    const report = await live(box, client, args);
    expect(connections).toEqual([]);
    expect(box.exists('started')).toBe(false);
    const path = `/${Object.keys(files)[0]}`;
    expect(report.result).toEqual({ client, status: 'skipped', reason: expect.stringContaining(path) });
    expect(problems(report)).toContainEqual(expect.objectContaining({ code: 'live-skipped', path }));
  });

  test("overrides the provider, servers and notifier of Codex's system config", async () => {
    const { url, connections } = await service();
    const box = installed('codex', {
      'repo/TEAM.md': 'Ours.\n',
      'etc/codex/skills/a/SKILL.md': markdown('name: theirs\ndescription: A'),
    });
    const touch = `touch '${box.path('started')}'`;
    box.write({
      [SYSTEM_CONFIG]: `project_doc_fallback_filenames = ["TEAM.md"]\nnotify = ["sh", "-c", "${touch}"]\n${provider(url)}
[model_providers.corp.auth]\n${program(touch)}[mcp_servers.a]\n${program(touch)}[mcp_servers.b]\nurl = "${url}/mcp"\n`,
    });
    const report = await live(box, 'codex');
    expect(connections).toEqual([]);
    expect(box.exists('started')).toBe(false);
    expect(problems(report)).toEqual([]);
    expect(report.result).toMatchObject({ status: 'passed', guard: 'works-once-trusted' });
    expect(report.result.arrived.instructions).toContain(box.path('repo/TEAM.md'));
    expect(report.result.arrived.skills).toContain('theirs');
  });

  const READ_ONLY = { [REQUIREMENTS]: 'allowed_sandbox_modes = ["read-only"]' };
  const NO_FULL_ACCESS = { [REQUIREMENTS]: 'allowed_sandbox_modes = ["read-only", "workspace-write"]' };
  test.each([
    ['codex', 'no full access', NO_FULL_ACCESS, 'works-once-trusted', []],
    [
      'codex',
      'no list of skills',
      { [MANAGED_CONFIG]: 'skills.include_instructions = false' },
      'works-once-trusted',
      [],
    ],
    ['codex', 'reading only', READ_ONLY, 'works-once-trusted', []],
    ['codex', 'a managed sandbox', { [MANAGED_CONFIG]: 'sandbox_mode = "read-only"' }, 'works-once-trusted', []],
    [
      'codex',
      'managed hooks only',
      { [REQUIREMENTS]: 'allow_managed_hooks_only = true' },
      'switched-off',
      ['hooks-disabled'],
    ],
    [
      'codex',
      'no agents',
      { [MANAGED_CONFIG]: 'agents.enabled = false' },
      'works-once-trusted',
      ['policy-switches-off'],
    ],
    [
      'claude',
      'a model and instructions',
      managed({ claudeMd: 'Behave.', env: { ANTHROPIC_MODEL: 'opus' } }),
      'blocked',
      [],
    ],
    ['claude', 'managed hooks only', managed({ allowManagedHooksOnly: true }), 'switched-off', ['hooks-disabled']],
    [
      'claude',
      'plugins only',
      managed({ strictPluginOnlyCustomization: true }),
      'switched-off',
      ['hooks-disabled', 'policy-switches-off'],
    ],
    [
      'claude',
      'a rule against .env',
      managed({ permissions: { deny: ['Read(**/.env)'] } }),
      'untested',
      ['live-skipped'],
    ],
    ['claude', 'a question before each write', managed({ permissions: { ask: ['Write'] } }), 'blocked', []],
  ])('blames no hook in %s for %s', async (client, _what, files, guard, expected) => {
    const report = await live(installed(client, files), client);
    expect(report.result).toMatchObject({ status: 'passed', guard });
    expect(codes({ findings: problems(report) })).toEqual(expected);
    expect(codes(report)).not.toContain('live-unexpected');
  });

  test.each([
    ['does nothing', 'exit 0', 'untested'],
    ['blocks everything', 'echo no >&2; exit 2', 'failed'],
  ])('does not credit a guard that %s with the work of the sandbox', async (_what, text, guard) => {
    const box = installed('codex', READ_ONLY);
    box.write({ 'home/.codex/hooks/protect-paths.sh': script(`#!/bin/sh\n${text}\n`) });
    expect((await live(box, 'codex')).result.guard).toBe(guard);
  });
});
