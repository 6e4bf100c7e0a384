// A plan opens with its summary, unless the whole plan fits on the screen.

import type { Context } from '../context.ts';
import { journalFolder } from '../engine/journal.ts';
import type { Plan } from '../engine/plan.ts';
import { renderFindings } from './findings.ts';
import { renderCosts, renderPlan, renderPreface, showsChanges } from './plan.ts';
import { shownPath } from './text.ts';

interface Depth {
  withDiffs: boolean;
}

export async function renderWhole(context: Context, plan: Plan, { withDiffs }: Depth): Promise<string> {
  const { lead = [] } = plan;
  const diff = withDiffs || lead.some(({ texts }) => texts?.length) ? await import('./diff.ts') : undefined;
  const prefaces = lead.map((section) =>
    [renderPreface(context, section), diff?.renderTexts(context, section.texts ?? [], withDiffs)]
      .filter(Boolean)
      .join('\n'),
  );
  const changes = renderPlan(context, plan, (one) => (withDiffs ? diff?.renderChangeDiff(context, one) : undefined));
  const recordOnly = changes === '' && plan.changes.length > 0 ? "Only dotrig's own record changes." : '';
  const purge = plan.purges
    ? `The journal and its backups are deleted: ${shownPath(context, journalFolder(context))}`
    : '';
  return [...prefaces, changes, recordOnly, renderCosts(context, plan), renderFindings(context, plan.findings), purge]
    .filter(Boolean)
    .join('\n\n');
}

export async function renderAboveQuestion(context: Context, plan: Plan): Promise<{ text: string; isWhole: boolean }> {
  const { fitsWhole, headlineOf, renderSummary } = await import('./summary/render.ts');
  const whole = await renderWhole(context, plan, { withDiffs: false });
  if (!fitsWhole(context, whole)) return { text: renderSummary(context, plan, { asks: true }), isWhole: false };
  return { text: showsChanges(plan) ? `${headlineOf(context, plan)}\n${whole}` : whole, isWhole: true };
}

/** Prints the summary and the whole plan, for a run that asks no question. */
export async function showPlan(context: Context, plan: Plan, depth: Depth): Promise<void> {
  const whole = await renderWhole(context, plan, depth);
  if (showsChanges(plan)) {
    const { fitsWhole, headlineOf, renderSummary } = await import('./summary/render.ts');
    const plain = depth.withDiffs ? await renderWhole(context, plan, { withDiffs: false }) : whole;
    const isShort = fitsWhole(context, plain);
    context.print(isShort ? headlineOf(context, plan) : `${renderSummary(context, plan, { asks: false })}\n`);
  }
  if (whole !== '') context.print(`${whole}\n`);
}
