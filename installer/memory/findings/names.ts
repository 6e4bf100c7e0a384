// Files that look like instructions, under a name or in a place that no client reads.
import { basename, dirname, join, relative } from 'node:path';
import type { Start } from '../../clients/start.ts';
import { type FileView, lookUp, namesOf } from '../../disk/view.ts';
import { untilWorkLimit } from '../../disk/work.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { ancestry, isInside } from '../../paths.ts';
import type { Inspection } from '../inspect.ts';
import { intendedName } from '../names.ts';
import { nestedVisits } from '../nested.ts';

interface Suspect {
  path: string;
  fix: string;
  /** Below the start, `agents.md` is as likely to be a page about agents. */
  mayBeAPage?: boolean;
}

const MISPLACED_IN_PROJECT = {
  '.claude/CLAUDE.local.md': 'Move it up one folder.',
  '.claude/rule': 'Rename it to rules.',
  '.agents/AGENTS.md': 'Move it up one folder.',
  '.codex/AGENTS.md': 'Move it up one folder.',
};

const AMONG_PAGES =
  /(?:^|[/_-])(?:docs?|documentation|guides?|manual|wiki|website|content|pages|blog|posts)(?:[/_-]|$)/i;
/** Not README.md and its like, which every package has. */
const PAGE = /^(?![Rr]eadme|[Cc]hangelog)[^.]*[a-z][^.]*\.(?:mdx?|markdown)$/;

/** Whether a file below the root is plainly documentation, to judge by its folder, the files beside it, or its name. */
function isPage({ disk, root }: Start, path: string): boolean {
  const way = relative(root, dirname(path));
  if (!isInside(root, path) || way === '' || basename(way).startsWith('.')) return false;
  if (AMONG_PAGES.test(way) || /^[Aa]gent\.|\.mdx$/.test(basename(path))) return true;
  const folder = lookUp(disk, dirname(path));
  const beside = (folder.kind === 'folder' && PAGE.test(basename(path)) && namesOf(disk, folder)) || [];
  return beside.some((name) => PAGE.test(name) && !intendedName(name));
}

function misspelt(folder: string, names: readonly string[], isNested = false): Suspect[] {
  return names.flatMap((name) => {
    const intended = intendedName(name);
    if (intended === undefined || intended === name) return [];
    const mayBeAPage = isNested && !/[A-Z]{2}/.test(name);
    return { path: join(folder, name), fix: `Rename it to ${intended}.`, mayBeAPage };
  });
}

function misspeltIn(disk: FileView, path: string): Suspect[] {
  const entry = lookUp(disk, path);
  return entry.kind === 'folder' ? misspelt(path, namesOf(disk, entry) ?? []) : [];
}

function suspects({ start, budget }: Inspection): Suspect[] {
  const { context, disk, folder, root, withHome } = start;
  const project = ancestry(folder).filter((path) => isInside(root, path) && path !== context.realHome);
  const inHome = [
    {
      path: join(context.claudeDir, 'CLAUDE.local.md'),
      fix: 'Move it into rules/: Claude Code reads CLAUDE.local.md only in a project.',
    },
    { path: join(context.claudeDir, 'rule'), fix: 'Rename it to rules.' },
    { path: join(context.claudeDir, 'AGENTS.md'), fix: 'Rename it to CLAUDE.md, or import it from there.' },
    { path: join(context.codexDir, 'CLAUDE.md'), fix: 'Rename it to AGENTS.md.' },
  ];
  const listed = [...project, ...project.map((path) => join(path, '.claude'))];
  if (withHome) listed.push(context.claudeDir, context.codexDir);
  return [
    ...listed.flatMap((path) => misspeltIn(disk, path)),
    ...project.flatMap((path) =>
      Object.entries(MISPLACED_IN_PROJECT).map(([name, fix]) => ({ path: join(path, name), fix })),
    ),
    ...(withHome ? inHome : []),
    ...budget.folders.flatMap(({ path, names }) => misspelt(path, names, true)),
  ];
}

export function nameFindings(inspection: Inspection): Finding[] {
  const { start, claude, codex, nested } = inspection;
  const visits = [...claude.visits, ...codex.visits, ...nestedVisits(nested)];
  const reached = new Set(visits.map(({ entry }) => entry.real));
  const isUnread = ({ path }: Suspect): boolean => {
    const { real, kind } = lookUp(start.disk, path);
    if (real === undefined || reached.has(real)) return false;
    return !intendedName(basename(path)) || (kind === 'file' && !isPage(start, path));
  };
  return (untilWorkLimit(() => suspects(inspection).filter(isUnread)) ?? []).map(({ path, fix, mayBeAPage }) =>
    mayBeAPage
      ? finding('memory-name-lookalike', { path }, 'If it holds instructions, neither client loads them.', fix)
      : finding('memory-name-near-miss', { path }, 'Neither client looks for it under this name, in this place.', fix),
  );
}
