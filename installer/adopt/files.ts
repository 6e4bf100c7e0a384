import { isUtf8 } from 'node:buffer';
import { basename, dirname, join } from 'node:path';
import type { Entry } from '../engine/entry.ts';
import { fingerprint, readTree, type Tree, treeOf } from '../engine/tree.ts';
import { Refusal } from '../errors.ts';
import { findSecrets } from '../formats/secrets.ts';
import { importsOf } from '../kit/companions.ts';
import { INSTRUCTIONS_FILE, itemId, listShelf, SHELVES } from '../kit/layout.ts';
import { isInside } from '../paths.ts';
import { BYTES, withoutBlock } from '../targets/block.ts';
import { codexInstructionsFile } from '../targets/codex-instructions.ts';
import { CLAUDE_PLACES } from '../targets/instructions.ts';
import { isEditedCopy } from '../targets/release.ts';
import { sharedSkillsFolder } from '../targets/shelves.ts';
import { isInAStore, keyOf, type Site } from '../targets/site.ts';
import { namesHome, portableText } from './portable.ts';
import { leaveBehind, leaveSecret, type Survey } from './survey.ts';

interface Offer {
  id: string;
  site: Site;
  path: string;
  /** Below the client's folder, and so below its half of the kit. */
  name: string;
  /** Where the content lies, if not behind `path`. */
  source?: string;
  content?: Tree;
}

const SECRET_NAME = /^(\.env(\.(?!example|sample|template).+)?|id_(rsa|ecdsa|ed25519)|.*\.(pem|p12|key))$/;

/** Whether what is at the path is the user's own work, rather than something that dotrig put there. */
function isUsers({ draft, root }: Survey, site: Site, path: string): boolean {
  const real = draft.resolve(path);
  if (isInAStore(site, path)) return isEditedCopy(site, real);
  if (isInside(draft.resolve(root), real)) return false;
  return site.held.entries.get(keyOf(site, path))?.fingerprint !== fingerprint(readTree(draft, path));
}

/** One entry as it may go into the kit, or undefined once the reason against it is noted. */
function vetted(survey: Survey, { id, path }: Offer, name: string, entry: Entry): Entry | undefined {
  const at = join(path, name);
  const refuse = (why: string, fix: string): undefined => leaveBehind(survey, id, at, why, fix);
  if (basename(at) === '.git') return refuse('it is a git repository of its own', 'Clone it on each machine.');
  if (entry.kind === 'special') return refuse('it is not a regular file', 'Move it away, then adopt again.');
  if (entry.kind === 'link' && (entry.target.startsWith('/') || !isInside(path, join(dirname(at), entry.target)))) {
    return refuse('this link leads out of its folder', 'Put the file itself there, then adopt again.');
  }
  if (entry.kind !== 'file') return entry;
  const text = entry.content.toString();
  const [secret] = SECRET_NAME.test(basename(at)) ? [{ kind: 'by its name', line: undefined }] : findSecrets(text);
  if (secret && !survey.isNamed(id)) {
    const fix = `Take the secret out and adopt again. If it is none, name the item: --only ${id}.`;
    return leaveSecret(survey, id, at, `it seems to hold a secret (${secret.kind})`, fix, secret.line);
  }
  if (!namesHome(survey.context, text)) return entry;
  const portable = isUtf8(entry.content) ? portableText(survey.context, at, text) : undefined;
  if (portable !== undefined) return { ...entry, content: Buffer.from(portable) };
  return refuse("it holds this machine's home path", 'Have it read $HOME instead, then adopt again.');
}

function portableContent(survey: Survey, offer: Offer): Tree | undefined {
  const { draft } = survey;
  const content = new Map<string, Entry>();
  try {
    for (const [name, entry] of offer.content ?? readTree(draft, draft.resolve(offer.source ?? offer.path))) {
      if (name.split('/').includes('__pycache__')) continue;
      const portable = vetted(survey, offer, name, entry);
      if (!portable) return undefined;
      content.set(name, portable);
    }
    return content;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return leaveBehind(survey, offer.id, error.place?.path ?? offer.path, error.message, error.next);
  }
}

/** A skill or an instruction file that both clients have alike goes into the kit once. */
function destinationOf(survey: Survey, { site, name }: Offer, content: Tree): string {
  const { draft, halves, files } = survey;
  const isInstructions = name === INSTRUCTIONS_FILE.codex;
  const shared = join(halves.claude, isInstructions ? INSTRUCTIONS_FILE.claude : name);
  if (site.client === 'claude' || !(isInstructions || name.startsWith('skills/')))
    return join(halves[site.client], name);
  const other = files.find(({ destination }) => destination === shared)?.content ?? readTree(draft, shared);
  return fingerprint(other) === fingerprint(content) ? shared : join(halves.codex, name);
}

