import { CLIENT_IDS } from '../clients/ids.ts';
import { listingOf } from '../clients/load-listing.ts';
import type { Check } from '../findings/finding.ts';
import { listingFindings } from '../memory/listings/findings.ts';
import { installedIn } from '../targets/installed-at.ts';
import type { Scope } from './scope.ts';

export function* checkListings(scope: Scope): Check {
  const installedAt = installedIn(scope.context);
  for (const client of CLIENT_IDS) {
    const hasSkills = scope[client].definitions().some(({ kind }) => kind === 'skill' || kind === 'command');
    if (hasSkills) yield* listingFindings(scope, listingOf(scope, client), installedAt);
  }
}
