// Compares one counterpart with what stands in its place, and drafts the difference.
import { dirname, relative } from 'node:path';
import type { Label } from '../../engine/plan.ts';
import { Refusal } from '../../errors.ts';
import { settingAdded } from '../../targets/setting-change.ts';
import { type Content, type Counterpart, splitPlace } from './counterpart.ts';
import type { SharedFolder } from './folder.ts';
import { compareParts, partsOf, recordOf } from './parts.ts';
import { readPlace, removePlace, writeParts } from './places.ts';

const GROUP = 'Both clients';

export type Outcome =
  | { state: 'current' | 'missing' | 'outdated' | 'retired' | 'own' }
  | { state: 'edited'; parts: string[] }
  | { state: 'not-shared'; why: string }
  | { state: 'refused'; refusal: Refusal };

export interface Result {
  place: string;
  /** Missing where the original has gone. */
  counterpart?: Counterpart;
  outcome: Outcome;
  /** What `.dotrig.toml` should say of the place from now on. */
  record?: string;
}

/** A server runs a program, so the plan shows each one that comes or goes. */
function labelFor({ draft }: SharedFolder, place: string, reason: string, wanted?: Content, actual?: Content): Label {
  const { path: file, server } = splitPlace(place);
  if (server === undefined) return { group: GROUP, reason };
  const [after, before] = [wanted, actual].map((content) =>
    content?.kind === 'server'
      ? settingAdded({ kind: 'key', key: ['mcp_servers', server], value: content.table }).after
      : undefined,
  );
  const earlier = draft.changes().find((change) => change.path === draft.resolve(file))?.label.details ?? [];
  return { group: GROUP, details: [...earlier, { kind: 'server', name: server, before, after }] };
}

/** Behind a link may lie the original itself, or a folder of the user's. */
export function isBehindLink({ draft }: Pick<SharedFolder, 'draft'>, place: string): boolean {
  const folder = dirname(splitPlace(place).path);
  return draft.resolve(folder) !== folder;
}

function retired(folder: SharedFolder, place: string, record: string | undefined): Omit<Result, 'place'> {
  const actual = readPlace(folder.draft, place);
  if (!actual) return { outcome: { state: 'current' } };
  const { edited } = compareParts(new Map(), partsOf(actual), record);
  if (edited.length > 0) return { outcome: { state: 'edited', parts: edited }, record };
  removePlace(folder.draft, place, labelFor(folder, place, 'no longer stands for anything', undefined, actual));
  return { outcome: { state: 'retired' } };
}

function updated(folder: SharedFolder, counterpart: Counterpart, record: string | undefined): Omit<Result, 'place'> {
  const { place, original, content, why = '' } = counterpart;
  if (isBehindLink(folder, place)) {
    const link = relative(folder.path, dirname(splitPlace(place).path));
    return { outcome: { state: 'not-shared', why: `dotrig writes nothing through a link, and one leads to ${link}` } };
  }
  const actual = readPlace(folder.draft, place);
  const [wanted, present] = [partsOf(content), partsOf(actual)];
  const { outdated, edited } = compareParts(wanted, present, record);
  // One that is equal to what would be made is taken over, so that a lost record mends itself.
  const differs = !content || outdated.length + edited.length > 0;
  if (record === undefined && actual && differs) return { outcome: { state: 'own' } };
  if (!content) return { outcome: { state: 'not-shared', why }, record };
  if (edited.length > 0) return { outcome: { state: 'edited', parts: edited }, record };
  const written = recordOf(wanted, folder.copy && content.kind === 'tree');
  if (outdated.length === 0) return { outcome: { state: 'current' }, record: written };

  const isLink = content.kind === 'tree' && content.tree.get('')?.kind === 'link';
  const from = relative(folder.path, original);
  const reason = isLink ? `link to ${from.replace(/\/SKILL\.md$/, '')}` : `made from ${from}`;
  writeParts(folder.draft, place, content, outdated, labelFor(folder, place, reason, content, actual));
  return { outcome: { state: actual ? 'outdated' : 'missing' }, record: written };
}

/** One file that cannot be read or written stops only its own counterparts. */
export function reconcile(folder: SharedFolder, place: string, counterpart?: Counterpart): Result {
  const record = folder.config.generated.get(place);
  try {
    return {
      place,
      counterpart,
      ...(counterpart ? updated(folder, counterpart, record) : retired(folder, place, record)),
    };
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return { place, counterpart, outcome: { state: 'refused', refusal }, record };
  }
}
