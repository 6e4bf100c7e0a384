// A client's config file or folder may be the kit's own, as under stow. What dotrig writes there for another layer must not
// be read back as the kit's, or it could never be changed or removed again.

import { dirname, join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/repository.ts';
import type { DraftReader } from '../engine/draft.ts';
import { isAsWritten, readTree } from '../engine/tree.ts';
import { sameValue } from '../formats/config.ts';
import { groupBy } from '../group-by.ts';
import type { Item } from '../kit/items.ts';
import type { KitSetting } from '../kit/kit-settings.ts';
import { isOwn, type Origin } from '../kit/origin.ts';
import { identityOf } from '../kit/setting.ts';
import { expandHome, isInside } from '../paths.ts';
import type { ClientFolder } from './client-folder.ts';
import type { State } from './decision.ts';
import type { SettingState } from './reconcile.ts';
import { type ClientRecord, findRecord, folderOf, type ManagedSetting, pathOf } from './record.ts';

/** Whether a real path is in a kit, or in a repository that may become one. */
export function isInDotfiles({ draft, kit }: ClientFolder, real: string): boolean {
  return kit.origins.some(({ root }) => isInside(draft.resolve(root), real)) || !!workTreeOf(dirname(real));
}

/** The `fromKit` of something that dotrig writes to a real path. */
export function kitCopiedFrom(folder: ClientFolder, wanted: { origin?: Origin }, real: string): string | undefined {
  const { context, draft, choices } = folder;
  const kit = isOwn(wanted) ? choices?.kit?.path : undefined;
  return kit && !isInside(draft.resolve(expandHome(context.home, kit)), real) ? kit : undefined;
}

/** The record without the copies that the user has since replaced with links into the kit. Removing those would empty the kit. */
export function recordWithoutOriginals(
  context: Context,
  draft: DraftReader,
  client: ClientId,
): ClientRecord | undefined {
  const record = findRecord(context, draft, client);
  if (!record) return undefined;
  const folder = { context, path: folderOf(context, client) };
  const isOriginal = ({ fromKit }: { fromKit?: string }, real: () => string): boolean =>
    fromKit !== undefined && isInside(draft.resolve(expandHome(context.home, fromKit)), real());
  const entries = Object.entries(record.entries).filter(
    ([key, entry]) => !isOriginal(entry, () => draft.locate(pathOf(folder, key))),
  );
  const configs = Object.entries(record.configs).map(([file, config]) => {
    const settings = config.settings.filter((one) => !isOriginal(one, () => draft.resolve(pathOf(folder, file))));
    return [file, { ...config, settings }] as const;
  });
  return { ...record, entries: Object.fromEntries(entries), configs: Object.fromEntries(configs) };
}

/**
 * Marks the settings that dotrig has put into a file of the user's dotfiles. Being in the record does not prove that:
 * the user may have linked the kit's file here after dotrig installed that file's settings.
 */
export function markWrittenThrough(
  folder: ClientFolder,
  path: string,
  earlier: readonly ManagedSetting[],
  { settings, outcomes }: { settings: ManagedSetting[]; outcomes: readonly SettingState[] },
  isDotrigsLink: boolean,
): ManagedSetting[] {
  const { draft, kit } = folder;
  const real = draft.resolve(path);
  const isWritten = (state: State): boolean => state === 'new' || state === 'outdated';
  const written = outcomes.flatMap(({ setting, state }) => (isWritten(state) ? setting : []));
  const marked = new Set([...earlier.filter(({ inDotfiles }) => inDotfiles), ...written].map(identityOf));
  // If a setting that the user removed comes back, as with a pull, dotrig did not write it.
  for (const { setting, state } of outcomes) if (state === 'missing') marked.delete(identityOf(setting));
  const isUsersLink = !isDotrigsLink && real !== draft.locate(path);
  const mayBeRead = marked.size > 0 && (isUsersLink || isInDotfiles(folder, real));
  const kits = new Map(earlier.map((one) => [identityOf(one), one.fromKit]));
  for (const { setting, state } of outcomes) {
    const from = kitCopiedFrom(folder, setting, real);
    // An older record lacks the field for what is installed already.
    if (isWritten(state) || (state === 'installed' && from !== undefined)) kits.set(identityOf(setting), from);
  }
  const declared = new Set(kit.settings.filter(({ source }) => draft.resolve(source) === real).map(identityOf));
  return settings.map((one) => {
    const identity = identityOf(one);
    const isAdded = marked.has(identity) && !one.adopted && (!declared.has(identity) || one.replaced !== undefined);
    return {
      ...one,
      inDotfiles: (mayBeRead && isAdded) || undefined,
      fromKit: one.adopted ? undefined : kits.get(identity),
    };
  });
}

/** One layer's settings without the marked ones. A value that the user has changed since belongs to the layer. */
export function withoutWrittenSettings(context: Context, draft: DraftReader, settings: KitSetting[]): KitSetting[] {
  const written = new Set<KitSetting>();
  for (const some of groupBy(settings, ({ client, file, source }) => `${client} ${file} ${source}`).values()) {
    const [{ client, file, source }] = some;
    if (draft.resolve(source) !== draft.resolve(join(folderOf(context, client), file))) continue;
    const managed = recordWithoutOriginals(context, draft, client)?.configs[file]?.settings ?? [];
    const marked = new Map(managed.filter(({ inDotfiles }) => inDotfiles).map((one) => [identityOf(one), one]));
    for (const setting of some) {
      const ours = marked.get(identityOf(setting));
      if (ours && (setting.kind === 'hook' || sameValue(ours.value, setting.value))) written.add(setting);
    }
  }
  return settings.filter((setting) => !written.has(setting));
}

/** One layer's items without the files that dotrig put among them, unless the user has edited those. */
export function withoutWrittenFiles(context: Context, draft: DraftReader, items: Item[]): Item[] {
  const written = new Set(
    CLIENT_IDS.flatMap((client) =>
      Object.entries(recordWithoutOriginals(context, draft, client)?.entries ?? {}).flatMap(([key, entry]) => {
        if (!entry.inDotfiles) return [];
        const path = pathOf({ context, path: folderOf(context, client) }, key);
        return isAsWritten(readTree(draft, path), entry.fingerprint) ? draft.locate(path) : [];
      }),
    ),
  );
  return written.size === 0 ? items : items.filter(({ source }) => !written.has(draft.locate(source)));
}
