// `.dotrig.toml`: what a project sets for itself. Its `[guard]` table is read by the hooks.
import { dirname, join, posix, relative } from 'node:path';
import { realPath, statOf } from '../disk/real.ts';
import { workTreeOf } from '../disk/repository.ts';
import { Refusal } from '../errors.ts';
import { CODES } from '../findings/codes.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { nearMiss, quoted } from '../findings/wording.ts';
import { entriesOf, inConfigFile, isTable, isTextList, type KeyPath, type Table, textsOf } from '../formats/config.ts';
import { testGlob } from '../formats/time-limit.ts';
import { toml } from '../formats/toml.ts';
import { ancestry, isInside } from '../paths.ts';
import { PROJECT_CONFIG_NAME, readOptionsFile } from './file.ts';

export interface Limits {
  maxDirs: number;
  maxBytes: number;
}

export interface ProjectConfig {
  /** The file that was read, if there is one. */
  path: string | undefined;
  limits: Limits;
  /** Finding codes that are not reported. */
  ignore: readonly string[];
  /** The codes that are not reported in or below the paths of a glob, which is relative to the file's folder. */
  ignorePaths: readonly { glob: string; codes: readonly string[] }[];
  /** Globs for the folders in which `bootstrap` writes nothing, relative to the file's folder. */
  skip: readonly string[];
  /** Each AGENTS.md that `bootstrap --copy` keeps equal to a CLAUDE.md, with a hash of what both last said. */
  copies: ReadonlyMap<string, string>;
  /** Each link, file and server that `bootstrap` made for one client from the other's, with hashes of its parts. */
  generated: ReadonlyMap<string, string>;
  /** Mistakes in the file that do not stop dotrig from using it. */
  findings: readonly Finding[];
}

export const DEFAULT_LIMITS: Limits = { maxDirs: 16, maxBytes: 32_768 };

const MAX_GLOB_LENGTH = 200;
const ABOVE_TABLES = 'Move it above the first table.';
const EVERY_CODE = '*';

/** The nearest `.dotrig.toml`, from `folder` up to the root of its repository. */
function findConfig(folder: string): string | undefined {
  const root = workTreeOf(folder) ?? folder;
  return ancestry(folder)
    .filter((above) => isInside(root, above))
    .map((above) => join(above, PROJECT_CONFIG_NAME))
    .find(statOf);
}

/** Makes the refusal of one key's value. */
type Refuse = (key: KeyPath, problem: string, next: string) => Refusal;

/** The table called `name`. Any key but `keys` is refused. */
function tableOf(config: Table, name: string, keys: readonly string[], refuse: Refuse): Table {
  const table = config[name] ?? {};
  if (!isTable(table)) throw refuse([name], `${name} is not a table`, `Write [${name}], with its keys below it.`);
  const unknown = Object.keys(table).find((key) => !keys.includes(key));
  if (unknown === undefined) return table;
  const next = unknown === 'ignore' ? ABOVE_TABLES : `It takes only ${keys.join(' and ')}.`;
  throw refuse([name, unknown], `[${name}] has no key ${unknown}`, next);
}

function ignoreOf({ ignore = [] }: Table, refuse: Refuse): string[] {
  if (isTextList(ignore)) return ignore;
  throw refuse(['ignore'], 'ignore is not a list of finding codes', 'Write it as: ignore = ["memory-one-client"]');
}

function limitsOf(config: Table, refuse: Refuse): Limits {
  const memory = tableOf(config, 'memory', ['max_dirs', 'max_bytes'], refuse);
  const limit = (key: string, fallback: number): number => {
    const value = memory[key] ?? fallback;
    if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value;
    throw refuse(['memory', key], `${key} is not a whole number`, `Write it as: ${key} = ${fallback}`);
  };
  return { maxDirs: limit('max_dirs', DEFAULT_LIMITS.maxDirs), maxBytes: limit('max_bytes', DEFAULT_LIMITS.maxBytes) };
}

/** Returns nothing unless the glob is for paths below the file. Accepts a slash at either end, as .gitignore does. */
function globOf(written: string): string | undefined {
  const glob = posix.normalize(`./${written}`).replace(/\/$/, '');
  return /^\.\.?(?:\/|$)|^!/.test(glob) || glob.length > MAX_GLOB_LENGTH ? undefined : glob;
}

function ignorePathsOf({ ignore_paths: table = {} }: Table, refuse: Refuse): ProjectConfig['ignorePaths'] {
  const next = `Under [ignore_paths], write lines such as: "docs/old" = ["import-missing"], or ["${EVERY_CODE}"] for every code.`;
  if (!isTable(table)) throw refuse(['ignore_paths'], 'ignore_paths is not a table', next);
  return Object.entries(table).map(([written, codes]) => {
    const key = ['ignore_paths', written];
    if (written === 'ignore')
      throw refuse(key, 'ignore is inside [ignore_paths], where it has no effect', ABOVE_TABLES);
    const glob = globOf(written);
    if (glob === undefined) throw refuse(key, `"${written}" is not a path inside this file's folder`, next);
    if (!isTextList(codes)) throw refuse(key, `the value of "${written}" is not a list of finding codes`, next);
    return { glob, codes };
  });
}

