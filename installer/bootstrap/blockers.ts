// Reasons not to link or merge a folder's CLAUDE.md and AGENTS.md.
import { isUtf8 } from 'node:buffer';
import { basename, join, relative } from 'node:path';
import { LOCAL_MEMORY_NAME, MEMORY_NAMES } from '../clients/claude/memory.ts';
import { grouped } from '../formats/printable.ts';
import { cutByGrowing } from './codex-limit.ts';
import { isLink, type Pair, type TextFile } from './pair.ts';
import { exists, foldersAbove, type Planner } from './planner.ts';

export interface Blocker {
  why: string;
  fix: string;
}

const MOST_MERGED_LINES = 5000;

export function onlyOneIgnored({ project }: Planner, { folder, claude, agents }: Pair): Blocker | undefined {
  if (project.ignored.has(claude) === project.ignored.has(agents)) return undefined;
  const [hidden, shared] = project.ignored.has(claude) ? [claude, agents] : [agents, claude];
  return {
    why:
      `git ignores ${relative(folder, hidden)} and not ${relative(folder, shared)}. Linking or merging them could commit ` +
      'private text, or a link to a file that teammates do not have',
    fix: `Ignore both or neither, then run again. Private notes belong in ${LOCAL_MEMORY_NAME}.`,
  };
}

/** Claude Code reads AGENTS.md files only while it finds no CLAUDE.md, so a new CLAUDE.md can hide them. */
export function hidesAgents(planner: Planner, { folder, claude, extras }: Pair): Blocker | undefined {
  if (exists(planner, claude)) return undefined;
  const above = foldersAbove(planner, folder);
  const hasAny = (names: readonly string[]) => (path: string) =>
    names.some((name) => planner.draft.content(join(path, name)));
  if (above.some(hasAny([...MEMORY_NAMES, LOCAL_MEMORY_NAME]))) return undefined;
  const hidden = extras[0] ?? above.map((path) => join(path, 'AGENTS.md')).find((path) => planner.draft.content(path));
  if (hidden === undefined) return undefined;
  return {
    why: `a CLAUDE.md here would stop Claude Code from reading ${relative(folder, hidden)}`,
    fix: extras[0]
      ? "Move that file's text into AGENTS.md, then run again."
      : "Run `dotrig bootstrap` in that file's folder first.",
  };
}

function notAFile(planner: Planner, { folder, claude, agents }: Pair): Blocker | undefined {
  const paths = [claude, agents];
  const broken = paths.find((path) => {
    // A dangling link to the other file of the pair is fine, because that file is about to be written.
    const awaitsOther = paths.includes(planner.draft.resolve(path)) && !exists(planner, planner.draft.resolve(path));
    return exists(planner, path) && !planner.draft.content(path) && !awaitsOther;
  });
  if (broken === undefined) return undefined;
  const fault = isLink(planner, broken) ? 'is a link that leads to no file' : 'is not a regular file';
  return { why: `${relative(folder, broken)} ${fault}`, fix: 'Repair it or remove it, then run again.' };
}

function caseClash(planner: Planner, { folder, claude, agents }: Pair): Blocker | undefined {
  const names = planner.draft.list(folder);
  for (const name of [claude, agents].map((path) => basename(path))) {
    const twin = !names.includes(name) && names.find((other) => other.toLowerCase() === name.toLowerCase());
    if (!twin) continue;
    const why = `${name} and ${twin} would be one file on a disk that ignores case`;
    return {
      why,
      fix: `Rename ${twin}: to ${name} if it holds instructions, or else to any other name. Then run again.`,
    };
  }
  return undefined;
}

/** A reason not to write even a new file in the folder. */
export function unusable(planner: Planner, pair: Pair): Blocker | undefined {
  return notAFile(planner, pair) ?? caseClash(planner, pair);
}

export function loadsTwice(planner: Planner, { folder, claude, agents }: Pair): Blocker | undefined {
  const link = [claude, agents].find((path) => isLink(planner, path));
  if (link === undefined) return undefined;
  const above = foldersAbove(planner, folder).flatMap((path) => [join(path, 'CLAUDE.md'), join(path, 'AGENTS.md')]);
  const same = above.find((path) => planner.draft.resolve(path) === planner.draft.resolve(link));
  if (same === undefined) return undefined;
  const why = `${basename(link)} is the same file as ${relative(folder, same)}, which would then load twice`;
  return { why, fix: 'Remove the link: both clients read the files above this folder anyway.' };
}

export function cutsCodex(planner: Planner, { folder }: Pair, size: number): Blocker | undefined {
  const cutFile = cutByGrowing(planner, folder, size);
  if (cutFile === undefined) return undefined;
  return {
    why:
      `Codex reads only ${grouped(planner.project.codexLimit)} bytes of instructions from the root down, and would then cut ` +
      relative(folder, cutFile),
    fix: 'Shorten the files, or raise project_doc_max_bytes in .codex/config.toml. Then run again.',
  };
}

export function unmergeable({ folder }: Pair, sources: readonly TextFile[]): Blocker | undefined {
  for (const { path, content } of sources) {
    const name = relative(folder, path);
    if (!isUtf8(content)) return { why: `${name} is not UTF-8`, fix: 'Save it as UTF-8, then run again.' };
    if (content.toString().split(/\r\n?|\n/).length > MOST_MERGED_LINES) {
      return { why: `${name} has over ${grouped(MOST_MERGED_LINES)} lines`, fix: 'Shorten it, then run again.' };
    }
  }
  return undefined;
}
