// Import this dynamically: enquirer is slow to load, and only a terminal needs it.
import type { Context } from '../context.ts';
import { printable } from '../formats/printable.ts';
import { redact } from '../formats/secrets.ts';
import { widthOf } from '../formats/width.ts';
import { clipped, clippedAtStart } from './clip.ts';
import { ask, CLOSING_KEYS, CONTROL_KEYS, type Prompt, titleLine } from './prompts.ts';
import { colors } from './text.ts';

const KEYS = {
  ctrl: { ...CONTROL_KEYS.ctrl, a: 'first', e: 'toEnd', u: 'reset' },
  shift: {},
  option: {},
  keys: {
    ...CLOSING_KEYS,
    left: 'left',
    right: 'right',
    home: 'first',
    end: 'toEnd',
    backspace: 'delete',
    delete: 'deleteForward',
  },
};

/** One line of text, without the blanks around it. A long one scrolls sideways, as a wrapped line cannot be redrawn. */
export async function askText(context: Context, message: string, hint: string): Promise<string> {
  const { cyan, dim, green, red } = colors(context);
  const room = Math.max(context.columns - widthOf(`? ${message} › `), 2);

  function closingLine(text: string, cancelled: boolean): string {
    if (cancelled) return `${titleLine(context, red('✗'), message)} ${dim('cancelled')}`;
    return `${titleLine(context, green('✓'), message)} ${cyan(clippedAtStart(printable(redact(text)), room))}`;
  }

  function render(this: Prompt): void {
    const text = String(this.input);
    this.clear();
    if (this.state.submitted) return this.write(closingLine(text, this.state.cancelled));
    const before = clippedAtStart(printable(text.slice(0, this.cursor)), room);
    const after = clipped(text === '' ? hint : printable(text.slice(this.cursor)), room - widthOf(before));
    const back = after === '' ? '' : `\u001b[${widthOf(after)}D`;
    this.write(`${titleLine(context, cyan('?'), message)} ${before}${text === '' ? dim(after) : after}${back}`);
  }

  // enquirer's own action stops one character short.
  function toEnd(this: Prompt): void {
    this.cursor = String(this.input).length;
    render.call(this);
  }

  return (await ask<string>(context, 'input', message, { actions: KEYS, render, toEnd })).trim();
}
