// `install --reset`: the kit's version of some settings or items replaces the user's.

import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { Refusal, UsageError } from '../errors.ts';
import { firstOf } from '../formats/printable.ts';
import { itemIds } from '../kit/kit.ts';
import { covers, isSelected } from '../parts.ts';
import { expandHome } from '../paths.ts';
import { type KitReader, kitReader, type Strategy } from '../targets/client-folder.ts';
import type { ItemState } from '../targets/decision.ts';
import { withCheckoutEdit } from '../targets/linked-edits.ts';
import { planHome } from '../targets/plan-home.ts';
import { type InstallRequest, requestOf } from '../targets/requests.ts';
import { isNamedBy } from '../targets/wanted/settings.ts';

const MOST_NAMED = 30;

/** The request without the earlier choices that keep the kit's version away. */
function withoutChoices(
  context: Context,
  draft: Draft,
  request: InstallRequest,
  names: readonly string[],
): InstallRequest {
  const { values, kept } = request.choices;
  const choices = {
    ...request.choices,
    values: Object.fromEntries(
      Object.entries(values).filter(
        ([key]) => !names.some((name) => isNamedBy(name, { key: [key], item: 'settings' })),
      ),
    ),
    kept:
      kept &&
      Object.fromEntries(
        Object.entries(kept).filter(
          ([, { item }]) => item === 'instructions' || !names.some((name) => covers(name, item)),
        ),
      ),
  };
  return { ...request, ...requestOf(context, draft, request.client, choices), resets: names };
}

/** `status` shows the path of a file, so a user may well give that in place of the item's name. */
function commandForFile({ home }: Context, states: readonly ItemState[], name: string): string | undefined {
  const given = expandHome(home, name);
  const found = states.filter(
    ({ item, path, setting }) => !setting && item !== 'settings' && (path === given || path.endsWith(`/${given}`)),
  );
  const [first] = found;
  if (!first || found.some(({ item }) => item !== first.item)) return undefined;
  const client = found.every((one) => one.client === first.client) ? ` --client ${first.client}` : '';
  return `--reset takes the name of the file's item. Run \`dotrig install --reset ${first.item}${client}\`.`;
}

function checkName(
  kitOf: KitReader,
  given: readonly InstallRequest[],
  requests: readonly InstallRequest[],
  name: string,
  forFile: () => string | undefined,
): void {
  if (given.some(({ choices }) => Object.hasOwn(choices.values, name)) || name === 'instructions') return;
  const settings = requests.flatMap((request) =>
    kitOf(request).settings.filter(({ client }) => client === request.client),
  );
  const items = requests.flatMap((request) => itemIds(kitOf(request)));
  const named = [
    ...items.filter((item) => covers(name, item)),
    ...settings.flatMap((one) => (isNamedBy(name, one) ? one.item : [])),
  ];
  const [first] = named;
  if (first === undefined) {
    const keys = [...new Set(settings.map(({ key }) => key.join('.')))].sort();
    const next = `Give \`instructions\`, an item such as \`agents/NAME\`, or a setting's key. \`dotrig status --diff\` shows what differs. If only this machine has the key, remove it by hand.${keys.length > 0 ? ` The kit sets ${firstOf(keys, MOST_NAMED)}.` : ''}`;
    throw new UsageError(`the kit has no setting or item named "${name}"`, forFile() ?? next);
  }
  if (
    !requests.some(({ choices }) =>
      named.some((item) => isSelected({ ...choices, only: choices.exempt ? undefined : choices.only }, item)),
    )
  )
    throw new Refusal(`${name} is switched off on this machine`, `\`dotrig enable ${first}\` switches it on.`);
}

/** Plans once in `trial`, a throwaway draft, to learn the paths of the named items. */
export function withResets(
  context: Context,
  trial: Draft,
  given: readonly InstallRequest[],
  names: readonly string[],
): { requests: InstallRequest[]; strategy: Pick<Strategy, 'replaces' | 'enables'> } {
  const requests = given.map((request) => withoutChoices(context, trial, request, names));
  const kitOf = kitReader(context, trial);
  const planned = (): ItemState[] => planHome(context, trial, requests, undefined, kitOf).states;
  for (const name of names) checkName(kitOf, given, requests, name, () => commandForFile(context, planned(), name));
  const enables = (item: string): boolean => names.some((name) => covers(name, item));
  const states = planned();
  if (
    names.includes('instructions') &&
    !states.some(({ item, state }) => item === 'instructions' && ['edited', 'missing'].includes(state))
  ) {
    const next = "To use only the kit's instructions, move your own file away and run `dotrig install`.";
    throw new Refusal("the kit's instructions are not edited here, and dotrig never replaces your own", next);
  }
  const inCheckout = states.find(
    (one) => enables(one.item) && withCheckoutEdit({ context, draft: trial }, one) !== one,
  );
  if (inCheckout) {
    const next = 'dotrig cannot back that edit up. To discard it, use git in that folder.';
    throw new Refusal(`your edit of ${inCheckout.item} is in its source's checkout`, next, {
      path: trial.resolve(inCheckout.path),
    });
  }
  const paths = new Set(
    states.flatMap(({ item, path, setting }) => (enables(item) && !setting && item !== 'settings' ? path : [])),
  );
  return { requests, strategy: { replaces: (path) => paths.has(path), enables } };
}
