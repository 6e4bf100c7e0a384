// What Codex gets: the kit's codex/, and what carries over from its claude/.

import { basename, dirname, join, resolve } from 'node:path';
import { profileName } from '../../clients/codex/client.ts';
import { NAMED_FILES } from '../../clients/codex/named-files.ts';
import { type CallName, callNames, nameKey } from '../../clients/definition.ts';
import { CODEX_CONFIG_FILE, SHARED_FOLDER } from '../../clients/files.ts';
import { readConfigFile } from '../../clients/layer.ts';
import { folded, isSamePath } from '../../disk/spelling.ts';
import { textAt } from '../../engine/tree.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { textOf, valueAt } from '../../formats/config.ts';
import { readFrontmatter } from '../../formats/frontmatter.ts';
import { findImports } from '../../formats/imports.ts';
import type { Item } from '../../kit/items.ts';
import { clashBetween } from '../../kit/kit.ts';
import { type KitSetting, scriptsOf } from '../../kit/kit-settings.ts';
import { PRIMARY_CLIENT, STORE } from '../../kit/layout.ts';
import { isBuiltin, isOwn, type Origin } from '../../kit/origin.ts';
import { neededSupportFiles } from '../../kit/support-files.ts';
import { contractHome, expandHome } from '../../paths.ts';
import { type ClientFolder } from '../client-folder.ts';
import type { Loss } from '../decision.ts';
import { findSetting } from '../find-setting.ts';
import { isEditedCopy } from '../stores.ts';
import {
  type Converted,
  convertAgent,
  convertCommand,
  convertSkill,
  flatName,
  lossesOf,
  skillPath,
} from './codex-conversion.ts';
import { convertPlugin } from './codex-plugin.ts';
import type { SettingsFilter } from './settings.ts';
import { contentOfItem, type Instructions, instructionItems, type Target, targetOf, type Wanted } from './target.ts';
import { copyOf } from './trees.ts';

/** Claude Code's copy of a built-in item, as long as it has one that stays. */
function claudeCopyOf({ context, draft, stores: { written, retiring } }: ClientFolder, item: Item): string | undefined {
  const path = join(context.claudeDir, STORE, item.name);
  const real = draft.resolve(path);
  const stays = written.has(real) && !retiring.has(real) && draft.stat(real).kind !== 'absent';
  return isBuiltin(item) && stays ? path : undefined;
}

/** The text to convert, with any edit that the user made to Claude Code's copy. */
function currentText(folder: ClientFolder, item: Item): string {
  const { draft } = folder;
  const copy = claudeCopyOf(folder, item);
  return textAt(draft, copy !== undefined && isEditedCopy(folder, draft.resolve(copy)) ? copy : item.source);
}

/** Both clients share one copy of the built-in instructions, unless Codex's own holds an edit. */
function instructionsOf(folder: ClientFolder, item: Item): Instructions {
  const { draft, path, choices } = folder;
  const keepsOwnCopy = choices?.copy || isEditedCopy(folder, draft.resolve(join(path, STORE, item.name)));
  const to = keepsOwnCopy ? undefined : claudeCopyOf(folder, item);
  return { content: to === undefined ? contentOfItem(folder, item) : { kind: 'link', to }, origin: item.origin };
}

/** What Codex will call the item. */
function namesInCodex(item: Item): CallName[] {
  if (item.part === 'commands') return [{ key: nameKey('skill', flatName(item)), isAlias: false }];
  return callNames(item.definitions(item.part === 'skills' ? 'codex' : item.client));
}

function placeOf(folder: ClientFolder, { name }: Item): string {
  if (dirname(name) === 'skills') return skillPath(folder, basename(name));
  return join(name.startsWith(`${SHARED_FOLDER}/`) ? folder.context.home : folder.path, name);
}

/** A linked skill finds its support files in the kit. A skill that is a real folder here needs them beside it. */
function supportFilesBeside(folder: ClientFolder, files: readonly Target[]): Target[] {
  const supportFiles = folder.kit.items.filter(({ part, client }) => part === 'files' && client === PRIMARY_CLIENT);
  if (supportFiles.length === 0) return [];
  const shared = new Set(
    folder.kit.items.flatMap((item) =>
      item.client === PRIMARY_CLIENT && item.part === 'skills' && isOwn(item) ? item.source : [],
    ),
  );
  const sources = files.flatMap(({ content, source = '' }) =>
    content.kind === 'copy' && shared.has(source) ? source : [],
  );
  const root = dirname(dirname(skillPath(folder, '_')));
  return neededSupportFiles(folder.draft, sources, supportFiles, ({ source }) => source)
    .map((item) => targetOf(folder, item, join(root, item.name)))
    .filter(({ path }) => !files.some((file) => file.path === path));
}

function convert(folder: ClientFolder, item: Item): Converted {
  const { part, client, plugin } = item;
  if (plugin) return convertPlugin(folder, item, plugin);
  if (client === PRIMARY_CLIENT && part === 'skills') return convertSkill(folder, item);
  if (client === PRIMARY_CLIENT && part === 'agents')
    return convertAgent(folder, item, readFrontmatter(currentText(folder, item)));
  if (part === 'commands') return convertCommand(folder, item, readFrontmatter(currentText(folder, item)));
  const target = targetOf(folder, item, placeOf(folder, item));
  // A support file in TOML is usually an agent's role.
  const needsRealFile =
    part === 'files'
      ? item.name.endsWith('.toml')
      : folder.client.parts.some((one) => one.part === part && one.needsRealFile);
  return {
    files: [needsRealFile ? { ...target, content: { kind: 'copy', tree: copyOf(folder.draft, item.source) } } : target],
  };
}

