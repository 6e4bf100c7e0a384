// dotrig's own install, for the commands that are not about installing.
import { join } from 'node:path';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { journalFolder, unfinished } from '../engine/journal.ts';
import { explained, Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { plural } from '../formats/printable.ts';
import { expandHome } from '../paths.ts';
import type { ItemState } from './decision.ts';
import { planHome } from './plan-home.ts';
import { folderOf } from './record.ts';
import { savedRequests } from './requests.ts';

const REINSTALL = '`dotrig install` repairs it.';

export function interruptedRuns(context: Context): Finding[] {
  const message = 'A run was interrupted, or is still going, so the set-up may be half changed.';
  const fix = 'Any command that writes, such as `dotrig install`, recovers first.';
  return unfinished(context).map((id) =>
    finding('install-interrupted', { path: journalFolder(context, id) }, message, fix),
  );
}

function faultOf({ path, state }: ItemState): Finding | [] {
  if (state === 'broken') return finding('install-missing', { path }, 'This is missing or damaged.', REINSTALL);
  if (state === 'stale')
    return finding('install-stale', { path }, 'Its source has changed, and Codex still gets the old text.', REINSTALL);
  if (state !== 'replaced') return [];
  const message = "A file has replaced dotrig's link.";
  return finding('install-link-replaced', { path }, message, `${REINSTALL} The content is kept.`);
}

function driftOf(context: Context, states: readonly ItemState[]): Finding[] {
  const behind = states.filter(({ state }) => ['new', 'outdated', 'retired'].includes(state));
  const [first] = behind;
  if (!first) return [];
  const message = `The kit has moved on: ${plural(new Set(behind.map(({ item }) => item)).size, 'item')} would change.`;
  const path = folderOf(context, first.client);
  return [finding('install-outdated', { path }, message, 'See `dotrig status`, then `dotrig install`.')];
}

export function inspectInstall(context: Context): { installed: boolean; findings: Finding[] } {
  try {
    const draft = openDraft(context.umask);
    const requests = savedRequests(context, draft);
    const interrupted = interruptedRuns(context);
    if (requests.length === 0 || interrupted.length > 0)
      return { installed: requests.length > 0, findings: interrupted };
    const { findings, states } = planHome(context, draft, requests);
    // What the user chose is no news to them; `dotrig status` lists it.
    const faults = findings.filter(({ severity }) => severity !== 'info');
    return { installed: true, findings: [...faults, ...states.flatMap(faultOf), ...driftOf(context, states)] };
  } catch (failure) {
    const error = explained(failure);
    if (!(error instanceof Refusal)) throw error;
    const { path, line } = error.place ?? { path: context.stateDir };
    const message = `dotrig cannot check its own install: ${error.message}.`;
    return { installed: true, findings: [finding('install-unreadable', { path, line }, message, error.next)] };
  }
}

export const REPAIRABLE = ['install-missing', 'install-stale', 'install-link-replaced'];

/** Brings back what is missing and regenerates what is stale. An upgrade is left to `install`. */
export function draftRepairs(context: Context, draft: Draft): void {
  if (!inspectInstall(context).findings.some(({ code }) => REPAIRABLE.includes(code))) return;
  planHome(context, draft, savedRequests(context, draft), { restores: true, upgrades: false });
}

/** Where `bootstrap` looks for a template, the winning folder first. */
export function templateFolders(context: Context): string[] {
  const kits = savedRequests(context, openDraft(context.umask)).flatMap(({ choices }) => choices.kit?.path ?? []);
  return [...new Set(kits), context.packageDir].map((root) => join(expandHome(context.home, root), 'templates'));
}
