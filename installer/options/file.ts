import { readText, statOf } from '../disk/real.ts';
import type { Place } from '../errors.ts';
import { ConfigError, type Table } from '../formats/config.ts';
import { parseToml } from '../formats/toml/parse.ts';

export const PROJECT_CONFIG_NAME = '.dotrig.toml';

export interface OptionProblem extends Place {
  message: string;
}

/** The user's `config.toml` or a project's `.dotrig.toml`. One that is missing or unusable sets nothing. */
export function readOptionsFile(path: string): { text: string; data: Table; problems: OptionProblem[] } {
  const text = statOf(path) ? readText(path) : '';
  try {
    if (text === undefined) throw new ConfigError('it is not a readable file of at most 1 MiB');
    return { text, data: parseToml(text), problems: [] };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return { text: '', data: {}, problems: [{ path, line: error.line, message: error.message }] };
  }
}
