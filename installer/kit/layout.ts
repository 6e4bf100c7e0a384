import { extname } from 'node:path';
import type { ClientId } from '../clients/clients.ts';
import type { Draft } from '../engine/draft.ts';
import { childPath } from '../paths.ts';
import type { Part } from './parts.ts';

/** A client's folder and a kit's folder for that client have the same layout, so this describes both. */
export interface Shelf {
  part: Part;
  folder: string;
  /** Files with this ending, at any depth; `''` for all files. Without it: folders that hold a SKILL.md. */
  ending?: string;
}

export const SHELVES: Record<ClientId, readonly Shelf[]> = {
  claude: [
    { part: 'agents', folder: 'agents', ending: '.md' },
    { part: 'commands', folder: 'commands', ending: '.md' },
    { part: 'skills', folder: 'skills' },
    { part: 'output-styles', folder: 'output-styles', ending: '.md' },
    { part: 'rules', folder: 'rules', ending: '.md' },
    { part: 'hooks', folder: 'hooks', ending: '' },
  ],
  codex: [
    { part: 'agents', folder: 'agents', ending: '.toml' },
    { part: 'skills', folder: 'skills' },
    { part: 'rules', folder: 'rules', ending: '.rules' },
    { part: 'hooks', folder: 'hooks', ending: '' },
  ],
};

/** Where the built-in kit is copied to, inside each client's folder. */
export const STORE = 'dotrig';

/** Beside the clients' own config files, a kit has this one, which feeds both. */
export const SERVERS_FILE = 'mcp.json';

/** Stow's layouts first, since they hold a `claude/` too. */
export function kitFolderOf(draft: Draft, root: string, name: ClientId | 'agents'): string | undefined {
  const own = name === 'agents' ? ['codex/.agents', 'claude/.agents'] : [name];
  return [`${name}/.${name}`, `${name}/dot-${name}`, ...own, `.${name}`]
    .map((folder) => childPath(root, folder))
    .find((folder) => draft.outline(draft.resolve(folder)).kind === 'folder');
}

/** A folder that has this brings hooks and servers along when it is linked as a skill. */
export const PLUGIN_MARK = '.claude-plugin';

const CLUTTER = /^\.|^(node_modules|__pycache__)$|~$/;

/**
 * The names of what lies on a shelf, relative to it. `admits` is asked before any link is followed.
 */
export function listShelf(draft: Draft, folder: string, { ending }: Shelf, admits = (_link: string) => true): string[] {
  const visit = (name: string, above: readonly string[]): string[] => {
    const path = childPath(folder, name);
    if (draft.outline(path).kind === 'link' && !admits(path)) return [];
    const real = draft.resolve(path);
    const { kind } = draft.outline(real);
    if (kind !== 'folder')
      return kind === 'file' && ending !== undefined && name.endsWith(ending) && name ? [name] : [];
    if (ending === undefined && name !== '') return isSkill(draft, path) ? [name] : [];
    if (above.includes(real)) return [];
    const children = draft.list(path).filter((child) => !CLUTTER.test(child));
    return children.flatMap((child) => visit(childPath(name, child), [...above, real]));
  };
  return visit('', []);
}

function isSkill(draft: Draft, folder: string): boolean {
  return ['SKILL.md', PLUGIN_MARK].some((name) => draft.outline(childPath(folder, name)).kind !== 'absent');
}

/** `agents/debugger`, for `debugger.md` on the shelf of agents. */
export function itemId({ part, ending }: Shelf, name: string): string {
  const stem = ending === undefined ? name : name.slice(0, name.length - extname(name).length);
  return part === 'hooks' && stem === 'statusline' ? 'statusline' : `${part}/${stem}`;
}
