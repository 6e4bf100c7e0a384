// The MCP servers of all files together, and which one a client takes where several have one name.

import { projectServers } from './claude/project-servers.ts';
import type { ClientId } from './ids.ts';
import type { Ignored, Layer, Level, Server } from './model.ts';
import type { Setup } from './setup.ts';

export interface PlacedServer extends Server {
  file: Layer;
  /** `local` is a project's own entry in `.claude.json`. */
  level: Level;
}

const WEAKEST_FIRST: readonly Level[] = ['system', 'user', 'profile', 'project', 'local', 'managed'];

/** All servers, the strongest first. A server is also `ignored` if its file is. */
export function serversOf(setup: Setup, id: ClientId): PlacedServer[] {
  const config = setup[id];
  const whyOff = ({ path, ignored }: Server, file: Layer): Ignored | undefined => {
    const isDisabled = file.kind === 'codex-config' && config.value([...path, 'enabled'])?.value === false;
    return ignored ?? file.ignored ?? (isDisabled ? { why: 'disabled' } : undefined);
  };
  return [...config.layers(), ...config.otherFiles()]
    .flatMap((file) =>
      file.servers.map((server) => {
        const level = server.path[0] === 'projects' ? 'local' : file.level;
        return { ...server, file, level, ignored: whyOff(server, file) };
      }),
    )
    .sort((a, b) => WEAKEST_FIRST.indexOf(a.level) - WEAKEST_FIRST.indexOf(b.level))
    .reverse();
}

/** In a tool's name, Claude Code replaces all punctuation except `-` with `_`. Codex replaces `-` too. */
function toolPrefix(id: ClientId, name: string): string {
  return `mcp__${name.replace(id === 'claude' ? /[^\w-]/g : /\W/g, '_')}__`;
}

export function hasTool(id: ClientId, { name }: Server, tool: string): boolean {
  return (id === 'codex' ? tool.replaceAll('-', '_') : tool).startsWith(toolPrefix(id, name));
}

/**
 * Corrects a rule that names a plugin's server without the plugin's prefix, which Claude Code requires. Undefined if
 * the rule needs no correction.
 */
export function withPluginPrefix(setup: Setup, rule: string): string | undefined {
  const servers = serversOf(setup, 'claude');
  const isFor = (name: string): boolean => `${rule}__`.startsWith(toolPrefix('claude', name));
  const state = setup.claude.state();
  if ([...servers, ...projectServers(state?.data ?? {})].some(({ name }) => isFor(name))) return undefined;
  const meant = servers.find(
    ({ name, file, ignored }) => file.plugin && !ignored && isFor(name.replace(/^plugin:[^:]*:/, '')),
  );
  return meant && rule.replace(/^mcp__.+?(?=__|$)/, toolPrefix('claude', meant.name).slice(0, -2));
}
