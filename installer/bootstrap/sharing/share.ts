// Gives each client the skills, agents, commands and MCP servers that a project has for the other.
import { basename, join, relative } from 'node:path';
import { PLUGIN_MARK } from '../../clients/claude/plugins.ts';
import { PROJECT_SERVERS, SKILL_FILE } from '../../clients/files.ts';
import { PROJECT_CONFIG_NAME } from '../../options/file.ts';
import { type ProjectConfig, readProjectConfig } from '../../options/project.ts';
import { isInside } from '../../paths.ts';
import { agentCounterparts } from './agents.ts';
import type { Counterpart } from './counterpart.ts';
import { openSharedFolder, type SharedFolder, type Sharing } from './folder.ts';
import { CLAUDE_AGENTS, CLAUDE_COMMANDS, CLAUDE_SKILLS, folderOfPlace, SHARED_SKILLS, splitPlace } from './paths.ts';
import { isStillGenerated, type Result, reconcile } from './reconcile.ts';
import { serverCounterparts } from './servers.ts';
import { skillCounterparts } from './skills.ts';

/** The result of sharing in one folder. */
export interface Shared {
  folder: string;
  /** The `.dotrig.toml` that lists the folder's counterparts. */
  config: ProjectConfig;
  results: Result[];
  /** The originals that teammates would not have, each with the reason. */
  uncommitted: Map<string, string>;
}

const ORIGINALS = [CLAUDE_SKILLS, CLAUDE_AGENTS, CLAUDE_COMMANDS, SHARED_SKILLS, PROJECT_SERVERS];

/** Where a counterpart cannot be written, replaces its content by the reason. */
function withoutUnwritableContent(folder: SharedFolder, all: readonly Counterpart[]): Counterpart[] {
  const fileOf = ({ place }: Counterpart): string => splitPlace(place).path;
  // git matches a pattern such as `name/` only against a folder that exists, so ask about a file in the new folder.
  const probeOf = (one: Counterpart): string =>
    one.content?.kind === 'tree' && one.content.tree.has(SKILL_FILE) ? join(one.place, SKILL_FILE) : fileOf(one);
  const uncommitted = folder.uncommittable(all.filter(({ content }) => content).map(probeOf));
  const whyNot = (one: Counterpart): string | undefined => {
    const first = all.find(({ place }) => place === one.place);
    if (first && first !== one) return `${relative(folder.path, first.original)} would get the same name`;
    const top = relative(folder.path, fileOf(one)).split('/').slice(0, 2).join('/');
    return uncommitted.has(probeOf(one))
      ? `the new path in ${top} ${uncommitted.get(probeOf(one))}, so teammates would not have it`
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
  const wanted = withoutUnwritableContent(
    folder,
    all.filter(({ isTaken }) => !isTaken),
  );
  const recordAt = (place: string): string | undefined =>
    places.includes(place) ? config.generated.get(place) : undefined;
  // Removals come first, because a link for all skills may have to make way for a folder.
  const gone = places
    .filter((place) => !wanted.some((one) => one.place === place && one.why === undefined))
    .map((place) => reconcile(folder, place, recordAt(place)));
  // An obsolete skill stays if it was edited. Its replacement is then not written, or the client would list both.
  const isOccupied = (one: Counterpart): boolean =>
    gone.some(({ place, outcome }) => outcome.state === 'edited' && basename(place) === basename(one.place));
  const made = wanted
    .filter((one) => !isOccupied(one))
    .map((one) => reconcile(folder, one.place, recordAt(one.place), one));
  const taken = all
    .filter(({ isTaken }) => isTaken)
    .map((counterpart): Result => ({ place: counterpart.place, counterpart, outcome: { state: 'own' } }));
  return { folder: path, config, uncommitted: folder.uncommitted, results: [...gone, ...made, ...taken] };
}

/** Shares in `folders`, and in every other folder below `root` that `.dotrig.toml` lists counterparts for. */
export function share(sharing: Sharing, root: string, folders: readonly string[]): Shared[] {
  const { draft, config } = sharing;
  const has = (folder: string, name: string): boolean => draft.kindOf(join(folder, name)) !== 'absent';
  const recorded = [...config.generated.keys()].flatMap((place) => folderOfPlace(place) ?? []);
  // A plugin's files are for those who install it.
  const isPlugin = (folder: string): boolean => folder !== root && has(folder, PLUGIN_MARK);
  const withOriginals = folders.filter((folder) => ORIGINALS.some((name) => has(folder, name)) && !isPlugin(folder));
  // A package that was bootstrapped by itself has its own `.dotrig.toml`, and a run in that package reads only that
  // file.
  const configOf = (folder: string): ProjectConfig =>
    folder !== root && has(folder, PROJECT_CONFIG_NAME) ? readProjectConfig(folder) : config;
  return [...new Set([...withOriginals, ...recorded])]
    .filter((folder) => isInside(root, folder) && draft.resolve(folder) === folder && draft.kindOf(folder) === 'folder')
    .map((folder) => shareFolder({ ...sharing, config: configOf(folder) }, folder));
}
