// The rules that protect a path by its name or place, whatever it holds. They deny; those in loss-rules.ts ask.
import { basename } from 'node:path';
import { isFolder } from '../../disk/real.ts';
import { isSamePath } from '../../disk/spelling.ts';
import { isKnown, shown, UNSET, WHOLE_TREE, withoutSelections } from '../shell/marks.ts';
import type { CommandLineState } from './command-line-state.ts';
import type { ChangeOf, FileChange } from './file-change.ts';
import {
  describeCriticalFolder,
  holdsSecret,
  isDisk,
  isDisposableGitData,
  isEnvFile,
  isGitInfo,
  isInGitFolder,
  isOperatingSystem,
  isSecret,
  isTemporary,
  named,
} from './known-paths.ts';
import { emptiedFolder, matchingPaths, removedPaths, writtenPaths } from './path-expansion.ts';
import type { GuardPolicy, Violation } from './policy.ts';
import { holdsNoSecret, losesNoSecret } from './secrets.ts';

const TELL = 'Ask the user to make this change.';
const ASK = 'If this is intended, ask the user to run it.';

/** Each spelling of each file that a path matches. A file whose real path is in `allow_paths` is left out. */
function affectedPaths(path: string, spellings: (path: string) => string[], policy: GuardPolicy): string[] {
  return matchingPaths(path).flatMap((match) => {
    const paths = spellings(match);
    return paths.slice(-1).some(policy.isExemptPath) ? [] : paths;
  });
}

function judgeProtected(verb: string, path: string, policy: GuardPolicy): Violation[] {
  const violations: Violation[] = [];
  const target = `${verb} ${named(path, policy)}`;
  // A folder called `.env` is a Python environment.
  if (isSecret(path, policy) && !(isEnvFile(path) && isFolder(path)) && !holdsNoSecret(path, policy)) {
    const advice = isEnvFile(path)
      ? 'Put placeholders in .env.example, and ask the user to edit the real file. Copying the example with `cp -n` is allowed.'
      : TELL;
    violations.push({ rule: 'secret-file', effect: `${target}, which is meant for secrets`, advice });
  }
  if (isInGitFolder(path) && !isGitInfo(path)) {
    const advice = 'Use a git command such as `git config`, and keep hooks in a tracked folder (core.hooksPath).';
    violations.push({ rule: 'git-folder', effect: `${target}, which is git's own data`, advice });
  }
  if (isSamePath(path, policy.configFile) || policy.isListedPath(path)) {
    violations.push({ rule: 'protected-path', effect: `${target}, a protected path`, advice: TELL });
  }
  return violations;
}

function overwriteDisk(path: string): Violation {
  return { rule: 'disk', effect: `overwrite the disk ${shown(path)}`, advice: `Work on an image file. ${ASK}` };
}

function judgeWrite(change: ChangeOf<'write'>, policy: GuardPolicy, state: CommandLineState): Violation[] {
  return affectedPaths(change.path, writtenPaths, policy).flatMap((target) => {
    if (isDisk(target)) return [overwriteDisk(target)];
    const violations = judgeProtected('write to', target, policy);
    return violations.filter(({ rule }) => rule !== 'secret-file' || !losesNoSecret(change, target, state));
  });
}

function removeProtected(verb: string, path: string, policy: GuardPolicy): Violation[] {
  const violations = judgeProtected(verb, path, policy);
  if (isTemporary(path, policy)) return violations.filter(({ rule }) => rule === 'protected-path');
  return isDisposableGitData(path, policy) ? violations.filter(({ rule }) => rule !== 'git-folder') : violations;
}

function removeFolder(verb: string, folder: string, policy: GuardPolicy): Violation[] {
  const target = `${verb} ${named(folder, policy)}`;
  const violations: Violation[] = [];
  const role = describeCriticalFolder(folder, policy);
  if (role) {
    violations.push({
      rule: 'delete-folder',
      effect: `${target}, ${role}`,
      advice: `Name only the files that you mean. ${ASK}`,
    });
  }
  if (policy.holdsListedPath(folder)) {
    violations.push({ rule: 'protected-path', effect: `${target}, which holds a protected path`, advice: ASK });
  }
  if (holdsSecret(folder, policy)) {
    violations.push({ rule: 'secret-file', effect: `${target}, which holds credentials`, advice: ASK });
  }
  return violations;
}

function judgeDelete({ path, recursive }: ChangeOf<'delete'>, policy: GuardPolicy): Violation[] {
  const emptied = emptiedFolder(path);
  const deep = recursive || path.endsWith(WHOLE_TREE);
  const isUnsetIn = (folder: string): boolean => (emptied ?? path).replace(/\/$/, '') === `${folder}/${UNSET}`;
  const exposed = (emptied ?? path) === `/${UNSET}/` ? '/' : policy.homes.find(isUnsetIn);
  if (deep && exposed) {
    const advice = 'Set the variable in the same command, or write it as ${NAME:?}.';
    const effect = `delete ${named(exposed, policy)} if the variable in the path is empty`;
    return [{ rule: 'delete-folder', effect, advice }];
  }
  const verb = emptied ? 'delete everything in' : 'delete';
  const folders = deep ? affectedPaths(emptied ?? path, removedPaths, policy) : [];
  // `rm -r a/*` is no worse than `rm -r a`, so it is judged as that, and not file by file.
  const files = deep ? folders : affectedPaths(path, removedPaths, policy);
  return [
    ...folders.flatMap((folder) => removeFolder(verb, folder, policy)),
    ...files.flatMap((file) => removeProtected('delete', file, policy)),
  ];
}

/** A move loses nothing, and is the careful way to replace a folder. Only the system and home must stay in place. */
function moveFolder(folder: string, policy: GuardPolicy): Violation[] {
  const mustStay = isOperatingSystem(folder, policy) || policy.homes.some((home) => isSamePath(home, folder));
  return removeFolder('move', folder, policy).filter(({ rule }) => mustStay || rule !== 'delete-folder');
}

function judgeMove(path: string, policy: GuardPolicy): Violation[] {
  return affectedPaths(path, removedPaths, policy).flatMap((target) => [
    ...(isFolder(target) ? moveFolder(target, policy) : []),
    ...removeProtected('move', target, policy),
  ]);
}

function judgePermissions({ path, opensToAll }: ChangeOf<'permissions'>, policy: GuardPolicy): Violation[] {
  const isCritical = (folder: string): boolean =>
    describeCriticalFolder(folder, policy) !== undefined || isSecret(folder, policy) || isInGitFolder(folder);
  const isSystem = (folder: string): boolean => isOperatingSystem(folder, policy);
  const folders = affectedPaths(emptiedFolder(path) ?? path, writtenPaths, policy).filter(
    opensToAll ? isCritical : isSystem,
  );
  return folders.map((folder) => ({
    rule: 'permissions',
    effect: `${opensToAll ? 'let anyone write to' : 'change the permissions of'} everything in ${named(folder, policy)}`,
    advice: 'Change only the files that need it, with the narrowest mode that works.',
  }));
}

function judgeFormat(path: string, policy: GuardPolicy): Violation[] {
  const mayBeDevice = (target: string): boolean => target.startsWith('/dev/') || !isKnown(basename(target).slice(-1));
  return affectedPaths(path, writtenPaths, policy).filter(mayBeDevice).map(overwriteDisk);
}

/** Every rule that a change to an absolute path breaks. */
export function judgePath(given: FileChange, policy: GuardPolicy, state: CommandLineState): Violation[] {
  const change = { ...given, path: withoutSelections(given.path) };
  switch (change.kind) {
    case 'write':
      return judgeWrite(change, policy, state);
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
