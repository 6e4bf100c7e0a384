// What a source holds besides its offers, in words.

import { dirname, relative } from 'node:path';
import type { Context } from '../../context.ts';
import { pathExists, readFolder, realOf } from '../../disk/files.ts';
import { orRefusal, Refusal } from '../../errors.ts';
import type { Finding } from '../../findings/finding.ts';
import { firstOf } from '../../formats/printable.ts';
import { covers } from '../../parts.ts';
import { ancestry, childPath } from '../../paths.ts';
import type { KitReading } from '../items.ts';
import { SOURCES_FILE } from '../layout.ts';
import type { Catalog } from './catalog.ts';
import { chosenOffers, readCatalog } from './catalog.ts';
import { notTaken } from './marketplace.ts';
import { kindOfPrompt } from './offers.ts';
import type { Source } from './sources-file.ts';
import { within } from './walk.ts';

const NOT_INSTALLED = ['hooks', 'rules', 'settings.json', '.mcp.json', 'CLAUDE.md', 'AGENTS.md', 'templates'];

/** Folders that hold prompts and are no part of any offer. */
function otherRoots(
  { reading, base, found }: Catalog,
  isTaken: (path: string) => boolean,
  withLoose: boolean,
): string[] {
  const { roots, markdown, skills } = found();
  const inSkill = within(skills);
  const loose = withLoose ? markdown.filter((path) => kindOfPrompt(reading, path)).map(dirname) : [];
  const candidates = [...new Set([...roots, ...loose])].filter(
    (folder) => folder !== base && !isTaken(folder) && !inSkill(folder),
  );
  const isBelowAnother = within(candidates.filter((folder) => roots.includes(folder)));
  return candidates.filter((folder) => !isBelowAnother(dirname(folder)));
}

function pathFlags({ reading }: Catalog, folders: readonly string[]): string {
  return firstOf(
    folders.map((folder) => `--path ${relative(reading.root, folder)}`),
    12,
  );
}

/** Whether `--path` with this folder would find something. */
function offersSomething(context: Context, source: Source, { reading }: Catalog, base: string): boolean {
  const catalog = orRefusal(() => readCatalog(context, source, { reading: { ...reading, findings: [] }, base }));
  return catalog instanceof Refusal || catalog.offers.length > 0;
}

export function nothingToAdd(context: Context, source: Source, catalog: Catalog): Refusal {
  const { reading, base } = catalog;
  const names = readFolder(reading.disk, base).entries.flatMap(({ name, isFolder }) =>
    name === '.git' ? [] : name + (isFolder ? '/' : ''),
  );
  const folders = otherRoots(catalog, () => false, true).filter((folder) =>
    offersSomething(context, source, catalog, folder),
  );
  const why = reading.findings.map(({ path, message }) => ` ${relative(reading.root, path)}: ${message}`).join('');
  const next =
    folders.length > 0
      ? `There is something in a folder below: ${pathFlags(catalog, folders)}.`
      : 'dotrig looks for SKILL.md files, agents/, commands/, a plugin, a marketplace or a kit, and no --path would find one.';
  return new Refusal(
    `${source.name} has nothing to add at its top. It holds ${firstOf(names, 12) || 'no file'}`,
    next + why,
  );
}

/** Names all that is there and is not taken, but for what the user chose to go without. */
export function leftovers(context: Context, source: Source, catalog: Catalog): Finding[] {
  const { reading, base, found, offers, isContributors } = catalog;
  const chosen = new Set(chosenOffers(catalog, source).map(({ id }) => id));
  const plugins = offers.filter(({ id }) => covers('plugins', id)).flatMap((offer) => offer.read().items);
  const published = new Set([
    ...offers.map(({ path }) => path),
    ...plugins.flatMap((item) => item.definitions()).flatMap(({ path }) => [path, dirname(path)]),
  ]);
  const isPublished = (path: string): boolean => published.has(path) || published.has(realOf(reading.disk, path));
  const unpublished = catalog.extras().filter(({ id, path }) => !chosen.has(id) && !isPublished(path));
  const isTaken = within([
    ...offers.map(({ path }) => path).filter((path) => path !== base),
    ...unpublished.map(({ path }) => path),
  ]);
  const holdsOffer = new Set(offers.flatMap(({ path }) => ancestry(path)));
  const inRootPlugin = plugins.some((item) => item.source === base) ? ['hooks', '.mcp.json', 'settings.json'] : [];
  const isKit = offers.some(({ id, path }) => covers('mcp', id) && dirname(path) === base);
  const files = NOT_INSTALLED.filter((name) => !inRootPlugin.includes(name) && !(isKit && name === '.mcp.json')).map(
    (name) => childPath(base, name),
  );
  const forContributors = [
    ...found().toolFolders.filter((folder) => dirname(folder) === base && holdsPrompts(reading, folder)),
    ...files,
  ].filter((path) => pathExists(reading.disk, path) && !holdsOffer.has(path));
  const roots = otherRoots(catalog, (folder) => isTaken(folder) || holdsOffer.has(folder), false).filter((folder) =>
    offersSomething(context, source, catalog, folder),
  );
  const notes: [names: string[], lead: string, fix: string][] = [
    [
      unpublished.map(({ id }) => id),
      'Not taken, as the source does not publish them',
      'Name one with --only to have it.',
    ],
    [
      forContributors.map((path) => relative(base, path)),
      `Not taken, as they serve ${isContributors ? 'that repository alone' : "the repository's own contributors"}`,
      forContributors.includes(childPath(base, '.claude'))
        ? "`--path .claude` takes that folder's skills, agents and commands."
        : 'Copy what you want of them into a kit of your own.',
    ],
    [
      roots.map((folder) => relative(reading.root, folder)),
      'Not taken, as they lie below the top',
      `Add one by itself, with --name and ${pathFlags(catalog, roots.slice(0, 1))}.`,
    ],
    [
      pathExists(reading.disk, childPath(base, SOURCES_FILE)) ? [SOURCES_FILE] : [],
      "A source's own list of sources is not followed",
      'Add those that you want yourself.',
    ],
  ];
  return notes.flatMap(([names, lead, fix]) =>
    names.length > 0 ? notTaken(base, `${lead}: ${names.join(', ')}.`, fix) : [],
  );
}

/** Most repositories have a `.github/`, for other things. */
function holdsPrompts({ disk }: KitReading, folder: string): boolean {
  return (
    /\/\.(?:claude|codex)$/.test(folder) ||
    ['skills', 'agents', 'commands'].some((name) => pathExists(disk, childPath(folder, name)))
  );
}
