// The nested-memory budget: whether every folder's memory can be loaded up front. It is dotrig's policy.
import { join } from 'node:path';
import { LOCAL_MEMORY_NAME, MEMORY_NAMES, RULES_FOLDER } from '../clients/claude/memory.ts';
import { CODEX_MEMORY_NAMES } from '../clients/codex/memory.ts';
import type { Start } from '../clients/start.ts';
import { type Listing, type Lookup, lookUp, noteListing } from '../disk/view.ts';
import { untilWorkLimit, type Work } from '../disk/work.ts';
import type { Limits } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { sumOf } from '../sum-of.ts';
import { classifyLargeRule } from './document.ts';
import { intendedName } from './names.ts';
import { type Pass, startPass, visitCheckedIn, visitsOf } from './pass.ts';
import { sizeOf, type Visit } from './visit.ts';
import { type FolderVisitor, walk } from './walk.ts';

/** A folder with something that is, or looks like, memory. */
export interface MemoryFolder {
  path: string;
  /** Its CLAUDE.md files and rules, with their imports. */
  visits: Visit[];
  counts: boolean;
  /** A file that an earlier folder has counted is not counted again. */
  counted: Visit[];
  bytes: number;
  /** The file that leads out of the workspace, for which the folder is left out. */
  escape?: string;
  /** Rules whose frontmatter does not close within the size limit. */
  unclassified: string[];
  /** The names in the folder that look like memory. */
  names: string[];
}

export interface Root {
  path: string;
  /** The same with its links resolved. */
  real: string;
  hasMemory: boolean;
  /** An AGENTS.md with no CLAUDE.md beside it. `--add-dir` does not load one. */
  loneAgents: string | undefined;
  escape: string | undefined;
}

export interface Budget {
  limits: Limits;
  /** The roots that were checked before the work ran out. They are not charged. */
  roots: Root[];
  /** Below the start, shallowest first. */
  folders: MemoryFolder[];
  /** Those of `folders` that count. */
  directories: MemoryFolder[];
  unreadable: string[];
  bytes: number;
  fits: boolean;
  /** Shared with every other check of this start, so any of them can leave the result incomplete. */
  work: Work;
}

/** The part of a budget that says how full it is. */
export interface BudgetUse extends Pick<Budget, 'limits' | 'bytes' | 'fits' | 'work'> {
  directories: readonly { path: string }[];
}

interface BudgetOptions {
  /** Folders to check before the walk, which then passes over them. */
  roots?: readonly string[];
  /** Further folders that belong to the workspace, as real paths. */
  alsoInside?: readonly string[];
  /** A pinned run does not load CLAUDE.local.md, so where that leads does not matter. */
  pinned?: boolean;
  /** Sees every folder of the walk. */
  onFolder?: FolderVisitor;
}

interface Tally {
  pass: Pass;
  counted: Set<string>;
  /**
   * Files that import something that counts. A second link to such a file is not followed again, but its folder counts.
   */
  importers: Set<Lookup>;
  findEscape: (folder: string) => string | undefined;
}

const TOP_NAMES = ['.claude', 'CLAUDE.md', LOCAL_MEMORY_NAME, ...CODEX_MEMORY_NAMES];

/** Whether a file's text is in the first request once its folder is added. Sizes on disk count, whatever they hold. */
function isCharged(pass: Pass, visit: Visit, unclassified: string[]): boolean {
  const { entry, tree, outcome, document } = visit;
  if (entry.kind !== 'file' || !['loads', 'duplicate', 'blank', 'too-large', 'denied'].includes(outcome)) return false;
  if (tree !== 'rule') return true;
  const scope = outcome === 'too-large' ? classifyLargeRule(pass.disk, entry) : document?.scope;
  if (!scope && outcome === 'too-large') unclassified.push(visit.path);
  return scope?.patterns.length === 0;
}

function checkFolder({ pass, counted, importers, findEscape }: Tally, path: string, names: string[]): MemoryFolder {
  const folder: MemoryFolder = { path, names, visits: [], counts: false, counted: [], bytes: 0, unclassified: [] };
  folder.escape = findEscape(path);
  if (folder.escape) return folder;
  folder.visits = visitsOf(pass, () => visitCheckedIn(pass, path));
  for (const visit of folder.visits) {
    if (importers.has(visit.entry)) folder.counts = true;
    if (visit.entry.real === undefined || !isCharged(pass, visit, folder.unclassified)) continue;
    folder.counts = true;
    if (visit.importer) importers.add(visit.importer.visit.entry);
    if (counted.has(visit.entry.real)) continue;
    counted.add(visit.entry.real);
    folder.counted.push(visit);
    folder.bytes += sizeOf(visit);
  }
  return folder;
}

function checkRoot({ pass: { disk }, findEscape }: Tally, path: string): Root {
  const holds = (name: string): boolean => lookUp(disk, join(path, name)).real !== undefined;
  return {
    path,
    real: lookUp(disk, path).real ?? path,
    hasMemory: [...MEMORY_NAMES, RULES_FOLDER].some(holds),
    loneAgents: !MEMORY_NAMES.some(holds) && holds('AGENTS.md') ? join(path, 'AGENTS.md') : undefined,
    escape: findEscape(path),
  };
}

function startTally({ context, disk, folder }: Start, { alsoInside = [], pinned }: BudgetOptions): Tally {
  const isInWorkspace = (real: string): boolean => [folder, ...alsoInside].some((root) => isInside(root, real));
  const followedAnywhere = ['.', ...MEMORY_NAMES, ...(pinned ? [] : [LOCAL_MEMORY_NAME])];
  const escapes = (path: string): boolean => !isInWorkspace(lookUp(disk, path).real ?? folder);
  return {
    pass: startPass({ disk, home: context.home, admits: (path) => isInside(folder, path), excludes: () => false }),
    counted: new Set(),
    importers: new Set(),
    findEscape: (path) => followedAnywhere.map((name) => join(path, name)).find(escapes),
  };
}

function memoryNamesIn(entries: Listing): string[] | undefined {
  let names: string[] | undefined;
  for (const { name } of entries) if (name.toLowerCase() === '.claude' || intendedName(name)) (names ??= []).push(name);
  return names;
}

export function measureBudget(start: Start, limits: Limits, options: BudgetOptions = {}): Budget {
  const { disk } = start;
  const roots: Root[] = [];
  const folders: MemoryFolder[] = [];
  const unreadable: string[] = [];
  untilWorkLimit(() => {
    const tally = startTally(start, options);
    for (const root of options.roots ?? []) roots.push(checkRoot(tally, root));
    const passedOver = new Set([start.folder, ...roots.map(({ real }) => real)]);
    walk(disk, start.folder, (folder, entries) => {
      options.onFolder?.(folder, entries);
      if (!entries) unreadable.push(folder);
      const names = entries && memoryNamesIn(entries);
      if (!names || passedOver.has(folder)) return;
      // On a disk that ignores case, a name is absent only if every spelling of it is.
      const isAbsent = (wanted: string): boolean => names.every((name) => name.toLowerCase() !== wanted.toLowerCase());
      noteListing(disk, folder, TOP_NAMES.filter(isAbsent));
      folders.push(checkFolder(tally, folder, names));
    });
  });
  const directories = folders.filter(({ counts }) => counts);
  const bytes = sumOf(directories, (folder) => folder.bytes);
  const fits = directories.length <= limits.maxDirs && bytes <= limits.maxBytes;
  return { limits, roots, folders, directories, unreadable, bytes, fits, work: disk.work };
}
