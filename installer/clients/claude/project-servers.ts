// The MCP servers that the user has added for one project alone, which the client keeps under that project's path.

import { entriesOf, type Table, valueAt } from '../../formats/config.ts';
import { CLAUDE_SERVERS } from './servers.ts';

/** The key of `.claude.json` that holds them. */
export const PROJECTS = 'projects';

/** `state` need hold no other key, so that the rest of a large file stays unparsed. */
export function projectServers(state: Table): { project: string; name: string }[] {
  return entriesOf(state[PROJECTS]).flatMap(([project, entry]) =>
    entriesOf(valueAt(entry, [CLAUDE_SERVERS])).map(([name]) => ({ project, name })),
  );
}
