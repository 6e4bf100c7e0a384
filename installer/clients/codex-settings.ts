/** From the bundled catalog (`codex debug models`): the ones worth offering, everyday model first. */
export const CODEX_MODELS = [
  { name: 'gpt-6.2-sol', use: 'everyday work' },
  { name: 'gpt-6.3-astra', use: 'the deepest' },
  { name: 'gpt-6-luna', use: 'the cheapest' },
] as const;

export const SANDBOX_MODES = ['workspace-write', 'read-only', 'danger-full-access'] as const;
export const APPROVAL_POLICIES = ['on-request', 'never'] as const;

/** The model and effort that stand in for a Claude Code alias when an agent is converted. */
export const CODEX_TIERS: Readonly<Record<string, { model: string; effort: string }>> = {
  haiku: { model: 'gpt-6-luna', effort: 'low' },
  sonnet: { model: 'gpt-6.2-sol', effort: 'medium' },
  opus: { model: 'gpt-6.3-astra', effort: 'high' },
};
