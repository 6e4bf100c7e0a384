// What a source adds to every request of each client.

import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import { type Listed, type Listing, overBudget } from '../clients/listing.ts';
import { listingOf } from '../clients/load-listing.ts';
import { loadSetup } from '../clients/setup.ts';
import { startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import type { Finding } from '../findings/finding.ts';
import { plural } from '../formats/printable.ts';
import { describeStates, listingFindings } from '../memory/listings/findings.ts';
import { sumOf } from '../sum-of.ts';
import { installedIn } from '../targets/installed-at.ts';

const totalOf = ({ skills, agents }: Listing): number =>
  sumOf<Listed>([...skills, ...agents], ({ characters }) => characters);

/** Each line is short enough for a plan's summary. */
function costLines(before: Listing, after: Listing): string[] {
  const { client, budget, needed, raise } = after;
  const growth = totalOf(after) - totalOf(before);
  if (growth === 0 && needed === before.needed) return [];
  const cost = `${CLIENTS[client].title}: ${growth < 0 ? '' : '+'}${plural(growth, 'character')} per request`;
  const short = overBudget(after);
  const lead = `${cost}; skills ${Math.round((100 * needed) / budget)}% of budget`;
  if (short.length === 0) return [lead];
  const advice = raise ? `set ${raise.key.at(-1)} to ${raise.value}, or take fewer (--only)` : 'take fewer with --only';
  return [lead, `  the model gets ${describeStates(short)}`, `  ${advice}`];
}

/** For a session outside any project, with the user's own model and settings. */
export function listingCosts(
  context: Context,
  draft: Draft,
  clients: readonly ClientId[],
): Required<Pick<Plan, 'costs' | 'findings'>> {
  const now = loadSetup(startAt(context, context.realHome));
  const then = loadSetup(startAt(context, context.realHome, { disk: draft.view() }));
  const installedAt = installedIn(context, draft);
  const costs: string[][] = [];
  const findings: Finding[] = [];
  for (const client of clients) {
    const [before, after] = [listingOf(now, client), listingOf(then, client)];
    const lines = costLines(before, after);
    if (lines.length === 0) continue;
    costs.push(lines);
    const known = new Set(before.skills.map(({ file }) => file?.path));
    const isNew = ({ code, path }: Finding): boolean => code !== 'skill-description-cut' || !known.has(path);
    findings.push(...listingFindings(then, after, installedAt).filter(isNew));
  }
  return { costs, findings };
}
