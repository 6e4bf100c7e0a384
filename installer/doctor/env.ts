// Both clients set the variables of their config to the text as it stands. No shell sees it first.

import type { Client, Layer } from '../clients/model.ts';
import { type Check, finding } from '../findings/finding.ts';
import { keyName } from '../findings/wording.ts';
import { entriesOf, type KeyPath, valueAt } from '../formats/config.ts';
import { TAKES_A_TILDE } from './scripts/programs.ts';

/** A shell reads these values later, and expands them then. */
const READ_BY_A_SHELL =
  /^(?:PS\d|R?PROMPT\d?|ENV|BASH_ENV|VISUAL|BROWSER|LESSOPEN|FZF_\w+)$|(?:^|_)(?:EDITOR|PAGER|COMMAND|CMD|SHELL_PREFIX|FORMAT|TEMPLATE)$/;

/** A `$` inside a word is more likely a password's, and `$ORIGIN` is the linker's. */
const VARIABLE =
  /\$\{(?!ORIGIN)[A-Za-z_][^{}]*\}|(?:^|[\s:=/"])\$(?:\(|(?!ORIGIN)[A-Z_][A-Z\d_]+(?=$|[\s:/",;.-]))|^\{env:\w+\}$/;

export function* checkEnv({ title }: Client, layer: Layer, table: KeyPath): Check {
  for (const [name, value] of entriesOf(valueAt(layer.data, table))) {
    const key = [...table, name];
    if (typeof value !== 'string' || READ_BY_A_SHELL.test(name)) continue;
    if (VARIABLE.test(value)) {
      const loss = name === 'PATH' ? ', and commands are no longer found' : '';
      const message = `${title} does not expand variables in ${keyName(key)}, so programs get the literal text${loss}.`;
      yield finding(
        'env-not-expanded',
        layer.at(key),
        message,
        "Write the value itself, or export it in your shell's profile.",
      );
    } else if (value.startsWith('~/') && !TAKES_A_TILDE.test(name)) {
      const message = `${title} does not expand the \`~\` in ${keyName(key)}, and most programs then look for a folder named ~.`;
      yield finding('env-not-expanded', layer.at(key), message, 'Give the full path.');
    }
  }
}
