// dotrig's own install, for the commands that are not about installing.
import { basename, dirname, join } from 'node:path';
import { CLAUDE_SETTINGS_FILE } from '../clients/files.ts';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/repository.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { journalFolder, unfinished } from '../engine/journal.ts';
import { explained, Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { plural } from '../formats/printable.ts';
import { findGit, git } from '../git.ts';
import { contractHome } from '../paths.ts';
import { mergedFileOf } from './compare/settings-link.ts';
import type { ItemState } from './decision.ts';
import { lostRecords } from './lost-record.ts';
import { planHome } from './plan-home.ts';
import { findRecord, folderOf } from './record.ts';
import { kitsInUse, savedRequests } from './requests.ts';

const REINSTALL = '`dotrig install` repairs it.';

export function interruptedRuns(context: Context): Finding[] {
  const message = 'A run was interrupted, or is still going, so the set-up may be half changed.';
  const fix = 'Any command that writes, such as `dotrig install`, recovers first.';
  return unfinished(context).map((id) =>
    finding('install-interrupted', { path: journalFolder(context, id) }, message, fix),
  );
}

/** A later `git init` above the client's folder makes the merged settings an untracked file, and often an ignored one. */
function settingsInReachOfGit(context: Context, draft: Draft): Finding[] {
  const path = join(context.claudeDir, CLAUDE_SETTINGS_FILE);
  const merged = mergedFileOf(draft, path, findRecord(context, draft, 'claude')?.configs[CLAUDE_SETTINGS_FILE]);
  const top = merged && draft.stat(merged).kind === 'file' && workTreeOf(merged);
  if (!top) return [];
  if (findGit(context, top) && git(context, dirname(merged), ['ls-files', '--error-unmatch', basename(merged)]).ok)
    return [];
  const message = `This links to ${contractHome(context.home, merged)}, which holds your settings. git does not track that file, so \`git clean\` would delete it.`;
  return [
    finding('install-settings-untracked', { path }, message, '`dotrig install` makes settings.json a real file.'),
  ];
}

function faultOf({ path, state }: ItemState): Finding | [] {
  if (state === 'broken') return finding('install-missing', { path }, 'This is missing or damaged.', REINSTALL);
  if (state === 'stale')
    return finding(
      'install-stale',
      { path },
      'The file that this was generated from has changed, and Codex still gets the old text.',
      REINSTALL,
    );
  if (state !== 'replaced') return [];
  const message = "A file has replaced dotrig's link.";
  return finding('install-link-replaced', { path }, message, `${REINSTALL} The content is kept.`);
}

function outdatedFindings(context: Context, states: readonly ItemState[]): Finding[] {
  const behind = states.filter(({ state }) => ['new', 'outdated', 'retired'].includes(state));
  const [first] = behind;
  if (!first) return [];
  const message = `The kit has changed since it was installed: ${plural(new Set(behind.map(({ item }) => item)).size, 'item')} would change.`;
  const path = folderOf(context, first.client);
  return [
    finding(
      'install-outdated',
      { path },
      message,
      '`dotrig status` lists the changes, and `dotrig install` applies them.',
    ),
  ];
}

export function inspectInstall(context: Context): { installed: boolean; findings: Finding[] } {
  try {
    const draft = openDraft(context.umask);
    const requests = savedRequests(context, draft);
    const [interrupted, unrecorded] = [interruptedRuns(context), lostRecords(context, draft)];
    const installed = requests.length + unrecorded.length > 0;
    if (requests.length === 0 || interrupted.length > 0)
      return { installed, findings: [...interrupted, ...unrecorded] };
    const atRisk = settingsInReachOfGit(context, draft);
    const { findings, states } = planHome(context, draft, requests);
    // The `info` findings are the user's own choices, which `dotrig status` lists. doctor checks each hook itself.
    const faults = findings.filter(({ severity, code }) => severity !== 'info' && code !== 'hook-script-missing');
    return {
      installed: true,
      findings: [...unrecorded, ...atRisk, ...faults, ...states.flatMap(faultOf), ...outdatedFindings(context, states)],
    };
  } catch (failure) {
    const error = explained(failure);
    if (!(error instanceof Refusal)) throw error;
    const { path, line } = error.place ?? { path: context.stateDir };
    const message = `dotrig cannot check its own install: ${error.message}.`;
    return { installed: true, findings: [finding('install-unreadable', { path, line }, message, error.next)] };
  }
}

export const REPAIRABLE = [
  'install-missing',
  'install-stale',
  'install-link-replaced',
  'install-protection-off',
  'install-settings-untracked',
];

/** Brings back what is missing and regenerates what is stale. An upgrade is left to `install`. Returns what is lost for good. */
export function draftRepairs(context: Context, draft: Draft): Finding[] {
  if (!inspectInstall(context).findings.some(({ code }) => REPAIRABLE.includes(code))) return [];
  const { findings } = planHome(context, draft, savedRequests(context, draft), { restores: true, upgrades: false });
  return findings.filter(({ code }) => code === 'install-lost');
}

/** Where `bootstrap` looks for a template, the winning folder first. */
export function templateFolders(context: Context): string[] {
  return [...kitsInUse(context, openDraft(context.umask)), context.packageDir].map((root) => join(root, 'templates'));
}
