// What the manifests say of a project and of the packages in it.
import { basename } from 'node:path';
import { isVendored, type OwnFilter } from '../source-folders/folders.ts';
import { type Folder, subfolders } from './stacks/folder.ts';
import { detectGo } from './stacks/go.ts';
import { detectGradle } from './stacks/gradle.ts';
import { detectJust } from './stacks/just.ts';
import { detectMake } from './stacks/make.ts';
import { detectMaven } from './stacks/maven.ts';
import { detectNode } from './stacks/node.ts';
import { detectPython } from './stacks/python.ts';
import { detectRust } from './stacks/rust.ts';
import type { Command, Detector, Stack } from './stacks/stack.ts';

export interface Unit {
  folder: Folder;
  stacks: Stack[];
}

export interface Manifests {
  root: Unit;
  /** The members of the root's workspaces. */
  packages: Unit[];
  /** Projects near the top that belong to no workspace, such as `frontend/` beside `backend/`. */
  subprojects: Unit[];
  topFolders: Folder[];
}

/** Task runners come first: where a project has one, it is the way that its people use. */
const RUNNERS: Detector[] = [detectJust, detectMake];
const LANGUAGES: Detector[] = [detectNode, detectPython, detectRust, detectGo, detectMaven, detectGradle];

const BUILD_OUTPUT = /^(?:dist|build|out|target|coverage|tmp|venv|env|__pycache__|.*\.egg-info)$/;
const NOT_THE_PRODUCT = /^(?:docs?|examples?|samples?|demos?|tests?|__tests__|testdata|fixtures|templates?)$/;
const HOLDS_PROJECTS = /^(?:apps|packages|services|libs|crates|modules|projects|tools)$/;

function detect(folder: Folder, detectors: readonly Detector[]): Stack[] {
  return detectors.flatMap((detector) => detector(folder) ?? []);
}

function unitAt(folder: Folder): Unit {
  const runners = detect(folder, RUNNERS).filter(({ commands }) => commands.length > 0);
  return { folder, stacks: [...runners, ...detect(folder, LANGUAGES)] };
}

function ownSubfolders(folder: Folder): Folder[] {
  return subfolders(folder).filter(({ path }) => {
    const name = basename(path);
    return !name.startsWith('.') && !isVendored(name) && !BUILD_OUTPUT.test(name);
  });
}

export function commandsOf(unit: Unit): Command[] {
  return unit.stacks.flatMap(({ commands }) => commands);
}

export function surveyProject(folder: Folder, keepOwn: OwnFilter): Manifests {
  const root = unitAt(folder);
  const members = new Set(root.stacks.flatMap((stack) => stack.members ?? []));
  const topFolders = ownSubfolders(folder);
  const candidates = topFolders
    .filter(({ path }) => !NOT_THE_PRODUCT.test(basename(path)))
    .flatMap((top) => (HOLDS_PROJECTS.test(basename(top.path)) ? [top, ...ownSubfolders(top)] : top))
    .filter((candidate) => !members.has(candidate) && detect(candidate, LANGUAGES).length > 0);

  const kept = new Set(keepOwn([...members, ...topFolders, ...candidates].map(({ path }) => path)));
  const own = (folders: Iterable<Folder>): Folder[] => [...folders].filter(({ path }) => kept.has(path));
  const [packages = [], subprojects = []] = [members, candidates].map((folders) => own(folders).map(unitAt));
  return { root, packages, subprojects, topFolders: own(topFolders) };
}
