// The wizard's first question. Its answer becomes --from, so that the two cannot differ.

import { join } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { type DraftReader, openDraft } from '../engine/draft.ts';
import { orRefusal, Refusal } from '../errors.ts';
import { redact } from '../formats/secrets.ts';
import { expandHome, isInside } from '../paths.ts';
import type { MakeFolder } from '../scratch-folder.ts';
import { kitReader } from '../targets/client-folder.ts';
import { type Overrides, rememberedChoices, requestsFor } from '../targets/requests.ts';
import { type Choice, select } from '../ui/prompts.ts';
import { printRefusal } from '../ui/text.ts';
import { askText } from '../ui/text-prompt.ts';
import { type InstallInput, type InstallOptions, readInput } from './install-input.ts';

type Answer = 'keep' | 'other' | 'none';

function choicesFor(remembered: readonly string[]): Choice<Answer>[] {
  const hint = 'in a folder, or at a git URL';
  if (remembered.length === 0) {
    return [
      { value: 'keep', label: 'No', hint: "start with dotrig's built-in kit" },
      { value: 'other', label: 'Yes', hint },
    ];
  }
  return [
    { value: 'keep', label: 'Yes, the same as before', hint: remembered.join(', ') },
    { value: 'other', label: 'Yes, another one', hint },
    { value: 'none', label: 'No', hint: 'stop using that kit' },
  ];
}

/** Reads the kit too, so that a wrong address is refused while another can still be given. */
function readWithKit(context: Context, options: InstallOptions, makeFolder: MakeFolder): InstallInput {
  const input = readInput(context, options, makeFolder);
  const draft = input.newDraft();
  requestsFor(context, draft, input.overrides).forEach(kitReader(context, draft));
  return input;
}

export async function askKit(context: Context, options: InstallOptions, makeFolder: MakeFolder): Promise<InstallInput> {
  const kits = requestsFor(context, openDraft(context.umask), { clients: options.client }).flatMap(({ choices }) =>
    choices.kit ? redact(choices.kit.url ?? choices.kit.path) : [],
  );
  const read = (from?: string | false): InstallInput | undefined => {
    const input = orRefusal(() => readWithKit(context, { ...options, from }, makeFolder));
    if (!(input instanceof Refusal)) return input;
    // Without a kit, the fault is not in the answer.
    if (from === false || (from === undefined && kits.length === 0)) throw input;
    const next = input.next.includes('--from') ? 'Name the folder where it is now, or its git URL.' : input.next;
    printRefusal(context, new Refusal(input.message, next, input.place));
    return undefined;
  };
  const readAddress = async (): Promise<InstallInput | undefined> => {
    const from = await askText(context, 'Folder or git URL', 'such as ~/dotfiles; enter alone goes back');
    return from === '' ? undefined : (read(from) ?? readAddress());
  };
  for (;;) {
    const answer = await select(context, 'Do you have a kit or dotfiles already?', choicesFor([...new Set(kits)]));
    const input = answer === 'other' ? await readAddress() : read(answer === 'none' ? false : undefined);
    if (input) return input;
  }
}

/** Undefined leaves each client as it was. */
export async function askBuiltin(context: Context, draft: DraftReader, given: Overrides): Promise<boolean | undefined> {
  const withKit = requestsFor(context, draft, given).find(({ choices }) => choices.kit);
  if (given.builtin !== undefined || !withKit) return given.builtin;
  const { builtin, kit } = withKit.choices;
  const root = draft.resolve(expandHome(context.home, kit?.path ?? ''));
  // The built-in kit's links and settings would land in the user's repository, and so on every machine.
  const isLinkedIn = ALL_CLIENTS.some((client) =>
    [client.mainConfig, ...client.parts.map(({ part }) => part)].some((name) =>
      isInside(root, draft.resolve(join(client.folder(context), name))),
    ),
  );
  const isFirstTime = rememberedChoices(context, draft).size === 0;
  const initial = builtin && !(isLinkedIn && isFirstTime) ? 'yes' : 'no';
  const choices = [
    {
      value: 'yes',
      label: 'Yes',
      hint: isLinkedIn
        ? 'your links would put its files into your kit'
        : 'adds its guard, agents and commands; your kit overrides it',
    },
    { value: 'no', label: 'No', hint: 'install only your kit' },
  ];
  const answer = await select(context, "Also install dotrig's built-in kit?", choices, initial);
  return (answer === 'yes') === builtin ? undefined : answer === 'yes';
}
