// What a change to a file would lose, as against which files are protected by their names.
import { resolve } from 'node:path';
import { followLinks, readText, statOf } from '../../disk/real.ts';
import { COMMITTED, isKnown, locate, WILDCARD, withoutSelections } from '../shell/marks.ts';
import type { Invocation } from '../shell/scope.ts';
import { isWholesale, judgeConfigurationRemoval, judgeConfigurationWrite } from './configuration.ts';
import { judgeDeletion, judgeOverwrite } from './deletions.ts';
import type { ChangeOf, FileChange } from './file-change.ts';
import type { Line } from './line.ts';
import type { GuardPolicy, Objection } from './policy.ts';
import { matchingPaths } from './targets.ts';

const FILTER = /^(jq|yq|dasel|tomlq|sed|awk|grep|rg|cat|head|tail|sort|uniq|perl|python[\d.]*|node)$/;

/** A jq filter that neither assigns, adds nor deletes builds a new document. */
function keepsTheRest({ program, args }: Invocation): boolean {
  return program !== 'jq' || args.some((word) => /^\.$|[=+*]|\b(del|setpath)\(/.test(word));
}

/** Adds what the rest of the line tells of a write. `jq … file > tmp && mv tmp file` is an edit of that file. */
export function withOrigin(change: FileChange, invocation: Invocation, line: Line): FileChange {
  if (change.kind !== 'write') return change;
  // `[ -f .env ] || cp .env.example .env` is as careful as `cp -n`.
  if (invocation.skipped) return { ...change, keepsExisting: true };
  if (change.mode !== 'replace' || (change.text !== undefined && isKnown(change.text))) return change;
  const path = resolve(change.path);
  if (change.text?.includes(COMMITTED) || !statOf(path)) return change;
  const filters = line.earlier.filter(({ program }) => FILTER.test(program));
  const readsIt = filters.some(({ args, cwd }) => args.some((word) => resolve(locate(cwd, word)) === path));
  return readsIt && filters.every(keepsTheRest)
    ? { ...change, mode: 'edit', script: filters.flatMap(({ args }) => args).join(';') }
    : change;
}

export function noteCopy(change: FileChange, line: Line): void {
  if (change.kind !== 'write' || change.source === undefined || change.isLink || change.path.startsWith('/dev/'))
    return;
  line.copies.push({ from: followLinks(change.source), to: followLinks(change.path), isMove: change.isMove ?? false });
}

function judgeWrite(change: ChangeOf<'write'>, policy: GuardPolicy, line: Line): Objection[] {
  const { path, source, mode, keepsExisting } = change;
  if (path === '/dev/null' && source && change.isMove) {
    return judgeDeletion({ kind: 'delete', path: source, recursive: true }, policy, line);
  }
  if (!isKnown(path) || path.startsWith('/dev/') || (keepsExisting && statOf(path))) return [];
  const objections = judgeConfigurationWrite(change, policy);
  if (objections) return objections;
  if (mode !== 'replace') return [];
  const current = change.isByTool ? readText(path) : undefined;
  return current !== undefined && !isWholesale(current, change.text ?? '') ? [] : judgeOverwrite(change, policy, line);
}

export function judgeConsequences(change: FileChange, policy: GuardPolicy, line: Line): Objection[] {
  const path = withoutSelections(change.path);
  const removal = (verb: string): Objection[] => (isKnown(path) ? judgeConfigurationRemoval(verb, path, policy) : []);
  switch (change.kind) {
    case 'write':
      if (path !== change.path) return change.text === '' ? judgeOverwrite(change, policy, line) : [];
      return matchingPaths(path).flatMap((one) => judgeWrite({ ...change, path: one }, policy, line));
    case 'delete': {
      const isPlain = path === change.path && !path.includes(WILDCARD) && line.copies.length === 0;
      if (isPlain && !statOf(path) && !statOf(resolve(path))) return [];
      const objections = removal('delete');
      return objections.length > 0 ? objections : judgeDeletion(change, policy, line);
    }
    case 'move':
      return removal('move');
    case 'disable':
      return removal('take the permissions from');
    default:
      return [];
  }
}
