// Rules files are Starlark. Nearly all are calls with literal arguments, and those are parsed here in full. Of a file
// that goes on to variables or loops, only the tokens are checked.
import { BOM } from './bom.ts';
import { ConfigError } from './config.ts';
import { lineNumber } from './edit/text.ts';

export type Literal = string | Literal[];

export interface RuleCall {
  name: string;
  offset: number;
  /** By keyword, or by position. */
  args: Map<string | number, Literal>;
}

interface Token {
  text: string;
  offset: number;
}

const TOKEN =
  /[ \r\n]+|#.*|\\\r?\n|r?(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*')|\w+|[\s\S]/g;
const CLOSER = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);
const BEYOND_LITERALS = /^(?:for|def|if|load|lambda|True|False|None|f|\d+|[-+*%{.])$/;
const MAX_DEPTH = 50;

function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  const open: Token[] = [];
  for (const { 0: text, index: offset } of source.matchAll(TOKEN)) {
    const fail = (problem: string): never => {
      throw new ConfigError(problem, lineNumber(source, offset));
    };
    if (/^[ \r\n#]|^\\\r?\n/.test(text)) continue;
    if (text === '\t') fail('a tab is not allowed');
    if (text === BOM) fail('a byte order mark is not allowed');
    if (text === '"' || text === "'") fail('a closing quote is missing');
    if (CLOSER.has(text) && open.push({ text, offset }) > MAX_DEPTH) fail('brackets are nested too deep');
    if (/^[)\]}]$/.test(text) && CLOSER.get(open.pop()?.text ?? '') !== text) fail(`a ${text} closes nothing`);
    tokens.push({ text, offset });
  }
  const unclosed = open.pop();
  if (unclosed) throw new ConfigError(`a ${unclosed.text} is never closed`, lineNumber(source, unclosed.offset));
  return tokens;
}

function parseCalls(source: string, tokens: readonly Token[]): RuleCall[] {
  let at = 0;
  const peek = (ahead = 0): string => tokens[at + ahead]?.text ?? '';
  const fail = (problem: string): never => {
    throw new ConfigError(problem, lineNumber(source, tokens[at]?.offset ?? source.length));
  };
  /** Reads from an opening bracket to its partner. */
  const eachItem = (readItem: () => void): void => {
    const closer = CLOSER.get(peek());
    for (at++; peek() !== closer; at += Number(peek() === ',')) {
      readItem();
      if (peek() !== ',' && peek() !== closer) fail('a comma is missing');
    }
    at++;
  };
  const literal = (): Literal => {
    const items: Literal[] = [];
    if (CLOSER.has(peek())) {
      eachItem(() => items.push(literal()));
      return items;
    }
    const text = /^r?("""|'''|"|')([\s\S]*)\1$/.exec(peek())?.[2] ?? fail('a value must be text in quotes, or a list');
    at++;
    return text;
  };

  const calls: RuleCall[] = [];
  for (let token = tokens[at]; token; token = tokens[at]) {
    const { text: name, offset } = token;
    if (name === ';' || /^["']/.test(name)) {
      at++;
      continue;
    }
    if (!/^\w+$/.test(name) || peek(1) !== '(') fail('a line must be a call such as prefix_rule(…), or a # comment');
    if (source[offset - 1] === ' ' && tokens[at - 1]?.text !== ';') fail('a call must start its line');
    const args: RuleCall['args'] = new Map();
    at++;
    eachItem(() => {
      const key = peek(1) === '=' ? peek() : args.size;
      if (typeof key === 'string') at += 2;
      args.set(key, literal());
    });
    calls.push({ name, offset, args });
  }
  return calls;
}

/** Throws a `ConfigError`. Returns nothing for a file that is more than literal calls. */
export function parseRules(source: string): RuleCall[] {
  const tokens = tokenize(source);
  const assigns = (token: Token, index: number): boolean => {
    const startsLine = token.offset === 0 || source[token.offset - 1] === '\n';
    return startsLine && tokens[index + 1]?.text === '=' && !['(', ','].includes(tokens[index - 1]?.text ?? '');
  };
  const isProgram = tokens.some((token, index) => BEYOND_LITERALS.test(token.text) || assigns(token, index));
  return isProgram ? [] : parseCalls(source, tokens);
}
