import { claudeListing } from './claude/listing.ts';
import { codexListing } from './codex/listing.ts';
import type { ClientId } from './ids.ts';
import type { Listing } from './listing.ts';
import type { Setup } from './setup.ts';

const LISTINGS: Record<ClientId, (setup: Setup) => Listing> = { claude: claudeListing, codex: codexListing };

/** The set-up's disk must have no work budget: a listing is never partial. */
export function listingOf(setup: Setup, client: ClientId): Listing {
  return LISTINGS[client](setup);
}
