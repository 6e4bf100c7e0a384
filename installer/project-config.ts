// `.dotrig.toml`: what a project sets for itself. Its `[guard]` table is read by the hooks.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { explained, Refusal } from './errors.ts';
import type { Finding } from './finding.ts';
import { ConfigError, inConfigFile, isTable, type KeyPath, type Table } from './formats/config.ts';
import { toml } from './formats/toml.ts';
import { ancestry } from './paths.ts';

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
  /** Each AGENTS.md that `bootstrap --copy` keeps equal to a CLAUDE.md, with a hash of what both last said. */
  copies: ReadonlyMap<string, string>;
}

export const PROJECT_CONFIG_NAME = '.dotrig.toml';
export const DEFAULT_LIMITS: Limits = { maxDirs: 16, maxBytes: 32_768 };

const MAX_FILE_BYTES = 1024 * 1024;

function exists(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** The nearest one, from `folder` up to the root of its repository. */
function findConfig(folder: string): string | undefined {
  const folders = ancestry(folder);
  const root = folders.findIndex((path) => exists(join(path, '.git')));
  return folders
    .slice(0, Math.max(root, 0) + 1)
    .map((path) => join(path, PROJECT_CONFIG_NAME))
    .find(exists);
}

function readConfigText(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new ConfigError('it must be a file of at most 1 MiB');
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw explained(error, path);
  }
}

function interpret(path: string, text: string, { memory = {}, ignore = [], copies = {} }: Table): ProjectConfig {
  const refuse = (key: KeyPath, problem: string, next: string): Refusal =>
    new Refusal(problem, next, { path, line: toml.lineOf(text, key) });

  if (!Array.isArray(ignore) || !ignore.every((code) => typeof code === 'string')) {
    throw refuse(['ignore'], 'ignore is not a list of finding codes', 'Write it as: ignore = ["memory-one-client"]');
  }
  if (!isTable(memory)) throw refuse(['memory'], 'memory is not a table', 'Write [memory], with the limits below it.');
  const stray = Object.keys(memory).find((key) => key !== 'max_dirs' && key !== 'max_bytes');
  if (stray !== undefined) {
    const next = stray === 'ignore' ? 'Move it above the first table.' : 'The keys are max_dirs and max_bytes.';
    throw refuse(['memory', stray], `[memory] has no key ${stray}`, next);
  }
  const limit = (key: string, fallback: number): number => {
    const value = memory[key] ?? fallback;
    if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value;
    throw refuse(['memory', key], `${key} is not a whole number`, `Write it as: ${key} = ${fallback}`);
  };
  const limits = {
    maxDirs: limit('max_dirs', DEFAULT_LIMITS.maxDirs),
    maxBytes: limit('max_bytes', DEFAULT_LIMITS.maxBytes),
  };
  if (!isTable(copies))
    throw refuse(['copies'], 'copies is not a table', 'Remove it, and run `dotrig bootstrap --copy`.');
  const hashes = Object.entries(copies).flatMap(([name, hash]): [string, string][] =>
    typeof hash === 'string' ? [[join(dirname(path), name), hash]] : [],
  );
  return { path, limits, ignore, copies: new Map(hashes) };
}

/** Throws a `Refusal` that names the file and the line, where a value cannot be used. */
export function readProjectConfig(folder: string): ProjectConfig {
  const path = findConfig(folder);
  if (path === undefined) return { path, limits: DEFAULT_LIMITS, ignore: [], copies: new Map() };
  return inConfigFile(path, () => {
    const text = readConfigText(path);
    return interpret(path, text, toml.parse(text));
  });
}

export function withoutIgnored(config: ProjectConfig, findings: readonly Finding[]): Finding[] {
  return findings.filter(({ code }) => !config.ignore.includes(code));
}
