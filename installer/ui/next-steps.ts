import { CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { findProgram } from '../disk/programs.ts';
import { type Plan, settingChanges } from '../engine/plan.ts';
import { showsChanges } from './plan.ts';
import { colors, paragraph } from './text.ts';

type OwnSteps = Partial<Record<'first' | 'hints', readonly string[]>>;

function stepsAfter(context: Context, { command, changes, findings }: Plan): string[] {
  const changed = CLIENT_IDS.filter((id) => changes.some(({ label }) => label.group === CLIENTS[id].title));
  const addsCodexHook = changes.some(
    ({ label }) =>
      label.group === CLIENTS.codex.title &&
      settingChanges(label).some(({ kind, after }) => kind === 'hook' && after !== undefined),
  );
  // Only Codex has its policy in TOML.
  const areHooksOff = findings.some(({ code, path }) => code === 'hooks-disabled' && path.endsWith('.toml'));
  const steps = [
    changed.length > 0 && `Restart ${changed.map((id) => CLIENTS[id].title).join(' and ')}, if running.`,
    ...changed
      .filter((id) => command === 'install' && !findProgram(context.env, id))
      .map((id) => `${CLIENTS[id].title} is not on PATH yet: npm install -g ${CLIENTS[id].package}`),
    addsCodexHook &&
      !areHooksOff &&
      'Start `codex` once and trust the hooks when it asks. Until then Codex runs none of them, not even the guard.',
    'Check the set-up with `dotrig doctor`, or take this back with `dotrig undo`.',
  ];
  return steps.filter((step) => step !== false);
}

/** The steps that follow from the plan, after the command's own `first` ones. */
export function printNextSteps(context: Context, headline: string, plan: Plan, own: OwnSteps = {}): void {
  const { first = [], hints = [] } = own;
  if (!showsChanges(plan)) return context.print('Your choice is saved. No file needed to change.');
  const color = colors(context);
  context.print(`${color.bold(color.green(headline))} Next:`);
  for (const [index, step] of [...first, ...stepsAfter(context, plan)].entries()) {
    context.print(paragraph(context, step, `  ${index + 1}. `));
  }
  if (hints.length > 0) context.print(`\n${color.bold('Good to know')}`);
  for (const hint of hints) context.print(paragraph(context, hint, '  - '));
}
