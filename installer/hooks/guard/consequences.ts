// What a change to a file would lose, as against which files are protected by their names.
import { resolve } from 'node:path';
import { followLinks, readText, statOf } from '../../disk/real.ts';
import { isKnown, WILDCARD, withoutSelections } from '../shell/marks.ts';
import { isWholesale, judgeConfigurationRemoval, judgeConfigurationWrite } from './configuration.ts';
import { judgeDeletion, judgeOverwrite } from './deletions.ts';
import type { ChangeOf, FileChange } from './file-change.ts';
import type { Line } from './line.ts';
import type { GuardPolicy, Objection } from './policy.ts';
import { matchingPaths } from './targets.ts';

export function noteCopy(change: FileChange, line: Line): void {
  if (change.kind !== 'write' || change.source === undefined || change.isLink || change.path.startsWith('/dev/'))
    return;
  const [from, to] = [followLinks(change.source), followLinks(change.path)];
  const isMove = change.isMove ?? false;
  // A copy of a copy keeps the original too.
  const earlier = line.copies.findLast((copy) => copy.to === from);
  if (earlier && isMove) earlier.to = to;
  else if (earlier) line.copies.push({ ...earlier, to });
  line.copies.push({ from, to, isMove });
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
