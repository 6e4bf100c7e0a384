// The project as it stands: one walk, shared with the budget, finds the folders that have instructions.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AGENTS_NAMES, MEMORY_NAMES } from '../clients/claude-memory.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../errors.ts';
import type { Finding } from '../finding.ts';
import { type Budget, measureBudget } from '../memory/budget.ts';
import { codexMemory } from '../memory/codex.ts';
import { openDisk } from '../memory/disk.ts';
import { intendedName } from '../memory/names.ts';
import { type Start, startIn } from '../memory/start.ts';
import { type FolderVisitor, walk } from '../memory/walk.ts';
import { untilWorkLimit } from '../memory/work.ts';
import { ancestry, isInside } from '../paths.ts';
import { type ProjectConfig, readProjectConfig } from '../project-config.ts';
import { byGit, byIgnoreFiles, type IgnoreTest } from './ignored.ts';
import { openFolder } from './stacks/folder.ts';
import { type Survey, surveyProject } from './survey.ts';
import { isVendored } from './vendored.ts';

export interface Project {
  start: Start;
  /** A real path. Nothing outside it is written. */
  root: string;
  /** The root of its repository, or `root` where there is none. */
  top: string;
  config: ProjectConfig;
  /** The root, and the project's own folders that may hold instructions; a parent comes before its children. */
  folders: string[];
  /** Which of the instruction files of those folders, and of the packages, git ignores or would ignore. */
  ignored: Set<string>;
  survey: Survey;
  skippedManifests: Finding[];
  budget: Budget;
  codexLimit: number;
}

/** Dot-folders that people write in. The others belong to tools, and can be vast. */
const WRITTEN_BY_HAND = /^\.(?:github|gitlab|circleci|buildkite|ci|devcontainer|storybook|config|changeset|husky)$/;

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

/** A repository that ignores the whole project, as one in the home folder may, is not the project's. */
function repositoryOf({ context, folder, repository }: Start): { top: string; ignoredOf: IgnoreTest } {
  const standalone = { top: folder, ignoredOf: byIgnoreFiles(folder) };
  if (!repository || repository.root === context.realHome) return standalone;
  const ignoredOf = byGit(context, repository.root);
  return repository.root !== folder && ignoredOf([folder]).size > 0 ? standalone : { top: repository.root, ignoredOf };
}

function walkOnce(start: Start, config: ProjectConfig): { budget: Budget; found: string[] } {
  const found = new Set([start.folder]);
  const dotFolders: string[] = [];
  const onFolder: FolderVisitor = (folder, entries = []) => {
    for (const entry of entries) {
      if (entry.name === '.claude' || intendedName(entry.name) === entry.name) found.add(folder);
      else if (WRITTEN_BY_HAND.test(entry.name) && entry.isDirectory()) dotFolders.push(join(folder, entry.name));
    }
  };
  const budget = measureBudget(start, config.limits, { roots: [start.folder], onFolder });
  const disk = openDisk();
  untilWorkLimit(() => {
    for (const folder of dotFolders) walk(disk, folder, onFolder);
  });
  return { budget, found: [...found] };
}

/** Whether a folder is in a submodule, another repository, a Python environment or vendored code. */
function foreignTest(root: string): (folder: string) => boolean {
  const known = new Map([[root, false]]);
  const isForeign = (folder: string): boolean => {
    if (!isInside(root, folder)) return true;
    const foreign =
      known.get(folder) ??
      (isVendored(basename(folder)) ||
        isForeign(dirname(folder)) ||
        ['.git', 'pyvenv.cfg'].some((name) => existsSync(join(folder, name))));
    known.set(folder, foreign);
    return foreign;
  };
  return isForeign;
}

/** git refuses a path that passes through a link, as `.claude` may be. */
function instructionPaths(folder: string, isRealFolder: (path: string) => boolean): string[] {
  const paths = [...MEMORY_NAMES, ...AGENTS_NAMES].map((name) => join(folder, name));
  return paths.filter((path) => dirname(path) === folder || isRealFolder(dirname(path)));
}

export function readProject(context: Context, dir: string): Project {
  const start = startIn(context, dir);
  const root = start.folder;
  refuseUnlessProject(context, root);
  const config = readProjectConfig(root);
  const codexLimit = codexMemory(start).maxBytes;
  const { top, ignoredOf } = repositoryOf(start);
  const { budget, found } = walkOnce(start, config);

  const problems = new Map<string, Finding>();
  const rootFolder = openFolder(top, root, problems);
  const isForeign = foreignTest(root);
  const notOwn = (folders: readonly string[]): Set<string> => {
    const ignored = ignoredOf(folders.filter((folder) => folder !== root && !isForeign(folder)));
    return new Set(folders.filter((folder) => isForeign(folder) || ignored.has(folder)));
  };
  const survey = surveyProject(rootFolder, notOwn);
  const leftOut = notOwn(found);
  const folders = found
    .filter((folder) => !leftOut.has(folder))
    .sort((a, b) => ancestry(a).length - ancestry(b).length);

  const packages = [...survey.packages, ...survey.subprojects].map(({ folder }) => folder.path);
  const isRealFolder = (path: string): boolean => rootFolder.at(path) !== undefined;
  const ignored = ignoredOf([...folders, ...packages].flatMap((folder) => instructionPaths(folder, isRealFolder)));
  const skippedManifests = [...problems.values()];
  return { start, root, top, config, folders, ignored, survey, skippedManifests, budget, codexLimit };
}
