// A target against the user's own definitions: a name that calls one of their files must go on calling it.

import { basename, dirname, join } from 'node:path';
import { type CallName, callNames } from '../../clients/definition.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import { startAt } from '../../clients/start.ts';
import { fingerprint, NOTHING } from '../../engine/tree.ts';
import { finding } from '../../findings/finding.ts';
import { groupBy } from '../../group-by.ts';
import { isOwn } from '../../kit/origin.ts';
import { isInside } from '../../paths.ts';
import type { ClientPlan } from '../changes.ts';
import { type ClientFolder, keyOf, previousAt } from '../client-folder.ts';
import { type Decision, stateOnly } from '../decision.ts';
import { isInFolder, otherRecords, pathOf } from '../record.ts';
import { isInAStore, isStoreKey } from '../stores.ts';
import type { Target } from '../wanted/target.ts';
import { adoptedAs, clashAt, compareFile, isOwnCopy, takePlaceOf, whose } from './file.ts';

/** A definition of the user's that answers to a name. */
interface UsersName extends CallName {
  /** The file, or a skill's folder. */
  path: string;
}

/** By `nameKey`. */
type UsersNames = ReadonlyMap<string, readonly UsersName[]>;

/** Whether what stands at the target's path is the target already, or is about to give way to it. */
function isTaken({ draft, strategy }: ClientFolder, { path, content }: Target): boolean {
  if (strategy.adopts.has(path) || strategy.replaces(path)) return true;
  return (
    content.kind === 'link' && draft.stat(path).kind !== 'absent' && draft.resolve(path) === draft.resolve(content.to)
  );
}

/** What the client would load from the user's folders, were dotrig's files not there. */
export function readUsersNames(folder: ClientFolder, targets: readonly Target[]): UsersNames {
  const { context, draft, client, previous } = folder;
  const managed = [...previous.entries.keys()].filter((key) => !isStoreKey(key)).map((key) => pathOf(folder, key));
  const taken = targets.filter((target) => !previousAt(folder, target.path) && isTaken(folder, target));
  const hidden = new Set([...managed, ...taken.map(({ path }) => path)].map(draft.locate));
  const start = startAt(context, context.realHome, {
    disk: draft.view((path) => hidden.has(path)),
    withPlugins: false,
  });
  const definitions = client.load(start).definitions();
  const names = definitions
    .filter((definition) => definition.folder.level === 'user')
    .flatMap((definition) => {
      const [file, root] = [definition.path, definition.folder.path];
      const path = basename(file) === SKILL_FILE && dirname(dirname(file)) !== root ? dirname(file) : file;
      return callNames([definition]).map((name) => ({ ...name, path }));
    });
  return groupBy(names, ({ key }) => key);
}

export function compareNamed(folder: ClientFolder, usersNames: UsersNames, target: Target): Decision[] {
  const { draft, strategy } = folder;
  const { item, content } = target;
  const previous = previousAt(folder, target.path);
  // What was adopted stood beside the user's other files before, whatever their names.
  const isAdopted = adoptedAs(folder, target) !== undefined || (previous?.adopted !== undefined && isOwn(target));
  const names = usersNames.size === 0 || isAdopted ? [] : (target.names?.() ?? []);
  const others = names
    .flatMap((name) => (usersNames.get(name.key) ?? []).filter(({ isAlias }) => isAlias || !name.isAlias))
    .filter(({ path }) => !isInside(draft.locate(target.path), draft.locate(path)))
    // Once the target is in place, an alias of that name no longer leads anywhere else.
    .filter(({ isAlias }) => !isAlias || !previous);
  const source = content.kind === 'link' ? draft.resolve(content.to) : undefined;
  // Where the two clients share one skills folder, the other's link serves both.
  // So does the link of another CODEX_HOME, in the folder that every Codex reads.
  const isOthers = (path: string): boolean =>
    !isInFolder(keyOf(folder, path)) &&
    otherRecords(folder.context, draft, [folder.client.id]).some(
      ({ entries }) => entries[keyOf(folder, path)]?.item === item,
    );
  const isSameItem = ({ path }: UsersName): boolean =>
    isInAStore(folder, path) ||
    draft.resolve(path) === source ||
    isOthers(path) ||
    (!strategy.replaces(path) && isOwnCopy(folder, target, path));
  const same = others.find(isSameItem);
  if (same) return [{ ...stateOnly(item, same.path, 'installed'), blocked: target.path }];
  const clashing = others.find(({ path }) => !strategy.replaces(path));
  if (clashing) {
    const message = `This has the same name as ${whose(target)} ${item}, so it stays and ${whose(target)} version is left out.`;
    return [clashAt(folder, target, clashing.path, message)];
  }
  const displaced = new Set(others.flatMap(({ path, isAlias }) => (isAlias ? [] : path)));
  return [
    ...[...displaced].map((path) => takePlaceOf(folder, { item, path, content: { kind: 'copy', tree: NOTHING } })),
    compareFile(folder, target),
  ];
}

/** A file of the user's that an item replaced stays in the record, and off the disk, while the item is installed. */
export function keepDisplaced({ previous }: ClientFolder, targets: readonly Target[]): Decision[] {
  const items = new Set(targets.map(({ item }) => item));
  return [...previous.entries]
    .filter(([, entry]) => entry.fingerprint === fingerprint(NOTHING) && items.has(entry.item))
    .map(([key, entry]) => ({ records: { key, entry } }));
}

/** A plugin that the client's own commands have installed is the user's, so a source's of that name is left out. */
export function withoutInstalledPlugins(folder: ClientFolder): ClientPlan {
  const { context, draft, client, kit } = folder;
  const plugins = kit.items.filter(({ plugin }) => plugin);
  if (plugins.length === 0) return { ...folder, decisions: [] };
  const enabled = client.enabledPlugins(client.load(startAt(context, context.realHome, { disk: draft.view() })));
  const taken = new Set(
    plugins.flatMap(({ id, plugin }) =>
      [basename(id), plugin?.name].some((one) => enabled.includes(one ?? '')) ? id : [],
    ),
  );
  const path = join(folder.path, client.mainConfig);
  const decisions = [...taken].map((id) => {
    const message = `You have installed ${id} with ${client.title}'s own command, so it stays and the source's version is left out.`;
    return stateOnly(
      id,
      path,
      'yours',
      finding(
        'install-clash',
        { path },
        message,
        `To use the source's version, uninstall yours in ${client.title} and run \`dotrig install\`.`,
      ),
    );
  });
  const rest = {
    items: kit.items.filter(({ id }) => !taken.has(id)),
    settings: kit.settings.filter(({ item }) => !taken.has(item)),
  };
  return { ...folder, kit: { ...kit, ...rest }, decisions };
}
