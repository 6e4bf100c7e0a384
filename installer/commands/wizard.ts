import { join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { CODEX } from '../clients/codex/client.ts';
import { CODEX_MODELS } from '../clients/codex/models.ts';
import { APPROVAL_POLICIES, SANDBOX_MODES } from '../clients/codex/modes.ts';
import { CODEX_CONFIG_FILE } from '../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import { startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { findProgram } from '../disk/programs.ts';
import type { Draft } from '../engine/draft.ts';
import { readContent, textOfTree } from '../engine/tree.ts';
import { Cancelled } from '../errors.ts';
import { plural } from '../formats/printable.ts';
import { itemIds, type Kit } from '../kit/kit.ts';
import { listItems } from '../kit/layout.ts';
import { covers, isSelected, PART_NAMES, PARTS, type Selection } from '../parts.ts';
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
  'workspace-write': 'edits the project and nothing else',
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
  { key: 'sandbox_mode', message: "Codex's sandbox", choices: SANDBOX_MODES.map(hinted) },
  { key: 'approval_policy', message: "Codex's approvals", choices: APPROVAL_POLICIES.map(hinted) },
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

/** Undefined when the answer is the earlier one, which may be finer than whole parts. */
async function askParts(context: Context, kit: Kit, earlier: Selection): Promise<Selection | undefined> {
  const items = itemIds(kit);
  const parts = PART_NAMES.filter((part) => items.some((item) => covers(part, item)));
  const initial = parts.filter((part) => items.some((item) => covers(part, item) && isSelected(earlier, item)));
  const choices = parts.map((value) => ({ value, label: value, hint: PARTS[value] }));
  const chosen = await multiselect(context, 'Parts to install', choices, initial);
  if (chosen.join() === initial.join()) return undefined;
  const skippedItems = (earlier.skip ?? []).filter((name) => name.includes('/'));
  return { skip: [...parts.filter((part) => !chosen.includes(part)), ...skippedItems] };
}

/** The values that differ from what Codex would get anyway, which is the user's own or else the kit's. */
async function askCodex(context: Context, draft: Draft, kit: Kit, given: ChosenValues): Promise<ChosenValues> {
  const codex = CODEX.load(startAt(context, context.realHome, { disk: draft.view() }));
  const user = codex.layers().find(({ level }) => level === 'user');
  const values = { ...given };
  for (const { key, message, choices: offered } of CODEX_QUESTIONS) {
    const fromKit = kit.settings.find((one) => one.file === CODEX_CONFIG_FILE && one.key.join('.') === key)?.value;
    const standing = user?.data[key] ?? fromKit;
    if (given[key] !== undefined || standing === undefined) continue;
    const initial = typeof standing === 'string' ? standing : 'as it is';
    const choices: Choice<string>[] = offered.map((choice) => ({ ...choice, label: choice.value }));
    if (!choices.some(({ value }) => value === initial))
      choices.unshift({ value: initial, label: initial, hint: 'yours' });
    const answer = await select(context, message, choices, initial);
    if (answer !== initial) values[key] = answer;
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

async function askOverrides(context: Context, { overrides: given, newDraft }: InstallInput): Promise<Overrides> {
  const draft = newDraft();
  const usual = requestsFor(context, draft, given).map(({ client }) => client);
  const clients = given.clients ?? (await askClients(context, usual));
  const [first] = requestsFor(context, draft, { ...given, clients });
  if (!first) throw new Cancelled();
  const kit = kitReader(context, draft)(first);
  const selection = given.selection ?? (await askParts(context, kit, first.choices));
  const setsCodex = clients.includes('codex') && isSelected(selection ?? first.choices, 'settings');
  const codex = setsCodex ? await askCodex(context, draft, kit, given.values?.codex ?? {}) : given.values?.codex;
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
