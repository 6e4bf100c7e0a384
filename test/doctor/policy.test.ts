import { describe, expect, test } from 'vitest';
import { examine } from '../../installer/doctor/examine.ts';
import { whyNotToStart } from '../../installer/doctor/live/skip-reason.ts';
import { machineOf } from '../model/policies.ts';
import { inProcess } from '../support/in-process.ts';
import {
  canManage,
  MANAGED_CONFIG,
  MANAGED_SETTINGS,
  managedDotrig,
  managedReport,
  REQUIREMENTS,
  SYSTEM_CONFIG,
} from '../support/managed.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';
import { CODEX_HOOKS, CONFIG, GUARD, markdown, REFUSING, script, settings, wired } from './cases/build.ts';
import { codes, problems } from './support.ts';

const managed = (json) => settings(json, MANAGED_SETTINGS);
const flowing = (text) => text.replace(/\s+/g, ' ');
const PROVIDER = '[model_providers.corp]\nname = "corp"\nbase_url = "http://127.0.0.1/v1"\n';

async function examined(files) {
  const box = sandbox(files, { git: false });
  return { box, ...(await examine(inProcess(box).context, '.', machineOf(box))) };
}

describe.skipIf(!canManage)('on a managed machine', () => {
  oneIn(9, test).each([
    ['codex', { [REQUIREMENTS]: 'allow_managed_hooks_only = true' }, 'hooks-disabled', "hooks. dotrig's guard"],
    ['codex', { [REQUIREMENTS]: '[features]\nhooks = false' }, 'hooks-disabled', "hooks. dotrig's guard"],
    ['codex', { [SYSTEM_CONFIG]: '[features]\nhooks = false' }, 'hooks-disabled', "hooks. dotrig's guard"],
    ['codex', { [MANAGED_CONFIG]: '[agents]\nenabled = false' }, 'policy-switches-off', 'your agents'],
    ['claude', managed({ allowManagedHooksOnly: true }), 'hooks-disabled', "hooks. dotrig's guard"],
    ['claude', managed({ disableAllHooks: true }), 'hooks-disabled', "status line. dotrig's guard"],
    ['claude', managed({ strictPluginOnlyCustomization: ['agents'] }), 'policy-switches-off', 'your agents'],
    ['claude', managed({ strictPluginOnlyCustomization: ['skills'] }), 'policy-switches-off', 'your skills'],
    ['claude', managed({ allowManagedPermissionRulesOnly: true }), 'policy-switches-off', 'deny rules'],
  ])('every install, and doctor, warn: %s, %j', async (client, files, code, words) => {
    const box = sandbox(files);
    const path = `/${Object.keys(files)[0]}`;
    for (const outcome of ['Installed.', 'Everything is in place.']) {
      const { output } = await managedDotrig(box, `install --yes --client ${client}`);
      expect(output).toMatch(new RegExp(`warning ${path}:\\d+ \\[${code}\\]`));
      expect(flowing(output)).toContain(words);
      expect(output).toContain(outcome);
      if (code === 'hooks-disabled') expect(output).not.toContain('trust the hooks');
    }
    const report = await managedReport(box, 'doctor');
    expect(problems(report)).toMatchObject([{ code, path, message: expect.stringContaining(words) }]);
    expect(codes(report).includes('hook-untrusted')).toBe(client === 'codex' && code !== 'hooks-disabled');
  });

  test('install is quiet about a policy that costs nothing', SWEEP, async () => {
    const box = sandbox({
      ...managed({ allowManagedHooksOnly: true }),
      [SYSTEM_CONFIG]: PROVIDER,
      [CONFIG]: 'model_provider = "corp"\n',
    });
    const { code, output } = await managedDotrig(box, 'install --yes --skip hooks');
    expect(code).toBe(0);
    expect(output).not.toMatch(/^(?:warning|error)/m);
  });

  test("--fix offers and makes no change to an administrator's files, whichever way leads to them", async () => {
    const box = sandbox({
      [MANAGED_CONFIG]: 'profile = "a"\n',
      [SYSTEM_CONFIG]: '[profiles.a]\nmodel = "gpt-6-sol"\n',
      'etc/codex/skills/a/SKILL.md': `\uFEFF${markdown('description: A')}`,
      'etc/codex/hooks.json': '{ "hooks": {}, }',
      'etc/claude-code/shared.json': '{ "model": "opus", }',
      'home/.claude/settings.json': { link: '/etc/claude-code/shared.json' },
      'opt/audit.sh': script(REFUSING, '644'),
    });
    box.write(managed(wired({ command: box.path('opt/audit.sh') })));
    const before = box.snapshot();
    const report = await managedReport(box, 'doctor --fix --yes');
    expect(problems(report).map(({ fixable }) => fixable)).toEqual(Array(6).fill(false));
    expect(box.snapshot()).toEqual(before);
  });

  test('a skipped trial does not look like a pass', SWEEP, async () => {
    const box = sandbox({
      [MANAGED_CONFIG]: `model_provider = "corp"\n${PROVIDER}`,
      'bin/codex': script('#!/bin/sh\n'),
    });
    const { code, stdout } = await managedDotrig(box, 'doctor --live --strict', {
      PATH: `${box.path('bin')}:${box.env().PATH}`,
    });
    expect(flowing(stdout)).toContain(`Codex, live: skipped, as /${MANAGED_CONFIG} sets \`model_provider\``);
    expect(stdout).not.toContain('No problems found');
    expect(code).toBe(1);
  });
});

