import { resolve } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Listing } from '../clients/listing.ts';
import { listingOf } from '../clients/load-listing.ts';
import { loadSetup, withWorkBudget } from '../clients/setup.ts';
import { namedFolder, startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { EXIT } from '../errors.ts';
import { memoryFindings } from '../memory/findings/all.ts';
import { inspectMemory } from '../memory/inspect.ts';
import { listingFindings } from '../memory/listings/findings.ts';
import type { InstalledAt } from '../memory/listings/owners.ts';
import { listingsReport } from '../memory/listings/report.ts';
import { memoryReport } from '../memory/report.ts';
import { readProjectConfig, withoutIgnored } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { worstFirst } from '../ui/findings.ts';
import { renderMemory } from '../ui/memory.ts';
import { printJson } from '../ui/text.ts';

interface MemoryOptions {
  client?: ClientId;
  read?: string;
  maxDirs?: number;
  maxBytes?: number;
  json?: boolean;
}

/** The file as the client would name it: below the real folder, even where `dir` was given through a link. */
function fileToRead(context: Context, dir: string, realDir: string, file: string): string {
  const [named, path] = [resolve(context.cwd, dir), resolve(context.cwd, file)];
  return isInside(named, path) ? resolve(realDir, `./${path.slice(named.length)}`) : path;
}

/** The installer's code is loaded only where there is a file that it may have put there. */
async function installedAmong(context: Context, listings: readonly Listing[]): Promise<InstalledAt> {
  const listed = listings.flatMap(({ skills, agents }) => [...skills, ...agents]);
  if (!listed.some(({ file }) => file?.folder.level === 'user')) return () => undefined;
  return (await import('../targets/installed-at.ts')).installedIn(context);
}

export async function run(context: Context, options: MemoryOptions, [dir = '.']: string[]): Promise<number> {
  const setup = loadSetup(startAt(context, namedFolder(context, dir)));
  const start = withWorkBudget(setup);
  const config = readProjectConfig(start.folder);
  const { maxDirs = config.limits.maxDirs, maxBytes = config.limits.maxBytes } = options;
  const read = options.read === undefined ? undefined : fileToRead(context, dir, start.folder, options.read);
  const clients = options.client ? [options.client] : [...CLIENT_IDS];

  const inspection = inspectMemory(start, { maxDirs, maxBytes }, { read });
  const listings = clients.map((client) => listingOf(setup, client));
  const installedAt = await installedAmong(context, listings);
  const ofListings = listings.flatMap((listing) => listingFindings(setup, listing, installedAt));
  const findings = worstFirst(withoutIgnored(config, [...memoryFindings(inspection, config, clients), ...ofListings]));
  // The JSON describes the first client.
  const [listing] = listings;
  if (options.json && listing) {
    const report = memoryReport(inspection, listing.client);
    printJson(context, { ...report, listings: listingsReport(listing, installedAt), findings });
  } else context.print(renderMemory(inspection, { clients, read, findings, listings, installedAt }));
  return inspection.budget.fits && !inspection.budget.work.reached ? EXIT.ok : EXIT.problems;
}
