/** Names that depend on the machine. A script gets them from `dotrig completion-names KIND` on each Tab. */
export type NameKind = 'items' | 'resets' | 'adoptable' | 'sources' | 'changes';

/** What a flag or an argument takes. A `list` is words joined by commas; nothing is offered for `text`. */
export type Takes =
  { kind: 'choice' | 'list'; words: readonly string[] | NameKind } | { kind: 'dir' | 'file' | 'text' };

export interface Flag {
  /** With their dashes. */
  names: string[];
  description: string;
  value: Takes | undefined;
}

export interface CommandSpec {
  name: string;
  description: string;
  flags: Flag[];
  operand: Takes;
  /** Whether the command takes any number of arguments. */
  isVariadic: boolean;
}

export interface ProgramSpec {
  commands: CommandSpec[];
  /** The flags that are accepted without a command. */
  flags: Flag[];
}

/** The same in all three shells. An older dotrig on PATH lacks the command, and must not write into the prompt. */
export function namesCommand(kind: string): string {
  return `dotrig completion-names ${kind} 2>/dev/null`;
}
