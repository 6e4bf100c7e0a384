/** What a flag or a command takes. A `list` is words joined by commas; nothing is offered for `text`. */
export type Takes = { kind: 'choice' | 'list'; words: readonly string[] } | { kind: 'dir' | 'file' | 'text' };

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
}

export interface ProgramSpec {
  commands: CommandSpec[];
  /** Those that are accepted without a command. */
  flags: Flag[];
}
