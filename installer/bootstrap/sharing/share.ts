// Gives each client the skills, agents, commands and MCP servers that a project has for the other.
import { join, relative } from 'node:path';
import { PROJECT_SERVERS } from '../../clients/files.ts';
import { isInside } from '../../paths.ts';
import { agentCounterparts } from './agents.ts';
import { type Counterpart, splitPlace } from './counterpart.ts';
import { openSharedFolder, type SharedFolder, type Sharing, uncommittable } from './folder.ts';
import { isBehindLink, type Result, reconcile } from './reconcile.ts';
import { serverCounterparts } from './servers.ts';
import { skillCounterparts } from './skills.ts';

export interface Shared {
  results: Result[];
  /** The originals that teammates would not have, each with the reason. */
  absent: Map<string, string>;
}

const ORIGINALS = ['.claude/skills', '.claude/agents', '.claude/commands', '.agents/skills', PROJECT_SERVERS];
/** Anyone can edit the record, so it is believed only for the places that a counterpart can have. */
const PLACE =
  /^(.*)\/\.(?:(?:agents|claude)\/skills(?:\/[^/]+)?|codex\/(?:skills\/[^/]+|agents\/.+\.toml|config\.toml#.+))$/s;

/** The folder whose counterpart stands at a place. */
export function folderOfPlace(place: string): string | undefined {
  return PLACE.exec(place)?.[1];
}

function withoutUncommittable(folder: SharedFolder, all: readonly Counterpart[]): Counterpart[] {
  const fileOf = ({ place }: Counterpart): string => splitPlace(place).path;
  const absent = uncommittable(folder, all.filter(({ content }) => content).map(fileOf));
  return all.map((one) => {
    const why = absent.get(fileOf(one));
    const [, top = ''] = /^(\.\w+\/[^/]+)/.exec(relative(folder.path, fileOf(one))) ?? [];
    return why ? { ...one, content: undefined, why: `${top} ${why}, so teammates would not have it` } : one;
  });
}

function shareFolder(sharing: Sharing, path: string): Shared {
  const recorded = [...sharing.config.generated.keys()].filter((place) => folderOfPlace(place) === path);
  const places = recorded.filter((place) => !isBehindLink(sharing, place));
  const folder = openSharedFolder(sharing, path, places);
  const all = [...skillCounterparts(folder), ...agentCounterparts(folder), ...serverCounterparts(folder, places)];
  const taken = all.filter(
    ({ isTaken, place }, index) => isTaken || all.findIndex((one) => one.place === place && !one.isTaken) < index,
  );
  const wanted = withoutUncommittable(
    folder,
    all.filter((one) => !taken.includes(one)),
  );
  const gone = places.filter((place) => !wanted.some((one) => one.place === place));
  return {
    absent: folder.absent,
    results: [
      // These go first, as a link for all skills may have to make way for a folder, or a folder for a link.
      ...gone.map((place) => reconcile(folder, place)),
      ...wanted.map((counterpart) => reconcile(folder, counterpart.place, counterpart)),
      ...taken.map((counterpart): Result => ({ place: counterpart.place, counterpart, outcome: { state: 'own' } })),
    ],
  };
}

/** Also goes through each folder below `root` that the record names. */
export function share(sharing: Sharing, root: string, folders: readonly string[]): Shared {
  const { draft, config } = sharing;
  const recorded = [...config.generated.keys()].flatMap((place) => folderOfPlace(place) ?? []);
  const hasOriginals = (folder: string): boolean =>
    ORIGINALS.some((name) => draft.kindOf(join(folder, name)) !== 'absent');
  const each = [...new Set([...folders.filter(hasOriginals), ...recorded])]
    .filter((folder) => isInside(root, folder) && draft.resolve(folder) === folder && draft.kindOf(folder) === 'folder')
    .map((folder) => shareFolder(sharing, folder));
  return {
    results: each.flatMap(({ results }) => results),
    absent: new Map(each.flatMap(({ absent }) => [...absent])),
  };
}
