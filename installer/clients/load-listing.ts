import { claudeListing } from './claude/listing.ts';
import { codexListing } from './codex/listing.ts';
import type { ClientId } from './ids.ts';
import type { Listing } from './listing.ts';
import type { Setup } from './setup.ts';

const LISTINGS: Record<ClientId, (setup: Setup) => Listing> = { claude: claudeListing, codex: codexListing };

/** `setup.disk` must have no work budget, because a partial listing would be wrong. */
export function listingOf(setup: Setup, client: ClientId): Listing {
  return LISTINGS[client](setup);
}
