import { join } from 'node:path';
import { isTable, type Table } from '../formats/config.ts';
import { type OptionProblem, PROJECT_CONFIG_NAME, readOptionsFile } from './file.ts';
import { GUARD_RULES } from './guard-rules.ts';

/** Named as in the file. */
interface HookOptions {
  guard: Record<'protect_paths' | 'protect_branches' | 'allow_paths' | 'allow_branches' | 'allow_rules', string[]>;
  format: { enabled: boolean; skip_paths: string[] };
  notify: { enabled: boolean; min_seconds: number };
}

/** An invalid option keeps its default and is listed in `problems`. The rest of the file still applies. */
interface OptionsReading {
  options: HookOptions;
  problems: OptionProblem[];
}

type Option = boolean | number | string[];
type OptionTable = Record<string, Option>;

function defaults(): HookOptions {
  return {
    guard: { protect_paths: [], protect_branches: [], allow_paths: [], allow_branches: [], allow_rules: [] },
    format: { enabled: true, skip_paths: [] },
    notify: { enabled: true, min_seconds: 30 },
  };
}

interface Kind {
  expected: string;
  fits: (value: unknown) => value is Option;
}

const SWITCH: Kind = { expected: 'true or false', fits: (value) => typeof value === 'boolean' };
const AMOUNT: Kind = {
  expected: 'a number, 0 or more',
  fits: (value): value is number => typeof value === 'number' && value >= 0,
};
const LIST: Kind = {
  expected: 'a list of non-empty strings',
  fits: (value): value is string[] =>
    Array.isArray(value) && value.every((item) => typeof item === 'string' && item !== ''),
};

function kindOf(option: Option | undefined): Kind {
  if (Array.isArray(option)) return LIST;
  return typeof option === 'number' ? AMOUNT : SWITCH;
}

/** Copies the valid keys of one table into `section`, and returns what is wrong with the others. */
function fill(section: OptionTable, name: string, document: Table, keys = Object.keys(section)): string[] {
  const table = document[name] ?? {};
  if (!isTable(table)) return [`${name} must be a table, written [${name}]`];
  const faults: string[] = [];
  for (const [key, value] of Object.entries(table)) {
    const { expected, fits } = kindOf(section[key]);
    if (!keys.includes(key)) faults.push(`${name}.${key} is not an option in this file (use ${keys.join(', ')})`);
    else if (fits(value)) section[key] = value;
    else faults.push(`${name}.${key} must be ${expected}`);
  }
  return faults;
}

function readOptions(path: string, fillIn: (options: HookOptions, data: Table) => string[]): OptionsReading {
  const options = defaults();
  const { data, problems } = readOptionsFile(path);
  return { options, problems: [...problems, ...fillIn(options, data).map((message) => ({ path, message }))] };
}

/** Reads `[guard]`, `[format]` and `[notify]` from the user's `config.toml`. */
export function readUserTables(path: string): OptionsReading {
  return readOptions(path, (all, data) => Object.entries(all).flatMap(([name, section]) => fill(section, name, data)));
}

/** Also checks the names in `allow_rules`. The guard skips that check, because an unknown name switches nothing off. */
export function readUserOptions(path: string): OptionsReading {
  const { options, problems } = readUserTables(path);
  const unknown = options.guard.allow_rules.filter((rule) => !GUARD_RULES.some((known) => known === rule));
  const messages = unknown.map((rule) => `guard.allow_rules cannot switch off ${rule} (use ${GUARD_RULES.join(', ')})`);
  return { options, problems: [...problems, ...messages.map((message) => ({ path, message }))] };
}

/** Reads `[guard]` from a project's `.dotrig.toml`. Anyone can write that file, so it can only add protection. */
export function readProjectOptions(folder: string): OptionsReading {
  const keys = ['protect_paths', 'protect_branches'];
  return readOptions(join(folder, PROJECT_CONFIG_NAME), ({ guard }, data) => fill(guard, 'guard', data, keys));
}
