import { basename } from 'node:path';
import { parse, type SyntaxNode } from 'unbash';
import { expandHome } from '../../paths.ts';
import { parseArguments } from './arguments.ts';
import { BUILTINS, changeFolder } from './builtins.ts';
import { fd } from './file-lists.ts';
import { readFind } from './find.ts';
import { DOWNLOADED, UNKNOWN, UNSET, withoutWildcards } from './marks.ts';
import { contentOf, outputOf } from './output.ts';
import { record, type ShellScope, spend, subshell, variable } from './scope.ts';
import { unwrap, type Wrapped } from './wrappers.ts';
import { commandsFromInput } from './xargs.ts';

const PARSED_CHARACTERS_PER_STEP = 64;
const SHELL = /^((ba|da|z|k|mk|a|c|tc)?sh|fish)$/;
const INTERPRETER = /^(python[\d.]*|node|ruby|perl|php|pwsh)$/;
const DELETES_LITERAL =
  /\b(?:rmtree|rmSync|unlinkSync|rm_rf?|remove_tree|os\.remove|os\.unlink)\((?:[\w.]*expanduser\()?['"]([^'"]+)['"]\s*[,)]/g;
/** Homebrew's names for the GNU tools. */
const GNU_PREFIX = /^g(?=(rm|cp|mv|ln|sed|awk|find|xargs|dd|tee|chmod|timeout|install|truncate|tar)$)/;

function runScript(scope: ShellScope, text: string, stdin: string): string {
  spend(scope, 1 + text.length / PARSED_CHARACTERS_PER_STEP);
  return scope.shared.follow(parse(withoutWildcards(text)), scope, stdin);
}

function runInNewShell(scope: ShellScope, text: string, args: string[], stdin: string): string {
  const child = subshell(scope);
  child.variables.set('@', args);
  return runScript(child, text, stdin);
}

function runShell(scope: ShellScope, args: string[], stdin: string): string {
  const options = args.map((word) => word.replace(/^\+(?=\w+$)/, '-'));
  const { operands, has } = parseArguments(options, { valued: '-o -O --rcfile --init-file', inOrder: true });
  if (has('-n', '--version', '--help')) return UNKNOWN;
  const [first = '-', ...rest] = operands;
  if (has('-c', '--command')) {
    const child = subshell(scope);
    child.variables.set('0', [rest[0] ?? UNKNOWN]);
    return runInNewShell(child, first, rest.slice(1), stdin);
  }
  if (has('-s')) return runInNewShell(scope, stdin, operands, '');
  const script = contentOf(scope, first, stdin);
  return runInNewShell(scope, script, rest, script === stdin ? '' : stdin);
}

/** Other languages are not followed. All that is seen is a download, and a one-liner that deletes a literal path. */
function interpret(scope: ShellScope, args: string[], stdin: string): void {
  const inline = ['-c', '-e', '-E', '-m', '-r', '--eval', '--print'];
  const { operands, values, has } = parseArguments(args, { valued: inline.join(' '), inOrder: true });
  const [oneLiner] = values(...inline);
  const code = oneLiner ?? contentOf(scope, operands[0] ?? '-', stdin);
  if (code.startsWith(DOWNLOADED) && !has('--check', '--test', '--version')) record(scope, DOWNLOADED, []);
  for (const [, path = ''] of oneLiner?.matchAll(DELETES_LITERAL) ?? []) {
    record(scope, 'rm', ['-r', '--', expandHome(variable(scope, 'HOME'), path)]);
  }
}

function runFunction(scope: ShellScope, name: string, body: SyntaxNode, args: string[], stdin: string): string {
  const callerArgs = scope.variables.get('@');
  scope.variables.set('@', args);
  // A call from within its own body would show nothing new.
  scope.functions.delete(name);
  const output = scope.shared.follow(body, scope, stdin);
  scope.functions.set(name, body);
  scope.variables.set('@', callerArgs ?? [UNKNOWN]);
  return output;
}

function runWrapped(
  scope: ShellScope,
  program: string,
  { words, folder, assignments, remote }: Wrapped,
  stdin: string,
): string {
  const inner = program === 'command' || program === 'builtin' ? scope : subshell(scope);
  if (remote) inner.remote = remote;
  if (folder !== undefined) changeFolder(inner, folder);
  for (const assignment of assignments) {
    const [name = '', ...value] = assignment.split('=');
    inner.variables.set(name, [value.join('=')]);
  }
  return words.length > 0 ? run(inner, words, stdin) : UNKNOWN;
}

function runEach(scope: ShellScope, commands: string[][]): string {
  return commands.map((words) => run(subshell(scope), words, '')).join('');
}

/** The programs that run other commands. Undefined for any other. */
function runNested(scope: ShellScope, program: string, args: string[], stdin: string): string | undefined {
  if (SHELL.test(program)) return runShell(scope, args, stdin);
  switch (program) {
    case 'eval':
      return runScript(scope, args.join(' '), stdin);
    case 'source':
    case '.':
      scope.otherVariables = UNKNOWN;
      return runScript(scope, contentOf(scope, args[0] ?? '', stdin), '');
    case 'trap':
      // It runs later, when the variables that it names have been set.
      return runScript({ ...subshell(scope), otherVariables: UNKNOWN }, args[0] ?? '', '');
    case 'xargs':
    case 'parallel':
      return runEach(scope, commandsFromInput(scope, args, stdin));
    case 'find': {
      const { printed, commands } = readFind(scope, args);
      return printed.map((path) => `${path}\n`).join('') + runEach(scope, commands);
    }
    case 'fd':
    case 'fdfind': {
      const at = args.findIndex((word) => /^(-x|-X|--exec(-batch)?)$/.test(word));
      if (at < 0) return fd(scope, args);
      return runEach(scope, commandsFromInput(scope, args.slice(at + 1), fd(scope, args.slice(0, at))));
    }
    case 'git': {
      if (args[0] !== 'submodule' || !args.includes('foreach')) return undefined;
      const { operands } = parseArguments(args.slice(args.indexOf('foreach') + 1), { inOrder: true });
      return runInNewShell({ ...scope, cwd: `${scope.cwd}/${UNKNOWN}` }, operands.join(' '), [], '');
    }
    default: {
      const wrapped = unwrap(program, args);
      return wrapped && runWrapped(scope, program, wrapped, stdin);
    }
  }
}

/** Follows one command, given as expanded words, and returns what it would print. */
export function run(scope: ShellScope, words: string[], stdin: string): string {
  spend(scope, 1 + words.length);
  // An unknown first word is usually a wrapper or nothing, as in `$SUDO rm`.
  const start = words.findIndex((word) => word !== UNKNOWN && word !== UNSET);
  if (start < 0) return words.length > 0 ? UNKNOWN : '';
  const [name = '', ...args] = words.slice(start);
  // On a Mac, `RM` finds rm. Elsewhere it finds nothing. `npx` takes a version after the name.
  const program = basename(withoutWildcards(name)).toLowerCase().replace(GNU_PREFIX, '').replace(/@.*/, '');

  // A downloaded word may well name a folder, as in `"$version/bin/tool"`.
  if (name.startsWith(DOWNLOADED) && !name.includes('/')) {
    record(scope, DOWNLOADED, []);
    return UNKNOWN;
  }
  if (INTERPRETER.test(program)) interpret(scope, args, stdin);
  const body = scope.functions.get(name);
  if (body) return runFunction(scope, name, body, args, stdin);
  const builtin = BUILTINS.get(name);
  if (builtin) {
    builtin(scope, args, stdin);
    return '';
  }
  const script = name.includes('/') ? contentOf(scope, name, '') : UNKNOWN;
  if (/^#!.*\b(ba|z)?sh\b/.test(script)) return runInNewShell(scope, script, args, stdin);

  const nestedOutput = runNested(scope, program, args, stdin);
  if (nestedOutput !== undefined) return nestedOutput;
  record(scope, program, args, stdin);
  return outputOf(scope, program, args, stdin);
}
