import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { readText, statOf } from '../../disk/real.ts';
import { attempt } from '../../errors.ts';
import { isTable, type Table } from '../../formats/config.ts';
import { parseToml } from '../../formats/toml/parse.ts';

/** The settings in the first of these files that exists. Empty if that file does not parse. */
export function settingsIn(folder: string, ...names: string[]): Table {
  const name = names.find((candidate) => statOf(join(folder, candidate)));
  if (!name) return {};
  const text = readText(join(folder, name)) ?? '';
  const settings: unknown = attempt(() => (name.endsWith('.toml') ? parseToml(text) : parseJsonc(text)));
  return isTable(settings) ? settings : {};
}

export function hasAnyFile(folder: string, ...names: string[]): boolean {
  return names.some((name) => statOf(join(folder, name)));
}
