import { CLIENT_IDS, type ClientId } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import type { Selection } from '../kit/parts.ts';
import type { Order } from './open-site.ts';
import { type Choices, findRecord, type OwnKit } from './record.ts';

/** What was said on this run. Whatever is absent stays as it was chosen before. */
export interface Wishes {
  clients?: readonly ClientId[];
  selection?: Selection;
  builtin?: boolean;
  copy?: boolean;
  /** False stops using the user's kit. */
  kit?: OwnKit | false;
  values?: Partial<Record<ClientId, Record<string, string | undefined>>>;
}

export type InstallOrder = Order & { choices: Choices };

const DEFAULTS: Choices = { clients: [...CLIENT_IDS], builtin: true, copy: false, values: {} };

export function rememberedChoices(context: Context, draft: Draft): Map<ClientId, Choices> {
  const found = CLIENT_IDS.flatMap((client) => findRecord(context, draft, client)?.record ?? []);
  return new Map(found.map(({ client, choices }) => [client, choices]));
}

/** The clients that are set up, each as it was chosen. */
export function standingOrders(context: Context, draft: Draft): InstallOrder[] {
  return [...rememberedChoices(context, draft)].map(([client, choices]) => ({ client, choices }));
}

export function ordersFor(context: Context, draft: Draft, wishes: Wishes = {}): InstallOrder[] {
  const remembered = rememberedChoices(context, draft);
  const [first] = remembered.values();
  const known = [...remembered].flatMap(([client, choices]) => [client, ...choices.clients]);
  const clients = CLIENT_IDS.filter((id) => (wishes.clients ?? (first ? known : CLIENT_IDS)).includes(id));
  const setUp = CLIENT_IDS.filter((id) => clients.includes(id) || remembered.has(id));

  return clients.map((client) => {
    // A client that is new here starts from the other's choices.
    const earlier = remembered.get(client) ?? { ...(first ?? DEFAULTS), values: {} };
    const given = Object.entries(wishes.values?.[client] ?? {}).filter(
      (pair): pair is [string, string] => pair[1] !== undefined,
    );
    const { only, skip } = wishes.selection ?? earlier;
    const kit = wishes.kit === false ? undefined : (wishes.kit ?? earlier.kit);
    const choices: Choices = {
      clients: setUp,
      builtin: wishes.builtin ?? (earlier.builtin || kit === undefined),
      copy: wishes.copy ?? earlier.copy,
      only,
      skip,
      kit,
      values: { ...earlier.values, ...Object.fromEntries(given) },
    };
    return { client, choices, asked: given.map(([key]) => key) };
  });
}
