// The user's kit: a folder in any of the layouts that people keep, with its overlays and its helper files.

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
import { absentImports, skillsElsewhere } from './elsewhere.ts';
import { HALF_NAMES, type HalfName, ownHalves } from './halves.ts';
import { ABOUT_THE_FOLDER, sortFolder } from './helpers.ts';
import { admits, type Item, isSelfContained, type KitReading, openReading } from './items.ts';
import { KIT_FILE } from './kit-file.ts';
import { isConvertedServer } from './kit-settings.ts';
import { holdsAFile, OVERLAYS, SHARED_HALF, SOURCES_FILE } from './layout.ts';
import { leftOut, notInstalled } from './left-out.ts';
import type { KitOrigin } from './origin.ts';
import { bringsSomething, type Contents, type Half, readKitFolder } from './read-folder.ts';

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
  const next = 'Give its place with `dotrig install --from DIR`, or stop using it with --no-from.';
  throw new Refusal('there is no kit folder here', next, { path: root });
}

/** The files of one half that no item has taken. What cannot be installed is named. */
function helperItems(
  context: Context,
  reading: KitReading,
  half: HalfName,
  folder: string,
  taken: readonly Item[],
): Item[] {
  const { draft, origin, findings } = reading;
  const client = half === 'agents' ? 'codex' : half;
  const options = { isShared: half === 'agents', admits: (link: string) => admits(reading, link) };
  const { helpers, state, others } = sortFolder(draft, CLIENTS[client], folder, options);
  // Where the client's folder is a link to this half, all of it is in place.
  const inUse = options.isShared ? CLIENTS[client].sharedFolder?.(context) : CLIENTS[client].folder(context);
  if (draft.resolve(inUse ?? '') !== draft.resolve(folder)) {
    const unused = others.filter(({ path }) => !ABOUT_THE_FOLDER.test(basename(path)));
    const fix = 'Put in place by hand what you need of that.';
    for (const [why, some] of groupBy(unused, (one) => one.why))
      findings.push(
        ...leftOut(
          reading,
          why,
          some.map(({ path }) => path),
          fix,
        ),
      );
    findings.push(
      ...leftOut(
        reading,
        'machine state',
        state.map((name) => childPath(folder, name)),
        'Remove that from the kit.',
      ),
    );
  }
  const names = new Set(taken.flatMap((item) => (item.client === client ? item.name : [])));
  return helpers
    .filter(({ name, path }) => !names.has(name) && isSelfContained(reading, path))
    .map(({ id, name, path }) => ({ id, part: 'files', client, name, source: path, origin, definitions: () => [] }));
}

/** Without what one client is not to get. */
export function withoutUnwanted({ items, settings }: Half, { unshared = [], kept = [] }: KitOrigin): Half {
  const isUnshared = (id: string): boolean => unshared.some((name) => covers(name, id));
  // Codex's hooks may still run a script from Claude Code's half.
  const staysHome = ({ client, part, id }: Item): boolean =>
    client === SHARED_HALF && ['instructions', 'agents', 'commands', 'skills'].includes(part) && isUnshared(id);
  const isKept = ({ part, name }: Item): boolean => kept.includes(part === 'instructions' ? part : name);
  return {
    items: items.filter((item) => !staysHome(item) && !isKept(item)),
    settings: settings.filter((setting) => !(isConvertedServer(setting) && isUnshared(setting.item))),
  };
}

function checkIsKit({ draft, root, origin }: KitReading, contents: Half, isDotfiles: boolean): void {
  const marks = [...CLIENT_IDS, 'templates', OVERLAYS, SOURCES_FILE];
  if (bringsSomething(contents, root) || isDotfiles || marks.some((name) => holdsAFile(draft, join(root, name))))
    return;
  const next =
    "A kit holds claude/ or codex/. The usual layouts of dotfiles do too, such as claude/.claude/, home/.claude/ and chezmoi's dot_claude/. `dotrig adopt DIR` makes a kit, and `dotrig add` takes skills and plugins in other layouts.";
  throw new Refusal('this is not a kit', next, { path: origin.root });
}

export function readOwnKit(context: Context, draft: DraftReader, origin: KitOrigin): Contents {
  refuseMissingKit(draft, origin.root);
  const reading = openReading(context, draft, origin);
  const top = childPath(reading.root, origin.overlay ?? '');
  if (!admits(reading, top)) return { items: [], settings: [], findings: reading.findings };
  const found = HALF_NAMES.map(
    (name) => [name, ownHalves(draft, top, name).filter((path) => admits(reading, path))] as const,
  );
  const halves = found.flatMap(([name, [folder]]) => (folder === undefined ? [] : [[name, folder] as const]));
  const decoded = decodeChezmoi(draft, new Map(halves.map(([name, folder]) => [`.${name}`, folder])));

  const contents = orRefusal(() => readKitFolder(context, reading, top));
  if (contents instanceof Refusal) {
    const { message, next, place } = contents;
    throw new Refusal(message, next, place && { ...place, path: decoded.sources.get(place.path) ?? place.path });
  }
  // Where the kit's root is Claude Code's half, the rest of the kit lies inside that.
  const isKitsOwn = within([
    ...[OVERLAYS, SOURCES_FILE, KIT_FILE].map((name) => childPath(top, name)),
    ...halves.flatMap(([, folder]) => (halves.some((half) => half[1] === top) && folder !== top ? folder : [])),
  ]);
  const helpers = halves.flatMap(([name, folder]) =>
    helperItems(context, reading, name, folder, contents.items).filter(
      ({ source }) => folder !== top || !isKitsOwn(source),
    ),
  );
  const items = [...contents.items, ...helpers];
  if (origin.overlay === undefined) checkIsKit(reading, { ...contents, items }, decoded.leftOut.length > 0);
  const isEncoded = within(halves.flatMap(([, folder]) => (isChezmoi(folder) ? folder : [])));
  const marked = items.map((item): Item => (isEncoded(item.source) ? { ...item, needsCopy: true } : item));
  return {
    items: marked,
    settings: contents.settings,
    findings: [
      ...reading.findings,
      ...notInstalled(reading, top, found, decoded),
      ...(origin.overlay === undefined
        ? skillsElsewhere(
            reading,
            found.flatMap(([, folders]) => folders),
            items,
          )
        : []),
      ...absentImports(context, reading, items),
    ],
  };
}
