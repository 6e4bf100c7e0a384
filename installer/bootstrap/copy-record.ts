import { dirname, join, relative } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import { inConfigFile } from '../formats/config.ts';
import { toml } from '../formats/toml.ts';
import { PROJECT_CONFIG_NAME } from '../options/file.ts';
import { isInside } from '../paths.ts';
import { fingerprint } from './copies.ts';
import { isLink, isSameText, type Pair, sourcesAt } from './pair.ts';
import { exists, type Planner, requireInside, SETTINGS_GROUP } from './planner.ts';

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

/** Keeps `[copies]` in `.dotrig.toml` true. */
export function planCopyRecord(planner: Planner, pairs: readonly Pair[]): void {
  const { draft, project } = planner;
  const { path = join(project.root, PROJECT_CONFIG_NAME), copies } = project.config;
  const wanted = wantedCopies(planner, pairs);
  const changed = [...new Set([...copies.keys(), ...wanted.keys()])].filter(
    (copy) => copies.get(copy) !== wanted.get(copy),
  );
  if (changed.length === 0) return;

  const text = inConfigFile(path, () => {
    const before = draft.readText(path) ?? '';
    if (wanted.size === 0) return toml.remove(before, ['copies']);
    return changed.reduce((edited, copy) => {
      const [key, hash] = [['copies', relative(dirname(path), copy)], wanted.get(copy)];
      return hash === undefined ? toml.remove(edited, key) : toml.set(edited, key, hash);
    }, before);
  });
  // The file in force may be that of the repository around the project.
  if (draft.resolve(path) !== path) requireInside(planner, path, draft.resolve(path));
  const label = { group: SETTINGS_GROUP, reason: 'lists the copies, so that doctor notices drift' };
  if (text === '') draft.put(path, ABSENT, { ...label, reason: 'listed the copies' });
  else draft.writeText(path, text, label);
}
