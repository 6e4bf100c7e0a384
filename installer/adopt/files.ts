// Decides where in the kit each file of the user's goes, and whether it may replace what is there.

import { join } from 'node:path';
import { isOnlyOnRequest } from '../clients/claude/skill-overrides.ts';
import { CLIENTS } from '../clients/clients.ts';
import { SHARED_FOLDER, SKILL_FILE } from '../clients/files.ts';
import { fingerprint, isAsWritten, NOTHING, readTree, type Tree, textOfTree, treeOf } from '../engine/tree.ts';
import { readFrontmatter } from '../formats/frontmatter.ts';
import { readsAlike } from '../kit/convert.ts';
import { isDefinition, PRIMARY_CLIENT } from '../kit/layout.ts';
import { importsOf } from '../kit/referenced-files.ts';
import { covers } from '../parts.ts';
import { contractHome, isInside } from '../paths.ts';
import { previousAt } from '../targets/client-folder.ts';
import { checkedKitPath, type FileCandidate, leaveBehind, type Scan } from './candidates.ts';
import { portableContent } from './file-checks.ts';
import { isInPlace, isUsers, type LocalFile } from './machine.ts';
import { copyMadeOf, versionOfFile } from './versions.ts';

/** Whether Codex would get this skill from claude/ unconverted, and so exactly as it has it today. */
function servesBoth(content: Tree): boolean {
  const skill = content.get(SKILL_FILE);
  const prompt = skill?.kind === 'file' ? readFrontmatter(skill.content.toString()) : undefined;
  return !prompt || (readsAlike(prompt, { skillFolder: '' }) && !isOnlyOnRequest(prompt));
}

/** A skill or an instruction file that both clients have alike goes into the kit once. */
function placeInKit(scan: Scan, local: LocalFile, content: Tree): Pick<FileCandidate, 'destination' | 'content'> {
  const { draft, subfolderOf, files } = scan;
  const { owner, name, path } = local;
  const at = (destination: string): Pick<FileCandidate, 'destination' | 'content'> => ({ destination, content });
  const earlier = versionOfFile(scan, local, owner.client.id);
  if (earlier && earlier.part !== 'instructions') return at(earlier.source);
  if (name.startsWith(`${SHARED_FOLDER}/`)) return at(join(subfolderOf('agents'), name.slice(SHARED_FOLDER.length)));
  const own = join(subfolderOf(owner.client.id), name);
  const isInstructions = name === owner.client.instructionsFile;
  if (owner.client.id === PRIMARY_CLIENT || !(isInstructions || name.startsWith('skills/'))) return at(own);
  const shared = join(subfolderOf(PRIMARY_CLIENT), isInstructions ? CLIENTS[PRIMARY_CLIENT].instructionsFile : name);
  const isTwin =
    fingerprint(files.get(shared)?.content ?? readTree(draft, checkedKitPath(scan, shared))) === fingerprint(content);
  if (isTwin && (isInstructions || content.has(SKILL_FILE)) && servesBoth(content)) return at(shared);
  // A `../../` path to other files in ~/.agents works only if the skill stays in the kit's folder for ~/.agents.
  const climbs = !isInside(owner.path, path) && textOfTree(content).includes('../../');
  return at(climbs ? join(subfolderOf('agents'), name) : own);
}

/** Whether an earlier run has copied this content to the kit already. */
export function isCopied({ draft }: Scan, { locals, destination, content }: FileCandidate): boolean {
  const versions = [fingerprint(readTree(draft, destination)), ...locals.map(copyMadeOf)];
  return versions.every((version) => version === fingerprint(content));
}

/** Whether the file is an edit of the kit's version, and the kit's version has not changed since. */
function isEditOf(inKit: Tree, local: LocalFile): boolean {
  const written = copyMadeOf(local) ?? previousAt(local.owner, local.path)?.fingerprint;
  return written !== undefined && (written.startsWith('link:') || isAsWritten(inKit, written));
}

/** Instructions, rules and what they import. */
function mayImport({ owner, name, id }: LocalFile): boolean {
  return owner.client.expandsImports && name.endsWith('.md') && !isDefinition(name) && !covers('files', id);
}

