// `update` for one source: its newest commit, and what differs there.

import { createHash } from 'node:crypto';
import { fileText } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import type { DraftReader } from '../../engine/draft.ts';
import type { Preface } from '../../engine/plan.ts';
import { attempt, Refusal } from '../../errors.ts';
import { plural } from '../../formats/printable.ts';
import type { Contents } from '../read-folder.ts';
import { shortCommit } from './address.ts';
import { commitsSince } from './fetch.ts';
import type { Supply } from './provide.ts';
import { filesOfItem } from './review.ts';
import type { Source } from './sources-file.ts';
import { remoteOf } from './sources-file.ts';

/** The source at its newest commit, and the commits on the way. */
export function newestOf(
  { context, fetch }: Supply,
  source: Source,
  installed: string | undefined,
  force: boolean,
): { source: Source; commits: string[] } {
  const remote = remoteOf(context, source);
  // Without their pins, the plugins that lie elsewhere move too.
  const unpinned = { ...source, plugins: undefined };
  if (!remote) return { source: unpinned, commits: [] };
  const fetched = fetch({ ...remote, commit: undefined });
  const { name, commit: pin = fetched.commit } = source;
  const since = (commit: string): string[] | undefined =>
    fetched.commit.startsWith(commit) ? [] : commitsSince(context, fetched, remote.url, commit);
  const sincePin = since(pin);
  // A kit that was just pulled may bring a pin that this machine has not had yet.
  const commits =
    sincePin && (installed === undefined || installed === pin ? sincePin : (since(installed) ?? sincePin));
  if (!commits && !force) {
    const problem = `the history of ${name} was rewritten: its newest commit ${shortCommit(fetched.commit)} does not follow from your ${shortCommit(pin)}`;
    throw new Refusal(
      problem,
      `Nothing was changed. See what differs with \`dotrig update ${name} --force --dry-run\`, and leave --dry-run out to take it.`,
    );
  }
  return {
    source: { ...unpinned, commit: fetched.commit.startsWith(pin) ? pin : fetched.commit },
    commits: commits ?? ['The history was rewritten, so no commits lead from the one to the other.'],
  };
}

function filesOf(disk: FileView, { items }: Contents): Map<string, string> {
  return new Map(
    items.flatMap((item) =>
      [...filesOfItem(disk, item)].map(
        ([name, path]) => [path === item.source ? item.name : `${item.id}/${name}`, path] as const,
      ),
    ),
  );
}

/** The files of the chosen items that differ. It takes in submodules and other repositories, as git's own diff would not. */
export function changesBetween(draft: DraftReader, before: Contents, after: Contents): Pick<Preface, 'rows' | 'texts'> {
  const disk = draft.view();
  const [older, newer] = [filesOf(disk, before), filesOf(disk, after)];
  const textOf = (path: string | undefined): string => {
    if (path === undefined) return '';
    const digest = (): string =>
      createHash('sha256')
        .update(attempt(() => draft.content(path)) ?? '')
        .digest('hex');
    return fileText(disk, path) ?? `Not text. Its hash starts with ${digest().slice(0, 12)}.\n`;
  };
  const texts = [...new Set([...newer.keys(), ...older.keys()])]
    .map((name) => ({ name, before: textOf(older.get(name)), after: textOf(newer.get(name)) }))
    .filter((text) => text.before !== text.after);
  const lines = texts.map(({ name }) => `${!older.has(name) ? '+' : newer.has(name) ? '~' : '-'} ${name}`);
  return {
    rows: [
      {
        heading:
          lines.length > 0 ? `${plural(lines.length, 'file')} of what you take` : 'No file of what you take changes',
        lines,
      },
    ],
    texts,
  };
}
