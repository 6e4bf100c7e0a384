// Keys that hold the name of a variable. People put the secret itself there, so a value is shown only if it is a name.

import { BUILT_IN_PROVIDERS } from '../../clients/codex/schema.ts';
import { VARIABLE_NAME } from '../../clients/codex/variables.ts';
import type { Layer } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { keyName, quoted } from '../../findings/wording.ts';
import { entriesOf, type KeyPath, valueAt } from '../../formats/config.ts';
import { looksSecret } from '../../formats/secrets.ts';
import type { Scope } from '../scope.ts';

/** No token looks like this, so such a value is safe to show. */
const PLAINLY_A_NAME = /^(?:[A-Z]{1,12}|[A-Z][A-Z\d]{0,15}(?:_[A-Z\d]{1,16})+)$/;

/** `isNeeded` is false where Codex runs well without the variable. */
export function* checkVariableName(scope: Scope, layer: Layer, path: KeyPath, loss: string, isNeeded = true): Check {
  const name = valueAt(layer.data, path);
  if (typeof name !== 'string' || (VARIABLE_NAME.test(name) && scope.withHome && scope.codex.hasVariable(name))) return;
  const isPlain = PLAINLY_A_NAME.test(name);
  if (!VARIABLE_NAME.test(name) || (!isPlain && looksSecret(undefined, name))) {
    const bare = /^\$\{?(?:env:)?(\w+)\}?$/.exec(name)?.[1] ?? '';
    const message = `${keyName(path)} must be the name of an environment variable, but holds something else. So ${loss}.`;
    const fix = 'Put the value in a variable, in your shell or in ~/.codex/.env, and give its name here.';
    yield PLAINLY_A_NAME.test(bare)
      ? finding('codex-variable-name', layer.at(path), message, `Write \`${bare}\`.`, {
          kind: 'value',
          at: path,
          value: bare,
        })
      : finding('codex-variable-name', layer.at(path), message, fix);
  } else if (scope.withHome && isNeeded) {
    const message = `${keyName(path)} names ${isPlain ? `${quoted(name)}, which` : 'a variable that'} is not set. So ${loss}.`;
    yield finding(
      'codex-variable-unset',
      layer.at(path),
      message,
      'Export it in your shell, or set it in ~/.codex/.env.',
    );
  }
}

export function* checkProviderVariables(scope: Scope, layer: Layer): Check {
  if (layer.level === 'project') return;
  const inUse = scope.codex.value(['model_provider'])?.value;
  for (const [name, provider] of entriesOf(layer.data.model_providers)) {
    if (BUILT_IN_PROVIDERS.includes(name)) continue;
    const path = ['model_providers', name];
    const loss = `Codex sends no request to ${quoted(name)}`;
    yield* checkVariableName(scope, layer, [...path, 'env_key'], loss, name === inUse && layer.level !== 'profile');
    for (const [header] of entriesOf(valueAt(provider, ['env_http_headers']))) {
      yield* checkVariableName(scope, layer, [...path, 'env_http_headers', header], 'the header is not sent', false);
    }
  }
}
