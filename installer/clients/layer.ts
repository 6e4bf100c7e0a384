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

/** Nothing, where there is no file. */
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

export type Judgement = Partial<Omit<Layer, keyof ConfigFile | 'ignored'>>;

/** Adds up what each reader found in the file. */
export function layerOf(file: ConfigFile, ...judgements: Judgement[]): Layer {
  const faults = judgements.flatMap((one) => one.faults ?? []);
  return {
    ...file,
    faults,
    unknownKeys: judgements.flatMap((one) => one.unknownKeys ?? []),
    unknownEvents: judgements.flatMap((one) => one.unknownEvents ?? []),
    forbidden: judgements.flatMap((one) => one.forbidden ?? []),
    hooks: judgements.flatMap((one) => one.hooks ?? []),
    servers: judgements.flatMap((one) => one.servers ?? []),
    ignored: file.unreadable ?? (faults.some(({ loses }) => loses === 'file') ? { why: 'bad-value' } : undefined),
  };
}

/** The value in force among layers that come weakest first. A layer that is ignored counts only `despite` that reason. */
export function valueIn(layers: Layer[], key: KeyPath, despite?: Ignored['why']): ReturnType<ClientConfig['value']> {
  const holdsKey = (path: KeyPath): boolean => keyStartsWith(key, path);
  for (const layer of layers.toReversed()) {
    const value = layer.ignored && layer.ignored.why !== despite ? undefined : valueAt(layer.data, key);
    if (value === undefined || layer.forbidden.some(holdsKey)) continue;
    if (!layer.faults.some(({ path }) => holdsKey(path))) return { value, layer };
  }
  return undefined;
}

/** Hooks add up over the layers, and are ignored along with theirs. */
export function hooksIn(layers: readonly Layer[]): Hook[] {
  return layers.flatMap(({ hooks, ignored }) => hooks.map((hook) => ({ ...hook, ignored })));
}
