// Which paths Codex's sandbox opens and closes. test/clients/codex-sandbox.test.ts checks this against the client.

import { resolve } from 'node:path';
import { entriesOf, type KeyPath, textOf, textsOf, type Value, valueAt } from '../../formats/config.ts';
import { expandHome } from '../../paths.ts';
import { valueIn } from '../layer.ts';
import type { Layer } from '../model.ts';
import { names } from '../shape.ts';
import type { Start } from '../start.ts';
import { chainFrom, GLOB, SCAN_DEPTH, type WrittenEntry, writtenEntries } from './permissions.ts';

export type Access = 'deny' | 'write' | 'read';

export interface PathEntry {
  access: Access;
  /** Absolute. For a glob, the folder that Codex searches. */
  path: string;
  /** The pattern below `path`. Only a denial can have one. */
  glob?: string;
  /** Undefined for an entry of a built-in profile. */
  source?: { layer: Layer; key: KeyPath; text: string };
}

export interface Sandbox {
  /** The profile, or the built-in one that `sandbox_mode` stands for. */
  name: string;
  /** Undefined if Codex uses its default. */
  selectedBy?: { layer: Layer; key: KeyPath };
  /** Whether these layers define it, and all that it extends. */
  isDefined: boolean;
  entries: PathEntry[];
  /** How many levels below its folder a glob is searched. */
  scanDepth: number;
}

/** Either of these chooses the sandbox, and puts the other out of use. */
export const SANDBOX_KEYS = ['sandbox_mode', 'default_permissions'];
const WORKSPACE = ':workspace_roots';
const MODES = new Map<Value | undefined, string>([
  ['read-only', ':read-only'],
  ['workspace-write', ':workspace'],
  ['danger-full-access', ':danger-full-access'],
]);
const BUILT_IN: Record<string, Record<string, Access>> = {
  ':read-only': { ':root': 'read' },
  ':workspace': { ':root': 'read', [WORKSPACE]: 'write', ':tmpdir': 'write', ':slash_tmp': 'write' },
  ':danger-full-access': { ':root': 'write' },
};
/** What `:minimal` opens on Linux. */
const SYSTEM_FOLDERS = names('/bin /sbin /usr /etc /lib /lib64 /nix/store');

type Entry = Omit<WrittenEntry, 'key'> & Pick<PathEntry, 'source'>;

/** Later entries replace earlier ones as TOML tables do: one access for a root replaces all that stood below it. */
function merged(entries: readonly Entry[]): Entry[] {
  const roots = new Map<string, Map<string, Entry>>();
  for (const entry of entries) {
    const known = entry.below === undefined ? undefined : roots.get(entry.root);
    roots.set(entry.root, (known ?? new Map<string, Entry>()).set(entry.below ?? '.', entry));
  }
  return [...roots.values()].flatMap((below) => [...below.values()]);
}

function foldersOf({ context }: Start, root: string, workspace: string[]): string[] {
  const special: Record<string, string[]> = {
    [WORKSPACE]: workspace,
    ':project_roots': workspace,
    ':root': ['/'],
    ':minimal': SYSTEM_FOLDERS,
    ':slash_tmp': ['/tmp'],
    ':tmpdir': context.env.TMPDIR ? [context.env.TMPDIR] : [],
  };
  return root.startsWith(':') ? (special[root] ?? []) : [expandHome(context.home, root)];
}

/** Splits a path where its pattern starts. A trailing `/**` is a pattern only in a denial. */
function located(start: Start, { root, below, access: given, source }: Entry, workspace: string[]): PathEntry[] {
  const access = given === 'read' || given === 'write' ? given : 'deny';
  const isWhole = below === undefined && !root.startsWith(':');
  const steps = (isWhole ? root : (below ?? '.')).split('/');
  const first = steps.findIndex((step) => GLOB.test(step));
  const glob = first !== -1 && access === 'deny' ? steps.slice(first).join('/') : undefined;
  const plain = expandHome(start.context.home, steps.slice(0, first === -1 ? undefined : first).join('/'));
  const folders = isWhole ? ['/'] : foldersOf(start, root, workspace);
  return folders.map((folder) => ({ access, path: resolve(folder, plain), glob, source }));
}

