// Evaluates the expression of a `find` for one file. A test that is not implemented here may be true or false.
import { basename } from 'node:path';
import { statOf } from '../../disk/real.ts';
import { matchesPattern, matchesRegex } from '../patterns.ts';
import type { Candidate } from './selection.ts';

export const EXECUTES = /^-(exec|ok)(dir)?$/;
const TAKES_VALUE =
  /^-(i?(name|path|wholename|regex|lname)|[acmB](time|min)|[ac]?newer\w*|size|perm|user|group|[ug]id|inum|links|x?type|(max|min)depth|regextype|printf|fprint0?|samefile|fstype)$/;
const ALWAYS_TRUE = /^-(print[0f]?|delete|prune|ls|true|(max|min)?depth|regextype|xdev|mount|follow)$/;

/** Undefined if the answer is unknown. */
type Outcome = boolean | undefined;

/** Where the command of an `-exec` at `index` ends. */
export function endOfCommand(expression: string[], index: number): number {
  const length = expression.slice(index).findIndex((word) => word === ';' || word === '+');
  return length < 0 ? expression.length : index + length;
}

function outcomeOf(test: string, value: string, file: Candidate, printed: string): Outcome {
  const ignoresCase = test.startsWith('-i');
  if (/^-i?name$/.test(test)) return matchesPattern(value, basename(printed), ignoresCase);
  if (/^-i?(path|wholename)$/.test(test)) return matchesPattern(value, printed, ignoresCase);
  if (/^-i?regex$/.test(test)) return matchesRegex(`^(${value})$`, printed, ignoresCase);
  if (test === '-type') return value.includes(file.isFolder ? 'd' : 'f');
  if (test === '-empty' || (test === '-size' && /^0\w?$/.test(value))) {
    return !file.isFolder && statOf(file.path)?.size === 0 ? undefined : false;
  }
  const [, count, unit = ''] = test === '-size' ? (/^\+(\d+)([kMG])$/.exec(value) ?? []) : [];
  if (count) return (statOf(file.path)?.size ?? 0) > Number(count) * 1024 ** ('kMG'.indexOf(unit) + 1);
  if (test === '-false' || /^-(xtype|i?lname)$/.test(test)) return false;
  return ALWAYS_TRUE.test(test) || undefined;
}

/** The indexes of the tests and actions that `find` may reach for a file. The length means the default `-print`. */
function reached(expression: string[], file: Candidate, printed: string): Set<number> {
  const indexes = new Set<number>();
  let at = 0;

  const term = (isLive: boolean): Outcome => {
    const index = at++;
    const word = expression[index] ?? '';
    if (word === '!' || word === '-not') {
      const outcome = term(isLive);
      return outcome === undefined ? undefined : !outcome;
    }
    if (word === '(') {
      const outcome = anyOf(isLive);
      at++;
      return outcome;
    }
    if (isLive) indexes.add(index);
    if (EXECUTES.test(word)) at = endOfCommand(expression, index) + 1;
    return outcomeOf(word, TAKES_VALUE.test(word) ? (expression[at++] ?? '') : '', file, printed);
  };
  const allOf = (isLive: boolean): Outcome => {
    let outcome: Outcome = true;
    while (!/^(-o|-or|\))$/.test(expression[at] ?? ')')) {
      if (/^-a(nd)?$/.test(expression[at] ?? '')) at++;
      const next = term(isLive && outcome !== false);
      if (outcome !== false && next !== true) outcome = next;
    }
    return outcome;
  };
  const anyOf = (isLive: boolean): Outcome => {
    let outcome = allOf(isLive);
    while (/^-or?$/.test(expression[at] ?? '')) {
      at++;
      const next = allOf(isLive && outcome !== true);
      if (outcome !== true && next !== false) outcome = next;
    }
    return outcome;
  };

  if (anyOf(true) !== false) indexes.add(expression.length);
  return indexes;
}

export function printedPath(start: string, below: string): string {
  return below === '' || start.endsWith('/') ? start + below : `${start}/${below}`;
}

export function depthLimit(expression: string[], option: '-mindepth' | '-maxdepth'): number | undefined {
  return expression.includes(option) ? Number(expression[expression.indexOf(option) + 1]) : undefined;
}

/** Whether the action at an index of the expression may be applied to a file. */
export function mayApply(expression: string[], action: number, start: string, file: Candidate): boolean {
  const names = file.below.split('/').filter(Boolean);
  if (names.length < (depthLimit(expression, '-mindepth') ?? 0)) return false;
  if (names.length > (depthLimit(expression, '-maxdepth') ?? names.length)) return false;
  const prunes = (_name: string, depth: number): boolean => {
    const below = names.slice(0, depth).join('/');
    const indexes = reached(expression, { ...file, below, isFolder: true }, printedPath(start, below));
    return [...indexes].some((index) => expression[index] === '-prune');
  };
  if (expression.includes('-prune') && names.some(prunes)) return false;
  return reached(expression, file, printedPath(start, file.below)).has(action);
}
