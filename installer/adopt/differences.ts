// `status --diff`: the differences that an install finds, and what only this machine has.

import { basename } from 'node:path';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { fingerprint, NOTHING, readContent, readTree, type Tree, textAt, textOfTree } from '../engine/tree.ts';
import { attempt } from '../errors.ts';
import type { Value } from '../formats/config.ts';
import { groupBy } from '../group-by.ts';
import { itemOfSetting } from '../kit/config-files.ts';
import { PRIMARY_CLIENT } from '../kit/layout.ts';
import { describe, type Setting } from '../kit/setting.ts';
import { childPath } from '../paths.ts';
import { committedText } from '../targets/clone-edits.ts';
import type { ItemState, State } from '../targets/decision.ts';
import { editedInCheckout } from '../targets/linked-edits.ts';
import type { HomeReport } from '../targets/report.ts';
import { contentOf, withoutHome } from './content.ts';
import {
  configsOf,
  isInPlace,
  type LocalFile,
  listLocalFiles,
  type MachineConfig,
  type MachineView,
  removedItems,
} from './machine.ts';
import { withMasks } from './setting-secrets.ts';
import { whyLooksLikeData } from './support-files.ts';
import { copyMadeOf, versionOfFile, versionsOfSetting, writtenIn } from './versions.ts';

export interface Difference extends Pick<ItemState, 'client' | 'item' | 'path' | 'source'> {
  /** `added`: only the machine has it. Otherwise as `status` has the item. */
  state: State | 'added';
  /** For a setting: its key, and each side's value with its secrets masked. */
  key?: string;
  machine?: Value;
  kit?: Value;
  /** The same, each as one line for people. */
  lines?: Partial<Record<'machine' | 'kit', string>>;
  /** For a file or a folder that both sides have. */
  texts?: () => Record<'machine' | 'kit', string>;
}

type Subject = Pick<Difference, 'client' | 'item' | 'path' | 'source' | 'state'>;

function ofSetting(place: Subject, machine: Setting | undefined, kit: Setting | undefined): Difference {
  const [here, there] = [machine, kit].map((one) => one && withMasks(one));
  const [first, second] = [here, there].map((one) => one && describe(one));
  // Two versions of a hook may differ in an option alone.
  const inFull = (one?: Setting): string | undefined => one && `${one.key.join('.')} = ${JSON.stringify(one.value)}`;
  const lines = first === second ? { machine: inFull(here), kit: inFull(there) } : { machine: first, kit: second };
  return { ...place, key: (machine ?? kit)?.key.join('.'), machine: here?.value, kit: there?.value, lines };
}

function ofFile(place: Subject, machine: () => Tree, kit: () => Tree): Difference {
  return { ...place, texts: () => ({ machine: textOfTree(attempt(machine) ?? NOTHING), kit: textOfTree(kit()) }) };
}

/** Both sides of what was edited in a source's checkout through the link at `path`. Undefined if nothing was. */
export function checkoutEdits(context: Context, path: string): Record<'machine' | 'kit', string> | undefined {
  const draft = openDraft(context.umask);
  const files = editedInCheckout({ context, draft }, path);
  if (files.length === 0) return undefined;
  const side = (textOf: (file: string) => string | undefined): string =>
    files
      .map((file) => {
        const text = textOf(file);
        const heading = file === draft.resolve(path) || text === undefined ? '' : `${basename(file)}:\n`;
        // A file that the user added, such as a skill's .env, may hold secrets, so it is only named.
        return heading + (committedText(context, file) === undefined ? '' : (text ?? ''));
      })
      .join('');
  return {
    machine: side((file) => (draft.kindOf(file) === 'absent' ? undefined : textAt(draft, file))),
    kit: side((file) => committedText(context, file)),
  };
}

/** `disk` is a draft with no changes. */
function compared(disk: Draft, { states, differences }: HomeReport): Difference[] {
  const described = new Set(differences.map(({ client, path }) => `${client} ${path}`));
  const others = states.filter(
    ({ client, path, state }) => state !== 'installed' && !described.has(`${client} ${path}`),
  );
  return [
    ...differences.map(({ sides, ...place }) => {
      if (sides.kind === 'setting') return ofSetting(place, sides.machine, sides.kit);
      return disk.stat(place.path).kind === 'absent'
        ? place
        : ofFile(place, () => readContent(disk, place.path), sides.kit);
    }),
    ...others.map(({ client, item, path, state, source }) => ({ client, item, path, state, source })),
  ];
}

