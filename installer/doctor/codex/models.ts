import { join } from 'node:path';
import { CODEX_CATALOG, CODEX_EFFORTS, RETIRED_MODEL } from '../../clients/codex/models.ts';
import { readConfigFile } from '../../clients/layer.ts';
import type { ConfigFile } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed, nearMiss, quoted, respelling } from '../../findings/wording.ts';
import { itemsOf, type Value, valueAt } from '../../formats/config.ts';
import type { Scope } from '../scope.ts';

/** A signed-in account can have models that the bundled catalog lacks. Codex keeps a list of them. */
function isInAccountCatalog({ context, disk, withHome }: Scope, model: string): boolean {
  const path = join(context.codexDir, 'models_cache.json');
  const [cache] = withHome ? readConfigFile(disk, 'codex-config', 'user', path) : [];
  return itemsOf(cache?.data.models).some((entry) => valueAt(entry, ['slug']) === model);
}

function* checkName(scope: Scope, file: ConfigFile, model: string): Check {
  const installed = scope.clients.codex?.models;
  const catalog = installed ?? CODEX_CATALOG;
  if (catalog.includes(model) || isInAccountCatalog(scope, model)) return;
  const place = file.at(['model']);
  const meant = respelling(model, catalog);
  // Without Codex to ask, a name that has the form of a newer model may well be one.
  if (!installed && !meant && !RETIRED_MODEL.test(model) && /^gpt-\d/.test(model)) {
    const message = `dotrig does not know the model ${quoted(model)}, and cannot ask Codex on this machine.`;
    yield finding('model-unconfirmed', place, message, '`codex debug models` lists the valid names.');
    return;
  }
  const message = `${quoted(model)} is not in Codex's list of models. Codex sends the name to the API unchanged.`;
  const fix = meant ? `Write \`${meant}\`.` : 'Choose one from `codex debug models`.';
  yield finding('model-unknown', place, message, fix);
}

/** For any file that can choose a model. It is laid over the other layers, but for the managed ones. */
export function* checkCodexModel(scope: Scope, file: ConfigFile): Check {
  const { model, model_reasoning_effort: effort } = file.data;
  const merged = (key: string): Value | undefined => {
    const inForce = scope.codex.value([key]);
    return inForce?.layer.level === 'managed' ? inForce.value : (file.data[key] ?? inForce?.value);
  };
  const usesCatalog =
    (merged('model_provider') ?? 'openai') === 'openai' && !merged('openai_base_url') && !merged('model_catalog_json');
  if (typeof model === 'string' && model !== '' && usesCatalog) yield* checkName(scope, file, model);
  if (typeof effort === 'string' && effort !== '' && !CODEX_EFFORTS.includes(effort)) {
    const meant = nearMiss(effort, CODEX_EFFORTS);
    const message = `${quoted(effort)} is not a known reasoning effort. Codex sends it to the API unchanged.`;
    const fix = meant ? `Write \`${meant}\`.` : `Use ${listed(CODEX_EFFORTS, 'or', CODEX_EFFORTS.length)}.`;
    yield finding('codex-value-ignored', file.at(['model_reasoning_effort']), message, fix);
  }
}
