// The budget of Codex's skill listing, and the skills and agents that are bundled with the client.

import type { Raise } from '../listing.ts';
import type { CodexConfig } from './client.ts';

export const MAX_DESCRIPTION = 1024;
const BUDGET_KEY = ['skills', 'max_context_tokens'];
/** A higher value of that key counts as this. */
const MAX_BUDGET = 10_000;
const WINDOW_PERCENT = 2;

/** The length of each description. */
export const BUNDLED_SKILLS_LISTED = {
  imagegen: 570,
  'openai-docs': 624,
  'skill-creator': 106,
  'skill-installer': 225,
};
/** The length of each entry. They are listed only beside an agent of the user's. */
export const BUNDLED_AGENTS_LISTED = { default: 27, explorer: 1019, worker: 1048 };

type Window = [usual: number, largest: number];

const DEFAULT_WINDOW: Window = [272_000, 872_000];
const UNKNOWN_WINDOW: Window = [272_000, 272_000];
/** By the start of a model's name. The first that matches counts. */
const WINDOWS: [RegExp, Window][] = [
  [/^gpt-6\.(?:2-sol|1-sol|1-terra)/, [500_000, 872_000]],
  [/^gpt-daybreak-red/, [372_000, 372_000]],
  [/^(?:gpt-6|gpt-5\.6-|gpt-daybreak-|codex-auto-review)/, DEFAULT_WINDOW],
];

export function windowOf(model: string | undefined): Window {
  if (model === undefined) return DEFAULT_WINDOW;
  return WINDOWS.find(([start]) => start.test(model))?.[1] ?? UNKNOWN_WINDOW;
}

export function sendsDescriptions(codex: CodexConfig): boolean {
  return codex.value(['features', 'omit_skill_descriptions'])?.value === false;
}

/** In tokens. */
export function listingBudget(codex: CodexConfig, model: string | undefined): number {
  const numberAt = (key: string[]): number => Number(codex.value(key)?.value);
  const fixed = numberAt(BUDGET_KEY);
  if (fixed > 0) return Math.min(fixed, MAX_BUDGET);
  const [usual, largest] = windowOf(model);
  const stated = numberAt(['model_context_window']);
  return Math.max(1, Math.floor(((stated > 0 ? Math.min(stated, largest) : usual) * WINDOW_PERCENT) / 100));
}

export function raiseTo(codex: CodexConfig, needed: number): Raise | undefined {
  const value = Math.ceil(needed / 100) * 100;
  return value <= MAX_BUDGET ? { key: BUDGET_KEY, value, layer: codex.value(BUDGET_KEY)?.layer } : undefined;
}
