// Pairs the entries of a baseline with today's findings, by file, code and message. Another version of dotrig may word a
// message differently, so for a baseline of another version the names in the message are enough.

import { groupBy } from '../group-by.ts';

export type BaselineEntry = Record<'path' | 'code' | 'message', string>;

export interface Baseline {
  entries: BaselineEntry[];
  isOfThisVersion: boolean;
}

interface Message {
  entry: BaselineEntry;
  words: ReadonlySet<string>;
  /** The words that are quoted, or that look like a path, an import or a key. */
  names: string[];
}

/** A size or a count changes with every edit. This does not match a digit inside a name or a path. */
const AMOUNT = /(?<=^|\s)\d+(?:,\d{3})*(?=[.,;:]?(?:\s|$))/g;
/** A position in a list, as in `hooks.Stop[1]`, changes when an item is added above it. */
const INDEX = /(?<=\w)\[\d+\]/g;
/** So does the line in `settings.json:12`. */
const LINE = /(?<=\.\w+):\d+\b/g;
const NAME = /`[^`]*`|"[^"]*"|(?<!\S)\S*[/@._][\p{L}\d]\S*/gu;
const WORD = /[^\s`"'()[\]{},:;@…]*[^\s`"'()[\]{},:;@….]/g;

/** macOS may spell an accent in a path as two characters, so the text is normalised too. */
function stableText(message: string): string {
  return message.replace(AMOUNT, '#').replace(INDEX, '[#]').replace(LINE, ':#').normalize();
}

export function entryKey({ path, code, message }: BaselineEntry): string {
  return JSON.stringify([path.normalize(), code, stableText(message)]);
}

function readMessage(entry: BaselineEntry): Message {
  const text = stableText(entry.message);
  const names = (text.match(NAME) ?? []).flatMap((name) => name.match(WORD) ?? []);
  return { entry, words: new Set(text.match(WORD)), names };
}

/**
 * Whether one fault was fixed and another was made, as when `@a.md` becomes `@b.md`. A rewording can also exchange
 * one name for another, but the new name then comes from dotrig and not from the user's file.
 */
function isOtherFault(known: Message, found: Message, fileText: string): boolean {
  const isFromFile = (name: string): boolean => name.split(/[./]/).every((part) => fileText.includes(part));
  // A path's file name or extension is no new name.
  const isNew = (name: string): boolean =>
    ![...known.words].some((word) => `/${word}`.endsWith(name.startsWith('.') ? name : `/${name}`));
  return (
    known.names.some((name) => !found.words.has(name)) && found.names.some((name) => isNew(name) && isFromFile(name))
  );
}

/** A shared name counts for more than any number of shared words. */
function similarity(known: Message, found: Message): number {
  const share = (words: readonly string[]): number => words.filter((word) => found.words.has(word)).length;
  return share(known.names) + share([...known.words]) / (known.words.size + found.words.size + 1);
}

/** All entries are of one file and one code. The most similar pairs are made first. */
function matchReworded(known: BaselineEntry[], found: BaselineEntry[], fileText: string): BaselineEntry[] {
  const messages = found.map(readMessage);
  const pairs = known
    .map(readMessage)
    .flatMap((old) =>
      messages.flatMap((now) => (isOtherFault(old, now, fileText) ? [] : { old, now, score: similarity(old, now) })),
    );
  const paired = new Set<Message>();
  for (const { old, now } of pairs.sort((a, b) => b.score - a.score)) {
    if (!paired.has(old) && !paired.has(now)) paired.add(old).add(now);
  }
  return messages.flatMap((message) => (paired.has(message) ? message.entry : []));
}

/** Those of `found` that the baseline accepts. An entry accepts one finding, so a further one of its kind is new. */
export function acceptedBy<Found extends BaselineEntry>(
  { entries, isOfThisVersion }: Baseline,
  found: readonly Found[],
  readFileOf: (found: Found) => string,
): Set<BaselineEntry> {
  const unused = groupBy(entries, entryKey);
  const accepted = new Set<BaselineEntry>(found.filter((entry) => unused.get(entryKey(entry))?.pop()));
  if (isOfThisVersion) return accepted;

  const fileAndCode = ({ path, code }: BaselineEntry): string => `${code} ${path.normalize()}`;
  const leftOver = groupBy([...unused.values()].flat(), fileAndCode);
  const unmatched = found.filter((entry) => !accepted.has(entry));
  for (const [key, alike] of groupBy(unmatched, fileAndCode)) {
    const known = leftOver.get(key);
    if (!known) continue;
    for (const entry of matchReworded(known, alike, readFileOf(alike[0]).normalize())) accepted.add(entry);
  }
  return accepted;
}
