// `update` for one source: its newest commit, and what differs there.

import { basename } from 'node:path';
import { CLIENTS } from '../../clients/clients.ts';
import type { Context } from '../../context.ts';
import { fileText } from '../../disk/files.ts';
import { isFolder, realPath } from '../../disk/real.ts';
import type { FileView } from '../../disk/view.ts';
import type { Preface } from '../../engine/plan.ts';
import { attempt, orRefusal, Refusal } from '../../errors.ts';
import { plural } from '../../formats/printable.ts';
import { git, uncommitted } from '../../git.ts';
import { covers } from '../../parts.ts';
import { childPath } from '../../paths.ts';
import { sha256 } from '../../sha256.ts';
import { isConvertedServer } from '../kit-settings.ts';
import type { SourceOrigin } from '../origin.ts';
import { firstFew } from '../pull.ts';
import type { Contents } from '../read-folder.ts';
import { shortCommit } from './address.ts';
import type { FetchRun } from './draft-source.ts';
import { commitsSince } from './fetch.ts';
import { readSource, type SourceContents } from './read.ts';
import { filesOfItem } from './review.ts';
import { readSourcesFile, remoteOf, type Source, sourceOrigin } from './sources-file.ts';

/** The source at its newest commit, and the commits on the way. */
export function newestOf(
  { context, fetch }: FetchRun,
  source: Source,
  installed: string | undefined,
  force: boolean,
): { source: Source; commits: string[] } {
  const remote = remoteOf(context, source);
  // Dropping their pins makes the plugins in other repositories update too.
  const unpinned = { ...source, plugins: undefined };
  if (!remote) return { source: unpinned, commits: [] };
  const fetched = orRefusal(() => fetch({ ...remote, commit: undefined }));
  if (fetched instanceof Refusal) {
    const next = `${fetched.next} Nothing was changed. To update only another source, run \`dotrig update NAME\`.`;
    throw new Refusal(`the source ${source.name}: ${fetched.message}`, next);
  }
  const { name, commit: pin = fetched.commit } = source;
  const since = (commit: string): string[] | undefined =>
    fetched.commit.startsWith(commit) ? [] : commitsSince(context, fetched, remote.url, commit);
  const sincePin = since(pin);
  // A kit that was just pulled may bring a pin that this machine has not had yet.
  const commits =
    sincePin && (installed === undefined || installed === pin ? sincePin : (since(installed) ?? sincePin));
  if (!commits && !force) {
    const problem = `the history of ${name} was rewritten: its newest commit ${shortCommit(fetched.commit)} does not descend from your ${shortCommit(pin)}`;
    throw new Refusal(
      problem,
      `Nothing was changed. To see what differs, run \`dotrig update ${name} --force --dry-run\`. To accept it, run that without --dry-run.`,
    );
  }
  return {
    source: { ...unpinned, commit: fetched.commit.startsWith(pin) ? pin : fetched.commit },
    commits: commits ?? ['The history was rewritten, so there is no list of new commits.'],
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

/** The text of each file that the user has edited in a checkout, as it was committed. Undefined for one that they added. */
function asCommitted(context: Context, checkouts: readonly string[]): Map<string, string | undefined> {
  const edited = checkouts
    .filter(isFolder)
    .map(realPath)
    .flatMap((root) => {
      const others = git(context, root, ['ls-files', '--others', '-z']).stdout.split('\0');
      return [...others, ...uncommitted(context, root, 'no')]
        .filter((name) => name !== '' && !name.includes('node_modules/'))
        .map((name) => {
          const shown = others.includes(name)
            ? undefined
            : git(context, root, ['cat-file', 'blob', `HEAD:${name}`]).stdout;
          return [childPath(root, name), shown] as const;
        });
    });
  return new Map(edited);
}

/** The text of every installed file, by name. Unlike `git diff`, this covers submodules and other repositories. */
function textsOfSource({ context, draft }: FetchRun, contents: SourceContents): Map<string, string> {
  const disk = draft.view();
  const committed = asCommitted(context, contents.checkouts);
  const textOf = (path: string): string | undefined => {
    if (committed.has(path)) return committed.get(path);
    const digest = (): string => sha256(attempt(() => draft.content(path)) ?? '');
    return fileText(disk, path) ?? `Not text. Its hash starts with ${digest().slice(0, 12)}.\n`;
  };
  const configs = contents.settings.filter((one) => !covers('plugins', one.item) && !isConvertedServer(one));
  const files = [
    ...filesOf(disk, contents),
    ...configs.map(({ source, client }) => [`${basename(source)} for ${CLIENTS[client].title}`, source] as const),
  ];
  return new Map(files.flatMap(([name, path]) => [textOf(path) ?? []].flat().map((text) => [name, text] as const)));
}

/** What differs between the source as it is installed and as it is listed now. Nothing, if no pin has moved. */
export function movePreface(
  fetchRun: FetchRun,
  installed: SourceOrigin,
  { name, file }: Source,
  commits: readonly string[],
): Preface[] {
  const { context, draft } = fetchRun;
  const source = readSourcesFile(draft, file).find((one) => one.name === name) ?? installed.source;
  const [before, after] = [
    readSource(context, draft, installed),
    readSource(context, draft, sourceOrigin(context, source)),
  ];
  if (before.checkouts.every((path) => after.checkouts.includes(path)) && installed.source.commit === source.commit)
    return [];
  const [older, newer] = [textsOfSource(fetchRun, before), textsOfSource(fetchRun, after)];
  const texts = [...new Set([...newer.keys(), ...older.keys()])]
    .map((one) => ({ name: one, before: older.get(one) ?? '', after: newer.get(one) ?? '' }))
    .filter((text) => text.before !== text.after);
  const lines = texts.map((text) => `${!older.has(text.name) ? '+' : newer.has(text.name) ? '~' : '-'} ${text.name}`);
  const files = {
    heading:
      lines.length > 0 ? `Changes in ${plural(lines.length, 'file')} of your items` : 'None of your items changes',
    lines,
  };
  const pins = [installed.source, source].map(({ commit = '' }) => shortCommit(commit));
  const title = pins[0] === pins[1] ? name : `${name}: ${pins.join(' → ')}`;
  return [
    { title, rows: commits.length > 0 ? [{ heading: 'Commits', lines: firstFew(commits) }, files] : [files], texts },
  ];
}
