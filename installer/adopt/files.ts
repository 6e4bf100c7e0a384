import { basename, join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { fingerprint, isAsWritten, readTree, type Tree, treeOf } from '../engine/tree.ts';
import { isDefinition, itemId, listItems, SHARED_HALF } from '../kit/layout.ts';
import { importsOf } from '../kit/referenced-files.ts';
import { isInside } from '../paths.ts';
import { BYTES, withoutBlock } from '../targets/block.ts';
import { type ClientFolder, previousAt } from '../targets/client-folder.ts';
import { usersLinkOf } from '../targets/compare/codex-instructions.ts';
import { isClaudePlace } from '../targets/compare/instructions.ts';
import { INSTALLERS } from '../targets/installers.ts';
import { isEditedCopy, isInAStore } from '../targets/stores.ts';
import { type Offer, portableContent } from './portability.ts';
import { boundToKit, leaveBehind, type Survey } from './survey.ts';

/** Whether what is at the path is the user's own work, rather than something that dotrig put there. */
function isUsers({ draft, root }: Survey, owner: ClientFolder, path: string): boolean {
  const real = draft.resolve(path);
  if (isInAStore(owner, path)) return isEditedCopy(owner, real);
  if (isInside(draft.resolve(root), real)) return false;
  return !isAsWritten(readTree(draft, path), previousAt(owner, path)?.fingerprint);
}

/** A skill or an instruction file that both clients have alike goes into the kit once. */
function destinationOf(survey: Survey, { owner, name }: Offer, content: Tree): string {
  const { draft, halfOf, files } = survey;
  const own = join(halfOf(owner.client.id), name);
  const isInstructions = name === owner.client.instructionsFile;
  const shared = join(halfOf(SHARED_HALF), isInstructions ? CLIENTS[SHARED_HALF].instructionsFile : name);
  if (owner.client.id === SHARED_HALF || !(isInstructions || name.startsWith('skills/'))) return own;
  const other = files.get(shared)?.content ?? readTree(draft, boundToKit(survey, shared));
  return fingerprint(other) === fingerprint(content) ? shared : own;
}

/** Whether the offer is an edit of the kit's own file. A copy shows whether that file has moved on meanwhile. */
function isEditOf(inKit: Tree, { owner, path }: Offer): boolean {
  const written = previousAt(owner, path)?.fingerprint;
  return written !== undefined && (written.startsWith('link:') || isAsWritten(inKit, written));
}

/** Instructions, rules and what they import. */
function mayImport({ owner, name }: Offer): boolean {
  return owner.client.expandsImports && name.endsWith('.md') && !isDefinition(name);
}

/** Forgets all but the first `count` candidates. */
function withdrawAfter({ files, fileAt }: Survey, count: number): void {
  for (const { destination, paths } of [...files.values()].slice(count)) {
    files.delete(destination);
    for (const path of paths) fileAt.delete(path);
  }
}

/** Makes the offer a candidate, with all that it imports. Returns false, with the reason noted, if it cannot go. */
function offerFile(survey: Survey, offer: Offer): boolean {
  const { draft, files, fileAt } = survey;
  const { id, path } = offer;
  if (fileAt.has(path)) return true;
  const content = portableContent(survey, offer);
  if (!content) return false;
  const destination = boundToKit(survey, destinationOf(survey, offer, content));
  const twin = files.get(destination);
  const inKit = twin?.content ?? readTree(draft, destination);
  const differs = inKit.size > 0 && fingerprint(inKit) !== fingerprint(content);
  if (differs && (twin || !isEditOf(inKit, offer))) {
    leaveBehind(survey, id, path, 'the kit has a different file of this name', 'Merge the two, then adopt again.');
    return false;
  }
  const count = files.size;
  const candidate = twin ?? { id, paths: [], destination, content };
  candidate.paths.push(path);
  files.set(destination, candidate);
  fileAt.set(path, candidate);
  if (twin || !mayImport(offer)) return true;

  const stuck = offerImports(survey, offer);
  if (stuck === undefined) return true;
  withdrawAfter(survey, count);
  const fix = 'Import that by a ~/ path, then adopt again.';
  leaveBehind(survey, id, path, `it imports ${stuck}, which cannot go with it`, fix);
  return false;
}

/** The client resolves an import beside the real file, which will be the kit's. Returns an import that cannot go. */
function offerImports(survey: Survey, { id, owner, path, name, source = path }: Offer): string | undefined {
  const { draft } = survey;
  const { inside, escapes } = importsOf(draft, owner.path, { name, path: source });
  if (escapes.length > 0) return escapes[0];
  const isFile = (file: string): boolean => draft.stat(draft.resolve(file)).kind === 'file';
  for (const imported of inside.filter((one) => isFile(one.path) && isUsers(survey, owner, one.path))) {
    const place = join(owner.path, imported.name);
    if (isFile(place) && draft.resolve(place) !== draft.resolve(imported.path)) return imported.name;
    const goes = offerFile(survey, { id, owner, path: place, name: imported.name, source: imported.path });
    if (!goes) return imported.name;
  }
  return undefined;
}

/** The file may be the user's text with dotrig's block after it. */
function offerInstructions(survey: Survey, owner: ClientFolder): void {
  const path = INSTALLERS[owner.client.id].instructionsPath(owner);
  const entry = survey.draft.entry(survey.draft.resolve(path));
  const block = owner.previous.block?.file === basename(path) ? owner.previous.block : undefined;
  if (entry.kind !== 'file' || (!block && !isUsers(survey, owner, path))) return;
  // A generated file starts with what the user's link led to, which may be a kit's text.
  const linked = block && usersLinkOf(owner);
  if (linked && !isUsers(survey, owner, linked)) return;
  const own = block ? Buffer.from(withoutBlock(entry.content.toString(BYTES), block), BYTES) : entry.content;
  if (own.toString().trim() === '') return;
  const content = treeOf({ ...entry, content: own });
  offerFile(survey, { id: 'instructions', owner, path, name: owner.client.instructionsFile, content });
}

export function offerIfUsers(survey: Survey, offer: Offer): void {
  const { draft } = survey;
  const isThere = ['file', 'folder'].includes(draft.stat(draft.resolve(offer.path)).kind);
  if (isThere && isUsers(survey, offer.owner, offer.path)) offerFile(survey, offer);
}

export function surveyFiles(survey: Survey, owner: ClientFolder): void {
  const { draft } = survey;
  offerInstructions(survey, owner);
  for (const partFolder of owner.client.parts) {
    const shared = partFolder.part === 'skills' ? owner.client.sharedFolder?.(survey.context) : undefined;
    for (const folder of [shared ?? [], owner.path].flat().map((root) => join(root, partFolder.part))) {
      for (const file of listItems(draft, folder, partFolder)) {
        const name = join(partFolder.part, file);
        const isKitsOwn = isClaudePlace(name) || (partFolder.part !== 'hooks' && basename(file) === 'README.md');
        if (!isKitsOwn) offerIfUsers(survey, { id: itemId(partFolder, file), owner, path: join(folder, file), name });
      }
    }
  }
}
