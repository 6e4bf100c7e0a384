// What stops Codex in one of its TOML files: the machine's, the user's, a profile's or a project's.

import { entriesOf, isTable, type KeyPath, type Table, type Value, valueAt, without } from '../../formats/config.ts';
import { parseExactly } from '../../formats/toml/parse.ts';
import { compareVersions } from '../../versions.ts';
import { faultsOf, layerOf, type Validation } from '../layer.ts';
import type { ConfigFile, KeyProblem, Layer } from '../model.ts';
import { compareWithShape, type Mismatch, type UnknownKey } from '../shape-check.ts';
import type { Start } from '../start.ts';
import { USER_ONLY_KEYS } from './generated.ts';
import { namedFileProblems } from './named-files.ts';
import { permissionProblems } from './permissions.ts';
import { providerProblems } from './providers.ts';
import { readCodexHooks } from './read-hooks.ts';
import { rejectedValues } from './rejected.ts';
import { BUILT_IN_PROVIDERS, CODEX_CONFIG, RETIRED_IN } from './schema.ts';
import { CODEX_SERVERS, serverProblems } from './servers.ts';

/** The files that are read together, the weakest first, and the Codex that reads them. */
interface Reading {
  start: Start;
  files: readonly ConfigFile[];
  version: string | undefined;
}

/** Where the version is unknown, the current behaviour is assumed. */
export function predates(version: string | undefined, release: string): boolean {
  return version !== undefined && compareVersions(version, release) < 0;
}

/** What the config files of the user and the machine hold at a path, merged by key. They come weakest first. */
export function mergedAt(files: readonly ConfigFile[], path: KeyPath): Table {
  const base = files.filter(({ kind, level }) => kind === 'codex-config' && level !== 'project' && level !== 'profile');
  return Object.fromEntries(base.flatMap(({ data }) => entriesOf(valueAt(data, path))));
}

/** The problems of a file that depend on the other files, or on the version of Codex. */
function* problemsAmong(file: ConfigFile, { start, files, version }: Reading): Generator<KeyProblem> {
  const { data } = file;
  const below = (path: KeyPath): Table => mergedAt(files, path);
  if (data.approval_policy === 'untrusted' && !predates(version, RETIRED_IN.untrustedPolicy)) {
    yield { why: 'retired-policy', path: ['approval_policy'] };
  }
  if (data.profile !== undefined && !predates(version, RETIRED_IN.profileTables)) {
    yield { why: 'selects-profile', path: ['profile'] };
  }
  const name = data.model_provider;
  if (typeof name === 'string' && !BUILT_IN_PROVIDERS.includes(name)) {
    const isDefined = files.some((one) => isBelow(one, file) && valueAt(one.data, ['model_providers', name]));
    if (!isDefined) yield { why: 'undefined-provider', path: ['model_provider'], name };
  }
  yield* rejectedValues(data, below);
  yield* namedFileProblems(start, file);
  yield* providerProblems(data, below);
  if (data.permissions === undefined && data.default_permissions === undefined) return;
  const layers = files.filter((one) => isBelow(one, file)).map((one) => one.data);
  const all: Table = Object.assign({}, ...layers, data);
  const profiles: Table = {};
  for (const [key, profile] of [...layers, data].flatMap((one) => entriesOf(one.permissions))) {
    profiles[key] = Object.fromEntries([profiles[key], profile].flatMap(entriesOf));
  }
  // Without home, the user's own file may define or select the profile.
  const dependsOnHome = ({ why }: KeyProblem): boolean => why === 'undefined-permissions' || why === 'none-selected';
  for (const problem of permissionProblems(data, all, profiles)) {
    if (problem.why === 'root-glob' && start.context.platform === 'darwin') continue;
    if (start.withHome || !dependsOnHome(problem)) yield problem;
  }
}

