import { depthLimit, EXECUTES, endOfCommand, mayApply, printedPath } from './find-tests.ts';
import { UNKNOWN, WHOLE_TREE, WILDCARD, withoutWildcards, withWildcards } from './marks.ts';
import type { ShellScope } from './scope.ts';
import { tagFor } from './selection.ts';

interface Search {
  /** Paths that stand for what it prints. */
  printed: string[];
  /** What `-exec` and `-delete` run. */
  commands: string[][];
}

/** The tests in force at some point of the expression. */
interface Filter {
  /** Name patterns, of which one must match. */
  names: string[];
  /** Some other test picks a few of the files. */
  narrowed: boolean;
}

/** An open parenthesis. */
interface Group {
  isNegated: boolean;
  /** How many names were known when each of its alternatives began. */
  counts: number[];
}

const LEADING_OPTION = /^-[HLPEXdsx]$/;
const NAME_TEST = /^-i?name$/;
const NARROWING_TEST =
  /^-(i?(path|wholename|regex|lname)|[acmB](time|min)|[ac]?newer\w*|size|perm|user|group|inum|xtype)$/;
const TESTING_PROGRAM = /^([ef]?grep|rg|test|\[|cmp)$/;
const BARE_NARROWING_TEST = /^-(empty|nouser|nogroup|executable)$/;

function namePatterns({ names, narrowed }: Filter, isShallow: boolean): string[] {
  const everything = isShallow ? `${WILDCARD}*` : WHOLE_TREE;
  const picked = names.filter((name) => name !== '*').map(withWildcards);
  return picked.length > 0 ? picked : [narrowed ? UNKNOWN : everything];
}

/** Where one alternative tests for a name and another does not, a file of any name may be picked. */
function closeGroup(group: Group | undefined, { names }: Filter): void {
  const counts = [...(group?.counts ?? []), names.length];
  const steps = new Set(counts).size;
  if (steps > 1 && steps < counts.length) names.push(UNKNOWN);
}

/** Reads the arguments of `find`. A negated test spares a few files, so it narrows nothing. */
export function readFind(scope: ShellScope, args: string[]): Search {
  const words = args.slice(args.findIndex((word) => !LEADING_OPTION.test(word)));
  const firstTest = words.findIndex((word) => /^[-(!]/.test(word));
  const given = firstTest < 0 ? words : words.slice(0, firstTest);
  const starts = given.length > 0 ? given : ['.'];
  const expression = words.slice(given.length);

  const commands: string[][] = [];
  const printed: string[] = [];
  let filter: Filter = { names: [], narrowed: false };
  // Without an action, it prints what any of the alternatives picks.
  const alternatives = [filter];
  const groups: Group[] = [];
  const plain = expression.map(withoutWildcards);
  const isShallow = depthLimit(expression, '-maxdepth') === 1;
  const found = (action: number, filters = [filter]): string[] =>
    starts.flatMap((start) => {
      const tag = tagFor(scope, {
        picks: (file) => mayApply(plain, action, start, file),
        line: ({ below }) => printedPath(start, below),
        isShallow,
      });
      const names = new Set(filters.flatMap((one) => namePatterns(one, isShallow)));
      return [...names].map((name) => `${start}/${tag}${name}`);
    });

  for (let index = 0; index < expression.length; index++) {
    const word = expression[index] ?? '';
    const negated = /^(!|-not)$/.test(expression[index - 1] ?? '') || groups.at(-1)?.isNegated === true;
    if (word === '(') groups.push({ isNegated: negated, counts: [filter.names.length] });
    else if (word === ')') closeGroup(groups.pop(), filter);
    else if (word === '-o' || word === '-or') {
      groups.at(-1)?.counts.push(filter.names.length);
      if (groups.length === 0) alternatives.push((filter = { names: [], narrowed: false }));
    } else if (word === '-delete') commands.push(['rm', '--', ...found(index)]);
    else if (word.startsWith('-print')) printed.push(...found(index));
    else if (EXECUTES.test(word)) {
      const end = endOfCommand(expression, index);
      const command = expression.slice(index + 1, end);
      commands.push(...found(index).map((path) => command.map((part) => part.replaceAll('{}', () => path))));
      if (!negated && TESTING_PROGRAM.test(command[0] ?? '')) filter.narrowed = true;
      index = end;
    } else if (!negated) {
      const value = expression[index + 1] ?? '';
      if (NAME_TEST.test(word)) filter.names.push(withoutWildcards(value));
      if (NARROWING_TEST.test(word) || BARE_NARROWING_TEST.test(word)) filter.narrowed = true;
      if (word === '-type' && value !== 'f' && value !== 'd') filter.narrowed = true;
    }
  }
  return {
    printed: printed.length > 0 || commands.length > 0 ? printed : found(expression.length, alternatives),
    commands,
  };
}
