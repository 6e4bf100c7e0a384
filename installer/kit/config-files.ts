import { join } from 'node:path';
import { CLAUDE_SERVERS } from '../clients/claude/servers.ts';
import { CLIENTS } from '../clients/clients.ts';
import { CLAUDE_STATE, PROFILE_ENDING } from '../clients/files.ts';
import type { ClientId } from '../clients/ids.ts';
import { formatOf } from '../clients/layer.ts';
import type { DraftReader } from '../engine/draft.ts';
import { readKeyFile } from '../engine/key-file.ts';
import { ConfigError, inConfigFile, isTable, orConfigError, type Value, valueAt } from '../formats/config.ts';
import { checkServer } from './servers.ts';
import { isServer, type Setting, ShapeError, settingsOf } from './setting.ts';

/** The item that a setting belongs to, unless it runs one of the kit's scripts. */
export function itemOfSetting(file: string, setting: Setting): string {
  if (file.endsWith(PROFILE_ENDING)) return `profiles/${file.slice(0, -PROFILE_ENDING.length)}`;
  if (isServer(setting)) return `mcp/${setting.key[1]}`;
  if (setting.kind === 'hook') return 'hooks';
  return setting.key[0] === 'statusLine' ? 'statusline' : 'settings';
}

/** Runs `work` on the text at `path`, and names the file and line when its syntax or shape is at fault. */
export function inShapedFile<Result>(path: string, text: string, work: () => Result, next?: string): Result {
  return inConfigFile(
    path,
    () => {
      const result = orConfigError(work);
      if (result instanceof ShapeError) throw new ConfigError(result.message, formatOf(path).lineOf(text, result.key));
      if (result instanceof ConfigError) throw result;
      return result;
    },
    next,
  );
}

function isPlain(value: Value): boolean {
  if (Array.isArray(value) || isTable(value)) return Object.values(value).every(isPlain);
  return typeof value === 'number' ? Number.isFinite(value) : typeof value !== 'bigint' && !(value instanceof Date);
}

interface ConfigContent {
  settings: Setting[];
  /** The kinds of machine state that were skipped, such as "project trust". */
  machineState: string[];
}

export function readSettings(draft: DraftReader, client: ClientId, folder: string, file: string): ConfigContent {
  const path = join(folder, file);
  const text =
    (file === CLAUDE_STATE
      ? readKeyFile(draft.resolve(path), CLAUDE_SERVERS, { checked: true })?.text
      : draft.readText(path)) ?? '';
  const machineState = new Set<string>();
  const leavesOut = (key: string[]): boolean => {
    if (file === CLAUDE_STATE) return key[0] !== CLAUDE_SERVERS;
    const { machineKeys } = CLIENTS[client];
    const state =
      valueAt(machineKeys, [key.join('.')]) ?? valueAt(machineKeys, [[key[0], '*', ...key.slice(2)].join('.')]);
    if (typeof state === 'string') machineState.add(state);
    return state !== undefined;
  };
  return inShapedFile(path, text, () => {
    const settings = settingsOf(formatOf(file).parse(text), leavesOut);
    const exotic = settings.find(({ value }) => !isPlain(value));
    if (exotic) throw new ShapeError(exotic.key, 'a string, an ordinary number, a boolean, a list or a table');
    settings.filter(isServer).forEach(checkServer);
    return { settings, machineState: [...machineState] };
  });
}
