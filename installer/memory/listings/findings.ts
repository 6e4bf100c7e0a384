import { MAX_DESCRIPTION_KEY } from '../../clients/claude/listing-limits.ts';
import { CLIENTS } from '../../clients/clients.ts';
import { type ListedSkill, type Listing, overBudget } from '../../clients/listing.ts';
import type { Setup } from '../../clients/setup.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { listed, quoted } from '../../findings/wording.ts';
import { grouped, plural } from '../../formats/printable.ts';
import { groupBy } from '../../group-by.ts';
import { configToEdit, largestShare, listingAdvice, settingText } from './advice.ts';
import type { InstalledAt } from './owners.ts';

const NAMED = 3;
const STATE_WORDS: Record<ListedSkill['state'], string> = {
  whole: 'whole',
  cut: 'with a cut description',
  'name-only': 'by name alone',
  dropped: 'not at all',
};

/** "108 skills by name alone" */
export function describeStates(skills: readonly ListedSkill[]): string {
  return listed(
    [...groupBy(skills, ({ state }) => state)].map(
      ([state, some]) => `${plural(some.length, 'skill')} ${STATE_WORDS[state]}`,
    ),
  );
}

function budgetFinding(setup: Setup, listing: Listing, installedAt: InstalledAt): Finding[] {
  const { client, model, budget, needed, unit, skills } = listing;
  const short = overBudget(listing);
  const share = short.length > 0 ? largestShare(listing, installedAt) : undefined;
  const folder = share?.skills[0]?.file?.folder;
  if (!share || !folder) return [];
  const names = listed(
    short.map(({ name }) => quoted(name)),
    'and',
    NAMED,
  );
  const message =
    `The skills need ${grouped(needed)} ${unit}, and ${CLIENTS[client].title} gives them ${grouped(budget)} with ` +
    `${model ? quoted(model) : 'its default model'}. Of ${plural(skills.filter(({ file }) => file).length, 'skill')}, ` +
    `the model gets ${describeStates(short)}: ${names}.`;
  // A source can be many plugins, and none of them stands for it.
  const place = share.owner.item ? { path: CLIENTS[client].folder(setup.context) } : folder;
  return [finding('skill-listing-over-budget', place, message, listingAdvice(setup, listing, share, installedAt))];
}

function cutFinding(setup: Setup, { client, maxDescription }: Listing, skill: ListedSkill): Finding[] {
  const { file, why, descriptionLength } = skill;
  if (!file || why !== 'length') return [];
  const subject = client === 'claude' ? 'Its description, with any `when_to_use`,' : 'Its description';
  const message = `${subject} has ${grouped(descriptionLength)} characters, and ${CLIENTS[client].title} cuts it at ${grouped(maxDescription)}.`;
  const shorten = 'Shorten it, and put the words that should trigger the skill first';
  if (client === 'codex') return [finding('skill-description-cut', file, message, `${shorten}.`)];
  const setting = settingText(client, [MAX_DESCRIPTION_KEY], Math.ceil(descriptionLength / 100) * 100);
  const config = configToEdit(setup, client, setup.claude.value([MAX_DESCRIPTION_KEY])?.layer);
  return [finding('skill-description-cut', file, message, `${shorten}. Or set ${setting} in ${config}.`)];
}

/** `installedAt` is asked only when the listing is over its budget. */
export function listingFindings(setup: Setup, listing: Listing, installedAt: InstalledAt): Finding[] {
  return [
    ...budgetFinding(setup, listing, installedAt),
    ...listing.skills.flatMap((skill) => cutFinding(setup, listing, skill)),
  ];
}
