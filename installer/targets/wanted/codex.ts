// What Codex gets: its own half of the kit, and what carries over from Claude Code's.

import { basename, dirname, join } from 'node:path';
import { profileName } from '../../clients/codex/client.ts';
import { type CallName, callNames, claimsName, nameKey } from '../../clients/definition.ts';
import { CODEX_CONFIG_FILE } from '../../clients/files.ts';
import { readConfigFile } from '../../clients/layer.ts';
import { folded, isSamePath } from '../../disk/spelling.ts';
import type { DraftReader } from '../../engine/draft.ts';
import type { Entry } from '../../engine/entry.ts';
import { type Tree, textAt, treeOf } from '../../engine/tree.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { valueAt } from '../../formats/config.ts';
import { agentAsToml, commandAsSkill } from '../../kit/convert.ts';
import type { Item } from '../../kit/items.ts';
import { type KitSetting, scriptsOf } from '../../kit/kit.ts';
import { SHARED_HALF, STORE } from '../../kit/layout.ts';
import { isBuiltin } from '../../kit/origin.ts';
import { type ClientFolder, previousAt } from '../client-folder.ts';
import { isEditedCopy } from '../stores.ts';
import type { Fit } from './settings.ts';
import {
  contentOfItem,
  copyOf,
  type Instructions,
  instructionItems,
  stored,
  type Target,
  targetOf,
  type Wanted,
} from './target.ts';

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

/** Where Claude Code reads the shared folder too, a command made into a skill there would hide the command. */
function skillPath(folder: ClientFolder, name: string): string {
  const { draft, context, client, policy } = folder;
  const shared = join(client.sharedFolder?.(context) ?? folder.path, 'skills');
  const inOwnFolder = join(folder.path, 'skills', name);
  const isThere = policy.adopts.has(inOwnFolder) || previousAt(folder, inOwnFolder) !== undefined;
  const isClaudes = draft.resolve(shared) === draft.resolve(join(context.claudeDir, 'skills'));
  return isThere || isClaudes ? inOwnFolder : join(shared, name);
}

/** `git-sync`, for `commands/git/sync.md` or `commands/git/sync/SKILL.md`. */
function flatName({ id }: Item): string {
  return id.replace(/^[^/]*\/|(?<=^commands\/.+)\/SKILL$/g, '').replaceAll('/', '-');
}

/** What Codex will call the item. */
function namesInCodex(item: Item): CallName[] {
  if (item.part === 'commands') return [{ key: nameKey('skill', flatName(item)), isAlias: false }];
  return callNames(item.definitions(item.part === 'skills' ? 'codex' : item.client));
}

function untranslated({ source }: Item, why: string): Finding {
  const fix = 'Write a Codex version under codex/ in your kit, if you want it there.';
  return finding('install-skipped', { path: source }, `Codex does not get this: ${why}.`, fix);
}

function agentTarget(folder: ClientFolder, item: Item, text: string): Target | Finding {
  const role = agentAsToml(text);
  if (role === undefined) return untranslated(item, 'it has no name or no description');
  const content = { kind: 'copy', tree: treeOf(folder.draft.newFile(role)), generated: true } as const;
  return { item: item.id, path: join(folder.path, 'agents', `${flatName(item)}.toml`), content, origin: item.origin };
}

function skillTree(draft: DraftReader, files: Record<string, string>): Tree {
  const tree = new Map<string, Entry>([['', draft.newFolder()]]);
  for (const [name, text] of Object.entries(files)) {
    if (dirname(name) !== '.') tree.set(dirname(name), draft.newFolder());
    tree.set(name, draft.newFile(text));
  }
  return tree;
}

function commandTarget(folder: ClientFolder, item: Item, text: string): Target | Finding {
  const name = flatName(item);
  const files = commandAsSkill(name, text);
  if (files === undefined) return untranslated(item, 'it takes arguments by position or name');
  const skill = { kind: 'copy', tree: skillTree(folder.draft, files), generated: true } as const;
  const content = stored(folder, item, join('skills', name), skill);
  return { item: item.id, path: skillPath(folder, name), content, origin: item.origin };
}

