// Compares one counterpart with what is at its place, and drafts the changes.

import { dirname, relative } from 'node:path';
import { CODEX_SERVERS } from '../../clients/codex/servers.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { Label } from '../../engine/plan.ts';
import { Refusal } from '../../errors.ts';
import { settingAdded } from '../../targets/setting-change.ts';
import { COPY_MARK } from '../copies.ts';
import { type Content, type Counterpart, NOTICE } from './counterpart.ts';
import type { SharedFolder, Sharing } from './folder.ts';
import { compareParts, linksAsText, partsOf, recordOf } from './parts.ts';
import { splitPlace } from './paths.ts';
import { readPlace, removePlace, writeParts } from './places.ts';

const GROUP = 'Both clients';
/** The first word in the record of a link. */
const LINK_MARK = 'link';

export type Outcome =
  | { state: 'current' | 'missing' | 'outdated' | 'obsolete' | 'own' }
  | { state: 'edited'; parts: string[] }
  | { state: 'not-shared'; why: string }
  | { state: 'refused'; refusal: Refusal };

export interface Result {
  place: string;
  /** Missing where the original has gone. */
  counterpart?: Counterpart;
  outcome: Outcome;
  /** The place's new value under `[generated]` in `.dotrig.toml`. */
  record?: string;
}

/** A server runs a program, so the plan shows each server that is added, changed or removed. */
function labelFor({ draft }: SharedFolder, place: string, reason: string, wanted?: Content, actual?: Content): Label {
  const { path: file, server } = splitPlace(place);
  if (server === undefined) return { group: GROUP, reason };
  const [after, before] = [wanted, actual].map((content) =>
    content?.kind === 'server'
      ? settingAdded({ kind: 'key', key: [CODEX_SERVERS, server], value: content.table }).after
      : undefined,
  );
  const earlier = draft.changes().find((change) => change.path === draft.resolve(file))?.label.details ?? [];
  return { group: GROUP, details: [...earlier, { kind: 'server', name: server, before, after }] };
}

/** A link may lead to the original itself, or to a folder of the user's. */
function isBehindLink({ draft }: Sharing, place: string): boolean {
  const folder = dirname(splitPlace(place).path);
  return draft.resolve(folder) !== folder;
}

/** False if somebody has replaced a generated link, for example by the skills themselves. Those files are theirs. */
export function isStillGenerated(sharing: Sharing, place: string): boolean {
  const { draft, config } = sharing;
  if (isBehindLink(sharing, place)) return false;
  const record = config.generated.get(place) ?? '';
  if (!record.startsWith(LINK_MARK) || draft.stat(place).kind === 'absent') return true;
  return draft.stat(place).kind !== 'folder' && record === recordOf(partsOf(readPlace(draft, place)), LINK_MARK);
}

function saysItIsGenerated(content: Content): boolean {
  const file = content.kind === 'tree' ? content.tree.get(SKILL_FILE) : undefined;
  const text = content.kind === 'agent' ? content.text : file?.kind === 'file' && file.content.toString();
  return text !== false && NOTICE.test(text);
}

function removeObsolete(folder: SharedFolder, place: string, record: string | undefined): Omit<Result, 'place'> {
  const actual = readPlace(folder.draft, place);
  if (!actual) return { outcome: { state: 'current' } };
  const { edited } = compareParts(new Map(), partsOf(actual), record);
  if (edited.length > 0) return { outcome: { state: 'edited', parts: edited }, record };
  removePlace(
    folder.draft,
    place,
    labelFor(folder, place, 'generated earlier, and no longer needed', undefined, actual),
  );
  return { outcome: { state: 'obsolete' } };
}

function update(folder: SharedFolder, counterpart: Counterpart, record: string | undefined): Omit<Result, 'place'> {
  const { place, original, content, why = '', refusal } = counterpart;
  if (refusal) throw refusal;
  if (isBehindLink(folder, place)) {
    const link = relative(folder.path, dirname(splitPlace(place).path));
    return {
      outcome: {
        state: 'not-shared',
        why: `the path ${link} goes through a link, and dotrig writes nothing through a link`,
      },
    };
  }
  const actual = readPlace(folder.draft, place);
  if (!content)
    return { outcome: actual && !saysItIsGenerated(actual) ? { state: 'own' } : { state: 'not-shared', why } };
  const wanted = partsOf(content);
  const { outdated, edited } = compareParts(wanted, partsOf(actual), record);
  // An unlisted file that equals the generated one is taken over, which repairs a lost record.
  if (record === undefined && actual && outdated.length + edited.length > 0) {
    return { outcome: saysItIsGenerated(actual) ? { state: 'edited', parts: edited } : { state: 'own' } };
  }
  if (edited.length > 0) return { outcome: { state: 'edited', parts: edited }, record };
  const isLink = content.kind === 'tree' && content.tree.get('')?.kind === 'link';
  const written = recordOf(wanted, isLink ? LINK_MARK : folder.copy && content.kind === 'tree' ? COPY_MARK : undefined);
  const parts = [...outdated, ...linksAsText(content, actual)];
  if (parts.length === 0) return { outcome: { state: 'current' }, record: written };

  const from = relative(folder.path, original);
  const reason = isLink ? `link to ${from.replace(/\/SKILL\.md$/, '')}` : `made from ${from}`;
  writeParts(folder.draft, place, content, parts, labelFor(folder, place, reason, content, actual));
  return { outcome: { state: actual ? 'outdated' : 'missing' }, record: written };
}

/** One file that cannot be read or written stops only its own counterparts. */
export function reconcile(folder: SharedFolder, place: string, record?: string, counterpart?: Counterpart): Result {
  try {
    const result = counterpart ? update(folder, counterpart, record) : removeObsolete(folder, place, record);
    return { place, counterpart, ...result };
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return { place, counterpart, outcome: { state: 'refused', refusal }, record };
  }
}
