// Support files: what a client's folder, or a kit's subfolder, holds besides items and settings. `adopt` and `install`
// share this code, so that `install` brings exactly what `adopt` saved.

import { basename, dirname } from 'node:path';
import { SHARED_FOLDER } from '../clients/files.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Client } from '../clients/model.ts';
import type { DraftReader } from '../engine/draft.ts';
import { readContent, textOfTree } from '../engine/tree.ts';
import { grouped } from '../formats/printable.ts';
import { childPath } from '../paths.ts';
import { CLUTTER, holdsAFile, isSkill, MERGED_SETTINGS, SET_ASIDE, STORE } from './layout.ts';
import { namesInSubfolder } from './subfolders.ts';

/** A file, or a folder in skills/ that is no skill. All files below one top-level name form one item, `files/NAME`. */
interface SupportFile {
  id: string;
  /** Below the client's folder, or starting with the shared folder. */
  name: string;
  path: string;
  /** The path of the whole item. */
  top: string;
}

export interface FolderContents {
  supportFiles: SupportFile[];
  /** The names of the client's machine state. */
  state: string[];
  /** What cannot be installed, each with the words for its kind. */
  others: { path: string; why: string }[];
}

const MOST_FILES = 1000;
const OWN_FILES = new Set([STORE, MERGED_SETTINGS, SET_ASIDE, ...CLIENT_IDS.map((id) => `.dotrig-${id}.json`)]);
const TAKES_OVER = /^(?:AGENTS\.override\.md|managed[-_].*|requirements\.toml|.*\.config\.toml)$/i;
const BACKUP = /\.(?:bak|backup|orig|old|swp)\b[^/]*$/;
export const ABOUT_THE_FOLDER = /^(?:README|LICEN[CS]E|CHANGELOG)\b[^/]*$|^\.(?:git|keep|stow)/;

function whyNotInstallable(draft: DraftReader, path: string, isAtTop: boolean): string | undefined {
  const name = basename(path);
  if (name === 'node_modules' || draft.stat(childPath(path, 'pyvenv.cfg')).kind === 'file') return 'installed packages';
  if (CLUTTER.test(name) || BACKUP.test(name)) return 'hidden files and backups';
  if (isAtTop && ABOUT_THE_FOLDER.test(name)) return 'READMEs, licences and git files';
  if (isAtTop && TAKES_OVER.test(name)) return 'files that would override your settings or instructions';
  const { kind } = draft.stat(draft.resolve(path));
  if (kind === 'folder') return draft.stat(childPath(path, '.git')).kind === 'absent' ? undefined : 'git repositories';
  return kind === 'file' ? undefined : 'broken links and special files';
}

/** `isShared` says that `folder` stands for ~/.agents. `admits` is asked before any link is followed. */
export function classifyFolder(
  draft: DraftReader,
  client: Client,
  folder: string,
  { isShared = false, admits = (_link: string): boolean => true } = {},
): FolderContents {
  const contents: FolderContents = { supportFiles: [], state: [], others: [] };
  const parts = client.parts.filter(({ part }) => !isShared || part === 'skills');
  const read = isShared ? [] : namesInSubfolder(client, draft.list(folder)).map((name) => name.toLowerCase());

  /** `found` collects the support files of one item. */
  const visit = (name: string, above: readonly string[], found: string[]): void => {
    const path = childPath(folder, name);
    if (!isShared && client.isMachineState(name)) return void contents.state.push(name);
    if (found.length > MOST_FILES || (draft.stat(path).kind === 'link' && !admits(path))) return;
    const part = parts.find((one) => name.startsWith(`${one.part}/`));
    const real = draft.resolve(path);
    const { kind } = draft.stat(real);
    const isNote = basename(name) === 'README.md' && part?.ending === '.md';
    const isItem =
      part?.ending === undefined ? part && isSkill(draft, path) : kind === 'file' && name.endsWith(part.ending);
    if (isItem && !isNote && !CLUTTER.test(basename(name))) return;
    const why = whyNotInstallable(draft, path, isNote || !name.includes('/'));
    if (why !== undefined) contents.others.push({ path, why });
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
    return OWN_FILES.has(name.toLowerCase()) || read.includes(name.toLowerCase()) || name === SHARED_FOLDER ? [] : name;
  });
  for (const top of tops) {
    const found: string[] = [];
    visit(top, [folder, dirname(childPath(folder, top))].map(draft.resolve), found);
    const inItem = (name: string): string =>
      isShared && !top.startsWith('skills/') ? childPath(SHARED_FOLDER, name) : name;
    if (found.length > MOST_FILES)
      contents.others.push({ path: childPath(folder, top), why: `folders of more than ${grouped(MOST_FILES)} files` });
    else
      contents.supportFiles.push(
        ...found.map((name) => ({
          id: `files/${inItem(top)}`,
          name: inItem(name),
          top: childPath(folder, top),
          path: childPath(folder, name),
        })),
      );
  }
  return contents;
}

/** Whether a text refers to a support file, as in `../../scripts`, `~/.claude/scripts` or `../_shared`. */
function mentions(text: string, { id }: Pick<SupportFile, 'id'>): boolean {
  const name = basename(id);
  return ['../', 'claude/', 'codex/', 'agents/', 'skills/', '_DIR/', '}"/', '}/'].some((lead) =>
    text.includes(lead + name),
  );
}

/** The support files that the files at `paths` refer to, directly or through each other. */
export function neededSupportFiles<One extends { id: string }>(
  draft: DraftReader,
  paths: readonly string[],
  supportFiles: readonly One[],
  pathOf: (supportFile: One) => string,
): One[] {
  const needed = new Set<string>();
  const queue = supportFiles.length > 0 ? [...paths] : [];
  for (const path of queue) {
    // The path is searched too, since a script in `scripts/` needs the rest of that folder.
    const text = `${path}\n${textOfTree(readContent(draft, path))}`;
    const more = supportFiles.filter((supportFile) => !needed.has(supportFile.id) && mentions(text, supportFile));
    for (const { id } of more) needed.add(id);
    queue.push(...more.map(pathOf));
  }
  return supportFiles.filter(({ id }) => needed.has(id));
}
