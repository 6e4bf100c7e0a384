import { error, info, warning } from './severity.ts';

export const FILES = {
  'file-unreadable': error('A file or folder cannot be read, is not text, or is too large to check.'),
  'file-unchecked': info('`.claude.json` is too large for dotrig to check. Claude Code still reads it.'),
  'link-dangling': error('A link leads nowhere, and the client skips it without a word.'),
  'file-ignored': warning('A file lies where no client looks for it, or under a name that none reads.'),
  'import-unrecognised': warning('An `@file.md` names a real file, but is written so that it is not imported.'),
  'key-misplaced': error('A known key stands where it has no effect.'),
  'key-misspelt': warning('An unknown key is close to a known one.'),
  'key-unknown': info('A key that dotrig does not know. A newer client may.'),
  'value-overridden': info('A higher layer sets the same key to another value.'),
  'model-unknown': warning('The name is no alias, model id or catalog entry, and goes to the API as written.'),
  'model-unconfirmed': info('A Codex model is unknown to dotrig, and there is no Codex to ask.'),
  'program-missing': warning('A hook, notifier or MCP server names a program that is not installed.'),
  'check-failed': warning('One of the checks could not finish. The others ran.'),
};
