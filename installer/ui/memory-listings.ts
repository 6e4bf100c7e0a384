// The listings of skills and agents in the text of `dotrig memory`.
import { CLIENTS } from '../clients/clients.ts';
import { type Listed, type ListedSkill, type Listing, overBudget } from '../clients/listing.ts';
import type { Context } from '../context.ts';
import { firstOf, grouped, plural, printable } from '../formats/printable.ts';
import { widthOf } from '../formats/width.ts';
import { type InstalledAt, ownerTitle, type Share, sharesOf } from '../memory/listings/owners.ts';
import { estimateTokens } from '../memory/report.ts';
import { sumOf } from '../sum-of.ts';
import { bar } from './budget.ts';
import { clipped } from './clip.ts';
import { colors, paragraph } from './text.ts';

type Sizes = Pick<Share, 'skills' | 'agents'>;
type Column = [heading: string, count: (sizes: Sizes) => number];

const MOST_ROWS = 12;
const MOST_NAMES = 8;
const NAME_WIDTH = 26;
const LOSSES: [ListedSkill['state'], string][] = [
  ['cut', 'cut'],
  ['name-only', 'name only'],
  ['dropped', 'dropped'],
];

const sizeOf = (some: readonly Listed[]): number => sumOf(some, ({ characters }) => characters);
const totalOf = ({ skills, agents }: Sizes): number => sizeOf(skills) + sizeOf(agents);

function columnOf([state, heading]: [ListedSkill['state'], string]): Column {
  return [heading, ({ skills }) => skills.filter((skill) => skill.state === state).length];
}

const COLUMNS: Column[] = [
  ['skills', ({ skills }) => skills.length],
  columnOf(['whole', 'whole']),
  ...LOSSES.map(columnOf),
  ['agents', ({ agents }) => agents.length],
  ['characters', totalOf],
];

/** A row for each owner, the largest first. A column of zeros is left out. */
function table(context: Context, listing: Listing, installedAt: InstalledAt): string[] {
  const shares = sharesOf(listing, installedAt).sort((a, b) => totalOf(b) - totalOf(a));
  const rest = shares.slice(MOST_ROWS);
  const rows: [string, Sizes][] = shares
    .slice(0, MOST_ROWS)
    .map((share) => [ownerTitle(share.owner).replace(/^the /, ''), share]);
  const others = { skills: rest.flatMap(({ skills }) => skills), agents: rest.flatMap(({ agents }) => agents) };
  if (rest.length > 0) rows.push([`… ${grouped(rest.length)} more, in --json`, others]);
  const columns = COLUMNS.filter(([, count]) => count(listing) > 0);
  const line = (title: string, cellOf: (column: Column) => string): string => {
    const name = clipped(printable(title), NAME_WIDTH);
    const cells = columns.map((column) => cellOf(column).padStart(Math.max(column[0].length, 3) + 2));
    return `  ${name}${' '.repeat(NAME_WIDTH - widthOf(name))}${cells.join('')}`;
  };
  return [
    colors(context).dim(line('from', ([heading]) => heading)),
    ...rows.map(([title, sizes]) => line(title, ([, count]) => (count(sizes) > 0 ? grouped(count(sizes)) : '-'))),
  ];
}

function notes(context: Context, { client, skills, unlisted }: Listing): string[] {
  const own = skills.filter(({ file }) => file);
  const isTerse = client === 'codex' && own.some(({ why }) => why === 'setting');
  const losses = LOSSES.flatMap(([state, label]) => {
    const names = own
      .filter((one) => one.state === state && !(isTerse && one.why === 'setting'))
      .map(({ name }) => name);
    return names.length > 0 ? paragraph(context, firstOf(names, MOST_NAMES), `  ${label.padEnd(11)}`) : [];
  });
  const terse =
    'Codex sends only the names of skills. To send descriptions too, set `omit_skill_descriptions = false` under `[features]`.';
  const free = `${plural(unlisted.length, 'more skill is', 'more skills are')} not listed for the model, so there is no cost.`;
  const sentences = [isTerse ? terse : [], unlisted.length > 0 ? free : []].flat();
  return [...losses, ...sentences.map((text) => paragraph(context, text, '  '))];
}

export function renderSkillsAndAgents(context: Context, listing: Listing, installedAt: InstalledAt): string {
  const { client, unit, budget, needed, skills, agents, unlisted } = listing;
  const color = colors(context);
  const { title } = CLIENTS[client];
  const total = totalOf(listing);
  const amount = `${plural(total, 'character')}, about ${plural(estimateTokens(total), 'token')}`;
  const heading = (verdict: string): string => color.bold(`Skills and agents in ${title}: ${verdict}`);
  if (unlisted.length === 0 && ![...skills, ...agents].some(({ file }) => file))
    return `${heading('only its own')} ${color.dim(`(${plural(total, 'character')})`)}`;
  const verdict = overBudget(listing).length > 0 ? 'over budget' : 'they fit';
  return [
    `${heading(verdict)} ${color.dim("(the client's own limit)")}`,
    bar(context, 'skills', needed, budget, unit),
    ...table(context, listing, installedAt),
    ...notes(context, listing),
    paragraph(context, `Every request carries ${amount}. Agents have no limit.`, '  '),
  ].join('\n');
}
