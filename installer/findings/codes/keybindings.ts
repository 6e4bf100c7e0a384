import { error, warning } from './severity.ts';

export const KEYBINDINGS = {
  'keybinding-ignored': error('Claude Code drops a binding in keybindings.json, or the whole file.'),
  'keybinding-suspect': warning('A binding names an action or a context that dotrig does not know.'),
};
