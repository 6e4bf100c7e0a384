import {
  type AndOr,
  type Command,
  type For,
  forEachChild,
  type If,
  type Pipeline,
  parse,
  type SyntaxNode,
  type While,
} from 'unbash';
import type { Environment } from '../../context.ts';
import { changeFolder } from './builtins.ts';
import { outcomeOf } from './condition.ts';
import { assign, type ExpansionContext, expandText, expandWord } from './expand.ts';
import { UNKNOWN, UNSET } from './marks.ts';
import { redirected, withZshClobbers } from './redirect.ts';
import { run } from './run.ts';
import { itemsOf, type SharedState, type ShellScope, spend, subshell, TooComplex } from './scope.ts';

const MAX_STEPS = 500_000;
const MAX_DEPTH = 200;

function followCommand(command: Command, context: ExpansionContext): string {
  const { scope } = context;
  const words = command.name ? expandWord(command.name, context) : [];
  const { args, redirects } = withZshClobbers(command);
  for (const argument of args) {
    // Only `export`, `local` and their kin take assignments as arguments.
    if (argument.type === 'Assignment') assign(argument, context);
    else for (const word of expandWord(argument, context)) words.push(word);
  }
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  const before = assignments.map(({ name }) => ({ name, items: scope.variables.get(name) }));
  const body = (stdin: string): string => {
    for (const assignment of assignments) assign(assignment, context);
    const outer = scope.written;
    scope.written = [...outer, ...[...assignments, command.name ?? [], ...args].flat().map(({ text }) => text)];
    const printed = run(scope, words, stdin);
    scope.written = outer;
    return printed;
  };
  const copyOf = words.length === 2 && words[0] === 'cat' ? words[1] : undefined;
  const output = redirected(redirects, context, body, copyOf);

  // Assignments before a command last for that command only.
  for (const { name, items } of command.name ? before : []) {
    if (items) scope.variables.set(name, items);
    else scope.variables.delete(name);
  }
  return output;
}

function followPipeline({ commands }: Pipeline, { scope, stdin }: ExpansionContext): string {
  const { invocations } = scope.shared;
  const first = invocations.length;
  return commands.reduce((input, command) => {
    const start = invocations.length;
    const output = follow(command, commands.length > 1 ? subshell(scope) : scope, input);
    // The redirections of a stage are opened as the pipeline starts, but not those inside a loop.
    for (const writer of command.type === 'Command' ? invocations.slice(start) : []) {
      writer.beside &&= [...invocations.slice(first, start), ...writer.beside];
    }
    return output;
  }, stdin);
}

/** Every branch is followed, taken or not. */
function followBranch(node: SyntaxNode, { scope, stdin }: ExpansionContext, skipped: boolean): string {
  const outer = scope.skipped;
  scope.skipped ||= skipped;
  const output = follow(node, scope, stdin);
  scope.skipped = outer;
  return output;
}

function followAndOr({ commands, operators }: AndOr, context: ExpansionContext): string {
  let output = '';
  let outcome: boolean | undefined;
  for (const [index, command] of commands.entries()) {
    const skipped = outcome === (operators[index - 1] === '||');
    output += followBranch(command, context, skipped);
    if (!skipped) outcome = outcomeOf(command, context.scope);
  }
  return output;
}

/** Each alternative starts in the same folder. What comes after goes on where the last one to move ended. */
function followAlternatives(branches: { body: SyntaxNode; skipped: boolean }[], context: ExpansionContext): string {
  const start = context.scope.cwd;
  let end = start;
  let output = '';
  for (const { body, skipped } of branches) {
    output += followBranch(body, context, skipped);
    if (context.scope.cwd === start) continue;
    end = context.scope.cwd;
    changeFolder(context.scope, start);
  }
  if (end !== start) changeFolder(context.scope, end);
  return output;
}