/** A file of the user's that is the kit's own, or the original of a copy there, is no difference. */
function ownFile(machine: MachineView, local: LocalFile): Difference[] {
  const { context, draft, known } = machine;
  const { id, owner, path } = local;
  if (isInPlace(machine, local)) return [];
  const place = { client: owner.client.id, item: id, path };
  const version = versionOfFile(machine, local, place.client) ?? versionOfFile(machine, local, PRIMARY_CLIENT);
  if (!version)
    return [
      { ...place, path: known.items.some((item) => item.id === id) ? path : (local.top ?? path), state: 'added' },
    ];
  const here: Tree = new Map(
    [...(attempt(() => contentOf(machine, local)) ?? NOTHING)].map(([below, entry]) => [
      below,
      withoutHome(context, childPath(path, below), entry) ?? entry,
    ]),
  );
  const isAlike = (tree: Tree): boolean => fingerprint(tree) === fingerprint(here);
  const inKit = readContent(draft, version.source);
  // A link within a skill goes into the kit as a link.
  if (isAlike(inKit) || isAlike(readTree(draft, draft.resolve(version.source)))) return [];
  // Instructions add up, so the user's count as an addition, unless the kit's were copied from them.
  if (version.part === 'instructions' && copyMadeOf(local) === undefined) return [{ ...place, state: 'added' }];
  return [
    ofFile(
      { ...place, state: 'yours', source: 'kit' },
      () => here,
      () => inKit,
    ),
  ];
}

function ownSettings(machine: MachineView, config: MachineConfig): Difference[] {
  const { owner, file, path, settings } = config;
  const client = owner.client.id;
  const writtenFor = writtenIn(config);
  return settings
    .filter((one) => !writtenFor(one) && !versionsOfSetting(machine, config, one).isDeclared)
    .map((one) => ofSetting({ client, item: itemOfSetting(file, one), path, state: 'added' }, one, undefined));
}

/** The differences in one client's folder that an install does not see, as dotrig does not manage them. */
interface Unmanaged {
  /** `real` is the file or folder that was looked at. */
  files: { real: string; difference: Difference }[];
  removed: Difference[];
  settings: Difference[];
}

/** Call it before anything is drafted. */
export function unmanagedIn(machine: MachineView): Unmanaged[] {
  const inKit = new Set(machine.known.items.map(({ id }) => id));
  return machine.folders.map((owner) => {
    const { items, supportFiles } = listLocalFiles(machine, owner);
    const work = [...groupBy(supportFiles, ({ id }) => id)].flatMap(([id, some]) =>
      inKit.has(id) || !whyLooksLikeData(machine, some) ? some : [],
    );
    return {
      files: [...items, ...work].flatMap((local) =>
        ownFile(machine, local).map((difference) => ({ real: machine.draft.resolve(local.path), difference })),
      ),
      removed: removedItems(machine, owner).map((one) => ({
        ...one,
        client: owner.client.id,
        state: 'missing',
        source: 'kit',
      })),
      settings: configsOf(owner).flatMap((config) => ownSettings(machine, config)),
    };
  });
}

/** `disk` is a draft with no changes. What the install has reported is not listed again. */
export function differencesOf(disk: Draft, report: HomeReport, unmanaged: readonly Unmanaged[]): Difference[] {
  const seen = compared(disk, report);
  const reported = new Set(seen.map(({ path }) => disk.resolve(path)));
  const valueOf = ({ path, key, machine }: Difference): string => `${path} ${key} ${JSON.stringify(machine)}`;
  const shown = new Set(seen.map(valueOf));
  const added = unmanaged.flatMap(({ files, removed, settings }) => {
    const news = files.flatMap(({ real, difference }) => (reported.has(real) ? [] : difference));
    return [
      // A new folder of support files counts as one difference.
      ...[...groupBy(news, ({ path }) => path).values()].map(([first]) => first),
      ...removed.filter(({ path }) => !seen.some((one) => one.path === path)),
      ...settings.filter((one) => !shown.has(valueOf(one))),
    ];
  });
  return [...seen, ...added];
}
