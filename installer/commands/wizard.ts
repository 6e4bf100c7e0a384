import { basename, join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { findProgram } from '../disk/programs.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { Cancelled } from '../errors.ts';
import { plural } from '../formats/printable.ts';
import { itemIds, type Kit } from '../kit/kit.ts';
import { listItems } from '../kit/layout.ts';
import { isBuiltin, originTitle } from '../kit/origin.ts';
import { covers, isSelected, PART_NAMES, PARTS, type Part, type Selection, switched } from '../parts.ts';
import type { MakeFolder } from '../scratch-folder.ts';
import { kitReader } from '../targets/client-folder.ts';
import { planHome } from '../targets/plan-home.ts';
import { findRecord, folderOf } from '../targets/record.ts';
import { type Overrides, requestsFor } from '../targets/requests.ts';
import { multiselect } from '../ui/prompts.ts';
import type { ClientSummary } from '../ui/screens.tsx';
import { shownPath } from '../ui/text.ts';
import type { ProgressDisplay } from './confirm.ts';
import { type InstallInput, type InstallOptions, readInput } from './install-input.ts';
import { askClashes } from './wizard-clashes.ts';
import { askCodex } from './wizard-codex.ts';
import { askBuiltin, askKit } from './wizard-kit.ts';

export const withProgress: ProgressDisplay = async (context, work) =>
  (await import('../ui/screens.tsx')).withProgress(context, work);

function summaryOf(context: Context, draft: Draft, client: ClientId): ClientSummary {
  const folder = folderOf(context, client);
  const program = findProgram(context.env, client);
  const files = [CLIENTS[client].instructionsFile, CLIENTS[client].mainConfig].filter(
    (name) => draft.stat(join(folder, name)).kind !== 'absent',
  );
  const counts = CLIENTS[client].parts.flatMap((partFolder) => {
    const count = listItems(draft, join(folder, partFolder.part), partFolder).length;
    return count === 0 ? [] : plural(count, partFolder.part.replace('-', ' ').replace(/s$/, ''));
  });
  const content = [...files, ...counts].join(', ') || 'nothing yet';
  const setUp = findRecord(context, draft, client) ? ', set up by dotrig' : '';
  const lines = [
    program ? shownPath(context, program) : 'not on PATH, but dotrig can still set it up',
    `${shownPath(context, folder)}${setUp}: ${content}`,
  ];
  return { title: CLIENTS[client].title, lines };
}

async function askClients(context: Context, initial: ClientId[]): Promise<ClientId[]> {
  const choices = CLIENT_IDS.map((value) => ({ value, label: CLIENTS[value].title }));
  const clients = await multiselect(context, 'Clients to set up', choices, initial);
  if (clients.length === 0) throw new Cancelled();
  return clients;
}

/** The fixed hints describe the built-in kit, so a part with any other content lists its items instead. */
function hintOf({ items, settings }: Kit, part: Part): string {
  const all = [...items, ...settings.map(({ item, origin }) => ({ id: item, origin }))];
  const held = all.filter(({ id }) => covers(part, id));
  if (held.every(isBuiltin)) return PARTS[part];
  const ids = new Set(held.toSorted((a, b) => Number(isBuiltin(a)) - Number(isBuiltin(b))).map(({ id }) => id));
  if (!ids.has(part)) return `${plural(ids.size, 'item')}: ${[...ids].map((id) => basename(id)).join(', ')}`;
  return `from ${[...new Set(held.map(({ origin }) => originTitle(origin)))].join(' and ')}`;
}

/** Only the parts that are ticked or unticked change, as the earlier choice may be finer than whole parts. */
async function askParts(context: Context, kit: Kit, earlier: Selection): Promise<Selection | undefined> {
  const items = itemIds(kit);
  const parts = PART_NAMES.filter((part) => items.some((item) => covers(part, item)));
  const initial = parts.filter((part) => items.some((item) => covers(part, item) && isSelected(earlier, item)));
  const choices = parts.map((value) => ({ value, label: value, hint: hintOf(kit, value) }));
  const chosen = await multiselect(context, 'Parts to install', choices, initial);
  if (chosen.join() === initial.join()) return undefined;
  const added = switched(
    earlier,
    chosen.filter((part) => !initial.includes(part)),
    true,
  );
  return switched(
    added,
    initial.filter((part) => !chosen.includes(part)),
    false,
  );
}

async function askOverrides(context: Context, input: InstallInput): Promise<Overrides> {
  const draft = input.newDraft();
  const given = { ...input.overrides, builtin: await askBuiltin(context, draft, input.overrides) };
  const usual = requestsFor(context, draft, given).map(({ client }) => client);
  const clients = given.clients ?? (await askClients(context, usual));
  const [first] = requestsFor(context, draft, { ...given, clients });
  if (!first) throw new Cancelled();
  const kit = kitReader(context, draft)(first);
  const selection = given.selection ?? (await askParts(context, kit, first.choices));
  const setsCodex = clients.includes('codex') && isSelected(selection ?? first.choices, 'settings');
  const codex = setsCodex ? await askCodex(context, input, { ...given, clients, selection }) : given.values?.codex;
  return { ...given, clients, selection, values: { ...given.values, codex } };
}

/** `replaced` has the paths at which the kit's file replaces the user's. */
type Answers = { input: InstallInput; replaced: Set<string> };

/** Asks for whatever the flags left open. */
export async function interview(context: Context, options: InstallOptions, makeFolder: MakeFolder): Promise<Answers> {
  const fromFlags = options.from === undefined ? undefined : readInput(context, options, makeFolder);
  const present = openDraft(context.umask);
  const { showWelcome } = await import('../ui/screens.tsx');
  const summaries = CLIENT_IDS.map((client) => summaryOf(context, present, client));
  showWelcome(context, summaries);
  const input = fromFlags ?? (await askKit(context, options, makeFolder));
  const overrides = await askOverrides(context, input);
  const trial = input.newDraft();
  const { clashes } = planHome(context, trial, requestsFor(context, trial, overrides));
  const replaced = await askClashes(context, present, options.onConflict === undefined ? clashes : []);
  context.print('');
  return { input: { ...input, overrides }, replaced };
}
