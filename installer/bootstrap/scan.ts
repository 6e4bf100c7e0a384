// Finds a project's packages, and the stacks and commands of each.

import { basename } from 'node:path';
import { isVendored, type OwnFilter } from '../source-folders/folders.ts';
import { isExampleOrAsset } from '../source-folders/shipped.ts';
import { chooseCommands, type ListedCommand } from './evidence/choose.ts';
import { type Evidence, programsIn, readEvidence } from './evidence/evidence.ts';
import { recognise } from './evidence/recognise.ts';
import { type Folder, subfolders } from './stacks/folder.ts';
import { detectGo } from './stacks/go.ts';
import { detectGradle } from './stacks/gradle.ts';
import { detectJust } from './stacks/just.ts';
import { detectMake } from './stacks/make.ts';
import { detectMaven } from './stacks/maven.ts';
import { detectMise } from './stacks/mise.ts';
import { detectNode } from './stacks/node.ts';
import { oneOf } from './stacks/patterns.ts';
import { detectPython } from './stacks/python.ts';
import { detectRust } from './stacks/rust.ts';
import { detectRake } from './stacks/scripts.ts';
import type { Detector, Stack } from './stacks/stack.ts';
import { ROW_DETECTORS } from './stacks/table-detector.ts';
import type { Runner } from './stacks/task.ts';
import { detectTaskfile } from './stacks/taskfile.ts';

/** The project's root, a package or a subproject. */
export interface Unit {
  folder: Folder;
  stacks: Stack[];
  commands: ListedCommand[];
  /** Includes the runners of stacks that are not listed, since a listed task may call their tasks. */
  runners: Runner[];
}

export interface ProjectScan {
  root: Unit;
  /** The members of the root's workspaces. */
  packages: Unit[];
  /** Projects near the top that belong to no workspace, such as `frontend/` beside `backend/`. */
  subprojects: Unit[];
  topFolders: Folder[];
}

/** Task runners come first: a project that has one expects people to use it. */
const RUNNERS: Detector[] = [detectJust, detectTaskfile, detectMise, detectMake, detectRake];
const LANGUAGES: Detector[] = [
  detectNode,
  detectPython,
  detectRust,
  detectGo,
  detectMaven,
  detectGradle,
  ...ROW_DETECTORS,
];

const BUILD_OUTPUT = /^(?:dist|build|out|target|coverage|tmp|venv|env|__pycache__|.*\.egg-info)$/;
const NOT_THE_PRODUCT = new RegExp(
  `^${oneOf`
    (?:\w+[-_])?docs? website tests? __tests__ (?:e2e|integration)(?:[-_]tests?)? bench(?:es|marks?)? fuzz scripts?
    tool(?:s|ing)? hack ci support fastlane gemfiles vendor-bin buildSrc build[-_]\w+ xtask`}$`,
  'i',
);
/** The native projects that Flutter and React Native generate around an app. */
const PLATFORM = /^(?:android|ios|linux|macos|windows)$/;
const HOLDS_PROJECTS = /^(?:apps|packages|pkgs|services|libs|crates|modules|projects|tools)$/;

/** A manifest for tooling counts only if there is no other, or if the project runs more than an install from it. */
function withoutUnusedTooling(folder: Folder, languages: readonly Stack[], { sources }: Evidence): Stack[] {
  const products = languages
    .filter(({ isToolingOnly }) => !isToolingOnly)
    .sort((a, b) => Number(a.buildsNothing ?? false) - Number(b.buildsNothing ?? false));
  if (products.length === 0) return [...languages];
  const isUsed = (tooling: Stack): boolean =>
    sources
      .flat()
      .flatMap((mention) => (mention.folder === folder ? recognise(mention, [tooling]) : []))
      .some(({ stack, purpose }) => stack === tooling && purpose !== 'install');
  return [...products, ...languages.filter((stack) => stack.isToolingOnly && isUsed(stack))];
}

function unitAt(folder: Folder, evidence: Evidence): Unit {
  const programs = programsIn(evidence, folder);
  const detect = (detectors: readonly Detector[]): Stack[] => detectors.flatMap((one) => one(folder, programs) ?? []);
  const [runners, languages] = [detect(RUNNERS), detect(LANGUAGES)];
  const stacks = [...runners, ...withoutUnusedTooling(folder, languages, evidence)];
  const commands = chooseCommands(folder, stacks, evidence);
  return {
    folder,
    stacks: stacks.filter((stack) => stack.language || commands.some((command) => command.stack === stack)),
    commands,
    runners: [...runners, ...languages].flatMap(({ runner }) => runner ?? []),
  };
}

/** Works for any folder, including one with build scripts that is not a unit. */
export function runnersAt(folder: Folder): Runner[] {
  return [...RUNNERS, ...LANGUAGES].flatMap((detector) => detector(folder, new Set())?.runner ?? []);
}

function isProduct({ path }: Folder, root: Unit): boolean {
  const name = basename(path);
  const isPlatform =
    PLATFORM.test(name) && root.stacks.some(({ language }) => language === 'dart' || language === 'node');
  return !NOT_THE_PRODUCT.test(name) && !isExampleOrAsset(name) && !isPlatform;
}

function ownSubfolders(folder: Folder): Folder[] {
  return subfolders(folder).filter(({ path }) => {
    const name = basename(path);
    return !name.startsWith('.') && !isVendored(name) && !BUILD_OUTPUT.test(name);
  });
}

function hasProduct({ stacks }: Unit): boolean {
  return stacks.some(({ language, isToolingOnly }) => language && !isToolingOnly);
}

/** Whether a test command comes from the project's documents, its CI or a task, and not just from a default. */
function isTested({ stacks, commands }: Unit): boolean {
  const isDefault = ({ line }: ListedCommand): boolean =>
    stacks.some((stack) => stack.commands.some((own) => own.line === line && !own.task));
  return commands.some((command) => command.purpose === 'test' && !isDefault(command));
}

export function scanProject(folder: Folder, keepOwn: OwnFilter): ProjectScan {
  const evidence = readEvidence(folder);
  const root = unitAt(folder, evidence);
  const members = new Set(root.stacks.flatMap((stack) => stack.members ?? []));
  const topFolders = ownSubfolders(folder);
  const candidates = topFolders
    .flatMap((top) => (HOLDS_PROJECTS.test(basename(top.path)) ? [top, ...ownSubfolders(top)] : top))
    .filter((candidate) => isProduct(candidate, root) && !members.has(candidate))
    .filter((candidate) => LANGUAGES.some((detector) => detector(candidate, new Set())));

  const kept = new Set(keepOwn([...members, ...topFolders, ...candidates].map(({ path }) => path)));
  const own = (folders: Iterable<Folder>): Folder[] => [...folders].filter(({ path }) => kept.has(path));
  const unitsOf = (folders: Iterable<Folder>): Unit[] => own(folders).map((one) => unitAt(one, evidence));
  const subprojects = unitsOf(candidates).filter((unit) => !hasProduct(root) || hasProduct(unit) || isTested(unit));
  return { root, packages: unitsOf(members), subprojects, topFolders: own(topFolders) };
}
