// Import this dynamically: enquirer is slow to load, and only a terminal needs it.
import type { EventEmitter } from 'node:events';
import Enquirer from 'enquirer';
import type { Context } from '../context.ts';
import { Cancelled, errorCode } from '../errors.ts';
import { grouped, printable } from '../formats/printable.ts';
import { widthOf } from '../formats/width.ts';
import { clipped } from './clip.ts';
import { colors } from './text.ts';

export interface Choice<T extends string> {
  value: T;
  label: string;
  hint?: string;
}

/** What is used of a running prompt, which enquirer's own types leave out. */
export interface Prompt extends EventEmitter {
  index: number;
  input: unknown;
  cursor: number;
  choices: PromptRow[];
  enabled: PromptRow[];
  focused: PromptRow;
  state: { submitted: boolean; cancelled: boolean };
  stop: () => void;
  cast: (input: unknown) => boolean;
  cursorHide: () => void;
  clear: () => void;
  write: (text: string) => void;
}

export interface PromptRow<T extends string = string> {
  name: T;
  message: string;
  hint: string;
  enabled: boolean;
}

/**
 * Replaces enquirer's control keys. Its Ctrl-D ends the process with the prompt unsettled, and its Ctrl-N adds a
 * choice of its own to a list.
 */
export const CONTROL_KEYS = { ctrl: { c: 'cancel', d: 'cancel' } };
export const LIST_KEYS = {
  ctrl: { ...CONTROL_KEYS.ctrl, n: 'down', p: 'up' },
  shift: { tab: 'up' },
  option: {},
  keys: { up: 'up', k: 'up', down: 'down', j: 'down', tab: 'down', home: 'first', end: 'last', space: 'space' },
};
export const CLOSING_KEYS = { return: 'submit', enter: 'submit', escape: 'cancel' };

/** After Ctrl-C readline has closed itself, and from Node 24 on it throws when enquirer goes on to pause it. */
function tolerateClosedInput(prompt: Prompt): void {
  prompt.once('start', () => {
    prompt.off('close', prompt.stop).once('close', () => {
      try {
        prompt.stop();
      } catch (error) {
        if (errorCode(error) !== 'ERR_USE_AFTER_CLOSE') throw error;
      }
    });
  });
}

function appearance(context: Context): object {
  const { bold, cyan, dim, green, red } = colors(context);
  // enquirer also styles the hint that is not there.
  const muted = (text = ''): string => text && dim(text);
  return {
    styles: { primary: cyan, strong: bold, muted, pending: cyan, submitted: green, cancelled: red },
    symbols: { prefix: { pending: '?', submitted: '✓', cancelled: '✗' } },
    separator: '›',
  };
}

export async function ask<Answer>(context: Context, type: string, message: string, options: object): Promise<Answer> {
  const { stdin } = process;
  // ink lets go of stdin when it exits, and the process would end while waiting for a key.
  stdin.ref();
  // enquirer draws a list before it does this, and a key pressed in between would be the terminal's to interpret.
  stdin.setRawMode(true);
  const enquirer = new Enquirer<{ answer: Answer }>().on('prompt', tolerateClosedInput);
  const { columns } = context;
  const question = { type, name: 'answer', message: printable(message), columns, ...appearance(context), ...options };
  try {
    return (await enquirer.prompt(question)).answer;
  } catch (error) {
    throw error === '' ? new Cancelled() : error;
  } finally {
    stdin.setRawMode(false);
  }
}

/** The first row of a window that has moved from `top` just far enough to show the cursor. */
export function scrolled(top: number, cursor: number, height: number): number {
  return Math.min(cursor, Math.max(top, cursor - height + 1));
}

/** A title that is too long gives way to the answer. */
export function titleLine(context: Context, mark: string, message: string, answer = ''): string {
  const { bold, dim } = colors(context);
  return `${mark} ${bold(clipped(printable(message), context.columns - widthOf(`?  › ${answer}`)))} ${dim('›')}`;
}

export function rowOf<T extends string>({ value, label, hint = '' }: Choice<T>): PromptRow<T> {
  return { name: value, message: printable(label), hint: printable(hint), enabled: false };
}

