import { dirname } from 'node:path';
import { readFolder } from '../../disk/files.ts';
import { valueAt } from '../../formats/config.ts';
import { once } from '../../once.ts';
import { ancestry, childPath, isInside } from '../../paths.ts';
import { CLAUDE_SETTINGS_FILE, PROJECT_FOLDERS } from '../files.ts';
import { hooksIn, valueIn } from '../layer.ts';
import { isClaudeState } from '../machine-state.ts';
import type {
  Client,
  ClientConfig,
  ConfigFile,
  ConfigFolder,
  Definition,
  Hook,
  Layer,
  Server,
  Switch,
  Switchable,
} from '../model.ts';
import { parsePluginId } from '../plugin-id.ts';
import { withSwitch } from '../policy.ts';
import { projectFolders, type Start } from '../start.ts';
import { CLAUDE_PARTS, claudeDefinitions, defineClaude } from './definitions.ts';
import {
  absentClaudePlugins,
  ENABLED,
  enabledIds,
  enabledPlugins,
  undeclaredMarketplaces,
  unlessDisabled,
} from './installed.ts';
import { type Plugin, readPlugin } from './plugin-folder.ts';
import { allHooksSwitch, managedServers, managedSwitches, unreadClaudePolicy } from './policy.ts';
import { CLAUDE_HOOK_GRAMMAR } from './read-hooks.ts';
import { type PermissionRule, rulesIn } from './rules.ts';
import { layersFor } from './scopes.ts';
import { whyBlocked } from './server-lists.ts';
import { disabledServers, refusedServers, serverLayers, stateLayer } from './servers.ts';
import { claudeRepository, managedLayers, readSettingsFiles, settingsLayers } from './settings.ts';

export interface ClaudeConfig extends ClientConfig {
  rules(): PermissionRule[];
  plugins(): Plugin[];
  /** `.claude.json`. It can be large and hold secrets, so ask for it only when it matters. */
  state(): Layer | undefined;
  /** From `env` in the settings or in the state file, or else from the environment. */
  variable(name: string): string | undefined;
  /** The folder that the client files a project's memory and approvals under. */
  project(): string;
  /** Whether the user has trusted the start, or a folder above it. A project's allow rules wait for that. */
  trusted(): boolean;
  /** Whether the state file records a yes to a question in this folder, such as `hasTrustDialogAccepted`. */
  hasAccepted(folder: string, question: string): boolean;
}

/** Outside a repository the client looks upwards as far as home. */
function foldersOf(start: Start): ConfigFolder[] {
  const { context, withHome } = start;
  const top = claudeRepository(start)?.root ?? '/';
  const isAboveProject = (path: string): boolean =>
    withHome && isInside(context.realHome, start.folder) && isInside(dirname(path), context.realHome);
  const inProject = projectFolders(start, top, PROJECT_FOLDERS.claude, context.claudeDir).filter(
    ({ path }) => !isAboveProject(path),
  );
  const user: ConfigFolder[] = withHome ? [{ level: 'user', path: context.claudeDir }] : [];
  const managed: ConfigFolder[] = start.withPolicy
    ? [{ level: 'managed', path: childPath(start.managedDir, PROJECT_FOLDERS.claude) }]
    : [];
  return [...user, ...inProject, ...managed];
}

function kindsOfDefinition({ kind, folder }: Definition): Switchable[] {
  if (folder.plugin) return folder.pluginId ? [] : ['plugins'];
  return kind === 'style' ? [] : [kind === 'agent' ? 'agents' : 'skills'];
}

/** Marks a hook or a server as ignored if a switch covers it. */
function switched<Item extends Hook | Server>(item: Item, file: ConfigFile, kind: Switchable, all: Switch[]): Item {
  if (file.plugin?.pluginId) return withSwitch(item, file, [kind], all.filter(coversInstalledPlugins));
  return withSwitch(item, file, file.plugin ? ['plugins', kind] : [kind], all);
}

/** `strictPluginOnlyCustomization` turns off everything except installed plugins. */
function coversInstalledPlugins({ key }: Switch): boolean {
  return key[0] !== 'strictPluginOnlyCustomization';
}

