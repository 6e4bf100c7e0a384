import { type FileView, type Listing, listFolder } from '../disk/view.ts';
import { childPath } from '../paths.ts';

/** `entries` is missing for a folder that cannot be listed. */
export type FolderVisitor = (folder: string, entries: Listing | undefined) => void;

/** Walks a real folder breadth first, by name: never through a link, nor into `node_modules` or a dot-folder. */
export function walk(disk: FileView, root: string, visit: FolderVisitor): void {
  for (let level = [root]; level.length > 0; ) {
    const next: string[] = [];
    for (const folder of level) {
      const entries = listFolder(disk, folder);
      visit(folder, entries);
      const names: string[] = [];
      for (const entry of entries ?? []) {
        if (entry.isDirectory() && entry.name[0] !== '.' && entry.name !== 'node_modules') names.push(entry.name);
      }
      for (const name of names.sort()) next.push(childPath(folder, name));
    }
    level = next;
  }
}
