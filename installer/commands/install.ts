import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { findProgram } from '../disk/programs.ts';
import { realPath } from '../disk/real.ts';
import { workTreeOf } from '../disk/repository.ts';
import type { Plan } from '../engine/plan.ts';
import { EXIT } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { isSelected, type Selection } from '../parts.ts';
import { isInside } from '../paths.ts';
import { withScratch } from '../scratch-folder.ts';
import type { ItemState } from '../targets/decision.ts';
import { lostRecords } from '../targets/lost-record.ts';
import { folderOf } from '../targets/record.ts';
import { type Overrides, rememberedChoices, requestsFor } from '../targets/requests.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { confirmAndApply, mayAsk, recoverIfInterrupted } from './confirm.ts';
import { type InstallOptions, readInput } from './install-input.ts';
import { planInstall } from './plan-install.ts';
import { withResets } from './reset.ts';

/** What is worth knowing about items on the run that first brings them. */
function hintsFor(context: Context, states: readonly ItemState[], overrides: Overrides): string[] {
  const brings = (client: string, item: string): boolean =>
    states.some((one) => one.state === 'new' && one.client === client && one.item === item);
  const hints = [
    context.env.npm_lifecycle_event === 'start' &&
      !findProgram(context.env, 'dotrig') &&
      'In this clone, `npm start -- doctor` runs `dotrig doctor`. To have the command everywhere: `npm run release && npm install -g ./release/dotrig-*.tgz`.',
    brings('codex', 'commands/ship') &&
      "In Codex a command is a skill: type $ship for /ship. Agents' tool limits, permission rules, output styles and the status line do not carry over.",
    brings('claude', 'output-styles/concise') &&
      !overrides.values?.claude?.outputStyle &&
      'For shorter answers in Claude Code, pick the style Concise with /output-style.',
    (brings('claude', 'hooks/format-on-edit') || brings('codex', 'hooks/format-on-edit')) &&
      "The format hook runs each project's own formatter, and so runs code from that project. `dotrig disable hooks/format-on-edit` leaves it out.",
  ];
  return hints.filter((hint) => hint !== false);
}

/** `--skip` replaces the earlier list, although many users expect it to add to it. */
function switchedOnAgain(
  context: Context,
  earlier: ReadonlyMap<ClientId, Selection>,
  states: readonly ItemState[],
): Finding[] {
  const back = states.filter(
    ({ client, item, state, source }) => state === 'new' && !isSelected(earlier.get(client) ?? {}, item, source),
  );
  const [first] = back;
  if (!first) return [];
  const items = [...new Set(back.map(({ item }) => item))];
  const message = `--skip replaces your earlier choice, so what you had switched off comes back: ${items.join(', ')}.`;
  const fix = '`dotrig disable ITEM` switches an item off and keeps the rest of your choice.';
  return [finding('install-comes-back', { path: folderOf(context, first.client) }, message, fix)];
}

async function printProjectBudget(context: Context): Promise<void> {
  // Outside a repository there is no project to measure, and the memory code need not load.
  if (workTreeOf(context.cwd) === undefined) return;
  // `npm start` runs in dotrig's own clone, which is no project of the user's.
  if (isInside(realPath(context.packageDir), context.cwd)) return;
  const verdict = (await import('../ui/budget.ts')).projectVerdict(context);
  if (verdict !== undefined) context.print(`\n${verdict}`);
}

export function run(context: Context, options: InstallOptions): Promise<number> {
  return withScratch(async (makeFolder) => {
    await recoverIfInterrupted(context, options);
    const asks = mayAsk(context, options) && !options.reset;
    const wizard = asks ? await import('./wizard.ts') : undefined;
    const answers = await wizard?.interview(context, options, makeFolder);
    const input = answers?.input ?? readInput(context, options, makeFolder);
    const { overrides } = input;
    const replacesAll = options.onConflict === 'replace';
    const strategy = {
      replaces: (path: string) => replacesAll || !!answers?.replaced.has(path),
      restores: replacesAll,
    };

    let hints: string[] = [];
    const build = (): Plan => {
      const { draft, findings: unfetched } = input.prepare();
      const earlier = rememberedChoices(context, draft);
      const unrecorded = lostRecords(context, draft, overrides.clients);
      const given = requestsFor(context, draft, overrides);
      const reset = options.reset && withResets(context, input.newDraft(), given, options.reset);
      const plan = planInstall(context, draft, 'install', reset?.requests ?? given, {
        strategy: replacesAll ? strategy : { ...strategy, ...reset?.strategy },
      });
      const { findings, states } = plan;
      findings.push(...unrecorded, ...unfetched);
      if (options.skip && !options.only) findings.push(...switchedOnAgain(context, earlier, states));
      hints = hintsFor(context, states, overrides);
      return plan;
    };
    const { plan, outcome } = await confirmAndApply(context, options, build, wizard?.withProgress);
    const isUnprotected = plan.findings.some(
      ({ code }) => code === 'install-protection-off' || code === 'hook-script-missing',
    );
    const lacksPart = plan.findings.some(({ code }) => code === 'source-incomplete' || code === 'source-missing');
    if (outcome === 'unchanged')
      context.print(
        isUnprotected
          ? 'Nothing to install.'
          : `Everything is in place${lacksPart ? ', except the missing parts of a source' : ''}.`,
      );
    if (outcome === 'applied') printNextSteps(context, 'Installed.', plan, { hints });
    await printProjectBudget(context);
    return EXIT.ok;
  });
}
