// MCP servers: Claude Code keeps them outside its settings, and a tool is only there while its server is.

import { CLAUDE_SERVERS, refusedServers } from '../clients/claude/servers.ts';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import { hasTool, type PlacedServer, serversOf } from '../clients/loaded-servers.ts';
import type { Setup } from '../clients/setup.ts';
import { listed, nearMiss, quoted } from '../findings/wording.ts';
import { type KeyPath, type Table, valueAt } from '../formats/config.ts';
import { maskedAt } from '../formats/secrets/values.ts';
import { groupBy } from '../group-by.ts';
import { contractHome } from '../paths.ts';
import { whyIgnored } from './ignored.ts';
import type { KeyAnswer, Setting } from './report.ts';

function whyOff(setup: Setup, id: ClientId, { name, ignored, file }: PlacedServer): string | undefined {
  const { home } = setup.context;
  const client = CLIENTS[id];
  if (!ignored) return undefined;
  if (ignored.why === 'bad-value' && !file.ignored) return `${client.title} rejects it, and \`dotrig doctor\` says why`;
  if (ignored.why !== 'disabled') return whyIgnored(home, client, ignored, file);
  if (id === 'codex') return '`enabled = false` switches it off';
  const refusing = setup.claude
    .layers()
    .findLast((layer) => refusedServers([layer], undefined, setup.claude.project()).includes(name));
  return refusing
    ? `\`disabledMcpjsonServers\` in ${contractHome(home, refusing.path)} switches it off`
    : `it is switched off for this project in ${contractHome(home, setup.context.claudeStateFile)}`;
}

function unknownServer(name: string, servers: readonly PlacedServer[]): string {
  const known = [...new Set(servers.map((server) => server.name))];
  const meant = nearMiss(name, known);
  const others = known.length > 0 ? ` The files define ${listed(known.map(quoted))}.` : '';
  return `No file defines an MCP server ${quoted(name)}.${meant ? ` Did you mean ${quoted(meant)}?` : others}`;
}

/** A server that no file defines may still come from the account, or from a flag. */
export function serverOfTool(setup: Setup, id: ClientId, tool: string): { isOff: boolean; notes: string[] } {
  if (!tool.startsWith('mcp__')) return { isOff: false, notes: [] };
  const servers = serversOf(setup, id);
  const own = servers.filter((server) => hasTool(id, server, tool));
  if (own.length === 0) return { isOff: false, notes: [unknownServer(tool.split('__')[1] ?? '', servers)] };
  if (own.some(({ ignored }) => !ignored)) return { isOff: false, notes: [] };
  const notes = own.map((server) => {
    const where = contractHome(setup.context.home, server.file.path);
    return `The server ${quoted(server.name)} in ${where} is not loaded: ${whyOff(setup, id, server)}.`;
  });
  return { isOff: true, notes };
}

/** `mcpServers` in Claude Code, or a key below it. Two definitions of one server are not merged: the stronger wins. */
export function answerOnServers(setup: Setup, [, ...below]: KeyPath): KeyAnswer {
  const all = serversOf(setup, 'claude');
  const steps = below.map((_step, at) => below.slice(0, at + 1).join('.'));
  // A name may hold dots.
  const length = steps.findLastIndex((name) => all.some((server) => server.name === name)) + 1 || 1;
  const name = steps[length - 1];
  const key = name === undefined ? [CLAUDE_SERVERS] : [CLAUDE_SERVERS, name, ...below.slice(length)];
  const winners = groupBy(
    all.filter(({ ignored }) => !ignored),
    (server) => server.name,
  );
  const whyUnused = (server: PlacedServer): string | undefined => {
    const winner = winners.get(server.name)?.[0];
    if (!winner || winner === server || server.ignored) return whyOff(setup, 'claude', server);
    const whose = winner.level === 'local' ? "this project's entry in " : '';
    return `${whose}${contractHome(setup.context.home, winner.file.path)} wins`;
  };
  const settingOf = (servers: readonly PlacedServer[]): Setting[] => {
    const data: Table = { [CLAUDE_SERVERS]: Object.fromEntries(servers.map((one) => [one.name, one.config])) };
    const [[first], value] = [servers, valueAt(data, key)];
    if (!first || value === undefined) return [];
    const { path, line = null } = first.file.at([...first.path, ...key.slice(2)]);
    return [{ value: maskedAt(value, key, data), path, line, level: first.level }];
  };

  const asked = all.filter((server) => name === undefined || server.name === name);
  const used = asked.filter((server) => !whyUnused(server));
  const groups = groupBy(asked, (server) => [server.file.path, server.level, whyUnused(server)].join('\0'));
  const others = [...groups.values()].flatMap((servers) => {
    const why = whyUnused(servers[0]);
    if (servers[0] === used[0]) return [];
    return settingOf(servers).map((setting) => ({
      ...setting,
      merged: !why,
      why: why ?? 'the servers of all files are combined',
    }));
  });
  const misplaced = setup.claude.layers().flatMap(({ data, at, level }) => {
    const [value, { path, line = null }] = [valueAt(data, key), at(key)];
    const why = 'Claude Code does not read MCP servers from a settings file';
    return value === undefined ? [] : { value: maskedAt(value, key, data), path, line, level, merged: false, why };
  });
  const notes = name !== undefined && asked.length + misplaced.length === 0 ? [unknownServer(name, all)] : [];
  return { key, inForce: settingOf(used)[0], others: [...others, ...misplaced], notes };
}
