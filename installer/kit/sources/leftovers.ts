// What a source holds besides its offers, in words.

import { basename, dirname, relative } from 'node:path';
import { SKILL_FILE } from '../../clients/files.ts';
import { pathExists, readFolder, realOf } from '../../disk/files.ts';
import { orRefusal, Refusal } from '../../errors.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { firstOf } from '../../formats/printable.ts';
import { ancestry, childPath, within } from '../../paths.ts';
import { namesInHalf } from '../halves.ts';
import type { KitReading } from '../items.ts';
import { SOURCES_FILE } from '../layout.ts';
import type { Contents } from '../read-folder.ts';
import { type Catalog, chosenOffers, readCatalog } from './catalog.ts';
import { kitHalves } from './layouts.ts';
import { FOR_THE_AUTHOR, notTaken } from './not-taken.ts';
import { kindOfPrompt, NOTE, type SourceOffer } from './offers.ts';
import { placeOfDefinition } from './plugin.ts';

const NOT_INSTALLED = [
  'hooks',
  'rules',
  'templates',
  'settings.json',
  'mcp.json',
  '.mcp.json',
  'CLAUDE.md',
  'AGENTS.md',
];

const MOST_NAMED = 100;

/** A catalog, and what the offers that are not in other repositories bring. */
type Offered = Catalog & Pick<Contents, 'items' | 'settings'>;

function noteOf({ source }: Catalog, names: readonly string[], lead: string, fix: string): Finding[] {
  return names.length > 0
    ? [notTaken(source.file, `Of ${source.name}, ${lead}: ${firstOf(names, MOST_NAMED)}.`, fix)]
    : [];
}

/** The folders in which `--path` would find something, but for those that `isKnown`. */
function otherRoots({ context, source, reading, base, found }: Catalog, isKnown: (path: string) => boolean): string[] {
  const { roots, markdown, skills } = found();
  const isInSkill = within(skills);
  const isNew = (folder: string): boolean => folder !== base && !isKnown(folder) && !isInSkill(folder);
  const loose = markdown.filter((path) => isNew(dirname(path)) && kindOfPrompt(reading, path)).map(dirname);
  const isInRoot = within(roots.filter(isNew));
  const offersSomething = (folder: string): boolean => {
    const catalog = orRefusal(() =>
      readCatalog(context, source, { reading: { ...reading, findings: [] }, base: folder }),
    );
    return catalog instanceof Refusal || catalog.offers.length > 0;
  };
  return [...new Set([...roots.filter(isNew), ...loose])].filter(
    (folder) => !isInRoot(dirname(folder)) && offersSomething(folder),
  );
}

function pathFlags({ reading }: Catalog, folders: readonly string[]): string {
  const flags = folders.map((folder) => `--path ${relative(reading.root, folder)}`);
  return firstOf(flags, 12);
}

export function nothingToAdd(catalog: Catalog): Refusal {
  const { source, reading, base } = catalog;
  const names = readFolder(reading.disk, base).entries.flatMap(({ name, isFolder }) =>
    name === '.git' ? [] : name + (isFolder ? '/' : ''),
  );
  const folders = otherRoots(catalog, () => false);
  const next =
    folders.length > 0
      ? `There is something in a folder below: ${pathFlags(catalog, folders)}.`
      : 'dotrig looks for SKILL.md files, agents/, commands/, a plugin, a marketplace or a kit, and no --path would find one.';
  const why = [
    ...reading.findings.map(({ path, message }) => `${relative(reading.root, path)}: ${message}`),
    ...misnamedSkills(catalog).map(({ message }) => message),
  ];
  const problem = `${source.name} has nothing to add at its top. It holds ${firstOf(names, 12) || 'no file'}`;
  return new Refusal(problem, [next, ...why].join(' '));
}

function misnamedSkills(catalog: Catalog): Finding[] {
  const { base, found } = catalog;
  const isInSkill = within(found().skills);
  const files = found().markdown.filter((path) => /\/skill\.md$/i.test(path) && !isInSkill(path));
  return noteOf(
    catalog,
    files.map((path) => relative(base, path)),
    `these are not taken, as a skill's file has to be named ${SKILL_FILE}`,
    FOR_THE_AUTHOR,
  );
}

/** Markdown beside loose prompts that is no prompt to a client, mostly for frontmatter that does not parse. */
function unreadPrompts(catalog: Catalog, isUsed: (path: string) => boolean): Finding[] {
  const { base, found, offers } = catalog;
  const folders = new Set(offers.flatMap(({ path }) => (path.endsWith('.md') ? dirname(path) : [])));
  const files = found().markdown.filter(
    (path) => folders.has(dirname(path)) && !isUsed(path) && !NOTE.test(basename(path)),
  );
  return noteOf(
    catalog,
    files.map((path) => relative(base, path)),
    'these are not taken, as their frontmatter is missing or does not parse',
    FOR_THE_AUTHOR,
  );
}

