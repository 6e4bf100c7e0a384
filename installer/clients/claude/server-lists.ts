// `allowedMcpServers` and `deniedMcpServers`. Each list adds up over the settings, and a denial wins.

import { entriesOf, itemsOf, sameValue, textOf, textsOf, type Value, valueAt } from '../../formats/config.ts';
import { matchesPieces } from '../../formats/wildcard.ts';
import { valueIn } from '../layer.ts';
import type { ConfigFile, Ignored, KeyProblem, Layer, Server } from '../model.ts';
import { compareWithShape } from '../shape-check.ts';
import { isRemote, SERVER_VARIABLE } from './servers.ts';

export const ALLOWED = 'allowedMcpServers';
const DENIED = 'deniedMcpServers';
const SELECTORS = ['serverName', 'serverCommand', 'serverUrl'];
/** A plugin's server has colons in its name, so only its command or its URL can allow it. */
const ALLOWABLE_NAME = /^[\w-]+$/;

function isEntry(entry: Value): boolean {
  const [only, ...more] = entriesOf(entry).filter(([key]) => SELECTORS.includes(key));
  if (!only || more.length > 0) return false;
  return only[0] === 'serverCommand' ? textsOf(only[1]).length > 0 : typeof only[1] === 'string';
}

/** The client drops each of these, and keeps the rest of the file. */
export function serverListProblems({ data }: ConfigFile): KeyProblem[] {
  return [ALLOWED, DENIED].flatMap((key): KeyProblem[] => {
    const list = data[key] ?? [];
    if (!Array.isArray(list)) return compareWithShape(list, { list: 'any' }, [key]).mismatches;
    return list.flatMap((entry, index) => (isEntry(entry) ? [] : { why: 'no-selector', path: [key, index] }));
  });
}

function fits(pattern: string, text: string): boolean {
  return matchesPieces(pattern.split('*'), text);
}

/** A pattern without a path takes any path. A denial also covers a query, and a slash more or less at the end. */
function matchesUrl(pattern: string, address: string, isDenial: boolean): boolean {
  const [, scheme, host = '', path = '*'] = /^([\w*]+):\/\/([^/]*)(\/.*)?$/.exec(pattern) ?? [];
  if (scheme === undefined || !URL.canParse(address)) return pattern === '*';
  const url = new URL(address);
  const bare = url.pathname.replace(/\/$/, '');
  const paths = [url.pathname + url.search, ...(isDenial ? [bare, `${bare}/`] : [])];
  const hosts = [url.host, ...(url.port ? [] : [`${url.host}:${url.protocol === 'https:' ? 443 : 80}`])];
  return (
    fits(`${scheme.toLowerCase()}:`, url.protocol) &&
    hosts.some((one) => fits(host.toLowerCase(), one)) &&
    paths.some((one) => fits(path, one))
  );
}

/** Why the lists keep a server from starting. `variable` fills in both the server and the entries. */
export function whyBlocked(
  settings: readonly Layer[],
  { name, config }: Server,
  { level }: ConfigFile,
  variable: (name: string) => string | undefined,
): Ignored | undefined {
  const filled = (text: string): string =>
    text.replace(SERVER_VARIABLE, (whole, key: string, fallback?: string) => variable(key) ?? fallback ?? whole);
  const listing = (key: string): Layer[] =>
    settings.filter(({ data, ignored }) => !ignored && Array.isArray(data[key]));
  const entriesIn = ({ data }: Layer, key: string): Value[] => itemsOf(data[key]).filter(isEntry);
  const selector = isRemote(config) ? 'serverUrl' : 'serverCommand';
  const hasName = (entry: Value): boolean => valueAt(entry, ['serverName']) === name;
  const hasTarget = (entry: Value, isDenial: boolean): boolean => {
    const target = valueAt(entry, [selector]);
    if (typeof target === 'string') return matchesUrl(filled(target), filled(textOf(config.url)), isDenial);
    return sameValue(textsOf(target).map(filled), [textOf(config.command), ...textsOf(config.args)].map(filled));
  };

  // An administrator's own server needs no allowance, and a project cannot deny it.
  const denying = listing(DENIED)
    .filter((layer) => level !== 'managed' || layer.level === 'managed' || layer.level === 'user')
    .findLast((layer) => entriesIn(layer, DENIED).some((entry) => hasName(entry) || hasTarget(entry, true)));
  if (denying) return { why: 'denied-server', layer: denying };
  const managed = settings.filter((layer) => layer.level === 'managed');
  const isLocked = valueIn(managed, ['allowManagedMcpServersOnly'])?.value === true;
  const allowing = listing(ALLOWED).filter((layer) => !isLocked || layer.level === 'managed');
  const strongest = allowing.at(-1);
  if (!strongest || level === 'managed') return undefined;
  const entries = allowing.flatMap((layer) => entriesIn(layer, ALLOWED));
  // Once any entry has a command, a name no longer allows a local server. The same holds for a URL and a remote server.
  const isAllowed = entries.some((entry) => valueAt(entry, [selector]) !== undefined)
    ? entries.some((entry) => hasTarget(entry, false))
    : ALLOWABLE_NAME.test(name) && entries.some(hasName);
  return isAllowed ? undefined : { why: 'unlisted-server', layer: strongest };
}
