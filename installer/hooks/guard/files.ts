import { basename } from 'node:path';
import { isFolder } from '../../disk/real.ts';
import { isSamePath } from '../../disk/spelling.ts';
import { isKnown, shown, UNSET, WHOLE_TREE, withoutSelections } from '../shell/marks.ts';
import type { ChangeOf, FileChange } from './file-change.ts';
import type { Line } from './line.ts';
import {
  holdsSecret,
  isDisk,
  isDisposableGitData,
  isEnvFile,
  isGitInfo,
  isInGitFolder,
  isOperatingSystem,
  isScratch,
  isSecret,
  named,
  vitalRole,
} from './places.ts';
import type { GuardPolicy, Objection } from './policy.ts';
import { holdsNoSecret, losesNoSecret } from './secrets.ts';
import { emptiedFolder, matchingPaths, removedPaths, writtenPaths } from './targets.ts';

const ASK = 'If it is really wanted, ask the user to run it.';

/** An exception for a path holds however the path is reached. */
function reached(path: string, spellings: (path: string) => string[], policy: GuardPolicy): string[] {
  return matchingPaths(path).flatMap((match) => {
    const paths = spellings(match);
    return paths.slice(-1).some(policy.isExemptPath) ? [] : paths;
  });
}

function touchProtected(verb: string, path: string, policy: GuardPolicy): Objection[] {
  const objections: Objection[] = [];
  const target = `${verb} ${named(path, policy)}`;
  // A folder called `.env` is a Python environment.
  if (isSecret(path, policy) && !(isEnvFile(path) && isFolder(path)) && !holdsNoSecret(path, policy)) {
    const instead = isEnvFile(path)
      ? 'Put placeholders in .env.example (`cp -n` may copy it), and ask the user to change the real file.'
      : 'Tell the user what should change, and let them do it.';
    objections.push({ rule: 'secret-file', effect: `${target}, which is meant for secrets`, instead });
  }
  if (isInGitFolder(path) && !isGitInfo(path)) {
    const instead = 'Use a git command such as `git config`, and keep hooks in a tracked folder (core.hooksPath).';
    objections.push({ rule: 'git-folder', effect: `${target}, which is git's own data`, instead });
  }
  if (isSamePath(path, policy.configFile) || policy.isListedPath(path)) {
    const instead = 'Leave it as it is, and tell the user what should change.';
    objections.push({ rule: 'protected-path', effect: `${target}, which the guard's options protect`, instead });
  }
  return objections;
}

function overwriteDisk(path: string): Objection {
  return { rule: 'disk', effect: `overwrite the disk ${shown(path)}`, instead: `Work on an image file. ${ASK}` };
}

function judgeWrite(change: ChangeOf<'write'>, policy: GuardPolicy, line: Line): Objection[] {
  return reached(change.path, writtenPaths, policy).flatMap((target) => {
    if (isDisk(target)) return [overwriteDisk(target)];
    const objections = touchProtected('write to', target, policy);
    return objections.filter(({ rule }) => rule !== 'secret-file' || !losesNoSecret(change, target, line));
  });
}

function removeProtected(verb: string, path: string, policy: GuardPolicy): Objection[] {
  const objections = touchProtected(verb, path, policy);
  if (isScratch(path, policy)) return objections.filter(({ rule }) => rule === 'protected-path');
  return isDisposableGitData(path, policy) ? objections.filter(({ rule }) => rule !== 'git-folder') : objections;
}

function removeFolder(verb: string, folder: string, policy: GuardPolicy): Objection[] {
  const target = `${verb} ${named(folder, policy)}`;
  const objections: Objection[] = [];
  const role = vitalRole(folder, policy);
  if (role) {
    objections.push({
      rule: 'delete-folder',
      effect: `${target}, ${role}`,
      instead: `Name just what should go. ${ASK}`,
    });
  }
  if (policy.holdsListedPath(folder)) {
    objections.push({ rule: 'protected-path', effect: `${target}, which holds a protected path`, instead: ASK });
  }
  if (holdsSecret(folder, policy)) {
    objections.push({ rule: 'secret-file', effect: `${target}, which holds credentials`, instead: ASK });
  }
  return objections;
}

function judgeDelete({ path, recursive }: ChangeOf<'delete'>, policy: GuardPolicy): Objection[] {
  const emptied = emptiedFolder(path);
  const deep = recursive || path.endsWith(WHOLE_TREE);
  const isUnsetIn = (folder: string): boolean => (emptied ?? path).replace(/\/$/, '') === `${folder}/${UNSET}`;
  const exposed = (emptied ?? path) === `/${UNSET}/` ? '/' : policy.homes.find(isUnsetIn);
  if (deep && exposed) {
    const instead = 'Set the variable in the same command, or write it as ${NAME:?}.';
    const effect = `delete ${named(exposed, policy)} if the variable, which nothing here sets, is empty`;
    return [{ rule: 'delete-folder', effect, instead }];
  }
  const verb = emptied ? 'delete everything in' : 'delete';
  const folders = deep ? reached(emptied ?? path, removedPaths, policy) : [];
  // Emptying a folder is no worse than deleting it, so what it happens to hold is not looked at.
  const files = deep ? folders : reached(path, removedPaths, policy);
  return [
    ...folders.flatMap((folder) => removeFolder(verb, folder, policy)),
    ...files.flatMap((file) => removeProtected('delete', file, policy)),
  ];
}

/** A move loses nothing, and is the careful way to replace a folder. Only the system and home must stay in place. */
function moveFolder(folder: string, policy: GuardPolicy): Objection[] {
  const mustStay = isOperatingSystem(folder, policy) || policy.homes.some((home) => isSamePath(home, folder));
  return removeFolder('move', folder, policy).filter(({ rule }) => mustStay || rule !== 'delete-folder');
}

function judgeMove(path: string, policy: GuardPolicy): Objection[] {
  return reached(path, removedPaths, policy).flatMap((target) => [
    ...(isFolder(target) ? moveFolder(target, policy) : []),
    ...removeProtected('move', target, policy),
  ]);
}

function judgePermissions({ path, opensToAll }: ChangeOf<'permissions'>, policy: GuardPolicy): Objection[] {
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

function judgeFormat(path: string, policy: GuardPolicy): Objection[] {
  const mayBeDevice = (target: string): boolean => target.startsWith('/dev/') || !isKnown(basename(target).slice(-1));
  return reached(path, writtenPaths, policy).filter(mayBeDevice).map(overwriteDisk);
}

/** Every rule that a change to an absolute path breaks. */
export function judgeChange(given: FileChange, policy: GuardPolicy, line: Line): Objection[] {
  const change = { ...given, path: withoutSelections(given.path) };
  switch (change.kind) {
    case 'write':
      return judgeWrite(change, policy, line);
    case 'delete':
      return judgeDelete(change, policy);
    case 'move':
      return judgeMove(change.path, policy);
    case 'permissions':
      return judgePermissions(change, policy);
    case 'format':
      return judgeFormat(change.path, policy);
    case 'disable':
      return [];
  }
}
