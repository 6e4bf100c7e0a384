import { CATALOG_EFFORTS } from './generated.ts';

/** The bundled catalog, for a machine without Codex. */
export { CODEX_CATALOG } from './generated.ts';

/** Families older than any model in the catalog. */
export const RETIRED_MODEL = /^(?:gpt-[34]|gpt-5(?:\.[1-4])?(?:-|$)|o[134](?:-|$)|codex-mini)/;

export const CODEX_EFFORTS = ['none', 'minimal', ...CATALOG_EFFORTS];

const EVERYDAY = 'gpt-6.2-sol';
const DEEPEST = 'gpt-6.3-astra';
const CHEAPEST = 'gpt-6-luna';

/** The ones worth offering, everyday model first. */
export const CODEX_MODELS = [
  { name: EVERYDAY, use: 'everyday work' },
  { name: DEEPEST, use: 'the deepest' },
  { name: CHEAPEST, use: 'the cheapest' },
] as const;

/** The model and effort that stand in for a Claude Code alias when an agent is converted. */
export const CODEX_TIERS: Readonly<Record<string, { model: string; effort: string }>> = {
  haiku: { model: CHEAPEST, effort: 'low' },
  sonnet: { model: EVERYDAY, effort: 'medium' },
  opus: { model: DEEPEST, effort: 'high' },
};
