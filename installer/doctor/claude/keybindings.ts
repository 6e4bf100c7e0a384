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
} from '../../clients/claude/keybindings.ts';
import type { Layer } from '../../clients/model.ts';
import { type Autofix, type Check, type Finding, finding } from '../../findings/finding.ts';
import { listed, nearMiss, quoted, respelling } from '../../findings/wording.ts';
import type { KeyPath } from '../../formats/config.ts';
import { checkLayer } from '../layers.ts';
import type { Scope } from '../scope.ts';

/** These stand in the file that `/keybindings` has written. */
const DEFAULTS_ON_RESERVED =
  /^(?:app:(?:interrupt|exit)|transcript:exit|historySearch:cancel|permission:toggleDebug|scroll:\w+)$/;

function judgeName(
  layer: Layer,
  at: KeyPath,
  name: string,
  known: readonly string[],
  what: string,
): Finding | undefined {
  if (known.includes(name)) return undefined;
  const meant = nearMiss(name, known) ?? (name.startsWith('/') ? COMMAND_ACTION + name.slice(1) : undefined);
  const loss = what === 'context' ? 'its bindings do nothing' : 'the binding does nothing';
  if (!meant) {
    const message = `${quoted(name)} is no ${what} that dotrig knows, so ${loss}, unless a newer release has it.`;
    return finding('keybinding-suspect', layer.at(at), message, `Ask Claude Code for its ${what}s with /keybindings.`);
  }
  const autofix: Autofix | undefined = respelling(name, known) ? { kind: 'value', at, value: meant } : undefined;
  const message = `Claude Code has no ${what} ${quoted(name)}, so ${loss}.`;
  return finding('keybinding-ignored', layer.at(at), message, `Write ${quoted(meant)}.`, autofix);
}

/** A clause, and what to do. */
function keyProblem({ keys, action }: Binding): [problem: string, fix: string] | undefined {
  const strokes = keys.toLowerCase().trim().split(/\s+/);
  const wrong = strokes
    .flatMap((stroke) => stroke.split('+').slice(0, -1))
    .find((one) => one && !MODIFIERS.includes(one));
  if (wrong)
    return [
      `${quoted(wrong)} is no modifier`,
      `Use ${listed(['ctrl', 'alt', 'shift', 'cmd'], 'or')}, and a space between the keys of a chord.`,
    ];
  if (strokes.some((stroke) => /^(?:ctrl|alt|shift|meta|cmd|[cm])-./.test(stroke)))
    return ['no key has that name', 'Join a modifier to its key with +.'];
  const isReserved = RESERVED_KEYS.includes(strokes.join(' ').replace('control+', 'ctrl+'));
  const isChanged = typeof action === 'string' && !DEFAULTS_ON_RESERVED.test(action);
  return isReserved && isChanged ? ['that key cannot be rebound', 'Choose another key.'] : undefined;
}

function judgeBinding(layer: Layer, binding: Binding, actions: readonly string[]): Finding | undefined {
  const { context, keys, action, path } = binding;
  const isCommand = typeof action === 'string' && action.startsWith(COMMAND_ACTION);
  const [problem, fix] =
    keyProblem(binding) ??
    (isCommand && context !== 'Chat' ? ['a command runs only in the Chat context', 'Move it there.'] : []);
  if (problem && fix)
    return finding(
      'keybinding-ignored',
      layer.at(path),
      `The binding of ${quoted(keys)} does nothing, as ${problem}.`,
      fix,
    );
  return typeof action === 'string' && !isCommand ? judgeName(layer, path, action, actions, 'action') : undefined;
}

export function* checkKeybindings(scope: Scope): Check {
  for (const layer of keybindingsLayers(scope)) {
    yield* checkLayer(CLAUDE, layer);
    const actions = keyActions();
    for (const binding of layer.faults.length > 0 ? [] : bindingsIn(layer)) {
      const context = judgeName(
        layer,
        [...binding.path.slice(0, 2), 'context'],
        binding.context,
        KEY_CONTEXTS,
        'context',
      );
      yield* [context, judgeBinding(layer, binding, actions)].flatMap((found) => found ?? []);
    }
  }
}
