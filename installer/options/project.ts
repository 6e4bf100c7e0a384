// `.dotrig.toml`: what a project sets for itself. Its `[guard]` table is read by the hooks.
import { dirname, join, posix } from 'node:path';
import { statOf } from '../disk/real.ts';
import { workTreeOf } from '../disk/repository.ts';
import { Refusal } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { inConfigFile, isTable, type KeyPath, type Table, type Value } from '../formats/config.ts';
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
  /** Globs for the folders in which `bootstrap` writes nothing, relative to the file's folder. */
  skip: readonly string[];
  /** Each AGENTS.md that `bootstrap --copy` keeps equal to a CLAUDE.md, with a hash of what both last said. */
  copies: ReadonlyMap<string, string>;
  /** Each link, file and server that `bootstrap` made for one client from the other's, with hashes of its parts. */
  generated: ReadonlyMap<string, string>;
}

export const DEFAULT_LIMITS: Limits = { maxDirs: 16, maxBytes: 32_768 };

const MAX_GLOB_LENGTH = 200;

/** The nearest one, from `folder` up to the root of its repository. */
function findConfig(folder: string): string | undefined {
  const root = workTreeOf(folder) ?? folder;
  return ancestry(folder)
    .filter((above) => isInside(root, above))
    .map((above) => join(above, PROJECT_CONFIG_NAME))
    .find(statOf);
}

/** Makes the refusal of one key's value. */
type Refuse = (key: KeyPath, problem: string, next: string) => Refusal;

function isTextList(value: Value): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** A table that holds none but these keys. */
function tableOf(config: Table, name: string, keys: readonly string[], refuse: Refuse): Table {
  const table = config[name] ?? {};
  if (!isTable(table)) throw refuse([name], `${name} is not a table`, `Write [${name}], with its keys below it.`);
  const unknown = Object.keys(table).find((key) => !keys.includes(key));
  if (unknown === undefined) return table;
  const next = unknown === 'ignore' ? 'Move it above the first table.' : `It takes ${keys.join(' and ')}.`;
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

function skipOf(config: Table, refuse: Refuse): string[] {
  const { skip = [] } = tableOf(config, 'bootstrap', ['skip'], refuse);
  // A slash at either end is a habit from .gitignore.
  const globs = isTextList(skip) && skip.map((glob) => posix.normalize(`./${glob}`).replace(/\/$/, ''));
  if (globs && globs.every((glob) => !/^\.\.?(?:\/|$)|^!/.test(glob) && glob.length <= MAX_GLOB_LENGTH)) return globs;
  const problem = 'skip is not a list of folders below this file';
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

function interpret(path: string, text: string, config: Table): ProjectConfig {
  const refuse: Refuse = (key, problem, next) => new Refusal(problem, next, { path, line: toml.lineOf(text, key) });
  return {
    path,
    ignore: ignoreOf(config, refuse),
    limits: limitsOf(config, refuse),
    skip: skipOf(config, refuse),
    copies: recordOf(config, 'copies', dirname(path), refuse),
    generated: recordOf(config, 'generated', dirname(path), refuse),
  };
}

/** Throws a `Refusal` that names the file and the line, where a value cannot be used. */
export function readProjectConfig(folder: string): ProjectConfig {
  const path = findConfig(folder);
  if (path === undefined)
    return { path, limits: DEFAULT_LIMITS, ignore: [], skip: [], copies: new Map(), generated: new Map() };
  const { text, data, problems } = readOptionsFile(path);
  const [problem] = problems;
  if (problem) throw new Refusal(problem.message, 'Correct the file, then run again.', problem);
  return inConfigFile(path, () => interpret(path, text, data));
}

export function withoutIgnored(config: ProjectConfig, findings: readonly Finding[]): Finding[] {
  return findings.filter(({ code }) => !config.ignore.includes(code));
}
