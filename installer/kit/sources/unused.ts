// Findings for what a source holds and dotrig does not install.

import { basename, dirname, relative } from 'node:path';
import { SKILL_FILE } from '../../clients/files.ts';
import { pathExists, readFolder, realOf } from '../../disk/files.ts';
import { orRefusal, Refusal } from '../../errors.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { firstOf } from '../../formats/printable.ts';
import { ancestry, childPath, within } from '../../paths.ts';
import type { KitReading } from '../items.ts';
import { SOURCES_FILE } from '../layout.ts';
import type { Contents } from '../read-folder.ts';
import { namesInSubfolder } from '../subfolders.ts';
import { type Catalog, chosenItems, readCatalog } from './catalog.ts';
import { type CatalogItem, kindOfPrompt, NOTE } from './catalog-items.ts';
import { kitSubfolders } from './layouts.ts';
import { FOR_THE_AUTHOR, notTaken } from './not-taken.ts';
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

/** A catalog, with the contents of all its items that need no further fetch. */
type ReadCatalog = Catalog & Pick<Contents, 'items' | 'settings'>;

function noteOf({ source }: Catalog, names: readonly string[], reason: string, fix: string): Finding[] {
  return names.length > 0
    ? [
        notTaken(
          source.file,
          `Not installed from the source ${source.name}, ${reason}: ${firstOf(names, MOST_NAMED)}.`,
          fix,
        ),
      ]
    : [];
}

/** The folders in which `--path` would find items, except those for which `isKnown` is true. */
function otherRoots({ context, source, reading, base, found }: Catalog, isKnown: (path: string) => boolean): string[] {
  const { roots, markdown, skills } = found();
  const isInSkill = within(skills);
  const isNew = (folder: string): boolean => folder !== base && !isKnown(folder) && !isInSkill(folder);
  const loose = markdown.filter((path) => isNew(dirname(path)) && kindOfPrompt(reading, path)).map(dirname);
  const isInRoot = within(roots.filter(isNew));
  const hasItems = (folder: string): boolean => {
    const catalog = orRefusal(() =>
      readCatalog(context, source, { reading: { ...reading, findings: [] }, base: folder }),
    );
    return catalog instanceof Refusal || catalog.published.length > 0;
  };
  return [...new Set([...roots.filter(isNew), ...loose])].filter(
    (folder) => !isInRoot(dirname(folder)) && hasItems(folder),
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
      ? `A folder further down has items. Try ${pathFlags(catalog, folders)}.`
      : 'dotrig looks for SKILL.md files, agents/, commands/, a plugin, a marketplace or a kit. No folder of this source has any.';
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
    `as a skill's file has to be named ${SKILL_FILE}`,
    FOR_THE_AUTHOR,
  );
}

/** Markdown files beside loose agents and commands that a client would not load. */
function unreadPrompts(catalog: Catalog, isUsed: (path: string) => boolean): Finding[] {
  const { base, found, published } = catalog;
  const folders = new Set(published.flatMap(({ path }) => (path.endsWith('.md') ? dirname(path) : [])));
  const files = found().markdown.filter(
    (path) => folders.has(dirname(path)) && !isUsed(path) && !NOTE.test(basename(path)),
  );
  return noteOf(
    catalog,
    files.map((path) => relative(base, path)),
    'as their frontmatter is missing or does not parse',
    FOR_THE_AUTHOR,
  );
}

function unpublished(catalog: ReadCatalog): CatalogItem[] {
  const { reading, source, published, items } = catalog;
  const chosen = new Set(chosenItems(catalog, source).map(({ id }) => id));
  const inPlugins = items.flatMap(({ plugin }) => plugin?.definitions ?? []).map(placeOfDefinition);
  const publishedPaths = new Set(
    [...published.map(({ path }) => path), ...inPlugins].map((path) => realOf(reading.disk, path)),
  );
  return catalog.byName().filter(({ id, path }) => !chosen.has(id) && !publishedPaths.has(realOf(reading.disk, path)));
}

/** Most repositories have a `.github/` that holds no prompts. */
function holdsPrompts({ disk }: KitReading, folder: string): boolean {
  return (
    /\/\.(?:claude|codex)$/.test(folder) ||
    ['skills', 'agents', 'commands'].some((name) => pathExists(disk, childPath(folder, name)))
  );
}

