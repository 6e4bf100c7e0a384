import { CLIENT_IDS, type ClientId } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { journalFolder, latestApplied } from '../engine/journal.ts';
import type { Plan } from '../engine/plan.ts';
import { EXIT } from '../errors.ts';
import { standingOrders } from '../targets/orders.ts';
import { planHome } from '../targets/plan-home.ts';
import { draftRecord, findRecord } from '../targets/record.ts';
import { paragraph, shownPath } from '../ui/text.ts';
import { carryOut, type WriteOptions } from './carry-out.ts';

interface UninstallOptions extends WriteOptions {
  client?: ClientId[];
  purge?: boolean;
}

/** So that the next `install` does not bring a removed client back. */
function forgetClients(context: Context, draft: Draft, removed: readonly ClientId[]): void {
  for (const client of CLIENT_IDS) {
    const record = findRecord(context, draft, client)?.record;
    if (!record) continue;
    const clients = record.choices.clients.filter((id) => !removed.includes(id));
    draftRecord(context, draft, client, { ...record, choices: { ...record.choices, clients } });
  }
}

function planUninstall(context: Context, { client: clients = [...CLIENT_IDS], purge }: UninstallOptions): Plan {
  const draft = openDraft(context.umask);
  const leaving = standingOrders(context, draft).filter(({ client }) => clients.includes(client));
  const { findings } = planHome(
    context,
    draft,
    leaving.map(({ client }) => ({ client, choices: undefined })),
  );
  forgetClients(context, draft, clients);
  const changes = draft.changes();
  const purges = purge && (changes.length > 0 || latestApplied(context) !== undefined);
  return { command: 'uninstall', changes, findings, purges };
}

export async function run(context: Context, options: UninstallOptions): Promise<number> {
  const { outcome } = await carryOut(context, options, () => planUninstall(context, options));
  if (outcome === 'unchanged') context.print('dotrig is not installed here.');
  if (outcome === 'applied') {
    const backups = `\`dotrig undo\` brings it back; --purge also removes the backups in ${shownPath(context, journalFolder(context))}.`;
    context.print(paragraph(context, options.purge ? 'Removed, with the records and backups.' : `Removed. ${backups}`));
  }
  return EXIT.ok;
}
