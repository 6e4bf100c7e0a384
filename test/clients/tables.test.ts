// The tables in installer/clients/, compared with what the pinned clients have.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { BUNDLED_SKILLS, COMMAND_ALIASES } from '../../installer/clients/claude/generated.ts';
import { CLAUDE_EVENTS, CLAUDE_HOOK_TYPES } from '../../installer/clients/claude/hooks.ts';
import {
  BUILT_IN_AGENTS,
  BUILT_IN_COMMANDS,
  BUILT_IN_STYLES,
  CLAUDE_TOOLS,
  MODEL_ALIASES,
  RETIRED_TOOLS,
} from '../../installer/clients/claude/names.ts';
import { CLAUDE_HOOK_GRAMMAR } from '../../installer/clients/claude/read-hooks.ts';
import { CLAUDE_SETTINGS } from '../../installer/clients/claude/schema.ts';
import { CODEX_TOOLS } from '../../installer/clients/codex/generated.ts';
import { CODEX_EVENTS, CODEX_HOOK_TYPES } from '../../installer/clients/codex/hooks.ts';
import { CODEX_CATALOG } from '../../installer/clients/codex/models.ts';
import { BUILT_IN_PROVIDERS, CODEX_CONFIG } from '../../installer/clients/codex/schema.ts';
import { launch } from '../../installer/clients/driver/launch.ts';
import { CLIENT_IDS } from '../../installer/clients/ids.ts';
import { names } from '../../installer/clients/shape.ts';
import { askClaude, OFFLINE } from '../../scripts/tables/ask.ts';
import { sessionNames } from '../../scripts/tables/claude.ts';
import { settingsSchema, trySettings } from '../../scripts/tables/claude-settings.ts';
import { offeredTools, protocolTypes } from '../../scripts/tables/codex.ts';
import { generate, generatedFile } from '../../scripts/tables/generate.ts';
import { declaredShape } from '../../scripts/tables/json-schema.ts';
import { CONFIG } from '../doctor/cases/build.ts';
import { askCodex, claude, launchOf } from '../support/clients.ts';
import { PACKAGE, sandbox } from '../support/sandbox.ts';
import { screenAfter } from '../support/screen.ts';
import { KEYS, terminal } from '../support/terminal.ts';

/** Built-in commands that doctor lets a user replace without a warning. A new one goes here or in BUILT_IN_COMMANDS. */
const MINOR_COMMANDS = names(`
  __remote-workflow add-dir auto-mode-setup autocompact background branch btw bug cd color context copy diff export fast
  feedback focus fork goal heapdump ide insights keybindings list-agents memory mobile plan plugin powerup radio recap
  release-notes reload-plugins reload-skills rename sandbox scroll-speed security-review skills status statusline
  stickers subtask tasks team-onboarding terminal-setup theme tui workflow-launch-exec workflows`);

const run = (box, client, ...args) => launch(launchOf(box, client), args, OFFLINE);
const fresh = (client) => launchOf(sandbox(), client);
const sdkText = (name) => readFileSync(join(inject('sdk'), name), 'utf8');
const sorted = (list) => [...new Set<string>(list)].sort((a, b) => a.localeCompare(b));
const without = (list, known) => sorted(list).filter((name) => !known.includes(name));
const everyKey = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

/** An empty list fails too, since it means that the client's output was misread. */
function expectKnown(found, known) {
  expect(found).not.toEqual([]);
  expect(without(found, known)).toEqual([]);
}

test.each(CLIENT_IDS)('%s/generated.ts is what `npm run tables` writes', { timeout: 600_000 }, async (id) => {
  expect(readFileSync(join(PACKAGE, generatedFile(id)), 'utf8')).toBe(await generate(id, fresh(id)));
});

