import { error, info, warning } from './severity.ts';

export const FILES = {
  'file-unreadable': error('A file or folder cannot be read, is not text, or is too large to check.'),
  'file-unchecked': info('`.claude.json` is too large for dotrig to check. Claude Code still reads it.'),
  'link-dangling': error('A link is broken, and the client silently skips it.'),
  'file-ignored': warning('A file is in a place, or has a name, that no client reads.'),
  'import-unrecognised': warning(
    'An `@file.md` names a real file, but Claude Code does not recognise it as an import.',
  ),
  'key-misplaced': error('A known key is in a file or a table where it has no effect.'),
  'key-misspelt': warning('A key, or a finding code in `.dotrig.toml`, looks like a misspelling of a known one.'),
  'key-unknown': info('dotrig does not know a key or a finding code. A newer client or a newer dotrig may know it.'),
  'value-overridden': info('A file with higher priority sets the same key to another value.'),
  'model-unknown': warning('A model name is not a known alias or id. The client sends it to the API unchanged.'),
  'model-unconfirmed': info('dotrig does not know a Codex model, and cannot ask Codex on this machine.'),
  'program-missing': warning('A hook, notifier or MCP server names a program that is not installed.'),
  'check-failed': warning('One of the checks could not finish. The others ran.'),
};
