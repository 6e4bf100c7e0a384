// Claude Code's MCP servers, in whichever file they stand.

import { dirname, isAbsolute, join } from 'node:path';
import { CLAUDE } from '../../clients/claude/client.ts';
import { PLUGIN_MARK } from '../../clients/claude/plugins.ts';
import { ALLOWED } from '../../clients/claude/server-lists.ts';
import { isRemote } from '../../clients/claude/servers.ts';
import type { Fault, Layer, Server } from '../../clients/model.ts';
import { isAdministrators } from '../../clients/policy.ts';
import { pathExists } from '../../disk/files.ts';
import { faultFinding } from '../../findings/faults.ts';
import { type Autofix, type Check, finding } from '../../findings/finding.ts';
import { ADMINISTRATORS_TO_CHANGE } from '../../findings/policy.ts';
import { unquoted } from '../../findings/shapes.ts';
import { isCommentKey, quoted, respelling } from '../../findings/wording.ts';
import { textOf, valueAt } from '../../formats/config.ts';
import { contractHome } from '../../paths.ts';
import { checkLayer } from '../layers.ts';
import type { Scope } from '../scope.ts';
import { checkAddress, checkServerProgram, wordsOf } from '../servers.ts';
import { checkFields } from './server-fields.ts';
import { checkServerVariables, filledIn } from './server-variables.ts';

function autofixFor({ data }: Layer, fault: Fault): Autofix | undefined {
  const { path } = fault;
  // The client ignores these switches, so a server that was meant to be off would start once it is fixed.
  const above = path.map((_, index) => valueAt(data, path.slice(0, index + 1)));
  if (above.some((table) => valueAt(table, ['disabled']) === true || valueAt(table, ['enabled']) === false))
    return undefined;
  if (fault.why === 'no-type' && valueAt(data, [...path, 'type']) === undefined) {
    const url = textOf(valueAt(data, [...path, 'url']));
    return /^https?:/.test(url)
      ? { kind: 'value', at: [...path, 'type'], value: /\/sse\/?(?:\?|$)/.test(url) ? 'sse' : 'http' }
      : undefined;
  }
  if (fault.why !== 'wrong-type') return undefined;
  const { value, shape } = fault;
  const choices = typeof shape === 'object' && 'oneOf' in shape ? shape.oneOf : [];
  const meant = unquoted(value, shape) ?? (typeof value === 'string' ? respelling(value, choices) : undefined);
  return meant === undefined ? undefined : { kind: 'value', at: path, value: meant };
}

/** A server starts in the client's working folder, which is known only for a server of one project. */
function startOf({ claude }: Scope, { kind, level, path, plugin }: Layer, server: Server): string | undefined {
  if (kind === 'claude-state') return server.path[0] === 'projects' ? claude.project() : undefined;
  return level === 'project' && !plugin ? dirname(path) : undefined;
}

function* checkProgram(scope: Scope, layer: Layer, server: Server, loss: string): Check {
  const { path, config } = server;
  const words = wordsOf(server);
  const argv = words.map((word, index) => filledIn(scope, layer, word, words[index - 1] === '-c'));
  const isInPlugin = (word: string | undefined): boolean =>
    !!layer.plugin &&
    !!word &&
    !isAbsolute(word) &&
    /\/.*\w$|\.(?:[cm]?[jt]s|py|sh)$/.test(word) &&
    pathExists(scope.disk, join(layer.plugin.path, word));
  // Where the command names the plugin's folder, or another to start in, a relative path may be right.
  const moves = argv.some(
    (word) => word === undefined || word === layer.plugin?.path || /^--(?:cwd|directory|prefix)/.test(word),
  );
  const relative = moves ? undefined : argv.find(isInPlugin);
  if (relative) {
    const message = `The server looks for ${quoted(relative)} in the project, but the file is in the plugin. So ${loss}.`;
    yield finding('mcp-command', layer.at(path), message, 'Start the path at `${CLAUDE_PLUGIN_ROOT}`.');
    return;
  }
  const written = valueAt(config, ['env', 'PATH']) ?? scope.claude.variable('PATH');
  const PATH = typeof written === 'string' ? written.replaceAll('${HOME}', () => scope.context.home) : undefined;
  const cwd = startOf(scope, layer, server);
  yield* checkServerProgram({ scope, layer, server, argv, cwd, loss, PATH, homeVariable: '${HOME}' });
}

/** A user's or a project's list counts as deliberate, unless it leaves out a server defined at the same level. */
function* checkBlocked({ context }: Scope, file: Layer, { name, path, ignored }: Server): Check {
  if (ignored?.why !== 'denied-server' && ignored?.why !== 'unlisted-server') return;
  const { why, layer } = ignored;
  const isPolicy = isAdministrators(layer);
  const isOversight = why === 'unlisted-server' && layer.level === file.level && !file.plugin;
  if (!(isPolicy || isOversight) || layer.faults.some((fault) => fault.path[0] === ALLOWED)) return;
  const cause = why === 'denied-server' ? '`deniedMcpServers` blocks' : `no entry of \`${ALLOWED}\` allows`;
  const message = `In ${contractHome(context.home, layer.path)}, ${cause} the server ${quoted(name)}, so Claude Code runs without it.`;
  const addIt =
    'Add the server to that list. If the list has any `serverCommand`, local servers must be listed by command. If it has any `serverUrl`, remote servers must be listed by URL.';
  yield finding('mcp-blocked', file.at(path), message, isPolicy ? ADMINISTRATORS_TO_CHANGE : addIt);
}

/** Checks a file other than settings, such as .mcp.json or a plugin's manifest, and the MCP servers in it. */
export function* checkOtherFile(scope: Scope, layer: Layer): Check {
  const isServers = ({ within }: Fault): boolean => within === 'server';
  yield* checkLayer(CLAUDE, { ...layer, faults: layer.faults.filter((fault) => !isServers(fault)) });
  for (const fault of layer.faults.filter(isServers)) {
    const isComment = fault.why === 'wrong-type' && fault.path.length <= 2 && isCommentKey(String(fault.path.at(-1)));
    if (!isComment) yield { ...faultFinding(layer, fault), autofix: autofixFor(layer, fault) };
  }
  // At the root of a plugin's repository, the file is meant for the plugin's users.
  const isPublished = (): boolean =>
    !layer.plugin &&
    pathExists(scope.disk, join(dirname(layer.path), PLUGIN_MARK)) &&
    layer.text.includes('CLAUDE_PLUGIN_');
  if (layer.servers.length === 0 || (layer.kind === 'claude-servers' && isPublished())) return;
  for (const server of layer.servers) {
    yield* checkBlocked(scope, layer, server);
    if (server.ignored) continue;
    yield* checkFields(scope, layer, server);
    const loss = `Claude Code runs without the server ${quoted(server.name)}`;
    if (!isRemote(server.config)) yield* checkProgram(scope, layer, server, loss);
    // A plugin leaves the URL empty for the user to connect a server of their own.
    else if (server.config.url !== '' || !layer.plugin) yield* checkAddress(layer, server, /^(?:http|ws)s?$/i, loss);
    yield* checkServerVariables(scope, layer, server);
  }
}
