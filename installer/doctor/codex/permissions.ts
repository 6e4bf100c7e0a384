// Permission profiles that Codex accepts, and that do not do what they say.

import { join } from 'node:path';
import {
  accessTo,
  type GlobMiss,
  globMiss,
  mountProblem,
  opensPrograms,
  seemsToCover,
} from '../../clients/codex/access.ts';
import { SCAN_DEPTH } from '../../clients/codex/permissions.ts';
import {
  appliedLayers,
  displacedProfile,
  type PathEntry,
  type Sandbox,
  sandboxOf,
} from '../../clients/codex/sandbox.ts';
import type { Layer } from '../../clients/model.ts';
import { type FolderEntry, pathExists, walkFiles } from '../../disk/files.ts';
import { type Check, distinctFindings, type Finding, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { groupBy } from '../../group-by.ts';
import { contractHome, isInside } from '../../paths.ts';
import type { Scope } from '../scope.ts';

export const GLOB_MISSES: Record<GlobMiss, [reason: string, fix: string]> = {
  link: ['a glob does not match links', 'Deny the file that the link leads to.'],
  'too-deep': [`the file lies deeper than \`${SCAN_DEPTH}\``, `Raise \`${SCAN_DEPTH}\`.`],
  folder: ['a glob denies files, and not the folders that it matches', 'End the pattern with `/**`.'],
};

const MOUNT_PROBLEMS = {
  file: ['names a file, and the sandbox can make only a folder writable', 'Name its folder, or remove the entry.'],
  link: ['leads through a link in a writable folder, which the sandbox cannot protect', "Name the link's target."],
} as const;

/** Under `--project`, the rest of this machine's disk says nothing. */
const isInScope = ({ withHome, root }: Scope, { path }: PathEntry): boolean => withHome || isInside(root, path);

function* checkDisplaced(scope: Scope, layers: Layer[], { name, selectedBy }: Sandbox): Check {
  const displaced = displacedProfile(scope, layers);
  if (!selectedBy || !displaced?.selectedBy || !displaced.entries.some(({ access }) => access === 'deny')) return;
  const { layer, key } = selectedBy;
  // Whoever selects a file that asks for full access means to have it.
  if (layer.level === 'profile' && name === ':danger-full-access') return;
  const from = contractHome(scope.context.home, displaced.selectedBy.layer.path);
  const when = layer.level === 'profile' ? 'Under this `--profile`, ' : '';
  const message = `${when}\`sandbox_mode\` replaces the permission profile ${quoted(displaced.name)} of ${from}, so Codex can read every path that the profile denies.`;
  const fix = 'Remove `sandbox_mode`, or set `default_permissions` here to a profile that has those denials.';
  yield finding('codex-permissions-off', layer.at(key), message, fix);
}

function entryFinding(scope: Scope, sandbox: Sandbox, entry: PathEntry): Finding | undefined {
  if (!entry.source) return undefined;
  const { layer, key, text } = entry.source;
  const problem = isInScope(scope, entry) && mountProblem(scope, sandbox, entry);
  if (problem) {
    const [reason, fix] = MOUNT_PROBLEMS[problem];
    return finding(
      'codex-permissions-unusable',
      layer.at(key),
      `${quoted(text)} ${reason}. So every command fails.`,
      fix,
    );
  }
  if (/(?:^|\/)\$\{?[A-Z_]{3}/.test(String(key.at(-1)))) {
    const message = `${quoted(text)} has no effect: Codex does not expand variables here.`;
    return finding('codex-permission-ineffective', layer.at(key), message, 'Start the path with `~/` for home.');
  }
  const found =
    entry.access === 'deny' || String(key.at(-1)).startsWith(':') ? undefined : accessTo(scope, sandbox, entry.path);
  const denial = found?.access === 'deny' ? found.entry : undefined;
  if (!denial?.source) return undefined;
  const message = `${quoted(text)} grants nothing: ${quoted(denial.source.text)} denies the same path and takes priority.`;
  const fix = denial.glob ? 'Narrow the glob, as in `.env.[!e]*`.' : 'Deny the other paths in that folder one by one.';
  return finding('codex-permission-ineffective', layer.at(key), message, fix);
}

/** One finding for each glob that leaves a file open. Home as a whole is too large to search. */
function* checkGlobs(scope: Scope, sandbox: Sandbox): Check {
  const { context, disk } = scope;
  // A Python environment is often named `.env`, and holds certificates.
  const isOwn = ({ path, isLink }: FolderEntry): boolean => !isLink && !pathExists(disk, join(path, 'pyvenv.cfg'));
  const globs = sandbox.entries.filter(
    (entry) => entry.glob && !isInside(entry.path, context.realHome) && isInScope(scope, entry),
  );
  for (const [folder, entries] of groupBy(globs, ({ path }) => path)) {
    const files = walkFiles(disk, folder, isOwn).entries;
    for (const entry of entries) {
      const isOpen = ({ path }: FolderEntry): boolean =>
        seemsToCover(entry, path) && accessTo(scope, sandbox, path).access !== 'deny';
      const open = files.find(isOpen)?.path;
      const miss = open && globMiss(scope, sandbox, entry, open);
      if (!open || !miss || !entry.source) continue;
      const [reason, fix] = GLOB_MISSES[miss];
      const message = `${quoted(entry.source.text)} leaves ${contractHome(context.home, open)} readable: ${reason}.`;
      yield finding('codex-permission-ineffective', entry.source.layer.at(entry.source.key), message, fix);
    }
  }
}

function* checkStart(scope: Scope, layers: Layer[]): Check {
  const sandbox = sandboxOf(scope, layers);
  yield* checkDisplaced(scope, layers, sandbox);
  const { name, selectedBy, entries } = sandbox;
  const stopsCodex = layers.some(({ faults }) => faults.some(({ loses }) => loses === 'file'));
  if (!selectedBy || !sandbox.isDefined || stopsCodex) return;
  // Without home, the user's own file may hold the rest of a profile.
  if (scope.withHome && !opensPrograms(scope, sandbox)) {
    const message = `The permission profile ${quoted(name)} lets Codex read none of the system's programs, so every command fails.`;
    const fix = 'Add `extends = ":workspace"` to it, or `":minimal" = "read"` to its `filesystem`.';
    yield finding('codex-permissions-unusable', selectedBy.layer.at(selectedBy.key), message, fix);
  }
  yield* entries.flatMap((entry) => entryFinding(scope, sandbox, entry) ?? []);
  yield* checkGlobs(scope, sandbox);
}

/** A start without `--profile`, and one with each profile file that has a say in the sandbox. */
export function* checkPermissionProfiles(scope: Scope): Check {
  const layers = scope.codex.layers();
  if (!layers.some(({ data }) => data.permissions !== undefined)) return;
  const profiles = layers.filter(
    ({ ignored, data }) =>
      ignored?.why === 'not-selected' && (data.sandbox_mode || data.default_permissions || data.permissions),
  );
  yield* distinctFindings(
    [appliedLayers(layers), ...profiles.map((one) => appliedLayers(layers, one))].flatMap((applied) => [
      ...checkStart(scope, applied),
    ]),
  );
}
