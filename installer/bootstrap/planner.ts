import { dirname } from 'node:path';
import { openView } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import type { Draft } from '../engine/draft.ts';
import type { Label } from '../engine/plan.ts';
import { Refusal } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { startPass, visitFile } from '../memory/pass.ts';
import type { Visit } from '../memory/visit.ts';
import { ancestry, isInside } from '../paths.ts';
import type { Project } from './project.ts';

/** What every step of one plan works on. */
export interface Planner {
  project: Project;
  draft: Draft;
  /** The folders that hold templates. The first that has a file wins. */
  templates: readonly string[];
  /** Whether AGENTS.md is a copy in place of a link. */
  copy: boolean;
  findings: Finding[];
}

export const SETTINGS_GROUP = 'Project';

export function instructionsLabel(reason: string): Label {
  return { group: 'Instructions', reason };
}

export function exists({ draft }: Planner, path: string): boolean {
  return draft.stat(path).kind !== 'absent';
}

/** The folders above `folder` in the repository, nearest first. */
export function foldersAbove({ project }: Planner, folder: string): string[] {
  return ancestry(dirname(folder)).filter((path) => isInside(project.top, path));
}

/** Refuses to write `path` if its real path, `real`, lies outside the project. */
export function requireInside({ project }: Planner, path: string, real: string): void {
  if (isInside(project.root, real)) return;
  const problem = `a link leads out of the project, and writing here would change ${real}`;
  throw new Refusal(problem, 'Replace the link by a copy of its target, then run again.', { path });
}

export function writeInside(planner: Planner, path: string, text: string, label: Label): void {
  requireInside(planner, path, planner.draft.resolve(path));
  planner.draft.writeText(path, text, label);
}

/** The files of the repository that Claude Code would import along with this one, as they are on disk now. */
export function importedBy({ project, draft }: Planner, path: string): Visit[] {
  const pass = startPass({
    disk: openView({ limited: true }),
    home: project.start.context.home,
    admits: (real) => isInside(project.top, real),
    excludes: () => false,
  });
  untilWorkLimit(() => visitFile(pass, draft.resolve(path), { source: 'project', tree: 'memory' }));
  return pass.visits.filter(({ depth, entry }) => depth > 0 && entry.kind === 'file');
}
