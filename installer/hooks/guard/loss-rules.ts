// The rules that judge a change by what it would lose. Those in path-rules.ts judge it by the path alone.
import { resolve } from 'node:path';
import { followLinks, readText, statOf } from '../../disk/real.ts';
import { isKnown, WILDCARD, withoutSelections } from '../shell/marks.ts';
import type { CommandLineState } from './command-line-state.ts';
import { isRewrite, judgeConfigurationRemoval, judgeConfigurationWrite } from './configuration.ts';
import { judgeDeletion, judgeOverwrite } from './deletions.ts';
import type { ChangeOf, FileChange } from './file-change.ts';
import { matchingPaths } from './path-expansion.ts';
import type { GuardPolicy, Violation } from './policy.ts';

export function noteCopy(change: FileChange, state: CommandLineState): void {
  if (change.kind !== 'write' || change.source === undefined || change.isLink || change.path.startsWith('/dev/'))
    return;
  const [from, to] = [followLinks(change.source), followLinks(change.path)];
  const isMove = change.isMove ?? false;
  // A copy of a copy keeps the original too.
  const earlier = state.copies.findLast((copy) => copy.to === from);
  if (earlier && isMove) earlier.to = to;
  else if (earlier) state.copies.push({ ...earlier, to });
  state.copies.push({ from, to, isMove });
}

function judgeWrite(change: ChangeOf<'write'>, policy: GuardPolicy, state: CommandLineState): Violation[] {
  const { path, source, mode, keepsExisting } = change;
  if (path === '/dev/null' && source && change.isMove) {
    return judgeDeletion({ kind: 'delete', path: source, recursive: true }, policy, state);
  }
  if (!isKnown(path) || path.startsWith('/dev/') || (keepsExisting && statOf(path))) return [];
  const violations = judgeConfigurationWrite(change, policy);
  if (violations) return violations;
  if (mode !== 'replace') return [];
  const current = change.isByTool ? readText(path) : undefined;
  return current !== undefined && !isRewrite(current, change.text ?? '') ? [] : judgeOverwrite(change, policy, state);
}

export function judgeLosses(change: FileChange, policy: GuardPolicy, state: CommandLineState): Violation[] {
  const path = withoutSelections(change.path);
  const removal = (verb: string): Violation[] => (isKnown(path) ? judgeConfigurationRemoval(verb, path, policy) : []);
  switch (change.kind) {
    case 'write':
      if (path !== change.path) return change.text === '' ? judgeOverwrite(change, policy, state) : [];
      return matchingPaths(path).flatMap((one) => judgeWrite({ ...change, path: one }, policy, state));
    case 'delete': {
      const isPlain = path === change.path && !path.includes(WILDCARD) && state.copies.length === 0;
      if (isPlain && !statOf(path) && !statOf(resolve(path))) return [];
      const violations = removal('delete');
      return violations.length > 0 ? violations : judgeDeletion(change, policy, state);
    }
    case 'move':
      return removal('move');
    case 'disable':
      return removal('change the permissions of');
    default:
      return [];
  }
}
