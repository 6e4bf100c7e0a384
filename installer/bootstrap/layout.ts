// The "Layout" list of a new CLAUDE.md: one line for each top-level folder that dotrig can describe.
import { basename, join, relative } from 'node:path';
import { plural } from '../formats/printable.ts';
import { isInside } from '../paths.ts';
import { code } from './markdown.ts';
import type { ProjectScan, Unit } from './scan.ts';
import type { Folder } from './stacks/folder.ts';

const MOST_FOLDERS = 16;
const MOST_NAMES = 12;

const ROLES: [name: RegExp, role: string][] = [
  [/^src$/, 'source'],
  [/^(?:tests?|__tests__|spec)$/, 'tests'],
  [/^e2e$/, 'end-to-end tests'],
  [/^docs?$/, 'documentation'],
  [/^bench(?:es|marks?)?$/, 'benchmarks'],
  [/^cmd$/, 'programs'],
  [/^(?:public|static|assets)$/, 'static files'],
];

function codeList(names: readonly string[]): string {
  // "and 1 more" would be as long as the last name itself.
  if (names.length <= MOST_NAMES + 1) return names.map(code).join(', ');
  return `${names.slice(0, MOST_NAMES).map(code).join(', ')} and ${names.length - MOST_NAMES} more`;
}

function visibleFolders(folder: Folder): string[] {
  return folder.folders.filter((name) => !/^(?:\.|__pycache__$|node_modules$)|\.egg-info$/.test(name));
}

function unitsRole(folder: Folder, units: readonly Unit[], noun: string): string | undefined {
  const inside = units.filter((unit) => isInside(folder.path, unit.folder.path));
  const itself = inside.find((unit) => unit.folder === folder);
  if (itself) return [itself.stacks.map(({ title }) => title).join(' and '), noun].join(' ').trim();
  const paths = inside.map((unit) => relative(folder.path, unit.folder.path));
  return paths.length > 0 ? `${plural(paths.length, noun)}: ${codeList(paths)}` : undefined;
}

function entryPointsIn(folder: Folder, { folder: root, stacks }: Unit): string[] {
  return [...new Set(stacks.flatMap(({ entryPoints = [] }) => entryPoints))]
    .map((path) => join(root.path, path))
    .filter((path) => isInside(folder.path, path) && root.at(join(path, '..'))?.files.includes(basename(path)))
    .map((path) => relative(folder.path, path));
}

function describe(folder: Folder, scan: ProjectScan): string {
  const units = unitsRole(folder, scan.packages, 'package') ?? unitsRole(folder, scan.subprojects, 'project');
  if (units !== undefined) return units;

  const conventional = ROLES.find(([name]) => name.test(basename(folder.path)))?.[1];
  const role = conventional ?? (folder.files.includes('__init__.py') ? 'Python package' : undefined);
  const entryPoints = entryPointsIn(folder, scan.root);
  const children = visibleFolders(folder).map((name) => `${name}/`);
  const entry = entryPoints.length > 0 ? `entry point ${codeList(entryPoints)}` : [];
  return [role ?? [], entry, children.length > 0 ? `holds ${codeList(children)}` : []].flat().join('; ');
}

export function layoutLines(scan: ProjectScan): string[] {
  const rows = scan.topFolders.map((folder) => ({
    name: `${basename(folder.path)}/`,
    text: describe(folder, scan),
  }));
  const described = rows.filter(({ text }) => text !== '').slice(0, MOST_FOLDERS);
  const others = rows.filter((row) => !described.includes(row)).map(({ name }) => name);
  const lines = described.map(({ name, text }) => `- ${code(name)}: ${text}`);
  return others.length === 0 ? lines : [...lines, `- ${lines.length > 0 ? 'Also ' : ''}${codeList(others)}`];
}
