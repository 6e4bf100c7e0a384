// Notes for the person who reviews and commits the plan.

import { join, relative } from 'node:path';
import { CLAUDE } from '../clients/claude/client.ts';
import { CLAUDE_SETTINGS_FILE, CODEX_HOOKS_FILE, PROJECT_FOLDERS } from '../clients/files.ts';
import { startAt } from '../clients/start.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { listed } from '../findings/wording.ts';
import { groupBy } from '../group-by.ts';
import type { Folders } from './folders.ts';
import { pairIn } from './pair.ts';
import { exists, type Planner } from './planner.ts';

function shippedNote(planner: Planner, shipped: readonly string[]): Finding[] {
  const { draft, project } = planner;
  const apart = shipped.filter((folder) => {
    const { claude, agents } = pairIn(planner, folder);
    return draft.resolve(claude) !== draft.resolve(agents) && [claude, agents].some((path) => exists(planner, path));
  });
  if (apart.length === 0) return [];
  const folders = listed(apart.map((folder) => relative(project.root, folder)));
  const message = `The instructions in ${folders} stay as they are: they look like examples, fixtures, templates, translations or assets.`;
  const fix = 'If they are for work on this project, link AGENTS.md and CLAUDE.md there by hand.';
  return [finding('bootstrap-not-shared', { path: project.root }, message, fix)];
}

function pointedAtNote({ project: { root } }: Planner, pointedAt: readonly string[]): Finding[] {
  if (pointedAt.length === 0) return [];
  const folders = listed(pointedAt.map((folder) => relative(root, folder)));
  const message = `The AGENTS.md in ${folders} gets no link, since the instructions above tell Claude Code to read it.`;
  const fix = 'To have Claude Code load it automatically, run `ln -s AGENTS.md CLAUDE.md` there.';
  return [finding('bootstrap-not-shared', { path: root }, message, fix)];
}

function settingsNotes(planner: Planner): Finding[] {
  const { draft, project } = planner;
  const path = join(project.root, PROJECT_FOLDERS.claude, CLAUDE_SETTINGS_FILE);
  if (draft.kindOf(path) !== 'file') return [];
  const claude = CLAUDE.load(startAt(project.start.context, project.root, { disk: draft.view(), withHome: false }));
  const hasHooks = claude.layers().some((layer) => layer.path === path && layer.hooks.length > 0);
  const lacksHooks = hasHooks && !exists(planner, join(project.root, PROJECT_FOLDERS.codex, CODEX_HOOKS_FILE));
  const message =
    'When started in a subfolder, Claude Code ignores this file, with its deny rules and hooks. ' +
    `Codex gets none of this file's ${lacksHooks ? 'hooks or ' : ''}permission rules.`;
  return [finding('bootstrap-limit', { path }, message, "Start Claude Code in the project's root.")];
}

export function notes(planner: Planner, { shipped, pointedAt }: Folders): Finding[] {
  // The note on settings applies to every project, so a run that changes nothing does not repeat it.
  return [
    ...shippedNote(planner, shipped),
    ...pointedAtNote(planner, pointedAt),
    ...(planner.draft.changes().length > 0 ? settingsNotes(planner) : []),
  ];
}

/** Dozens of folders in a monorepo may be left alone for the same reason. They share one finding. */
export function withRepeatsCombined(root: string, findings: readonly Finding[]): Finding[] {
  const keyOf = (found: Finding): unknown => (found.code === 'bootstrap-left-alone' ? found.message : found);
  return [...groupBy(findings, keyOf).values()].map(([first, ...others]) => {
    if (others.length === 0) return first;
    const folders = listed(others.map(({ path }) => relative(root, path)));
    return { ...first, message: `${first.message} The same goes for ${folders}.` };
  });
}
