// A command line as it is written: every command in it, whichever branch it stands in. Nothing is expanded.
import type { Command, Redirect, SyntaxNode } from 'unbash';

interface LineWord {
  /** With its quotes. */
  text: string;
  value: string;
  /** The blanks before it. */
  gap: string;
}

/** Without its redirections. Assignments before the program are words too. */
export type LineCommand = readonly LineWord[];

export function asWritten(command: LineCommand): string {
  return command.map(({ gap, text }, index) => (index > 0 ? gap + text : text)).join('');
}

/** What a line holds besides plain commands, `&&`, `||` and `;`. */
export type Construct =
  | 'syntax-error'
  | 'pipe'
  | 'background'
  | 'group'
  | 'control'
  | 'definition'
  | 'substitution'
  | 'home'
  | 'variable'
  | 'braces'
  | 'escape'
  | 'assignment'
  | 'redirection'
  | 'here-document';

export interface ShellLine {
  commands: LineCommand[];
  /** The files of its redirections. */
  files: { path: string; writes: boolean }[];
  constructs: Set<Construct>;
}

const CONSTRUCTS: Partial<Record<SyntaxNode['type'], Construct>> = {
  Subshell: 'group',
  BraceGroup: 'group',
  ArithmeticCommand: 'group',
  If: 'control',
  For: 'definition',
  While: 'control',
  Negation: 'control',
  TestCommand: 'control',
  Case: 'definition',
  Select: 'definition',
  Coproc: 'definition',
  Function: 'definition',
  ArithmeticFor: 'definition',
  CommandExpansion: 'substitution',
  ProcessSubstitution: 'substitution',
  ParameterExpansion: 'variable',
  BraceExpansion: 'braces',
  AnsiCQuoted: 'escape',
  Redirect: 'redirection',
  HereString: 'redirection',
};

function constructOf(node: SyntaxNode): Construct | undefined {
  switch (node.type) {
    case 'Script':
      return node.errors?.length ? 'syntax-error' : undefined;
    case 'Statement':
      return node.background ? 'background' : undefined;
    case 'Pipeline':
      return node.commands.length > 1 ? 'pipe' : undefined;
    case 'Command':
      return node.prefix.some(({ type }) => type === 'Assignment') ? 'assignment' : undefined;
    case 'HereDoc':
      return node.delimiter?.quoted ? 'redirection' : 'here-document';
    case 'SimpleExpansion':
      return node.text === '$HOME' ? 'home' : 'variable';
    case 'Word':
      return /^[^'"]*\\ /.test(node.text) ? 'escape' : undefined;
    default:
      return CONSTRUCTS[node.type];
  }
}

function commandOf({ prefix, name, args }: Command, source: string): LineCommand {
  const nodes = [...prefix.filter((node) => node.type === 'Assignment'), ...(name ? [name] : []), ...args];
  const gap = (index: number): string => {
    const between = source.slice(nodes[index - 1]?.end, nodes[index]?.pos);
    return /^[ \t]+$/.test(between) ? between : ' ';
  };
  return nodes.map((node, index) => ({
    text: node.text,
    value: node.type === 'Word' ? node.value : node.text,
    gap: gap(index),
  }));
}

function fileOf({ operator, target }: Redirect): ShellLine['files'] {
  const isDescriptor = operator.endsWith('&') && /^(?:\d+|-)$/.test(target?.value ?? '');
  return target && !isDescriptor ? [{ path: target.value, writes: operator.includes('>') }] : [];
}

export function readShellLine(source: string): ShellLine {
  const { forEachChild, parse } = require('unbash') as typeof import('unbash');
  const line: ShellLine = { commands: [], files: [], constructs: new Set() };
  // To the shell `time` is a keyword. To a rule it is the first word of the command.
  let keywords: string[] = [];
  const visit = (node: SyntaxNode): void => {
    const construct = constructOf(node);
    if (construct) line.constructs.add(construct);
    if (node.type === 'Time') keywords = node.posix ? ['time', '-p'] : ['time'];
    if (node.type === 'Redirect') line.files.push(...fileOf(node));
    if (node.type === 'Command' && node.name) {
      line.commands.push([...keywords.map((text) => ({ text, value: text, gap: ' ' })), ...commandOf(node, source)]);
      keywords = [];
    }
    forEachChild(node, visit);
  };
  visit(parse(source));
  return line;
}
