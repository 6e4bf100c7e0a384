// Claude Code drops a binding that it cannot use, and says so only in its debug log.

import { CLAUDE } from '../../clients/claude/client.ts';
import {
  type Binding,
  bindingsIn,
  COMMAND_ACTION,
  KEY_CONTEXTS,
  keyActions,
  keybindingsLayers,
  MODIFIERS,
  RESERVED_KEYS,
  RETIRED_NAMES,
} from '../../clients/claude/keybindings.ts';
import type { Layer } from '../../clients/model.ts';
import { type Autofix, type Check, finding } from '../../findings/finding.ts';
import { nearMiss, quoted, respelling } from '../../findings/wording.ts';
import type { KeyPath } from '../../formats/config.ts';
import { checkLayer } from '../layers.ts';
import type { Scope } from '../scope.ts';

/** `/keybindings` itself writes these actions under keys that cannot be rebound. */
const DEFAULTS_ON_RESERVED =
  /^(?:app:(?:interrupt|exit)|transcript:exit|historySearch:cancel|permission:toggleDebug|scroll:\w+)$/;

function* checkName(layer: Layer, at: KeyPath, name: string, known: readonly string[], what: string): Check {
  if (known.includes(name) || RETIRED_NAMES.includes(name)) return;
  const meant = nearMiss(name, known) ?? (name.startsWith('/') ? COMMAND_ACTION + name.slice(1) : undefined);
  const loss = what === 'context' ? 'its bindings do nothing' : 'the binding does nothing';
  if (!meant) {
    const message = `dotrig does not know the ${what} ${quoted(name)}. Unless a newer Claude Code has it, ${loss}.`;
    return yield finding(
      'keybinding-suspect',
      layer.at(at),
      message,
      `Run /keybindings in Claude Code to see the valid ${what}s.`,
    );
  }
  const autofix: Autofix | undefined = respelling(name, known) ? { kind: 'value', at, value: meant } : undefined;
  const message = `Claude Code has no ${what} ${quoted(name)}, so ${loss}.`;
  yield finding('keybinding-ignored', layer.at(at), message, `Write ${quoted(meant)}.`, autofix);
}

function isCommand(action: Binding['action']): boolean {
  return typeof action === 'string' && action.startsWith(COMMAND_ACTION);
}

/** Why a binding does nothing whatever its action is called, as a clause, and what to do. */
function whyDead({ context, keys, action }: Binding): [problem: string, fix: string] | undefined {
  const strokes = keys.toLowerCase().trim().split(/\s+/);
  const modifiers = strokes.flatMap((stroke) => stroke.split('+').slice(0, -1));
  const wrong = modifiers.find((one) => one && !MODIFIERS.includes(one));
  if (wrong)
    return [
      `${quoted(wrong)} is not a modifier`,
      'Use ctrl, alt, shift or cmd, and a space between the keys of a chord.',
    ];
  if (strokes.some((stroke) => /^(?:ctrl|alt|shift|meta|cmd|[cm])-./.test(stroke)))
    return ['no key has that name', 'Join a modifier to its key with +.'];
  const isReserved = RESERVED_KEYS.includes(strokes.join(' ').replace('control+', 'ctrl+'));
  if (isReserved && typeof action === 'string' && !DEFAULTS_ON_RESERVED.test(action))
    return ['that key cannot be rebound', 'Choose another key.'];
  return isCommand(action) && context !== 'Chat'
    ? ['a command runs only in the Chat context', 'Move the binding to the Chat context.']
    : undefined;
}

function* checkBinding(layer: Layer, binding: Binding, actions: readonly string[]): Check {
  const { context, keys, action, path } = binding;
  yield* checkName(layer, [...path.slice(0, 2), 'context'], context, KEY_CONTEXTS, 'context');
  const dead = whyDead(binding);
  if (dead) {
    const message = `The binding of ${quoted(keys)} does nothing, because ${dead[0]}.`;
    yield finding('keybinding-ignored', layer.at(path), message, dead[1]);
  } else if (typeof action === 'string' && !isCommand(action)) yield* checkName(layer, path, action, actions, 'action');
}

export function* checkKeybindings(scope: Scope): Check {
  for (const layer of keybindingsLayers(scope)) {
    yield* checkLayer(CLAUDE, layer);
    const actions = keyActions();
    for (const binding of layer.faults.length > 0 ? [] : bindingsIn(layer))
      yield* checkBinding(layer, binding, actions);
  }
}