/** Forgets all but the first `count` candidates. */
function withdrawAfter({ files, fileAt }: Scan, count: number): void {
  for (const { destination, locals } of [...files.values()].slice(count)) {
    files.delete(destination);
    for (const { path } of locals) fileAt.delete(path);
  }
}

/** What the kit gets for the file. One that lies elsewhere in the kit's repository stays there, and gets a link. */
function entryFor(scan: Scan, local: LocalFile): Pick<FileCandidate, 'destination' | 'content'> | undefined {
  const { draft, root } = scan;
  const real = draft.resolve(local.source ?? local.path);
  if (!isInside(draft.resolve(root), real)) {
    const content = portableContent(scan, local);
    return content && placeInKit(scan, local, content);
  }
  const isShared = local.name.startsWith(`${SHARED_FOLDER}/`);
  const destination = isShared
    ? placeInKit(scan, local, NOTHING).destination
    : join(scan.subfolderOf(local.owner.client.id), local.name);
  // The file is in the kit already, and reading the kit has reported why it is not installed.
  if (draft.resolve(destination) === real) return undefined;
  return { destination, content: treeOf(draft.linkTo(destination, real)) };
}

/** Makes the file a candidate, with all that it imports. Returns false, and records why, if it cannot be adopted. */
export function considerFile(scan: Scan, local: LocalFile): boolean {
  const { draft, files, fileAt } = scan;
  const { id, path } = local;
  if (fileAt.has(path)) return true;
  if (isInPlace(scan, local)) {
    scan.inPlace.push(local);
    return true;
  }
  const entry = entryFor(scan, local);
  if (!entry) return false;
  const { content } = entry;
  const destination = checkedKitPath(scan, entry.destination);
  const twin = files.get(destination);
  const inKit = twin?.content ?? readTree(draft, destination);
  const isDropped = inKit.size === 0 && scan.isInUse && copyMadeOf(local) !== undefined;
  const isBehind =
    inKit.size > 0 && copyMadeOf(local) === fingerprint(content) && fingerprint(inKit) !== fingerprint(content);
  if ((isDropped || isBehind) && !twin && !scan.isNamed(id)) {
    const [what, how] = isDropped
      ? ['dropped', 'Delete yours too']
      : ['changed', `Copy ${contractHome(scan.context.home, destination)} over yours`];
    leaveBehind(
      scan,
      id,
      path,
      `the kit has ${what} this since it was adopted`,
      `${how}, or save yours again with --only ${id}.`,
    );
    return false;
  }
  const differs = inKit.size > 0 && fingerprint(inKit) !== fingerprint(content);
  if (differs && (twin || !(isEditOf(inKit, local) || scan.isNamed(id)))) {
    const fix = twin ? 'Merge the two, then adopt again.' : `Merge the two, or overwrite the kit's with --only ${id}.`;
    leaveBehind(scan, id, path, 'the kit has a different file of this name', fix);
    return false;
  }
  const count = files.size;
  const candidate: FileCandidate = twin ?? { id, locals: [local], destination, content };
  if (twin) twin.locals.push(local);
  files.set(destination, candidate);
  fileAt.set(path, candidate);
  if (twin || !mayImport(local) || content.get('')?.kind === 'link') return true;

  const stuck = considerImports(scan, local);
  if (stuck === undefined) return true;
  withdrawAfter(scan, count);
  const fix = 'Change that import to a ~/ path, then adopt again.';
  leaveBehind(scan, id, path, `it imports ${stuck}, which cannot go into the kit`, fix);
  return false;
}

/**
 * The client resolves imports beside the real file, which will be the kit's. Returns an import that cannot be adopted.
 */
function considerImports(scan: Scan, { id, owner, path, name, source = path }: LocalFile): string | undefined {
  const { draft } = scan;
  const { inside, escapes } = importsOf(draft, owner.path, { name, path: source });
  if (escapes.length > 0) return escapes[0];
  const isFile = (file: string): boolean => draft.kindOf(file) === 'file';
  for (const imported of inside.filter((one) => isFile(one.path) && isUsers(owner, one.path))) {
    const place = join(owner.path, imported.name);
    if (isFile(place) && draft.resolve(place) !== draft.resolve(imported.path)) return imported.name;
    const goes = considerFile(scan, { id, owner, path: place, name: imported.name, source: imported.path });
    if (!goes) return imported.name;
  }
  return undefined;
}
