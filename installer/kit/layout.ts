import { basename, extname } from 'node:path';
import { PLUGIN_MARK } from '../clients/claude/plugins.ts';
import { ALL_CLIENTS } from '../clients/clients.ts';
import { SKILL_FILE } from '../clients/files.ts';
import type { ClientId } from '../clients/ids.ts';
import type { PartFolder } from '../clients/model.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import { limitRepeats } from '../engine/tree.ts';
import { childPath } from '../paths.ts';

/** The client whose subfolder of a kit also serves the other client, unless that has its own version of an item. */
export const PRIMARY_CLIENT: ClientId = 'claude';

/** Where the built-in kit is copied to, inside each client's folder. */
export const STORE = 'dotrig';

/** What settings.json links to. It holds the user's settings too, and so lies outside the store. */
export const MERGED_SETTINGS = 'merged.settings.json';

/** Where a displaced file of the user's is restored to if they have since put another file at its path. */
export const SET_ASIDE = 'dotrig-set-aside';

/** In a kit: one folder for each system or host that differs. */
export const OVERLAYS = 'overlays';

/** A kit declares the MCP servers of both clients in this file. */
export const SERVERS_FILE = 'mcp.json';

/** Lists and pins sources, in dotrig's config folder or at the root of a kit. */
export const SOURCES_FILE = 'sources.toml';

/** A source's plugin is installed in skills/. This ending keeps it apart from a skill of the same name. */
export const PLUGIN_ENDING = '.plugin';

export const SKILLS: PartFolder = { part: 'skills', defines: 'skill' };

export const CLUTTER = /^\.|^node_modules$|~$/;

export const SCRIPT = /\.(?:sh|bash|zsh|py|[cm]?js|ts|rb|pl|ps1|cmd|bat)$/;

/** The folders on this machine that a kit is installed into. */
export function installFolders(context: Context): string[] {
  return ALL_CLIENTS.flatMap((client) => [client.folder(context), client.sharedFolder?.(context) ?? []].flat());
}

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
  return visit('', []).filter((name) => part.part === 'hooks' || basename(name) !== 'README.md');
}

export function isSkill(draft: DraftReader, folder: string): boolean {
  return [SKILL_FILE, PLUGIN_MARK].some((name) => draft.stat(childPath(folder, name)).kind !== 'absent');
}

/** `agents/debugger`, for `debugger.md` among the agents. */
export function itemId({ part, ending }: PartFolder, name: string): string {
  const stem = ending === undefined ? name : name.slice(0, name.length - extname(name).length);
  return part === 'hooks' && stem === 'statusline' ? 'statusline' : `${part}/${stem}`;
}

/** Whether an item's id, or its path below a client's folder, names an agent, command, skill, style or plugin. */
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
