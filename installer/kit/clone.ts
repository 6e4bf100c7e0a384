// A kit from a URL is cloned into a temporary folder, and reaches its place only when the plan is applied.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Context } from '../context.ts';
import { headOf, holdsOwnWork } from '../engine/checkout.ts';
import type { Draft } from '../engine/draft.ts';
import { type CheckoutChange, type Label, UNBORN } from '../engine/plan.ts';
import { type Place, Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { redact } from '../formats/secrets.ts';
import { type GitResult, git } from '../git.ts';
import type { MakeFolder } from '../scratch-folder.ts';
import { sha256 } from '../sha256.ts';
import type { Remote } from './sources/address.ts';

export const KIT_GROUP = 'Your kit';
export const CHECK_THE_REMOTE = 'Check the address, and that git can reach it from here without asking for a password.';

export function clonesFolder(context: Context): string {
  return join(context.dataDir, 'kits');
}

export function clonePathOf(context: Context, { url, ref = '' }: Remote): string {
  const name = /([\w-]{1,40}?)(?:\.git)?\/*$/.exec(url)?.[1] ?? 'kit';
  const hash = sha256(`${url}\n${ref}`).slice(0, 8);
  return join(clonesFolder(context), `${name}-${hash}`);
}

/** Returns the change that brings the clone to its place, or nothing when it is there already. */
export function stageClone(context: Context, remote: Remote, makeFolder: MakeFolder): CheckoutChange | undefined {
  const path = clonePathOf(context, remote);
  if (existsSync(path)) return undefined;
  const { url, ref } = remote;
  const shown = redact(url);
  const staging = join(makeFolder(), basename(path));
  const cloned = git(context, context.cwd, ['clone', '--quiet', '--', url, staging]);
  if (!cloned.ok) throw new Refusal(`cannot clone ${shown}: ${redact(cloned.complaint)}`, CHECK_THE_REMOTE);
  if (ref !== undefined && (ref.startsWith('-') || !git(context, staging, ['checkout', '--quiet', ref, '--']).ok)) {
    throw new Refusal(`${shown} has no branch, tag or commit named "${ref}"`, 'Check the value of --ref.');
  }
  const after = headOf(context, staging);
  if (after === UNBORN)
    throw new Refusal(`${shown} has no commit on its default branch`, 'Push the kit, or name a branch with --ref.');
  return { kind: 'checkout', path, after, staging, label: { group: KIT_GROUP, reason: `a clone of ${shown}` } };
}

export function draftCloneRemoval(
  context: Context,
  draft: Draft,
  path: string,
  label: Label = { group: KIT_GROUP },
): Finding[] {
  if (!existsSync(join(path, '.git')) || holdsOwnWork(context, path)) {
    const message = 'This clone has edits or commits that are not pushed, so dotrig does not delete it.';
    return [finding('kit-clone-kept', { path }, message, 'Push what you want to keep, then delete the folder.')];
  }
  draft.add({ kind: 'checkout', path: draft.locate(path), before: headOf(context, path), label });
  return [];
}

export function isBareRepository(path: string): boolean {
  return ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(path, name)));
}

export function cannotFetch(url: string, { complaint }: GitResult, place?: Place): Refusal {
  return new Refusal(`cannot fetch ${redact(url)}: ${redact(complaint)}`, CHECK_THE_REMOTE, place);
}
