// A project's instructions that reach one client and not the other. Where a finding of its own names the cause (a link
// that was checked out as text, a dropped import, an empty override), nothing is added here.
import { basename, dirname, relative } from 'node:path';
import { type Finding, finding } from '../../findings/finding.ts';
import { isInside } from '../../paths.ts';
import type { AtStart, Inspection } from '../inspect.ts';
import { nestedVisits } from '../nested.ts';
import { isLoaded, type Visit } from '../visit.ts';

const SHARED_NAME = 'AGENTS.md';
const LINK = 'If you use both clients, make AGENTS.md a link to this file. `dotrig bootstrap` does that.';
const MERGE = 'If both clients need it, merge the two files and make one a link to the other.';

/** The folder to which a file's instructions apply. */
function folderOf({ path }: Visit): string {
  return dirname(path).replace(/\/\.claude$/, '');
}

/** Tests whether a file is one of these, or has the text of one. */
function amongTexts(visits: readonly Visit[]): (visit: Visit) => boolean {
  const texts = new Set(visits.flatMap(({ entry, document }) => [entry.real, document?.fingerprint]));
  texts.delete(undefined);
  return ({ entry, document }) => texts.has(entry.real) || texts.has(document?.fingerprint);
}

/** The project's CLAUDE.md and AGENTS.md files and their like, without rules and imports. */
function projectFiles({ start }: AtStart, visits: readonly Visit[]): Visit[] {
  return visits.filter(
    ({ path, source, tree, depth }) =>
      source === 'project' && tree !== 'rule' && depth === 0 && isInside(start.root, path),
  );
}

function isBarePath(visit: Visit | undefined): boolean {
  return visit?.document?.barePath !== undefined;
}

/** `beside` are Codex's candidates in the file's folder. */
function missedByCodex(visit: Visit, beside: readonly Visit[]): Finding[] {
  const note = (cause: string, fix: string): Finding[] => [
    finding('memory-one-client', visit, `${cause}, so only Claude Code has these instructions.`, fix),
  ];
  const chosen = beside.find(({ outcome, document }) => outcome !== 'hidden' && document);
  if (!chosen) return note('Codex does not read it', LINK);
  const name = basename(chosen.path);
  const cause = `Codex reads ${name} in its place`;
  const isEmpty = chosen.outcome === 'blank';
  const isOverridden = amongTexts(beside)(visit);
  if (isBarePath(chosen) || (isEmpty && isOverridden)) return [];
  if (isOverridden) return note(cause, `If Codex needs them too, merge ${name} into this file and delete it.`);
  return note(cause, isEmpty ? `If you use both clients, replace the empty ${name} with a link to this file.` : MERGE);
}

export function unseenByCodex(inspection: AtStart): Finding[] {
  const { claude, codex } = inspection;
  const isOffered = amongTexts(codex.visits.filter(({ outcome }) => outcome !== 'hidden'));
  const isCandidate = amongTexts(codex.visits);
  const importsCandidate = new Set(claude.visits.filter(isCandidate).map(({ importer }) => importer?.visit));
  const candidates = projectFiles(inspection, codex.visits);
  return projectFiles(inspection, claude.visits)
    .filter((visit) => isLoaded(visit) && !isOffered(visit) && !importsCandidate.has(visit) && !isBarePath(visit))
    .flatMap((visit) => {
      const beside = candidates.filter((candidate) => folderOf(candidate) === folderOf(visit));
      return missedByCodex(visit, beside);
    });
}

function hiddenAgents({ start, claude }: Inspection, visit: Visit, beside: Visit | undefined): Finding[] {
  if (isBarePath(beside)) return [];
  if (beside) {
    const message = 'Claude Code reads the CLAUDE.md beside it instead, so it does not see this text.';
    return [finding('memory-one-client', visit, message, MERGE)];
  }
  const hider = claude.hidesAgents ? relative(start.folder, claude.hidesAgents.path) : 'CLAUDE.local.md';
  const message = `Claude Code never loads it: ${hider} switches AGENTS.md files off.`;
  return [finding('agents-md-hidden', visit, message, 'Add a link beside it: ln -s AGENTS.md CLAUDE.md')];
}

function underCodexName(visit: Visit): Finding {
  const message = 'Claude Code reads no file of this name, so only Codex has these instructions.';
  return finding('memory-one-client', visit, message, 'If both clients need them, import this file from CLAUDE.md.');
}

export function unseenByClaude(inspection: Inspection): Finding[] {
  const { claude, codex, nested } = inspection;
  const visits = [...claude.visits, ...nestedVisits(nested)];
  const isReached = amongTexts(visits.filter((visit) => isLoaded(visit) || visit.outcome === 'outside'));
  const isMissed = (visit: Visit): boolean => !isReached(visit) && !isBarePath(visit);
  const files = projectFiles(inspection, visits);
  const claudeFiles = new Map(files.filter(({ tree }) => tree === 'memory').map((visit) => [folderOf(visit), visit]));
  const hidden = files.filter((visit) => visit.outcome === 'hidden' && isMissed(visit));
  const codexOnly = projectFiles(inspection, codex.visits).filter(
    (visit) => isLoaded(visit) && basename(visit.path) !== SHARED_NAME && isMissed(visit),
  );
  return [
    ...hidden.flatMap((visit) => hiddenAgents(inspection, visit, claudeFiles.get(folderOf(visit)))),
    ...codexOnly.map(underCodexName),
  ];
}
