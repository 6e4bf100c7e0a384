// Reads the chosen items of a source, for an install.

import { join, relative, resolve } from 'node:path';
import type { Context } from '../../context.ts';
import { fileText, readFolder } from '../../disk/files.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { covers, isSelected } from '../../parts.ts';
import { contractHome, isInside } from '../../paths.ts';
import type { Item } from '../items.ts';
import type { SourceOrigin } from '../origin.ts';
import { hasProjectHook } from '../project-hooks.ts';
import type { Contents } from '../read-folder.ts';
import { shortCommit } from './address.ts';
import { type Catalog, chosenItems, openSource, readCatalog } from './catalog.ts';
import { type RemotePlugin, readMarketplace } from './marketplace.ts';
import { notTaken } from './not-taken.ts';
import { addressOf, remoteOf, type Source, sourceOrigin } from './sources-file.ts';

export interface SourceContents extends Contents {
  /** The checkouts that it is read from, its own first. */
  checkouts: string[];
  /** Its files are not there, so what it brings is unknown. */
  isMissing?: true;
}

/** The plugins that have to be fetched from other repositories. */
export function chosenRemotePlugins(context: Context, draft: DraftReader, origin: SourceOrigin): RemotePlugin[] {
  const opened = openSource(context, draft, origin);
  const listed = opened && readMarketplace(opened.reading, opened.base, addressOf(context, origin.source));
  return (listed ?? []).filter((plugin) => 'remote' in plugin).filter(({ id }) => isSelected(origin.source, id));
}

function notFetched({ name, file, commit }: Source): Finding {
  const message = `The source ${name} is not fetched${commit === undefined ? '' : ` at ${shortCommit(commit)}`}.`;
  return finding('source-missing', { path: file }, message, '`dotrig install` fetches it.');
}

function missing(context: Context, draft: DraftReader, { root, source }: SourceOrigin): Finding {
  if (remoteOf(context, source) && draft.stat(root).kind === 'absent') return notFetched(source);
  const fix = `Restore the folder, or drop the source with \`dotrig remove ${source.name}\`.`;
  return finding(
    'source-missing',
    { path: join(root, source.path ?? '') },
    `The folder of the source ${source.name} is missing. dotrig leaves its installed items as they are.`,
    fix,
  );
}

function emptySubmodules({ reading: { disk, root }, base }: Catalog): string[] {
  const paths = [...(fileText(disk, join(root, '.gitmodules')) ?? '').matchAll(/^\s*path\s*=\s*(.*\S)/gm)].map(
    ([, path = '']) => resolve(root, path),
  );
  return paths
    .filter((path) => isInside(base, path) && readFolder(disk, path).entries.length === 0)
    .map((path) => relative(root, path));
}

function incomplete(context: Context, catalog: Catalog, plugins: readonly string[]): Finding[] {
  const { source, reading } = catalog;
  const report = (names: readonly string[], fix: string): Finding[] => {
    const message = `These parts of the source ${source.name} are not on this machine: ${names.join(', ')}.`;
    return names.length > 0 ? [finding('source-incomplete', { path: source.file }, message, fix)] : [];
  };
  const folder = contractHome(context.realHome, reading.root);
  return [
    ...report(plugins, '`dotrig install` tries again. To do without a plugin, list it under `skip` in this file.'),
    ...report(
      emptySubmodules(catalog).map((path) => `the submodule ${path}`),
      remoteOf(context, source)
        ? `To try again, delete ${folder} and run \`dotrig install\`.`
        : `Run \`git submodule update --init\` in ${folder}, then \`dotrig install\`.`,
    ),
  ];
}

/** After a change of layout upstream, what the user skipped may arrive under another name. */
function unmatchedNames({ source, published }: Catalog, chosen: readonly { id: string }[]): Finding[] {
  const lacking = (names: string[] = [], among: readonly { id: string }[]): string[] =>
    names.filter((name) => name.includes('/') && !among.some(({ id }) => covers(name, id)));
  const lists = { only: lacking(source.only, [...published, ...chosen]), skip: lacking(source.skip, published) };
  return Object.entries(lists).flatMap(([key, names]) => {
    const message = `The source ${source.name} has no item ${names.join(', ')}, although its \`${key}\` lists that. It may have been renamed, or moved into a plugin.`;
    return names.length > 0 ? notTaken(source.file, message, '`dotrig add SOURCE --list` shows its items.') : [];
  });
}

export function readSource(context: Context, draft: DraftReader, origin: SourceOrigin): SourceContents {
  const { source, root } = origin;
  const own = remoteOf(context, source) && draft.stat(root).kind !== 'absent' ? [root] : [];
  const opened = openSource(context, draft, origin);
  if (!opened)
    return { items: [], settings: [], findings: [missing(context, draft, origin)], checkouts: own, isMissing: true };
  const catalog = readCatalog(context, source, opened);
  const chosen = chosenItems(catalog, source).map(({ id, read }) => ({ id, ...read() }));
  const unfetched = chosen.flatMap(({ id, isUnfetched }) => (isUnfetched ? id : []));

  const isTied = ({ id, plugin, definitions }: Item): boolean =>
    !plugin && definitions().some((one) => hasProjectHook(opened.reading, opened.base, id, one));
  const items = chosen.flatMap((one) => one.items).filter((item) => !isTied(item));
  const findings = [...opened.reading.findings, ...chosen.flatMap((one) => one.findings)];
  if (root !== sourceOrigin(context, source).root) findings.push(notFetched(source));
  findings.push(...incomplete(context, catalog, unfetched), ...unmatchedNames(catalog, chosen));
  return {
    items,
    settings: chosen.flatMap(({ settings }) => settings),
    findings,
    checkouts: [...new Set([...own, ...chosen.flatMap(({ checkout }) => checkout ?? [])])],
  };
}
