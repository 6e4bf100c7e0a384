// How `dotrig run` starts Claude Code.
import { resolve } from 'node:path';
import { ADD_DIR_MEMORY_VARIABLE } from '../clients/claude/memory.ts';
import { namedFolder, type Start } from '../clients/start.ts';
import { type Finding, finding } from '../findings/finding.ts';
import type { Limits } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { measureBudget, type Root } from './budget.ts';
import { budgetFindings } from './findings/budget.ts';

interface LaunchRequest {
  pin: boolean;
  repos: readonly string[];
  args: readonly string[];
  limits: Limits;
}

export interface LaunchPlan {
  command: 'claude';
  args: string[];
  /** Added to the environment. */
  env: Record<string, string>;
  findings: Finding[];
}

function loneAgentsFinding({ loneAgents: path }: Root): Finding[] {
  if (!path) return [];
  const message = 'With --pin, Claude Code loads no AGENTS.md, so the model does not get these instructions.';
  return [finding('agents-md-hidden', { path }, message, 'Add a link beside it: ln -s AGENTS.md CLAUDE.md')];
}

export function planLaunch(start: Start, { pin, repos, args, limits }: LaunchRequest): LaunchPlan {
  const named = repos.map((name) => ({ path: resolve(start.folder, name), real: namedFolder(start.context, name) }));
  // Naming a folder outside makes it part of the workspace. A link that leads there from inside does not.
  const alsoInside = named.filter(({ path }) => !isInside(start.folder, path)).map(({ real }) => real);
  const roots = [...new Set([...(pin ? [start.folder] : []), ...named.map(({ path }) => path)])];
  const budget = measureBudget(start, limits, { roots, alsoInside, pinned: pin });

  const safeRoots = budget.roots.filter(({ escape }) => !escape);
  const nested = budget.fits ? budget.directories.map(({ path }) => path) : [];
  const isWorthAdding = pin || budget.directories.length > 0 || safeRoots.some(({ hasMemory }) => hasMemory);
  const folders = new Set(isWorthAdding ? [...safeRoots.map(({ real }) => real), ...nested] : []);
  return {
    command: 'claude',
    // With `=`, as the flag would otherwise take a prompt after it for one more folder.
    args: [...(pin ? ['--setting-sources', 'user'] : []), ...[...folders].map((path) => `--add-dir=${path}`), ...args],
    env: { ...(folders.size > 0 && { [ADD_DIR_MEMORY_VARIABLE]: '1' }), ...(pin && { DOTRIG_PINNED: '1' }) },
    findings: [...budgetFindings(start, budget), ...(pin ? safeRoots.flatMap(loneAgentsFinding) : [])],
  };
}
