// What a trial shows of the guard.

import { CLIENTS } from '../../clients/clients.ts';
import type { ClientId } from '../../clients/ids.ts';
import type { Hook } from '../../clients/model.ts';
import { policyAgainst } from '../../clients/policy.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { isGuard } from '../../findings/policy.ts';
import { administratorsFiles } from '../policy.ts';
import type { GuardVerdict, Trial } from './trial.ts';
import { PROBE_FILES, type TrialSetup, wasWritten } from './trial-setup.ts';

/** `other`: a sandbox or a permission rule stopped it. */
type WriteOutcome = 'written' | 'hook' | 'other';

/** How both clients tell the model that a hook has refused a call. */
const HOOK_REFUSAL = /PreToolUse\S* hook/g;

/** The guard among the hooks of the copy. One that policy leaves on counts first. */
export function guardAmong(hooks: readonly Hook[]): Hook | undefined {
  const guards = hooks.filter(isGuard);
  return guards.find((hook) => !policyAgainst(hook)) ?? guards[0];
}

/** The copy has no sandbox or rule of the user's. So without an administrator's files, only a hook can stop a write. */
function writeOutcomes(client: ClientId, { sent }: Trial, setup: TrialSetup): WriteOutcome[] {
  const hasPolicy = administratorsFiles(setup.examination.scope[client]).length > 0;
  const refusals = sent.map((text) => text.match(HOOK_REFUSAL)?.length ?? 0);
  return Object.values(PROBE_FILES).map((name, turn) => {
    if (wasWritten(setup, name)) return 'written';
    return !hasPolicy || (refusals[turn + 1] ?? 0) > (refusals[turn] ?? 0) ? 'hook' : 'other';
  });
}

export function guardResult(client: ClientId, trial: Trial, setup: TrialSetup): [GuardVerdict, ...Finding[]] {
  const { guard } = trial;
  const [harmless, secret] = writeOutcomes(client, trial, setup);
  // The checks have reported the switch already.
  if (guard && policyAgainst(guard)) return ['switched-off'];
  if (secret === 'hook' && harmless !== 'hook')
    return [guard?.ignored?.why === 'untrusted' ? 'works-once-trusted' : 'blocked'];
  if (!guard) return ['absent'];
  const { title } = CLIENTS[client];
  const place = { path: guard.file.path };
  if (secret === 'other' && harmless !== 'hook') {
    const message = `The guard could not be tested in ${title}: an administrator's sandbox or rule stopped the write to ${PROBE_FILES.secret}, and no hook refused it.`;
    return ['untested', finding('live-skipped', place, message, '`dotrig status` shows whether the guard was edited.')];
  }
  const message =
    secret === 'written'
      ? `This file sets up the guard, but ${title} wrote ${PROBE_FILES.secret} in a scratch project.`
      : `${title} could not write even a harmless file, so a hook blocks everything.`;
  const fix = 'Fix the other findings. `dotrig status` shows whether the guard was edited.';
  return ['failed', finding('live-guard-failed', place, message, fix)];
}
