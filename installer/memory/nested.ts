// What Claude Code would load from each folder below the start. The budget sees less: it asks about `--add-dir`.
import { join } from 'node:path';
import { AGENTS_NAMES, LOCAL_MEMORY_NAME, MEMORY_NAMES } from '../clients/claude/memory.ts';
import type { Start } from '../clients/start.ts';
import { lookUp } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import { isInside } from '../paths.ts';
import type { Budget, MemoryFolder } from './budget.ts';
import { type ClaudeMemory, takesPrecedence } from './claude.ts';
import { type Pass, startPass, visitFile, visitsOf } from './pass.ts';
import { identityOf, isLoaded, type Visit, type VisitOrigin } from './visit.ts';

export interface NestedMemory {
  folder: string;
  visits: Visit[];
}

/** A link out of the workspace is listed, as the client follows it, but its target is not opened. */
function visitInside({ folder: workspace }: Start, pass: Pass, path: string, origin: VisitOrigin): Visit[] {
  const entry = lookUp(pass.disk, path);
  if (isInside(workspace, entry.real ?? workspace)) return visitsOf(pass, () => visitFile(pass, path, origin));
  return [{ ...origin, path, entry, depth: 0, outcome: entry.kind === 'file' ? 'loads' : 'not-a-file' }];
}

function isExcluded(claude: ClaudeMemory, { path, importer }: Visit): boolean {
  return claude.settings.isExcluded(path) || (importer !== undefined && isExcluded(claude, importer.visit));
}

function visitsIn(start: Start, claude: ClaudeMemory, pass: Pass, folder: MemoryFolder): Visit[] {
  const named = (names: readonly string[], origin: VisitOrigin): Visit[] =>
    names.flatMap((name) => visitInside(start, pass, join(folder.path, name), origin));
  const checkedIn = folder.escape ? named(MEMORY_NAMES, { source: 'project', tree: 'memory' }) : folder.visits;
  const own = [...checkedIn, ...named([LOCAL_MEMORY_NAME], { source: 'local', tree: 'memory' })].map(
    (visit): Visit => (isExcluded(claude, visit) ? { ...visit, outcome: 'excluded' } : visit),
  );
  const { agentsMode } = claude.settings;
  const agents = named(AGENTS_NAMES, { source: 'project', tree: 'agents' });
  const isHidden = agentsMode === 'claude-md-or-agents-md' && (claude.hidesAgents || own.some(takesPrecedence));
  for (const visit of agents.filter(isLoaded)) {
    if (isHidden) visit.outcome = 'hidden';
    if (agentsMode === 'claude-md' || agentsMode === 'managed-only') visit.outcome = 'switched-off';
  }
  return [...own, ...agents];
}

export function nestedMemory(start: Start, claude: ClaudeMemory, budget: Budget): NestedMemory[] {
  if (claude.settings.disabled) return [];
  const pass = startPass({ ...claude.rules, admits: (path) => isInside(start.folder, path) });
  return budget.folders.map((folder) => {
    const visits = start.disk.work.reached ? undefined : untilWorkLimit(() => visitsIn(start, claude, pass, folder));
    return { folder: folder.path, visits: visits ?? folder.visits };
  });
}

export function nestedVisits(nested: readonly NestedMemory[]): Visit[] {
  return nested.flatMap(({ visits }) => visits);
}

/** The nested AGENTS.md files, as Codex treats them. */
export function belowCodex(nested: readonly NestedMemory[]): Visit[] {
  return nested.flatMap(({ folder, visits }) =>
    visits
      .filter(({ path, depth }) => depth === 0 && path === join(folder, 'AGENTS.md'))
      .map((visit): Visit => ({ ...visit, outcome: 'below-start' })),
  );
}

/** A file that loads on touching something in `folder`; where it has `patterns`, something that they match. */
export interface Later {
  visit: Visit;
  folder?: string;
  patterns?: string[];
}

export function loadsLater(claude: ClaudeMemory, nested: readonly NestedMemory[]): Later[] {
  const sent = new Set(claude.visits.filter(isLoaded).map(identityOf));
  const laterOf = (visits: readonly Visit[], folder?: string): Later[] =>
    visits.flatMap((visit): Later[] => {
      if (visit.outcome === 'waits') return [{ visit, folder, patterns: visit.document?.scope.patterns }];
      const loads = isLoaded(visit) || (visit.outcome === 'duplicate' && visit.tree !== 'agents');
      return folder !== undefined && loads && !sent.has(identityOf(visit)) ? [{ visit, folder }] : [];
    });
  return [...laterOf(claude.visits), ...nested.flatMap(({ folder, visits }) => laterOf(visits, folder))];
}
