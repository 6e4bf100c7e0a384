// A folder's CLAUDE.md and AGENTS.md, and ways to compare and combine them. Nothing is written here.
import { isUtf8 } from 'node:buffer';
import { dirname, join, relative } from 'node:path';
import { findImports } from '../formats/imports.ts';
import { fingerprint } from './copies.ts';
import { INSTRUCTION_FILES } from './evidence/evidence.ts';
import { mergeInstructions } from './merge/merge.ts';
import { exists, importedBy, type Planner } from './planner.ts';
import { withoutPointers } from './pointers.ts';

export interface Pair {
  folder: string;
  /** CLAUDE.md, or `.claude/CLAUDE.md` if only that exists. Neither this file nor `agents` has to exist. */
  claude: string;
  agents: string;
  /** Further instruction files, in `.claude/`. */
  extras: string[];
}

export interface TextFile {
  path: string;
  content: Buffer;
}

export function pairIn(planner: Planner, folder: string): Pair {
  const present = INSTRUCTION_FILES.map((name) => join(folder, name)).filter((path) => exists(planner, path));
  const claude = present.find((path) => path.endsWith('/CLAUDE.md')) ?? join(folder, 'CLAUDE.md');
  const agents = join(folder, 'AGENTS.md');
  const main = [claude, agents].map((path) => planner.draft.resolve(path));
  return { folder, claude, agents, extras: present.filter((path) => !main.includes(planner.draft.resolve(path))) };
}

export function filesAt(planner: Planner, paths: readonly string[]): TextFile[] {
  return paths.flatMap((path) => {
    const content = planner.draft.content(path);
    return content ? { path, content } : [];
  });
}

export function isLink({ draft }: Planner, path: string): boolean {
  return draft.stat(path).kind === 'link';
}

export function imports(planner: Planner, importer: string, path: string): boolean {
  return importedBy(planner, importer).some(({ entry }) => entry.real === planner.draft.resolve(path));
}

export function isSameText(a: Buffer, b: Buffer): boolean {
  return a.equals(b) || (isUtf8(a) && isUtf8(b) && fingerprint(a.toString()) === fingerprint(b.toString()));
}

/** Whether the source's text can move into the file `base`. An import is relative to the file that holds it. */
export function canMove(planner: Planner, source: TextFile, base: string): boolean {
  if (dirname(source.path) === dirname(base)) return true;
  const mentions = findImports(withoutPointers(source.content.toString(), relative(dirname(source.path), base))).map(
    ({ path }) => path,
  );
  return !mentions.some((path) => !/^[~/]/.test(path) && exists(planner, join(dirname(source.path), path)));
}

/** The extra files whose text can be merged into the pair without loss. */
export function mergeableExtras(planner: Planner, { claude, agents, extras }: Pair): TextFile[] {
  const { draft, project } = planner;
  if (isLink(planner, claude) || isLink(planner, agents)) return [];
  return filesAt(planner, extras).filter(
    (extra) =>
      draft.resolve(extra.path) === extra.path &&
      isUtf8(extra.content) &&
      project.ignored.has(extra.path) === project.ignored.has(claude) &&
      !imports(planner, claude, extra.path) &&
      [claude, agents].every((base) => canMove(planner, extra, base)),
  );
}

/** The copy that was edited, if exactly one of the two has changed since they were last equal. */
export function newerCopy(planner: Planner, { agents }: Pair, sources: readonly TextFile[]): TextFile | undefined {
  const agreed = planner.project.config.copies.get(agents);
  const changed = sources.filter(({ content }) => fingerprint(content.toString()) !== agreed);
  const [newer] = changed;
  // An emptied file is more likely an accident than an edit.
  return sources.length === 2 && changed.length === 1 && newer?.content.toString().trim() ? newer : undefined;
}

/** The file without its pointers to the other files. Once they are one file, these would point at itself. */
export function withoutPointersTo(source: TextFile, all: readonly TextFile[]): TextFile {
  const text = all
    .filter(({ path }) => path !== source.path)
    .reduce(
      (left, { path, content }) => withoutPointers(left, relative(dirname(source.path), path), content.toString()),
      source.content.toString(),
    );
  return { path: source.path, content: Buffer.from(text) };
}

export function mergedInto(base: TextFile, others: readonly TextFile[]): Buffer {
  return others.reduce((merged, other) => {
    if (isSameText(merged, other.content)) return merged;
    return Buffer.from(mergeInstructions(merged.toString(), other.content.toString()));
  }, base.content);
}
