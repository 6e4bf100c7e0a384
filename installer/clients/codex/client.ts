import { basename, dirname, join } from 'node:path';
import type { Context } from '../../context.ts';
import { lookUp, namesOf } from '../../disk/view.ts';
import type { Place } from '../../errors.ts';
import { valueAt } from '../../formats/config.ts';
import { once } from '../../once.ts';
import { CODEX_CONFIG_FILE, CODEX_HOOKS_FILE, PROFILE_ENDING, SHARED_FOLDER } from '../files.ts';
import { hooksIn, readConfigFile, valueIn } from '../layer.ts';
import { isCodexState } from '../machine-state.ts';
import type { Client, ClientConfig, ConfigFile, ConfigFolder, Ignored, Layer, Switch } from '../model.ts';
import { parsePluginId } from '../plugin-id.ts';
import { withSwitch } from '../policy.ts';
import { projectFolders, type Start } from '../start.ts';
import { mergedAt, validateConfigs } from './config.ts';
import { codexAgents, codexSkills, defineCodex, type SkillRoot } from './definitions.ts';
import { CODEX_HOOK_GRAMMAR } from './hooks.ts';
import { absentCodexPlugins, enabledIds } from './marketplaces.ts';
import { type CodexPlugin, readCodexPlugin } from './plugins.ts';
import {
  codexSwitches,
  disablesAgents,
  type MachineFiles,
  readMachineFiles,
  requiredValue,
  systemFolder,
  unreadCodexPolicy,
} from './policy.ts';
import { type CodexProject, codexProject } from './project.ts';
import { readHooksFile, withHookTrust } from './read-hooks.ts';
import { hasVariable } from './variables.ts';

export interface CodexConfig extends ClientConfig {
  project(): CodexProject;
  /** The line that marks the project untrusted, if there is one. */
  untrustedAt(): Place | undefined;
  /** Where it takes skills from: `folders`, and the `.agents` folders that it shares with other agents. */
  skillFolders(): ConfigFolder[];
  /** The `skills` in each of those, and each plugin's. */
  skillRoots(): SkillRoot[];
  /** The enabled plugins of which Codex has a copy. */
  plugins(): CodexPlugin[];
}

/** The name that `codex --profile` would select the file by. */
export function profileName(file: string): string | undefined {
  return file.endsWith(PROFILE_ENDING) && !file.startsWith('.') ? file.slice(0, -PROFILE_ENDING.length) : undefined;
}

export function isProfileName(name: string): boolean {
  return /^[\w-]+$/.test(name);
}

function configFiles(names: readonly string[]): ReturnType<Client['configFiles']> {
  const profiles = names.filter((file) => profileName(file) !== undefined);
  const taken = profiles.filter((file) => isProfileName(profileName(file) ?? ''));
  return {
    taken: [CODEX_CONFIG_FILE, ...taken, CODEX_HOOKS_FILE],
    refused: profiles.filter((file) => !taken.includes(file)),
  };
}

function sharedFolder({ home }: Context): string {
  return join(home, SHARED_FOLDER);
}

function profileFiles({ context, disk, withHome }: Start): ConfigFile[] {
  const folder = lookUp(disk, context.codexDir);
  const names = (withHome && folder.kind === 'folder' && namesOf(disk, folder)) || [];
  return names
    .filter((name) => profileName(name) !== undefined)
    .flatMap((name) => readConfigFile(disk, 'codex-config', 'profile', join(context.codexDir, name)));
}

/** dotrig models a start without `--profile`, so no profile file applies. */
function whyNotApplied({ level, path }: Layer, folders: readonly ConfigFolder[]): Ignored | undefined {
  if (level !== 'profile') return folders.find((folder) => folder.path === dirname(path))?.ignored;
  return { why: isProfileName(profileName(basename(path)) ?? '') ? 'not-selected' : 'bad-name' };
}

const NO_MACHINE_FILES: MachineFiles = { system: [], managed: [], requirements: [] };

