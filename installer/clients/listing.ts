// What a client tells its model of the skills and agents that it has, in every request.

import type { ClientId } from './ids.ts';
import type { ConfigFolder, Layer } from './model.ts';

export interface Listed {
  name: string;
  /** Undefined for a skill or agent that is bundled with the client. */
  file?: { path: string; folder: ConfigFolder };
  /** The text that is sent. It is known only where there is a file. */
  line?: string;
  /** The length of what is sent. */
  characters: number;
}

export interface ListedSkill extends Listed {
  state: 'whole' | 'cut' | 'name-only' | 'dropped';
  /**
   * Why the description is incomplete: the listing's budget, the limit on one description, or a setting that asks for
   * names alone.
   */
  why?: 'budget' | 'length' | 'setting';
  descriptionLength: number;
  /** How much of the budget it takes. */
  used: number;
  /** How much it would take if the budget were large enough. */
  needed: number;
}

/** A skill that loads and costs nothing, as the model is not told of it. */
export interface UnlistedSkill {
  name: string;
  path: string;
  why: 'user-only' | 'waits-for-paths' | 'no-description' | 'switched-off';
}

/** The setting that would raise a listing's budget. `layer` is the file that sets the key at present. */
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
  /** Set if the skills do not fit, and the client allows a budget in which they would. */
  raise?: Raise;
  /** In the order in which they are sent. */
  skills: ListedSkill[];
  unlisted: UnlistedSkill[];
  /** Agents have no budget. */
  agents: Listed[];
}

/** The skills, other than bundled ones, that lose text to the budget. */
export function overBudget({ skills }: Listing): ListedSkill[] {
  return skills.filter(({ file, why }) => file && why === 'budget');
}

/** A frontmatter field as text. The clients convert numbers and booleans, and ignore lists and tables. */
export function fieldText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}
