// Which descriptions of skills reach Claude Code's model, and what its agents cost.

import { valueAt } from '../../formats/config.ts';
import { widthOf } from '../../formats/width.ts';
import { sumOf } from '../../sum-of.ts';
import type { Listed, ListedSkill, Listing, UnlistedSkill } from '../listing.ts';
import type { Setup } from '../setup.ts';
import { BUNDLED_COMMANDS_LISTED, BUNDLED_SKILLS_LISTED, listingLimits } from './listing-limits.ts';
import { agentLine, bareLine, descriptionOf, whyUnlisted } from './listing-lines.ts';
import { inListingOrder, inLocaleOrder } from './listing-order.ts';
import { overrideOf } from './skill-overrides.ts';
import { isTruthy, variableOf } from './variables.ts';

/** A skill before the budget is shared out. */
interface Candidate extends Pick<Listed, 'name' | 'file'> {
  bare: string;
  description: string;
  /** Its description is sent whatever the budget. */
  isProtected?: boolean;
  isNameOnly?: boolean;
}

const HALF_LIFE_MS = 7 * 24 * 60 * 60 * 1000;
const LEAST_WEIGHT = 0.1;

function isDenied({ claude }: Setup, ...rules: string[]): boolean {
  return claude.rules().some(({ list, text, layer, ignored }) => {
    return list === 'deny' && rules.includes(text) && !ignored && !layer.ignored;
  });
}

const HIDDEN_BY: ReadonlyMap<unknown, UnlistedSkill['why']> = new Map([
  ['off', 'switched-off'],
  ['user-invocable-only', 'user-only'],
]);

function bundledCandidates(setup: Setup, taken: ReadonlySet<string>): Candidate[] {
  const isOff = (key: string, variable: string): boolean =>
    setup.claude.value([key])?.value === true || isTruthy(variableOf(setup, variable));
  const allOff = isOff('disableBundledSkills', 'CLAUDE_CODE_DISABLE_BUNDLED_SKILLS');
  const workflowsOff = isOff('disableWorkflows', 'CLAUDE_CODE_DISABLE_WORKFLOWS');
  return Object.entries({ ...BUNDLED_SKILLS_LISTED, ...BUNDLED_COMMANDS_LISTED })
    .filter(([name]) => (allOff ? name === 'plugin-authoring' : !(workflowsOff && name === 'workflow-authoring')))
    .filter(([name]) => !taken.has(name) && !HIDDEN_BY.has(overrideOf(setup.claude, name)))
    .map(([name, lengths]) => ({
      name,
      bare: `- ${name}`,
      // Only the length is known.
      description: [lengths]
        .flat()
        .map((length) => ' '.repeat(length))
        .join('\n'),
      isProtected: name in BUNDLED_SKILLS_LISTED,
    }));
}

/** A skill's score is its number of uses, halved for each week since the last use. */
function usageScores({ claude }: Setup): (name: string) => number {
  const state = claude.state()?.data;
  const now = Date.now();
  return (name) => {
    const [count, last] = ['usageCount', 'lastUsedAt'].map((key) => valueAt(state, ['skillUsage', name, key]));
    if (typeof count !== 'number' || typeof last !== 'number') return 0;
    return count * Math.max(0.5 ** ((now - last) / HALF_LIFE_MS), LEAST_WEIGHT);
  };
}

/** A line costs its width and a line break. */
function asListed({ name, file, bare, description }: Candidate, max: number, why?: 'budget' | 'setting'): ListedSkill {
  const isCut = description.length > max;
  const full = `${bare}: ${isCut ? `${description.slice(0, max - 1)}…` : description}`;
  const line = why ? { budget: bare, setting: `- ${name}` }[why] : full;
  const used = widthOf(line) + 1;
  return {
    name,
    file,
    line: file && line,
    characters: line.length,
    ...(why ? { state: 'name-only', why } : isCut ? { state: 'cut', why: 'length' } : { state: 'whole' }),
    descriptionLength: description.length,
    used,
    needed: why === 'budget' ? widthOf(full) + 1 : used,
  };
}

