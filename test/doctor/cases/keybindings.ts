const KEYS = 'home/.claude/keybindings.json';
const bound = (bindings, context = 'Chat') => ({ [KEYS]: { json: { bindings: [{ context, bindings }] } } });

export const KEYBINDING_CASES = [
  ['an action in the wrong case', bound({ 'ctrl+n': 'Chat:Submit' }), 'keybinding-ignored'],
  ['a default of an earlier release', bound({ f: 'doctor:fix' }, 'Doctor')],
  ['a made-up action', bound({ 'ctrl+n': 'chat:openSidebar' }), 'keybinding-suspect'],
  ['a context in the wrong case', bound({ 'ctrl+n': 'chat:submit' }, 'chat'), 'keybinding-ignored'],
  ['a misspelt modifier', bound({ 'ctl+n': 'chat:submit' }), 'keybinding-ignored'],
  ['a reserved key', bound({ 'Ctrl+M': 'chat:newline' }), 'keybinding-ignored'],
  ['a command outside Chat', bound({ 'ctrl+n': 'command:help' }, 'Global'), 'keybinding-ignored'],
  [
    "bindings in VS Code's form",
    { [KEYS]: { json: { bindings: [{ key: 'ctrl+n', command: 'chat:submit' }] } } },
    'keybinding-ignored',
  ],
  ['bindings without their wrapper', { [KEYS]: { json: [{ context: 'Chat', bindings: {} }] } }, 'keybinding-ignored'],
  [
    'chords, commands and unbinding',
    bound({
      'ctrl+k ctrl+c': 'command:help',
      'ctrl+s': null,
      'Shift+Enter': 'chat:newline',
      'ctrl+-': 'chat:undo',
      'ctrl+c': 'app:interrupt',
    }),
  ],
];
