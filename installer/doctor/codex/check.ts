import { basename, join } from 'node:path';
import { CODEX, profileName } from '../../clients/codex/client.ts';
import { codexProject } from '../../clients/codex/project.ts';
import { appliedLayers, sandboxOf } from '../../clients/codex/sandbox.ts';
import { PROJECT_FOLDERS, SHARED_FOLDER } from '../../clients/files.ts';
import type { Layer } from '../../clients/model.ts';
import { readFolder } from '../../disk/files.ts';
import { linkAt, lookUp } from '../../disk/view.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { unreadableFinding } from '../../findings/unreadable.ts';
import { quoted } from '../../findings/wording.ts';
import { textsOf } from '../../formats/config.ts';
import { checkShadowed } from '../definitions.ts';
import type { CheckedHook } from '../hook-checks/repeats.ts';
import { checkLayer } from '../layers.ts';
import { isolated, type Scope } from '../scope.ts';
import { type Caller, checkArguments } from '../scripts/programs.ts';
import { checkAgentsFolder, checkCodexAgent, checkRoles } from './agents.ts';
import { checkAnswer, withoutRefutedFaults } from './answer.ts';
import { checkConfig } from './config.ts';
import { checkCodexHooks } from './hooks.ts';
import { checkCodexModel } from './models.ts';
import { checkPermissionProfiles } from './permissions.ts';
import { checkManifest } from './plugins.ts';
import { checkLegacyProfiles } from './profiles.ts';
import { checkRules } from './rules.ts';
import { checkServers, serverKeyFinding } from './servers.ts';
import { checkSkillConfig } from './skill-config.ts';
import { checkCodexSkills } from './skills.ts';
import { checkProviderVariables } from './variables.ts';

/** The notifier, which Codex starts by itself. */
function* checkNotifier(scope: Scope, layer: Layer): Check {
  if (layer.level === 'project') return;
  const place: Caller['place'] = () => layer.at(['notify']);
  const caller: Caller = { scope, place, loss: 'no notification is sent', codeIfMissing: 'program-missing' };
  yield* checkArguments(caller, textsOf(layer.data.notify), scope.folder);
}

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
    yield finding(
      'file-ignored',
      { path },
      message,
      'Rename the file. Use only letters, digits, - and _ before .config.toml.',
    );
    return;
  }
  yield* checkConfig(scope, withoutRefutedFaults(scope, layer));
  yield* checkAnswer(scope, layer);
  yield* checkLegacyProfiles(scope, layer);
  yield* checkCodexModel(scope, layer);
  yield* checkServers(scope, layer);
  yield* checkRoles(scope, layer);
  yield* checkNotifier(scope, layer);
  yield* checkProviderVariables(scope, layer);
  yield* checkSkillConfig(scope, layer);
}

function* checkOtherFile(scope: Scope, layer: Layer): Check {
  yield* checkLayer(CODEX, layer, (unknown) => serverKeyFinding(layer, unknown));
  if (layer.kind === 'codex-manifest') yield* checkManifest(scope, layer);
  yield* checkServers(scope, layer);
}

/** The sandbox keeps these two read-only, and on Linux cannot do that for a link. */
function* checkProtectedLinks(scope: Scope): Check {
  const { codex, context, disk, folder, root } = scope;
  // Without a choice in any file, trusting the project selects that sandbox.
  const isOtherMode = (): boolean => {
    const { name, selectedBy } = sandboxOf(scope, appliedLayers(codex.layers()));
    return selectedBy !== undefined && [':read-only', ':danger-full-access'].includes(name);
  };
  if (context.platform === 'darwin') return;
  for (const base of new Set([root, folder])) {
    for (const path of base === context.realHome
      ? []
      : [join(base, SHARED_FOLDER), join(base, PROJECT_FOLDERS.codex)]) {
      if (linkAt(disk, path) === undefined || isOtherMode()) continue;
      const message = "This folder is a link, so in Codex's workspace-write sandbox every shell command fails.";
      yield finding(
        'codex-sandbox-link',
        { path },
        message,
        'Make it a real folder, and link what is inside, such as skills.',
      );
    }
  }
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
    const message = 'Codex ignores this file until you trust the project. Trusting a parent folder is not enough.';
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
  for (const layer of codex.otherFiles()) yield* isolated(layer.path, checkOtherFile(scope, layer));
  yield* checkProtectedLinks(scope);
  yield* isolated(context.codexDir, checkPermissionProfiles(scope));
  yield* isolated(context.codexDir, checkCodexSkills(scope));
  return (yield* isolated(context.codexDir, checkCodexHooks(scope))) ?? [];
}
