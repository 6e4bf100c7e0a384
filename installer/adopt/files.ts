import { join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { SKILL_FILE } from '../clients/files.ts';
import { fingerprint, isAsWritten, NOTHING, readTree, type Tree, textOfTree, treeOf } from '../engine/tree.ts';
import { readFrontmatter } from '../formats/frontmatter.ts';
import { isOnlyOnRequest, readsAlike } from '../kit/convert.ts';
import { isDefinition, SHARED_FOLDER, SHARED_HALF } from '../kit/layout.ts';
import { importsOf } from '../kit/referenced-files.ts';
import { covers } from '../parts.ts';
import { contractHome, isInside } from '../paths.ts';
import { previousAt } from '../targets/client-folder.ts';
import { isInPlace, isUsers, type Offer } from './machine.ts';
import { portableContent } from './portability.ts';
import { boundToKit, type FileCandidate, leaveBehind, type Survey } from './survey.ts';
import { copyMadeOf, versionOfFile } from './versions.ts';

/** Whether Codex reads a skill from Claude Code's half as it lies, and so would get just what it has today. */
function servesBoth(content: Tree): boolean {
  const skill = content.get(SKILL_FILE);
  const prompt = skill?.kind === 'file' ? readFrontmatter(skill.content.toString()) : undefined;
  return !prompt || (readsAlike(prompt, { skillFolder: '' }) && !isOnlyOnRequest(prompt));
}

/** A skill or an instruction file that both clients have alike goes into the kit once. */
function placeInKit(survey: Survey, offer: Offer, content: Tree): Pick<FileCandidate, 'destination' | 'content'> {
  const { draft, halfOf, files } = survey;
  const { owner, name, path } = offer;
  const at = (destination: string): Pick<FileCandidate, 'destination' | 'content'> => ({ destination, content });
  const earlier = versionOfFile(survey, offer, owner.client.id);
  if (earlier && earlier.part !== 'instructions') return at(earlier.source);
  if (name.startsWith(`${SHARED_FOLDER}/`)) return at(join(halfOf('agents'), name.slice(SHARED_FOLDER.length)));
  const own = join(halfOf(owner.client.id), name);
  const isInstructions = name === owner.client.instructionsFile;
  if (owner.client.id === SHARED_HALF || !(isInstructions || name.startsWith('skills/'))) return at(own);
  const shared = join(halfOf(SHARED_HALF), isInstructions ? CLIENTS[SHARED_HALF].instructionsFile : name);
  const isTwin =
    fingerprint(files.get(shared)?.content ?? readTree(draft, boundToKit(survey, shared))) === fingerprint(content);
  if (isTwin && (isInstructions || content.has(SKILL_FILE)) && servesBoth(content)) return at(shared);
  // Only there does a path that climbs out of skills/ still lead to the shared folder's helpers.
  const climbs = !isInside(owner.path, path) && textOfTree(content).includes('../../');
  return at(climbs ? join(halfOf('agents'), name) : own);
}

/** Whether the kit has all of the candidate since an earlier run. */
export function isCopied({ draft }: Survey, { offers, destination, content }: FileCandidate): boolean {
  const versions = [fingerprint(readTree(draft, destination)), ...offers.map(copyMadeOf)];
  return versions.every((version) => version === fingerprint(content));
}

/** Whether the offer is an edit of the kit's own file. A copy shows whether that file has moved on meanwhile. */
function isEditOf(inKit: Tree, offer: Offer): boolean {
  const written = copyMadeOf(offer) ?? previousAt(offer.owner, offer.path)?.fingerprint;
  return written !== undefined && (written.startsWith('link:') || isAsWritten(inKit, written));
}

/** Instructions, rules and what they import. */
function mayImport({ owner, name, id }: Offer): boolean {
  return owner.client.expandsImports && name.endsWith('.md') && !isDefinition(name) && !covers('files', id);
}

/** Forgets all but the first `count` candidates. */
function withdrawAfter({ files, fileAt }: Survey, count: number): void {
  for (const { destination, offers } of [...files.values()].slice(count)) {
    files.delete(destination);
    for (const { path } of offers) fileAt.delete(path);
  }
}

/** What the kit gets for the offer. A file that lies elsewhere in the kit's repository stays there, and gets a link. */
function entryFor(survey: Survey, offer: Offer): Pick<FileCandidate, 'destination' | 'content'> | undefined {
  const { draft, root } = survey;
  const real = draft.resolve(offer.source ?? offer.path);
  if (!isInside(draft.resolve(root), real)) {
    const content = portableContent(survey, offer);
    return content && placeInKit(survey, offer, content);
  }
  const isShared = offer.name.startsWith(`${SHARED_FOLDER}/`);
  const destination = isShared
    ? placeInKit(survey, offer, NOTHING).destination
    : join(survey.halfOf(offer.owner.client.id), offer.name);
  // The kit's reader has said why it passes over such a file.
  if (draft.resolve(destination) === real) return undefined;
  return { destination, content: treeOf(draft.linkTo(destination, real)) };
}

/** Makes the offer a candidate, with all that it imports. Returns false, with the reason noted, if it cannot go. */
export function offerFile(survey: Survey, offer: Offer): boolean {
  const { draft, files, fileAt } = survey;
  const { id, path } = offer;
  if (fileAt.has(path)) return true;
  if (isInPlace(survey, offer)) return survey.inPlace.push(offer) > 0;
  const entry = entryFor(survey, offer);
  if (!entry) return false;
  const { content } = entry;
  const destination = boundToKit(survey, entry.destination);
  const twin = files.get(destination);
  const inKit = twin?.content ?? readTree(draft, destination);
  const isDropped = inKit.size === 0 && survey.isInUse && copyMadeOf(offer) !== undefined;
  const isBehind =
    inKit.size > 0 && copyMadeOf(offer) === fingerprint(content) && fingerprint(inKit) !== fingerprint(content);
  if ((isDropped || isBehind) && !twin && !survey.isNamed(id)) {
    const [what, how] = isDropped
      ? ['dropped', 'Delete yours too']
      : ['changed', `Copy ${contractHome(survey.context.home, destination)} over yours`];
    leaveBehind(
      survey,
      id,
      path,
      `the kit has ${what} this since it was adopted`,
      `${how}, or save yours again with --only ${id}.`,
    );
    return false;
  }
  const differs = inKit.size > 0 && fingerprint(inKit) !== fingerprint(content);
  if (differs && (twin || !(isEditOf(inKit, offer) || survey.isNamed(id)))) {
    const fix = twin
      ? 'Merge the two, then adopt again.'
      : `Merge the two, or save this one over it with --only ${id}.`;
    leaveBehind(survey, id, path, 'the kit has a different file of this name', fix);
    return false;
  }
  const count = files.size;
  const candidate: FileCandidate = twin ?? { id, offers: [offer], destination, content };
  if (twin) twin.offers.push(offer);
  files.set(destination, candidate);
  fileAt.set(path, candidate);
  if (twin || !mayImport(offer) || content.get('')?.kind === 'link') return true;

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
  const isFile = (file: string): boolean => draft.kindOf(file) === 'file';
  for (const imported of inside.filter((one) => isFile(one.path) && isUsers(owner, one.path))) {
    const place = join(owner.path, imported.name);
    if (isFile(place) && draft.resolve(place) !== draft.resolve(imported.path)) return imported.name;
    const goes = offerFile(survey, { id, owner, path: place, name: imported.name, source: imported.path });
    if (!goes) return imported.name;
  }
  return undefined;
}
