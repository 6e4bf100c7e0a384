import { basename, dirname } from 'node:path';
import type { Assignment, HereDoc, ParameterExpansionPart, Word, WordPart } from 'unbash';
import { expandFirstBraces } from './braces.ts';
import { derivedFrom, isKnown, SPLIT, UNKNOWN, UNSET, WILDCARD, withWildcards } from './marks.ts';
import { itemsOf, type ShellScope, spend, subshell, variable } from './scope.ts';

const CHARACTERS_PER_STEP = 256;
const QUOTES = ['SingleQuoted', 'DoubleQuoted', 'AnsiCQuoted', 'LocaleString'];

/** Where a word is expanded. A substitution in it reads the same input as its command. */
export interface ExpansionContext {
  scope: ShellScope;
  stdin: string;
}

function expandTilde(scope: ShellScope, value: string, source: string): string {
  // Bash also expands it in an argument that looks like an assignment, such as dd's `of=~/x`.
  const [prefix, assigned = '', user = ''] = /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(source) ?? [];
  if (prefix === undefined) return value;
  const home = variable(scope, 'HOME');
  const special: Record<string, string> = { '~': home, '~+': scope.cwd, '~-': variable(scope, 'OLDPWD') };
  const folder = special[`~${user}`] ?? (user === 'root' ? '/root' : `${dirname(home)}/${user}`);
  return assigned + folder + value.slice(prefix.length);
}

function lookUp(scope: ShellScope, name: string, index = '0'): string | undefined {
  if (name === '@' || name === '*') return itemsOf(scope, '@')?.join(SPLIT) ?? UNKNOWN;
  if (/^[1-9]\d*$/.test(name)) {
    const args = itemsOf(scope, '@');
    return args ? args[Number(name) - 1] : UNKNOWN;
  }
  const items = itemsOf(scope, name);
  if (!items) return /^[a-z_]/i.test(name) ? undefined : UNKNOWN;
  return index === '@' || index === '*' ? items.join(SPLIT) : (items[Number(index)] ?? UNKNOWN);
}

/** `${name%pattern}`, for a fixed ending and for the idiom that takes a path's folder. */
function withoutSuffix(value: string, pattern: string): string {
  if (pattern === `/${WILDCARD}*`) return value.replace(/\/[^/]*$/, '');
  if (pattern.includes(WILDCARD) || !isKnown(pattern)) return derivedFrom(value);
  return value.endsWith(pattern) ? value.slice(0, value.length - pattern.length) : value;
}

function expandParameter(part: ParameterExpansionPart, context: ExpansionContext): string {
  const { parameter, prefix, index, operation } = part;
  const value = prefix ? UNKNOWN : lookUp(context.scope, parameter, index?.value);
  if (!operation) return value ?? context.scope.otherVariables;
  if (operation.type === 'Remove' && operation.operator === '%') {
    return withoutSuffix(value ?? UNKNOWN, expandText(operation.operand, context));
  }
  if (operation.type === 'Remove' && operation.operator === '##' && operation.operand.text === '*/') {
    return value?.endsWith('/') ? '' : basename(value ?? UNKNOWN);
  }
  if (operation.type !== 'Default') {
    context.scope.shared.follow(operation, context.scope, context.stdin);
    return derivedFrom(value ?? '');
  }
  const operand = expandText(operation.operand, context);
  const isSet = operation.operator.startsWith(':') ? Boolean(value) : value !== undefined;
  if (operation.operator.endsWith('+')) return isSet ? operand : UNKNOWN;
  if (isSet) return value ?? '';
  if (operation.operator.endsWith('=')) context.scope.variables.set(parameter, [operand]);
  return operation.operator.endsWith('?') ? UNKNOWN : operand;
}

/** An unquoted value is split at spaces. Home and the current folder stay whole: they are what the writer meant. */
function unquoted(scope: ShellScope, value: string): string {
  const isFolder = value.startsWith(variable(scope, 'HOME')) && !/\s[/~-]/.test(value);
  return withWildcards(isFolder || value === scope.cwd ? value : value.replace(/\s+/g, SPLIT));
}

function expandPart(part: WordPart, context: ExpansionContext, quoted: boolean): string {
  const { scope, stdin } = context;
  const { follow, files } = scope.shared;
  const result = (value: string): string => (quoted ? value : unquoted(scope, value));
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((child) => expandPart(child, context, true)).join('');
    case 'Glob':
    case 'ExtendedGlob':
      return WILDCARD + part.text;
    case 'BraceExpansion':
      return part.text;
    case 'SimpleExpansion':
      return result(lookUp(scope, part.text.slice(1)) ?? scope.otherVariables);
    case 'ParameterExpansion':
      return result(expandParameter(part, context));
    case 'CommandExpansion':
      return result(part.script ? follow(part.script, subshell(scope), stdin).trimEnd() : UNKNOWN);
    case 'ArithmeticExpansion':
      if (part.expression) follow(part.expression, scope, stdin);
      return UNKNOWN;
    case 'ProcessSubstitution': {
      const path = `/dev/fd/${63 + files.size}`;
      files.set(path, '');
      if (part.script) files.set(path, follow(part.script, subshell(scope), stdin));
      return path;
    }
  }
}

function expand(word: Word, context: ExpansionContext, quoted: boolean): string {
  const value = word.parts?.map((part) => expandPart(part, context, quoted)).join('') ?? word.value;
  spend(context.scope, 1 + value.length / CHARACTERS_PER_STEP);
  return expandTilde(context.scope, value, word.text);
}

/** One text, as in an assignment or a here-string. */
export function expandText(word: Word, context: ExpansionContext): string {
  return expand(word, context, true).replaceAll(SPLIT, ' ');
}

/** The arguments that a word becomes. Wildcards are marked, not matched. */
export function expandWord(word: Word, context: ExpansionContext): string[] {
  spend(context.scope, 1 + word.text.length / CHARACTERS_PER_STEP);
  const alternatives = expandFirstBraces(word);
  if (alternatives) return alternatives.flatMap((alternative) => expandWord(alternative, context));
  const fields = expand(word, context, false).split(SPLIT);
  const keepsEmpty = word.parts?.some((part) => QUOTES.includes(part.type)) && word.text !== '"$@"';
  return keepsEmpty ? fields : fields.filter(Boolean);
}

export function expandHereDoc({ body, delimiter }: HereDoc, context: ExpansionContext): string {
  if (body.parts) return body.parts.map((part) => expandPart(part, context, true)).join('');
  return delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])/g, '$1');
}

export function assign({ name, value, append, index }: Assignment, context: ExpansionContext): void {
  const { variables } = context.scope;
  const before = append ? (itemsOf(context.scope, name) ?? []) : [];
  if (value.type === 'ArrayValue') {
    variables.set(name, [...before, ...value.elements.flatMap((element) => expandWord(element, context))]);
    return;
  }
  // Whoever copies a variable expects it to be set, so the copy is merely unknown.
  const text = expandText(value, context).replaceAll(UNSET, UNKNOWN);
  variables.set(name, [index ? UNKNOWN : before.join('') + text]);
}
