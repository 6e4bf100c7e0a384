// What Claude Code says about itself.
import { driveClaude } from '../../installer/clients/driver/claude.ts';
import type { Launch } from '../../installer/clients/driver/launch.ts';
import { askClaude } from './ask.ts';
import { settingsSchema, settingsShapes } from './claude-settings.ts';
import type { Tables } from './render.ts';

interface Initialized {
  commands: { name: string; aliases?: string[] }[];
  agents: { name: string }[];
  available_output_styles: string[];
  models: { value: string }[];
}

interface HooksListing {
  eventCatalog: { name: string; supportsMatcher: boolean }[];
}

/** An MCP server that has resources and nothing else. */
const RESOURCE_SERVER = `
  require('node:readline').createInterface(process.stdin).on('line', (line) => {
    const { id, params } = JSON.parse(line);
    const about = { protocolVersion: params?.protocolVersion, serverInfo: { name: 'empty', version: '1' } };
    const result = { ...about, capabilities: { resources: {} }, resources: [], resourceTemplates: [] };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });`;

/** Each of these makes a session offer tools that a plain one lacks. */
const MORE_TOOLS = {
  args: [
    ['--model', 'claude-sonnet-4-5'],
    ['--allowedTools', 'Grep,Glob'],
    ['--permission-prompt-tool', 'stdio'],
    ['--json-schema', '{"type":"object"}'],
    ['--mcp-config', JSON.stringify({ mcpServers: { empty: { command: 'node', args: ['-e', RESOURCE_SERVER] } } })],
  ].flat(),
  env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1', CLAUDE_CODE_BRIEF: '1', CLAUDE_CODE_ENABLE_REFRESH_MCP_TOOLS: '1' },
};

/** The tools and bundled skills in the init events of a plain session and of one with more tools. */
export async function sessionNames(how: Launch): Promise<{ tools: string[]; skills: string[] }> {
  const plain = await driveClaude(how);
  const wide = await driveClaude({ ...how, env: { ...how.env, ...MORE_TOOLS.env } }, { args: MORE_TOOLS.args });
  if (!plain.init || !wide.init) throw new Error(`Claude Code sent no init event: ${plain.stderr}${wide.stderr}`);
  return { tools: [...plain.init.tools, ...wide.init.tools].sort(), skills: plain.init.skills.toSorted() };
}

export async function claudeTables(how: Launch): Promise<Tables> {
  const { commands, agents, available_output_styles, models } = askClaude<Initialized>(how, 'initialize');
  const { eventCatalog } = askClaude<HooksListing>(how, 'get_hooks_listing');
  const { tools, skills } = await sessionNames(how);
  const schema = await settingsSchema(how);
  // schema.ts has `allowedMarketplaces` and `defaultMode`, as the client's answers about them mislead.
  const { permissions, allowedMarketplaces: _alias, ...settings } = settingsShapes(how, schema);
  if (typeof permissions !== 'object' || !('keys' in permissions)) throw new Error('`permissions` is not a table');
  const { defaultMode: _mode, ...permissionKeys } = permissions.keys;
  return {
    CLAUDE_EVENTS: eventCatalog.map(({ name }) => name),
    UNMATCHED_EVENTS: eventCatalog.filter(({ supportsMatcher }) => !supportsMatcher).map(({ name }) => name),
    LISTED_TOOLS: tools,
    // The picker's `default` is no alias: in a file, it goes to the API as written.
    LISTED_MODELS: models.map(({ value }) => value).filter((value) => value !== 'default'),
    CLAUDE_EFFORTS: schema.properties?.effortLevel?.enum ?? [],
    BUILT_IN_AGENTS: agents.map(({ name }) => name),
    BUILT_IN_STYLES: available_output_styles,
    BUNDLED_SKILLS: skills,
    COMMAND_ALIASES: commands.flatMap(({ aliases = [] }) => aliases).sort(),
    LISTED_PERMISSIONS: permissionKeys,
    LISTED_SETTINGS: settings,
  };
}
