import { dirname } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import { ancestry, contractHome, expandHome } from '../paths.ts';
import { pathOf, type Site } from './site.ts';

/** Remembers the folders that this run makes for the site's holdings, and removes the `earlier` ones that are empty. */
export function settleFolders(site: Site, earlier: readonly string[]): void {
  const { draft, next } = site;
  const { kit } = site.choices ?? {};
  const places = [
    ...Object.keys(next.entries).map((key) => draft.locate(pathOf(site, key))),
    ...Object.keys(next.configs).map((file) => draft.resolve(pathOf(site, file))),
    ...(kit?.url ? [draft.locate(pathOf(site, kit.path))] : []),
  ];
  const parents = new Set(places.map(dirname));
  const above = new Set([...parents].flatMap(ancestry));
  const made = draft
    .changes()
    .filter((change) => change.kind === 'entry' && change.before.kind === 'absent' && above.has(change.path))
    .map(({ path }) => path);
  next.folders = pruneFolders(site, [...earlier, ...made], above);
}

/** Removes those of the folders that are empty and not `needed`. Returns the others, as a record holds them. */
export function pruneFolders(
  { context, draft }: Pick<Site, 'context' | 'draft'>,
  folders: readonly string[],
  needed: ReadonlySet<string> = new Set(),
): string[] {
  const innermostFirst = [...new Set(folders.map((folder) => expandHome(context.realHome, folder)))].sort().reverse();
  const staying: string[] = [];
  for (const folder of innermostFirst.filter((path) => draft.outline(path).kind === 'folder')) {
    if (!needed.has(folder) && draft.list(folder).length === 0) draft.put(folder, ABSENT, {});
    else staying.unshift(contractHome(context.realHome, folder));
  }
  return staying;
}
