import { join } from 'node:path';
import { holdsSecret } from '../../adopt/setting-secrets.ts';
import { SERVER_NAME } from '../../clients/codex/servers.ts';
import { PROJECT_SERVERS } from '../../clients/files.ts';
import type { Server } from '../../clients/model.ts';
import { Refusal } from '../../errors.ts';
import { isTable, type Table } from '../../formats/config.ts';
import { SERVER_FORMS } from '../../kit/servers.ts';
import { mapStrings } from '../../kit/setting.ts';
import { isSkipped } from '../../source-folders/folders.ts';
import type { Counterpart } from './counterpart.ts';
import type { SharedFolder } from './folder.ts';
import { CODEX_CONFIG, serverPlace, splitPlace } from './paths.ts';

/** The server's table for Codex, or the reason why Codex cannot have the server. */
function converted({ name, path, config }: Server): Table | string {
  if (!SERVER_NAME.test(name)) return "Codex does not accept the server's name";
  if (holdsSecret(name, config)) return 'the server seems to hold a secret, which dotrig does not copy';
  // Codex does not set this variable, so its default value always applies.
  const value = mapStrings(config, (text) => text.replace(/\$\{CLAUDE_PROJECT_DIR:-([^}]*)\}/g, '$1'));
  const server = SERVER_FORMS.codex.convert({ kind: 'key', key: path.map(String), value });
  if (typeof server === 'string') return server;
  return isTable(server.value) ? server.value : {};
}

/** `places` are those of the counterparts that an earlier run made. */
export function serverCounterparts(folder: SharedFolder, places: readonly string[]): Counterpart[] {
  const [original, configFile] = [join(folder.path, PROJECT_SERVERS), join(folder.path, CODEX_CONFIG)];
  const file = folder.setup.claude.otherFiles().find(({ path }) => path === original);
  if (!file || folder.uncommitted.has(original) || isSkipped(folder.config, original)) return [];
  if (file.ignored) {
    const held = places.filter((place) => splitPlace(place).path === configFile);
    const about = { original, kind: 'MCP server' as const, names: [] };
    const why = 'Claude Code cannot read this file';
    const refusal = new Refusal(why, '`dotrig doctor` says what is wrong with it.', { path: original });
    if (held.length > 0) return held.map((place) => ({ ...about, place, refusal }));
    return [{ ...about, place: serverPlace(configFile, ''), why }];
  }
  return file.servers.flatMap((server): Counterpart | [] => {
    if (server.ignored) return [];
    const table = converted(server);
    const about = {
      place: serverPlace(configFile, server.name),
      original,
      kind: 'MCP server' as const,
      names: [server.name],
    };
    return typeof table === 'string' ? { ...about, why: table } : { ...about, content: { kind: 'server', table } };
  });
}
