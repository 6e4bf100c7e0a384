import { relative } from 'node:path';
import { isTable, itemsOf, type Table, textsOf, valueAt } from '../../formats/config.ts';
import { matchesGlob } from '../patterns.ts';
import { hasAnyFile, settingsIn } from './settings.ts';

const CONFIG_FILES = ['biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc'];

/** By the key under which each has its own `formatter` table. */
const LANGUAGES = {
  javascript: /\.[cm]?[jt]sx?$/,
  json: /\.jsonc?$/,
  css: /\.css$/,
  graphql: /\.(graphql|gql)$/,
  html: /\.html$/,
};

export const BIOME_FILES = new RegExp(
  Object.values(LANGUAGES)
    .map(({ source }) => source)
    .join('|'),
);

/** The last pattern that matches decides. Biome 1 calls the list `include`. */
function appliesTo(override: Table, path: string): boolean {
  const globs = textsOf(override.includes ?? override.include);
  const last = globs.findLast((glob) => matchesGlob(glob.replace(/^!*(\.\/)?/, ''), path));
  return last !== undefined && !last.startsWith('!');
}

/** A language's own switch wins over the general one, and an override over both. */
export function formatsWithBiome(folder: string, file: string): boolean {
  const [language] = Object.entries(LANGUAGES).find(([, files]) => files.test(file)) ?? [];
  if (!language || !hasAnyFile(folder, ...CONFIG_FILES)) return false;
  const settings = settingsIn(folder, ...CONFIG_FILES);
  const listed = itemsOf(settings.overrides).filter(isTable);
  const switches = [settings, ...listed.filter((override) => appliesTo(override, relative(folder, file)))]
    // HTML is formatted only where it is asked for by name.
    .flatMap((table) => [language === 'html' ? undefined : table, table[language]])
    .map((table) => valueAt(table, ['formatter', 'enabled']));
  return switches.findLast((value) => typeof value === 'boolean') ?? language !== 'html';
}
