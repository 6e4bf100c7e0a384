// One bad value makes a client drop its whole file, the user's own settings included. Doctor knows which those are.
import { basename } from 'node:path';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import type { Finding } from '../finding.ts';
import { CLAUDE_STATE } from '../kit/config-files.ts';
import type { ItemState } from '../targets/site.ts';

/** Refuses config files that are in a kit, or about to go into one, if they have such a value. */
export async function requireSoundKit(context: Context, draft: Draft, configs: readonly string[]): Promise<void> {
  if (configs.length === 0) return;
  const { fatalFaults } = await import('../doctor/fatal.ts');
  const [fault] = fatalFaults(context, draft, configs);
  if (fault) throw new Refusal(fault.message, `${fault.fix} Nothing was changed.`, fault);
}

/** Such values in the user's files that settings are being added to, as those would have no effect either. */
export async function faultsInTheWay(context: Context, states: readonly ItemState[]): Promise<Finding[]> {
  const draft = openDraft(context.umask);
  const gaining = states.filter(({ setting, state }) => setting !== undefined && state === 'new');
  const existing = [...new Set(gaining.map(({ path }) => path))].filter(
    (path) => basename(path) !== CLAUDE_STATE && draft.outline(path).kind !== 'absent',
  );
  if (existing.length === 0) return [];
  const { fatalFaults } = await import('../doctor/fatal.ts');
  return fatalFaults(context, draft, existing);
}