function skipOf(config: Table, refuse: Refuse): string[] {
  const { skip = [] } = tableOf(config, 'bootstrap', ['skip'], refuse);
  const globs = isTextList(skip) && skip.map(globOf);
  if (globs && globs.every((glob) => glob !== undefined)) return globs;
  const problem = "skip is not a list of paths inside this file's folder";
  throw refuse(['bootstrap', 'skip'], problem, 'Write it as: skip = ["templates", "**/fixtures"]');
}

function recordOf(config: Table, key: string, folder: string, refuse: Refuse): Map<string, string> {
  const record = config[key] ?? {};
  const command = key === 'copies' ? 'dotrig bootstrap --copy' : 'dotrig bootstrap';
  if (!isTable(record)) throw refuse([key], `${key} is not a table`, `Remove it, and run \`${command}\`.`);
  const hashes = Object.entries(record).flatMap(([name, hash]): [string, string][] =>
    typeof hash === 'string' ? [[join(folder, name), hash]] : [],
  );
  return new Map(hashes);
}

/** These are findings and not refusals, since a teammate's newer dotrig may know the code. */
function unknownCodes(path: string, text: string, config: Table): Finding[] {
  const known = Object.keys(CODES);
  const check = (key: KeyPath, code: string): Finding | [] => {
    if (known.includes(code)) return [];
    const place = { path, line: toml.lineOf(text, key) };
    const message = `dotrig has no finding code ${quoted(code)}, so this entry ignores nothing.`;
    const meant = nearMiss(code, known);
    if (meant) return finding('key-misspelt', place, message, `Change it to ${quoted(meant)}.`);
    return finding('key-unknown', place, message, 'Correct or remove it. docs/doctor.md lists the codes.');
  };
  return [
    ...textsOf(config.ignore).flatMap((code, index) => check(['ignore', index], code)),
    ...entriesOf(config.ignore_paths).flatMap(([glob, codes]) =>
      textsOf(codes).flatMap((code, index) => (code === EVERY_CODE ? [] : check(['ignore_paths', glob, index], code))),
    ),
  ];
}

function interpret(path: string, text: string, config: Table): ProjectConfig {
  const refuse: Refuse = (key, problem, next) => new Refusal(problem, next, { path, line: toml.lineOf(text, key) });
  return {
    path,
    ignore: ignoreOf(config, refuse),
    ignorePaths: ignorePathsOf(config, refuse),
    limits: limitsOf(config, refuse),
    skip: skipOf(config, refuse),
    copies: recordOf(config, 'copies', dirname(path), refuse),
    generated: recordOf(config, 'generated', dirname(path), refuse),
    findings: unknownCodes(path, text, config),
  };
}

/** Throws a `Refusal` that names the file and the line, where a value cannot be used. */
export function readProjectConfig(folder: string): ProjectConfig {
  const path = findConfig(folder);
  if (path === undefined)
    return {
      path,
      limits: DEFAULT_LIMITS,
      ignore: [],
      ignorePaths: [],
      skip: [],
      copies: new Map(),
      generated: new Map(),
      findings: [],
    };
  const { text, data, problems } = readOptionsFile(path);
  const [problem] = problems;
  if (problem) throw new Refusal(problem.message, 'Correct the file, then run again.', problem);
  return inConfigFile(path, () => interpret(path, text, data));
}

/** Whether one of the file's globs names the path, or a folder above it. A name such as `[id]` matches itself too. */
export function isNamedBy(config: ProjectConfig, globs: readonly string[], path: string): boolean {
  if (config.path === undefined || globs.length === 0) return false;
  const picomatch = require('picomatch') as typeof import('picomatch');
  const base = dirname(config.path);
  const ways = ancestry(path)
    .filter((above) => above !== base && isInside(base, above))
    .map((above) => relative(base, above));
  return globs.some((glob) => {
    const matches = picomatch(glob, { dot: true, nonegate: true });
    return testGlob(glob, () => ways.some((way) => matches(way)));
  });
}

function isIgnored(config: ProjectConfig, { code, path }: Finding): boolean {
  if (config.ignore.includes(code)) return true;
  const globs = config.ignorePaths.flatMap(({ glob, codes }) =>
    codes.includes(code) || codes.includes(EVERY_CODE) ? glob : [],
  );
  // An annotation shows a linked file under its real path.
  return globs.length > 0 && [path, realPath(path)].some((one) => isNamedBy(config, globs, one));
}

export function withoutIgnored(config: ProjectConfig, findings: readonly Finding[]): Finding[] {
  return findings.filter((found) => !isIgnored(config, found));
}
