// One pass of Claude Code over instruction files: each file, then its imports, depth first and none twice.

import { join } from 'node:path';
import {
  AGENTS_NAMES,
  LOCAL_MEMORY_NAME,
  MAX_IMPORT_HOPS,
  MAX_MEMORY_BYTES,
  MEMORY_NAMES,
  RULES_FOLDER,
} from '../clients/claude/memory.ts';
import { type FileView, type FolderNode, lookUp, namesOf } from '../disk/view.ts';
import { spend } from '../disk/work.ts';
import { childPath } from '../paths.ts';
import { readDocument } from './document.ts';
import {
  identityOf,
  importTarget,
  isTextName,
  type MemoryLevel,
  type Outcome,
  type Visit,
  type VisitOrigin,
} from './visit.ts';

export interface Pass {
  disk: FileView;
  home: string;
  /** Whether an import or a linked rule may lie at this path. */
  admits: (path: string, source: MemoryLevel) => boolean;
  excludes: (path: string, source: MemoryLevel) => boolean;
  seen: Set<string>;
  visits: Visit[];
}

export type PassRules = Omit<Pass, 'seen' | 'visits'>;

export function startPass(rules: PassRules): Pass {
  return { ...rules, seen: new Set(), visits: [] };
}

type Candidate = Omit<Visit, 'outcome' | 'document'>;

function whySkipped(pass: Pass, candidate: Candidate): Outcome | undefined {
  const { path, entry, source, tree, depth } = candidate;
  if (entry.real === undefined) return entry.kind;
  if (entry.kind !== 'file') return 'not-a-file';
  const identity = identityOf(candidate);
  if (pass.excludes(path, source) || (identity !== path && pass.excludes(identity, source))) return 'excluded';
  const isLinkedRule = tree === 'rule' && entry.real !== path;
  if ((depth > 0 || isLinkedRule) && !pass.admits(entry.real, source)) return 'outside';
  if (depth > 0 && !pass.admits(path, source)) return 'outside';
  if (!isTextName(identity)) return 'extension';
  if (depth > MAX_IMPORT_HOPS) return pass.seen.has(entry.real) ? 'duplicate' : 'too-deep';
  return entry.size > MAX_MEMORY_BYTES ? 'too-large' : undefined;
}

function visitOf(pass: Pass, candidate: Candidate): Visit {
  const { entry, tree } = candidate;
  const stopped = whySkipped(pass, candidate);
  if (stopped || entry.kind !== 'file') return { ...candidate, outcome: stopped ?? 'not-a-file' };
  const document = readDocument(pass.disk, entry);
  if (!document) return { ...candidate, outcome: 'denied' };
  if (document.characters === 0) return { ...candidate, document, outcome: 'blank' };
  if (pass.seen.has(entry.real)) return { ...candidate, document, outcome: 'duplicate' };
  pass.seen.add(entry.real);
  return { ...candidate, document, outcome: tree === 'rule' && document.scope.patterns.length > 0 ? 'waits' : 'loads' };
}

/**
 * Each visit is charged to the work budget by the length of its path. Cached lookups are free, so without this a tree
 * could cause any number of visits.
 */
function record(pass: Pass, visit: Visit): void {
  spend(pass.disk.work, 'components', visit.path.split('/').length);
  pass.visits.push(visit);
}

function visitTree(pass: Pass, candidate: Candidate): void {
  const visit = visitOf(pass, candidate);
  record(pass, visit);
  const { entry, source, tree, depth, outcome, document } = visit;
  if (entry.kind !== 'file' || (outcome !== 'loads' && outcome !== 'waits')) return;
  for (const mention of document?.imports ?? []) {
    const path = importTarget(pass.home, entry.real, mention.path);
    const importer = { visit, mention };
    visitTree(pass, { path, entry: lookUp(pass.disk, path), source, tree, depth: depth + 1, importer });
  }
}

/** Visits a file, if anything stands under its name, and all that it imports. */
export function visitFile(pass: Pass, path: string, origin: VisitOrigin): void {
  const entry = lookUp(pass.disk, path);
  if (entry.kind !== 'missing') visitTree(pass, { ...origin, path, entry, depth: 0 });
}

/** Names that were surely meant as rules. */
const RULE_LIKE = /\.(?:md|mdc|mdx|markdown)$/i;

export function visitRules(pass: Pass, path: string, source: MemoryLevel, entered = new Set<FolderNode>()): void {
  const entry = lookUp(pass.disk, path);
  const skip = (outcome: Outcome): void => record(pass, { path, entry, source, tree: 'rule', depth: 0, outcome });
  if (entry.kind === 'missing') return;
  if (entry.kind !== 'folder') {
    if (path.endsWith('.md')) visitFile(pass, path, { source, tree: 'rule' });
    else if (entry.real === undefined) skip(entry.kind);
    else if (RULE_LIKE.test(path)) skip('extension');
    return;
  }
  if (entry.real !== path && !pass.admits(entry.real, source)) return skip('outside');
  if (entered.has(entry)) return;
  entered.add(entry);
  const names = namesOf(pass.disk, entry);
  if (!names) return skip('denied');
  for (const name of names) visitRules(pass, childPath(path, name), source, entered);
}

/** The visits that `visit` adds to a pass. */
export function visitsOf(pass: Pass, visit: () => void): Visit[] {
  const before = pass.visits.length;
  visit();
  return pass.visits.slice(before);
}

/** The user's own CLAUDE.md and rules. */
export function visitUserFiles(pass: Pass, claudeDir: string): void {
  visitFile(pass, childPath(claudeDir, 'CLAUDE.md'), { source: 'user', tree: 'memory' });
  visitRules(pass, childPath(claudeDir, 'rules'), 'user');
}

/** A folder's CLAUDE.md files and rules. */
export function visitCheckedIn(pass: Pass, folder: string): void {
  for (const name of MEMORY_NAMES) visitFile(pass, join(folder, name), { source: 'project', tree: 'memory' });
  visitRules(pass, join(folder, RULES_FOLDER), 'project');
}

export function visitLocal(pass: Pass, folder: string): void {
  visitFile(pass, join(folder, LOCAL_MEMORY_NAME), { source: 'local', tree: 'memory' });
}

export function visitAgents(pass: Pass, folder: string, names: readonly string[] = AGENTS_NAMES): void {
  for (const name of names) visitFile(pass, join(folder, name), { source: 'project', tree: 'agents' });
}
