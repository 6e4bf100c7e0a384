import { basename } from 'node:path';
import { CODEX, profileName } from '../../clients/codex/client.ts';
import { codexProject } from '../../clients/codex/project.ts';
import type { Layer } from '../../clients/model.ts';
import { readFolder } from '../../disk/files.ts';
import { lookUp } from '../../disk/view.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { unreadableFinding } from '../../findings/unreadable.ts';
import { quoted } from '../../findings/wording.ts';
import { checkShadowed } from '../definitions.ts';
import { checkLayer } from '../layers.ts';
import { isolated, type Scope } from '../scope.ts';
import type { CheckedHook } from '../wiring/repeats.ts';
import { checkAgentsFolder, checkCodexAgent } from './agents.ts';
import { checkConfig } from './config.ts';
import { checkCodexHooks } from './hooks.ts';
import { checkCodexModel } from './models.ts';
import { checkLegacyProfiles } from './profiles.ts';
import { checkPrograms } from './programs.ts';
import { checkRules } from './rules.ts';
import { checkCodexSkills } from './skills.ts';

function* checkHome({ context: { codexDir, env }, disk }: Scope): Check {
  if (env.CODEX_HOME && lookUp(disk, codexDir).kind !== 'folder') {
    const message = 'CODEX_HOME does not name a folder, so Codex does not start.';
    const fix = env.CODEX_HOME.startsWith('~')
      ? 'Write $HOME in place of ~.'
      : 'Create the folder, or unset CODEX_HOME.';
    yield finding('codex-home-invalid', { path: codexDir }, message, fix);
    return;
  }
  const own = readFolder(disk, codexDir).problems.find(({ path }) => path === codexDir);
  if (own) yield unreadableFinding(codexDir, own.problem, 'Codex runs without your configuration');
}

function* checkConfigFile(scope: Scope, layer: Layer): Check {
  const { path } = layer;
  if (layer.ignored?.why === 'bad-name') {
    const message = `Codex refuses ${quoted(profileName(basename(path)) ?? '')} as the name of a profile.`;
    yield finding('file-ignored', { path }, message, 'Use letters, digits, - and _ alone before .config.toml.');
    return;
  }
  yield* checkConfig(scope, layer);
  yield* checkLegacyProfiles(scope, layer);
  yield* checkCodexModel(scope, layer);
  yield* checkPrograms(scope, layer);
}

/** Hooks are left out: they await trust in any case, and are reported for that. */
function* checkUntrusted(scope: Scope): Check {
  const layers = scope.codex.layers();
  // Whoever starts Codex with a profile gives their trust in that profile's file.
  const isTrustedBy = ({ level, data }: Layer): boolean =>
    level === 'profile' && codexProject(scope, data).folders.every(({ ignored }) => !ignored);
  const files = [...layers.filter(({ data }) => Object.keys(data).length > 0), ...scope.codex.definitions()];
  for (const { path, ignored } of files) {
    if (ignored?.why !== 'untrusted' || layers.some(isTrustedBy)) continue;
    const message = 'Codex ignores this file until you trust the project. Trust in a folder above it does not count.';
    const fix = 'Start `codex` here, and trust the project when it asks.';
    yield finding('codex-project-untrusted', { path }, message, fix);
  }
}

/** Returns the hooks that run once they are trusted, with their scripts. */
export function* checkCodex(scope: Scope): Check<CheckedHook[]> {
  const { codex, context, disk } = scope;
  if (scope.withHome) yield* checkHome(scope);
  for (const layer of codex.layers()) yield* isolated(layer.path, checkConfigFile(scope, layer));
  yield* checkUntrusted(scope);
  for (const folder of codex.folders()) {
    yield* isolated(folder.path, checkAgentsFolder(disk, folder));
    yield* isolated(folder.path, checkRules(disk, folder));
  }
  for (const definition of codex.definitions()) {
    if (definition.layer) yield* isolated(definition.path, checkCodexAgent(scope, definition.layer));
    yield* checkShadowed(scope, CODEX, definition);
  }
  for (const layer of codex.otherFiles()) yield* isolated(layer.path, checkLayer(CODEX, layer));
  yield* isolated(context.codexDir, checkCodexSkills(scope));
  return (yield* isolated(context.codexDir, checkCodexHooks(scope))) ?? [];
}