function load(start: Start): ClaudeConfig {
  const { disk } = start;
  const folders = once(() => foldersOf(start));
  const managed = once(() => managedLayers(start));
  const layers = once(() => [...settingsLayers(start), ...managed()]);
  const project = once(() => claudeRepository(start)?.mainRoot ?? start.folder);
  const state = once(() => stateLayer(start, project()));
  const pluginsIn = ({ level, path }: ConfigFolder): Plugin[] =>
    readFolder(disk, childPath(path, 'skills')).entries.flatMap((entry) => readPlugin(disk, level, entry.path));
  const value: ClientConfig['value'] = (key) => valueIn(layersFor(layers(), key), key);
  // Without home, the only plugins are those that lie in the project.
  const withPlugins = start.withPlugins || !start.withHome;
  const installed = once(() =>
    (withPlugins ? enabledPlugins(start, { layers, value }) : []).flatMap((one) =>
      'absent' in one ? [] : readPlugin(disk, one.layer.level, one.folder, one.entry),
    ),
  );
  const underSkills = once(() =>
    folders()
      .flatMap(pluginsIn)
      .map((plugin) => unlessDisabled({ value }, plugin)),
  );
  const plugins = once(() => [...underSkills(), ...installed()]);
  const pluginFiles = (): Layer[] => plugins().flatMap(({ files }) => files);
  const ownServers = once(() => managedServers(start));
  // Kept apart from `switches`: every install asks for the definitions, and should not pay for validating the user's
  // settings.
  const policy = once(() => managedSwitches(managed(), ownServers()));
  const switches = once(() => [...policy(), ...allHooksSwitch(layers())]);
  const disabled = once(() => disabledServers(state(), project()));
  const refused = once(() => refusedServers(layers(), state(), project()));
  const isOff = ({ name }: Server, { level, plugin }: Layer): boolean =>
    disabled().includes(name) || (level === 'project' && !plugin && refused().includes(name));
  const variable = (name: string): string | undefined => {
    const found = value(['env', name])?.value ?? valueAt(state()?.data, ['env', name]) ?? start.context.env[name];
    return typeof found === 'object' ? undefined : found?.toString();
  };
  const inForce = (server: Server, file: Layer): Server => {
    if (isOff(server, file)) return { ...server, ignored: { why: 'disabled' } };
    const found = switched(server, file, 'servers', policy());
    return { ...found, ignored: found.ignored ?? whyBlocked(layers(), server, file, variable) };
  };
  const withServersOff = (file: Layer): Layer => ({ ...file, servers: file.servers.map((one) => inForce(one, file)) });
  const hasAccepted = (folder: string, question: string): boolean =>
    valueIn([state() ?? []].flat(), ['projects', folder, question])?.value === true;
  return {
    variable,
    hasVariable: (name) => variable(name) !== undefined,
    folders,
    layers,
    plugins,
    state,
    switches,
    project,
    otherFiles: once(() =>
      [serverLayers(start), state() ?? [], pluginFiles(), ownServers()].flat().map(withServersOff),
    ),
    value,
    definitions: once(() =>
      claudeDefinitions(disk, folders(), withPlugins ? plugins() : []).map((one) =>
        withSwitch(one, one.folder, kindsOfDefinition(one), policy()),
      ),
    ),
    hooks: once(() =>
      hooksIn([...layers(), ...pluginFiles()]).map((hook) => switched(hook, hook.file, 'hooks', switches())),
    ),
    rules: once(() =>
      layers()
        .flatMap(rulesIn)
        .map((rule) => withSwitch(rule, rule.layer, ['rules'], policy())),
    ),
    trusted: () => ancestry(start.folder).some((folder) => hasAccepted(folder, 'hasTrustDialogAccepted')),
    hasAccepted,
  };
}

export const CLAUDE: Client<ClaudeConfig> = {
  id: 'claude',
  title: 'Claude Code',
  package: '@anthropic-ai/claude-code',
  version: '2.1.358',
  folderVariable: 'CLAUDE_CONFIG_DIR',
  folder: ({ claudeDir }) => claudeDir,
  adminFolder: ({ managedDir }) => managedDir,
  unreadPolicy: unreadClaudePolicy,
  stateFile: ({ claudeStateFile }) => claudeStateFile,
  mainConfig: CLAUDE_SETTINGS_FILE,
  instructionsFile: 'CLAUDE.md',
  expandsImports: true,
  parts: CLAUDE_PARTS,
  hooks: CLAUDE_HOOK_GRAMMAR,
  machineKeys: {
    feedbackSurveyState: "the client's own state",
    skipDangerousModePermissionPrompt: 'a consent given on one machine',
    enableAllProjectMcpServers: 'trust in project servers',
    enabledMcpjsonServers: 'trust in project servers',
  },
  isMachineState: isClaudeState,
  pluginsKey: ENABLED,
  enabledPlugins: (config) => enabledIds(config).map(({ id }) => parsePluginId(id).name),
  absentPlugins: absentClaudePlugins,
  undeclared: undeclaredMarketplaces,
  configFiles: () => ({ taken: [CLAUDE_SETTINGS_FILE], refused: [] }),
  load,
  readLayers: ({ disk }, paths) => readSettingsFiles(disk, 'user', paths),
  define: defineClaude,
};