export function rowRenderer(
  context: Context,
  rows: PromptRow[],
  { multiple }: { multiple: boolean },
): (row: PromptRow, focused: boolean) => string {
  const { cyan, dim } = colors(context);
  // One long label must not push every hint off the screen.
  const labelWidth = Math.min(Math.max(...rows.map((row) => widthOf(row.message))), Math.floor(context.columns / 2));
  return (row, focused) => {
    const box = row.enabled ? '[x] ' : '[ ] ';
    const padding = ' '.repeat(Math.max(labelWidth - widthOf(row.message), 0));
    const label = `${focused ? '>' : ' '} ${multiple ? box : ''}${row.message}${padding}`;
    const line = clipped(`${label}  ${row.hint}`.trimEnd(), context.columns);
    const head = line.slice(0, label.length);
    return (focused ? cyan(head) : head) + dim(line.slice(label.length));
  };
}

/** The labels of the chosen rows, or their number where the labels are too long. */
export function summary(context: Context, chosen: PromptRow[], total: number): string {
  const names = chosen.map((row) => row.message).join(', ') || 'none';
  return widthOf(names) > context.columns / 2 ? `${grouped(chosen.length)} of ${grouped(total)}` : names;
}

function listOptions(context: Context, title: string, choices: Choice<string>[], kind: { multiple: boolean }): object {
  const { cyan, dim } = colors(context);
  const { multiple } = kind;
  const rows = choices.map(rowOf);
  const renderRow = rowRenderer(context, rows, kind);
  const help = `↑↓ move · ${multiple ? 'space toggles · a toggles all · ' : ''}enter confirms · esc cancels`;
  const titleLines = Math.ceil(widthOf(`? ${printable(title)} › `) / context.columns);
  const height = Math.max(context.rows - titleLines - 1, 1);
  let top = 0;
  return {
    choices: rows,
    // enquirer's own scrolling can leave the cursor out of view, so it is told that every row fits.
    rows: rows.length,
    actions: { ...LIST_KEYS, keys: { ...LIST_KEYS.keys, ...CLOSING_KEYS, ...(multiple && { a: 'a' }) } },
    dispatch: () => {},
    footer(this: Prompt): string {
      const position = rows.length > height ? `${this.index + 1}/${rows.length} · ` : '';
      return dim(clipped(`  ${position}${help}`, context.columns));
    },
    renderChoices(this: Prompt): string {
      if (this.state.submitted) return '';
      top = scrolled(top, this.index, height);
      const shown = this.choices.slice(top, top + height);
      return shown.map((row, offset) => renderRow(row, top + offset === this.index)).join('\n');
    },
    format(this: Prompt): string {
      if (!this.state.submitted) return '';
      if (this.state.cancelled) return dim('cancelled');
      return cyan(multiple ? summary(context, this.enabled, rows.length) : this.focused.message);
    },
  };
}

export function confirm(context: Context, message: string, initial: boolean): Promise<boolean> {
  const { cyan, dim } = colors(context);
  return ask(context, 'confirm', message, {
    initial,
    actions: { ...CONTROL_KEYS, shift: {}, option: {}, keys: CLOSING_KEYS },
    // enquirer would also take t and 1 for a yes.
    isValue: (input: string | boolean | undefined) => typeof input === 'boolean' || /^[yn]$/i.test(input ?? ''),
    format(this: Prompt): string {
      if (!this.state.submitted) return '';
      if (this.state.cancelled) return dim('cancelled');
      return cyan(this.cast(this.input) ? 'yes' : 'no');
    },
  });
}

export function select<T extends string>(
  context: Context,
  title: string,
  choices: Choice<T>[],
  initial?: T,
): Promise<T> {
  const index = choices.findIndex((choice) => choice.value === initial);
  const options = listOptions(context, title, choices, { multiple: false });
  return ask(context, 'select', title, { ...options, initial: Math.max(index, 0) });
}

export function multiselect<T extends string>(
  context: Context,
  message: string,
  choices: Choice<T>[],
  initial: T[],
): Promise<T[]> {
  const offered = initial.filter((value) => choices.some((choice) => choice.value === value));
  const options = listOptions(context, message, choices, { multiple: true });
  return ask(context, 'multiselect', message, { ...options, initial: offered, autofocus: 0 });
}
