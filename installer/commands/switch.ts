// `disable` and `enable`: an install with the remembered choices, and these names switched.

import { join } from 'node:path';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import { EXIT, Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { itemIds } from '../kit/kit.ts';
import { readClaudeOnly } from '../kit/kit-file.ts';
import { PRIMARY_CLIENT } from '../kit/layout.ts';
import { isOwn } from '../kit/origin.ts';
import { checkedName, covers, switched } from '../parts.ts';
import { expandHome } from '../paths.ts';
import { kitReader } from '../targets/client-folder.ts';
import type { ItemState } from '../targets/decision.ts';
import { folderOf } from '../targets/record.ts';
import { type InstallRequest, kitsInUse, requestOf, savedRequests } from '../targets/requests.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { confirmAndApply, type WriteOptions } from './confirm.ts';
import { planInstall, withoutOtherClashes } from './plan-install.ts';

interface SwitchOptions extends WriteOptions {
  client?: ClientId[];
}

/** dotrig cannot switch off an item that the user has edited or linked in by hand: the client goes on loading it. */
function stillInEffect(
  context: Context,
  draft: Draft,
  saved: readonly InstallRequest[],
  states: readonly ItemState[],
  names: readonly string[],
): Finding[] {
  const kitOf = kitReader(context, draft);
  const places = [
    ...states.filter(({ state, setting }) => state === 'retired' && !setting),
    ...saved.flatMap((request) => [
      ...Object.entries(request.choices.kept ?? {}).map(([path, { item }]) => ({
        item,
        path: expandHome(context.home, path),
      })),
      ...kitOf(request)
        .items.filter((item) => isOwn(item) && item.client === request.client)
        .map(({ id, name }) => ({ item: id, path: join(folderOf(context, request.client), name) })),
    ]),
  ];
  const remaining = places.filter(
    ({ item, path }) =>
      item !== 'instructions' && names.some((name) => covers(name, item)) && draft.stat(path).kind !== 'absent',
  );
  return [...new Set(remaining.map(({ path }) => path))].map((path) =>
    finding(
      'install-edited',
      { path },
      'This is your own file, which dotrig does not remove, so it stays in effect.',
      'Move it away to switch it off too.',
    ),
  );
}

function planSwitch(context: Context, { client: clients }: SwitchOptions, given: string[], isOn: boolean): Plan {
  const draft = openDraft(context.umask);
  const saved = savedRequests(context, draft).filter(({ client }) => clients?.includes(client) ?? true);
  if (saved.length === 0) {
    throw new Refusal(
      `dotrig has no record of ${clients ? 'that client' : 'an install here'}`,
      'Run `dotrig install` first. Its --skip flag leaves parts out.',
    );
  }
  // An item that the kit has dropped can still be named in a choice.
  const chosen = saved.flatMap(({ choices: { skip = [], also = [], kept = {} } }) => [
    ...skip,
    ...also,
    ...Object.values(kept).map(({ item }) => item),
  ]);
  const unshared = kitsInUse(context, draft).flatMap((kit) => readClaudeOnly(draft, kit));
  const known = [...saved.map(kitReader(context, draft)).flatMap(itemIds), ...chosen, ...unshared];
  const names = given.flatMap((name) => name.split(',')).map((name) => checkedName(name, known));
  const requests = saved.map(({ client, choices }) => {
    const next = switched(choices, names, isOn);
    // The selection already counts a `claude_only` item as on, so only naming it in `also` gives it to Codex.
    const shared = names.filter(
      (name) => isOn && client !== PRIMARY_CLIENT && unshared.some((id) => covers(name, id) || covers(id, name)),
    );
    const also = shared.length > 0 ? [...new Set([...(next.also ?? []), ...shared])] : next.also;
    return requestOf(context, draft, client, { ...choices, ...next, also });
  });
  const enables = (item: string): boolean => isOn && names.some((name) => covers(name, item));
  const plan = planInstall(context, draft, isOn ? 'enable' : 'disable', requests, { strategy: { enables } });
  const findings = withoutOtherClashes(plan, enables);
  return {
    ...plan,
    subject: names.join(' '),
    findings: [...findings, ...stillInEffect(context, draft, saved, plan.states, isOn ? [] : names)],
  };
}

/** The handler of `enable`, or of `disable`. */
export function switchTo(
  isOn: boolean,
): (context: Context, options: SwitchOptions, names: string[]) => Promise<number> {
  return async (context, options, names) => {
    const { plan, outcome } = await confirmAndApply(context, options, () => planSwitch(context, options, names, isOn));
    if (outcome === 'unchanged') context.print(`Already ${isOn ? 'on' : 'off'}.`);
    if (outcome === 'applied') printNextSteps(context, isOn ? 'Enabled.' : 'Disabled.', plan);
    return EXIT.ok;
  };
}
