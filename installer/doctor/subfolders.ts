// What a client would get if it started in one of the folders below the start.
import { dirname, join } from 'node:path';
import { CLAUDE } from '../clients/claude/client.ts';
import { CODEX_MANIFEST } from '../clients/codex/definitions.ts';
import { PROJECT_CONFIG_ENTRIES, PROJECT_SERVERS } from '../clients/files.ts';
import { loadSetup } from '../clients/setup.ts';
import { foldersFrom, startAt } from '../clients/start.ts';
import { pathExists } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import { spendTime, untilWorkLimit } from '../disk/work.ts';
import { type Check, distinctFindings, type Finding } from '../findings/finding.ts';
import { codexNames } from '../memory/codex.ts';
import { sameFault } from '../memory/findings/all.ts';
import { workLimitFinding } from '../memory/findings/budget.ts';
import { whyNotOwnAmong } from '../memory/findings/not-own.ts';
import { subfolderFindings } from '../memory/findings/subfolder.ts';
import type { FolderVisitor } from '../memory/walk.ts';
import type { ProjectConfig } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { checkClaude } from './claude/check.ts';
import { checkCodex } from './codex/check.ts';
import { checkListings } from './listings.ts';
import { checkMisplacedFiles } from './misplaced-files.ts';
import { isolated, type Scope } from './scope.ts';

/** What the subfolders reuse from the memory check of the starting folder. */
interface Memory {
  /** Its view, which has read most files already, and whose work budget covers every start. */
  disk: FileView;
  config: ProjectConfig | undefined;
  known: readonly Finding[];
}

export interface Subfolders {
  /** Sees the walk for memory, so that the tree is listed once. */
  onFolder: FolderVisitor;
  check(memory: Memory): Check;
  /** The project's own folders that hold a client's configuration. Call it after `check`. */
  configured: string[];
}

/** The folders that hold instructions or configuration, with the names of those entries. */
type Starts = Map<string, string[]>;

function scopeAt(scope: Scope, folder: string): Scope {
  const start = startAt(scope.context, folder, scope);
  return { ...scope, ...loadSetup(start, scope.clients), projectDirs: foldersFrom(start.root, start) };
}

/** A plugin lists its servers in another form than a project does, and needs no manifest for Claude Code. */
function isPluginsFile({ disk, folder }: Scope, path: string): boolean {
  if (path !== join(folder, PROJECT_SERVERS)) return false;
  return dirname(folder).endsWith('plugins') || pathExists(disk, join(folder, CODEX_MANIFEST));
}

/** Reports only files inside the folder. Those above it have been checked from their own folder. */
function configFindings(scope: Scope): Finding[] {
  const checks: Check<unknown>[] = [
    checkClaude(scope),
    checkCodex(scope),
    checkListings(scope),
    checkMisplacedFiles(scope),
  ];
  const findings = checks.flatMap((check) => [...isolated(scope.folder, check)]);
  return findings.filter(({ path }) => isInside(scope.folder, path) && !isPluginsFile(scope, path));
}

function ownStarts(scope: Scope, config: ProjectConfig | undefined, starts: Starts): [string, string[]][] {
  const pathsOf = ([folder, names]: [string, string[]]): string[] => names.map((name) => join(folder, name));
  const whyNotOwn = whyNotOwnAmong(scope, config, [...starts].flatMap(pathsOf));
  return [...starts].filter((start) => !pathsOf(start).some(whyNotOwn));
}

function* checkStarts(scope: Scope, starts: Starts, configured: string[], { disk, config, known }: Memory): Check {
  if (disk.work.reached) return;
  const own = ownStarts(scope, config, starts);
  const ofMemory: Finding[][] = [];
  const ofConfig: Finding[][] = [];
  const check = (here: Scope, names: readonly string[]): void => {
    ofMemory.push(subfolderFindings({ ...here, disk }, scope.folder));
    if (!names.some((name) => PROJECT_CONFIG_ENTRIES.includes(name))) return;
    configured.push(here.folder);
    ofConfig.push(configFindings(here));
  };
  untilWorkLimit(() => {
    for (const [folder, names] of own) spendTime(disk.work, 'parsing', () => check(scopeAt(scope, folder), names));
  });
  // Every start comes across the files above it again.
  yield* distinctFindings([...known, ...ofMemory.flat()], sameFault).slice(known.length);
  yield* ofConfig.flat();
  if (disk.work.reached) yield workLimitFinding(scope, disk.work.reached);
}

export function watchSubfolders(scope: Scope): Subfolders {
  const wanted = new Set([...PROJECT_CONFIG_ENTRIES, CLAUDE.instructionsFile, ...codexNames(scope)]);
  const starts: Starts = new Map();
  const configured: string[] = [];
  return {
    configured,
    onFolder(folder, entries = []) {
      for (const { name } of entries) {
        if (wanted.has(name) && folder !== scope.folder) starts.set(folder, [name, ...(starts.get(folder) ?? [])]);
      }
    },
    check: (memory) => checkStarts(scope, starts, configured, memory),
  };
}
