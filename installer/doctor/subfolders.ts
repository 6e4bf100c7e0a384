// What a client would get if it started in one of the folders below the start.
import { join } from 'node:path';
import { CLAUDE } from '../clients/claude/client.ts';
import { PROJECT_CONFIG_ENTRIES } from '../clients/files.ts';
import { loadSetup, withWorkBudget } from '../clients/setup.ts';
import { foldersFrom, startAt } from '../clients/start.ts';
import type { FileView } from '../disk/view.ts';
import { spendTime, untilWorkLimit } from '../disk/work.ts';
import { type Check, distinctFindings, type Finding } from '../findings/finding.ts';
import { codexNames } from '../memory/codex.ts';
import { workLimitFinding } from '../memory/findings/budget.ts';
import { foreignTest } from '../memory/findings/foreign.ts';
import { subfolderFindings } from '../memory/findings/subfolder.ts';
import type { Inspection } from '../memory/inspect.ts';
import type { FolderVisitor } from '../memory/walk.ts';
import type { ProjectConfig } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { checkClaude } from './claude/check.ts';
import { checkCodex } from './codex/check.ts';
import { checkListings } from './listings.ts';
import { checkMisplacedFiles } from './misplaced-files.ts';
import { forFilesOfOthers } from './plugins.ts';
import { isolated, type Scope } from './scope.ts';

export interface Subfolders {
  /** Sees the walk for memory, so that the tree is listed once. */
  onFolder: FolderVisitor;
  check(inspection: Inspection, config: ProjectConfig | undefined): Check;
}

/** Each folder with something of its own for a client, and the names of that. Any other gets what its parent gets. */
type Starts = Map<string, [string, ...string[]]>;

function scopeAt(scope: Scope, folder: string): Scope {
  const start = startAt(scope.context, folder, scope);
  return { ...scope, ...loadSetup(start, scope.clients), projectDirs: foldersFrom(start.root, start) };
}

/** The files above the folder have been judged from where they are meant to be used. */
function configFindings(scope: Scope): Finding[] {
  const checks: Check<unknown>[] = [
    checkClaude(scope),
    checkCodex(scope),
    checkListings(scope),
    checkMisplacedFiles(scope),
  ];
  const findings = checks.flatMap((check) => [...isolated(scope.folder, check)]);
  return forFilesOfOthers(scope, findings).filter(({ path }) => isInside(scope.folder, path));
}

function findingsAt(scope: Scope, names: readonly string[], limited: FileView, above: Inspection): Finding[] {
  const hasConfig = names.some((name) => PROJECT_CONFIG_ENTRIES.includes(name));
  return [...subfolderFindings({ ...scope, disk: limited }, above), ...(hasConfig ? configFindings(scope) : [])];
}

function* checkStarts(scope: Scope, starts: Starts, inspection: Inspection, config: ProjectConfig | undefined): Check {
  const files = [...starts].map(([folder, [name]]) => join(folder, name));
  const whyForeign = foreignTest(scope, config, files);
  const own = [...starts].filter(([folder, [name]]) => !whyForeign(join(folder, name)));
  // One work budget covers all of these starts.
  const { disk } = withWorkBudget(scope);
  const findings: Finding[][] = [];
  untilWorkLimit(() => {
    for (const [folder, names] of own) {
      spendTime(disk.work, 'parsing', () => findings.push(findingsAt(scopeAt(scope, folder), names, disk, inspection)));
    }
  });
  // What is lost in one subfolder is lost in most, and is said once.
  yield* distinctFindings(findings.flat(), (found) => (found.code === 'memory-lost-in-subfolder' ? found.path : found));
  if (disk.work.reached) yield workLimitFinding(scope, disk.work.reached);
}

export function watchSubfolders(scope: Scope): Subfolders {
  const wanted = new Set([...PROJECT_CONFIG_ENTRIES, CLAUDE.instructionsFile, ...codexNames(scope)]);
  const starts: Starts = new Map();
  return {
    onFolder(folder, entries = []) {
      for (const { name } of entries) {
        if (wanted.has(name) && folder !== scope.folder) starts.set(folder, [name, ...(starts.get(folder) ?? [])]);
      }
    },
    check: (inspection, config) => checkStarts(scope, starts, inspection, config),
  };
}
