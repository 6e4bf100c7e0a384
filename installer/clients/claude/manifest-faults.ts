// What in a plugin's manifest, or in its entry in a marketplace, makes Claude Code drop the whole plugin.

import { entriesOf, isTable, type KeyPath, type Table, type Value, valueAt } from '../../formats/config.ts';
import { groupBy } from '../../group-by.ts';
import type { KeyProblem } from '../model.ts';
import { each, mapOf, names, oneOf, type Shape, STRINGS, type TableShape } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import { BUNDLE, MANIFEST_KEYS, PATH_KEYS } from './plugins.ts';

const TABLE = mapOf('any');
const PATHS: Shape = { either: ['string', STRINGS] };

function withKeys(required: string, keys: TableShape['keys'] = {}): TableShape {
  return { keys, required: names(required), others: 'any' };
}

function pathsOr(table: Shape): Shape {
  return { either: ['string', table, { list: { either: ['string', table] } }] };
}

const PARTS: TableShape['keys'] = {
  ...each(PATHS, 'agents skills outputStyles themes workflows'),
  commands: { either: ['string', STRINGS, mapOf(TABLE)] },
  hooks: pathsOr(TABLE),
  mcpServers: pathsOr(TABLE),
  lspServers: pathsOr(mapOf(withKeys('command extensionToLanguage'))),
  monitors: { either: ['string', { list: withKeys('name command description') }] },
  dependencies: { list: { either: ['string', withKeys('name')] } },
  userConfig: mapOf(withKeys('type title description', { type: oneOf('string number boolean directory file') })),
  settings: TABLE,
  channels: { list: 'any' },
  defaultEnabled: 'boolean',
  version: 'string',
};

/** The client tolerates invalid values for a manifest's `author`, `repository` and similar keys. */
const MANIFEST_SHAPE = withKeys('name', { ...PARTS, name: 'filled' });
const ENTRY_SHAPE = withKeys('source', {
  ...PARTS,
  ...each('string', 'description category repository'),
  homepage: 'url',
  keywords: STRINGS,
  author: withKeys('name'),
});

/** A bad entry costs only its own plugin. */
const MARKETPLACE_SHAPE = withKeys('name owner plugins', {
  ...each('string', 'version description'),
  name: 'filled',
  owner: withKeys('name', { name: 'filled', email: 'string' }),
  metadata: { keys: each('string', 'version description pluginRoot'), others: 'any' },
  plugins: { list: 'any' },
});

/** The keys whose paths have to be files of one kind. */
const ENDINGS: Record<string, string> = { agents: '.md', hooks: '.json', mcpServers: '.json', lspServers: '.json' };

/** An entry with `"strict": false` may not list these beside a manifest. */
const EXCLUSIVE_KEYS = [...Object.values(MANIFEST_KEYS), 'hooks'];

/** Each path that a manifest or an entry lists, at its place there. */
export function* listedPaths(data: Table, above: KeyPath): Generator<{ key: string; text: string; path: KeyPath }> {
  for (const key of [...PATH_KEYS, 'themes', 'workflows', 'monitors']) {
    const value = data[key];
    const places: KeyPath[] = Array.isArray(value) ? value.map((_, index) => [key, index]) : [[key]];
    const named = key === MANIFEST_KEYS.command ? entriesOf(value).map(([name]) => [key, name, 'source']) : [];
    for (const place of [...places, ...named]) {
      const text = valueAt(data, place);
      const isBundle = key === 'mcpServers' && typeof text === 'string' && BUNDLE.test(text);
      if (typeof text === 'string' && !(isBundle && URL.canParse(text)))
        yield { key, text, path: [...above, ...place] };
    }
  }
}

function* pathProblems(data: Table, above: KeyPath): Generator<KeyProblem> {
  for (const { key, text, path } of listedPaths(data, above)) {
    const ending = BUNDLE.test(text) ? '' : (ENDINGS[key] ?? '');
    if (!text.startsWith('./') && !(key === MANIFEST_KEYS.skill && text === '.')) yield { why: 'not-from-dot', path };
    else if (!text.endsWith(ending)) yield { why: ending === '.md' ? 'not-markdown' : 'not-json', path };
  }
}

function* commandProblems(commands: Value | undefined, above: KeyPath): Generator<KeyProblem> {
  for (const [name, command] of entriesOf(commands)) {
    const path = [...above, MANIFEST_KEYS.command, name];
    if (isTable(command) && 'source' in command === 'content' in command) yield { why: 'source-or-content', path };
  }
}

function problemsIn(data: Table, shape: TableShape, above: KeyPath): KeyProblem[] {
  const { mismatches } = compareWithShape(data, shape, above);
  const problems = [...mismatches, ...pathProblems(data, above), ...commandProblems(data.commands, above)];
  // A list is usually wrong in every item alike.
  return [...groupBy(problems, ({ path }) => path[above.length]).values()].map(([first]) => first);
}

function nameProblems({ name }: Table): KeyProblem[] {
  return typeof name === 'string' && name.includes(' ') ? [{ why: 'has-space', path: ['name'] }] : [];
}

export function manifestProblems(data: Table): KeyProblem[] {
  return [...problemsIn(data, MANIFEST_SHAPE, []), ...nameProblems(data)];
}

/** Any of these problems makes the client drop every plugin of the marketplace. */
export function marketplaceProblems(data: Table): KeyProblem[] {
  return [...compareWithShape(data, MARKETPLACE_SHAPE).mismatches, ...nameProblems(data)];
}

/** The problems of the entry at the key `above` in a marketplace. */
export function* entryProblems(marketplace: Table, above: KeyPath, hasManifest: boolean): Generator<KeyProblem> {
  const entry = valueAt(marketplace, above);
  if (!isTable(entry)) return;
  yield* problemsIn(entry, ENTRY_SHAPE, above);
  const isBare = typeof entry.source === 'string' && !/^\.(?:\/|$)/.test(entry.source);
  if (isBare && !valueAt(marketplace, ['metadata', 'pluginRoot']))
    yield { why: 'not-from-dot', path: [...above, 'source'] };
  const twice = hasManifest && entry.strict === false && EXCLUSIVE_KEYS.find((key) => key in entry);
  if (twice) yield { why: 'beside-manifest', path: [...above, twice] };
}
