import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { readText, statOf } from '../../disk/real.ts';
import { isTable, type Table } from '../../formats/config.ts';
import { parseToml } from '../../formats/toml/parse.ts';

/** The settings in the first of these files that exists. What does not parse configures nothing. */
export function settingsIn(folder: string, ...names: string[]): Table {
  const name = names.find((candidate) => statOf(join(folder, candidate)));
  if (!name) return {};
  try {
    const text = readText(join(folder, name)) ?? '';
    const settings: unknown = name.endsWith('.toml') ? parseToml(text) : parseJsonc(text);
    return isTable(settings) ? settings : {};
  } catch {
    return {};
  }
}

export function holds(folder: string, ...names: string[]): boolean {
  return names.some((name) => statOf(join(folder, name)));
}
