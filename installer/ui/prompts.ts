// Import this dynamically: enquirer is slow to load, and only a terminal needs it.
import type { EventEmitter } from 'node:events';
import Enquirer from 'enquirer';
import type { Context } from '../context.ts';
import { Cancelled, errorCode } from '../errors.ts';
import { printable } from '../formats/printable.ts';
import { colors } from './text.ts';

export interface Choice<T extends string> {
  value: T;
  label: string;
  hint?: string;
}

/** What is used of a running prompt, which enquirer's own types leave out. */
interface Prompt extends EventEmitter {
  index: number;
  input: unknown;
  enabled: PromptRow[];
  focused: PromptRow;
  state: { submitted: boolean; cancelled: boolean };
  stop: () => void;
  cast: (input: unknown) => boolean;
}

interface PromptRow {
  name: string;
  message: string;
  hint?: string;
  enabled: boolean;
}

/**
 * Replaces enquirer's control keys. Its Ctrl-D ends the process with the prompt unsettled, and its Ctrl-N adds a
 * choice of its own to a list.
 */
const CONTROL_KEYS = { ctrl: { c: 'cancel', d: 'cancel' } };
const LIST_KEYS = {
  ctrl: { ...CONTROL_KEYS.ctrl, n: 'down', p: 'up' },
  shift: { tab: 'up' },
  option: {},
  keys: { up: 'up', k: 'up', down: 'down', j: 'down', tab: 'down', home: 'first', end: 'last', space: 'space' },
};
const CLOSING_KEYS = { return: 'submit', enter: 'submit', escape: 'cancel' };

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

async function ask<Answer>(context: Context, type: string, message: string, options: object): Promise<Answer> {
  const { stdin } = process;
  // ink lets go of stdin when it exits, and the process would end while waiting for a key.
  stdin.ref();
  // enquirer draws a list before it does this, and a key pressed in between would be the terminal's to interpret.
  stdin.setRawMode(true);
  const enquirer = new Enquirer<{ answer: Answer }>().on('prompt', tolerateClosedInput);
  const question = { type, name: 'answer', message: printable(message), ...appearance(context), ...options };
  try {
    return (await enquirer.prompt(question)).answer;
  } catch (error) {
    throw error === '' ? new Cancelled() : error;
  } finally {
    stdin.setRawMode(false);
  }
}

/** enquirer loses its place on the screen when a row wraps. */
function clipped(context: Context, text: string): string {
  return text.length < context.columns ? text : `${text.slice(0, context.columns - 2)}…`;
}

function listOptions(context: Context, choices: Choice<string>[], { multiple }: { multiple: boolean }): object {
  const { cyan, dim } = colors(context);
  const rows = choices.map((one) => ({
    name: one.value,
    message: printable(one.label),
    hint: printable(one.hint ?? ''),
  }));
  const labelWidth = Math.max(...rows.map((row) => row.message.length));
  const help = `  ↑↓ move · ${multiple ? 'space toggles · a toggles all · ' : ''}enter confirms · esc cancels`;
  return {
    choices: rows,
    actions: { ...LIST_KEYS, keys: { ...LIST_KEYS.keys, ...CLOSING_KEYS, ...(multiple && { a: 'a' }) } },
    dispatch: () => {},
    footer: () => dim(clipped(context, help)),
    renderChoice(this: Prompt, row: PromptRow, index: number): string {
      const focused = index === this.index;
      const box = row.enabled ? '[x] ' : '[ ] ';
      const label = `${focused ? '>' : ' '} ${multiple ? box : ''}${row.message.padEnd(labelWidth)}`;
      const line = clipped(context, `${label}  ${row.hint}`.trimEnd());
      const head = line.slice(0, label.length);
      return (focused ? cyan(head) : head) + dim(line.slice(label.length));
    },
    format(this: Prompt): string {
      if (!this.state.submitted) return '';
      if (this.state.cancelled) return dim('cancelled');
      const chosen = multiple ? this.enabled : [this.focused];
      const names = chosen.map((row) => row.message).join(', ') || 'none';
      return cyan(names.length > context.columns / 2 && multiple ? `${chosen.length} of ${rows.length}` : names);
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
  const options = listOptions(context, choices, { multiple: false });
  return ask(context, 'select', title, { ...options, initial: Math.max(index, 0) });
}

export function multiselect<T extends string>(
  context: Context,
  message: string,
  choices: Choice<T>[],
  initial: T[],
): Promise<T[]> {
  const offered = initial.filter((value) => choices.some((choice) => choice.value === value));
  const options = listOptions(context, choices, { multiple: true });
  return ask(context, 'multiselect', message, { ...options, initial: offered, autofocus: 0 });
}
