// What one client is given of the other's files in a project.
import type { Tree } from '../../engine/tree.ts';
import type { Refusal } from '../../errors.ts';
import type { Table } from '../../formats/config.ts';

/** A counterpart's content, in parts that are compared one by one: a folder's entries, or a table's keys. */
export type Content =
  | { kind: 'tree'; tree: Tree }
  /** `text` is the whole file, for when it is new. */
  | { kind: 'agent'; table: Table; text: string }
  | { kind: 'server'; table: Table };

/** A link, a skill, an agent or an MCP server that stands for one that the other client has. */
export interface Counterpart {
  /** Its path. A server's is that of its config file, `#` and its name. */
  place: string;
  /** The file or folder that it is made from. */
  original: string;
  kind: 'skill' | 'command' | 'agent' | 'MCP server';
  /** Of what it stands for. One link may stand for many skills. */
  names: string[];
  content?: Content;
  /** Why there is no content. */
  why?: string;
  /** Its original cannot be read, so what an earlier run made is left as it is. */
  refusal?: Refusal;
  /** The client has one of this name already, which the project keeps itself. */
  isTaken?: boolean;
  losses?: Loss[];
}

/** What something lacks in Codex, in the words that go between "Codex" and its name. */
interface Loss {
  name: string;
  words: string;
}

export function lossesOf(name: string, all: readonly string[]): Loss[] {
  return all.map((words) => ({ name, words }));
}

export function serverPlace(configFile: string, name: string): string {
  return `${configFile}#${name}`;
}

/** The file, and the server's name if the place is one's. */
export function splitPlace(place: string): { path: string; server?: string } {
  const [, path = place, server] = /^(.*?\/\.codex\/config\.toml)#(.*)$/s.exec(place) ?? [];
  return { path, server };
}

/** Anyone can edit the record, so it is believed only for the places that a counterpart can have. */
const PLACE =
  /^(.*)\/\.(?:(?:agents|claude)\/skills(?:\/[^/]+)?|codex\/(?:skills\/[^/]+|agents\/.+\.toml|config\.toml#.+))$/s;

/** The folder whose counterpart stands at a place. */
export function folderOfPlace(place: string): string | undefined {
  return PLACE.exec(place)?.[1];
}
