// What Claude Code's managed files switch off. test/clients/policy.test.ts checks each rule against the client.

import { join } from 'node:path';
import { pathExists, readFolder } from '../../disk/files.ts';
import { itemsOf, type Value, valueAt } from '../../formats/config.ts';
import { MANAGED_DROP_INS, MANAGED_SETTINGS } from '../files.ts';
import { layerOf, readConfigFile, valueIn } from '../layer.ts';
import type { Layer, Switch, Switchable } from '../model.ts';
import { managedPreferences, switchAt } from '../policy.ts';
import type { Start } from '../start.ts';
import { readServers } from './servers.ts';

/** For these keys the client reads a value of the wrong type as `true`. For other keys it drops such a value. */
export const LOCKS: Readonly<Record<string, Switchable>> = {
  allowManagedHooksOnly: 'hooks',
  allowManagedPermissionRulesOnly: 'rules',
};

const PLUGINS_ONLY = 'strictPluginOnlyCustomization';
/** The names that a `strictPluginOnlyCustomization` list may hold. */
const SURFACES = new Map<Value, Switchable>([
  ['hooks', 'hooks'],
  ['agents', 'agents'],
  ['skills', 'skills'],
  ['mcp', 'servers'],
]);

/** True: plugins under `skills/` load only if the list names that folder. False: they load only if it does not. */
const MARKETPLACE_LISTS = { strictKnownMarketplaces: true, allowedMarketplaces: true, blockedMarketplaces: false };

/** Under WSL, a Windows administrator can extend this folder's policy to Linux. */
const WINDOWS_FOLDER = 'mnt/c/Program Files/ClaudeCode';

/** Lists add up over the files, and any other value replaces what came before. */
function inForce(managed: readonly Layer[], key: string): { layer: Layer; value: Value }[] {
  const given = managed.flatMap((layer) => {
    const value = layer.data[key] ?? undefined;
    return value === undefined ? [] : { layer, value };
  });
  const lastSingle = given.findLastIndex(({ value }) => !Array.isArray(value));
  return lastSingle === given.length - 1 ? given.slice(-1) : given.slice(lastSingle + 1);
}

function lockSwitches(managed: readonly Layer[]): Switch[] {
  return Object.entries(LOCKS).flatMap(([key, off]) =>
    inForce(managed, key).flatMap(({ layer, value }) =>
      value === false || value === 'false' ? [] : switchAt(layer, [key], off),
    ),
  );
}

/** Locking any one kind also turns off the plugins under `skills/`. */
function pluginsOnlySwitches(managed: readonly Layer[]): Switch[] {
  return inForce(managed, PLUGINS_ONLY).flatMap(({ layer, value }) => {
    const named = Array.isArray(value) || value === false ? itemsOf(value) : [...SURFACES.keys()];
    const locked = named.flatMap((name) => SURFACES.get(name) ?? []);
    return locked.length > 0 ? [...locked, 'plugins' as const].map((off) => switchAt(layer, [PLUGINS_ONLY], off)) : [];
  });
}

function marketplaceSwitches(managed: readonly Layer[]): Switch[] {
  return Object.entries(MARKETPLACE_LISTS).flatMap(([key, mustName]) => {
    const lists = inForce(managed, key);
    const naming = lists.find(({ value }) => itemsOf(value).some((one) => valueAt(one, ['source']) === 'skills-dir'));
    const against = mustName ? !naming && lists.at(-1) : naming;
    return against ? switchAt(against.layer, [key], 'plugins') : [];
  });
}

/** While this file exists, its servers are the only ones. */
export function managedServers({ disk, managedDir, withPolicy }: Start): Layer[] {
  const files = withPolicy
    ? readConfigFile(disk, 'claude-servers', 'managed', join(managedDir, 'managed-mcp.json'))
    : [];
  return files.map((file) => layerOf(file, ...readServers(file)));
}

/** The switches that only an administrator's files can hold. */
export function managedSwitches(settings: readonly Layer[], servers: readonly Layer[]): Switch[] {
  const managed = settings.filter(({ ignored }) => !ignored);
  return [
    ...lockSwitches(managed),
    ...pluginsOnlySwitches(managed),
    ...marketplaceSwitches(managed),
    ...servers.map((layer) => switchAt(layer, [], 'servers')),
  ];
}

/** Any layer can set `disableAllHooks`, but only an administrator's turns off an administrator's hooks. */
export function allHooksSwitch(layers: Layer[]): Switch[] {
  const key = ['disableAllHooks'];
  const found = valueIn(layers, key);
  return found?.value === true ? [switchAt(found.layer, key, 'hooks', found.layer.level !== 'managed')] : [];
}

export function unreadClaudePolicy(start: Start): string[] {
  const { disk, managedDir, systemRoot } = start;
  const windows = [MANAGED_SETTINGS, MANAGED_DROP_INS].map((name) => join(systemRoot, WINDOWS_FOLDER, name));
  return [
    ...managedPreferences(start, 'com.anthropic.claudecode'),
    ...windows.filter((path) => pathExists(disk, path)),
    ...readFolder(disk, join(managedDir, MANAGED_DROP_INS)).problems.flatMap(({ path, problem }) =>
      problem.why === 'dangling' ? [] : path,
    ),
  ];
}

/** The programs that the sandbox needs on Linux, each with the key under `sandbox` that sets its path. */
export const SANDBOX_PROGRAMS = { bwrap: 'bwrapPath', socat: 'socatPath' };