function unpublished(offered: Offered): SourceOffer[] {
  const { reading, source, offers, items } = offered;
  const chosen = new Set(chosenOffers(offered, source).map(({ id }) => id));
  const inPlugins = items.flatMap(({ plugin }) => plugin?.definitions ?? []).map(placeOfDefinition);
  const published = new Set(
    [...offers.map(({ path }) => path), ...inPlugins].map((path) => realOf(reading.disk, path)),
  );
  return offered.extras().filter(({ id, path }) => !chosen.has(id) && !published.has(realOf(reading.disk, path)));
}

/** Most repositories have a `.github/`, for other things. */
function holdsPrompts({ disk }: KitReading, folder: string): boolean {
  return (
    /\/\.(?:claude|codex)$/.test(folder) ||
    ['skills', 'agents', 'commands'].some((name) => pathExists(disk, childPath(folder, name)))
  );
}

/** Files at the top, or in a kit's folder for a client, that look like configuration and that nothing installs. */
function unusedFiles(offered: Offered, isUsed: (path: string) => boolean): Finding[] {
  const { reading, base, found, items } = offered;
  const inRootPlugin = items.some(({ plugin, source }) => plugin && source === base)
    ? ['hooks', '.mcp.json', 'settings.json']
    : [];
  const inHalves = kitHalves(offered)
    .filter(({ path }) => isUsed(path))
    .flatMap(({ client, path }) => {
      const names = reading.draft.list(path).filter((name) => !/^\.|^README/.test(name));
      return names.filter((name) => !namesInHalf(client, names).includes(name)).map((name) => childPath(path, name));
    });
  const paths = [
    ...found().toolFolders.filter((folder) => dirname(folder) === base && holdsPrompts(reading, folder)),
    ...NOT_INSTALLED.filter((name) => !inRootPlugin.includes(name)).map((name) => childPath(base, name)),
    ...inHalves,
  ];
  const names = paths
    .filter((path) => pathExists(reading.disk, path) && !isUsed(path))
    .map((path) => relative(base, path));
  const fix = names.includes('.claude')
    ? "`--path .claude` takes that folder's skills, agents and commands."
    : 'Copy what you want of them into a kit of your own.';
  return noteOf(offered, names, 'these are not taken, as they are no item, or serve that repository alone', fix);
}

/** A project's instructions and settings may not suit every other. */
function madeGlobal(catalog: Catalog): Finding[] {
  const ids = chosenOffers(catalog, catalog.source)
    .map(({ id }) => id)
    .filter((id) => catalog.isContributors && ['instructions', 'settings'].includes(id));
  const message = `It publishes nothing, so this is its own set-up, and its ${ids.join(' and ')} will apply in all your projects.`;
  return ids.length > 0
    ? [
        finding(
          'source-project-setup',
          { path: catalog.base },
          message,
          `If they were meant for that project, add --skip ${ids.join()}.`,
        ),
      ]
    : [];
}

/** Names all that is there and is not taken, but for what the user chose to go without. */
export function leftovers(catalog: Catalog): Finding[] {
  const { reading, base, offers } = catalog;
  const contents = offers.map((offer) => offer.read());
  const offered = {
    ...catalog,
    items: contents.flatMap(({ items }) => items),
    settings: contents.flatMap(({ settings }) => settings),
  };
  const used = [...offered.items, ...offered.settings].map(({ source }) => source);
  const holdsUsed = new Set(
    [...used, ...offered.items.flatMap((item) => item.plugin?.definitions ?? []).map(({ path }) => path)].flatMap(
      ancestry,
    ),
  );
  const extras = unpublished(offered);
  const isInOffer = within([...offers, ...extras].map(({ path }) => path).filter((path) => path !== base));
  const holdsExtra = new Set(extras.flatMap(({ path }) => ancestry(path)));
  const roots = otherRoots(catalog, (folder) => isInOffer(folder) || holdsUsed.has(folder) || holdsExtra.has(folder));
  const ownList = pathExists(reading.disk, childPath(base, SOURCES_FILE)) ? [SOURCES_FILE] : [];
  return [
    ...madeGlobal(catalog),
    ...noteOf(
      catalog,
      extras.map(({ id }) => id),
      'these are not taken, as the source does not publish them',
      'Name one with --only to have it. --list shows them all.',
    ),
    ...noteOf(
      catalog,
      roots.map((folder) => relative(reading.root, folder)),
      'these are not taken, as they lie below the top',
      `Add one by itself, with --name and ${pathFlags(catalog, roots.slice(0, 1))}.`,
    ),
    ...unusedFiles(offered, (path) => holdsUsed.has(path)),
    ...misnamedSkills(catalog),
    ...unreadPrompts(catalog, isInOffer),
    ...noteOf(catalog, ownList, 'its own list of sources is not followed', 'Add those that you want yourself.'),
  ];
}