function load(start: Start, version?: string): CodexConfig {
  const { context, disk, withHome, withPolicy, withPlugins } = start;
  const own = (path: string): ConfigFolder[] => (withHome ? [{ level: 'user', path }] : []);
  const configsIn = (some: readonly ConfigFolder[]): ConfigFile[] =>
    some.flatMap(({ level, path }) => readConfigFile(disk, 'codex-config', level, join(path, CODEX_CONFIG_FILE)));
  const user = once(() => configsIn(own(context.codexDir)));
  const machine = once(() => (withPolicy ? readMachineFiles(start) : NO_MACHINE_FILES));
  const base = (): ConfigFile[] => [...machine().system, ...user(), ...machine().managed];
  const project = once(() =>
    codexProject(start, { ...mergedAt(base(), []), projects: mergedAt(base(), ['projects']) }),
  );
  const untrustedAt = (): Place | undefined => {
    const key = project().untrustedKey;
    return (
      key &&
      base()
        .findLast(({ data }) => valueAt(data, key))
        ?.at(key)
    );
  };
  const folders = (): ConfigFolder[] => [
    ...(withPolicy ? [systemFolder(start)] : []),
    ...own(context.codexDir),
    ...project().folders,
  ];
  const inPlace = (layer: Layer): Layer => ({ ...layer, ignored: whyNotApplied(layer, folders()) ?? layer.ignored });
  const files = once(() =>
    [machine().system, user(), profileFiles(start), configsIn(project().folders), machine().managed].flat(),
  );
  const layers = once(() => validateConfigs(start, [...files(), ...machine().requirements], version).map(inPlace));
  const plugins = once((): CodexPlugin[] => {
    const hasAny = withPlugins && files().some(({ data }) => data.plugins);
    return hasAny ? enabledIds({ layers }).flatMap((id) => readCodexPlugin(start, layers(), id)) : [];
  });
  const otherFiles = once(() => [
    ...folders().flatMap(({ level, path }) => readHooksFile(disk, level, join(path, CODEX_HOOKS_FILE)).map(inPlace)),
    ...plugins().flatMap((plugin) => plugin.files),
    ...machine().requirements,
  ]);
  const switches = once(() => codexSwitches(layers(), machine().requirements));
  // Every install asks for the definitions, and should not pay for validating the config files.
  const agentSwitches = (): Switch[] => (files().some(disablesAgents) ? switches() : []);
  const skillFolders = (): ConfigFolder[] => {
    const shared = projectFolders(start, project().root, SHARED_FOLDER, sharedFolder(context));
    return [...own(sharedFolder(context)), ...folders(), ...shared];
  };
  const skillRoots = (): SkillRoot[] => [
    ...skillFolders().map((folder) => ({ folder, path: join(folder.path, 'skills') })),
    ...plugins().flatMap(({ folder, skillRoots: paths }) => paths.map((path) => ({ folder, path }))),
  ];
  return {
    project,
    untrustedAt,
    folders,
    skillFolders,
    skillRoots,
    plugins,
    layers,
    otherFiles,
    switches,
    // Codex does not start with a bad value. Once that is corrected the rest of the file applies, so the file counts.
    value: (key) => requiredValue(machine().requirements, key) ?? valueIn(layers(), key, 'bad-value'),
    hasVariable: (name) => hasVariable(start, name),
    definitions: once(() => [
      ...codexAgents(disk, folders(), files()).map((agent) =>
        withSwitch(agent, agent.folder, ['agents'], agentSwitches()),
      ),
      ...codexSkills(disk, skillRoots()),
    ]),
    hooks: once(() =>
      hooksIn([...otherFiles(), ...layers()])
        .map((hook) => withHookTrust(start, user()[0]?.data ?? {}, hook))
        .map((hook) => withSwitch(hook, hook.file, ['hooks'], switches())),
    ),
  };
}

function readLayers(start: Start, paths: readonly string[]): Layer[] {
  const { context, disk } = start;
  const isHooksFile = (path: string): boolean => basename(path) === CODEX_HOOKS_FILE;
  const configs = paths.filter((path) => !isHooksFile(path));
  // The given files may name a provider that the user's config or the machine's defines.
  const { system, managed, requirements } = readMachineFiles(start);
  const files = [...new Set([...configs, join(context.codexDir, CODEX_CONFIG_FILE)])].flatMap((path) =>
    readConfigFile(disk, 'codex-config', profileName(basename(path)) === undefined ? 'user' : 'profile', path),
  );
  return [
    ...validateConfigs(start, [...system, ...files, ...managed, ...requirements]).filter(({ path }) =>
      paths.includes(path),
    ),
    ...paths.filter(isHooksFile).flatMap((path) => readHooksFile(disk, 'user', path)),
  ];
}

export const CODEX: Client<CodexConfig> = {
  id: 'codex',
  title: 'Codex',
  package: '@openai/codex',
  version: '0.177.3',
  folderVariable: 'CODEX_HOME',
  folder: ({ codexDir }) => codexDir,
  sharedFolder,
  adminFolder: (machine) => systemFolder(machine).path,
  unreadPolicy: unreadCodexPolicy,
  mainConfig: CODEX_CONFIG_FILE,
  instructionsFile: 'AGENTS.md',
  expandsImports: false,
  parts: [
    { part: 'agents', ending: '.toml', defines: 'agent', needsRealFile: true },
    { part: 'skills', defines: 'skill' },
    { part: 'rules', ending: '.rules', needsRealFile: true },
    { part: 'hooks', ending: '' },
  ],
  hooks: CODEX_HOOK_GRAMMAR,
  machineKeys: {
    projects: 'project trust',
    'hooks.state': 'hook trust',
    notice: "the client's own state",
    'marketplaces.*.last_updated': "the client's own state",
    'marketplaces.*.last_revision': "the client's own state",
    'tui.model_availability_nux': "the client's own state",
    'tui.screen_reader_detection_done': "the client's own state",
  },
  isMachineState: isCodexState,
  pluginsKey: 'plugins',
  enabledPlugins: (config) => enabledIds(config).map((id) => parsePluginId(id).name),
  absentPlugins: absentCodexPlugins,
  listModels: ['debug', 'models', '--bundled'],
  configFiles,
  load,
  readLayers,
  define: defineCodex,
};
