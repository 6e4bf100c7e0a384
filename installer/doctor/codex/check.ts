import { join } from 'node:path';
import { type Check, finding, isolated, quietly } from '../diagnosis.ts';
import { walkFiles } from '../files.ts';
import { projectFolders, type Scope } from '../scope.ts';
import { type CodexAgent, checkCodexAgents } from './agents.ts';
import { checkConfig, checkProjectOverrides } from './config.ts';
import { type CodexHook, checkCodexHooks } from './hooks.ts';
import { type CodexLayer, isProjectTrusted, readCodexLayers, userConfig } from './layers.ts';
import { checkCodexModel } from './models.ts';
import { checkLegacyProfiles } from './profiles.ts';
import { checkPrograms } from './programs.ts';
import { checkRules } from './rules.ts';
import { type CodexSkill, checkCodexSkills } from './skills.ts';

/** What Codex is expected to take in. */
export interface CodexSetup {
  layers: CodexLayer[];
  hooks: CodexHook[];
  skills: CodexSkill[];
  agents: CodexAgent[];
}

function* checkLayer(scope: Scope, layer: CodexLayer, layers: readonly CodexLayer[]): Check {
  yield* checkConfig(scope, layer, layers);
  yield* checkLegacyProfiles(scope, layer, layers);
  yield* checkCodexModel(scope, layer.document, userConfig(layers));
  yield* checkPrograms(scope, layer, userConfig(layers));
}

/** Hooks are left out: they await trust in any case, and are reported for that. */
function* checkUntrusted(folders: readonly string[], layers: readonly CodexLayer[]): Check {
  const configs = layers.filter(({ kind, document }) => kind === 'project' && Object.keys(document.data).length > 0);
  const agents = folders.flatMap((folder) => quietly(walkFiles(join(folder, 'agents'), '')));
  for (const { path } of [
    ...configs.map(({ document }) => document),
    ...agents.filter(({ name }) => name.endsWith('.toml')),
  ]) {
    const message = 'Codex ignores this file until you trust the project. Trust in a folder above it does not count.';
    yield finding(
      'codex-project-untrusted',
      { path },
      message,
      'Start `codex` here, and trust the project when it asks.',
    );
  }
}

export function* checkCodex(scope: Scope): Check<CodexSetup> {
  const { codexDir } = scope.context;
  const layers = (yield* isolated(codexDir, readCodexLayers(scope))) ?? [];
  for (const layer of layers) yield* isolated(layer.document.path, checkLayer(scope, layer, layers));

  const inProject = projectFolders(scope, '.codex', codexDir);
  const trusted = isProjectTrusted(scope, layers);
  if (trusted) yield* checkProjectOverrides(scope, layers);
  else if (scope.withHome) yield* checkUntrusted(inProject, layers);

  const agents: CodexAgent[] = [];
  for (const folder of [...(scope.withHome ? [codexDir] : []), ...inProject]) {
    const found = (yield* isolated(folder, checkCodexAgents(scope, folder, layers))) ?? [];
    if (trusted || !inProject.includes(folder)) agents.push(...found);
    yield* isolated(folder, checkRules(folder));
  }
  const hooks = (yield* isolated(codexDir, checkCodexHooks(scope, layers))) ?? [];
  const skills = (yield* isolated(codexDir, checkCodexSkills(scope))) ?? [];
  return { layers, hooks, skills, agents };
}
