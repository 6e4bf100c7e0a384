// What cp, mv and their kin write, and from where.
import { basename } from 'node:path';
import { isFolder, namesIn } from '../../disk/real.ts';
import type { Arguments } from '../shell/arguments.ts';
import { locate, UNKNOWN, WILDCARD } from '../shell/marks.ts';
import type { Invocation } from '../shell/scope.ts';
import { deletes, type FileChange, write } from './file-change.ts';
import { matchingPaths } from './path-expansion.ts';

const REMOTE_PATH = /^[^/]*:/;

function sourcesAndTarget({ operands, values }: Arguments): { sources: string[]; target: string; named: boolean } {
  const [folder] = values('-t', '--target-directory');
  if (folder !== undefined) return { sources: operands, target: folder, named: true };
  return { sources: operands.slice(0, -1), target: operands.at(-1) ?? '', named: false };
}

export function copies(given: Arguments, { cwd, program }: Invocation): FileChange[] {
  const { sources, target, named } = sourcesAndTarget(given);
  const isTargetFolder = named || sources.length > 1 || target.endsWith('/') || isFolder(locate(cwd, target));
  const intoFolder = isTargetFolder && !given.has('--no-target-directory', '-T');
  const keepsExisting =
    given.has('-n', '--no-clobber', '--ignore-existing') || given.values('--update').includes('none');
  const files = sources.flatMap((source) => matchingPaths(locate(cwd, source.replace(REMOTE_PATH, ''))));
  return files.map((source) => ({
    kind: 'write',
    path: intoFolder ? `${target}/${basename(source)}` : target,
    mode: given.has('--append') ? 'append' : 'replace',
    text: source === '/dev/null' ? '' : undefined,
    source,
    isMove: program === 'mv',
    isLink: program === 'ln',
    keepsExisting,
  }));
}

export function move(given: Arguments, invocation: Invocation): FileChange[] {
  const moved = sourcesAndTarget(given).sources.map((path): FileChange => ({ kind: 'move', path }));
  return [...copies(given, invocation), ...moved];
}

export function link(given: Arguments, invocation: Invocation): FileChange[] {
  const namesNoTarget = given.operands.length === 1 && !given.has('-t', '--target-directory');
  return copies(namesNoTarget ? { ...given, operands: [...given.operands, '.'] } : given, invocation);
}

export function install(given: Arguments, invocation: Invocation): FileChange[] {
  return given.has('-d', '--directory') ? [] : copies(given, invocation);
}

export function transfer(given: Arguments, invocation: Invocation): FileChange[] {
  const { sources, target } = sourcesAndTarget(given);
  if (REMOTE_PATH.test(target) || given.has('-n', '--dry-run')) return [];
  const prunes = invocation.args.some((word) => word.startsWith('--del'));
  const mirrored = sources.filter((source) => prunes && /\/\.?$/.test(source));
  const place = (word: string): string => locate(invocation.cwd, word);
  const mirrors = { sources: mirrored.map(place), target: place(target) };
  const pruned = deletes(mirrored.length > 0 ? [`${target}/${WILDCARD}*`] : [], true);
  return [...copies(given, invocation), ...pruned.map((change) => ({ ...change, mirrors }))];
}

/** Unlike `cp`, it copies what is in a folder, and not the folder. */
export function ditto(given: Arguments, invocation: Invocation): FileChange[] {
  const { sources, target } = sourcesAndTarget(given);
  if (given.has('-c', '-x')) return [write(given.has('-c') ? target : `${target}/${UNKNOWN}`)];
  const contents = sources.flatMap((source) => {
    const names = namesIn(locate(invocation.cwd, source));
    return names.length > 0 ? names.map((name) => `${source}/${name}`) : source;
  });
  return copies({ ...given, operands: [...contents, target] }, invocation);
}

export function tar({ operands, values, has }: Arguments, { cwd }: Invocation): FileChange[] {
  const [first = '', ...rest] = operands;
  const [folder = '.'] = values('-C', '--directory');
  if (has('-x', '--extract') || /^[a-z]*x[a-z]*$/i.test(first)) return [write(`${folder}/${UNKNOWN}`)];
  const named = has('-c', '--create') ? [...values('-f', '--file'), ...operands] : [];
  const [archive = '', ...packed] = /^[a-z]*c[a-z]*f$/i.test(first) ? rest : named;
  // An archive is as good as a copy for a command that deletes the files next.
  return packed.map((name) => ({ ...write(archive), mode: 'append', source: locate(locate(cwd, folder), name) }));
}