/** Files at the top, or in a kit's folder for a client, that look like configuration and that nothing installs. */
function unusedFiles(catalog: ReadCatalog, isUsed: (path: string) => boolean): Finding[] {
  const { reading, base, found, items } = catalog;
  const inRootPlugin = items.some(({ plugin, source }) => plugin && source === base)
    ? ['hooks', '.mcp.json', 'settings.json']
    : [];
  const inSubfolders = kitSubfolders(catalog)
    .filter(({ path }) => isUsed(path))
    .flatMap(({ client, path }) => {
      const names = reading.draft.list(path).filter((name) => !/^\.|^README/.test(name));
      return names
        .filter((name) => !namesInSubfolder(client, names).includes(name))
        .map((name) => childPath(path, name));
    });
  const paths = [
    ...found().toolFolders.filter((folder) => dirname(folder) === base && holdsPrompts(reading, folder)),
    ...NOT_INSTALLED.filter((name) => !inRootPlugin.includes(name)).map((name) => childPath(base, name)),
    ...inSubfolders,
  ];
  const names = paths
    .filter((path) => pathExists(reading.disk, path) && !isUsed(path))
    .map((path) => relative(base, path));
  const fix = names.includes('.claude')
    ? `To get the skills, agents and commands in .claude, add the source with \`${pathFlags(catalog, [childPath(base, '.claude')])}\`.`
    : 'Copy any that you want into a kit of your own.';
  return noteOf(catalog, names, 'as they are not items, or are meant only for that repository', fix);
}

/** A project's instructions and settings may not suit every other. */
function madeGlobal(catalog: Catalog): Finding[] {
  const ids = chosenItems(catalog, catalog.source)
    .map(({ id }) => id)
    .filter((id) => catalog.isContributors && ['instructions', 'settings'].includes(id));
  const message = `This source publishes no items, so dotrig takes the repository's own set-up. Its ${ids.join(' and ')} will apply in all your projects.`;
  return ids.length > 0
    ? [
        finding(
          'source-project-setup',
          { path: catalog.base },
          message,
          `If they are meant only for that repository, add --skip ${ids.join()}.`,
        ),
      ]
    : [];
}

/** Reports everything in the source that is not installed, except what the user deselected. */
export function unusedFindings(given: Catalog): Finding[] {
  const { reading, base, published, source } = given;
  const contents = published.map((item) => item.read());
  const catalog = {
    ...given,
    items: contents.flatMap(({ items }) => items),
    settings: contents.flatMap(({ settings }) => settings),
  };
  const used = [...catalog.items, ...catalog.settings].map((one) => one.source);
  const holdsUsed = new Set(
    [...used, ...catalog.items.flatMap((item) => item.plugin?.definitions ?? []).map(({ path }) => path)].flatMap(
      ancestry,
    ),
  );
  const byName = unpublished(catalog);
  const isInItem = within([...published, ...byName].map(({ path }) => path).filter((path) => path !== base));
  const holdsUnpublished = new Set(byName.flatMap(({ path }) => ancestry(path)));
  const roots = otherRoots(
    catalog,
    (folder) => isInItem(folder) || holdsUsed.has(folder) || holdsUnpublished.has(folder),
  );
  const ownList = pathExists(reading.disk, childPath(base, SOURCES_FILE)) ? [SOURCES_FILE] : [];
  return [
    ...madeGlobal(catalog),
    ...noteOf(
      catalog,
      // With an `only`, the user has said what they want.
      source.only ? [] : byName.map(({ id }) => id),
      'as the source does not publish them',
      `To install one, name it with --only.${byName.length > MOST_NAMED ? ' --list shows them all.' : ''}`,
    ),
    ...noteOf(
      catalog,
      roots.map((folder) => relative(reading.root, folder)),
      'as dotrig does not look into these folders unasked',
      `To install one, add it as a separate source, with --name and ${pathFlags(catalog, roots.slice(0, 1))}.`,
    ),
    ...unusedFiles(catalog, (path) => holdsUsed.has(path)),
    ...misnamedSkills(catalog),
    ...unreadPrompts(catalog, isInItem),
    ...noteOf(
      catalog,
      ownList,
      "as dotrig does not follow a source's own sources",
      'Run `dotrig add` for each that you want.',
    ),
  ];
}
