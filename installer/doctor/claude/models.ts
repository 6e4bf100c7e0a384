import { ENDPOINT_VARIABLES, MODEL_ALIASES } from '../../clients/claude/names.ts';
import type { Place } from '../../errors.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed, nearMiss, quoted } from '../../findings/wording.ts';
import { valueAt } from '../../formats/config.ts';
import { appliesInProject } from '../layers.ts';
import type { Scope } from '../scope.ts';

/** An id of the API, or one of a cloud provider that has it inside. */
const MODEL_ID = /^claude-[a-z\d-]+(?:@\w+)?$|[./:]claude-|^arn:/;

export function usesOwnEndpoint({ context, claude }: Scope): boolean {
  const envs = claude.layers().flatMap((layer) => (appliesInProject(layer) ? (layer.data.env ?? []) : []));
  return ENDPOINT_VARIABLES.some((name) => context.env[name] || envs.some((env) => valueAt(env, [name])));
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
  const message = `${quoted(model)} is not a known alias or model id here. Claude Code sends the name to the API unchanged.`;
  yield finding('model-unknown', place(), message, meansNoChoice ? 'Remove the key to get the default.' : choices);
}
