// Lists the programs that a command line is certain to start, with their arguments expanded. formats/shell-line.ts
// answers another question: it lists the commands of every branch, unexpanded, as permission rules see them.

import { basename, resolve } from 'node:path';
import type { Command, parse, Statement, SyntaxNode } from 'unbash';
import { names } from '../../clients/shape.ts';
import { realPath } from '../../disk/real.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import { type Expansion, expandWord, type ShellEnvironment } from './words.ts';

export interface Call {
  words: Expansion[];
  /** Undefined after a `cd` to somewhere unknown. */
  cwd: string | undefined;
  writesFile: boolean;
}

interface CommandLine {
  valid: boolean;
  /** The calls that run before any test decides the course. */
  calls: Call[];
}

/** After one of these, a missing program may be expected, or be found some other way. */
const DECIDING = names('test [ command which type hash eval export exit return');

/** Longer text is not parsed, and passes. */
const MAX_LENGTH = 256 * 1024;

const BASH_ONLY = new Map([
  ['TestCommand', '[[ ]]'],
  ['HereString', '<<<'],
  ['ProcessSubstitution', '<( )'],
  ['ArrayValue', 'an array'],
]);

const MAY_BE_BASH_ONLY = /\[\[|<<<|[<>=]\(/;

/** Both clients often run the same script, and several events one command. */
const parsed = new Map<string, ReturnType<typeof parse>>();

/** Loaded on demand, because a home without hooks has nothing to parse. */
const unbash = (): typeof import('unbash') => require('unbash');

function parseOnce(source: string): ReturnType<typeof parse> {
  const script = parsed.get(source) ?? unbash().parse(source);
  parsed.set(source, script);
  return script;
}

/** The line of the first syntax error, by Bash's grammar. */
export function syntaxErrorLine(source: string): number | undefined {
  const position = source.length > MAX_LENGTH ? undefined : parseOnce(source).errors?.[0]?.pos;
  return position === undefined ? undefined : lineNumber(source, position);
}

/** The first construct that Bash has and `shell` lacks, where that is dash. */
export function bashismUnder(shell: string, source: string): string | undefined {
  if (!MAY_BE_BASH_ONLY.test(source) || basename(realPath(shell)) !== 'dash') return undefined;
  let found: string | undefined;
  const visit = (node: SyntaxNode): void => {
    found ??= BASH_ONLY.get(node.type);
    unbash().forEachChild(node, visit);
  };
  visit(parseOnce(source.slice(0, MAX_LENGTH)));
  return found;
}

/** Simple commands in order. Undefined marks the point from which the course depends on a condition. */
function* commandsOf(node: Statement['command']): Generator<Command | undefined> {
  if (node.type === 'Command') yield node;
  else if (node.type === 'Pipeline') for (const inner of node.commands) yield* commandsOf(inner);
  else if (node.type === 'AndOr') {
    for (const [index, inner] of node.commands.entries()) {
      if (node.operators[index - 1] === '||') break;
      yield* commandsOf(inner);
    }
  } else yield undefined;
}

function writesFile({ redirects }: Command): boolean {
  return redirects.some(
    (redirect) =>
      redirect.type === 'Redirect' && /^&?>[>|]?$/.test(redirect.operator) && redirect.target?.value !== '/dev/null',
  );
}

export function readCommandLine(source: string, startDir: string | undefined, given: ShellEnvironment): CommandLine {
  if (source.length > MAX_LENGTH) return { valid: true, calls: [] };
  const script = parseOnce(source);
  if (script.errors?.length) return { valid: false, calls: [] };

  const calls: Call[] = [];
  const variables = { ...given.variables };
  const around = { ...given, variables };
  let cwd = startDir;
  for (const command of script.commands.flatMap((statement) => [...commandsOf(statement.command)])) {
    if (!command || DECIDING.includes(command.name?.value ?? '')) break;
    const assignments = command.prefix.filter((part) => part.type === 'Assignment');
    if (assignments.some(({ name }) => name === 'PATH')) break;
    if (!command.name) {
      for (const { name, value } of assignments) {
        variables[name] = value.type === 'Word' ? expandWord(value, around, true).value : undefined;
      }
      continue;
    }
    const words = [command.name, ...command.args].map((word) =>
      word.type === 'Word' ? expandWord(word, around) : { value: undefined },
    );
    calls.push({ words, cwd, writesFile: writesFile(command) });
    const [program, target] = words;
    if (program?.value === '.' || program?.value === 'source') break;
    if (program?.value === 'cd') cwd = cwd && target?.value && !target.mistake ? resolve(cwd, target.value) : undefined;
  }
  return { valid: true, calls };
}
