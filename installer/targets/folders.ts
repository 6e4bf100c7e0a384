import { dirname } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import { ancestry, contractHome, expandHome } from '../paths.ts';
import { pathOf, type Site } from './site.ts';

/** Remembers the folders that this run makes for the site's holdings, and removes the `earlier` ones that are empty. */
export function settleFolders(site: Site, earlier: readonly string[]): void {
  const { context, draft, next } = site;
  const held = [...Object.keys(next.entries), ...Object.keys(next.configs)].map((key) => pathOf(site, key));
  const parents = new Set(held.flatMap((path) => [draft.locate(path), draft.resolve(path)].map(dirname)));
  const above = new Set([...parents].flatMap(ancestry));
  const made = draft
    .changes()
    .filter((change) => change.kind === 'entry' && change.before.kind === 'absent' && above.has(change.path))
    .map(({ path }) => path);
  const known = new Set([...earlier.map((folder) => expandHome(context.realHome, folder)), ...made]);
  for (const folder of [...known].sort().reverse()) {
    if (draft.outline(folder).kind !== 'folder') continue;
    if (draft.list(folder).length === 0 && !above.has(folder)) draft.put(folder, ABSENT, {});
    else next.folders.unshift(contractHome(context.realHome, folder));
  }
}
