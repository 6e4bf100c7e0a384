import { extname } from 'node:path';
import { PLUGIN_MARK } from '../clients/claude/plugins.ts';
import { ALL_CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { PartFolder } from '../clients/model.ts';
import type { DraftReader } from '../engine/draft.ts';
import { limitRepeats } from '../engine/tree.ts';
import { childPath } from '../paths.ts';

/** This half of a kit serves the other clients too, where theirs has nothing of the kind. */
export const SHARED_HALF: ClientId = 'claude';

/** Where the built-in kit is copied to, inside each client's folder. */
export const STORE = 'dotrig';

/** What settings.json links to. It holds the user's settings too, and so lies outside the store. */
export const MERGED_SETTINGS = 'merged.settings.json';

/** Where a file of the user's goes when it is due back and its place has since been taken by other work of theirs. */
export const SET_ASIDE = 'dotrig-set-aside';

/** The folder that Codex shares with other agents. An item's name starts with it if the item belongs there. */
export const SHARED_FOLDER = '.agents';

/** In a kit: one folder for each system or host that differs. */
export const OVERLAYS = 'overlays';

/** Beside the clients' own config files, a kit has this one, which feeds both. */
export const SERVERS_FILE = 'mcp.json';

/** Lists and pins sources, in dotrig's config folder or at the root of a kit. */
export const SOURCES_FILE = 'sources.toml';

/** A source's plugin stands among the skills. With this ending it does not take the place of a skill of its name. */
export const PLUGIN_ENDING = '.plugin';

export const SKILLS: PartFolder = { part: 'skills', defines: 'skill' };

export const CLUTTER = /^\.|^node_modules$|~$/;

/** The names of the items in a part's folder, relative to it. `admits` is asked before any link is followed. */
export function listItems(
  draft: DraftReader,
  folder: string,
  part: PartFolder,
  admits = (_link: string) => true,
): string[] {
  const { ending } = part;
  const count = limitRepeats(folder);
  const visit = (name: string, above: readonly string[]): string[] => {
    const path = childPath(folder, name);
    if (draft.stat(path).kind === 'link' && !admits(path)) return [];
    const real = draft.resolve(path);
    count(real);
    const { kind } = draft.stat(real);
    if (kind !== 'folder')
      return kind === 'file' && ending !== undefined && name.endsWith(ending) && name ? [name] : [];
    if (ending === undefined && name !== '') return isSkill(draft, path) ? [name] : [];
    if (above.includes(real)) return [];
    const children = draft.list(path).filter((child) => !CLUTTER.test(child));
    return children.flatMap((child) => visit(childPath(name, child), [...above, real]));
  };
  return visit('', []);
}

export function isSkill(draft: DraftReader, folder: string): boolean {
  return ['SKILL.md', PLUGIN_MARK].some((name) => draft.stat(childPath(folder, name)).kind !== 'absent');
}

/** `agents/debugger`, for `debugger.md` among the agents. */
export function itemId({ part, ending }: PartFolder, name: string): string {
  const stem = ending === undefined ? name : name.slice(0, name.length - extname(name).length);
  return part === 'hooks' && stem === 'statusline' ? 'statusline' : `${part}/${stem}`;
}

/** Whether an item's id, or its path below a client's folder, is that of something that the client calls by a name. */
export function isDefinition(name: string): boolean {
  return (
    name.startsWith('plugins/') ||
    ALL_CLIENTS.some(({ parts }) => parts.some(({ part, defines }) => defines && name.startsWith(`${part}/`)))
  );
}

export function holdsAFile(draft: DraftReader, path: string): boolean {
  const { kind } = draft.stat(path);
  return kind === 'folder'
    ? draft.list(path).some((name) => holdsAFile(draft, childPath(path, name)))
    : kind !== 'absent';
}
