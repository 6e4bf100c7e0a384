// `.claude.json` and `.mcp.json`: MCP servers, and whether the project is trusted.
import { join } from 'node:path';
import { each, mapOf, STRINGS, type TableShape } from '../../clients/shape.ts';
import { entriesOf, isTable, MAX_CONFIG_BYTES, valueAt } from '../../formats/config.ts';
import { plural } from '../../formats/printable.ts';
import { ancestry } from '../../paths.ts';
import { type Check, finding } from '../diagnosis.ts';
import { type Document, readJson } from '../document.ts';
import { realPath, statOf } from '../files.ts';
import type { Scope } from '../scope.ts';
import { compareWithShape } from '../shapes.ts';
import { keyName } from '../wording.ts';
import type { Settings } from './layers.ts';
import { rulesOf } from './permissions.ts';
import { isPlugin } from './plugins.ts';

const SERVERS: TableShape = mapOf({
  keys: { ...each('string', 'type command url'), args: STRINGS, env: mapOf('string') },
  partial: true,
});

function* checkServers(document: Document): Check {
  const servers = document.data.mcpServers ?? {};
  const { mismatches } = compareWithShape(servers, SERVERS, ['mcpServers']);
  for (const [name, server] of entriesOf(servers)) {
    if (!isTable(server) || server.command !== undefined || (server.type ?? 'stdio') !== 'stdio') continue;
    const path = ['mcpServers', name];
    const fix = server.url === undefined ? 'Add `command`.' : 'Add "type": "http" beside `url`.';
    mismatches.push({ path, problem: `${keyName(path)} has neither a \`command\` nor a remote \`type\``, fix });
  }
  for (const { path, problem, fix } of mismatches) {
    yield finding('mcp-invalid', document.at(path), `${problem}, so Claude Code skips the server.`, fix);
  }
}

function* checkTrust(settings: Settings, state: Document): Check<boolean> {
  const layer = settings.layers.find(({ kind, applies }) => kind === 'project' && applies);
  const count = layer ? rulesOf(layer, 'allow').length : 0;
  const isTrusted = (folder: string): boolean =>
    valueAt(state.data, ['projects', folder, 'hasTrustDialogAccepted']) === true;
  const trusted = ancestry(realPath(settings.projectDir)).some(isTrusted);
  if (!layer || count === 0 || trusted) return trusted;
  const message = `Claude Code ignores the project's ${plural(count, 'allow rule')} until you trust this folder.`;
  yield finding(
    'permission-untrusted',
    layer.document.at(['permissions', 'allow']),
    message,
    'Start `claude` here and accept.',
  );
  return false;
}

/** Returns whether the project is trusted. */
export function* checkState(scope: Scope, settings: Settings): Check<boolean> {
  for (const folder of scope.projectDirs) {
    const loss = (): string => 'Claude Code loads none of its MCP servers';
    const document = yield* readJson(join(folder, '.mcp.json'), { code: 'mcp-invalid', loss });
    if (!document) continue;
    yield* checkServers(document);
    // A plugin's own file lists its servers at the top.
    if (document.data.mcpServers === undefined && !isPlugin(folder) && Object.keys(document.data).length > 0) {
      const message = `It has no \`mcpServers\` key, so ${loss()}.`;
      yield finding('mcp-invalid', { path: document.path }, message, 'Put the servers under `mcpServers`.');
    }
  }

  const { claudeStateFile } = scope.context;
  // The client lets this file grow without bound, so its size is no fault.
  if (!scope.withHome || (statOf(claudeStateFile)?.size ?? 0) > MAX_CONFIG_BYTES) return false;
  const loss = (): string => 'Claude Code loses your MCP servers and the rest of its state';
  const state = yield* readJson(claudeStateFile, {
    code: 'mcp-invalid',
    loss,
    maxBytes: MAX_CONFIG_BYTES,
    secret: true,
  });
  if (!state) return false;
  yield* checkServers(state);
  return yield* checkTrust(settings, state);
}
