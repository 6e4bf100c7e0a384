// Reads the user's kit, in any of the usual dotfiles layouts, with its overlays and support files.

import { basename, join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import { orRefusal, Refusal } from '../errors.ts';
import { groupBy } from '../group-by.ts';
import { covers } from '../parts.ts';
import { childPath, within } from '../paths.ts';
import { decodeChezmoi, isChezmoi } from './chezmoi.ts';
import { admits, type Item, isSelfContained, type KitReading, openReading } from './items.ts';
import { KIT_FILE } from './kit-file.ts';
import { isConvertedServer } from './kit-settings.ts';
import { holdsAFile, OVERLAYS, PRIMARY_CLIENT, SOURCES_FILE } from './layout.ts';
import { absentImports, leftOut, notInstalled, skillsOutside } from './left-out.ts';
import type { KitOrigin } from './origin.ts';
import { bringsSomething, type Contents, type ItemsAndSettings, readKitFolder } from './read-folder.ts';
import { SUBFOLDER_NAMES, type SubfolderName, subfolderCandidates } from './subfolders.ts';
import { ABOUT_THE_FOLDER, classifyFolder } from './support-files.ts';

/** The kit, then the overlay of this system, then that of this host. */
export function kitOrigins({ platform, host }: Context, draft: DraftReader, root: string): KitOrigin[] {
  const folder = childPath(root, OVERLAYS);
  const names = [platform, host].flatMap((wanted) =>
    draft.list(folder).filter((name) => name.toLowerCase() === wanted.toLowerCase()),
  );
  const overlays = [...new Set(names)].map((name) => childPath(OVERLAYS, name));
  return [undefined, ...overlays].map((overlay) => ({ kind: 'kit', root, overlay }));
}

export function refuseMissingKit(draft: DraftReader, root: string): void {
  if (draft.kindOf(root) === 'folder') return;
  const next =
    'If the kit has moved, run `dotrig install --from DIR`. To stop using it, run `dotrig install --no-from`.';
  throw new Refusal('there is no kit folder here', next, { path: root });
}

/** The support files of one subfolder. What cannot be installed gets a finding. */
function supportItems(
  context: Context,
  reading: KitReading,
  subfolder: SubfolderName,
  folder: string,
  taken: readonly Item[],
): Item[] {
  const { draft, origin, findings } = reading;
  const client = subfolder === 'agents' ? 'codex' : subfolder;
  const options = { isShared: subfolder === 'agents', admits: (link: string) => admits(reading, link) };
  const { supportFiles, state, others } = classifyFolder(draft, CLIENTS[client], folder, options);
  // If the client's folder is a link to this subfolder, nothing in it is left out.
  const inUse = options.isShared ? CLIENTS[client].sharedFolder?.(context) : CLIENTS[client].folder(context);
  if (draft.resolve(inUse ?? '') !== draft.resolve(folder)) {
    const unused = others.filter(({ path }) => !ABOUT_THE_FOLDER.test(basename(path)));
    for (const [kind, some] of groupBy(unused, (one) => one.why)) {
      const paths = some.map(({ path }) => path);
      findings.push(...leftOut(reading, kind, paths, "If you need one, copy it into the client's folder by hand."));
    }
    const statePaths = state.map((name) => childPath(folder, name));
    findings.push(...leftOut(reading, 'machine state', statePaths, 'Remove that from the kit.'));
  }
  const names = new Set(taken.flatMap((item) => (item.client === client ? item.name : [])));
  return supportFiles
    .filter(({ name, path }) => !names.has(name) && isSelfContained(reading, path))
    .map(({ id, name, path }) => ({ id, part: 'files', client, name, source: path, origin, definitions: () => [] }));
}

/** Drops what `kit.toml` keeps from this client, and the files that another tool manages on this machine. */
export function withoutUnwanted(
  { items, settings }: ItemsAndSettings,
  { unshared = [], kept = [] }: KitOrigin,
): ItemsAndSettings {
  const isUnshared = (id: string): boolean => unshared.some((name) => covers(name, id));
  // Scripts stay in, since Codex's hooks may run one from claude/.
  const isClaudeOnly = ({ client, part, id }: Item): boolean =>
    client === PRIMARY_CLIENT && ['instructions', 'agents', 'commands', 'skills'].includes(part) && isUnshared(id);
  const isKept = ({ part, name }: Item): boolean => kept.includes(part === 'instructions' ? part : name);
  return {
    items: items.filter((item) => !isClaudeOnly(item) && !isKept(item)),
    settings: settings.filter((setting) => !(isConvertedServer(setting) && isUnshared(setting.item))),
  };
}

function checkIsKit({ draft, root, origin }: KitReading, contents: ItemsAndSettings, isDotfiles: boolean): void {
  const marks = [...CLIENT_IDS, 'templates', OVERLAYS, SOURCES_FILE];
  if (bringsSomething(contents, root) || isDotfiles || marks.some((name) => holdsAFile(draft, join(root, name))))
    return;
  const next =
    "A kit holds claude/ or codex/, or a dotfiles layout such as claude/.claude/, home/.claude/ or chezmoi's dot_claude/. To make a kit, run `dotrig adopt DIR`. For a collection of skills or plugins, use `dotrig add`.";
  throw new Refusal('this is not a kit', next, { path: origin.root });
}

export function readOwnKit(context: Context, draft: DraftReader, origin: KitOrigin): Contents {
  refuseMissingKit(draft, origin.root);
  const reading = openReading(context, draft, origin);
  const top = childPath(reading.root, origin.overlay ?? '');
  if (!admits(reading, top)) return { items: [], settings: [], findings: reading.findings };
  const found = SUBFOLDER_NAMES.map(
    (name) => [name, subfolderCandidates(draft, top, name).filter((path) => admits(reading, path))] as const,
  );
  const subfolders = found.flatMap(([name, [folder]]) => (folder === undefined ? [] : [[name, folder] as const]));
  const decoded = decodeChezmoi(draft, new Map(subfolders.map(([name, folder]) => [`.${name}`, folder])));

  const contents = orRefusal(() => readKitFolder(context, reading, top));
  if (contents instanceof Refusal) {
    const { message, next, place } = contents;
    throw new Refusal(message, next, place && { ...place, path: decoded.sources.get(place.path) ?? place.path });
  }
  // If the repository is itself ~/.claude, the kit's own files lie in it too, and are no support files.
  const isKitsOwn = within([
    ...[OVERLAYS, SOURCES_FILE, KIT_FILE].map((name) => childPath(top, name)),
    ...subfolders.flatMap(([, folder]) =>
      subfolders.some((subfolder) => subfolder[1] === top) && folder !== top ? folder : [],
    ),
  ]);
  const supportFiles = subfolders.flatMap(([name, folder]) =>
    supportItems(context, reading, name, folder, contents.items).filter(
      ({ source }) => folder !== top || !isKitsOwn(source),
    ),
  );
  const items = [...contents.items, ...supportFiles];
  if (origin.overlay === undefined) checkIsKit(reading, { ...contents, items }, decoded.leftOut.length > 0);
  const isEncoded = within(subfolders.flatMap(([, folder]) => (isChezmoi(folder) ? folder : [])));
  const marked = items.map((item): Item => (isEncoded(item.source) ? { ...item, needsCopy: true } : item));
  return {
    items: marked,
    settings: contents.settings,
    findings: [
      ...reading.findings,
      ...notInstalled(reading, top, found, decoded),
      ...(origin.overlay === undefined
        ? skillsOutside(
            reading,
            found.flatMap(([, folders]) => folders),
            items,
          )
        : []),
      ...absentImports(context, reading, items),
    ],
  };
}
