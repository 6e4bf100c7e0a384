// Works out what the shell makes of a word, without running anything.
import type { Word, WordPart } from 'unbash';

/** `null` stands for a variable that is known to be unset. One that is absent may hold anything. */
export type Variables = Readonly<Record<string, string | null | undefined>>;

export interface ShellEnvironment {
  variables: Variables;
  /** What `git rev-parse --show-toplevel` prints. */
  root: string;
}

export interface Expansion {
  /** Undefined when it depends on something that only the running shell knows. */
  value: string | undefined;
  /** Why the value is not the one that was meant. */
  mistake?: { problem: string; fix: string };
}

const UNKNOWN: Expansion = { value: undefined };
const ASKS_FOR_ROOT = /^(?:\$\(|`)\s*git rev-parse --show-toplevel(?: 2>\/dev\/null)?\s*[)`]$/;

function variable(name: string, { variables }: ShellEnvironment): Expansion {
  const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
  if (value !== null) return { value };
  const fix = 'Start the path at "$HOME", or at "$(git rev-parse --show-toplevel)" for a script of the project.';
  return { value: '', mistake: { problem: `$${name} is not set when the command runs`, fix } };
}

function joined(pieces: readonly Expansion[]): Expansion {
  if (pieces.some(({ value }) => value === undefined)) return UNKNOWN;
  return { value: pieces.map(({ value }) => value).join(''), mistake: pieces.find(({ mistake }) => mistake)?.mistake };
}

function substitute(part: WordPart, around: ShellEnvironment): Expansion {
  if (part.type === 'SimpleExpansion') return variable(part.text.slice(1), around);
  if (part.type === 'CommandExpansion') return ASKS_FOR_ROOT.test(part.text) ? { value: around.root } : UNKNOWN;
  if (part.type !== 'ParameterExpansion' || part.prefix || part.index) return UNKNOWN;
  const own = variable(part.parameter, around);
  const { operation } = part;
  if (!operation) return own;
  if (operation.type !== 'Default' || !['-', ':-'].includes(operation.operator)) return UNKNOWN;
  return own.value === '' ? expandWord(operation.operand, around, true) : own;
}

function expandPart(part: WordPart, around: ShellEnvironment, inQuotes: boolean): Expansion {
  if (part.type === 'Literal' || part.type === 'SingleQuoted') return { value: part.value };
  if (part.type === 'DoubleQuoted') return expandParts(part.parts, around, true);
  const expansion = substitute(part, around);
  if (inQuotes || !/\s/.test(expansion.value ?? '')) return expansion;
  const problem = `${part.text} contains a space and is not quoted, so the shell splits the path there`;
  return { ...expansion, mistake: { problem, fix: `Put it in double quotes: "${part.text}".` } };
}

/** In `$A$B/run.sh`, one of the two is meant to be unset: each client sets its own. */
function expandParts(parts: readonly WordPart[], around: ShellEnvironment, inQuotes: boolean): Expansion {
  const pieces = parts.map((part) => expandPart(part, around, inQuotes));
  const isSet = (at: number): boolean => !!parts[at]?.type.endsWith('Expansion') && !!pieces[at]?.value;
  return joined(
    pieces.map((piece, at) => (piece.value === '' && (isSet(at - 1) || isSet(at + 1)) ? { value: '' } : piece)),
  );
}

export function expandWord(word: Word, around: ShellEnvironment, inQuotes = false): Expansion {
  const expansion = word.parts ? expandParts(word.parts, around, inQuotes) : { value: word.value };
  const { value } = expansion;
  if (value === undefined) return UNKNOWN;
  if (word.text.startsWith('~/')) return joined([variable('HOME', around), { ...expansion, value: value.slice(1) }]);
  if (word.text.startsWith('~')) return UNKNOWN;
  if (value.startsWith('~/')) {
    return {
      value,
      mistake: { problem: 'the shell does not expand ~ inside quotes', fix: 'Write "$HOME/…" instead.' },
    };
  }
  if (value.startsWith('$')) {
    return { value, mistake: { problem: 'single quotes keep a variable from expanding', fix: 'Use double quotes.' } };
  }
  return expansion;
}
