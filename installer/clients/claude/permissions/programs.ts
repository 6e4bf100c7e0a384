// What Claude Code knows of programs: which only wrap another, which only read, and which take files.

import { basename } from 'node:path';
import type { LineCommand } from '../../../formats/shell-line.ts';
import { names } from '../../shape.ts';
import type { Fallback } from '../../tool-calls.ts';
import { READ_ONLY_PROGRAMS, READ_ONLY_SUBCOMMANDS } from '../names.ts';

/**
 * An allow rule ignores an assignment of these variables before a command. Deny and ask rules ignore any assignment.
 */
const HARMLESS_VARIABLES = names(`
  ANTHROPIC_API_KEY BLOCK_SIZE BLOCKSIZE CGO_ENABLED CHARSET CI CLICOLOR CLICOLOR_FORCE COLORTERM COLUMNS DEBIAN_FRONTEND
  FORCE_COLOR GCC_COLORS GIT_TERMINAL_PROMPT GO111MODULE GOARCH GOEXPERIMENT GOOS GREP_COLOR GREP_COLORS LANG LANGUAGE
  LC_ALL LC_CTYPE LC_TIME LINES LS_COLORS LSCOLORS NO_COLOR NODE_ENV PYTEST_DEBUG PYTEST_DISABLE_PLUGIN_AUTOLOAD
  PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED RUST_BACKTRACE RUST_LOG TERM TIME_STYLE TZ`);

interface Wrapper {
  /** The options that take the next word. */
  valued?: string;
  /** The words between its options and the command. */
  operands?: number;
  /** When an allow rule matches the wrapped command. Deny and ask rules always do. */
  allows?: 'always' | 'without-options';
}

const WRAPPERS = new Map<string, Wrapper>([
  ['timeout', { valued: '-k -s --kill-after --signal', operands: 1, allows: 'always' }],
  ['nice', { valued: '-n --adjustment', allows: 'always' }],
  ['stdbuf', { valued: '-i -o -e', allows: 'always' }],
  ...names('nohup command builtin noglob').map((name): [string, Wrapper] => [name, { allows: 'always' }]),
  ['time', { allows: 'without-options' }],
  ['xargs', { valued: '-I -n -P -L -d -a -s -E', allows: 'without-options' }],
  ['env', { valued: '-u -C --unset --chdir' }],
  ['sudo', { valued: '-u -g -p -C -D --user --group' }],
  ['doas', { valued: '-u -C' }],
  ['exec', { valued: '-a' }],
  ['ionice', { valued: '-c -n' }],
  ['strace', { valued: '-o -e -p -s' }],
  ['setsid', {}],
  ...names('flock taskset chrt').map((name): [string, Wrapper] => [name, { operands: 1 }]),
]);

/** The command without its first assignment or wrapper, if rules of this kind ignore that. */
function unwrapped(words: LineCommand, toAllow: boolean): LineCommand | undefined {
  const [first, ...rest] = words;
  const variable = /^(\w+)\+?=/.exec(first?.text ?? '')?.[1];
  if (variable) return !toAllow || HARMLESS_VARIABLES.includes(variable) ? rest : undefined;
  const program = first?.value ?? '';
  const wrapper = WRAPPERS.get(toAllow ? program : basename(program));
  if (!wrapper) return undefined;
  const valued = wrapper.valued?.split(' ') ?? [];
  let skipped = 0;
  while (rest[skipped]?.value.startsWith('-')) skipped += valued.includes(rest[skipped]?.value ?? '') ? 2 : 1;
  const onlyLooksUp = program === 'command' && /^-p?[vV]/.test(rest[0]?.value ?? '');
  const isSeenPast = !toAllow || wrapper.allows === 'always' || (wrapper.allows && skipped === 0);
  return isSeenPast && !onlyLooksUp ? rest.slice(skipped + (wrapper.operands ?? 0)) : undefined;
}

const MAX_WRAPPERS = 20;

/** The command, and what is left of it as each assignment and wrapper is taken off. */
export function unwrappings(words: LineCommand, toAllow: boolean): LineCommand[] {
  const forms = [words];
  for (let next = unwrapped(words, toAllow); next?.length; next = unwrapped(next, toAllow)) {
    if (forms.push(next) > MAX_WRAPPERS) break;
  }
  return forms;
}

/** These only read, whatever their arguments. The client judges the other read-only programs by their options. */
const ALWAYS_READ = names(`
  [ basename cat cd cmp cut diff dirname echo false grep head id ls nl pwd readlink realpath seq sleep stat tail test tr
  true uname wc which whoami`);
const GIT_ALWAYS_READS = names('status log diff show blame rev-parse ls-files');
const PLAIN_OPTION = /^(?:-\d+|-[ns]|--(?:oneline|stat|short|cached|staged|porcelain|name-only))$/;

/** These programs only read, provided that all their options match the pattern. */
const PLAIN_READERS = new Map([
  ['sort', /^-[nruhf]+$/],
  ['uniq', /^-[cdu]$/],
  ['jq', /^-[rc]$/],
  ['find', /^-(?:i?name|type|path|maxdepth)$/],
]);

const FILE_READERS = names('cat head tail grep rg ls wc sort uniq cut diff stat file nl find cd cp mv');
/** The mode `acceptEdits` lets these run inside the working folders. */
const FILE_WRITERS = names('touch mkdir rm rmdir cp mv');

/** Only an exact rule allows a `find` that deletes or runs something. */
export function needsExactRule([program, ...args]: readonly string[]): boolean {
  return program === 'find' && args.some((word) => /^-(?:delete|exec|execdir|ok|okdir)$/.test(word));
}

export function commandFallback([program = '', ...args]: readonly string[]): Fallback {
  if (ALWAYS_READ.includes(program)) return 'free';
  const hasPlainOptions = args.every((word) => !word.startsWith('-') || PLAIN_OPTION.test(word));
  if (program === 'git' && GIT_ALWAYS_READS.includes(args[0] ?? '') && hasPlainOptions) return 'free';
  const option = PLAIN_READERS.get(program);
  const hasOutput = program === 'uniq' && args.filter((word) => !word.startsWith('-')).length > 1;
  if (option && !hasOutput && args.every((word) => !word.startsWith('-') || option.test(word))) return 'free';
  if (needsExactRule([program, ...args])) return 'needs-approval';
  if (FILE_WRITERS.includes(program)) return 'edit';
  const subcommand = args.find((word) => word.startsWith('-') === (program !== 'git' && program !== 'docker'));
  const mayOnlyRead = READ_ONLY_SUBCOMMANDS.get(program)?.includes(subcommand ?? '');
  return mayOnlyRead || READ_ONLY_PROGRAMS.includes(program) ? 'client-decides' : 'needs-approval';
}

/** The files among a program's arguments, as far as the client looks for them. */
export function filesOf([program = '', ...args]: readonly string[]): { path: string; writes: boolean }[] {
  const operands = args.filter((word) => !word.startsWith('-'));
  const files = program === 'grep' || program === 'rg' ? operands.slice(1) : operands;
  const read = FILE_READERS.includes(program) ? files.slice(0, program === 'find' ? 1 : undefined) : [];
  const isWriter = FILE_WRITERS.includes(program) || program === 'tee';
  const written = isWriter ? files.slice(program === 'cp' ? -1 : 0) : [];
  return [
    ...read.slice(0, isWriter ? -1 : undefined).map((path) => ({ path, writes: false })),
    ...written.map((path) => ({ path, writes: true })),
  ];
}
