// The addresses of kits and sources, as a user types them.

import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import { Refusal, UsageError } from '../errors.ts';
import { listed } from '../findings/wording.ts';
import { CHECK_THE_REMOTE } from '../kit/clone.ts';
import { isSameAddress, urlOf } from '../kit/sources/address.ts';
import { pathInRepository } from '../kit/sources/names.ts';
import { addressOf } from '../kit/sources/sources-file.ts';
import { expandHome } from '../paths.ts';
import { sourcesInUse } from '../targets/requests.ts';

/** What a browser shows for a folder on GitHub. */
const GITHUB_FOLDER = /^(https:\/\/github\.com\/[^/]+\/[^/]+)\/tree\/([^/]+)(?:\/(.+))?$/;
/** npm's way to name a repository on GitHub. To git, the part before the colon is an SSH host. */
const GITHUB_PREFIX = /^(github|gh):([\w-]+\/[\w.-]+)$/;

/** `url` is undefined if the text can only be a local path. */
export function parseAddress(given: string): { url?: string; ref?: string; path?: string } {
  const [, page, ref, path] = GITHUB_FOLDER.exec(given) ?? [];
  return { url: page ?? (given.startsWith('github.com/') ? `https://${given}` : urlOf(given)), ref, path };
}

/** git tries `github:owner/repo` first, because the user may have an SSH alias of that name. */
export function withGitHubHint<T>(given: string, spell: (repository: string) => string, fetch: () => T): T {
  try {
    return fetch();
  } catch (error) {
    const [, host, repository] = GITHUB_PREFIX.exec(given) ?? [];
    if (!repository || !(error instanceof Refusal) || error.next !== CHECK_THE_REMOTE) throw error;
    const next = `git took "${host}" for an SSH host. For the repository on GitHub, write ${spell(repository)}.`;
    throw new Refusal(error.message, next, error.place);
  }
}

/** The name of the source that has this name or address. Text that matches no source is returned as it is. */
export function sourceNameFor(context: Context, draft: DraftReader, given: string): string {
  const sources = sourcesInUse(context, draft);
  if (given === '' || sources.some(({ name }) => name === given)) return given;
  const { url, path } = parseAddress(given);
  // A bare word is a name, even if the working folder holds a folder of that name.
  const local = /^[.~]|\//.test(given) ? resolve(context.cwd, expandHome(context.home, given)) : undefined;
  const addresses = [url ?? [], local ? [local, pathToFileURL(local).href] : []].flat();
  const names = sources
    .filter((source) => addresses.some((address) => isSameAddress(addressOf(context, source), address)))
    .filter((source) => path === undefined || pathInRepository(source.path) === pathInRepository(path))
    .map(({ name }) => name);
  if (names.length > 1)
    throw new UsageError('several sources have this address', `Name one of them: ${listed(names, 'or')}.`);
  return names[0] ?? given;
}