/** The strongest layer that names a profile or a mode. Within one file, the profile wins. */
export function selection(layers: readonly Layer[]): Sandbox['selectedBy'] {
  const keys = layers.flatMap((layer) =>
    SANDBOX_KEYS.flatMap((key) => (key in layer.data ? { layer, key: [key] } : [])),
  );
  return keys.at(-1);
}

/** The layers that apply, along with `chosen` ones that would otherwise be ignored, such as a profile file. */
export function appliedLayers(layers: readonly Layer[], ...chosen: Layer[]): Layer[] {
  return layers.flatMap((layer) => {
    const applies = chosen.includes(layer) || !layer.ignored || layer.ignored.why === 'bad-value';
    return applies ? { ...layer, ignored: undefined } : [];
  });
}

/** `layers` are those that apply, the weakest first. */
export function sandboxOf(start: Start, layers: Layer[]): Sandbox {
  const value = (...key: string[]): Value | undefined => valueIn(layers, key)?.value;
  const selectedBy = selection(layers);
  const selected = selectedBy && valueAt(selectedBy.layer.data, selectedBy.key);
  const isProfile = selectedBy?.key[0] === 'default_permissions';
  const projects = [start.folder, start.repository?.mainRoot ?? start.root];
  const byDefault = projects.some((path) => value('projects', path, 'trust_level')) ? ':workspace' : ':read-only';
  const name = isProfile ? textOf(selected) : (MODES.get(selected) ?? byDefault);
  const tableOf = (...key: string[]): [string, Value][] => layers.flatMap(({ data }) => entriesOf(valueAt(data, key)));
  const {
    profiles,
    base = '',
    problem,
  } = chainFrom(name, (one) =>
    layers.some(({ data }) => valueAt(data, ['permissions', one]))
      ? Object.fromEntries(tableOf('permissions', one))
      : undefined,
  );
  const weakestFirst = profiles.toReversed();

  const written = weakestFirst.flatMap((profile) =>
    layers.flatMap((layer) =>
      writtenEntries(layer.data, profile).map(({ key, ...entry }): Entry => {
        const text = `${JSON.stringify(entry.below ?? entry.root)} = ${JSON.stringify(textOf(entry.access))}`;
        return { ...entry, source: { layer, key, text } };
      }),
    ),
  );
  const option = (key: string): Value | undefined =>
    !isProfile && name === ':workspace' ? value('sandbox_workspace_write', key) : undefined;
  const excluded = [option('exclude_slash_tmp') && ':slash_tmp', option('exclude_tmpdir_env_var') && ':tmpdir'];
  const builtIn = Object.entries(BUILT_IN[base] ?? {}).flatMap(([root, access]) =>
    excluded.includes(root) ? [] : { root, access },
  );
  const roots = new Map(weakestFirst.flatMap((profile) => tableOf('permissions', profile, 'workspace_roots')));
  const added = [...[...roots.keys()].filter((path) => roots.get(path)), ...textsOf(option('writable_roots'))];
  const workspace = ['.', ...added].map((path) => resolve(start.folder, expandHome(start.context.home, path)));
  const depths = profiles.flatMap((profile) => value('permissions', profile, 'filesystem', SCAN_DEPTH) ?? []);
  return {
    name,
    selectedBy,
    isDefined: !problem,
    entries: merged([...builtIn, ...written]).flatMap((entry) => located(start, entry, workspace)),
    scanDepth: Number(depths[0] ?? Number.POSITIVE_INFINITY),
  };
}

/** The profile that would be in use but for the `sandbox_mode` of a stronger file. */
export function displacedProfile(start: Start, layers: Layer[]): Sandbox | undefined {
  const last = layers.findLastIndex(({ data }) => 'default_permissions' in data);
  if (last === -1 || selection(layers)?.layer === layers[last]) return undefined;
  return sandboxOf(start, layers.slice(0, last + 1));
}