describe('Claude Code', () => {
  const settingsKeys = Object.keys(CLAUDE_SETTINGS.keys);

  test('has no key in its schema that the tables lack, at any depth', async () => {
    const lacking = (schema, shape, path) => {
      const table = shape.either?.find((option) => option.keys) ?? shape;
      if (!table.keys || table.others) return [];
      return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) =>
        table.keys[key] ? lacking(inner, table.keys[key], `${path}${key}.`) : path + key,
      );
    };
    const schema = await settingsSchema(fresh('claude'));
    expect(schema.properties).toHaveProperty('permissions.properties.deny');
    expect(lacking(schema, CLAUDE_SETTINGS, '')).toEqual([]);
  });

  test('has no key in the SDK that the tables lack', () => {
    const [body] = /(?<=interface Settings \{)[^]*?^\}/m.exec(sdkText('sdk.d.ts'));
    expectKnown(body.match(/(?<=^ {4})[\w$]+(?=\??:)/gm) ?? [], settingsKeys);
  });

  // Nothing lists these keys, so each word in the SDK's code is tried as one. The client keeps an unknown key as it is,
  // and rejects or drops a bad value under a key that it reads.
  test('reads no key outside its schema that the tables lack', () => {
    const how = fresh('claude');
    const words = without(sdkText('sdk.mjs').match(/\b[a-z][A-Za-z\d]{3,50}\b/g), settingsKeys);
    const candidates = words.filter((word) => !(word in Object.prototype));
    expect(candidates.length).toBeGreaterThan(1000);
    for (const value of [[[]], 1.5]) {
      const { effective, rejected } = trySettings(how, everyKey(candidates, value));
      expect(rejected).toEqual([]);
      expect(without(candidates, Object.keys(effective))).toEqual([]);
    }
  });

  test.each([['text'], [true], [1.5], [null], [[[]]]])('forgives %j where the tables take anything', (value) => {
    const lenient = settingsKeys.filter((key) => CLAUDE_SETTINGS.keys[key] === 'any');
    const { effective, rejected } = trySettings(fresh('claude'), { ...everyKey(lenient, value), model: 'marker' });
    expect(rejected).toEqual([]);
    expect(effective).toHaveProperty('model', 'marker');
  });

  test('has the recorded hook events, types and fields', async () => {
    const { propertyNames, additionalProperties } = (await settingsSchema(fresh('claude'))).properties.hooks;
    expect(sorted(CLAUDE_EVENTS)).toEqual(sorted(propertyNames.enum));
    const group = additionalProperties.items.properties;
    expect(sorted(Object.keys(CLAUDE_HOOK_GRAMMAR.group.keys))).toEqual(sorted(Object.keys(group)));
    const types = group.hooks.items.anyOf.map(({ properties: { type, ...fields }, required }) => {
      const shapes = Object.entries(fields).map(([key, field]) => [key, declaredShape(field)]);
      const keys = { ...Object.fromEntries(shapes), type: 'string' };
      return [type.const, { keys, required: required.filter((key) => key !== 'type'), partial: true }];
    });
    expect(CLAUDE_HOOK_TYPES).toEqual(Object.fromEntries(types));
  });

  test('offers no tool that the tables lack', async () => {
    expectKnown((await sessionNames(fresh('claude'))).tools, CLAUDE_TOOLS);
  });

  test('has no tool or alias in the SDK that the tables lack', async () => {
    const sdk = await import(join(inject('sdk'), 'sdk.mjs'));
    const known = [...CLAUDE_TOOLS, 'TodoWrite'];
    expectKnown(sdk.BUILTIN_TOOL_NAMES, known);
    expectKnown(Object.keys(sdk.LEGACY_TOOL_NAME_ALIASES), known);
    // The input types are named after the tools, though not exactly.
    const [union] = /(?<=type ToolInputSchemas =)[^;]*/.exec(sdkText('sdk-tools.d.ts'));
    const bare = (name) => name.replace(/^File|_|Tool$/g, '').toLowerCase();
    expectKnown(union.match(/\w+(?=Input\b)/g).map(bare), [...known.map(bare), 'mcp']);
  });

  test('knows every recorded tool', async () => {
    const box = sandbox();
    // The client's check for unknown names misses these, unless the session has them.
    const addedLater = names('RefreshMcpTools StructuredOutput SubagentHandback');
    const rules = [...without(CLAUDE_TOOLS, addedLater), 'NoSuchTool'].join();
    await claude(box, { args: ['--debug-file', box.path('debug.log'), '--disallowedTools', rules] });
    expect(box.read('debug.log').match(/\w+(?=" matches no known tool)/g)).toEqual(['NoSuchTool']);
  });

  test('offers no retired tool', async () => {
    const { init } = await claude(sandbox(), { args: ['--tools', [...RETIRED_TOOLS.keys(), 'WebFetch'].join()] });
    expect(init.tools).toEqual(['WebFetch']);
  });

  test('has the recorded agents, styles and models', () => {
    const { agents, available_output_styles, models } = askClaude(fresh('claude'), 'initialize');
    expect(sorted(BUILT_IN_AGENTS)).toEqual(sorted(agents.map(({ name }) => name)));
    expect(sorted(BUILT_IN_STYLES)).toEqual(sorted(available_output_styles));
    expectKnown(
      models.map(({ value }) => value),
      [...MODEL_ALIASES, 'default'],
    );
  });

  /** Most commands exist only in an interactive session, where nothing but /help lists them. */
  async function commandsInHelp() {
    const box = sandbox();
    const state = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ['stand-in'] },
      projects: { [box.repo]: { hasTrustDialogAccepted: true } },
    };
    box.write({ 'home/.claude.json': JSON.stringify(state) });
    const env = { ...OFFLINE, ANTHROPIC_BASE_URL: OFFLINE.HTTP_PROXY, ANTHROPIC_API_KEY: 'stand-in', TMPDIR: box.root };
    const session = terminal(box, ['/help'], {
      program: launchOf(box, 'claude').command,
      env,
      columns: 160,
      rows: 400,
    });
    // screenAfter knows only relative moves.
    const toRelative = (_move, row, column) => `\u001b[999F${'\n'.repeat((row || 1) - 1)}\u001b[${column || 1}G`;
    const screen = () => screenAfter(session.raw().replace(/\u001b\[(\d*);?(\d*)H/g, toRelative), 160);
    const shown = (text) => expect.poll(screen, { timeout: 40_000, interval: 250 }).toContain(text);
    await shown('to switch');
    session.send(KEYS.tab);
    await shown('to navigate');
    const [, list] = screen().split('type to search');
    return list.match(/(?<=^[ ❯]*\/)[\w-]+/gm);
  }

  test('has the recorded commands, bundled skills and aliases', async () => {
    const { commands } = askClaude(fresh('claude'), 'initialize');
    const found = [...commands.flatMap(({ name, aliases = [] }) => [name, ...aliases]), ...(await commandsInHelp())];
    expectKnown(found, [...BUILT_IN_COMMANDS, ...MINOR_COMMANDS, ...BUNDLED_SKILLS, ...COMMAND_ALIASES]);
    // Only these must all be found: some minor ones are not in every session.
    expectKnown(BUILT_IN_COMMANDS, found);
  });
});

