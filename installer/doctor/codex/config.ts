import { dirname, isAbsolute, resolve } from 'node:path';
import {
  BUILT_IN_PROVIDERS,
  CODEX_CONFIG,
  EVERYDAY_KEYS,
  NESTING_TABLES,
  RETIRED_IN,
  TABLE_OF,
  USER_ONLY_KEYS,
} from '../../clients/codex/schema.ts';
import { entriesOf, type KeyPath, sameValue, valueAt } from '../../formats/config.ts';
import { contractHome, expandHome } from '../../paths.ts';
import { type Check, type Diagnosis, finding } from '../diagnosis.ts';
import type { Document } from '../document.ts';
import { statOf } from '../files.ts';
import type { Machine, Scope } from '../scope.ts';
import { compareWithShape, judgeUnknownKey, type Mismatch, type UnknownKey } from '../shapes.ts';
import { keyName, quoted } from '../wording.ts';
import { type CodexLayer, codexPredates } from './layers.ts';

function* swallowedKeys(document: Document): Generator<KeyPath> {
  for (const [name, table] of entriesOf(document.data).filter(([key]) => !NESTING_TABLES.includes(key))) {
    const below = entriesOf(table).map(([key]) => [name, key]);
    for (const path of [[name], ...below]) {
      for (const [key, value] of entriesOf(valueAt(document.data, path))) {
        if (EVERYDAY_KEYS.includes(key) && entriesOf(value).length === 0) yield [...path, key];
      }
    }
  }
}

function judgeKey(document: Document, unknown: UnknownKey): Diagnosis[] {
  const table = unknown.path.length === 1 ? TABLE_OF.get(unknown.key) : undefined;
  if (!table) return judgeUnknownKey(document, unknown, 'Codex');
  return [
    finding(
      'key-misplaced',
      document.at(unknown.path),
      `Codex ignores \`${unknown.key}\` here.`,
      `Move it under [${table}].`,
    ),
  ];
}

function isRetiredPolicy({ data }: Document, path: KeyPath): boolean {
  return path.at(-1) === 'approval_policy' && valueAt(data, path) === 'untrusted';
}

/** Values that have the right type and are rejected all the same. */
function* rejectedValues(
  scope: Machine,
  { kind, document }: CodexLayer,
  all: readonly CodexLayer[],
): Generator<Mismatch> {
  const { data } = document;
  if (isRetiredPolicy(document, ['approval_policy']) && !codexPredates(scope, RETIRED_IN.untrustedPolicy)) {
    const problem = `\`approval_policy = "untrusted"\` was retired in Codex ${RETIRED_IN.untrustedPolicy}`;
    yield { path: ['approval_policy'], problem, fix: 'Use "on-request".' };
  }
  for (const key of ['model', 'model_reasoning_effort'].filter((name) => data[name] === '')) {
    yield { path: [key], problem: `\`${key}\` is empty`, fix: 'Remove it to get the default.' };
  }
  const instructions = data.model_instructions_file;
  if (typeof instructions === 'string' && scope.withHome) {
    const exists = statOf(resolve(dirname(document.path), expandHome(scope.context.home, instructions)));
    const problem = '`model_instructions_file` names no file';
    if (!exists) yield { path: ['model_instructions_file'], problem, fix: 'Correct the path, or remove the key.' };
  }
  if (kind === 'project') return;
  const provider = data.model_provider;
  if (typeof provider === 'string' && !BUILT_IN_PROVIDERS.includes(provider)) {
    const isDefined = all.some((layer) => valueAt(layer.document.data, ['model_providers', provider]));
    const problem = `The provider ${quoted(provider)} is not defined`;
    if (!isDefined) yield { path: ['model_provider'], problem, fix: 'Add its table under [model_providers].' };
  }
  if (valueAt(data, ['model_providers', 'openai'])) {
    yield { path: ['model_providers', 'openai'], problem: 'The provider `openai` is built in', fix: 'Rename yours.' };
  }
}

function* checkIgnoredValues({ kind, document }: CodexLayer): Check {
  const { data } = document;
  if (data.sandbox_mode !== undefined && data.default_permissions !== undefined) {
    const message = '`sandbox_mode` has no effect, as `default_permissions` in the same file wins.';
    yield finding('codex-value-ignored', document.at(['sandbox_mode']), message, 'Keep one of the two.');
  }
  for (const [folder] of entriesOf(data.projects).filter(([key]) => !isAbsolute(key) && !/^\w:|^\\\\/.test(key))) {
    const message = `${quoted(folder)} is not an absolute path, so this entry covers no project.`;
    yield finding('codex-value-ignored', document.at(['projects', folder]), message, 'Write the full path.');
  }
  for (const key of kind === 'project' ? USER_ONLY_KEYS.filter((name) => data[name] !== undefined) : []) {
    const message = `Codex drops \`${key}\` from a project's configuration.`;
    yield finding('key-misplaced', document.at([key]), message, 'Set it in your own config.toml, or in a profile.');
  }
}

export function* checkConfig(scope: Machine, layer: CodexLayer, all: readonly CodexLayer[]): Check {
  const { document, loss } = layer;
  const { mismatches, unknownKeys } = compareWithShape(document.data, CODEX_CONFIG);
  // The retired policy has a message of its own.
  const wrongTypes = mismatches.filter(({ path }) => !isRetiredPolicy(document, path));
  for (const { path, problem, fix } of [...wrongTypes, ...rejectedValues(scope, layer, all)]) {
    yield finding('codex-config-value', document.at(path), `${problem}, so ${loss}.`, fix);
  }
  const swallowed = [...swallowedKeys(document)];
  for (const path of swallowed) {
    const message = `${keyName(path.slice(-1))} stands under the table ${keyName(path.slice(0, -1))}, where it has no effect.`;
    yield finding('key-misplaced', document.at(path), message, 'Move it above the first [table].');
  }
  for (const unknown of unknownKeys.filter(
    ({ path }) => !swallowed.some((other) => sameValue([...other], [...path])),
  )) {
    yield* judgeKey(document, unknown);
  }
  yield* checkIgnoredValues(layer);
}

/** A trusted project's file wins over the user's, and over any profile. */
export function* checkProjectOverrides(scope: Scope, layers: readonly CodexLayer[]): Check {
  const projects = layers.filter(({ kind }) => kind === 'project');
  for (const { document } of layers.filter(({ kind }) => kind !== 'project')) {
    for (const key of EVERYDAY_KEYS.filter((name) => !USER_ONLY_KEYS.includes(name) && name in document.data)) {
      const winner = projects.findLast((project) => key in project.document.data)?.document;
      if (!winner || sameValue(winner.data[key], document.data[key])) continue;
      const message = `\`${key}\` has no effect here: ${contractHome(scope.context.home, winner.path)} sets it too, and wins.`;
      yield finding('value-overridden', document.at([key]), message, 'To have this value, remove the other.');
    }
  }
}
