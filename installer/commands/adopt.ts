import { join, resolve } from 'node:path';
import type { Scan } from '../adopt/candidates.ts';
import { inPlaceCommand, managersOf } from '../adopt/originals.ts';
import { type AdoptionChoice, planAdoption } from '../adopt/plan-adopt.ts';
import { type Adoption, scanMachine } from '../adopt/scan.ts';
import { idOfSetting } from '../adopt/settings.ts';
import { SOURCES_ITEM } from '../adopt/sources.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import { EXIT, UsageError } from '../errors.ts';
import { plural } from '../formats/printable.ts';
import { itemIds } from '../kit/kit.ts';
import { checkedSelection, isSelected, type Selection } from '../parts.ts';
import { expandHome } from '../paths.ts';
import { withScratch } from '../scratch-folder.ts';
import { refuseFaultyConfigs } from '../targets/faults.ts';
import { folderOf } from '../targets/record.ts';
import { kitsInUse, savedRequests } from '../targets/requests.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { shownPath } from '../ui/text.ts';
import { confirmAndApply, mayAsk, recoverIfInterrupted, type WriteOptions } from './confirm.ts';

interface AdoptOptions extends WriteOptions, Selection {
  client?: ClientId[];
  share?: boolean;
}

type Choice = Omit<AdoptionChoice, 'shares'>;

const EVERYTHING: Choice = { isChosen: () => true, isSkipped: () => false };

function rootOf(context: Context, folder: string | undefined): string {
  const [inUse] = kitsInUse(context, openDraft(context.umask));
  if (folder) return resolve(context.cwd, expandHome(context.home, folder));
  if (inUse !== undefined && folder === undefined) return inUse;
  throw new UsageError(
    'adopt needs a folder, because you have no kit yet',
    'Name a new folder, as in `dotrig adopt ~/agent-kit`, or your dotfiles repository.',
  );
}

/** The user's dotfiles can be the kit themselves, which spares them a second copy of everything. */
async function askRoot(context: Context, scan: Scan): Promise<string> {
  const managers = [...managersOf(scan, scan.files.values())].sort((a, b) => b[1].length - a[1].length);
  const [manager, items = []] = managers.find(([folder]) => inPlaceCommand(scan, folder) === 'adopt') ?? [];
  if (manager === undefined || scan.isInUse) return scan.root;
  const { select } = await import('../ui/prompts.ts');
  return select(context, `${shownPath(context, manager)} manages ${plural(items.length, 'item')} of yours`, [
    { value: manager, label: 'Use it as your kit', hint: 'dotrig adds the missing items there' },
    {
      value: scan.root,
      label: `Copy them to ${shownPath(context, scan.root)}`,
      hint: 'the originals stay in use here',
    },
  ]);
}

function hintFor({ files, settings, sources }: Scan, id: string): string | undefined {
  if (id === SOURCES_ITEM) return `the pinned commits of ${sources.map(({ name }) => name).join(', ')}`;
  const own = settings.filter((one) => one.id === id);
  const counts = {
    file: [...files.values()].filter((one) => one.id === id).length,
    setting: own.length,
  };
  const changes = new Set(
    own.flatMap(({ replaces, value }) => (replaces ? (value ? 'changed here' : 'removed here') : [])),
  );
  const many = Object.entries(counts).flatMap(([noun, count]) => (count > 1 ? plural(count, noun) : []));
  return [...many, ...changes].join(', ') || undefined;
}

async function askChoice(context: Context, scan: Scan): Promise<Choice> {
  const { files, settings, sources } = scan;

  const ids = [
    ...new Set([...files.values(), ...settings].map(({ id }) => id)),
    ...(sources.length > 0 ? [SOURCES_ITEM] : []),
  ];
  if (ids.length === 0) return EVERYTHING;
  const choices = ids.map((value) => ({ value, label: value, hint: hintFor(scan, value) }));
  const { pick } = await import('../ui/picker.ts');
  const chosen = new Set(await pick(context, 'What goes into your kit', choices, ids));
  context.print('');
  const skipped = new Set(ids.filter((id) => !chosen.has(id)));
  return { isChosen: (id) => !skipped.has(id), isSkipped: (id) => skipped.has(id) };
}

function checkedChoice(options: AdoptOptions, scan: Scan): Choice {
  const found = [...scan.files.values(), ...scan.settings, ...scan.left].flatMap(({ id }) => id ?? []);
  const known = scan.known.settings.map((setting) => idOfSetting(setting.item, setting));
  const selection = checkedSelection(options, [...found, SOURCES_ITEM, ...itemIds(scan.known), ...known]);
  return { isChosen: (id) => isSelected(selection, id), isSkipped: (id) => !isSelected({ skip: selection.skip }, id) };
}

/** Takes both from the flags, or asks. */
async function chooseKitAndItems(
  context: Context,
  options: AdoptOptions,
  given: Adoption,
): Promise<[Adoption, Choice]> {
  const asks = mayAsk(context, options);
  if (!options.only && !options.skip && !asks) return [given, EVERYTHING];
  const first = scanMachine(context, openDraft(context.umask), given);
  const adoption = { ...given, root: asks ? await askRoot(context, first) : given.root };
  const scan = adoption.root === given.root ? first : scanMachine(context, openDraft(context.umask), adoption);
  return [adoption, options.only || options.skip ? checkedChoice(options, scan) : await askChoice(context, scan)];
}

export function run(context: Context, options: AdoptOptions, [folder]: string[] = []): Promise<number> {
  return withScratch(async (makeFolder) => {
    await recoverIfInterrupted(context, options);
    const given = { root: rootOf(context, folder), clients: options.client ?? CLIENT_IDS, named: options.only ?? [] };
    const [adoption, choice] = await chooseKitAndItems(context, options, given);
    const { plan, outcome } = await confirmAndApply(context, options, () => {
      const draft = openDraft(context.umask);
      const scan = scanMachine(context, draft, adoption);
      const configs = scan.settings
        .filter(({ id }) => choice.isChosen(id))
        .map(({ client, file }) => join(folderOf(context, client), file));
      refuseFaultyConfigs(context, draft, [...new Set(configs)]);
      const findings = planAdoption(scan, { ...choice, shares: !!options.share }, makeFolder);
      return { command: 'adopt', changes: draft.changes(), findings };
    });
    if (outcome === 'unchanged') context.print('Nothing new to adopt.');
    if (outcome !== 'applied') return EXIT.ok;
    const hasBuiltin = savedRequests(context, openDraft(context.umask)).some(({ choices }) => choices.builtin);
    const first = [
      `Review ${shownPath(context, adoption.root)}, then commit it and push it with \`git push -u origin HEAD\`. dotrig has committed nothing.`,
      `On a new machine, run \`dotrig install --from URL${hasBuiltin ? '' : ' --no-builtin'}\`. On a machine that has the kit, run \`dotrig update\`.`,
    ];
    const hints = hasBuiltin ? [] : ['`dotrig install --builtin` adds the built-in kit; your kit overrides it.'];
    printNextSteps(context, 'Adopted.', plan, { first, hints });
    return EXIT.ok;
  });
}
