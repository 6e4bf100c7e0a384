// sources.toml lists the sources and pins them. There is one in dotrig's config folder, and one in the user's kit.

import { dirname, join, resolve } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../../clients/ids.ts';
import { parseConfig } from '../../clients/layer.ts';
import type { Context } from '../../context.ts';
import type { Draft, DraftReader } from '../../engine/draft.ts';
import { ABSENT } from '../../engine/entry.ts';
import { inConfigFile, isTable, sameValue, type Table, type Value } from '../../formats/config.ts';
import { toml } from '../../formats/toml.ts';
import type { Selection } from '../../parts.ts';
import { expandHome } from '../../paths.ts';
import { inShapedFile } from '../config-files.ts';
import { SOURCES_FILE } from '../layout.ts';
import type { SourceOrigin } from '../origin.ts';
import { ShapeError } from '../setting.ts';
import { COMMIT, checkoutOf, isSourceName, REF, type Remote, shortCommit, urlOf, withoutLogin } from './address.ts';

/** One table of the file. */
export interface SourceEntry extends Pick<Selection, 'only' | 'skip'> {
  from: string;
  /** What `update` follows. */
  ref?: string;
  /** What `install` takes. */
  commit?: string;
  path?: string;
  /** All that are set up, when absent. */
  clients?: ClientId[];
  /** The commits of the plugins in other repositories that their marketplace does not pin. */
  plugins?: Record<string, string>;
}

export interface Source extends SourceEntry {
  name: string;
  /** The file that lists it. */
  file: string;
}

export const SOURCES_GROUP = 'Sources';

const isText =
  (pattern: RegExp) =>
  (value: Value): boolean =>
    typeof value === 'string' && pattern.test(value);
const isListOf =
  (fits: (item: Value) => boolean) =>
  (value: Value): boolean =>
    Array.isArray(value) && value.every(fits);

const KEYS: Record<keyof SourceEntry, [expected: string, fits: (value: Value) => boolean]> = {
  from: ['a folder or a git URL', isText(/\S/)],
  ref: ['the name of a branch or a tag', isText(REF)],
  commit: ["a commit's hash", isText(COMMIT)],
  path: ['a folder in the source', isText(/./)],
  only: ['a list of items', isListOf(isText(/./))],
  skip: ['a list of items', isListOf(isText(/./))],
  clients: [`a list out of ${CLIENT_IDS.join(', ')}`, isListOf((item) => CLIENT_IDS.some((id) => id === item))],
  plugins: ['a table of commits', (value) => isTable(value) && Object.values(value).every(isText(COMMIT))],
};

export function machineSourcesFile({ configFile }: Context): string {
  return join(dirname(configFile), SOURCES_FILE);
}

function checkedEntry(name: string, entry: Value): SourceEntry {
  const at = ['sources', name];
  if (!isSourceName(name))
    throw new ShapeError(at, 'named with letters, digits, dots, - and _, and not "kit" or "builtin"');
  if (!isTable(entry) || entry.from === undefined) throw new ShapeError(at, 'a table with a "from"');
  for (const [key, value] of Object.entries(entry)) {
    if (!Object.hasOwn(KEYS, key))
      throw new ShapeError([...at, key], `one of the keys ${Object.keys(KEYS).join(', ')}`);
    const [expected, fits] = KEYS[key as keyof SourceEntry];
    if (!fits(value)) throw new ShapeError([...at, key], expected);
  }
  return entry as unknown as SourceEntry;
}

export function readSourcesFile(draft: DraftReader, file: string): Source[] {
  const text = draft.readText(file);
  if (text === undefined) return [];
  const read = (): Source[] => {
    const { sources = {}, ...others } = parseConfig(toml, text);
    const [unknown] = Object.keys(others);
    if (unknown !== undefined || !isTable(sources))
      throw new ShapeError([unknown ?? 'sources'], 'a table named [sources.NAME]');
    return Object.entries(sources).map(([name, entry]) => ({ ...checkedEntry(name, entry), name, file }));
  };
  return inShapedFile(file, text, read, 'Correct the file, then run again.');
}

/** In the order added, which has the kit's first. Where both files have a name, this machine's entry counts. */
export function listSources(context: Context, draft: DraftReader, kit: string | undefined): Source[] {
  const files = [...(kit === undefined ? [] : [join(kit, SOURCES_FILE)]), machineSourcesFile(context)];
  return [...new Map(files.flatMap((file) => readSourcesFile(draft, file)).map((one) => [one.name, one])).values()];
}

/** The folder or the URL that an entry names. */
export function addressOf({ home }: Context, { from, file }: Source): string {
  return urlOf(from) ?? resolve(dirname(file), expandHome(home, from));
}

/** Undefined for a plain folder, which is linked in place. */
export function remoteOf(context: Context, source: Source): Remote | undefined {
  const { from, ref, commit, path } = source;
  return (urlOf(from) ?? ref ?? commit) === undefined
    ? undefined
    : { url: addressOf(context, source), ref, commit, path };
}

/** Where the source's files are, or will be once it is fetched. */
export function sourceOrigin(context: Context, source: Source): SourceOrigin {
  const remote = remoteOf(context, source);
  const root = remote ? checkoutOf(context, remote, remote.commit ?? 'unpinned') : addressOf(context, source);
  return { kind: 'source', root, source };
}

function describeSource({ name, from, commit }: Source): string {
  return `${name}: ${withoutLogin(from)}${commit === undefined ? '' : ` at ${shortCommit(commit)}`}`;
}

function save(draft: Draft, file: string, edit: (text: string) => string, details: string[]): void {
  const text = inConfigFile(file, () => edit(draft.readText(file) ?? ''));
  // One run may edit several entries, and the plan has one change for the file.
  const earlier = draft.changes().find(({ path }) => path === draft.resolve(file))?.label.details ?? [];
  const label = { group: SOURCES_GROUP, details: [...new Set([...earlier, ...details])] };
  const { kind } = draft.stat(file);
  const holdsLogin = /https?:\/\/[^/\s]*@/.test(text);
  if (text.trim() === '' && kind === 'file') draft.put(file, ABSENT, label);
  else if (kind === 'absent' && holdsLogin) draft.put(file, { ...draft.newFile(text), mode: 0o600 }, label);
  else draft.writeText(file, text, label);
}

/** Adds the entry, or edits it where it stands. */
export function draftEntry(draft: Draft, source: Source): void {
  const { name, file } = source;
  const tableOf = (one: Source): Table =>
    JSON.parse(
      JSON.stringify(Object.fromEntries(Object.keys(KEYS).map((key) => [key, one[key as keyof SourceEntry]]))),
    ) as Table;
  const earlier = readSourcesFile(draft, file).find((one) => one.name === name);
  if (earlier && sameValue(tableOf(earlier), tableOf(source))) return;
  const isNoted =
    earlier &&
    describeSource(earlier) === describeSource(source) &&
    draft.changes().some(({ path }) => path === draft.resolve(file));
  save(
    draft,
    file,
    (text) => toml.set(text, ['sources', name], tableOf(source)),
    isNoted ? [] : [`${earlier ? '~' : '+'} ${describeSource(source)}`],
  );
}

/** The file is deleted with its last entry, unless it has a comment or is a link. */
export function draftEntryRemoval(draft: Draft, source: Source): void {
  save(draft, source.file, (text) => toml.remove(text, ['sources', source.name]), [`- ${describeSource(source)}`]);
}
