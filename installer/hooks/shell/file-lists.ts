// The programs that print names of files, and those that filter such a list.
import { basename, extname } from 'node:path';
import { readText, statOf } from '../../disk/real.ts';
import { workTreeOf } from '../../disk/repository.ts';
import { matchesPattern, matchesRegex } from '../patterns.ts';
import { type Arguments, parseArguments } from './arguments.ts';
import { isKnown, locate, UNKNOWN, WILDCARD, withoutWildcards } from './marks.ts';
import type { ShellScope } from './scope.ts';
import { type Candidate, readPlaceholder, type Selection, tagFor } from './selection.ts';

const GREP_SYNTAX = { valued: '-e --regexp -f -m -A -B -C -g --glob -t --type --include --exclude --exclude-dir' };
const FD_SYNTAX = { valued: '-e --extension -t --type -E --exclude -d --max-depth -S --size' };
const ONLY_PICKS_LINES = /^(!?)\/(.+)\/([dp]?)$/;

const isHidden = ({ below }: Candidate): boolean => /(^|\/)\./.test(below);
const isTracked = ({ code = '  ' }: Candidate): boolean => code !== '??' && code !== '!!';

function placeholders(scope: ShellScope, folders: string[], selection: Partial<Selection>): string {
  const tag = tagFor(scope, { picks: () => true, line: ({ below }) => below, ...selection });
  return folders.map((folder) => `${folder}/${tag}${UNKNOWN}\n`).join('');
}

export function ls(scope: ShellScope, { operands, has }: Arguments): string {
  const picks = (file: Candidate): boolean => file.below !== '' && (has('-a', '-A') || !isHidden(file));
  const listing: Selection = { picks, line: ({ below }) => below, isShallow: true, hasColumns: has('-l') };
  const [first] = operands;
  if (first === undefined || first === '.') return `${tagFor(scope, listing)}${WILDCARD}*`;
  if (!has('-d') && !first.includes(WILDCARD)) {
    // It prints bare names, which mean that folder's files only once its path is put before them.
    const listed = locate(scope.cwd, first);
    const isListed = (file: Candidate): boolean => picks(file) && statOf(`${listed}/${file.below}`) !== undefined;
    return tagFor(scope, { ...listing, picks: isListed }) + UNKNOWN;
  }
  return operands
    .map((word) => {
      const folder = word.slice(0, word.lastIndexOf('/') + 1);
      const name = word.slice(folder.length);
      if (!name.includes(WILDCARD)) return word;
      return folder + tagFor(scope, { ...listing, line: ({ below }) => folder + below }) + name;
    })
    .join('\n');
}

function gitListTest(subcommand: string, { has, values }: Arguments): Selection['picks'] | undefined {
  if (subcommand === 'status') return ({ code }) => code !== undefined && (code !== '!!' || has('--ignored'));
  if (subcommand === 'clean') return ({ code }) => (code === '??' ? !has('-X') : code === '!!' && has('-x', '-X'));
  if (subcommand === 'diff') {
    const [letters = 'AM'] = values('--diff-filter');
    const isListed = (letter: string): boolean =>
      /[a-z]/.test(letters) ? !letters.includes(letter.toLowerCase()) : letters.includes(letter);
    return (file) => isTracked(file) && (file.code ?? '').trim().split('').some(isListed);
  }
  if (subcommand !== 'ls-files' || has('-d', '--deleted')) return undefined;
  if (!has('-o', '--others')) return (file) => file.code !== undefined && isTracked(file) && !has('-i', '--ignored');
  if (has('-i', '--ignored')) return ({ code }) => code === '!!';
  return (file) =>
    file.code === '??' ||
    (file.code === '!!' ? !has('--exclude-standard') : file.code !== undefined && has('-m', '--modified'));
}

export function gitList(scope: ShellScope, cwd: string, [subcommand = '', ...args]: string[]): string {
  const given = parseArguments(args);
  const isListed = gitListTest(subcommand, given);
  if (!isListed) return UNKNOWN;
  const isDiff = subcommand === 'diff';
  const isRevision = (word: string, index: number): boolean =>
    isDiff && index < (given.beforeDashes ?? Number.POSITIVE_INFINITY) && !statOf(locate(cwd, word));
  const pathspecs = given.operands.filter((word, index) => !isRevision(word, index));
  const patterns = pathspecs.map((word) => withoutWildcards(word).replace(/^\.(\/|$)|\/$/g, '') || '*');
  const isMeant = ({ below }: Candidate): boolean =>
    patterns.length === 0 || patterns.some((one) => matchesPattern(one, below) || matchesPattern(`${one}/*`, below));
  return placeholders(scope, [isDiff ? (workTreeOf(cwd) ?? '.') : '.'], {
    picks: (file) => isListed(file) && isMeant(file),
    line: ({ code, below }) => (subcommand === 'status' ? `${code} ${below}` : below),
    hasColumns: subcommand !== 'ls-files' && !given.has('--name-only'),
    isEverything: pathspecs.length === 0,
  });
}

