import { RULE_LISTS } from '../clients/claude/schema.ts';
import { COMMAND_KEY, isOneValue, SERVER_TABLES } from '../clients/setting-keys.ts';
import {
  ConfigError,
  entriesOf,
  isTable,
  itemsOf,
  type KeyPath,
  type Table,
  type Value,
  valueAt,
} from '../formats/config.ts';

/**
 * The unit of ownership in a shared file. A `key` is one value. A `rule` is one string in a permission list. A `hook`
 * is one handler, held as a group of its own. `key` is the path of the value, or of the list.
 */
export interface Setting {
  kind: 'key' | 'rule' | 'hook';
  key: string[];
  value: Value;
}

export function isServer({ key }: Setting): boolean {
  return key.length === 2 && SERVER_TABLES.includes(key[0] ?? '');
}

/** A value of the wrong type. The caller turns the key into a line number. */
export class ShapeError extends ConfigError {
  readonly key: KeyPath;

  constructor(key: KeyPath, expected: string) {
    super(`${key.join('.')} must be ${expected}`);
    this.key = key;
  }
}

function hooksOf(key: string[], groups: Value): Setting[] {
  if (!Array.isArray(groups)) throw new ShapeError(key, 'a list of hook groups');
  return groups.flatMap((group, index) => {
    if (!isTable(group) || !Array.isArray(group.hooks) || !group.hooks.every(isTable)) {
      throw new ShapeError([...key, index], 'an object with a "hooks" list of objects');
    }
    return group.hooks.map((handler): Setting => ({ kind: 'hook', key, value: { ...group, hooks: [handler] } }));
  });
}

function rulesOf(key: string[], rules: Value): Setting[] {
  if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== 'string'))
    throw new ShapeError(key, 'a list of strings');
  return rules.map((value) => ({ kind: 'rule', key, value }));
}

/** Splits a document into settings. `leavesOut` is asked about each key on the way down. */
export function settingsOf(data: Table, leavesOut: (key: string[]) => boolean, above: string[] = []): Setting[] {
  return Object.entries(data).flatMap(([name, value]): Setting[] => {
    const key = [...above, name];
    const parent = above.join('.');
    if (leavesOut(key)) return [];
    if (parent === 'hooks') return hooksOf(key, value);
    if (parent === 'permissions' && RULE_LISTS.some((list) => list === name)) return rulesOf(key, value);
    if (isTable(value) && !isOneValue(key)) return settingsOf(value, leavesOut, key);
    if (parent === '' && ['hooks', 'permissions', ...SERVER_TABLES].includes(name))
      throw new ShapeError(key, 'an object');
    return [{ kind: 'key', key, value }];
  });
}

export function handlerOf(setting: Setting): Value | undefined {
  return setting.kind === 'hook' ? valueAt(setting.value, ['hooks', 0]) : undefined;
}

/** What tells one handler from another, whatever its timeout and other options. */
export function actionOf(handler: Value | undefined): string {
  const action = ['command', 'args', 'url', 'prompt', 'server', 'tool', 'if'].map((name) => valueAt(handler, [name]));
  return JSON.stringify(action);
}

export function matcherOf(group: Value | undefined): string {
  const matcher = valueAt(group, ['matcher']);
  return typeof matcher === 'string' && matcher !== '*' ? matcher : '';
}

/** Two settings with one identity are versions of each other. */
export function identityOf(setting: Setting): string {
  const { kind, key, value } = setting;
  if (kind === 'hook') return JSON.stringify([key, matcherOf(value), actionOf(handlerOf(setting))]);
  return JSON.stringify(kind === 'rule' ? [key, value] : [key]);
}

/** The command line that a hook, the status line or a key such as `apiKeyHelper` runs through a shell. */
export function shellCommandOf(setting: Setting): string | undefined {
  const { kind, key, value } = setting;
  if (typeof value === 'string') return kind === 'key' && COMMAND_KEY.test(key[0] ?? '') ? value : undefined;
  const runner = handlerOf(setting) ?? value;
  if (isServer(setting) || !isTable(runner)) return undefined;
  const { type = 'command', command, args } = runner;
  // With `args`, the client starts the program itself.
  return type === 'command' && args === undefined && typeof command === 'string' ? command : undefined;
}

export function mapStrings(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (!isTable(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

/** In a value that no shell will see, a kit writes the home folder as this. */
export const HOME_PLACEHOLDER = '${HOME}';

export function inHome(home: string, setting: Setting): Setting {
  if (shellCommandOf(setting) !== undefined || setting.kind === 'rule') return setting;
  return { ...setting, value: mapStrings(setting.value, (text) => text.replaceAll(HOME_PLACEHOLDER, () => home)) };
}

/** For people: one line that says what the setting does. */
export function describe(setting: Setting): string {
  const { kind, key, value } = setting;
  const shown = (item: Value | undefined): string => (typeof item === 'string' ? item : JSON.stringify(item));
  const command = shellCommandOf(setting);
  if (kind === 'rule') return `${key[1]} ${shown(value)}`;
  if (kind === 'hook') {
    const matcher = matcherOf(value) && ` on ${matcherOf(value)}`;
    return `hook ${key[1]}${matcher}: ${command ?? shown(handlerOf(setting))}`;
  }
  if (isServer(setting)) return `MCP server ${key[1]}: ${shown(value)}`;
  return command === undefined ? `${key.join('.')} = ${JSON.stringify(value)}` : `${key.join('.')} runs ${command}`;
}

/** The hooks in tables of events, or in files with a `hooks` table. Malformed entries are skipped. */
export function hooksAmong(tables: readonly Table[]): Setting[] {
  const events = tables.flatMap((table) => entriesOf(table.hooks ?? table));
  return events.flatMap(([event, groups]) =>
    itemsOf(groups)
      .filter(isTable)
      .flatMap((group) =>
        itemsOf(group.hooks).map(
          (handler): Setting => ({ kind: 'hook', key: ['hooks', event], value: { ...group, hooks: [handler] } }),
        ),
      ),
  );
}
