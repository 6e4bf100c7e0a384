import { join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { CODEX } from '../clients/codex/client.ts';
import { CODEX_MODELS } from '../clients/codex/models.ts';
import { APPROVAL_POLICIES, SANDBOX_MODES } from '../clients/codex/modes.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import { startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { findProgram } from '../disk/programs.ts';
import type { Draft } from '../engine/draft.ts';
import { readContent, textOfTree } from '../engine/tree.ts';
import { Cancelled } from '../errors.ts';
import type { Table } from '../formats/config.ts';
import { plural } from '../formats/printable.ts';
import { itemIds, type Kit } from '../kit/kit.ts';
import { listItems } from '../kit/layout.ts';
import { covers, isSelected, PART_NAMES, PARTS, type Selection, switched, UNSET } from '../parts.ts';
import { kitReader } from '../targets/client-folder.ts';
import type { Clash } from '../targets/decision.ts';
import { planHome } from '../targets/plan-home.ts';
import { findRecord, folderOf } from '../targets/record.ts';
import { type ChosenValues, type Overrides, requestsFor } from '../targets/requests.ts';
import { renderDiff } from '../ui/diff.ts';
import { type Choice, multiselect, select } from '../ui/prompts.ts';
import type { Discovery } from '../ui/screens.tsx';
import { shownPath } from '../ui/text.ts';
import type { Watch } from './confirm.ts';
import type { InstallInput, InstallOptions } from './install-input.ts';

export const withProgress: Watch = async (context, work) =>
  (await import('../ui/screens.tsx')).withProgress(context, work);

const HINTS: Record<(typeof SANDBOX_MODES)[number] | (typeof APPROVAL_POLICIES)[number], string> = {
  'workspace-write': 'edits any project, trusted or not',
  'read-only': 'reads, and asks before any edit',
  'danger-full-access': 'no sandbox',
  'on-request': 'asks when it needs to leave the sandbox',
  never: 'never asks; what the sandbox stops, fails',
};

const hinted = (value: keyof typeof HINTS): Omit<Choice<string>, 'label'> => ({ value, hint: HINTS[value] });

const CODEX_QUESTIONS = [
  {
    key: 'model',
    message: "Codex's model",
    choices: CODEX_MODELS.map(({ name, use }) => ({ value: name, hint: use })),
  },
  {
    key: 'sandbox_mode',
    message: "Codex's sandbox",
    choices: SANDBOX_MODES.map(hinted),
    unset: 'read-only until it has asked you about a project',
  },
  {
    key: 'approval_policy',
    message: "Codex's approvals",
    choices: APPROVAL_POLICIES.map(hinted),
    unset: 'on-request, and stricter in a project marked untrusted',
  },
];

function discover(context: Context, draft: Draft, client: ClientId): Discovery {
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
    program ? shownPath(context, program) : 'not on PATH; it can be set up all the same',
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

/** Only the parts that are ticked or unticked change, as the earlier choice may be finer than whole parts. */
async function askParts(context: Context, kit: Kit, earlier: Selection): Promise<Selection | undefined> {
  const items = itemIds(kit);
  const parts = PART_NAMES.filter((part) => items.some((item) => covers(part, item)));
  const initial = parts.filter((part) => items.some((item) => covers(part, item) && isSelected(earlier, item)));
  const choices = parts.map((value) => ({ value, label: value, hint: PARTS[value] }));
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

/** Codex's user config as an install with these overrides would leave it. */
function codexConfigAfter(context: Context, { newDraft }: InstallInput, overrides: Overrides): Table {
  const trial = newDraft();
  planHome(context, trial, requestsFor(context, trial, overrides));
  const codex = CODEX.load(startAt(context, context.realHome, { disk: trial.view() }));
  return codex.layers().find(({ level }) => level === 'user')?.data ?? {};
}

/** The values that differ from what Codex would get anyway, which is the user's own, the kit's or none. */
async function askCodex(context: Context, input: InstallInput, overrides: Overrides): Promise<ChosenValues> {
  const values = { ...overrides.values?.codex };
  const config = codexConfigAfter(context, input, overrides);
  const unchosen = codexConfigAfter(context, input, {
    ...overrides,
    values: { codex: { sandbox_mode: null, approval_policy: null } },
  });
  for (const { key, message, choices: offered, unset } of CODEX_QUESTIONS) {
    const standing = config[key];
    const mayBeUnset = unset !== undefined && unchosen[key] === undefined;
    const isOverruled = key === 'sandbox_mode' && config.default_permissions !== undefined;
    if (values[key] !== undefined || isOverruled || (standing === undefined && !mayBeUnset)) continue;
    const initial = standing === undefined ? UNSET : typeof standing === 'string' ? standing : 'as it is';
    const choices: Choice<string>[] = offered.map((choice) => ({ ...choice, label: choice.value }));
    if (mayBeUnset) choices.unshift({ value: UNSET, label: "Codex's own", hint: unset });
    if (!choices.some(({ value }) => value === initial))
      choices.unshift({ value: initial, label: initial, hint: 'yours' });
    const answer = await select(context, message, choices, initial);
    if (answer !== initial) values[key] = answer === UNSET ? null : answer;
  }
  return values;
}

async function askToReplace(context: Context, draft: Draft, { path, offered }: Clash): Promise<boolean> {
  const choices = [
    { value: 'keep' as const, label: 'Keep mine' },
    { value: 'diff' as const, label: 'Show the difference' },
    { value: 'replace' as const, label: "Take the kit's", hint: 'yours is backed up, and uninstall brings it back' },
  ];
  for (;;) {
    const answer = await select(context, `You have your own ${shownPath(context, path)}`, choices);
    if (answer !== 'diff') return answer === 'replace';
    context.print(renderDiff(context, textOfTree(readContent(draft, path)), textOfTree(offered)));
  }
}

async function askOverrides(context: Context, input: InstallInput): Promise<Overrides> {
  const [given, draft] = [input.overrides, input.newDraft()];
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

/** `replaced` are the paths where the user's own file gives way. */
type Answers = { overrides: Overrides; replaced: Set<string> };

/** Asks for whatever the flags left open. */
export async function interview(
  context: Context,
  input: InstallInput,
  { onConflict }: InstallOptions,
): Promise<Answers> {
  const present = input.newDraft();
  const { showWelcome } = await import('../ui/screens.tsx');
  const discoveries = CLIENT_IDS.map((client) => discover(context, present, client));
  showWelcome(context, discoveries);
  const overrides = await askOverrides(context, input);
  const trial = input.newDraft();
  const { clashes } = planHome(context, trial, requestsFor(context, trial, overrides));
  const replaced = new Set<string>();
  for (const clash of onConflict === undefined ? clashes : []) {
    if (await askToReplace(context, present, clash)) replaced.add(clash.path);
  }
  context.print('');
  return { overrides, replaced };
}
