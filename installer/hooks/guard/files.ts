import { basename } from 'node:path';
import { isFolder, statOf } from '../../disk/real.ts';
import { isSamePath } from '../../disk/spelling.ts';
import { contractHome } from '../../paths.ts';
import { isKnown, shown, UNSET, WHOLE_TREE } from '../shell/marks.ts';
import type { FileChange } from './changes.ts';
import {
  holdsSecret,
  isDisk,
  isDisposableGitData,
  isEnvFile,
  isInGitFolder,
  isOperatingSystem,
  isScratch,
  isSecret,
  isTemplate,
  vitalRole,
} from './places.ts';
import type { Denial, GuardPolicy } from './policy.ts';
import { emptiedFolder, matchingPaths, removedPaths, writtenPaths } from './targets.ts';

type ChangeOf<Kind> = Extract<FileChange, { kind: Kind }>;

const ASK = 'If it is really wanted, ask the user to run it.';

function named(path: string, { homes }: GuardPolicy): string {
  return shown(homes.reduce((shortened, home) => contractHome(home, shortened), path));
}

/** An exception for a path holds however the path is reached. */
function reached(path: string, spellings: (path: string) => string[], policy: GuardPolicy): string[] {
  return matchingPaths(path).flatMap((match) => {
    const paths = spellings(match);
    return paths.slice(-1).some(policy.isExemptPath) ? [] : paths;
  });
}

function touchProtected(verb: string, path: string, policy: GuardPolicy): Denial[] {
  const denials: Denial[] = [];
  const target = `${verb} ${named(path, policy)}`;
  // A folder called `.env` is a Python environment.
  if (isSecret(path, policy) && !(isEnvFile(path) && isFolder(path))) {
    const instead = isEnvFile(path)
      ? 'Put placeholders in .env.example (`cp -n` may copy it), and ask the user to change the real file.'
      : 'Tell the user what should change, and let them do it.';
    denials.push({ rule: 'secret-file', effect: `${target}, which is meant for secrets`, instead });
  }
  if (isInGitFolder(path)) {
    const instead = 'Use a git command such as `git config`, and keep hooks in a tracked folder (core.hooksPath).';
    denials.push({ rule: 'git-folder', effect: `${target}, which is git's own data`, instead });
  }
  if (isSamePath(path, policy.configFile) || policy.isListedPath(path)) {
    const instead = 'Leave it as it is, and tell the user what should change.';
    denials.push({ rule: 'protected-path', effect: `${target}, which the guard's options protect`, instead });
  }
  return denials;
}

function overwriteDisk(path: string): Denial {
  return { rule: 'disk', effect: `overwrite the disk ${shown(path)}`, instead: `Work on an image file. ${ASK}` };
}

function judgeWrite({ path, copyOf, keepsExisting }: ChangeOf<'write'>, policy: GuardPolicy): Denial[] {
  const fromTemplate = copyOf !== undefined && isTemplate(copyOf);
  return reached(path, writtenPaths, policy).flatMap((target) => {
    if (isDisk(target)) return [overwriteDisk(target)];
    const denials = touchProtected('write to', target, policy);
    const startsEnvFile = fromTemplate && isEnvFile(target) && (keepsExisting || (isKnown(target) && !statOf(target)));
    return startsEnvFile ? denials.filter(({ rule }) => rule !== 'secret-file') : denials;
  });
}

function removeProtected(verb: string, path: string, policy: GuardPolicy): Denial[] {
  const denials = touchProtected(verb, path, policy);
  if (isScratch(path, policy)) return denials.filter(({ rule }) => rule === 'protected-path');
  return isDisposableGitData(path, policy) ? denials.filter(({ rule }) => rule !== 'git-folder') : denials;
}

function removeFolder(verb: string, folder: string, policy: GuardPolicy): Denial[] {
  const target = `${verb} ${named(folder, policy)}`;
  const denials: Denial[] = [];
  const role = vitalRole(folder, policy);
  if (role) {
    denials.push({ rule: 'delete-folder', effect: `${target}, ${role}`, instead: `Name just what should go. ${ASK}` });
  }
  if (policy.holdsListedPath(folder)) {
    denials.push({ rule: 'protected-path', effect: `${target}, which holds a protected path`, instead: ASK });
  }
  if (holdsSecret(folder, policy)) {
    denials.push({ rule: 'secret-file', effect: `${target}, which holds credentials`, instead: ASK });
  }
  return denials;
}

function judgeDelete({ path, recursive }: ChangeOf<'delete'>, policy: GuardPolicy): Denial[] {
  const emptied = emptiedFolder(path);
  const deep = recursive || path.endsWith(WHOLE_TREE);
  if (deep && (emptied ?? path) === `/${UNSET}/`) {
    const instead = 'Set the variable in the same command, or write it as ${NAME:?}.';
    return [{ rule: 'delete-folder', effect: 'delete / if the variable, which nothing here sets, is empty', instead }];
  }
  const verb = emptied ? 'delete everything in' : 'delete';
  const folders = deep ? reached(emptied ?? path, removedPaths, policy) : [];
  // Emptying a folder is no worse than deleting it, so what it happens to hold is not looked at.
  const files = deep && emptied ? folders : reached(path, removedPaths, policy);
  return [
    ...folders.flatMap((folder) => removeFolder(verb, folder, policy)),
    ...files.flatMap((file) => removeProtected('delete', file, policy)),
  ];
}

/** A move loses nothing, and is the careful way to replace a folder. Only the system and home must stay in place. */
function moveFolder(folder: string, policy: GuardPolicy): Denial[] {
  const mustStay = isOperatingSystem(folder, policy) || policy.homes.some((home) => isSamePath(home, folder));
  return removeFolder('move', folder, policy).filter(({ rule }) => mustStay || rule !== 'delete-folder');
}

function judgeMove(path: string, policy: GuardPolicy): Denial[] {
  return reached(path, removedPaths, policy).flatMap((target) => [
    ...(isFolder(target) ? moveFolder(target, policy) : []),
    ...removeProtected('move', target, policy),
  ]);
}

function judgePermissions({ path, opensToAll }: ChangeOf<'permissions'>, policy: GuardPolicy): Denial[] {
  const isVital = (folder: string): boolean =>
    vitalRole(folder, policy) !== undefined || isSecret(folder, policy) || isInGitFolder(folder);
  const isSystem = (folder: string): boolean => isOperatingSystem(folder, policy);
  const folders = reached(emptiedFolder(path) ?? path, writtenPaths, policy).filter(opensToAll ? isVital : isSystem);
  return folders.map((folder) => ({
    rule: 'permissions',
    effect: `${opensToAll ? 'let anyone write to' : 'change the permissions of'} everything in ${named(folder, policy)}`,
    instead: 'Change only the files that need it, with the narrowest mode that works.',
  }));
}

function judgeFormat(path: string, policy: GuardPolicy): Denial[] {
  const mayBeDevice = (target: string): boolean => target.startsWith('/dev/') || !isKnown(basename(target).slice(-1));
  return reached(path, writtenPaths, policy).filter(mayBeDevice).map(overwriteDisk);
}

/** Every rule that a change to an absolute path breaks. */
export function judgeChange(change: FileChange, policy: GuardPolicy): Denial[] {
  switch (change.kind) {
    case 'write':
      return judgeWrite(change, policy);
    case 'delete':
      return judgeDelete(change, policy);
    case 'move':
      return judgeMove(change.path, policy);
    case 'permissions':
      return judgePermissions(change, policy);
    case 'format':
      return judgeFormat(change.path, policy);
  }
}
