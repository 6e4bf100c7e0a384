import { dirname, join, relative } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import { inConfigFile } from '../formats/config.ts';
import { toml } from '../formats/toml.ts';
import { PROJECT_CONFIG_NAME } from '../options/file.ts';
import { isInside } from '../paths.ts';
import { fingerprint } from './copies.ts';
import { isLink, isSameText, type Pair, sourcesAt } from './pair.ts';
import { exists, requireInside, SETTINGS_GROUP, type Site } from './site.ts';

/** The record as it should be. A pair that was left alone keeps what it has. */
function wantedCopies(site: Site, pairs: readonly Pair[]): Map<string, string> {
  const { root, config } = site.project;
  const wanted = new Map([...config.copies].filter(([path]) => !isInside(root, path) || exists(site, path)));
  for (const { claude, agents } of pairs) {
    const [original, copy] = sourcesAt(site, [claude, agents]);
    if (isLink(site, claude) || isLink(site, agents)) wanted.delete(agents);
    else if (site.copy && original && copy && isSameText(original.content, copy.content)) {
      wanted.set(agents, fingerprint(copy.content.toString()));
    }
  }
  return wanted;
}

/** Keeps `[copies]` in `.dotrig.toml` true. */
export function planCopyRecord(site: Site, pairs: readonly Pair[]): void {
  const { draft, project } = site;
  const { path = join(project.root, PROJECT_CONFIG_NAME), copies } = project.config;
  const wanted = wantedCopies(site, pairs);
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
  if (draft.resolve(path) !== path) requireInside(site, path, draft.resolve(path));
  const label = { group: SETTINGS_GROUP, reason: 'lists the copies, so that doctor notices drift' };
  if (text === '') draft.put(path, ABSENT, { ...label, reason: 'listed the copies' });
  else draft.writeText(path, text, label);
}
