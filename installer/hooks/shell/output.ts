import { basename, dirname, resolve } from 'node:path';
import { followLinks } from '../../disk/real.ts';
import { workTreeOf } from '../../disk/repository.ts';
import { parseArguments } from './arguments.ts';
import { filtered, gitList, ls } from './file-lists.ts';
import { COMMITTED, DOWNLOADED, derivedFrom, isKnown, locate, UNKNOWN } from './marks.ts';
import { type ShellScope, variable } from './scope.ts';

const DOWNLOADERS = ['curl', 'wget', 'wget2', 'fetch', 'http', 'https', 'xh', 'aria2c', 'lwp-request'];
const PRINTS_CURRENT_BRANCH = /^(branch --show-current|(rev-parse --abbrev-ref|symbolic-ref --short) HEAD)$/;
const STANDARD_INPUT = ['-', '/dev/stdin', '/dev/fd/0'];

/** What reading a file gives, as far as the command line itself tells. */
export function contentOf(scope: ShellScope, file: string, stdin: string): string {
  if (STANDARD_INPUT.includes(file)) return stdin;
  if (file === '/dev/null') return '';
  return scope.shared.files.get(resolve(locate(scope.cwd, file))) ?? UNKNOWN;
}

function withLineBreaks(text: string): string {
  return text.replace(/\\[n0]/g, '\n');
}

function echo(args: string[]): string {
  const start = args.findIndex((word) => !/^-[neE]+$/.test(word));
  const text = start < 0 ? '' : args.slice(start).join(' ');
  return `${start > 0 && args[0]?.includes('e') ? withLineBreaks(text) : text}\n`;
}

function printf([format = '', ...values]: string[]): string {
  const pending = values.toReversed();
  const fill = (): string => withLineBreaks(format).replace(/%[-\d.]*[sbqd]/g, () => pending.pop() ?? '');
  let text = fill();
  const takesValues = pending.length < values.length;
  while (takesValues && pending.length > 0) text += fill();
  return text;
}

function git(scope: ShellScope, args: string[]): string {
  const { operands, values } = parseArguments(args, { valued: '-C -c', inOrder: true });
  const cwd = values('-C').reduce(locate, scope.cwd);
  const line = operands.join(' ');
  const gitFolder = (): string => `${workTreeOf(cwd) ?? cwd}/.git`;
  if (line === 'rev-parse --show-toplevel') return workTreeOf(cwd) ?? UNKNOWN;
  if (/^rev-parse --(absolute-)?git-(common-)?dir$/.test(line)) return gitFolder();
  if (line.startsWith('rev-parse --git-path ')) return `${gitFolder()}/${operands[2]}`;
  if (/^(show|cat-file) .*\S:\S/.test(line)) return UNKNOWN + COMMITTED;
  // To git, this word means the same as the name that would be printed.
  return PRINTS_CURRENT_BRANCH.test(line) ? 'HEAD' : gitList(scope, cwd, operands);
}

/** The template stands for the name that would be made of it. */
function mktemp(args: string[]): string {
  const { operands, values, has } = parseArguments(args, { valued: '-p' });
  const [template = 'tmp.XXXXXX'] = operands;
  const usualFolder = operands.length === 0 || has('-t', '--tmpdir') ? '/tmp' : '.';
  return locate(values('-p', '--tmpdir').at(-1) ?? usualFolder, template);
}

/** What a program prints. A few that scripts build paths and commands from are known; the rest give a mark. */
export function outputOf(scope: ShellScope, program: string, args: string[], stdin: string): string {
  if (DOWNLOADERS.includes(program) || (program === 'gh' && args[0] === 'api')) return DOWNLOADED;
  const given = parseArguments(args);
  const { operands } = given;
  const [first = UNKNOWN] = operands;
  const inputs = (): string[] => operands.map((file) => contentOf(scope, file, stdin));
  switch (program) {
    case 'echo':
      return echo(args);
    case 'printf':
      return printf(args[0] === '--' ? args.slice(1) : args);
    case 'cat':
    case 'sort':
    case 'uniq':
      return operands.length > 0 ? inputs().join('') : stdin;
    case 'tee':
      return stdin;
    case 'pwd':
      return scope.cwd;
    case 'dirname':
      return isKnown(first) ? dirname(first) : UNKNOWN;
    case 'basename':
      return operands.length === 1 ? basename(first) : UNKNOWN;
    case 'realpath':
    case 'readlink':
      return followLinks(locate(scope.cwd, first));
    case 'mktemp':
      return mktemp(args);
    case 'which':
      return first;
    case 'whoami':
      return variable(scope, 'USER');
    case 'ls':
      return ls(scope, given);
    case ':':
    case 'true':
      return '';
    case 'git':
      return git(scope, args);
    default:
      return filtered(scope, program, args, stdin) ?? derivedFrom(stdin, ...inputs());
  }
}
