// A source as one layer of an install.

import { join, relative, resolve } from 'node:path';
import type { Context } from '../../context.ts';
import { fileText, readFolder } from '../../disk/files.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { covers, isSelected } from '../../parts.ts';
import { isInside } from '../../paths.ts';
import type { Item } from '../items.ts';
import type { SourceOrigin } from '../origin.ts';
import { hasProjectHook } from '../project-hooks.ts';
import type { Contents } from '../read-folder.ts';
import { shortCommit } from './address.ts';
import { type Catalog, chosenOffers, openSource, readCatalog } from './catalog.ts';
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
  const fix = `Put it back, or drop the source with \`dotrig remove ${source.name}\`.`;
  return finding(
    'source-missing',
    { path: join(root, source.path ?? '') },
    `The source ${source.name} has no folder here. What it installed is left as it is.`,
    fix,
  );
}

function emptySubmodules({ reading: { disk, root }, base }: Catalog): string[] {
  const paths = [...(fileText(disk, join(root, '.gitmodules')) ?? '').matchAll(/^\s*path\s*=\s*(.*\S)/gm)].map(
    ([, path = '']) => resolve(root, path),
  );
  return paths
    .filter((path) => isInside(base, path) && readFolder(disk, path).entries.length === 0)
    .map((path) => `the submodule ${relative(root, path)}`);
}

/** After a change of layout upstream, what the user skipped may arrive under another name. */
function unmatchedNames({ source, offers }: Catalog, chosen: readonly { id: string }[]): Finding[] {
  const lacking = (names: string[] = [], among: readonly { id: string }[]): string[] =>
    names.filter((name) => name.includes('/') && !among.some(({ id }) => covers(name, id)));
  const lists = { only: lacking(source.only, [...offers, ...chosen]), skip: lacking(source.skip, offers) };
  return Object.entries(lists).flatMap(([key, names]) => {
    const message = `${source.name} has no item ${names.join(', ')}, which its \`${key}\` names. That may be part of another item now.`;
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
  const chosen = chosenOffers(catalog, source).map(({ id, read }) => ({ id, ...read() }));
  const absent = [...chosen.flatMap(({ id, isUnfetched }) => (isUnfetched ? id : [])), ...emptySubmodules(catalog)];

  const isTied = ({ id, plugin, definitions }: Item): boolean =>
    !plugin && definitions().some((one) => hasProjectHook(opened.reading, opened.base, id, one));
  const items = chosen.flatMap((one) => one.items).filter((item) => !isTied(item));
  const findings = [...opened.reading.findings, ...chosen.flatMap((one) => one.findings)];
  if (root !== sourceOrigin(context, source).root) findings.push(notFetched(source));
  if (absent.length > 0) {
    const fix = '`dotrig install` tries a plugin again. To go without one, name it under `skip` in this file.';
    findings.push(
      finding(
        'source-incomplete',
        { path: source.file },
        `Of ${source.name}, these are not on this machine: ${absent.join(', ')}.`,
        fix,
      ),
    );
  }
  findings.push(...unmatchedNames(catalog, chosen));
  return {
    items,
    settings: chosen.flatMap(({ settings }) => settings),
    findings,
    checkouts: [...new Set([...own, ...chosen.flatMap(({ checkout }) => checkout ?? [])])],
  };
}
