import type { Context } from '../context.ts';
import { apply, type Progress } from '../engine/apply.ts';
import { latestApplied, unfinished } from '../engine/journal.ts';
import { withLock } from '../engine/lock.ts';
import type { Plan } from '../engine/plan.ts';
import { recover } from '../engine/recover.ts';
import { Cancelled, UsageError } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { renderFindingsBriefly } from '../ui/findings.ts';
import { renderAboveQuestion, renderWhole, showPlan } from '../ui/show-plan.ts';
import { paragraph } from '../ui/text.ts';

export interface WriteOptions {
  dryRun?: boolean;
  yes?: boolean;
}

export function mayAsk(context: Context, { yes, dryRun }: WriteOptions): boolean {
  return context.interactive && !yes && !dryRun;
}

/** Runs `work`, and may show its progress. */
export type ProgressDisplay = (context: Context, work: (progress?: Progress) => Promise<void>) => Promise<void>;

export interface Result {
  plan: Plan;
  outcome: 'applied' | 'previewed' | 'unchanged';
}

function isEmpty(plan: Plan): boolean {
  return plan.changes.length === 0 && plan.undoes === undefined && !plan.purges;
}

/** Returns the plan's findings if the user has not seen them in full. */
async function confirm(context: Context, plan: Plan): Promise<Finding[]> {
  const { select } = await import('../ui/prompts.ts');
  const { text, isWhole } = await renderAboveQuestion(context, plan);
  context.print(`${text}\n`);
  const choices = [
    { value: 'yes' as const, label: 'Yes' },
    ...(isWhole ? [] : [{ value: 'whole' as const, label: 'Show the whole plan' }]),
    { value: 'diffs' as const, label: 'Show the diffs' },
    { value: 'no' as const, label: 'No' },
  ];
  let unseen = isWhole ? [] : plan.findings;
  for (;;) {
    // A purge cannot be undone, so Enter alone must not start it.
    const answer = await select(context, 'Apply this plan?', choices, plan.purges ? 'no' : 'yes');
    if (answer === 'yes') return unseen;
    if (answer === 'no') throw new Cancelled();
    context.print(`${await renderWhole(context, plan, { withDiffs: answer === 'diffs' })}\n`);
    unseen = [];
  }
}

/** Ctrl-C while changes are being made takes them back. */
async function applyUnlessInterrupted(context: Context, plan: Plan, progress?: Progress): Promise<void> {
  let interrupted = false;
  const interrupt = (): void => {
    interrupted = true;
  };
  process.on('SIGINT', interrupt);
  try {
    await apply(context, plan, async (done, total) => {
      await progress?.(done, total);
      // A signal is noticed only when the event loop polls, which it has done after two turns.
      if (done === total) await new Promise((wake) => setImmediate(() => setImmediate(wake)));
      if (interrupted) throw new Cancelled();
    });
  } finally {
    process.off('SIGINT', interrupt);
  }
}

async function recoverAndTell(context: Context): Promise<void> {
  const recovery = await recover(context);
  if (recovery) context.printError(`An interrupted \`dotrig ${recovery.command}\` was ${recovery.outcome}.`);
}

/** Recovers from a killed run, or says that recovery is due. Call it before a question that depends on the disk. */
export async function recoverIfInterrupted(context: Context, options: WriteOptions): Promise<void> {
  if (unfinished(context).length === 0) return;
  const mayWrite = !options.dryRun && (options.yes || context.interactive);
  if (mayWrite) await withLock(context, () => recoverAndTell(context));
  else
    context.printError(
      paragraph(
        context,
        'An earlier run was interrupted. dotrig recovers from it the next time that it applies a plan.',
      ),
    );
}

/**
 * The steps of every command that writes: plan, show, ask, apply. `build` only reads, and may be called twice.
 * The caller prints the closing message, except after a dry run.
 */
export async function confirmAndApply(
  context: Context,
  options: WriteOptions,
  build: () => Plan | Promise<Plan>,
  withProgress: ProgressDisplay = (_context, work) => work(),
): Promise<Result> {
  await recoverIfInterrupted(context, options);
  const seen = latestApplied(context);
  let plan = await build();
  const asks = mayAsk(context, options);
  const tell = (findings: readonly Finding[]): void => {
    if (findings.length > 0) context.print(`${renderFindingsBriefly(context, findings)}\n`);
  };
  if (isEmpty(plan)) {
    if (asks && !plan.lead?.length) tell(plan.findings);
    else await showPlan(context, plan, { withDiffs: Boolean(options.dryRun) });
    return { plan, outcome: 'unchanged' };
  }
  if (options.dryRun) {
    await showPlan(context, plan, { withDiffs: true });
    context.print('Dry run: nothing was changed.');
    return { plan, outcome: 'previewed' };
  }
  if (!options.yes && !asks) {
    await showPlan(context, plan, { withDiffs: false });
    const next = 'Add --yes to apply this plan, or --dry-run for diffs.';
    throw new UsageError('there is no terminal to confirm on', next);
  }
  const unseen = asks ? await confirm(context, plan) : [];
  await withLock(context, async () => {
    const hasOtherRunWritten = unfinished(context).length > 0 || latestApplied(context) !== seen;
    await recoverAndTell(context);
    // A plan that the user has seen is never swapped for another; if it is out of date, applying refuses.
    if (options.yes && hasOtherRunWritten) plan = await build();
    if (options.yes) await showPlan(context, plan, { withDiffs: false });
    await withProgress(context, (progress) => applyUnlessInterrupted(context, plan, progress));
  });
  tell(unseen);
  return { plan, outcome: isEmpty(plan) ? 'unchanged' : 'applied' };
}
