// What Codex demands of a model provider, beyond the types of its keys.

import { entriesOf, isTable, type KeyPath, type Table, type Value } from '../../formats/config.ts';
import type { KeyProblem } from '../model.ts';
import { names } from '../shape.ts';
import { BUILT_IN_PROVIDERS, CODEX_PROVIDER } from './schema.ts';

const BEDROCK = names('base_url auth http_headers aws');
/** The built-in providers that may have a table, and the keys that it may set. */
const ADJUSTABLE = new Map([
  ['amazon-bedrock', BEDROCK],
  ['amazon-bedrock-runtime', BEDROCK],
  ['gcp', names('base_url auth http_headers project_id location credential_file')],
]);
const NOT_BESIDE_AUTH = names('env_key experimental_bearer_token requires_openai_auth');

function isDefault(key: string, value: Value): boolean {
  return value === false || (key === 'name' && value === '') || key === 'wire_api';
}

/** `merged` is the provider's table with what the other layers give it. */
function* tableProblems(name: string, own: Table, merged: Table, path: KeyPath): Generator<KeyProblem> {
  const adjustable = ADJUSTABLE.get(name);
  if (adjustable) {
    for (const [key, value] of entriesOf(own)) {
      const isFixed = key in CODEX_PROVIDER().keys && !adjustable.includes(key) && !isDefault(key, value);
      if (isFixed) yield { why: 'fixed-by-provider', path: [...path, key] };
    }
    return;
  }
  if (BUILT_IN_PROVIDERS.includes(name)) return yield { why: 'built-in-provider', path, name };
  if (merged.name === undefined) yield { why: 'missing-key', path, key: 'name' };
  else if (typeof own.name === 'string' && own.name.trim() === '') yield { why: 'blank', path: [...path, 'name'] };
  if (own.aws) yield { why: 'only-for-bedrock', path: [...path, 'aws'] };
  const other = merged.auth && NOT_BESIDE_AUTH.find((key) => merged[key] && (own[key] || own.auth));
  if (other) yield { why: 'not-beside', path, keys: [other, 'auth'] };
}

export function* providerProblems(data: Table, mergedAt: (path: KeyPath) => Table): Generator<KeyProblem> {
  for (const [name, own] of entriesOf(data.model_providers)) {
    const path = ['model_providers', name];
    if (isTable(own)) yield* tableProblems(name, own, { ...mergedAt(path), ...own }, path);
  }
}
