// Validates Codex's permission profiles. Codex checks the contents only of the selected profile and of those that it
// extends.

import { entriesOf, isTable, type KeyPath, type Table, type Value, valueAt } from '../../formats/config.ts';
import type { KeyProblem } from '../model.ts';
import { names } from '../shape.ts';

export const SCAN_DEPTH = 'glob_scan_max_depth';
const EXTENDABLE = names(':read-only :workspace');
const BUILT_IN = [...EXTENDABLE, ':danger-full-access'];
const WITHOUT_SUBPATHS = names(':root :minimal :tmpdir :slash_tmp');
/** The sandbox on Linux has to expand a glob, and refuses to search the whole disk. */
const ROOT_GLOB = /^\/[^/]*[*?]/;
export const GLOB = /[*?[\]]/;

/** One line of a profile's `filesystem`: `root = access`, or `root.below = access`. */
export interface WrittenEntry {
  key: KeyPath;
  root: string;
  below?: string;
  access: Value;
}

export function writtenEntries(data: Table, profile: string): WrittenEntry[] {
  const table = ['permissions', profile, 'filesystem'];
  return entriesOf(valueAt(data, table)).flatMap(([root, value]): WrittenEntry[] => {
    if (root === SCAN_DEPTH) return [];
    if (!isTable(value)) return [{ key: [...table, root], root, access: value }];
    return entriesOf(value).map(([below, access]) => ({ key: [...table, root, below], root, below, access }));
  });
}

interface Chain {
  /** The selected profile, then each that it extends. */
  profiles: string[];
  /** The built-in one that ends the chain. */
  base?: string;
  problem?: KeyProblem;
}

/** `defined` gives the table of a profile, merged over the layers. */
export function chainFrom(selected: Value | undefined, defined: (name: string) => Value | undefined): Chain {
  const profiles: string[] = [];
  let [name, path]: [Value | undefined, KeyPath] = [selected, ['default_permissions']];
  while (typeof name === 'string') {
    if ((profiles.length > 0 ? EXTENDABLE : BUILT_IN).includes(name)) return { profiles, base: name };
    if (profiles.includes(name)) return { profiles, problem: { why: 'extends-itself', path } };
    const profile = defined(name);
    if (profile === undefined) return { profiles, problem: { why: 'undefined-permissions', path } };
    profiles.push(name);
    [name, path] = [valueAt(profile, ['extends']), ['permissions', name, 'extends']];
  }
  return { profiles };
}

function entryProblem({ key, root, below, access }: WrittenEntry): KeyProblem | undefined {
  const ofRoot = key.slice(0, 4);
  if (!/^(?:[/:]|~(?:\/|$))/.test(root)) return { why: 'relative-path', path: ofRoot };
  if (below === undefined && access === 'deny' && ROOT_GLOB.test(root)) return { why: 'root-glob', path: key };
  if (below !== undefined) {
    if (below !== '.' && WITHOUT_SUBPATHS.includes(root)) return { why: 'no-subpaths', path: ofRoot };
    if (/^\.?\/|^$|(?:^|\/)\.\.(?:\/|$)/.test(below)) return { why: 'not-below', path: key };
  }
  const isGlob = GLOB.test((below ?? root).replace(/\/\*\*$/, ''));
  return isGlob && (access === 'read' || access === 'write') ? { why: 'glob-not-denied', path: key } : undefined;
}

/** `all` is the file merged over the weaker layers. A problem is reported only if this file has the key. */
export function* permissionProblems(data: Table, all: Table, defined: Table): Generator<KeyProblem> {
  const own = entriesOf(data.permissions).map(([name]) => name);
  for (const name of own) if (name.startsWith(':')) yield { why: 'reserved-name', path: ['permissions', name] };
  if (own.length > 0 && all.default_permissions === undefined && all.sandbox_mode === undefined) {
    yield { why: 'none-selected', path: ['permissions'] };
  }
  // A `sandbox_mode` in a higher layer puts the profile out of use.
  if (data.sandbox_mode !== undefined && data.default_permissions === undefined) return;
  const { profiles, problem } = chainFrom(all.default_permissions, (name) => valueAt(defined, [name]));
  const problems = profiles.flatMap((name) => writtenEntries(data, name)).flatMap((one) => entryProblem(one) ?? []);
  // The entries below one root can share its problem.
  yield* new Map(problems.map((one) => [one.path.join('\0'), one])).values();
  if (problem && valueAt(data, problem.path) !== undefined) yield problem;
}
