// Which of the user's files become links to the kit, and which stay as they are while the kit gets a copy.

import { CLIENT_IDS } from '../clients/ids.ts';
import { fingerprint } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { groupBy } from '../group-by.ts';
import { isChezmoi } from '../kit/chezmoi.ts';
import { ownHalves } from '../kit/halves.ts';
import { contractHome, isInside } from '../paths.ts';
import { previousAt } from '../targets/client-folder.ts';
import type { KeptFile } from '../targets/record.ts';
import type { Offer } from './machine.ts';
import { climbsOut, missingNeighbours } from './neighbours.ts';
import type { FileCandidate, Survey } from './survey.ts';

const MOST_NAMED = 30;

export interface Originals {
  /** The paths that will come from the kit, each with its place there. */
  adopts: Map<string, string>;
  kept: (Pick<Offer, 'owner' | 'path'> & KeptFile)[];
  findings: Finding[];
}

/** The command that makes a keeper the kit. Nothing, where dotrig could not read it as one. */
export function inPlaceCommand({ context, draft }: Survey, keeper: string): 'adopt' | 'install --from' | undefined {
  const halves = CLIENT_IDS.flatMap((client) => ownHalves(draft, keeper, client).slice(0, 1));
  if (halves.length === 0 || isInside(keeper, context.realHome)) return undefined;
  return halves.some((half) => isChezmoi(half) || half === keeper) ? 'install --from' : 'adopt';
}

/** Those that manage some of the candidates, each with the items that it has. */
export function keepersOf(survey: Survey, files: Iterable<FileCandidate>): Map<string, string[]> {
  const root = survey.draft.resolve(survey.root);
  const kept = [...files].flatMap(({ offers }) =>
    offers.map((offer) => ({ id: offer.id, keeper: survey.keeperOf(offer) ?? root })),
  );
  const groups = groupBy(
    kept.filter(({ keeper }) => !isInside(root, keeper)),
    ({ keeper }) => keeper,
  );
  return new Map([...groups].map(([keeper, some]) => [keeper, [...new Set(some.map(({ id }) => id))]]));
}

function keeperFinding(survey: Survey, keeper: string, ids: readonly string[]): Finding {
  const shown = contractHome(survey.context.realHome, keeper);
  const command = inPlaceCommand(survey, keeper);
  const offer = command ? `You can use this folder as your kit, in place: \`dotrig ${command} ${shown}\`. ` : '';
  const message = `${offer}Its files stay here and in use, and the kit gets copies: ${firstOf(ids, MOST_NAMED)}.`;
  const fix = 'Adopt again after you change one.';
  return finding('adopt-in-place', { path: keeper }, message, fix);
}

/** Call it once the candidates are in the drafted kit. */
export function sortOriginals(survey: Survey, files: readonly FileCandidate[]): Originals {
  const { context } = survey;
  const findings = [...keepersOf(survey, files)].map(([keeper, ids]) => keeperFinding(survey, keeper, ids));
  const originals: Originals = { adopts: new Map(), kept: [], findings };
  for (const file of files.filter(({ content }) => content.get('')?.kind !== 'link')) {
    const missing = missingNeighbours(survey, file).map((path) => contractHome(context.realHome, path));
    if (missing.length > 0) {
      const message = `It may need ${firstOf(missing, 8)}, which the kit lacks. So it stays as it is here, and the kit gets a copy.`;
      findings.push(finding('adopt-left', { path: file.offers[0].path }, message, 'Give the other machines that too.'));
    }
    const stays = missing.length > 0 || climbsOut(survey, file);
    if (stays && missing.length === 0 && !survey.keeperOf(file.offers[0])) {
      const message = 'It finds other files from its own place. So it stays as it is here, and the kit gets a copy.';
      findings.push(
        finding(
          'adopt-left',
          { path: file.offers[0].path },
          message,
          'On the other machines, `dotrig install --copy` gives it the same place.',
        ),
      );
    }
    for (const offer of file.offers) {
      const { id, owner, path, name } = offer;
      const isDotrigs = previousAt(owner, path) !== undefined;
      if (survey.keeperOf(offer) === undefined && (!stays || isDotrigs)) originals.adopts.set(path, file.destination);
      else originals.kept.push({ owner, path, item: id, name, fingerprint: fingerprint(file.content) });
    }
  }
  return originals;
}
