import { type Check, isolated } from '../diagnosis.ts';
import { projectFolders, type Scope } from '../scope.ts';
import type { Wired } from '../wiring/repeats.ts';
import { readAgents } from './agents.ts';
import { checkClashes, type Definition, type Source } from './definitions.ts';
import { checkHookCommands } from './hook-commands.ts';
import { checkInlineCommands } from './inline-commands.ts';
import { readSettings, type Settings } from './layers.ts';
import { checkSettingsModels, usesOwnEndpoint } from './models.ts';
import { checkOverrides } from './overrides.ts';
import { checkPermissions } from './permissions.ts';
import { type Plugin, readPlugin } from './plugins.ts';
import { checkPrompt, withoutRepeatedFiles } from './prompts.ts';
import { readCommands, readSkills } from './skills.ts';
import { checkState } from './state.ts';
import { checkSelectedStyle, readStyles } from './styles.ts';

/** What Claude Code is expected to take in. */
export interface ClaudeSetup {
  settings: Settings;
  definitions: Definition[];
  hooks: Wired[];
  /** Whether the user has trusted the project. */
  trusted: boolean;
}

interface Holdings {
  found: Definition[];
  plugins: Plugin[];
}

function* readSource(source: Source, ownEndpoint: boolean, into: Holdings): Check {
  const { skills, pluginFolders } = yield* readSkills(source);
  into.found = into.found.concat(
    skills,
    yield* readCommands(source),
    yield* readAgents(source, ownEndpoint),
    yield* readStyles(source),
  );
  for (const folder of pluginFolders) {
    const plugin = yield* readPlugin(folder, source.level);
    if (!plugin) continue;
    into.plugins.push(plugin);
    yield* readSource(plugin, ownEndpoint, into);
  }
}

/** The project wins among agents and styles. The user wins among skills and commands, and any skill over a command. */
function* settleNames(scope: Scope, found: readonly Definition[]): Check<Definition[]> {
  const ranked = (kind: Definition['kind'], ...levels: Source['level'][]): Definition[] =>
    levels.flatMap((level) => found.filter((one) => one.kind === kind && one.source.level === level));
  const prompts = yield* withoutRepeatedFiles([
    ...ranked('skill', 'user', 'project'),
    ...ranked('command', 'user', 'project'),
  ]);
  return [
    ...(yield* checkClashes(scope, ranked('agent', 'project', 'user'))),
    ...(yield* checkClashes(scope, ranked('style', 'project', 'user'))),
    ...(yield* checkClashes(scope, prompts)),
  ];
}

export function* checkClaude(scope: Scope): Check<ClaudeSetup> {
  const { claudeDir } = scope.context;
  const settings = (yield* isolated(claudeDir, readSettings(scope))) ?? { layers: [], projectDir: scope.dir };
  for (const check of [checkPermissions, checkOverrides, checkSettingsModels]) {
    yield* isolated(claudeDir, check(scope, settings));
  }
  const trusted = (yield* isolated(claudeDir, checkState(scope, settings))) ?? false;

  const ownEndpoint = usesOwnEndpoint(scope, settings);
  const sources = projectFolders(scope, '.claude', claudeDir).map(
    (folder): Source => ({ folder, level: 'project', prefix: '' }),
  );
  if (scope.withHome) sources.unshift({ folder: claudeDir, level: 'user', prefix: '' });
  const holdings: Holdings = { found: [], plugins: [] };
  for (const source of sources) yield* isolated(source.folder, readSource(source, ownEndpoint, holdings));
  for (const prompt of holdings.found.filter(({ kind }) => kind === 'command' || kind === 'skill')) {
    yield* isolated(prompt.file.path, checkPrompt(prompt, ownEndpoint));
    yield* isolated(prompt.file.path, checkInlineCommands(prompt.file, settings));
  }

  const definitions = yield* settleNames(scope, holdings.found);
  yield* checkSelectedStyle(
    scope,
    settings,
    definitions.filter(({ kind }) => kind === 'style'),
  );
  const hooks = (yield* isolated(claudeDir, checkHookCommands(scope, settings, holdings.plugins, definitions))) ?? [];
  return { settings, definitions, hooks, trusted };
}