/** Whether Codex reads `one` whenever it reads `file`. */
function isBelow(one: ConfigFile, file: ConfigFile): boolean {
  if (one.path === file.path || !['project', 'profile'].includes(one.level)) return true;
  return one.level === 'project' && file.level === 'project';
}

function readServers({ data }: ConfigFile, { start, files }: Reading): Validation[] {
  return entriesOf(data.mcp_servers).map(([name, own]) => {
    if (!isTable(own)) return {};
    const path = [CODEX_SERVERS, name];
    // A file may set one key of a server that the user's or the machine's defines.
    const config = { ...mergedAt(files, path), ...own };
    const problems = serverProblems(config, path).filter((problem) =>
      problem.why === 'two-transports'
        ? problem.keys.some((key) => key in own)
        : start.withHome || problem.why !== 'no-transport',
    );
    return { servers: [{ name, path, config }], faults: faultsOf(problems, 'file', 'server') };
  });
}

/**
 * The parser returns `1.0` and `1e5` as integers, but Codex rejects them where it wants one. This nudges each such
 * float off the integer, so that the shape check rejects it too.
 */
function withFractions({ text, data }: ConfigFile): Table {
  if (!/=\s*[+-]?[\d_]+(?:\.0+\b|(?:\.\d+)?e)/i.test(text) || Object.keys(data).length === 0) return data;
  const restored = (value: Value): Value => {
    if (typeof value === 'bigint') return Number(value);
    if (typeof value === 'number') return Number.isInteger(value) ? value * (1 - 2 ** -52) || 2 ** -52 : value;
    if (Array.isArray(value)) return value.map(restored);
    return isTable(value) ? Object.fromEntries(entriesOf(value).map(([key, one]) => [key, restored(one)])) : value;
  };
  const exact = parseExactly(text);
  return Object.fromEntries(Object.keys(data).map((key) => [key, restored(exact[key] ?? null)]));
}

function shapeProblems(file: ConfigFile, { files }: Reading): { problems: KeyProblem[]; unknownKeys: UnknownKey[] } {
  const { mismatches, unknownKeys } = compareWithShape(withFractions(file), CODEX_CONFIG);
  const counts = (one: Mismatch): boolean =>
    one.why === 'missing-key'
      ? one.path.some((key) => typeof key === 'number') || !(one.key in mergedAt(files, one.path))
      : // The retired policy is a problem of its own.
        one.path.at(-1) !== 'approval_policy' || one.value !== 'untrusted';
  const refused = unknownKeys
    .filter(({ shape }) => shape.closed)
    .map(({ path, shape }): KeyProblem => ({ why: 'refused-key', path, known: Object.keys(shape.keys) }));
  return {
    problems: [...mismatches.filter(counts), ...refused],
    unknownKeys: unknownKeys.filter(({ shape }) => !shape.closed),
  };
}

/** A requirements.toml among the files is not validated here, but it may define a provider. */
export function validateConfigs(start: Start, files: readonly ConfigFile[], version?: string): Layer[] {
  const around = { start, files, version };
  const configs = files.filter(({ kind }) => kind === 'codex-config');
  return configs.map((file) => {
    // Codex drops these before it looks at their values.
    const dropped = USER_ONLY_KEYS.filter((key) => file.level === 'project' && key in file.data);
    const kept = { ...file, data: without(file.data, dropped) };
    const { problems, unknownKeys } = shapeProblems(kept, around);
    const ignored = new Set(unknownKeys.map(({ path }) => path.join('\0')));
    const isRead = ({ path }: KeyProblem): boolean =>
      !path.some((_, end) => ignored.has(path.slice(0, end + 1).join('\0')));
    const faults = faultsOf([...problems, ...[...problemsAmong(kept, around)].filter(isRead)], 'file');
    const forbidden = dropped.map((key) => [key]);
    return layerOf(file, { faults, unknownKeys, forbidden }, ...readServers(file, around), ...readCodexHooks(file));
  });
}
