// What Claude Code adds when it reads a file.
import { dirname, join, relative } from 'node:path';
import { MEMORY_NAMES, RULES_FOLDER } from '../clients/claude/memory.ts';
import type { Start } from '../clients/start.ts';
import { lookUp } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import { ancestry, isInside } from '../paths.ts';
import { ancestorsOf, type ClaudeMemory, dropRepeats, startAgentsPass, takesPrecedence } from './claude.ts';
import { type Pass, startPass, visitAgents, visitFile, visitLocal, visitRules, visitsOf } from './pass.ts';
import { matchesScope } from './scope.ts';
import { identityOf, isLoaded, type MemoryLevel, type Visit } from './visit.ts';

/** The file need not exist: then the nearest folder above it that does decides. */
function liesInside({ disk, folder }: Start, file: string): boolean {
  if (!isInside(folder, file)) return false;
  const existing = ancestry(file).find((path) => lookUp(disk, path).real !== undefined) ?? '/';
  return isInside(folder, lookUp(disk, existing).real ?? existing);
}

function foldersOnTheWay({ folder }: Start, file: string): string[] {
  const below = ancestry(dirname(file)).filter((path) => path !== folder && isInside(folder, path));
  return below.reverse();
}

function visitMemoryFiles(pass: Pass, folder: string): void {
  for (const name of MEMORY_NAMES) visitFile(pass, join(folder, name), { source: 'project', tree: 'memory' });
  visitLocal(pass, folder);
}

function memoryAndRules(start: Start, memory: ClaudeMemory, file: string): Visit[] {
  // An approval of outside imports holds at start alone.
  const admits: Pass['admits'] = (path, source) => source === 'user' || isInside(start.folder, path);
  const pass = startPass({ ...memory.rules, admits });
  const rulesIn = (rules: string, source: MemoryLevel): Visit[] =>
    visitsOf(pass, () => visitRules(pass, rules, source));
  const matching = (visits: Visit[], base: string): Visit[] =>
    visits.filter(({ outcome, document }) => {
      return outcome === 'waits' && matchesScope(start.disk.work, document?.scope.patterns ?? [], relative(base, file));
    });

  const added: Visit[][] = [];
  if (start.withPolicy) added.push(matching(rulesIn(join(start.managedDir, RULES_FOLDER), 'managed'), start.folder));
  if (start.withHome) added.push(matching(rulesIn(join(start.context.claudeDir, 'rules'), 'user'), start.folder));
  for (const folder of foldersOnTheWay(start, file)) {
    added.push(visitsOf(pass, () => visitMemoryFiles(pass, folder)).filter(isLoaded));
    const rules = rulesIn(join(folder, RULES_FOLDER), 'project');
    added.push(rules.filter(isLoaded), matching(rules, folder));
  }
  for (const { folder, checkedIn, dotClaude } of ancestorsOf(start)) {
    if (checkedIn && dotClaude) added.push(matching(rulesIn(join(folder, RULES_FOLDER), 'project'), folder));
  }
  const present = new Set(memory.visits.filter(isLoaded).map(identityOf));
  return added.flat().filter((visit) => !present.has(identityOf(visit)));
}

function nestedAgents(start: Start, { settings, rules, visits, hidesAgents }: ClaudeMemory, file: string): Visit[] {
  const { agentsMode } = settings;
  if (hidesAgents || agentsMode === 'claude-md' || agentsMode === 'managed-only') return [];
  // The plugin reads a folder only for a Read that succeeds.
  if (lookUp(start.disk, file).kind !== 'file') return [];
  const [claude, agents] = [startPass(rules), startAgentsPass(start, rules)];
  for (const folder of foldersOnTheWay(start, file)) {
    const isUserFolder = folder === start.context.realHome;
    const isTaken = !isUserFolder && visitsOf(claude, () => visitMemoryFiles(claude, folder)).some(takesPrecedence);
    if (!isTaken || agentsMode === 'claude-md-and-agents-md') visitAgents(agents, folder);
  }
  dropRepeats(agents.visits, [...visits, ...claude.visits].filter(isLoaded));
  return agents.visits.filter(isLoaded);
}

/** `file` is absolute and normalised. */
export function addedByReading(start: Start, memory: ClaudeMemory, file: string): Visit[] {
  const added = untilWorkLimit(() => {
    if (memory.settings.disabled || !liesInside(start, file)) return [];
    return [...memoryAndRules(start, memory, file), ...nestedAgents(start, memory, file)];
  });
  return (added ?? []).map((visit) => ({ ...visit, outcome: 'loads' }));
}
