// This machine's sources go into the kit's sources.toml, so that every machine gets the same commits.

import { join } from 'node:path';
import { type Finding, finding } from '../findings/finding.ts';
import { SOURCES_FILE } from '../kit/layout.ts';
import { urlOf, withoutLogin } from '../kit/sources/address.ts';
import { addressOf, draftEntry, draftEntryRemoval, remoteOf, type Source } from '../kit/sources/sources-file.ts';
import { contractHome } from '../paths.ts';
import { checkedKitPath, type Scan } from './candidates.ts';

/** What `--only` and `--skip` call them. */
export const SOURCES_ITEM = 'sources';

export function draftSourcesMove(scan: Scan, sources: readonly Source[]): Finding[] {
  const { context, draft, root } = scan;
  return sources.flatMap((source) => {
    const file = checkedKitPath(scan, join(root, SOURCES_FILE));
    const from =
      urlOf(source.from) === undefined
        ? contractHome(context.home, addressOf(context, source))
        : withoutLogin(source.from);
    draftEntry(draft, { ...source, from, file });
    draftEntryRemoval(draft, source);
    if (!remoteOf(context, source)) {
      const message = `The source ${source.name} is the folder ${from}, whose files stay on this machine.`;
      return finding(
        'adopt-left',
        { path: file },
        message,
        'Copy that folder to your other machines, or add the source by its git URL.',
      );
    }
    const message = `Left out of the kit: the login in the address of ${source.name}.`;
    return withoutLogin(source.from) === source.from
      ? []
      : finding('adopt-secret', { path: file }, message, "Store the login in git's credential helper on each machine.");
  });
}
