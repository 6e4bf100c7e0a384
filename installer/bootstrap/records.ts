// The tables `[copies]` and `[generated]` in `.dotrig.toml`, which record what `bootstrap` wrote.
import { dirname, join, relative } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import { inConfigFile } from '../formats/config.ts';
import { commentsIn } from '../formats/toml/comments.ts';
import { toml } from '../formats/toml.ts';
import { PROJECT_CONFIG_NAME } from '../options/file.ts';
import type { ProjectConfig } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { fingerprint } from './copies.ts';
import { filesAt, isLink, isSameText, type Pair } from './pair.ts';
import { exists, type Planner, requireInside, SETTINGS_GROUP } from './planner.ts';
import type { Shared } from './sharing/share.ts';

type Hashes = ReadonlyMap<string, string>;

/**
 * The first line of a new file, for the teammate who comes across it. It also identifies a file that holds nothing
 * else.
 */
const HEADER = '# `dotrig bootstrap` notes here what it made, to tell a later edit from an outdated file.\n';

/** The new `[copies]`. A pair that was left alone keeps its entry. */
function wantedCopies(planner: Planner, pairs: readonly Pair[]): Map<string, string> {
  const { root, config } = planner.project;
  const wanted = new Map([...config.copies].filter(([path]) => !isInside(root, path) || exists(planner, path)));
  for (const { claude, agents } of pairs) {
    const [original, copy] = filesAt(planner, [claude, agents]);
    if (isLink(planner, claude) || isLink(planner, agents)) wanted.delete(agents);
    else if (planner.copy && original && copy && isSameText(original.content, copy.content)) {
      wanted.set(agents, fingerprint(copy.content.toString()));
    }
  }
  return wanted;
}

/**
 * Brings one table up to date. Its keys stay sorted, so that two branches that each add one seldom conflict. If somebody
 * has put a comment in the table, the header stays even when no key is left, and no key moves away from its comment.
 */
function withTable(text: string, folder: string, table: string, before: Hashes, after: Hashes): string {
  if (before.size + after.size === 0) return text;
  const withoutTable = toml.remove(text, [table]);
  const hasComments = commentsIn(withoutTable).length < commentsIn(text).length;
  if (after.size === 0 && !hasComments) return withoutTable;

  const keyOf = (place: string): string[] => [table, relative(folder, place)];
  const places = [...after.keys()].sort();
  // A new key is appended, so the keys that sort after it are removed and appended again.
  const firstNew = hasComments ? undefined : places.find((place) => !before.has(place));
  const removed = [...before.keys()].filter(
    (place) => !after.has(place) || (firstNew !== undefined && place > firstNew),
  );
  const shortened = removed.reduce((edited, place) => toml.remove(edited, keyOf(place)), text);
  return places.reduce((edited, place) => toml.set(edited, keyOf(place), after.get(place) ?? ''), shortened);
}

function planRecord(planner: Planner, config: ProjectConfig, copies: Hashes, generated: Hashes): void {
  const { draft, project } = planner;
  const { path = join(project.root, PROJECT_CONFIG_NAME) } = config;
  const before = draft.readText(path) ?? HEADER;
  const text = inConfigFile(path, () => {
    const withCopies = withTable(before, dirname(path), 'copies', config.copies, copies);
    return withTable(withCopies, dirname(path), 'generated', config.generated, generated);
  });
  if (text === before) return;
  // The file may lie above the project, in its repository. It is refused only if a link leads out of the project.
  if (draft.resolve(path) !== path) requireInside(planner, path, draft.resolve(path));
  const label = { group: SETTINGS_GROUP, reason: 'lists the generated files, so that drift is noticed' };
  const isLeftEmpty = ['', HEADER.trim()].includes(text.trim()) && !isLink(planner, path);
  if (isLeftEmpty) draft.put(path, ABSENT, { ...label, reason: 'no generated files are left to list' });
  else draft.writeText(path, text, label);
}

export function planRecords(planner: Planner, pairs: readonly Pair[], shared: readonly Shared[]): void {
  const { root, config: main } = planner.project;
  for (const config of new Set([main, ...shared.map((one) => one.config)])) {
    const results = shared.flatMap((one) => (one.config === config ? one.results : []));
    const generated = new Map([
      ...[...config.generated].filter(([place]) => !isInside(root, place)),
      ...results.flatMap(({ place, record }) => (record ? [[place, record] as const] : [])),
    ]);
    planRecord(planner, config, config === main ? wantedCopies(planner, pairs) : config.copies, generated);
  }
}
