import { relative } from 'node:path';
import { MAX_LATER_AGENTS_CHARACTERS, MAX_LATER_CHARACTERS } from '../../clients/claude/memory.ts';
import type { Start } from '../../clients/start.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { grouped } from '../../formats/printable.ts';
import { contractHome } from '../../paths.ts';
import type { Exclude } from '../claude-settings.ts';
import type { Inspection } from '../inspect.ts';
import { nestedVisits } from '../nested.ts';
import { identityOf, isLoaded, isProjectFile, type Visit } from '../visit.ts';
import { autoMemoryFindings } from './auto-memory.ts';
import { fileFindings, tooLargeFinding } from './files.ts';
import { importFinding } from './imports.ts';
import { ruleFinding } from './rules.ts';

function twiceFinding({ context, folder }: Start, first: Visit, again: Visit): Finding {
  const place = again.importer ? { path: again.importer.visit.path, line: again.importer.mention.line } : again;
  const subject = again.importer ? `@${again.importer.mention.path}` : 'It';
  const other = isProjectFile(first) ? relative(folder, first.path) : contractHome(context.home, first.path);
  const message = `${subject} is the same file as ${other}, and Claude Code sends it twice.`;
  return finding('memory-loaded-twice', place, message, 'Remove the link or the import that repeats the file.');
}

function loadedTwice({ start, claude, nested }: Inspection): Finding[] {
  const findings: Finding[] = [];
  const first = new Map<string | undefined, Visit>();
  const atStart = claude.visits.filter(isLoaded);
  for (const visit of atStart) {
    const earlier = first.get(visit.entry.real);
    if (earlier) findings.push(twiceFinding(start, earlier, visit));
    else first.set(visit.entry.real, visit);
  }
  // Later, the client knows what it has sent by path alone.
  const sent = new Set(atStart.map(identityOf));
  for (const visit of nestedVisits(nested)) {
    const earlier = first.get(visit.entry.real);
    const loads = visit.tree !== 'agents' && (isLoaded(visit) || visit.outcome === 'duplicate');
    if (!earlier || !loads || sent.has(identityOf(visit))) continue;
    // A dotfiles manager such as stow links the user's instructions to a file below home, and that link has to stay.
    const isDotfile = earlier.source === 'user' && visit.path === visit.entry.real;
    if (!isDotfile) findings.push(twiceFinding(start, earlier, visit));
  }
  return findings;
}

function cutFinding({ path, tree, document }: Visit): Finding | undefined {
  const limit = tree === 'agents' ? MAX_LATER_AGENTS_CHARACTERS : MAX_LATER_CHARACTERS;
  if (!document || document.characters <= limit) return undefined;
  const fate = tree === 'agents' ? 'only a 2 KB preview' : `only the first ${grouped(limit)}`;
  const message = `It has ${grouped(document.characters)} characters. As it loads after the start, the model gets ${fate}.`;
  return finding('memory-cut', { path }, message, 'Shorten it, or split it.');
}

function excludeFinding({ pattern, place }: Exclude): Finding | undefined {
  if (/^[/*!{(@]/.test(pattern)) return undefined;
  const message = `The claudeMdExcludes pattern "${pattern}" excludes nothing: it is matched against absolute paths.`;
  return finding('memory-exclude-dead', place(), message, 'Start the pattern with `**/` or `/`.');
}

/** Whether a visit belongs to a tree that the client follows at all. */
function isInEffect({ importer }: Visit): boolean {
  return !importer || isLoaded(importer.visit) || importer.visit.outcome === 'waits';
}

export function claudeFindings(inspection: Inspection): Finding[] {
  const { start, claude, nested } = inspection;
  const below = nestedVisits(nested);
  const visits = [...claude.visits, ...below].filter(isInEffect);
  const later = [...below.filter(isLoaded), ...visits.filter(({ outcome }) => outcome === 'waits')];
  return [
    ...visits.flatMap((visit) => [
      ...fileFindings(start.disk, visit),
      visit.outcome === 'too-large' ? tooLargeFinding(visit) : undefined,
      importFinding(start, visit),
      ruleFinding(start, visit),
    ]),
    ...later.map(cutFinding),
    ...loadedTwice(inspection),
    ...autoMemoryFindings(inspection),
    ...claude.settings.excludes.map(excludeFinding),
  ].filter((found) => found !== undefined);
}