/** A copy has a real SKILL.md where the kit has a link. */
function isSkippedByCodex({ choices }: ClientFolder, item: Item): boolean {
  const [skill] = item.definitions('codex');
  return !!skill && !claimsName(skill) && !(skill.ignored?.why === 'link' && choices?.copy);
}

function convert(folder: ClientFolder, item: Item): Target | Finding {
  const { part, client } = item;
  if (client === SHARED_HALF && part === 'skills' && isSkippedByCodex(folder, item)) {
    return untranslated(item, 'it would skip the skill, as it is stricter about SKILL.md than Claude Code');
  }
  if (part === 'skills') return targetOf(folder, item, skillPath(folder, basename(item.name)));
  if (client === SHARED_HALF && part === 'agents') return agentTarget(folder, item, currentText(folder, item));
  if (part === 'commands') return commandTarget(folder, item, currentText(folder, item));
  if (!folder.client.parts.some((one) => one.part === part && one.needsRealFile)) return targetOf(folder, item);
  return { ...targetOf(folder, item), content: { kind: 'copy', tree: copyOf(folder.draft, item.source) } };
}

/** Of the items that want one file or one name, a later layer wins, then a native item, then a skill over a command. */
function winners({ kit: { origins }, path }: ClientFolder, items: readonly Item[]): Item[] {
  const rank = ({ origin, client, part }: Item): number =>
    origins.indexOf(origin) * 4 + Number(client !== SHARED_HALF) * 2 + Number(part !== 'commands');
  const places = new Map<string, string[]>();
  const names = new Map<string, Item>();
  return items
    .toSorted((a, b) => rank(b) - rank(a))
    .filter((item) => {
      const { part } = item;
      const kind = part === 'commands' ? 'skills' : part;
      const place = kind === 'skills' || kind === 'agents' ? `${kind}/${flatName(item)}` : item.name;
      const own = namesInCodex(item).map(({ key }) => key);
      // Codex lists two skills of one name, so one layer may hold both.
      const beats = (other: Item | undefined): boolean => !!other && (part === 'agents' || rank(other) > rank(item));
      const alike = places.get(folded(place)) ?? [];
      const isTaken = alike.some((other) => isSamePath(join(path, place), join(path, other)));
      if (isTaken || own.some((name) => beats(names.get(name)))) return false;
      places.set(folded(place), [...alike, place]);
      for (const name of own) names.set(name, item);
      return true;
    });
}

export function wantedForCodex(folder: ClientFolder): Wanted {
  const { client, kit } = folder;
  const scripts = new Set(kit.settings.flatMap((one) => (one.client === client.id ? scriptsOf(kit.items, one) : [])));
  const items = kit.items.filter((item) =>
    item.client === client.id
      ? item.part !== 'instructions'
      : ['agents', 'commands', 'skills'].includes(item.part) || scripts.has(item),
  );
  const converted = winners(folder, items).map((item) => ({ item, result: convert(folder, item) }));
  return {
    files: converted.flatMap(({ item, result }) =>
      'code' in result ? [] : { ...result, names: () => namesInCodex(item) },
    ),
    instructions: instructionItems(folder).map((item) => instructionsOf(folder, item)),
    findings: converted.flatMap(({ result }) => ('code' in result ? result : [])),
  };
}

/** Leaves out what a key in the user's config.toml would make useless or fatal. */
export function fitCodexSettings(folder: ClientFolder, offered: KitSetting[]): ReturnType<Fit> {
  const path = join(folder.path, CODEX_CONFIG_FILE);
  const [user] = offered.length > 0 ? readConfigFile(folder.draft.view(), 'codex-config', 'user', path) : [];
  const config = user?.data ?? {};
  const findings: Finding[] = [];
  const settings = offered.filter(({ file, key }) => {
    const name = profileName(file);
    if (name && valueAt(config, ['profiles', name]) !== undefined && !folder.previous.configs[file]) {
      const message = `You have a [profiles.${name}] table, so the kit's profile of that name is left out.`;
      const fix = 'Codex no longer reads such tables; `dotrig doctor --fix` moves yours to a profile file.';
      findings.push(finding('install-clash', { path }, message, fix));
      return false;
    }
    return key[0] !== 'sandbox_mode' || config.default_permissions === undefined;
  });
  return { settings, findings };
}