function followIf(node: If, context: ExpansionContext): string {
  const branches = [];
  let decided = false;
  for (const { clause, then } of [node, ...node.elif]) {
    follow(clause, context.scope, context.stdin);
    const outcome = outcomeOf(clause, context.scope);
    branches.push({ body: then, skipped: decided || outcome === false });
    decided ||= outcome === true;
  }
  if (node.else) branches.push({ body: node.else, skipped: decided });
  return followAlternatives(branches, context);
}

function followFor({ name, wordlist, body }: For, context: ExpansionContext): string {
  const { scope, stdin } = context;
  const items = wordlist?.flatMap((word) => expandWord(word, context)) ?? itemsOf(scope, '@') ?? [];
  const rounds = (items.length > 0 ? items : [UNKNOWN]).map((item) => {
    scope.variables.set(name.value, [item]);
    return follow(body, scope, stdin);
  });
  return rounds.join('');
}

/** One round for each line of input, which is what `while read` makes of it. */
function followWhile({ clause, body }: While, { scope, stdin }: ExpansionContext): string {
  const lines = stdin.trimEnd().split('\n');
  return lines.map((line) => follow(clause, scope, line) + follow(body, scope, '')).join('');
}

function followChildren(node: SyntaxNode, { scope, stdin }: ExpansionContext): string {
  let output = '';
  forEachChild(node, (child) => {
    output += follow(child, scope, stdin);
  });
  return output;
}

function followNode(node: SyntaxNode, context: ExpansionContext): string {
  const { scope, stdin } = context;
  switch (node.type) {
    case 'Command':
      return followCommand(node, context);
    case 'Statement':
      return follow(node.command, node.background ? subshell(scope) : scope, stdin);
    case 'Pipeline':
      return followPipeline(node, context);
    case 'AndOr':
      return followAndOr(node, context);
    case 'If':
      return followIf(node, context);
    case 'Case': {
      expandText(node.word, context);
      const branches = node.items.map(({ body }) => ({ body, skipped: false }));
      return followAlternatives(branches, context);
    }
    case 'For':
      return followFor(node, context);
    case 'While':
      return followWhile(node, context);
    case 'Subshell':
      return follow(node.body, subshell(scope), stdin);
    case 'Redirected':
      return redirected(node.redirects, context, (input) => follow(node.command, scope, input));
    case 'Function':
      scope.functions.set(node.name.value, node.body);
      return '';
    case 'Word':
      expandText(node, context);
      return '';
    case 'Script':
      // Other syntax errors leave a tree of what did parse. This one hides commands that a shell would run.
      if (node.errors?.some(({ message }) => message.includes('nesting depth')))
        throw new TooComplex('is nested too deeply');
      return followChildren(node, context);
    default:
      return followChildren(node, context);
  }
}

function follow(node: SyntaxNode, scope: ShellScope, stdin: string): string {
  spend(scope);
  if (++scope.shared.depth > MAX_DEPTH) throw new TooComplex('is nested too deeply');
  const output = followNode(node, { scope, stdin });
  scope.shared.depth--;
  return output;
}

type Trace = Pick<SharedState, 'invocations' | 'selections'>;

/** The programs that a command line would start, in order. Nothing is run. Throws `TooComplex` past its limits. */
export function trace(commandLine: string, start: { cwd: string; home: string; env: Environment }): Trace {
  const { cwd, home, env } = start;
  const shared: SharedState = {
    env,
    invocations: [],
    files: new Map(),
    selections: [],
    follow,
    stepsLeft: MAX_STEPS,
    depth: 0,
  };
  const variables = new Map([
    ['HOME', [home]],
    ['PWD', [cwd]],
    ['OLDPWD', [UNKNOWN]],
    ['SHELL', ['sh']],
  ]);
  const scope: ShellScope = {
    shared,
    cwd,
    folders: [],
    variables,
    otherVariables: UNSET,
    functions: new Map(),
    skipped: false,
    remote: undefined,
    written: [],
  };
  follow(parse(commandLine), scope, '');
  return shared;
}
