import { join, resolve } from 'node:path';
import { type Adoption, planAdoption, surveyMachine } from '../adopt/plan-adopt.ts';
import { SOURCES_ITEM } from '../adopt/sources.ts';
import type { Survey } from '../adopt/survey.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import { EXIT } from '../errors.ts';
import { plural } from '../formats/printable.ts';
import { itemIds } from '../kit/kit.ts';
import { checkedSelection, isSelected, type Selection } from '../parts.ts';
import { expandHome } from '../paths.ts';
import { withScratch } from '../scratch-folder.ts';
import { refuseFaultyConfigs } from '../targets/faults.ts';
import { folderOf } from '../targets/record.ts';
import { savedRequests } from '../targets/requests.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { shownPath } from '../ui/text.ts';
import { confirmAndApply, settleInterrupted, type WriteOptions } from './confirm.ts';

interface AdoptOptions extends WriteOptions, Selection {
  client?: ClientId[];
}

type IsChosen = (id: string) => boolean;

async function askChoice(context: Context, { files, settings, sources }: Survey): Promise<IsChosen> {
  const ids = [
    ...new Set([...files.values(), ...settings].map(({ id }) => id)),
    ...(sources.length > 0 ? [SOURCES_ITEM] : []),
  ];
  if (ids.length === 0) return () => true;
  const choices = ids.map((value) => {
    const count = settings.filter(({ id }) => id === value).length;
    return { value, label: value, hint: count > 1 ? plural(count, 'setting') : undefined };
  });
  const { multiselect } = await import('../ui/prompts.ts');
  const chosen = await multiselect(context, 'What goes into your kit', choices, ids);
  context.print('');
  return (id) => chosen.includes(id) || !ids.includes(id);
}

async function choiceFor(context: Context, options: AdoptOptions, adoption: Adoption): Promise<IsChosen> {
  const asks = context.interactive && !options.yes && !options.dryRun;
  if (!options.only && !options.skip && !asks) return () => true;
  const survey = surveyMachine(context, openDraft(context.umask), adoption);
  if (!options.only && !options.skip) return askChoice(context, survey);
  const found = [...survey.files.values(), ...survey.settings, ...survey.left].flatMap(({ id }) => id ?? []);
  const selection = checkedSelection(options, [...found, SOURCES_ITEM, ...itemIds(survey.known)]);
  return (id) => isSelected(selection, id);
}

export function run(context: Context, options: AdoptOptions, [folder = '']: string[]): Promise<number> {
  return withScratch(async (makeFolder) => {
    await settleInterrupted(context, options);
    const root = resolve(context.cwd, expandHome(context.home, folder));
    const adoption = { root, clients: options.client ?? CLIENT_IDS, named: options.only ?? [] };
    const isChosen = await choiceFor(context, options, adoption);
    const { plan, outcome } = await confirmAndApply(context, options, () => {
      const draft = openDraft(context.umask);
      const survey = surveyMachine(context, draft, adoption);
      const configs = survey.settings
        .filter(({ id }) => isChosen(id))
        .map(({ client, file }) => join(folderOf(context, client), file));
      refuseFaultyConfigs(context, draft, configs);
      const findings = planAdoption(survey, isChosen, makeFolder);
      return { command: 'adopt', changes: draft.changes(), findings };
    });
    if (outcome === 'unchanged') context.print('Nothing new to adopt.');
    if (outcome !== 'applied') return EXIT.ok;
    const hasBuiltin = savedRequests(context, openDraft(context.umask)).some(({ choices }) => choices.builtin);
    const first = [
      `Look over ${shownPath(context, root)}, then commit and push it. dotrig has committed nothing.`,
      `On another machine, run \`dotrig install --from URL${hasBuiltin ? '' : ' --no-builtin'}\`.`,
    ];
    const hints = hasBuiltin ? [] : ['`dotrig install --builtin` adds the built-in kit below yours.'];
    printNextSteps(context, 'Adopted.', plan, { first, hints });
    return EXIT.ok;
  });
}
