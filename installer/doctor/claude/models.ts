import { ENDPOINT_VARIABLES, MODEL_ALIASES } from '../../clients/claude/names.ts';
import type { Place } from '../../errors.ts';
import { type Check, finding } from '../diagnosis.ts';
import type { Scope } from '../scope.ts';
import { nearMiss } from '../spelling.ts';
import { listed, quoted } from '../wording.ts';
import { effectiveValue, type Settings } from './layers.ts';

/** An id of the API, or one of a cloud provider that has it inside. */
const MODEL_ID = /^claude-[a-z\d-]+(?:@\w+)?$|[./:]claude-|^arn:/;

export function usesOwnEndpoint(scope: Scope, settings: Settings): boolean {
  return ENDPOINT_VARIABLES.some((name) => scope.context.env[name] || effectiveValue(settings, ['env', name]));
}

export function* checkModel(model: string, place: () => Place, ownEndpoint: boolean): Check {
  const name = model
    .trim()
    .toLowerCase()
    .replace(/\[1m\]$/, '');
  if (name === '' || MODEL_ALIASES.includes(name) || MODEL_ID.test(name)) return;
  const meant = nearMiss(name, MODEL_ALIASES);
  const meansNoChoice = name === 'default' || name === 'inherit';
  if (ownEndpoint && !meant && !meansNoChoice) return;
  const choices = meant ? `Write \`${meant}\`.` : `Use ${listed(MODEL_ALIASES, 'or', 6)}, or a full model id.`;
  const message = `${quoted(model)} is no alias or model id here, so Claude Code sends it to the API as it is.`;
  yield finding('model-unknown', place(), message, meansNoChoice ? 'Remove the key to get the default.' : choices);
}

export function* checkSettingsModels(scope: Scope, settings: Settings): Check {
  for (const { document } of settings.layers) {
    const { model } = document.data;
    if (typeof model === 'string')
      yield* checkModel(model, () => document.at(['model']), usesOwnEndpoint(scope, settings));
  }
}
