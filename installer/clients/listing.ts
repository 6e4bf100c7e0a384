// What a client tells its model of the skills and agents that it has, in every request.

import type { ClientId } from './ids.ts';
import type { ConfigFolder, Layer } from './model.ts';

export interface Listed {
  name: string;
  /** What the client brings along has no file. */
  file?: { path: string; folder: ConfigFolder };
  /** The text that is sent, for one that has a file. */
  line?: string;
  /** The length of what is sent. */
  characters: number;
}

export interface ListedSkill extends Listed {
  state: 'whole' | 'cut' | 'name-only' | 'dropped';
  /** Why it is not whole: the listing's budget, the limit on one description, or a setting that asks for names alone. */
  why?: 'budget' | 'length' | 'setting';
  descriptionLength: number;
  /** What it takes of the budget. */
  used: number;
  /** What it would take of a budget that sufficed. */
  needed: number;
}

/** A skill that loads and costs nothing, as the model is not told of it. */
export interface UnlistedSkill {
  name: string;
  path: string;
  why: 'user-only' | 'waits-for-paths' | 'no-description' | 'switched-off';
}

/** A value for a key. `layer` is the file that sets the key now. */
export interface Raise {
  key: string[];
  value: number;
  layer?: Layer;
}

export interface Listing {
  client: ClientId;
  /** The model that the budget is for. Without one, the client's default. */
  model: string | undefined;
  unit: 'characters' | 'tokens';
  budget: number;
  used: number;
  needed: number;
  /** A longer description is cut whatever the budget. */
  maxDescription: number;
  /** What would make all of it fit, where it does not and the client allows that much. */
  raise?: Raise;
  /** In the order in which they are sent. */
  skills: ListedSkill[];
  unlisted: UnlistedSkill[];
  /** These have no budget. */
  agents: Listed[];
}

export function sumOf<One>(some: readonly One[], size: (one: One) => number): number {
  return some.reduce((sum, one) => sum + size(one), 0);
}

/** The skills with a file that the budget leaves short. */
export function overBudget({ skills }: Listing): ListedSkill[] {
  return skills.filter(({ file, why }) => file && why === 'budget');
}

/** A number or a boolean passes for text, and a list or a table does not. */
export function fieldText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}
