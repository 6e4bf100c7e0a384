import { readFile } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import type { Place } from '../errors.ts';
import {
  ConfigError,
  type ConfigFormat,
  type KeyPath,
  keyStartsWith,
  MAX_CONFIG_BYTES,
  MAX_STATE_BYTES,
  orConfigError,
  type Table,
  valueAt,
} from '../formats/config.ts';
import { blanked, findMistakes } from '../formats/json/mistakes.ts';
import { json } from '../formats/json.ts';
import { toml } from '../formats/toml.ts';
import type { ClientConfig, ConfigFile, Fault, FileKind, Hook, Ignored, KeyProblem, Layer, Level } from './model.ts';

/** Finding a line scans the file, which would make a file of many thousand faults quadratic. */
const MAX_LINE_LOOKUPS = 200;

export function formatOf(file: string): ConfigFormat {
  return file.endsWith('.toml') ? toml : json;
}

/** One run reads a file for the model and again to edit it, and a config can be megabytes long. */
const parsed = new Map<ConfigFormat, Map<string, Table>>([json, toml].map((format) => [format, new Map()]));

/** The data is shared, and so must not be changed. */
export function parseConfig(format: ConfigFormat, text: string): Table {
  const data = parsed.get(format)?.get(text) ?? format.parse(text);
  parsed.get(format)?.set(text, data);
  return data;
}

/** Reads JSON on past comments and stray commas, so that one run can show every fault in the file. */
function parseLeniently(format: ConfigFormat, text: string): Pick<ConfigFile, 'text' | 'data' | 'unreadable'> {
  const strict = orConfigError(() => parseConfig(format, text));
  if (!(strict instanceof ConfigError)) return { text, data: strict };
  if (format !== json) return { text, data: {}, unreadable: { why: 'syntax', error: strict } };
  const { commas, comments } = findMistakes(text);
  const cleaned = blanked(text, [...commas, ...comments]);
  const data = orConfigError(() => json.parse(cleaned));
  if (data instanceof ConfigError) return { text, data: {}, unreadable: { why: 'syntax', error: data } };
  const without = comments.length > 0 ? 'comments' : 'commas';
  return { text: cleaned, data, unreadable: { why: 'syntax', error: strict, without } };
}

/** Empty if the file does not exist. */
export function readConfigFile(disk: FileView, kind: FileKind, level: Level, path: string): ConfigFile[] {
  const text = readFile(disk, path, kind === 'claude-state' ? MAX_STATE_BYTES : MAX_CONFIG_BYTES);
  if (text === undefined) return [];
  const format = formatOf(path);
  const content = typeof text === 'string' ? parseLeniently(format, text) : { text: '', data: {}, unreadable: text };
  let lookups = 0;
  const at = (keys: KeyPath): Place => {
    const mayLook = lookups++ < MAX_LINE_LOOKUPS && Object.keys(content.data).length > 0;
    return { path, line: mayLook ? format.lineOf(content.text, keys) : undefined };
  };
  return [{ kind, level, path, ...content, at }];
}

export function faultsOf(problems: readonly KeyProblem[], loses: Fault['loses'], within?: Fault['within']): Fault[] {
  return problems.map((problem) => ({ ...problem, loses, within }));
}

export type Validation = Partial<Omit<Layer, keyof ConfigFile | 'ignored'>>;

/** Combines a file with what each validator found in it. */
export function layerOf(file: ConfigFile, ...validations: Validation[]): Layer {
  const faults = validations.flatMap((one) => one.faults ?? []);
  return {
    ...file,
    faults,
    unknownKeys: validations.flatMap((one) => one.unknownKeys ?? []),
    unknownEvents: validations.flatMap((one) => one.unknownEvents ?? []),
    forbidden: validations.flatMap((one) => one.forbidden ?? []),
    hooks: validations.flatMap((one) => one.hooks ?? []),
    servers: validations.flatMap((one) => one.servers ?? []),
    ignored: file.unreadable ?? (faults.some(({ loses }) => loses === 'file') ? { why: 'bad-value' } : undefined),
  };
}

/**
 * The effective value of a key. `layers` come weakest first. Ignored layers are skipped, unless the reason is
 * `despite`.
 */
export function valueIn(layers: Layer[], key: KeyPath, despite?: Ignored['why']): ReturnType<ClientConfig['value']> {
  const holdsKey = (path: KeyPath): boolean => keyStartsWith(key, path);
  for (const layer of layers.toReversed()) {
    const value = layer.ignored && layer.ignored.why !== despite ? undefined : valueAt(layer.data, key);
    if (value === undefined || layer.forbidden.some(holdsKey)) continue;
    if (!layer.faults.some(({ path }) => holdsKey(path))) return { value, layer };
  }
  return undefined;
}

/** The hooks of all layers. A hook is ignored if its layer is. */
export function hooksIn(layers: readonly Layer[]): Hook[] {
  return layers.flatMap(({ hooks, ignored }) => hooks.map((hook) => ({ ...hook, ignored })));
}
