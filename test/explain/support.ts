import fc from 'fast-check';
import { inProcess } from '../support/in-process.ts';

export const USER = 'home/.claude/settings.json';
export const PROJECT = 'repo/.claude/settings.json';
export const LOCAL = 'repo/.claude/settings.local.json';
export const CODEX_RULES = 'home/.codex/rules/default.rules';

export const trusted = (box) => ({
  'home/.claude.json': { json: { projects: { [box.repo]: { hasTrustDialogAccepted: true } } } },
});

/** The JSON report, from this process. */
export async function explain(box, question, client?) {
  const { output } = await inProcess(box).dotrig('explain', { json: true, client }, [question]);
  if (!output.startsWith('{')) throw new Error(output);
  return JSON.parse(output);
}

/** The same values on every run. SEED picks others, and SAMPLES more of them. */
export const sampled = (arbitrary, count) =>
  fc.sample(arbitrary, {
    numRuns: Number(process.env.SAMPLES ?? count),
    seed: Number(process.env.SEED ?? 1),
    unbiased: true,
  });
