// What a client's folder, or its half of a kit, holds besides items and settings. `adopt` and `install` both sort it
// here, so that what the one carries the other brings.

import { basename, dirname } from 'node:path';
import type { Client } from '../clients/model.ts';
import type { DraftReader } from '../engine/draft.ts';
import { readContent, textOfTree } from '../engine/tree.ts';
import { grouped } from '../formats/printable.ts';
import { childPath } from '../paths.ts';
import { namesInHalf } from './halves.ts';
import { CLUTTER, holdsAFile, isSkill, MERGED_SETTINGS, SET_ASIDE, SHARED_FOLDER, STORE } from './layout.ts';

/** A file, or a folder among the skills. All below one name at the top, or at the top of a part, are one item. */
export interface Helper {
  id: string;
  /** Below the client's folder, or starting with the shared folder. */
  name: string;
  path: string;
  /** The path of the whole item. */
  top: string;
}

export interface Sorted {
  helpers: Helper[];
  /** The names of the client's machine state. */
  state: string[];
  /** What is neither, each with the reason that it cannot be installed. */
  others: { path: string; why: string }[];
}

const MOST_FILES = 1000;
const DOTRIGS_OWN = new Set([STORE, MERGED_SETTINGS, SET_ASIDE, '.dotrig-claude.json', '.dotrig-codex.json']);
const TAKES_OVER = /^(?:AGENTS\.override\.md|managed[-_].*|requirements\.toml|.*\.config\.toml)$/i;
const BACKUP = /\.(?:bak|backup|orig|old|swp)\b[^/]*$/;
export const ABOUT_THE_FOLDER = /^(?:README|LICEN[CS]E|CHANGELOG)\b[^/]*$|^\.(?:git|keep|stow)/;

function whyNoHelper(draft: DraftReader, path: string, isAtTop: boolean): string | undefined {
  const name = basename(path);
  if (name === 'node_modules' || draft.stat(childPath(path, 'pyvenv.cfg')).kind === 'file') return 'installed packages';
  if (CLUTTER.test(name) || BACKUP.test(name)) return 'hidden files and backups';
  if (isAtTop && ABOUT_THE_FOLDER.test(name)) return 'notes about the folder';
  if (isAtTop && TAKES_OVER.test(name)) return 'files that would override or upset the settings';
  const { kind } = draft.stat(draft.resolve(path));
  if (kind === 'folder') return draft.stat(childPath(path, '.git')).kind === 'absent' ? undefined : 'git repositories';
  return kind === 'file' ? undefined : 'broken links and special files';
}

/** `isShared` says that `folder` stands for ~/.agents. `admits` is asked before any link is followed. */
export function sortFolder(
  draft: DraftReader,
  client: Client,
  folder: string,
  { isShared = false, admits = (_link: string): boolean => true } = {},
): Sorted {
  const sorted: Sorted = { helpers: [], state: [], others: [] };
  const parts = client.parts.filter(({ part }) => !isShared || part === 'skills');
  const read = isShared ? [] : namesInHalf(client, draft.list(folder)).map((name) => name.toLowerCase());

  /** `found` gathers the helpers below one name. */
  const visit = (name: string, above: readonly string[], found: string[]): void => {
    const path = childPath(folder, name);
    if (!isShared && client.isMachineState(name)) return void sorted.state.push(name);
    if (found.length > MOST_FILES || (draft.stat(path).kind === 'link' && !admits(path))) return;
    const part = parts.find((one) => name.startsWith(`${one.part}/`));
    const real = draft.resolve(path);
    const { kind } = draft.stat(real);
    const isNote = basename(name) === 'README.md' && part?.ending === '.md';
    const isItem =
      part?.ending === undefined ? part && isSkill(draft, path) : kind === 'file' && name.endsWith(part.ending);
    if (isItem && !isNote && !CLUTTER.test(basename(name))) return;
    const why = whyNoHelper(draft, path, isNote || !name.includes('/'));
    if (why !== undefined) sorted.others.push({ path, why });
    // Codex passes over a SKILL.md that is a link, so a folder among the skills is linked whole.
    else if (kind === 'file' || part?.part === 'skills') found.push(...(holdsAFile(draft, real) ? [name] : []));
    else if (!above.includes(real))
      for (const child of draft.list(path)) visit(childPath(name, child), [...above, real], found);
  };

  const tops = draft.list(folder).flatMap((name) => {
    const path = childPath(folder, name);
    const isPart = parts.some(({ part }) => part === name);
    if (isPart && draft.stat(path).kind === 'link' && !admits(path)) return [];
    if (isPart && draft.kindOf(path) === 'folder') return draft.list(path).map((child) => childPath(name, child));
    return DOTRIGS_OWN.has(name.toLowerCase()) || read.includes(name.toLowerCase()) || name === SHARED_FOLDER
      ? []
      : name;
  });
  for (const top of tops) {
    const found: string[] = [];
    visit(top, [folder, dirname(childPath(folder, top))].map(draft.resolve), found);
    const inItem = (name: string): string =>
      isShared && !top.startsWith('skills/') ? childPath(SHARED_FOLDER, name) : name;
    if (found.length > MOST_FILES)
      sorted.others.push({ path: childPath(folder, top), why: `folders of more than ${grouped(MOST_FILES)} files` });
    else
      sorted.helpers.push(
        ...found.map((name) => ({
          id: `files/${inItem(top)}`,
          name: inItem(name),
          top: childPath(folder, top),
          path: childPath(folder, name),
        })),
      );
  }
  return sorted;
}

/** Whether a text reaches for a helper: as `../../scripts`, `~/.claude/scripts`, or `../_shared` among the skills. */
function mentions(text: string, { id }: Pick<Helper, 'id'>): boolean {
  const name = basename(id);
  return ['../', 'claude/', 'codex/', 'agents/', 'skills/', '_DIR/', '}"/', '}/'].some((lead) =>
    text.includes(lead + name),
  );
}

/** Those of the helpers that the files at `paths` need, and that these need in turn. */
export function neededHelpers<One extends { id: string }>(
  draft: DraftReader,
  paths: readonly string[],
  helpers: readonly One[],
  pathOf: (helper: One) => string,
): One[] {
  const needed = new Set<string>();
  const queue = helpers.length > 0 ? [...paths] : [];
  for (const path of queue) {
    // A script that lies among helpers needs those around it.
    const text = `${path}\n${textOfTree(readContent(draft, path))}`;
    const more = helpers.filter((helper) => !needed.has(helper.id) && mentions(text, helper));
    for (const { id } of more) needed.add(id);
    queue.push(...more.map(pathOf));
  }
  return helpers.filter(({ id }) => needed.has(id));
}
