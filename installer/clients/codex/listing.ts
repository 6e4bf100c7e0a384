// Which skills reach Codex's model, with how much of their descriptions, and what its agents cost.

import { asText } from '../../formats/config.ts';
import { sumOf } from '../../sum-of.ts';
import type { ListedSkill, Listing } from '../listing.ts';
import type { Setup } from '../setup.ts';
import { listingBudget, MAX_DESCRIPTION, raiseTo, sendsDescriptions } from './listing-limits.ts';
import { agentsOf, type Candidate, skillCandidates } from './listing-lines.ts';

/** How much of one skill's description is sent. */
interface Share {
  candidate: Candidate;
  /** The characters that would be sent if the budget were large enough. */
  wanted: string[];
  taken: number;
  /** The size of its line so far. */
  bytes: number;
  isDropped?: boolean;
}

const CUT_MARK = '...';

function lineOf({ name, place }: Candidate, description: string): string {
  return `- ${name}: ${description && `${description} `}(file: ${place})`;
}

/** A line and its break, at four bytes to a token. */
function tokensOf(bytes: number): number {
  return Math.ceil((bytes + 1) / 4);
}

function shareOf(candidate: Candidate, withDescriptions: boolean): Share {
  const all = withDescriptions ? Array.from(candidate.description) : [];
  const wanted =
    all.length > MAX_DESCRIPTION ? [...all.slice(0, MAX_DESCRIPTION - CUT_MARK.length), ...Array.from(CUT_MARK)] : all;
  return { candidate, wanted, taken: 0, bytes: Buffer.byteLength(lineOf(candidate, '')) };
}

/** A skill that does not fit is skipped, so a later and shorter one can still be listed. */
function dropSome(shares: readonly Share[], budget: number): void {
  let room = budget;
  for (const share of shares) {
    share.isDropped = tokensOf(share.bytes) > room;
    if (!share.isDropped) room -= tokensOf(share.bytes);
  }
}

/** Each description gets one more character in turn, until none fits. */
function handOut(shares: readonly Share[], spare: number): void {
  let room = spare;
  const grow = (share: Share): boolean => {
    const next = share.wanted[share.taken];
    if (next === undefined) return false;
    const bytes = share.bytes + Buffer.byteLength(share.taken === 0 ? `${next} ` : next);
    const extra = tokensOf(bytes) - tokensOf(share.bytes);
    if (extra > room) return false;
    room -= extra;
    share.bytes = bytes;
    share.taken++;
    return true;
  };
  for (let growing = shares; growing.length > 0; ) growing = growing.filter(grow);
}

function stateOf({ candidate, wanted, taken, isDropped }: Share): Pick<ListedSkill, 'state' | 'why'> {
  if (isDropped) return { state: 'dropped', why: 'budget' };
  if (wanted.length === 0) return { state: 'name-only', why: 'setting' };
  if (taken < wanted.length) return { state: taken === 0 ? 'name-only' : 'cut', why: 'budget' };
  return wanted.join('') === candidate.description ? { state: 'whole' } : { state: 'cut', why: 'length' };
}

function asListed(share: Share): ListedSkill {
  const { candidate, wanted, taken, bytes, isDropped } = share;
  const { name, file, description } = candidate;
  const line = isDropped ? '' : lineOf(candidate, wanted.slice(0, taken).join(''));
  return {
    name,
    file,
    line: file && line,
    characters: line.length,
    ...stateOf(share),
    descriptionLength: description.length,
    used: isDropped ? 0 : tokensOf(bytes),
    needed: tokensOf(Buffer.byteLength(lineOf(candidate, wanted.join('')))),
  };
}

export function codexListing(setup: Setup): Listing {
  const { codex } = setup;
  const model = asText(codex.value(['model'])?.value);
  const budget = listingBudget(codex, model);
  const { candidates, unlisted, tableTokens } = skillCandidates(setup);
  const withDescriptions = sendsDescriptions(codex);
  const shares = candidates.map((candidate) => shareOf(candidate, withDescriptions));
  const spare = budget - tableTokens - sumOf(shares, ({ bytes }) => tokensOf(bytes));
  if (spare < 0) dropSome(shares, budget - tableTokens);
  else handOut(shares, spare);
  const skills = shares.map(asListed);
  const needed = tableTokens + sumOf(skills, (skill) => skill.needed);
  return {
    client: 'codex',
    model,
    unit: 'tokens',
    budget,
    used: tableTokens + sumOf(skills, ({ used }) => used),
    needed,
    maxDescription: MAX_DESCRIPTION,
    raise: needed > budget ? raiseTo(codex, needed) : undefined,
    skills,
    unlisted,
    // gpt-5.5 gets `spawn_agent`, and so the agents, only after it searches for that tool.
    agents: model?.startsWith('gpt-5.5') ? [] : agentsOf(setup),
  };
}