/** `fd`, without its `--exec`. */
export function fd(scope: ShellScope, args: string[]): string {
  const { operands, values, has } = parseArguments(args, FD_SYNTAX);
  const [pattern = '', ...folders] = operands.map(withoutWildcards);
  const allows = (wanted: string[], test: (one: string) => boolean): boolean =>
    wanted.length === 0 || wanted.some(test);
  const picks = (file: Candidate): boolean =>
    file.below !== '' &&
    (has('-H', '--hidden', '-u') || !isHidden(file)) &&
    (has('-I', '--no-ignore', '-u') || file.code !== '!!') &&
    allows(values('-e', '--extension'), (one) => extname(file.path) === `.${one.replace(/^\./, '')}`) &&
    allows(values('-t', '--type'), (one) => one.startsWith(file.isFolder ? 'd' : 'f')) &&
    (has('-g', '--glob') ? matchesPattern : matchesRegex)(pattern, basename(file.path), true) !== false;
  return placeholders(scope, folders.length > 0 ? folders : ['.'], { picks });
}

/** Adds a test to each placeholder in a list, which then stands for only some of the files. */
function narrowed(scope: ShellScope, list: string, keeps: (line: string) => boolean): string {
  const lines = list.split('\n').filter(Boolean);
  const kept = lines.map((line) => {
    const placeholder = readPlaceholder(line, scope.shared.selections);
    if (!placeholder) return UNKNOWN;
    const { folder, selection, rest } = placeholder;
    const picks = (file: Candidate): boolean => selection.picks(file) && keeps(selection.line(file));
    const name = /^\W?\*+$/.test(rest) ? UNKNOWN : rest;
    return folder + tagFor(scope, { ...selection, picks, isEverything: false }) + name;
  });
  return `${kept.join('\n')}\n`;
}

function grep(scope: ShellScope, program: string, args: string[], list: string): string | undefined {
  const { operands, values, has } = parseArguments(args, GREP_SYNTAX);
  const named = values('-e', '--regexp');
  const patterns = named.length > 0 ? named : operands.slice(0, 1);
  const paths = operands.slice(named.length > 0 ? 0 : 1);
  const matches = (text: string, pattern: string): boolean | undefined => {
    if (!isKnown(pattern)) return undefined;
    if (has('-F') || program === 'fgrep') return text.includes(pattern);
    const isBasic = program === 'grep' && !has('-E', '-P');
    const source = isBasic ? pattern.replace(/(?<!\\)[?+]/g, '\\$&') : pattern;
    return matchesRegex(has('-x') ? `^(${source})$` : source, text, has('-i'));
  };
  const keeps = (text: string, isInverted: boolean): boolean => {
    const outcomes = patterns.map((pattern) => matches(text, pattern));
    return isInverted ? !outcomes.includes(true) : outcomes.some((outcome) => outcome !== false);
  };
  if (!has('-l', '-L', '--files-with-matches', '--files')) {
    return paths.length === 0 && list ? narrowed(scope, list, (line) => keeps(line, has('-v'))) : undefined;
  }
  const globs = values('--include', '-g', '--glob').map(withoutWildcards);
  const picks = ({ path, isFolder }: Candidate): boolean =>
    !isFolder &&
    (globs.length === 0 || globs.some((glob) => matchesPattern(glob, basename(path)))) &&
    (has('--files') || keeps(readText(path) ?? '', has('-L')));
  return placeholders(scope, paths.length > 0 ? paths : ['.'], { picks });
}

/** What a filter prints of a list of files, or a search for files prints. Undefined for any other call. */
export function filtered(scope: ShellScope, program: string, args: string[], stdin: string): string | undefined {
  const selection = readPlaceholder(stdin, scope.shared.selections)?.selection;
  if (/^([ef]?grep|rg)$/.test(program)) return grep(scope, program, args, selection ? stdin : '');
  if (!selection) return undefined;
  const [, negation, pattern, action] = /^(awk|sed)$/.test(program)
    ? (ONLY_PICKS_LINES.exec(args.at(-1) ?? '') ?? [])
    : [];
  if (pattern)
    return grep(scope, program, [...(Boolean(negation) === (action === 'd') ? [] : ['-v']), '-e', pattern], stdin);
  if (/^(tr|tac)$/.test(program) || (selection.hasColumns && /^(awk|cut|sed)$/.test(program))) return stdin;
  return /^(head|tail|shuf)$/.test(program) ? narrowed(scope, stdin, () => true) : undefined;
}
