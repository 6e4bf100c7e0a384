// Each row is `[name, files, lost]`: what a policy takes from a home that has one of everything. policy.test.ts puts the
// rows to the model, and test/clients/policy.test.ts to the real clients.
import { loadSetup } from '../../installer/clients/setup.ts';
import { startAt } from '../../installer/clients/start.ts';
import { CODEX_HOOKS, CONFIG, markdown, SETTINGS, settings, wired } from '../doctor/cases/build.ts';
import { inProcess } from '../support/in-process.ts';
import { MANAGED_CONFIG, MANAGED_SETTINGS, REQUIREMENTS, SYSTEM_CONFIG } from '../support/managed.ts';

/** Each hook and server leaves a file of its name in home. */
const mark = (name) => `touch "$HOME/${name}"`;
const hook = (name) => wired({ command: mark(name) }, undefined, 'SessionStart');
const defined = (name) => markdown(`name: ${name}\ndescription: The ${name}`);
const role = (name) => `name = "${name}"\ndescription = "The ${name}"\ndeveloper_instructions = "Do it."\n`;
const tomlHook = (name) => `[[hooks.SessionStart]]\nhooks = [{ type = "command", command = '${mark(name)}' }]\n`;

const USER = { ...hook('my-hook'), permissions: { deny: ['Edit(**/my-rule)'] } };
const DROP_IN = 'etc/claude-code/managed-settings.d/a.json';
const managed = (json) => settings({ ...hook('their-hook'), ...json }, MANAGED_SETTINGS);
const pluginsOnly = (value) => managed({ strictPluginOnlyCustomization: value });

const PLUGIN = 'my-plugin-hook my:agent';
const SURFACES = `my-hook my-agent my-skill my-command my-server ${PLUGIN}`;

