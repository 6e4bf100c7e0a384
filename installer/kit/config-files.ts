import { join } from 'node:path';
import type { ClientId } from '../clients/clients.ts';
import { CODEX_HOOKS, MAIN_CONFIG, PROFILE_ENDING } from '../clients/files.ts';
import { machineStateAt } from '../clients/machine-state.ts';
import type { Draft } from '../engine/draft.ts';
import { ConfigError, type ConfigFormat, inConfigFile, isTable, type Value } from '../formats/config.ts';
import { json } from '../formats/json.ts';
import { toml } from '../formats/toml.ts';
import { checkServer } from './servers.ts';
import { isServer, type Setting, ShapeError, settingsOf } from './setting.ts';

/** Stands for Claude Code's state file, wherever that lies. */
export const CLAUDE_STATE = '.claude.json';

export function formatOf(file: string): ConfigFormat {
  return file.endsWith('.toml') ? toml : json;
}

/** The names of the config files that a client's folder, or a kit's folder for that client, can hold. */
export function configFilesIn(draft: Draft, folder: string, client: ClientId): string[] {
  if (client === 'claude') return [MAIN_CONFIG.claude];
  // Codex refuses a dot in a profile's name.
  const isProfile = (name: string): boolean =>
    name.endsWith(PROFILE_ENDING) && /^[^.]+$/.test(name.slice(0, -PROFILE_ENDING.length));
  return [MAIN_CONFIG.codex, ...draft.list(folder).filter(isProfile), CODEX_HOOKS];
}

/** The item that a setting belongs to, unless it runs one of the kit's scripts. */
export function itemOfSetting(file: string, setting: Setting): string {
  if (file.endsWith(PROFILE_ENDING)) return `profiles/${file.slice(0, -PROFILE_ENDING.length)}`;
  if (isServer(setting)) return `mcp/${setting.key[1]}`;
  if (setting.kind === 'hook') return 'hooks';
  return setting.key[0] === 'statusLine' ? 'statusline' : 'settings';
}

/** Runs `work` on the text at `path`, and names the file and line when its syntax or shape is at fault. */
export function inShapedFile<Result>(path: string, text: string, work: () => Result): Result {
  return inConfigFile(path, () => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ShapeError)) throw error;
      throw new ConfigError(error.message, formatOf(path).lineOf(text, error.key));
    }
  });
}

function isPlain(value: Value): boolean {
  if (Array.isArray(value) || isTable(value)) return Object.values(value).every(isPlain);
  return typeof value === 'number' ? Number.isFinite(value) : typeof value !== 'bigint' && !(value instanceof Date);
}

interface ConfigContent {
  settings: Setting[];
  /** What was passed over, by kind. */
  machineState: string[];
}

export function readSettings(draft: Draft, client: ClientId, folder: string, file: string): ConfigContent {
  const path = join(folder, file);
  const text = draft.readText(path) ?? '';
  const machineState = new Set<string>();
  const leavesOut = (key: string[]): boolean => {
    if (file === CLAUDE_STATE) return key[0] !== 'mcpServers';
    const state = machineStateAt(client, key);
    if (state) machineState.add(state);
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