test('--live says which clients it did not find', () => {
  expect(sandbox().dotrig('doctor --live').stdout).toContain(
    'what Claude Code and Codex would load (--live did not try)',
  );
});

test.each([
  ["the system's provider, chosen by the user", { [SYSTEM_CONFIG]: PROVIDER, [CONFIG]: 'model_provider = "corp"' }],
  ['a required provider, chosen by the user', { [REQUIREMENTS]: PROVIDER, [CONFIG]: 'model_provider = "corp"' }],
  [
    "a model of the system's provider",
    { [SYSTEM_CONFIG]: `model_provider = "corp"\n${PROVIDER}`, [CONFIG]: 'model = "ours"' },
  ],
  [
    "one key of the system's server",
    { [SYSTEM_CONFIG]: '[mcp_servers.a]\ncommand = "sh"', [CONFIG]: '[mcp_servers.a]\nenabled = false' },
  ],
  ['a list of allowed servers', { [REQUIREMENTS]: '[mcp_servers.a.identity]\ncommand = "sh"' }],
  ['a lock on hooks that nobody has', managed({ allowManagedHooksOnly: 'true' })],
  ['a managed config that does not parse', { [MANAGED_CONFIG]: '[' }, 'codex-config-syntax'],
  ['a requirement of the wrong type', { [REQUIREMENTS]: 'allow_managed_hooks_only = "yes"' }, 'codex-config-value'],
  ["the system's rules", { 'etc/codex/rules/a.rules': 'prefix_rule(' }, 'codex-rules-syntax'],
  [
    'the old name of the feature',
    { [CONFIG]: '[features]\ncodex_hooks = false', ...GUARD, ...settings(wired({}), CODEX_HOOKS) },
    'hooks-disabled',
  ],
])('doctor on %s', async (_what, files, code?) => {
  const { box, findings } = await examined(files);
  expect(problems({ findings })).toMatchObject(code ? [{ code, path: box.path(Object.keys(files)[0]) }] : []);
  expect(codes({ findings })).not.toContain('hook-untrusted');
});

test.each([
  ['claude', 'Library/Managed Preferences/com.anthropic.claudecode.plist', ''],
  ['claude', 'Library/Managed Preferences/me/com.anthropic.claudecode.plist', ''],
  ['claude', 'mnt/c/Program Files/ClaudeCode/managed-settings.json', '{}'],
  ['codex', 'Library/Managed Preferences/me/com.openai.codex.plist', ''],
  ['codex', 'home/Library/Preferences/com.openai.codex.plist', 'bplist00\0config_toml_base64'],
])('names the policy of %s in %s, and does not start that client', async (client, path, text) => {
  const { box, scope, findings } = await examined({ [path]: text });
  expect(findings).toContainEqual(expect.objectContaining({ code: 'policy-unread', path: box.path(path) }));
  expect(['claude', 'codex'].filter((id) => whyNotToStart(scope, id))).toEqual([client]);
});

test.each([
  ['claude', true, { 'etc/claude-code/managed-settings.d/a.json': '{' }],
  ['claude', true, { [MANAGED_SETTINGS]: { folder: true } }],
  ['claude', true, managed({ env: { https_proxy: 'http://127.0.0.1' } })],
  ['claude', true, managed({ policyHelper: { path: '/opt/policy' } })],
  ['claude', true, managed({ managedMcpServers: { a: { type: 'http', url: 'https://127.0.0.1' } } })],
  ['claude', true, managed({ keyOfANewerClient: 1 })],
  ['claude', false, managed({ _comment: 'Ours', enabledPlugins: { a: false }, allowedHttpHookUrls: ['https://*'] })],
  ['codex', true, { [REQUIREMENTS]: '[config_server]\nbase_url = "https://127.0.0.1"' }],
  ['codex', true, { [SYSTEM_CONFIG]: 'cli_auth_credentials_store = "keyring"' }],
  ['codex', true, { [SYSTEM_CONFIG]: '[otel]\nenabled = false\nexporter = "statsig"' }],
  ['codex', true, { [MANAGED_CONFIG]: 'experimental_realtime_ws_base_url = "wss://127.0.0.1"' }],
  [
    'codex',
    false,
    {
      [MANAGED_CONFIG]:
        'analytics.enabled = false\notel.exporter = "none"\n[mcp_servers.a]\ncommand = "sh"\nenabled = false',
    },
  ],
  ['codex', false, { 'home/Library/Preferences/com.openai.codex.plist': 'bplist00\0NSWindow Frame' }],
])('%s is left out of --live: %s, for %j', async (client, isLeftOut, files) => {
  const { box, scope } = await examined(files);
  expect(whyNotToStart(scope, client)?.place.path).toBe(isLeftOut ? box.path(Object.keys(files)[0]) : undefined);
});
