// `listings` in `dotrig memory --json`. It holds no description, as those are the user's own text.
import type { Listed, ListedSkill, Listing } from '../../clients/listing.ts';
import { type InstalledAt, type Owner, ownerOf } from './owners.ts';

interface ReportedAgent {
  name: string;
  path?: string;
  characters: number;
  source: string;
  sourceKind: Owner['kind'];
}

type ReportedSkill = ReportedAgent & Pick<ListedSkill, 'state' | 'why'>;

interface Reported {
  skills: ReportedSkill[];
  agents: ReportedAgent[];
}

type ListingsReport = Reported &
  Pick<Listing, 'budget' | 'unit' | 'used' | 'needed' | 'model' | 'unlisted'> & { bundled: Reported };

export function listingsReport(listing: Listing, installedAt: InstalledAt): ListingsReport {
  const { budget, unit, used, needed, model, unlisted } = listing;
  const reported = (one: Listed): ReportedAgent => {
    const { name: source, kind: sourceKind } = ownerOf(one, installedAt);
    return { name: one.name, path: one.file?.path, characters: one.characters, source, sourceKind };
  };
  const those = (isWanted: (one: Listed) => boolean): Reported => ({
    skills: listing.skills.filter(isWanted).map((one) => ({ ...reported(one), state: one.state, why: one.why })),
    agents: listing.agents.filter(isWanted).map(reported),
  });
  const [own, bundled] = [those(({ file }) => !!file), those(({ file }) => !file)];
  return { budget, unit, used, needed, model, ...own, bundled, unlisted };
}
