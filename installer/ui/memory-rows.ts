// The rows of `dotrig memory`, before they are laid out.
import { dirname, relative } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Start } from '../clients/start.ts';
import { printable } from '../formats/printable.ts';
import type { CodexVisit } from '../memory/codex.ts';
import { isIndexCut } from '../memory/findings/auto-memory.ts';
import type { Inspection } from '../memory/inspect.ts';
import { belowCodex, loadsLater, nestedVisits } from '../memory/nested.ts';
import { isLoaded, type Outcome, sizeOf, type Visit } from '../memory/visit.ts';
import { isInside } from '../paths.ts';
import { shownPath } from './text.ts';

export interface Row {
  label: string;
  name: string;
  bytes: number;
  notes: string[];
}

const REASONS: Partial<Record<Outcome, string>> = {
  dangling: 'dangling link',
  blocked: 'dangling link',
  loop: 'link loop',
  denied: 'unreadable',
  'not-a-file': 'not a file',
  'too-large': 'over 4 MiB',
  'too-deep': 'imported too deep',
  extension: 'wrong extension',
  outside: 'outside this folder',
  excluded: 'claudeMdExcludes',
  blank: 'no text',
  hidden: 'hidden by CLAUDE.md',
  'below-start': 'below this folder',
  'switched-off': 'switched off',
};

export function shownFrom({ context, folder, root }: Start, path: string): string {
  const isNear = isInside(root, path) && !ALL_CLIENTS.some((client) => isInside(client.folder(context), path));
  return isNear ? printable(relative(folder, path) || '.') : shownPath(context, path);
}

function labelOf({ folder }: Start, { path, source, tree }: Visit): string {
  if (source !== 'project') return source;
  if (tree === 'rule') return 'rule';
  return isInside(folder, dirname(path)) ? 'project' : 'ancestor';
}

/** An import is indented below the file that imports it. If that file has no row, the import names it. */
export function rowOf(start: Start, visit: Visit): Row {
  const { path, entry, depth, importer } = visit;
  const target = entry.real !== undefined && entry.real !== path ? ` → ${shownFrom(start, entry.real)}` : '';
  const row = { label: labelOf(start, visit), name: shownFrom(start, path) + target, bytes: sizeOf(visit), notes: [] };
  if (!importer) return row;
  if (isLoaded(importer.visit)) return { ...row, label: '', name: `${'  '.repeat(depth - 1)}└ ${row.name}` };
  return { ...row, label: 'import', name: `${row.name} (from ${shownFrom(start, importer.visit.path)})` };
}

function codexNote(visit: CodexVisit | undefined): string {
  if (!visit) return '-';
  return visit.cutAt === undefined ? 'loads' : 'cut';
}

/** One row for each file, with a note from each client. A file that Codex alone loads joins its kind. */
export function startRows({ start, claude, codex }: Inspection, clients: readonly ClientId[]): Row[] {
  const unmatched = new Set(clients.includes('codex') ? codex.visits.filter(isLoaded) : []);
  const row = (visit: Visit, notes: Record<ClientId, string>): Row => ({
    ...rowOf(start, visit),
    notes: clients.map((client) => notes[client]),
  });
  const rows = (clients.includes('claude') ? claude.visits.filter(isLoaded) : []).map((visit) => {
    const same = [...unmatched].find(({ entry }) => entry === visit.entry);
    if (same) unmatched.delete(same);
    return row(visit, { claude: isIndexCut(visit) ? 'cut' : 'loads', codex: codexNote(same) });
  });
  const codexOnly = [...unmatched].map((visit) => row(visit, { claude: '-', codex: codexNote(visit) }));
  const isUsers = ({ label }: Row): boolean => label === 'user';
  return [...codexOnly.filter(isUsers), ...rows, ...codexOnly.filter((other) => !isUsers(other))];
}

export function laterRows({ start, claude, nested }: Inspection): Row[] {
  return loadsLater(claude, nested).map(({ visit, folder = start.folder, patterns }) => {
    const row = rowOf(start, visit);
    const trigger = patterns ? printable(patterns.join(', ')) : `${shownFrom(start, folder)}/`;
    return { ...row, label: row.label === 'project' ? 'nested' : row.label, notes: [trigger] };
  });
}

function codexReason({ outcome, hiddenBy }: CodexVisit): string | undefined {
  if (hiddenBy) return 'another file wins';
  return outcome === 'too-large' ? 'past the byte limit' : REASONS[outcome];
}

/** What is there and does not load, leaving out a file whose text arrives under another name. */
export function neverRows({ start, claude, codex, nested }: Inspection, clients: readonly ClientId[]): Row[] {
  const skipped = (label: ClientId, visits: Visit[], reasonOf: (visit: Visit) => string | undefined): Row[] => {
    const arrives = new Set(visits.filter(isLoaded).map(({ entry }) => entry));
    return visits.flatMap((visit) => {
      const reason = reasonOf(visit);
      const isProse = visit.depth > 0 && visit.outcome === 'not-a-file';
      if (!reason || isProse || arrives.has(visit.entry) || !clients.includes(label)) return [];
      return { label, name: shownFrom(start, visit.path), bytes: sizeOf(visit), notes: [reason] };
    });
  };
  // Beside Claude Code's, these rows would repeat every nested folder.
  const below = clients.includes('claude') ? [] : belowCodex(nested);
  return [
    ...skipped('claude', [...claude.visits, ...nestedVisits(nested)], ({ outcome }) => REASONS[outcome]),
    ...skipped('codex', [...codex.visits, ...below], codexReason),
  ];
}
