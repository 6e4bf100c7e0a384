// What Codex loads: one global file, then one file a folder from the project's root down, within a byte limit.
import { join } from 'node:path';
import { CODEX_MEMORY_NAMES, CODEX_PROJECT_BYTES, CODEX_ROOT_MARKERS } from '../clients/codex/memory.ts';
import { type Table, type Value, valueAt } from '../formats/config.ts';
import { parseToml } from '../formats/toml/parse.ts';
import { ancestry, isInside } from '../paths.ts';
import { type Disk, lookUp, readStart } from './disk.ts';
import { readDocument } from './document.ts';
import { findRoot } from './repository.ts';
import { readSettings, type Start } from './start.ts';
import { type Outcome, sizeOf, type Visit } from './visit.ts';
import { untilWorkLimit } from './work.ts';

export interface CodexVisit extends Visit {
  /** The bytes that reach the model, where the limit leaves fewer than the file has. */
  cutAt?: number;
  /** The file that was chosen in its place. */
  hiddenBy?: CodexVisit;
}

export interface CodexMemory {
  visits: CodexVisit[];
  maxBytes: number;
  /** The project is marked untrusted, which turns its files off. */
  untrusted: boolean;
  /** The entry whose failure makes Codex drop every file of the project. */
  breaksChain?: CodexVisit;
  /** A fallback name that Codex ignores, and the config file that gives it. */
  badFallback?: { name: string; path: string };
}

interface Layer {
  path: string;
  config: Table;
}

const FATAL: readonly Outcome[] = ['loop', 'blocked', 'denied'];

function strings(value: Value | undefined): string[] | undefined {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : undefined;
}

function candidate(disk: Disk, path: string, source: 'user' | 'project'): CodexVisit[] {
  const entry = lookUp(disk, path);
  if (entry.kind === 'missing') return [];
  const visit = { path, entry, source, tree: 'agents', depth: 0 } as const;
  if (entry.kind !== 'file') return [{ ...visit, outcome: entry.real === undefined ? entry.kind : 'not-a-file' }];
  const document = readDocument(disk, entry);
  if (!document && !readStart(disk, entry, 0)) return [{ ...visit, outcome: 'denied' }];
  return [{ ...visit, document, outcome: document?.empty ? 'blank' : 'loads' }];
}

/** The first candidate with one of these outcomes wins, and those after it are never looked at. */
function choose(candidates: CodexVisit[], winning: readonly Outcome[]): CodexVisit[] {
  const index = candidates.findIndex(({ outcome }) => winning.includes(outcome));
  if (index === -1) return candidates;
  const hiddenBy = candidates[index];
  return candidates.map((visit, at) => (at > index ? { ...visit, outcome: 'hidden', hiddenBy } : visit));
}

function spendLimit(chain: readonly CodexVisit[], maxBytes: number): void {
  let left = maxBytes;
  for (const visit of chain.filter(({ outcome }) => outcome === 'loads')) {
    if (sizeOf(visit) > left) visit.cutAt = left;
    if (left === 0) visit.outcome = 'too-large';
    left -= visit.cutAt ?? sizeOf(visit);
  }
}

function trustLevel(config: Table, folders: readonly (string | undefined)[]): Value | undefined {
  const levels = folders.map((folder) => folder && valueAt(config, ['projects', folder, 'trust_level']));
  return levels.find((level) => level !== undefined);
}

function isFileName(name: string): boolean {
  return !name.includes('/') && !['', '.', '..'].includes(name);
}

/** Sets what the config decides, and returns the folders of the chain and the names to try in each. */
function applyConfig(start: Start, memory: CodexMemory): { folders: string[]; names: string[] } {
  const { context, disk, folder, repository, withHome } = start;
  const layerAt = (path: string): Layer => ({ path, config: readSettings(disk, path, parseToml) });
  const own = withHome ? [layerAt(join(context.codexDir, 'config.toml'))] : [];
  const user = own[0]?.config ?? {};
  const root = findRoot(disk, folder, strings(user.project_root_markers) ?? CODEX_ROOT_MARKERS) ?? folder;
  const folders = ancestry(folder)
    .filter((path) => isInside(root, path))
    .reverse();

  // Without home there is no record of trust, and the project is judged as its own people see it.
  const isTrusted = (path: string): boolean =>
    !withHome || trustLevel(user, [path, root, repository?.mainRoot]) === 'trusted';
  const layers = [...own, ...folders.filter(isTrusted).map((path) => layerAt(join(path, '.codex/config.toml')))];
  const layerWith = (key: string): Layer | undefined => layers.findLast(({ config }) => key in config);

  const limit = layerWith('project_doc_max_bytes')?.config.project_doc_max_bytes;
  if (typeof limit === 'number' || typeof limit === 'bigint') memory.maxBytes = Math.max(0, Number(limit));
  memory.untrusted = trustLevel(user, [folder, repository?.mainRoot]) === 'untrusted';

  const naming = layerWith('project_doc_fallback_filenames');
  const fallbacks = strings(naming?.config.project_doc_fallback_filenames)?.map((name) => name.trim()) ?? [];
  const name = fallbacks.find((fallback) => fallback.includes('/'));
  if (naming && name) memory.badFallback = { name, path: naming.path };
  return { folders, names: [...new Set([...CODEX_MEMORY_NAMES, ...fallbacks.filter(isFileName)])] };
}

function addProject(start: Start, memory: CodexMemory): void {
  const { disk } = start;
  const { folders, names } = applyConfig(start, memory);
  const chain = folders.flatMap((path) => {
    const candidates = names.flatMap((name) => candidate(disk, join(path, name), 'project'));
    return choose(candidates, ['loads', 'blank', ...FATAL]);
  });
  memory.breaksChain = chain.find(({ outcome }) => FATAL.includes(outcome));
  if (memory.untrusted || memory.breaksChain || memory.maxBytes === 0) {
    for (const visit of chain) if (visit.outcome === 'loads') visit.outcome = 'switched-off';
  }
  spendLimit(chain, memory.maxBytes);
  memory.visits.push(...chain);
}

export function codexMemory(start: Start): CodexMemory {
  const { context, disk, withHome } = start;
  const memory: CodexMemory = { visits: [], maxBytes: CODEX_PROJECT_BYTES, untrusted: false };
  untilWorkLimit(() => {
    const names = withHome ? CODEX_MEMORY_NAMES : [];
    const global = names.flatMap((name) => candidate(disk, join(context.codexDir, name), 'user'));
    memory.visits.push(...choose(global, ['loads']));
    addProject(start, memory);
  });
  return memory;
}
