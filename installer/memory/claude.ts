// What Claude Code loads when it starts.
import { join } from 'node:path';
import { AGENTS_NAMES, MANAGED_TEXT_KEY, RULES_FOLDER } from '../clients/claude/memory.ts';
import type { Setup } from '../clients/setup.ts';
import type { Start } from '../clients/start.ts';
import { realOf } from '../disk/files.ts';
import { lookUp } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import { once } from '../once.ts';
import { ancestry, isInside } from '../paths.ts';
import { type MemorySettings, readMemorySettings } from './claude-settings.ts';
import { readDocument } from './document.ts';
import {
  type Pass,
  type PassRules,
  startPass,
  visitAgents,
  visitCheckedIn,
  visitFile,
  visitLocal,
  visitRules,
  visitUserFiles,
} from './pass.ts';
import { identityOf, isLoaded, isProjectFile, type Visit } from './visit.ts';

export interface ClaudeMemory {
  settings: MemorySettings;
  /** How imports are bounded at start. */
  rules: PassRules;
  /** In load order. Files that do not load stand where they would have loaded. */
  visits: Visit[];
  /** The CLAUDE.md that keeps every AGENTS.md out. */
  hidesAgents: Visit | undefined;
}

/** A folder whose files load at start, and which of them do. */
interface Ancestor {
  folder: string;
  /** False in a main checkout above its worktree, which gives nothing but its CLAUDE.local.md. */
  checkedIn: boolean;
  /** False for home, whose `.claude` holds the user's files and not a project's. */
  dotClaude: boolean;
}

/** Outermost first. */
export function ancestorsOf({ context, folder: start, repository }: Start): Ancestor[] {
  const isInMainOnly = (folder: string): boolean =>
    repository !== undefined &&
    isInside(repository.mainRoot, repository.root) &&
    isInside(repository.mainRoot, folder) &&
    !isInside(repository.root, folder);
  const isUserFolder = (folder: string): boolean =>
    folder === context.realHome && (folder !== start || context.claudeDir === join(context.home, '.claude'));
  return ancestry(start)
    .reverse()
    .map((folder) => ({ folder, checkedIn: !isInMainOnly(folder), dotClaude: !isUserFolder(folder) }));
}

/** Whether this is a project's CLAUDE.md with some text, which is chosen over AGENTS.md. */
export function takesPrecedence(visit: Visit): boolean {
  const hasText = isLoaded(visit) || visit.outcome === 'duplicate';
  return hasText && isProjectFile(visit) && visit.tree === 'memory' && visit.depth === 0;
}

/** AGENTS.md files are read in a separate pass, which treats only the user's CLAUDE.md as already loaded. */
export function startAgentsPass({ context }: Start, rules: PassRules): Pass {
  const pass = startPass(rules);
  pass.seen.add(join(context.claudeDir, 'CLAUDE.md'));
  return pass;
}

/**
 * Claude Code loads AGENTS.md through a built-in plugin. That plugin skips a file whose path is already loaded, or
 * whose text equals that of a loaded project file.
 */
export function dropRepeats(agents: readonly Visit[], present: readonly Visit[]): void {
  const paths = new Set(present.map(identityOf));
  const texts = new Set(present.filter(isProjectFile).map(({ document }) => document?.fingerprint));
  for (const visit of agents.filter(isLoaded)) {
    if (paths.has(visit.path) || texts.has(visit.document?.fingerprint)) visit.outcome = 'duplicate';
  }
}

function keepOut(visits: readonly Visit[], outcome: 'hidden' | 'switched-off'): void {
  for (const visit of visits.filter(isLoaded)) visit.outcome = outcome;
}

function passRules(start: Setup, settings: MemorySettings): PassRules {
  const { claude } = start;
  const isApproved = once(() => claude.hasAccepted(claude.project(), 'hasClaudeMdExternalIncludesApproved'));
  return {
    disk: start.disk,
    home: start.context.home,
    admits: (path, source) => source === 'user' || isInside(start.folder, path) || isApproved(),
    excludes: (path, source) => source !== 'managed' && settings.isExcluded(path),
  };
}

function agentsAtStart(start: Start, { settings, rules, visits, hidesAgents }: ClaudeMemory): Visit[] {
  const pass = startAgentsPass(start, rules);
  const usesOwnFolder = !start.withHome || start.context.claudeDir !== join(start.context.home, '.claude');
  for (const { folder, checkedIn, dotClaude } of ancestorsOf(start)) {
    if (checkedIn) visitAgents(pass, folder, !dotClaude && usesOwnFolder ? ['AGENTS.md'] : AGENTS_NAMES);
  }
  dropRepeats(pass.visits, visits.filter(isLoaded));
  if (settings.agentsMode === 'claude-md') keepOut(pass.visits, 'switched-off');
  if (hidesAgents) keepOut(pass.visits, 'hidden');
  return pass.visits;
}

function autoMemory({ disk }: Start, path: string | undefined): Visit[] {
  const entry = path === undefined ? undefined : lookUp(disk, path);
  if (path === undefined || entry?.kind !== 'file') return [];
  const document = readDocument(disk, entry);
  if (!document?.characters) return [];
  return [{ path, entry, document, source: 'auto', tree: 'memory', depth: 0, outcome: 'loads' }];
}

function managedText({ claude, disk }: Setup): Visit[] {
  const found = claude.value([MANAGED_TEXT_KEY]);
  if (found?.layer.level !== 'managed' || typeof found.value !== 'string' || found.value.trim() === '') return [];
  const { path } = found.layer;
  const entry = { kind: 'file', real: realOf(disk, path), size: Buffer.byteLength(found.value) } as const;
  return [{ path, entry, key: MANAGED_TEXT_KEY, source: 'managed', tree: 'memory', depth: 0, outcome: 'loads' }];
}

function visitAll(start: Setup, memory: ClaudeMemory, pass: Pass): void {
  if (start.withPolicy) {
    visitFile(pass, join(start.managedDir, 'CLAUDE.md'), { source: 'managed', tree: 'memory' });
    pass.visits.push(...managedText(start));
    visitRules(pass, join(start.managedDir, RULES_FOLDER), 'managed');
  }
  if (start.withHome) visitUserFiles(pass, start.context.claudeDir);
  for (const { folder, checkedIn, dotClaude } of ancestorsOf(start)) {
    if (checkedIn && dotClaude) visitCheckedIn(pass, folder);
    else if (checkedIn) visitFile(pass, join(folder, 'CLAUDE.md'), { source: 'project', tree: 'memory' });
    visitLocal(pass, folder);
  }
  if (memory.settings.agentsMode === 'claude-md-or-agents-md') memory.hidesAgents = pass.visits.find(takesPrecedence);
  for (const visit of agentsAtStart(start, memory)) pass.visits.push(visit);
  pass.visits.push(...autoMemory(start, memory.settings.autoMemoryFile));
}

export function claudeMemory(start: Setup): ClaudeMemory {
  const settings = readMemorySettings(start);
  const rules = passRules(start, settings);
  const pass = startPass(rules);
  const memory: ClaudeMemory = { settings, rules, visits: pass.visits, hidesAgents: undefined };
  untilWorkLimit(() => visitAll(start, memory, pass));
  for (const visit of pass.visits) {
    const isUnmanaged = visit.source === 'user' || isProjectFile(visit);
    if (settings.agentsMode === 'managed-only' && isUnmanaged) keepOut([visit], 'switched-off');
    if (settings.disabled && (isLoaded(visit) || visit.outcome === 'waits')) visit.outcome = 'switched-off';
  }
  return memory;
}