/** Makes the offer a candidate, with all that it imports. Returns false, with the reason noted, if it cannot go. */
export function offerFile(survey: Survey, offer: Offer): boolean {
  const { draft, files } = survey;
  const { id, site, path, name } = offer;
  if (files.some(({ paths }) => paths.includes(path))) return true;
  const content = portableContent(survey, offer);
  if (!content) return false;
  const destination = destinationOf(survey, offer, content);
  const twin = files.find((file) => file.destination === destination);
  const inKit = twin?.content ?? readTree(draft, destination);
  const isEditOfIt = !twin && site.held.entries.has(keyOf(site, path));
  if (inKit.size > 0 && fingerprint(inKit) !== fingerprint(content) && !isEditOfIt) {
    leaveBehind(survey, id, path, 'the kit has a different file of this name', 'Merge the two, then adopt again.');
    return false;
  }
  if (twin) return twin.paths.push(path) > 0;
  const count = files.push({ id, paths: [path], destination, content });
  if (
    site.client === 'codex' ||
    !/^(?!agents|commands|skills|output-styles).*\.md$/.test(name) ||
    offerImports(survey, offer)
  )
    return true;
  files.length = count - 1;
  return false;
}

/** The client resolves an import beside the real file, which will be the kit's. */
function offerImports(survey: Survey, { id, site, path, name, source = path }: Offer): boolean {
  const { draft } = survey;
  const { inside, escapes } = importsOf(draft, site.folder, { name, path: source });
  const isFile = (file: string): boolean => draft.outline(draft.resolve(file)).kind === 'file';
  const stuck = inside
    .filter((imported) => isFile(imported.path) && isUsers(survey, site, imported.path))
    .find((imported) => {
      const place = join(site.folder, imported.name);
      const isPlaceTaken = isFile(place) && draft.resolve(place) !== draft.resolve(imported.path);
      return isPlaceTaken || !offerFile(survey, { id, site, path: place, name: imported.name, source: imported.path });
    });
  const lost = escapes[0] ?? stuck?.name;
  if (lost !== undefined)
    leaveBehind(
      survey,
      id,
      path,
      `it imports ${lost}, which cannot go with it`,
      'Import that by a ~/ path, then adopt again.',
    );
  return lost === undefined;
}

/** Codex's file may be the user's text with dotrig's block after it. */
function offerCodexInstructions(survey: Survey, site: Site): void {
  const path = codexInstructionsFile(site);
  const entry = survey.draft.entry(survey.draft.resolve(path));
  const block = site.held.block?.file === basename(path) ? site.held.block : undefined;
  if (entry.kind !== 'file' || (!block && !isUsers(survey, site, path))) return;
  const own = block ? Buffer.from(withoutBlock(entry.content.toString(BYTES), block), BYTES) : entry.content;
  if (own.toString().trim() === '') return;
  offerFile(survey, {
    id: 'instructions',
    site,
    path,
    name: INSTRUCTIONS_FILE.codex,
    content: treeOf({ ...entry, content: own }),
  });
}

export function offerIfUsers(survey: Survey, offer: Offer): void {
  const { draft } = survey;
  const isThere = ['file', 'folder'].includes(draft.outline(draft.resolve(offer.path)).kind);
  if (isThere && isUsers(survey, offer.site, offer.path)) offerFile(survey, offer);
}

export function surveyFiles(survey: Survey, site: Site): void {
  const { draft } = survey;
  if (site.client === 'codex') offerCodexInstructions(survey, site);
  else
    offerIfUsers(survey, {
      id: 'instructions',
      site,
      path: join(site.folder, INSTRUCTIONS_FILE.claude),
      name: INSTRUCTIONS_FILE.claude,
    });
  for (const shelf of SHELVES[site.client]) {
    const isShared = site.client === 'codex' && shelf.part === 'skills';
    for (const folder of [...(isShared ? [sharedSkillsFolder(site)] : []), join(site.folder, shelf.folder)]) {
      for (const file of listShelf(draft, folder, shelf)) {
        const name = join(shelf.folder, file);
        const isKitsOwn = CLAUDE_PLACES.includes(name) || (shelf.part !== 'hooks' && basename(file) === 'README.md');
        if (!isKitsOwn) offerIfUsers(survey, { id: itemId(shelf, file), site, path: join(folder, file), name });
      }
    }
  }
}
