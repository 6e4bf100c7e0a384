import { ConfigError, isTable, type Table } from '../../formats/config.ts';
import { lineNumber } from '../../formats/edit/text.ts';

/** The parser takes about a second for this much. */
const MAX_YAML_CHARACTERS = 256 * 1024;

/** A file of only comments is an empty table. An alias can make the data cyclic, so never walk it recursively. */
export function parseYaml(text: string): Table {
  if (text.length > MAX_YAML_CHARACTERS) throw new ConfigError('it is over 256 KiB of YAML');
  const { parseDocument } = require('yaml') as typeof import('yaml');
  const document = parseDocument(text, { uniqueKeys: false, merge: true, prettyErrors: false, logLevel: 'error' });
  const [error] = document.errors;
  if (error) {
    const cause = error.code === 'TAB_AS_INDENT' ? 'YAML allows no tab as an indent' : 'it is not valid YAML';
    throw new ConfigError(cause, lineNumber(text, error.pos[0]));
  }
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch {
    throw new ConfigError('an alias in it cannot be resolved; a glob that starts with `*` needs quotes');
  }
  if (!isTable(value)) throw new ConfigError('it is not a YAML mapping');
  return value;
}