describe('Codex', () => {
  test('has the recorded keys and models', async () => {
    const box = sandbox();
    const { config } = await askCodex(box, 'config/read', {});
    expect(Object.keys(CODEX_CONFIG.keys).sort()).toEqual(Object.keys(config).sort());
    const { stdout } = await run(box, 'codex', 'debug', 'models', '--bundled');
    expect(JSON.parse(stdout).models.map(({ slug }) => slug)).toEqual(CODEX_CATALOG);
  });

  test('has the recorded keys in each table that dotrig claims to know whole', async () => {
    const box = sandbox({ [CONFIG]: '[history]\n[sandbox_workspace_write]\n[projects."/p"]\n' });
    const { config } = await askCodex(box, 'config/read', {});
    const { history, sandbox_workspace_write, projects } = CODEX_CONFIG.keys;
    const keysOf = (table) => sorted(Object.keys(table));
    expect([history.keys, sandbox_workspace_write.keys, projects.others.keys].map(keysOf)).toEqual(
      [config.history, config.sandbox_workspace_write, config.projects['/p']].map(keysOf),
    );
  });

  test('has the recorded hook events and types', () => {
    const { ManagedHooksRequirements, ConfiguredHookHandler } = protocolTypes(fresh('codex'));
    const events = Object.entries(ManagedHooksRequirements.properties).filter(([, { type }]) => type === 'array');
    expect(sorted(CODEX_EVENTS)).toEqual(sorted(events.map(([event]) => event)));
    const types = ConfiguredHookHandler.oneOf.flatMap(({ properties }) => properties.type.enum);
    expect(sorted(Object.keys(CODEX_HOOK_TYPES))).toEqual(sorted(types));
  });

  test('offers no tool that the tables lack', async () => {
    expectKnown(await offeredTools(fresh('codex')), CODEX_TOOLS);
  });

  test('has the recorded providers', async () => {
    const idTypes = Object.entries(protocolTypes(fresh('codex'))).filter(([name]) => name.endsWith('ProviderId'));
    expectKnown(
      idTypes.flatMap(([, type]) => type.enum),
      BUILT_IN_PROVIDERS,
    );
    for (const provider of [...BUILT_IN_PROVIDERS, 'unknown']) {
      const { code } = await run(
        sandbox({ [CONFIG]: `model_provider = "${provider}"\n` }),
        'codex',
        'features',
        'list',
      );
      expect(code, provider).toBe(Number(provider === 'unknown'));
    }
  });
});