export const POLICIES = {
  claude: {
    everything: `${SURFACES} my-rule their-hook their-agent their-skill`,
    files: {
      ...settings(USER),
      ...managed({}),
      ...settings(
        { mcpServers: { 'my-server': { command: 'sh', args: ['-c', mark('my-server')] } } },
        'home/.claude.json',
      ),
      ...settings({ name: 'my' }, 'home/.claude/skills/p/.claude-plugin/plugin.json'),
      ...settings(hook('my-plugin-hook'), 'home/.claude/skills/p/hooks/hooks.json'),
      'home/.claude/skills/p/agents/agent.md': defined('agent'),
      'home/.claude/agents/a.md': defined('my-agent'),
      'home/.claude/skills/my-skill/SKILL.md': defined('my-skill'),
      'home/.claude/commands/my-command.md': defined('my-command'),
      'etc/claude-code/.claude/agents/a.md': defined('their-agent'),
      'etc/claude-code/.claude/skills/their-skill/SKILL.md': defined('their-skill'),
    },
    rows: [
      ['no switch', {}, ''],
      ...[true, 'true', 'yes'].map((value) => [
        `allowManagedHooksOnly: ${JSON.stringify(value)}`,
        managed({ allowManagedHooksOnly: value }),
        'my-hook my-plugin-hook',
      ]),
      ...[false, 'false', null].map((value) => [
        `allowManagedHooksOnly: ${JSON.stringify(value)}`,
        managed({ allowManagedHooksOnly: value }),
        '',
      ]),
      ['a managed disableAllHooks', managed({ disableAllHooks: true }), 'my-hook my-plugin-hook their-hook'],
      ['a disableAllHooks in quotes', managed({ disableAllHooks: 'true' }), ''],
      ["the user's disableAllHooks", settings({ ...USER, disableAllHooks: true }), 'my-hook my-plugin-hook'],
      ['allowManagedPermissionRulesOnly', managed({ allowManagedPermissionRulesOnly: true }), 'my-rule'],
      ...[true, 'hooks', 'false'].map((value) => [
        `plugins only: ${JSON.stringify(value)}`,
        pluginsOnly(value),
        SURFACES,
      ]),
      ...[false, [], ['commands']].map((value) => [`plugins only: ${JSON.stringify(value)}`, pluginsOnly(value), '']),
      ['plugins only: hooks', pluginsOnly(['hooks']), `my-hook ${PLUGIN}`],
      ['plugins only: agents', pluginsOnly(['agents', 'other']), `my-agent ${PLUGIN}`],
      ['plugins only: skills', pluginsOnly(['skills']), `my-skill my-command ${PLUGIN}`],
      ['plugins only: mcp', pluginsOnly(['mcp']), `my-server ${PLUGIN}`],
      [
        'lists in two files',
        { ...pluginsOnly(['hooks']), ...settings({ strictPluginOnlyCustomization: ['agents'] }, DROP_IN) },
        `my-hook my-agent ${PLUGIN}`,
      ],
      [
        'a later file that lifts a lock',
        { ...managed({ allowManagedHooksOnly: true }), ...settings({ allowManagedHooksOnly: false }, DROP_IN) },
        '',
      ],
      [
        "locks in the user's file",
        settings({ ...USER, allowManagedHooksOnly: true, strictPluginOnlyCustomization: true }, SETTINGS),
        '',
      ],
      ['a list of marketplaces', managed({ strictKnownMarketplaces: [] }), PLUGIN],
      ['a list of marketplaces with skills/', managed({ strictKnownMarketplaces: [{ source: 'skills-dir' }] }), ''],
      ['skills/ blocked', managed({ blockedMarketplaces: [{ source: 'skills-dir' }] }), PLUGIN],
      ['a denied server', managed({ deniedMcpServers: [{ serverName: 'my-server' }] }), 'my-server'],
      ...[false, true].map((allowManagedMcpServersOnly) => [
        `a server that only the user allows, with allowManagedMcpServersOnly: ${allowManagedMcpServersOnly}`,
        {
          ...managed({ allowedMcpServers: [], allowManagedMcpServersOnly }),
          ...settings({ ...USER, allowedMcpServers: [{ serverName: 'my-server' }] }),
        },
        allowManagedMcpServersOnly ? 'my-server' : '',
      ]),
      ['managed-mcp.json', settings({ mcpServers: {} }, 'etc/claude-code/managed-mcp.json'), 'my-server'],
    ],
  },
  codex: {
    everything: 'my-hook my-agent my-skill their-hook their-agent their-skill',
    files: {
      ...settings(hook('my-hook'), CODEX_HOOKS),
      ...settings(hook('their-hook'), 'etc/codex/hooks.json'),
      'home/.codex/agents/a.toml': role('my-agent'),
      'home/.agents/skills/a/SKILL.md': defined('my-skill'),
      'etc/codex/agents/a.toml': role('their-agent'),
      'etc/codex/skills/a/SKILL.md': defined('their-skill'),
    },
    rows: [
      ['no switch', {}, ''],
      ['allow_managed_hooks_only', { [REQUIREMENTS]: 'allow_managed_hooks_only = true' }, 'my-hook'],
      ['that key in a config file', { [MANAGED_CONFIG]: 'allow_managed_hooks_only = true' }, ''],
      ...[SYSTEM_CONFIG, MANAGED_CONFIG, REQUIREMENTS].map((file) => [
        `a hook in ${file}`,
        { 'etc/codex/hooks.json': '{}', [file]: tomlHook('their-hook') },
        '',
      ]),
      ...[SYSTEM_CONFIG, CONFIG, MANAGED_CONFIG, REQUIREMENTS].flatMap((file) =>
        ['hooks', 'codex_hooks'].map((key) => [
          `${key} in ${file}`,
          { [file]: `features.${key} = false` },
          'my-hook their-hook',
        ]),
      ),
      ['feature_requirements', { [REQUIREMENTS]: 'feature_requirements.hooks = false' }, 'my-hook their-hook'],
      [
        'the user over the system',
        { [SYSTEM_CONFIG]: 'features.hooks = false', [CONFIG]: 'features.hooks = true' },
        '',
      ],
      [
        'the managed file over the user',
        { [MANAGED_CONFIG]: 'features.hooks = false', [CONFIG]: 'features.hooks = true' },
        'my-hook their-hook',
      ],
      [
        'the new name over the old',
        { [SYSTEM_CONFIG]: 'features.hooks = true', [CONFIG]: 'features.codex_hooks = false' },
        '',
      ],
      [
        'a requirement over both',
        { [REQUIREMENTS]: 'features.codex_hooks = true', [CONFIG]: 'features.hooks = false' },
        '',
      ],
      ['agents.enabled', { [MANAGED_CONFIG]: 'agents.enabled = false' }, 'my-agent their-agent'],
      [
        'agents.enabled under multi_agent_v2',
        { [MANAGED_CONFIG]: 'agents.enabled = false', [CONFIG]: 'features.multi_agent_v2 = true' },
        '',
      ],
    ],
  },
};

export const wordsOf = (text) => text.split(' ').filter(Boolean).sort();

export const machineOf = (box) => ({ systemRoot: box.root, managedDir: box.path('etc/claude-code') });

/** The names in `everything` that the model does not have in effect. Trust is taken as given. */
export function lostInModel(box, client) {
  const config = loadSetup(startAt(inProcess(box).context, box.repo, machineOf(box)))[client];
  const items = [
    config.hooks(),
    config.definitions(),
    config.rules?.() ?? [],
    config.otherFiles().flatMap(({ servers }) => servers),
  ];
  const kept = items
    .flat()
    .filter(({ ignored }) => !ignored || ignored.why === 'untrusted')
    .map(({ name, handler, text }) => name ?? /([\w-]+)["')]$/.exec(handler?.command ?? text)[1]);
  return wordsOf(POLICIES[client].everything).filter((name) => !kept.includes(name));
}
