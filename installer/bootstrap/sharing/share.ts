// Gives each client the skills, agents, commands and MCP servers that a project has for the other.
import { basename, join, relative } from 'node:path';
import { PLUGIN_MARK } from '../../clients/claude/plugins.ts';
import { PROJECT_SERVERS, SKILL_FILE } from '../../clients/files.ts';
import { PROJECT_CONFIG_NAME } from '../../options/file.ts';
import { type ProjectConfig, readProjectConfig } from '../../options/project.ts';
import { isInside } from '../../paths.ts';
import { agentCounterparts } from './agents.ts';
import { type Counterpart, folderOfPlace, splitPlace } from './counterpart.ts';
import { openSharedFolder, type SharedFolder, type Sharing } from './folder.ts';
import { isStillGenerated, type Result, reconcile } from './reconcile.ts';
import { serverCounterparts } from './servers.ts';
import { skillCounterparts } from './skills.ts';

/** What came of one folder. */
export interface Shared {
  folder: string;
  /** The file that holds the folder's record. */
  config: ProjectConfig;
  results: Result[];
  /** The originals that teammates would not have, each with the reason. */
  absent: Map<string, string>;
}

const ORIGINALS = ['.claude/skills', '.claude/agents', '.claude/commands', '.agents/skills', PROJECT_SERVERS];

/** Gives a reason to each counterpart that cannot stand in its place. */
function withObstacles(folder: SharedFolder, all: readonly Counterpart[]): Counterpart[] {
  const fileOf = ({ place }: Counterpart): string => splitPlace(place).path;
  // A pattern for folders matches a folder that is yet to be made only by the files in it.
  const probeOf = (one: Counterpart): string =>
    one.content?.kind === 'tree' && one.content.tree.has(SKILL_FILE) ? join(one.place, SKILL_FILE) : fileOf(one);
  const absent = folder.uncommittable(all.filter(({ content }) => content).map(probeOf));
  const whyNot = (one: Counterpart): string | undefined => {
    const first = all.find(({ place }) => place === one.place);
    if (first && first !== one) return `${relative(folder.path, first.original)} comes to the same name`;
    const top = relative(folder.path, fileOf(one)).split('/').slice(0, 2).join('/');
    return absent.has(probeOf(one))
      ? `its place in ${top} ${absent.get(probeOf(one))}, so teammates would not have it`
      : one.why;
  };
  return all.map((one) => {
    const why = whyNot(one);
    return why === undefined ? one : { ...one, content: undefined, why };
  });
}

function shareFolder(sharing: Sharing, path: string): Shared {
  const { config } = sharing;
  const places = [...config.generated.keys()].filter(
    (place) => folderOfPlace(place) === path && isStillGenerated(sharing, place),
  );
  const folder = openSharedFolder(sharing, path, places);
  const all = [...skillCounterparts(folder), ...agentCounterparts(folder), ...serverCounterparts(folder, places)];
  const wanted = withObstacles(
    folder,
    all.filter(({ isTaken }) => !isTaken),
  );
  const recordAt = (place: string): string | undefined =>
    places.includes(place) ? config.generated.get(place) : undefined;
  // These go first, as a link for all skills may have to make way for a folder.
  const gone = places
    .filter((place) => !wanted.some((one) => one.place === place && one.why === undefined))
    .map((place) => reconcile(folder, place, recordAt(place)));
  // An edited skill that stays would be listed beside its successor.
  const isOccupied = (one: Counterpart): boolean =>
    gone.some(({ place, outcome }) => outcome.state === 'edited' && basename(place) === basename(one.place));
  const made = wanted
    .filter((one) => !isOccupied(one))
    .map((one) => reconcile(folder, one.place, recordAt(one.place), one));
  const taken = all
    .filter(({ isTaken }) => isTaken)
    .map((counterpart): Result => ({ place: counterpart.place, counterpart, outcome: { state: 'own' } }));
  return { folder: path, config, absent: folder.absent, results: [...gone, ...made, ...taken] };
}

/** Also goes through each folder below `root` that the record names. */
export function share(sharing: Sharing, root: string, folders: readonly string[]): Shared[] {
  const { draft, config } = sharing;
  const has = (folder: string, name: string): boolean => draft.kindOf(join(folder, name)) !== 'absent';
  const recorded = [...config.generated.keys()].flatMap((place) => folderOfPlace(place) ?? []);
  // A plugin's files are for those who install it.
  const isPlugin = (folder: string): boolean => folder !== root && has(folder, PLUGIN_MARK);
  const withOriginals = folders.filter((folder) => ORIGINALS.some((name) => has(folder, name)) && !isPlugin(folder));
  // A package that was set up by itself has a record of its own, which a run there would go by.
  const configOf = (folder: string): ProjectConfig =>
    folder !== root && has(folder, PROJECT_CONFIG_NAME) ? readProjectConfig(folder) : config;
  return [...new Set([...withOriginals, ...recorded])]
    .filter((folder) => isInside(root, folder) && draft.resolve(folder) === folder && draft.kindOf(folder) === 'folder')
    .map((folder) => shareFolder({ ...sharing, config: configOf(folder) }, folder));
}
