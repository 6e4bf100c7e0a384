// The wizard's question about Codex's model, sandbox and approvals.

import { CODEX } from '../clients/codex/client.ts';
import { CODEX_MODELS } from '../clients/codex/models.ts';
import { APPROVAL_POLICIES, SANDBOX_MODES } from '../clients/codex/modes.ts';
import { startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { listed } from '../findings/wording.ts';
import type { Table } from '../formats/config.ts';
import { UNSET } from '../parts.ts';
import { planHome } from '../targets/plan-home.ts';
import { type ChosenValues, type Overrides, requestsFor } from '../targets/requests.ts';
import { type Choice, select } from '../ui/prompts.ts';
import type { InstallInput } from './install-input.ts';

const HINTS: Record<(typeof SANDBOX_MODES)[number] | (typeof APPROVAL_POLICIES)[number], string> = {
  'workspace-write': 'edits any project, trusted or not',
  'read-only': 'reads, and asks before any edit',
  'danger-full-access': 'no sandbox',
  'on-request': 'asks when it needs to leave the sandbox',
  never: 'never asks; commands that the sandbox stops fail',
};

const hinted = (value: keyof typeof HINTS): Omit<Choice<string>, 'label'> => ({ value, hint: HINTS[value] });

const SETTINGS = [
  {
    key: 'model',
    name: 'model',
    choices: CODEX_MODELS.map(({ name, use }) => ({ value: name, hint: use })),
  },
  {
    key: 'sandbox_mode',
    name: 'sandbox',
    choices: SANDBOX_MODES.map(hinted),
    unset: 'read-only until it has asked you about a project',
  },
  {
    key: 'approval_policy',
    name: 'approvals',
    choices: APPROVAL_POLICIES.map(hinted),
    unset: 'on-request, and stricter in a project marked untrusted',
  },
];

/** Codex's user config as an install with these overrides would leave it. */
function codexConfigAfter(context: Context, { newDraft }: InstallInput, overrides: Overrides): Table {
  const trial = newDraft();
  planHome(context, trial, requestsFor(context, trial, overrides));
  const codex = CODEX.load(startAt(context, context.realHome, { disk: trial.view() }));
  return codex.layers().find(({ level }) => level === 'user')?.data ?? {};
}

interface Question {
  key: string;
  name: string;
  choices: Choice<string>[];
  /** What Codex would get anyway, which is the user's own value, the kit's or none. */
  initial: string;
}

function openQuestions(context: Context, input: InstallInput, overrides: Overrides): Question[] {
  const config = codexConfigAfter(context, input, overrides);
  const unchosen = codexConfigAfter(context, input, {
    ...overrides,
    values: { codex: { sandbox_mode: null, approval_policy: null } },
  });
  return SETTINGS.flatMap(({ key, name, choices: offered, unset }) => {
    const standing = config[key];
    const mayBeUnset = unset !== undefined && unchosen[key] === undefined;
    const isOverruled = key === 'sandbox_mode' && config.default_permissions !== undefined;
    const isGiven = overrides.values?.codex?.[key] !== undefined;
    if (isGiven || isOverruled || (standing === undefined && !mayBeUnset)) return [];
    const initial = standing === undefined ? UNSET : typeof standing === 'string' ? standing : 'as it is';
    const choices: Choice<string>[] = offered.map((choice) => ({ ...choice, label: choice.value }));
    if (mayBeUnset) choices.unshift({ value: UNSET, label: "Codex's own", hint: unset });
    if (!choices.some(({ value }) => value === initial))
      choices.unshift({ value: initial, label: initial, hint: 'yours' });
    return { key, name, choices, initial };
  });
}

/** The values that the flags gave, and those that the user changes. */
export async function askCodex(context: Context, input: InstallInput, overrides: Overrides): Promise<ChosenValues> {
  const values = { ...overrides.values?.codex };
  const questions = openQuestions(context, input, overrides);
  if (questions.length === 0) return values;
  const standing = questions.map(({ name, initial }) => (initial === UNSET ? `default ${name}` : initial));
  const names = listed(questions.map(({ name }) => name));
  const way = await select(context, `Codex's ${names}`, [
    { value: 'keep', label: 'Use these', hint: standing.join(', ') },
    { value: 'customise', label: 'Customise' },
  ]);
  for (const { key, name, choices, initial } of way === 'customise' ? questions : []) {
    const answer = await select(context, `Codex's ${name}`, choices, initial);
    if (answer !== initial) values[key] = answer === UNSET ? null : answer;
  }
  return values;
}
