// Codex's machine-wide files, and what they switch off. test/clients/policy.test.ts checks each rule against the
// client.

import { join } from 'node:path';
import { lookUp, readStart } from '../../disk/view.ts';
import { type KeyPath, MAX_CONFIG_BYTES, textsOf, valueAt } from '../../formats/config.ts';
import { CODEX_CONFIG_FILE } from '../files.ts';
import { faultsOf, layerOf, readConfigFile, valueIn } from '../layer.ts';
import type { ClientConfig, ConfigFile, ConfigFolder, Layer, Switch } from '../model.ts';
import { managedPreferences, switchAt } from '../policy.ts';
import { each, mapOf, names, STRINGS, type TableShape } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import type { Machine, Start } from '../start.ts';
import { readCodexHooks } from './read-hooks.ts';

/** On macOS too. It is laid out like the user's folder, but gives no instructions. */
const SYSTEM_FOLDER = '/etc/codex';

const APPLICATION = 'com.openai.codex';
/** The suffix of the preferences that hold policy. The desktop app keeps other preferences in the same file. */
const POLICY_PREFERENCE = '_toml_base64';

/** The keys that dotrig acts on. A wrong value stops Codex, and an unknown key does not. */
const REQUIREMENTS: TableShape = {
  keys: {
    ...each(mapOf('boolean'), 'features feature_requirements'),
    allow_managed_hooks_only: 'boolean',
    allowed_sandbox_modes: STRINGS,
    model_provider: 'string',
  },
  others: 'any',
};
/** Keys that mean in requirements.toml what they mean in a config file, and win over all of those. */
const REQUIRED_KEYS = names('model_provider model_providers model_catalog_json');
/** The keys of requirements.toml that limit the sandbox. */
const SANDBOX_REQUIREMENT = /^(?:allowed_sandbox_modes|allowed_permission|default_permissions|permissions)/;

/** The current name comes first: it wins over the old one, whichever layer has it. */
const HOOK_FEATURES = names('hooks codex_hooks');

const AGENTS_KEY = ['agents', 'enabled'];

export interface MachineFiles {
  /** Below the user's config. */
  system: ConfigFile[];
  /** Above every other layer, and above the command line. */
  managed: ConfigFile[];
  requirements: Layer[];
}

export function systemFolder({ systemRoot }: Machine): ConfigFolder {
  return { level: 'system', path: join(systemRoot, SYSTEM_FOLDER) };
}

function validateRequirements(file: ConfigFile): Layer {
  const { mismatches } = compareWithShape(file.data, REQUIREMENTS);
  return layerOf(file, { faults: faultsOf(mismatches, 'file') }, ...readCodexHooks(file));
}

export function readMachineFiles(start: Start): MachineFiles {
  const read = (kind: ConfigFile['kind'], level: ConfigFile['level'], name: string): ConfigFile[] =>
    readConfigFile(start.disk, kind, level, join(systemFolder(start).path, name));
  return {
    system: read('codex-config', 'system', CODEX_CONFIG_FILE),
    managed: read('codex-config', 'managed', 'managed_config.toml'),
    requirements: read('codex-requirements', 'managed', 'requirements.toml').map(validateRequirements),
  };
}

export function requiredValue(requirements: Layer[], key: KeyPath): ReturnType<ClientConfig['value']> {
  return REQUIRED_KEYS.includes(String(key[0])) ? valueIn(requirements, key, 'bad-value') : undefined;
}

/** The first of these keys that is set, with its value and its layer. */
function firstSet(
  layers: Layer[],
  keys: readonly KeyPath[],
): { layer: Layer; key: KeyPath; value: unknown } | undefined {
  return keys.flatMap((key) => {
    const found = valueIn(layers, key, 'bad-value');
    return found ? { ...found, key } : [];
  })[0];
}

function feature(layers: Layer[], requirements: Layer[], spellings: readonly string[]): ReturnType<typeof firstSet> {
  const under = (table: string): KeyPath[] => spellings.map((name) => [table, name]);
  const required = firstSet(requirements, [...under('features'), ...under('feature_requirements')]);
  return required ?? firstSet(layers, under('features'));
}

export function disablesAgents({ data }: ConfigFile): boolean {
  return valueAt(data, AGENTS_KEY) === false;
}

export function codexSwitches(layers: Layer[], requirements: Layer[]): Switch[] {
  const managedOnly = firstSet(requirements, [['allow_managed_hooks_only']]);
  const hooks = feature(layers, requirements, HOOK_FEATURES);
  const agents = firstSet(layers, [AGENTS_KEY]);
  const keepsAgents = feature(layers, requirements, ['multi_agent_v2'])?.value === true;
  return [
    managedOnly?.value === true && switchAt(managedOnly.layer, managedOnly.key, 'hooks'),
    hooks?.value === false && switchAt(hooks.layer, hooks.key, 'hooks', false),
    agents?.value === false && !keepsAgents && switchAt(agents.layer, agents.key, 'agents', false),
  ].filter((one) => one !== false);
}

/**
 * If policy forbids full access and Codex is asked for it, Codex runs read-only. A managed `sandbox_mode` forbids it
 * too.
 */
export function allowsFullAccess(files: readonly Layer[]): boolean {
  return files.every(({ kind, level, data }) => {
    const modes = kind === 'codex-requirements' ? data.allowed_sandbox_modes : data.sandbox_mode;
    return level !== 'managed' || modes === undefined || textsOf([modes].flat()).includes('danger-full-access');
  });
}

export function limitsSandbox({ kind, data }: ConfigFile): boolean {
  return kind === 'codex-requirements' && Object.keys(data).some((key) => SANDBOX_REQUIREMENT.test(key));
}

export function unreadCodexPolicy(start: Start): string[] {
  const { context, disk, systemRoot } = start;
  const holdsPolicy = (path: string): boolean => {
    const entry = lookUp(disk, path);
    return entry.kind === 'file' && (readStart(disk, entry, MAX_CONFIG_BYTES)?.includes(POLICY_PREFERENCE) ?? true);
  };
  const own = [context.home, systemRoot].map((top) => join(top, 'Library/Preferences', `${APPLICATION}.plist`));
  return [...managedPreferences(start, APPLICATION), ...own.filter(holdsPolicy)];
}
