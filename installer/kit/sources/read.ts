// A source as one layer of an install.

import { join, relative, resolve } from 'node:path';
import type { Context } from '../../context.ts';
import { fileText, readFolder } from '../../disk/files.ts';
import type { DraftReader } from '../../engine/draft.ts';
import type { Finding } from '../../findings/finding.ts';
import { finding } from '../../findings/finding.ts';
import { covers, isSelected } from '../../parts.ts';
import { isInside } from '../../paths.ts';
import type { SourceOrigin } from '../origin.ts';
import { hasProjectHook } from '../project-hooks.ts';
import type { Contents } from '../read-folder.ts';
import { shortCommit } from './address.ts';
import type { Catalog } from './catalog.ts';
import { chosenOffers, openSource, readCatalog } from './catalog.ts';
import type { RemotePlugin } from './marketplace.ts';
import { notTaken, readMarketplace } from './marketplace.ts';
import type { Source } from './sources-file.ts';
import { addressOf, remoteOf, sourceOrigin } from './sources-file.ts';

export interface SourceContents extends Contents {
  /** The checkouts that it is read from, its own first. */
  checkouts: string[];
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
    `The source ${source.name} has no folder here, so it brings nothing.`,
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

export function readSource(context: Context, draft: DraftReader, origin: SourceOrigin): SourceContents {
  const { source, root } = origin;
  const own = remoteOf(context, source) && draft.stat(root).kind !== 'absent' ? [root] : [];
  const opened = openSource(context, draft, origin);
  if (!opened) return { items: [], settings: [], findings: [missing(context, draft, origin)], checkouts: own };
  const catalog = readCatalog(context, source, opened);
  const chosen = chosenOffers(catalog, source).map(({ id, read }) => ({ id, ...read() }));
  const absent = [...chosen.flatMap(({ id, checkout }) => (checkout === '' ? id : [])), ...emptySubmodules(catalog)];
  const gone = (source.only ?? []).filter((name) => !chosen.some(({ id }) => covers(name, id)));
  const items = chosen.flatMap((one) => one.items).filter((item) => !hasProjectHook(opened.reading, opened.base, item));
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
  if (gone.length > 0)
    findings.push(
      notTaken(source.file, `${source.name} does not have ${gone.join(', ')}.`, 'Take that out of its `only`.'),
    );
  return {
    items,
    settings: chosen.flatMap(({ settings }) => settings),
    findings,
    checkouts: [...new Set([...own, ...chosen.flatMap(({ checkout }) => checkout || [])])],
  };
}
