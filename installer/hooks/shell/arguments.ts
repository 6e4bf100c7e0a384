export interface FlagSyntax {
  /** The options that take a value, as in `'-o --output'`. */
  valued?: string;
  /** The short options whose value, if any, is the rest of their word, as in `-i.bak`. */
  glued?: string;
  /** Options end at the first operand, as they do for a program that starts another. */
  inOrder?: boolean;
}

export interface Arguments {
  operands: string[];
  /** How many operands stood before `--`, if there was one. */
  beforeDashes: number | undefined;
  /** A long option may be cut short, as getopt and git allow. */
  has: (...names: string[]) => boolean;
  values: (...names: string[]) => string[];
}

const SHORTEST_ABBREVIATION = '--abc'.length;

/** Reads a command line by the usual conventions: `-rf`, `-oFILE`, `--output=FILE`, `--`, and options anywhere. */
export function parseArguments(args: string[], syntax: FlagSyntax = {}): Arguments {
  const valued = syntax.valued?.split(' ') ?? [];
  const glued = syntax.glued?.split(' ') ?? [];
  const options: { name: string; value?: string }[] = [];
  const pending = args.toReversed();
  const operands: string[] = [];
  let beforeDashes: number | undefined;

  const readLong = (word: string): void => {
    const equals = word.indexOf('=');
    if (equals > 0) options.push({ name: word.slice(0, equals), value: word.slice(equals + 1) });
    else options.push({ name: word, value: valued.includes(word) ? pending.pop() : undefined });
  };
  const readShort = (word: string): void => {
    for (let index = 1; index < word.length; index++) {
      const name = `-${word[index]}`;
      if (valued.includes(name) || glued.includes(name)) {
        const rest = word.slice(index + 1);
        options.push({ name, value: rest || glued.includes(name) ? rest : pending.pop() });
        return;
      }
      options.push({ name });
    }
  };

  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    if (word === '--') {
      beforeDashes = operands.length;
      break;
    }
    if (word.startsWith('--')) readLong(word);
    else if (word.startsWith('-') && word !== '-') readShort(word);
    else {
      operands.push(word);
      if (syntax.inOrder) break;
    }
  }

  const spells = (given: string, name: string): boolean =>
    given === name || (given.length >= SHORTEST_ABBREVIATION && name.startsWith(given));
  return {
    operands: operands.concat(pending.reverse()),
    beforeDashes,
    has: (...names) => options.some((option) => names.some((name) => spells(option.name, name))),
    values: (...names) => options.flatMap(({ name, value }) => (names.includes(name) ? (value ?? []) : [])),
  };
}
