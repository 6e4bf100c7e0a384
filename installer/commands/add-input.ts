// Turns the argument and flags of `add` into an entry of sources.toml.

import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { isFolder } from '../disk/real.ts';
import type { DraftReader } from '../engine/draft.ts';
import { Refusal, UsageError } from '../errors.ts';
import { isBareRepository } from '../kit/clone.ts';
import { isSameAddress, isSourceName, nameOfAddress, REF, withoutLogin } from '../kit/sources/address.ts';
import { leavesRepository, pathInRepository } from '../kit/sources/names.ts';
import { addressOf, machineSourcesFile, type Source, type SourceEntry } from '../kit/sources/sources-file.ts';
import type { Selection } from '../parts.ts';
import { contractHome, expandHome } from '../paths.ts';
import { sourcesInUse } from '../targets/requests.ts';
import { parseAddress } from './addresses.ts';
import type { WriteOptions } from './confirm.ts';

export interface AddOptions extends WriteOptions, Pick<Selection, 'only' | 'skip'> {
  client?: ClientId[];
  ref?: string;
  path?: string;
  name?: string;
  list?: boolean;
  json?: boolean;
}

function locate(context: Context, given: string, options: AddOptions): Pick<SourceEntry, 'from' | 'ref' | 'path'> {
  const { url, ref: branch, path: folder } = parseAddress(given);
  const { ref = branch, path = folder } = options;
  if (ref !== undefined && !REF.test(ref))
    throw new UsageError(
      `"${ref}" cannot be a branch, a tag or a commit`,
      'Give --ref a branch, a tag or a commit hash.',
    );
  const wanted = { ref, path: pathInRepository(path) };
  if (leavesRepository(wanted.path))
    throw new UsageError('--path leads out of the source', 'Give a folder relative to the top of the source.');
  const local = resolve(context.cwd, expandHome(context.home, given));
  if (given !== '' && isFolder(local)) {
    return { ...wanted, from: isBareRepository(local) ? pathToFileURL(local).href : contractHome(context.home, local) };
  }
  if (url !== undefined) return { ...wanted, from: url };
  throw new Refusal('there is no folder here', "Give a folder, a git URL or GitHub's owner/repo.", { path: local });
}

/** The caller fills in `only` and `skip`. A source that is listed already keeps its file and its pinned commit. */
export function sourceToAdd(
  context: Context,
  draft: DraftReader,
  given: string,
  options: AddOptions,
): { source: Source; earlier?: Source } {
  const entry = locate(context, given, options);
  const file = machineSourcesFile(context);
  const address = addressOf(context, { ...entry, name: '', file });
  const isSame = (one: Source): boolean =>
    isSameAddress(addressOf(context, one), address) && pathInRepository(one.path) === entry.path;
  const sources = sourcesInUse(context, draft);
  const { name = sources.find(isSame)?.name ?? nameOfAddress(address), client } = options;
  if (!isSourceName(name))
    throw new UsageError(
      `a source cannot be named "${name}"`,
      'Use letters, digits, dots, - and _, and neither "kit" nor "builtin".',
    );
  const earlier = sources.find((one) => one.name === name);
  const clients = client && client.length < CLIENT_IDS.length ? client : undefined;
  if (!earlier || (options.list && !isSame(earlier))) return { source: { ...entry, clients, name, file } };
  if (!isSame(earlier)) {
    const other = nameOfAddress(entry.path === undefined ? address : `${address}/${entry.path}`, 2);
    throw new Refusal(
      `you have a source named ${name} already, from ${withoutLogin(earlier.from)}`,
      `Choose another name for the new source, such as --name ${other}.`,
      { path: earlier.file },
    );
  }
  const moved = entry.ref === undefined || entry.ref === earlier.ref ? {} : { ref: entry.ref, commit: undefined };
  return { source: { ...earlier, ...moved, clients: client ? clients : earlier.clients }, earlier };
}