/**
 * Fits the skills into the budget. Every name is sent. The most used skills get their descriptions first, and a
 * description that does not fit is skipped.
 */
function fitted(setup: Setup, candidates: readonly Candidate[], budget: number, max: number): ListedSkill[] {
  const wanted = candidates.map((one) => ({ one, skill: asListed(one, max, one.isNameOnly ? 'setting' : undefined) }));
  // The last line has no break.
  let room = budget + 1 - sumOf(wanted, ({ skill }) => skill.used);
  if (room >= 0) return wanted.map(({ skill }) => skill);
  const scoreOf = usageScores(setup);
  const competing = wanted
    .filter(({ one }) => !one.isProtected && !one.isNameOnly)
    .map((place) => ({ place, bare: asListed(place.one, max, 'budget'), score: scoreOf(place.one.name) }));
  room += sumOf(competing, ({ bare }) => bare.needed - bare.used);
  for (const { place, bare } of competing.sort((a, b) => b.score - a.score)) {
    const extra = bare.needed - bare.used;
    if (extra <= room) room -= extra;
    else place.skill = bare;
  }
  return wanted.map(({ skill }) => skill);
}

function agentsOf(setup: Setup, bundledAgents: Record<string, number>): Listed[] {
  if (isDenied(setup, 'Agent', 'Task')) return [];
  const own = setup.claude
    .definitions()
    .filter(({ kind, ignored }) => kind === 'agent' && !ignored)
    .map((agent): Listed => {
      const line = agentLine(agent);
      return { name: agent.name, file: { path: agent.path, folder: agent.folder }, line, characters: line.length };
    });
  const bundled = Object.entries(bundledAgents)
    .filter(([name]) => !own.some((agent) => agent.name === name))
    .map(([name, characters]) => ({ name, characters }));
  return [...own, ...bundled]
    .filter(({ name }) => !isDenied(setup, `Agent(${name})`, `Task(${name})`))
    .sort((a, b) => inLocaleOrder(a.name.toLowerCase(), b.name.toLowerCase()));
}

export function claudeListing(setup: Setup): Listing {
  const { model, budget, maxDescription, bundledAgents, raiseTo } = listingLimits(setup);
  const hasTool = !isDenied(setup, 'Skill');
  // If several skills have one name, the first that may be listed wins.
  const own = new Map<string, Candidate>();
  const unlisted: UnlistedSkill[] = [];
  for (const definition of inListingOrder(setup.claude)) {
    const { name, path, folder } = definition;
    const hidden = HIDDEN_BY.get(overrideOf(setup.claude, name, folder.plugin)) ?? whyUnlisted(definition);
    const why = hasTool ? hidden : 'switched-off';
    if (why) unlisted.push({ name, path, why });
    else if (!own.has(name))
      own.set(name, {
        name,
        file: { path, folder },
        bare: bareLine(definition),
        description: descriptionOf(definition),
      });
  }
  const bundled = hasTool ? bundledCandidates(setup, new Set(own.keys())) : [];
  const candidates = [...own.values(), ...bundled].map((one) => ({
    ...one,
    isNameOnly: overrideOf(setup.claude, one.name, one.file?.folder.plugin) === 'name-only',
  }));
  const skills = fitted(setup, candidates, budget, maxDescription);
  const total = (key: 'used' | 'needed'): number => Math.max(0, sumOf(skills, (skill) => skill[key]) - 1);
  const [used, needed] = [total('used'), total('needed')];
  const raise = needed > budget ? raiseTo(needed) : undefined;
  const agents = agentsOf(setup, bundledAgents);
  return {
    client: 'claude',
    model,
    unit: 'characters',
    budget,
    used,
    needed,
    maxDescription,
    raise,
    skills,
    unlisted,
    agents,
  };
}