/** Of the items that want one file or one name, a later layer wins, then a native item, then a skill over a command. */
function winners(
  { kit: { origins }, path }: ClientFolder,
  items: readonly Item[],
): { kept: Item[]; findings: Finding[] } {
  const rank = ({ origin, client, part }: Item): number =>
    origins.indexOf(origin) * 4 + Number(client !== PRIMARY_CLIENT) * 2 + Number(part !== 'commands');
  const places = new Map<string, [place: string, Item][]>();
  const findings: Finding[] = [];
  const names = new Map<string, Item>();
  const kept = items
    .toSorted((a, b) => rank(b) - rank(a))
    .filter((item) => {
      const { part } = item;
      const kind = part === 'commands' ? 'skills' : part;
      const place = !item.plugin && (kind === 'skills' || kind === 'agents') ? `${kind}/${flatName(item)}` : item.name;
      const own = namesInCodex(item).map(({ key }) => key);
      // Codex lists two skills of one name, so one layer may hold both.
      const beats = (other: Item | undefined): boolean => !!other && (part === 'agents' || rank(other) > rank(item));
      const alike = places.get(folded(place)) ?? [];
      const winner =
        alike.find(([other]) => isSamePath(join(path, place), join(path, other)))?.[1] ??
        own.map((name) => names.get(name)).find(beats);
      if (winner) {
        findings.push(...clashBetween(item, winner, 'In Codex, '));
        return false;
      }
      places.set(folded(place), [...alike, [place, item]]);
      for (const name of own) names.set(name, item);
      return true;
    });
  return { kept, findings };
}

/** Codex expands no @import, and Claude Code's instructions may be little more than their imports. */
function unexpandedImports({ draft }: ClientFolder, item: Item): Loss[] {
  const text = item.client === PRIMARY_CLIENT && !isBuiltin(item) ? textAt(draft, item.source) : '';
  const isFile = ({ path }: { path: string }): boolean =>
    path.startsWith('~/') || draft.kindOf(resolve(dirname(draft.resolve(item.source)), path)) === 'file';
  return lossesOf(item, item.id, findImports(text).some(isFile) ? ['does not expand the @imports in'] : []);
}

export function wantedForCodex(folder: ClientFolder): Wanted {
  const { client, kit } = folder;
  const scripts = new Set(kit.settings.flatMap((one) => (one.client === client.id ? scriptsOf(kit.items, one) : [])));
  const items = kit.items.filter((item) =>
    item.client === client.id
      ? item.part !== 'instructions'
      : ['agents', 'commands', 'skills'].includes(item.part) || scripts.has(item),
  );
  const { kept, findings } = winners(folder, items);
  const converted = kept.map((item) => convert(folder, item));
  const files = converted.flatMap((one) => one.files ?? []);
  return {
    files: [...files, ...supportFilesBeside(folder, files)],
    instructions: instructionItems(folder).map((item) => instructionsOf(folder, item)),
    findings: [...findings, ...converted.flatMap((one) => one.findings ?? [])],
    losses: [
      ...converted.flatMap(({ losses = [] }) => losses),
      ...instructionItems(folder).flatMap((item) => unexpandedImports(folder, item)),
    ],
  };
}

/** Whether the setting names a file that Codex has to read, and that this machine lacks even after the install. */
function lacksFile({ context, draft, path }: ClientFolder, { key, value }: KitSetting): boolean {
  const target = (): string => resolve(path, expandHome(context.home, textOf(value)));
  return NAMED_FILES.includes(key.join('.')) && draft.kindOf(target()) !== 'file';
}

/** Leaves out what this machine, or a key in the user's config.toml, would make useless or fatal. */
export function filterCodexSettings(folder: ClientFolder, offered: KitSetting[]): ReturnType<SettingsFilter> {
  const path = join(folder.path, CODEX_CONFIG_FILE);
  const [user] = offered.length > 0 ? readConfigFile(folder.draft.view(), 'codex-config', 'user', path) : [];
  const config = user?.data ?? {};
  const findings: Finding[] = [];
  const hasBoth = (origin: Origin): boolean =>
    offered.some((one) => one.origin === origin && one.key[0] === 'default_permissions');
  const settings = offered.filter((setting) => {
    const { file, key, origin } = setting;
    // In hooks.json too, it would run twice.
    if (setting.kind === 'hook' && findSetting(config, setting, false)) return false;
    if (lacksFile(folder, setting) && valueAt(config, key) !== setting.value) {
      const message = `${key[0]} is left out, as Codex would not start without ${contractHome(folder.context.home, textOf(setting.value))}.`;
      const fix = 'Put that file in place, then run `dotrig install`.';
      findings.push(finding('kit-left-out', { path: setting.source }, message, fix));
      return false;
    }
    const name = profileName(file);
    if (name && valueAt(config, ['profiles', name]) !== undefined && !folder.previous.configs[file]) {
      const message = `You have a [profiles.${name}] table, so the kit's profile of that name is left out.`;
      const fix = 'Codex no longer reads such tables; `dotrig doctor --fix` moves yours to a profile file.';
      findings.push(finding('install-clash', { path }, message, fix));
      return false;
    }
    return key[0] !== 'sandbox_mode' || config.default_permissions === undefined || hasBoth(origin);
  });
  return { settings, findings };
}
