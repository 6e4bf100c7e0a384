// Codex's models, from `codex debug models`.
import { names } from '../shape.ts';

/** The bundled catalog, for a machine without Codex. */
export const CODEX_CATALOG = names(`
  gpt-6.3-astra gpt-6.2-sol gpt-6.2-astra gpt-6-astra gpt-6.1-sol gpt-6.1-terra gpt-6-sol gpt-6-luna gpt-5.6-sol
  gpt-5.6-terra gpt-5.6-luna gpt-daybreak-blue-latest gpt-daybreak-red-latest gpt-5.5 codex-auto-review`);

/** Families older than any model in the catalog. */
export const RETIRED_MODEL = /^(?:gpt-[34]|gpt-5(?:\.[1-4])?(?:-|$)|o[134](?:-|$)|codex-mini)/;

export const CODEX_EFFORTS = names('none minimal low medium high xhigh max ultra persistent');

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
