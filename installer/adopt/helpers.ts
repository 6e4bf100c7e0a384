// Helpers may be anything, so one that is more likely a program's data than the user's work has to be named.

import { statOf } from '../disk/real.ts';
import { isExecutable } from '../engine/entry.ts';
import { mebibytes } from '../formats/printable.ts';
import { groupBy } from '../group-by.ts';
import { SCRIPT } from '../kit/project-hooks.ts';
import { contractHome } from '../paths.ts';
import { offerFile } from './files.ts';
import { isInPlace, type MachineView, type Offer } from './machine.ts';
import { leaveBehind, type Survey } from './survey.ts';

const MOST_FILES_UNASKED = 200;
const MOST_BYTES_UNASKED = 2 * 1024 * 1024;
/** What some program has written as it ran. */
const DATA = /\.(?:log|jsonl|db|sqlite3?|pid|tmp|cache)(?:-\w+|\.\d+)?$/;
const DATA_FOLDER =
  /^files\/(?:.*[-_./])?(?:logs?|cache|state|tmp|temp|sessions?|history|transcripts|backups?|memory|channels|stats|counters?)(?:[-_.][^/]*)?$/i;

export function whyData({ context, draft }: MachineView, offers: readonly [Offer, ...Offer[]]): string | undefined {
  const [{ id, path, top = path }] = offers;
  const isLinkedFolder = draft.stat(top).kind === 'link' && top !== path;
  if (isLinkedFolder && !/claude|codex|agents|dotfiles/i.test(contractHome(context.realHome, draft.resolve(top))))
    return 'it is a link to a folder elsewhere';
  const sizeOf = (offer: Offer): number => statOf(draft.resolve(offer.path))?.size ?? 0;
  if (offers.length > MOST_FILES_UNASKED) return `it has more than ${MOST_FILES_UNASKED} files`;
  if (offers.reduce((sum, offer) => sum + sizeOf(offer), 0) > MOST_BYTES_UNASKED)
    return `it is over ${mebibytes(MOST_BYTES_UNASKED)}`;
  const isCode = offers.some((offer) => SCRIPT.test(offer.path) || isExecutable(draft.stat(draft.resolve(offer.path))));
  return !isCode && (DATA_FOLDER.test(id) || (offers.length === 1 && DATA.test(path)))
    ? "it looks like a program's data"
    : undefined;
}

/** They come last, as an import or a setting may have taken one for its own item. */
export function offerHelpers(survey: Survey, helpers: readonly Offer[]): void {
  for (const [id, offers] of groupBy(
    helpers.filter(({ path }) => !survey.fileAt.has(path)),
    (offer) => offer.id,
  )) {
    const isKnown = survey.isNamed(id) || offers.some((offer) => isInPlace(survey, offer));
    const why = isKnown ? undefined : whyData(survey, offers);
    const fix = `If it belongs in the kit, name it: --only ${id}.`;
    const [{ path, top = path }] = offers;
    if (why !== undefined) {
      leaveBehind(survey, id, top, why, fix);
      continue;
    }
    for (const offer of offers) {
      if (isKnown || !DATA.test(offer.path)) offerFile(survey, offer);
      else leaveBehind(survey, id, offer.path, "it looks like a program's data", fix);
    }
  }
}
