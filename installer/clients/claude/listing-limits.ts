// The budget of Claude Code's skill listing, and the skills and agents that are bundled with the client.

import type { Raise } from '../listing.ts';
import type { Setup } from '../setup.ts';
import { isTruthy, variableOf } from './variables.ts';

export const MAX_DESCRIPTION_KEY = 'skillListingMaxDescChars';
const BUDGET_VARIABLE = 'SLASH_COMMAND_TOOL_CHAR_BUDGET';
const FRACTION_KEY = 'skillListingBudgetFraction';
const FRACTION = 0.01;
const MAX_DESCRIPTION = 1536;

/** The length of each description, or of each of its lines, in listing order. The budget never removes these. */
export const BUNDLED_SKILLS_LISTED = {
  dataviz: 1436,
  'update-config': 690,
  'keybindings-help': 228,
  'code-review': 1060,
  simplify: 176,
  'fewer-permission-prompts': 163,
  loop: 336,
  'claude-api': [104, 712, 354],
  'workflow-authoring': 230,
  run: 361,
  'plugin-authoring': 255,
};
/** These come last, and compete for the budget as the user's do. */
export const BUNDLED_COMMANDS_LISTED = { init: 59, 'security-review': 71 };
/** The length of each line. */
const BUNDLED_AGENTS_LISTED = {
  claude: 132,
  Explore: 539,
  'general-purpose': 309,
  Plan: 364,
  'statusline-setup': 111,
};

/** Some models get a longer description of one agent. */
const WORDY_MODEL = /claude-(?:opus-4-7|sonnet-5(?!-\d\b))/;
const WORDY_AGENTS = { ...BUNDLED_AGENTS_LISTED, Explore: 746 };

const LARGE_WINDOW = 1_000_000;
const SMALL_WINDOW = 200_000;
/** Up to version 4.6, a model has the small window and four characters to a token. Later ones have three. */
const OLDER_MODEL = /claude-(?:3-|(?:sonnet|haiku)-4|opus-4-[56](?!\d))/;
const ALIAS = /^(opus|sonnet|haiku|fable)(plan)?(\[1m\])?$/;
const NEVER_LARGE = /claude-(?:3-|haiku-4|opus-4-5)/;
const LONG_CONTEXT = '[1m]';

interface ListingLimits {
  model: string | undefined;
  budget: number;
  maxDescription: number;
  bundledAgents: Record<string, number>;
  raiseTo: (needed: number) => Raise | undefined;
}

type Variable = (name: string) => string | undefined;

/** An alias may be pointed at any model. `opusplan` starts as `sonnet`, and the default is `opus` at its largest. */
function behindAlias(variable: Variable, model: string | undefined): string {
  if (model === undefined) {
    const id = behindAlias(variable, 'opus');
    return NEVER_LARGE.test(id) || !id.includes('claude-') ? id : id + LONG_CONTEXT;
  }
  const [, family, plan, suffix = ''] = ALIAS.exec(model.toLowerCase()) ?? [];
  if (!family) return model.toLowerCase();
  const name = plan ? 'sonnet' : family;
  return (variable(`ANTHROPIC_DEFAULT_${name.toUpperCase()}_MODEL`)?.toLowerCase() ?? `claude-${name}`) + suffix;
}

function numberIn(text: string | undefined): number | undefined {
  const number = Math.floor(Number(text?.replaceAll(',', '')));
  return number > 0 && Number.isFinite(number) ? number : undefined;
}

function windowInCharacters(variable: Variable, id: string): number {
  const isOlder = OLDER_MODEL.test(id);
  const isLarge = !isTruthy(variable('CLAUDE_CODE_DISABLE_1M_CONTEXT')) && (!isOlder || id.includes(LONG_CONTEXT));
  const isKnown = id.includes('claude-') || id.includes(LONG_CONTEXT);
  const stated = isKnown ? undefined : numberIn(variable('CLAUDE_CODE_MAX_CONTEXT_TOKENS'));
  return (stated ?? (isLarge ? LARGE_WINDOW : SMALL_WINDOW)) * (isOlder ? 4 : 3);
}

export function listingLimits(setup: Setup): ListingLimits {
  const { claude } = setup;
  const variable: Variable = (name) => variableOf(setup, name);
  const numberAt = (key: string, usual: number): number => Number(claude.value([key])?.value ?? usual);
  const chosen = claude.value(['model'])?.value;
  const model = variable('ANTHROPIC_MODEL') ?? ((typeof chosen === 'string' && chosen.trim()) || undefined);
  const id = behindAlias(variable, model);
  const window = windowInCharacters(variable, id);
  const fixed = numberIn(variable(BUDGET_VARIABLE));
  const raise = (key: string[], value: number): Raise => ({ key, value, layer: claude.value(key)?.layer });
  return {
    model,
    budget: fixed ?? Math.max(1, Math.floor(window * numberAt(FRACTION_KEY, FRACTION))),
    maxDescription: numberAt(MAX_DESCRIPTION_KEY, MAX_DESCRIPTION),
    bundledAgents: OLDER_MODEL.test(id) || WORDY_MODEL.test(id) ? WORDY_AGENTS : BUNDLED_AGENTS_LISTED,
    raiseTo(needed) {
      if (fixed) return raise(['env', BUDGET_VARIABLE], Math.ceil(needed / 1000) * 1000);
      const fraction = Math.ceil(((needed + 1) / window) * 1000) / 1000;
      // More than 1 voids the whole settings file.
      return fraction <= 1 ? raise([FRACTION_KEY], fraction) : undefined;
    },
  };
}
