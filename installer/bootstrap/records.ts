import { dirname, join, relative } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import { inConfigFile } from '../formats/config.ts';
import { toml } from '../formats/toml.ts';
import { PROJECT_CONFIG_NAME } from '../options/file.ts';
import { isInside } from '../paths.ts';
import { fingerprint } from './copies.ts';
import { isLink, isSameText, type Pair, sourcesAt } from './pair.ts';
import { exists, type Planner, requireInside, SETTINGS_GROUP } from './planner.ts';
import type { Shared } from './sharing/share.ts';

type Hashes = ReadonlyMap<string, string>;

/** Opens a new file, for the teammate who comes across it. */
const HEADER = '# `dotrig bootstrap` notes here what it made, to tell a later edit from an outdated file.\n';

/** The record as it should be. A pair that was left alone keeps what it has. */
function wantedCopies(planner: Planner, pairs: readonly Pair[]): Map<string, string> {
  const { root, config } = planner.project;
  const wanted = new Map([...config.copies].filter(([path]) => !isInside(root, path) || exists(planner, path)));
  for (const { claude, agents } of pairs) {
    const [original, copy] = sourcesAt(planner, [claude, agents]);
    if (isLink(planner, claude) || isLink(planner, agents)) wanted.delete(agents);
    else if (planner.copy && original && copy && isSameText(original.content, copy.content)) {
      wanted.set(agents, fingerprint(copy.content.toString()));
    }
  }
  return wanted;
}

function wantedGenerated({ project }: Planner, { results }: Shared): Map<string, string> {
  const elsewhere = [...project.config.generated].filter(([place]) => !isInside(project.root, place));
  return new Map([...elsewhere, ...results.flatMap(({ place, record }) => (record ? [[place, record] as const] : []))]);
}

function withTable(text: string, folder: string, table: string, before: Hashes, after: Hashes): string {
  if (after.size === 0) return before.size === 0 ? text : toml.remove(text, [table]);
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter((one) => before.get(one) !== after.get(one));
  return changed.reduce((edited, place) => {
    const [key, hash] = [[table, relative(folder, place)], after.get(place)];
    return hash === undefined ? toml.remove(edited, key) : toml.set(edited, key, hash);
  }, text);
}

/** Keeps `[copies]` and `[generated]` in `.dotrig.toml` true. */
export function planRecords(planner: Planner, pairs: readonly Pair[], shared: Shared): void {
  const { draft, project } = planner;
  const { path = join(project.root, PROJECT_CONFIG_NAME), copies, generated } = project.config;
  const before = draft.readText(path) ?? HEADER;
  const text = inConfigFile(path, () => {
    const withCopies = withTable(before, dirname(path), 'copies', copies, wantedCopies(planner, pairs));
    return withTable(withCopies, dirname(path), 'generated', generated, wantedGenerated(planner, shared));
  });
  if (text === before) return;
  // The file in force may be that of the repository around the project.
  if (draft.resolve(path) !== path) requireInside(planner, path, draft.resolve(path));
  const label = { group: SETTINGS_GROUP, reason: 'lists what is kept in step, so that drift is noticed' };
  if (text === '' || text === HEADER) draft.put(path, ABSENT, { ...label, reason: 'listed what was kept in step' });
  else draft.writeText(path, text, label);
}
