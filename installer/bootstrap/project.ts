// Reads a project. One walk both measures the nested-memory budget and finds the folders that have instructions.
import { dirname, join } from 'node:path';
import { PROJECT_CONFIG_ENTRIES, SHARED_FOLDER } from '../clients/files.ts';
import { type Setup, startIn } from '../clients/setup.ts';
import type { Start } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { readStat } from '../disk/stat.ts';
import { openView } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import { Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { type Budget, measureBudget } from '../memory/budget.ts';
import { codexMemory } from '../memory/codex.ts';
import { intendedName } from '../memory/names.ts';
import { type FolderVisitor, walk } from '../memory/walk.ts';
import { PROJECT_CONFIG_NAME } from '../options/file.ts';
import { type ProjectConfig, readProjectConfig } from '../options/project.ts';
import { ancestry, isInside } from '../paths.ts';
import { isSkipped, type OwnFilter, ownFilter } from '../source-folders/folders.ts';
import { byGit, byIgnoreFiles, type IgnoreTest } from '../source-folders/ignored.ts';
import { INSTRUCTION_FILES } from './evidence/evidence.ts';
import { type ProjectScan, scanProject } from './scan.ts';
import { openFolder } from './stacks/folder.ts';

export interface Project {
  start: Setup;
  /** A real path. Nothing outside it is written. */
  root: string;
  /** The root of its repository, or `root` where there is none. */
  top: string;
  config: ProjectConfig;
  /** The root, and the project's own folders that may hold instructions; a parent comes before its children. */
  folders: string[];
  /** The instruction files of those folders and of the packages that git ignores, whether or not they exist yet. */
  ignored: Set<string>;
  scan: ProjectScan;
  /** Findings for manifests and workflows that could not be read, and for a project with no known command. */
  scanFindings: Finding[];
  budget: Budget;
  codexLimit: number;
}

/** Dot-folders that belong to a client or to version control. */
const NOT_PROJECT_FOLDER = /^\.(?:git|hg|svn|jj|claude|codex|agents|yarn)$/;

function refuseUnlessProject(context: Context, root: string): void {
  const next = "Name a project's folder. `dotrig install` sets up the machine.";
  if (isInside(root, context.realHome)) {
    const what = root === context.realHome ? 'is your home folder' : 'holds your home folder';
    throw new Refusal(`this ${what}: instructions here would load in every project below it`, next, { path: root });
  }
  if (root === context.claudeDir || root === context.codexDir || root.split('/').includes('.git')) {
    throw new Refusal("this is a tool's own folder, not a project", next, { path: root });
  }
}

/** A repository that ignores the whole project, as one in the home folder may, does not count as its repository. */
function repositoryOf({ context, folder, repository }: Start): { top: string; ignoredOf: IgnoreTest } {
  const standalone = { top: folder, ignoredOf: byIgnoreFiles(folder) };
  if (!repository) return standalone;
  const ignoredOf = byGit(context, repository.root);
  return repository.root !== folder && ignoredOf([folder]).size > 0 ? standalone : { top: repository.root, ignoredOf };
}

export function hasSetUp(folder: string): boolean {
  const names = [...INSTRUCTION_FILES, ...PROJECT_CONFIG_ENTRIES, SHARED_FOLDER, PROJECT_CONFIG_NAME];
  return names.some((name) => readStat(join(folder, name)).kind !== 'absent');
}

/** The working folder, or the nearest folder above it in its repository that has a set-up. Otherwise the outermost. */
export function nearestSetUp(context: Context): string {
  const start = startIn(context, '.');
  const { top } = repositoryOf(start);
  const folders = ancestry(start.folder).filter((one) => isInside(top, one) && !isInside(one, context.realHome));
  return folders.find(hasSetUp) ?? folders.at(-1) ?? start.folder;
}

function walkOnce(start: Start, config: ProjectConfig, own: OwnFilter): { budget: Budget; folders: string[] } {
  const found = new Set([start.folder]);
  const dotFolders: string[] = [];
  const onFolder: FolderVisitor = (folder, entries = []) => {
    for (const entry of entries) {
      const { name } = entry;
      if (PROJECT_CONFIG_ENTRIES.includes(name) || intendedName(name) === name) found.add(folder);
      if (name[0] === '.' && entry.isDirectory() && !NOT_PROJECT_FOLDER.test(name)) dotFolders.push(join(folder, name));
    }
  };
  const budget = measureBudget(start, config.limits, { roots: [start.folder], onFolder });
  // The budget's walk skips dot-folders, but the clients do not.
  const disk = openView({ limited: true });
  untilWorkLimit(() => {
    while (dotFolders.length > 0) for (const folder of own(dotFolders.splice(0))) walk(disk, folder, onFolder);
  });
  return { budget, folders: own([...found]).sort((a, b) => ancestry(a).length - ancestry(b).length) };
}

/** git refuses a path that passes through a link, as `.claude` may be. */
function instructionPaths(folder: string, isRealFolder: (path: string) => boolean): string[] {
  const paths = INSTRUCTION_FILES.map((name) => join(folder, name));
  return paths.filter((path) => dirname(path) === folder || isRealFolder(dirname(path)));
}

/** A project that already has instructions gets no list of commands, so it needs no finding either. */
function nothingRecognised({ root, packages, subprojects }: ProjectScan): Finding[] {
  if ([root, ...packages, ...subprojects].some(({ commands }) => commands.length > 0)) return [];
  if (INSTRUCTION_FILES.some((path) => root.folder.peek(path)?.trim())) return [];
  const message = 'dotrig recognised no commands in any workflow, task runner or manifest, so CLAUDE.md lists none.';
  const fix = 'Add the commands that build and test the project to CLAUDE.md.';
  return [finding('bootstrap-no-commands', { path: root.folder.path }, message, fix)];
}

export function readProject(context: Context, dir: string): Project {
  const start = startIn(context, dir);
  const root = start.folder;
  refuseUnlessProject(context, root);
  const config = readProjectConfig(root);
  if (isSkipped(config, root)) {
    const next = 'To set it up, remove it from that list.';
    throw new Refusal(`this folder is listed in skip under [bootstrap] in ${config.path}`, next, { path: root });
  }
  const codexLimit = codexMemory(start).maxBytes;
  const { top, ignoredOf } = repositoryOf(start);
  const own = ownFilter(root, ignoredOf);
  const { budget, folders } = walkOnce(start, config, own);

  const problems = new Map<string, Finding>();
  const rootFolder = openFolder(top, root, problems);
  const scan = scanProject(rootFolder, own);

  const packages = [...scan.packages, ...scan.subprojects].map(({ folder }) => folder.path);
  const isRealFolder = (path: string): boolean => rootFolder.at(path) !== undefined;
  const ignored = ignoredOf([...folders, ...packages].flatMap((folder) => instructionPaths(folder, isRealFolder)));
  const scanFindings = [...problems.values(), ...nothingRecognised(scan)];
  return { start, root, top, config, folders, ignored, scan, scanFindings, budget, codexLimit };
}
