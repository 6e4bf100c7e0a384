// What Codex demands of permission profiles. It looks inside only the one in use, and those that it extends.

import { entriesOf, isTable, type KeyPath, type Table, type Value, valueAt } from '../../formats/config.ts';
import type { KeyProblem } from '../model.ts';
import { names } from '../shape.ts';

const EXTENDABLE = names(':read-only :workspace');
const BUILT_IN = [...EXTENDABLE, ':danger-full-access'];
const WITHOUT_SUBPATHS = names(':root :minimal :tmpdir :slash_tmp');

function* accessProblems(name: string, access: Value, path: KeyPath): Generator<KeyProblem> {
  const isGlob = /[*?[\]]/.test(name.replace(/\/\*\*$/, ''));
  if (isGlob && (access === 'read' || access === 'write')) yield { why: 'glob-not-denied', path };
}

function* filesystemProblems(filesystem: Value | undefined, above: KeyPath): Generator<KeyProblem> {
  for (const [name, access] of entriesOf(filesystem).filter(([key]) => key !== 'glob_scan_max_depth')) {
    const path = [...above, name];
    if (!/^(?:[/:]|~(?:\/|$))/.test(name)) yield { why: 'relative-path', path };
    else if (!isTable(access)) yield* accessProblems(name, access, path);
    else if (WITHOUT_SUBPATHS.includes(name) && entriesOf(access).some(([key]) => key !== '.')) {
      yield { why: 'no-subpaths', path };
    }
    for (const [below, inner] of entriesOf(access)) {
      if (/^\.?\/|^$|(?:^|\/)\.\.(?:\/|$)/.test(below)) yield { why: 'not-below', path: [...path, below] };
      else yield* accessProblems(below, inner, [...path, below]);
    }
  }
}

/** `all` is the file laid over the layers below it. A problem counts where this file has the key. */
export function* permissionProblems(data: Table, all: Table, profiles: Table): Generator<KeyProblem> {
  const own = entriesOf(data.permissions).map(([name]) => name);
  for (const name of own) if (name.startsWith(':')) yield { why: 'reserved-name', path: ['permissions', name] };
  if (own.length > 0 && all.default_permissions === undefined && all.sandbox_mode === undefined) {
    yield { why: 'none-selected', path: ['permissions'] };
  }
  // A `sandbox_mode` in a higher layer puts the profile out of use.
  if (data.sandbox_mode !== undefined && data.default_permissions === undefined) return;
  const seen: string[] = [];
  let [name, from]: [Value | undefined, KeyPath] = [all.default_permissions, ['default_permissions']];
  while (typeof name === 'string' && !(seen.length > 0 ? EXTENDABLE : BUILT_IN).includes(name)) {
    if (seen.includes(name) || !Object.hasOwn(profiles, name)) {
      const why = seen.includes(name) ? 'extends-itself' : 'undefined-permissions';
      if (valueAt(data, from) !== undefined) yield { why, path: from };
      return;
    }
    seen.push(name);
    const filesystem = ['permissions', name, 'filesystem'];
    yield* filesystemProblems(valueAt(data, filesystem), filesystem);
    from = ['permissions', name, 'extends'];
    name = valueAt(profiles, from.slice(1));
  }
}
