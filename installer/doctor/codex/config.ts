import { isAbsolute } from 'node:path';
import { CODEX } from '../../clients/codex/client.ts';
import { EVERYDAY_KEYS, NESTING_TABLES, TABLE_OF } from '../../clients/codex/schema.ts';
import type { Layer } from '../../clients/model.ts';
import type { UnknownKey } from '../../clients/shape-check.ts';
import { type Check, type Finding, finding } from '../../findings/finding.ts';
import { keyName, quoted } from '../../findings/wording.ts';
import { entriesOf, type KeyPath, sameValue, valueAt } from '../../formats/config.ts';
import { checkEnv } from '../env.ts';
import { checkLayer, checkOverridden } from '../layers.ts';
import type { Scope } from '../scope.ts';
import { serverKeyFinding } from './servers.ts';

function* keysInWrongTable(layer: Layer): Generator<KeyPath> {
  for (const [name, table] of entriesOf(layer.data).filter(([key]) => !NESTING_TABLES.includes(key))) {
    const below = entriesOf(table).map(([key]) => [name, key]);
    for (const path of [[name], ...below]) {
      for (const [key, value] of entriesOf(valueAt(layer.data, path))) {
        if (EVERYDAY_KEYS.includes(key) && entriesOf(value).length === 0) yield [...path, key];
      }
    }
  }
}

function keyFinding(layer: Layer, { key, path }: UnknownKey): Finding | undefined {
  if (path.length === 1 && ['mcp', 'servers'].includes(key)) {
    const message = `Codex ignores \`${key}\`, and any server below it.`;
    return finding('key-misplaced', layer.at(path), message, 'Write each server as [mcp_servers.NAME].');
  }
  const table = path.length === 1 ? TABLE_OF.get(key) : undefined;
  if (!table) return undefined;
  return finding('key-misplaced', layer.at(path), `Codex ignores \`${key}\` here.`, `Move it under [${table}].`);
}

function* checkIgnoredValues(layer: Layer): Check {
  const { data } = layer;
  if (data.sandbox_mode !== undefined && data.default_permissions !== undefined) {
    const message = '`sandbox_mode` has no effect, because `default_permissions` in the same file overrides it.';
    yield finding('codex-value-ignored', layer.at(['sandbox_mode']), message, 'Keep one of the two.');
  }
  for (const [folder] of entriesOf(data.projects).filter(([key]) => !isAbsolute(key) && !/^\w:|^\\\\/.test(key))) {
    const message = `${quoted(folder)} is not an absolute path, so this entry covers no project.`;
    yield finding('codex-value-ignored', layer.at(['projects', folder]), message, 'Write the full path.');
  }
}

export function* checkConfig(scope: Scope, layer: Layer): Check {
  const misplaced = [...keysInWrongTable(layer)];
  const unknownKeys = layer.unknownKeys.filter(({ path }) => !misplaced.some((one) => sameValue([...one], [...path])));
  yield* checkLayer(
    CODEX,
    { ...layer, unknownKeys },
    (unknown) => keyFinding(layer, unknown) ?? serverKeyFinding(layer, unknown),
  );
  for (const path of misplaced) {
    const message = `${keyName(path.slice(-1))} is inside the table ${keyName(path.slice(0, -1))}, where it has no effect.`;
    yield finding('key-misplaced', layer.at(path), message, 'Move it above the first [table].');
  }
  yield* checkIgnoredValues(layer);
  yield* checkEnv(CODEX, layer, ['shell_environment_policy', 'set']);
  // A trusted project's file wins over the user's, and over any profile.
  const ownKeys = EVERYDAY_KEYS.filter((key) => layer.level !== 'project' && key in layer.data);
  for (const key of ownKeys) yield* checkOverridden(scope, scope.codex, layer, [key]);
}
