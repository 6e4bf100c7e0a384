import { join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { journalFolder, latestApplied } from '../engine/journal.ts';
import type { Plan } from '../engine/plan.ts';
import { readTree } from '../engine/tree.ts';
import { EXIT } from '../errors.ts';
import { distinctFindings, type Finding } from '../findings/finding.ts';
import { clonesFolder, draftCloneRemoval } from '../kit/clone.ts';
import { STORE } from '../kit/layout.ts';
import { checkoutsFolder } from '../kit/sources/address.ts';
import { childPath, expandHome } from '../paths.ts';
import { pruneFolders } from '../targets/changes.ts';
import { checkoutsOf, draftAddedRemoval } from '../targets/checkouts.ts';
import { forgetClients } from '../targets/draft-record.ts';
import { hasLostRecord, lostRecords } from '../targets/lost-record.ts';
import { planHome } from '../targets/plan-home.ts';
import { allRecords, findRecord, folderOf } from '../targets/record.ts';
import { removal, requestsFor } from '../targets/requests.ts';
import { paragraph, shownPath } from '../ui/text.ts';
import { confirmAndApply, type WriteOptions } from './confirm.ts';

interface UninstallOptions extends WriteOptions {
  client?: ClientId[];
  purge?: boolean;
}

/** Clones that no record names any more go too, unless they hold work of the user's. */
function purgeClones(context: Context, draft: Draft, madeFolders: readonly string[]): Finding[] {
  const inUse = allRecords(context, draft).flatMap(({ record }) => [
    expandHome(context.home, record.choices.kit?.path ?? ''),
    ...checkoutsOf(context, record.sources),
  ]);
  const folders = [clonesFolder(context), checkoutsFolder(context)];
  const clones = folders.flatMap((folder) => draft.list(folder).map((name) => join(folder, name)));
  const findings = clones
    .filter((path) => !inUse.includes(path))
    .flatMap((path) => draftCloneRemoval(context, draft, path));
  pruneFolders(context, draft, [...[...folders, context.dataDir].map((path) => draft.resolve(path)), ...madeFolders]);
  return findings;
}

function planUninstall(context: Context, options: UninstallOptions): Plan {
  const { client: clients = [...CLIENT_IDS], purge } = options;
  const draft = openDraft(context.umask);
  // Where the record is lost, a planned install rebuilds it, and the removal then works as usual.
  const unrecorded = lostRecords(context, draft, clients);
  const toRecord = clients.filter((client) => hasLostRecord(context, draft, client));
  if (toRecord.length > 0) planHome(context, draft, requestsFor(context, draft, { clients: toRecord }));
  const records = clients.flatMap((client) => findRecord(context, draft, client) ?? []);
  const requests = records.map(({ client }) => removal(client));
  draftAddedRemoval(context, draft, clients);
  const { findings } = planHome(context, draft, requests);
  for (const store of toRecord.map((client) => draft.resolve(join(folderOf(context, client), STORE)))) {
    pruneFolders(
      context,
      draft,
      [...readTree(draft, store).keys()].map((name) => childPath(store, name)),
    );
  }
  forgetClients(context, draft, clients);
  const madeFolders = records.flatMap(({ folders }) => folders);
  if (purge) findings.push(...purgeClones(context, draft, madeFolders));
  const changes = draft.changes();
  const purges = purge && (changes.length > 0 || latestApplied(context) !== undefined);
  return { command: 'uninstall', changes, findings: distinctFindings([...unrecorded, ...findings]), purges };
}

export async function run(context: Context, options: UninstallOptions): Promise<number> {
  const { outcome } = await confirmAndApply(context, options, () => planUninstall(context, options));
  if (outcome === 'unchanged') context.print('dotrig is not installed here.');
  if (outcome === 'applied') {
    const backups = `\`dotrig undo\` brings it back. \`dotrig uninstall --purge\` deletes the backups in ${shownPath(context, journalFolder(context))}.`;
    context.print(paragraph(context, options.purge ? 'Removed, with the records and backups.' : `Removed. ${backups}`));
  }
  return EXIT.ok;
}
