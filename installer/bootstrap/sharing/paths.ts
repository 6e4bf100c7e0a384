// Where originals and counterparts lie, relative to a folder of the project.
import { CODEX_CONFIG_FILE, PROJECT_FOLDERS, SHARED_FOLDER } from '../../clients/files.ts';
import { escapeRegExp } from '../../formats/regexp.ts';

export const CLAUDE_SKILLS = `${PROJECT_FOLDERS.claude}/skills`;
export const CLAUDE_AGENTS = `${PROJECT_FOLDERS.claude}/agents`;
export const CLAUDE_COMMANDS = `${PROJECT_FOLDERS.claude}/commands`;
export const SHARED_SKILLS = `${SHARED_FOLDER}/skills`;
/** Converted skills go here. Claude Code never reads this folder, so they cannot hide their originals from it. */
export const CODEX_SKILLS = `${PROJECT_FOLDERS.codex}/skills`;
export const CODEX_AGENTS = `${PROJECT_FOLDERS.codex}/agents`;
export const CODEX_CONFIG = `${PROJECT_FOLDERS.codex}/${CODEX_CONFIG_FILE}`;

const SERVER_PLACE = new RegExp(`^(.*?/${escapeRegExp(CODEX_CONFIG)})#(.*)$`, 's');

/** Anyone can edit `.dotrig.toml`, so an entry in it counts only if it names a place that a counterpart can have. */
const POSSIBLE_PLACES = [
  `${escapeRegExp(CLAUDE_SKILLS)}(?:/[^/]+)?`,
  `${escapeRegExp(SHARED_SKILLS)}(?:/[^/]+)?`,
  `${escapeRegExp(CODEX_SKILLS)}/[^/]+`,
  `${escapeRegExp(CODEX_AGENTS)}/.+\\.toml`,
  `${escapeRegExp(CODEX_CONFIG)}#.+`,
];
const PLACE = new RegExp(`^(.*)/(?:${POSSIBLE_PLACES.join('|')})$`, 's');

export function serverPlace(configFile: string, name: string): string {
  return `${configFile}#${name}`;
}

/** The path of a place, and the server's name if the place is that of an MCP server. */
export function splitPlace(place: string): { path: string; server?: string } {
  const [, path = place, server] = SERVER_PLACE.exec(place) ?? [];
  return { path, server };
}

/** The folder of the project that a place belongs to. */
export function folderOfPlace(place: string): string | undefined {
  return PLACE.exec(place)?.[1];
}
