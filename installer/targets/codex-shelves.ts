import { basename, dirname, join } from 'node:path';
import type { Entry } from '../engine/entry.ts';
import { type Tree, treeOf } from '../engine/tree.ts';
import { agentAsToml, commandAsSkill } from '../kit/convert.ts';
import type { Item } from '../kit/items.ts';
import { scriptsOf } from '../kit/kit.ts';
import { nameOf } from '../kit/names.ts';
import { installFinding } from './codes.ts';
import { type ShelfTarget, sharedSkillsFolder, targetOf } from './shelves.ts';
import { keyOf, type Site } from './site.ts';
import { copyOf, currentText, supply } from './store.ts';

/** Where Claude Code reads the shared folder too, a command made into a skill there would hide the command. */
function skillPath(site: Site, name: string): string {
  const { draft, context, folder } = site;
  const shared = sharedSkillsFolder(site);
  const inOwnFolder = join(folder, 'skills', name);
  const isThere = site.policy.adopts.has(inOwnFolder) || site.held.entries.has(keyOf(site, inOwnFolder));
  return isThere || draft.resolve(shared) === draft.resolve(join(context.claudeDir, 'skills'))
    ? inOwnFolder
    : join(shared, name);
}

/** `git-sync`, for `commands/git/sync.md`. */
function flatName({ id }: Item): string {
  return id.slice(id.indexOf('/') + 1).replaceAll('/', '-');
}

function noteUntranslated(site: Site, { source }: Item, why: string): [] {
  const fix = 'Write a Codex version under codex/ in your kit, if you want it there.';
  site.findings.push(installFinding('install-skipped', source, `Codex does not get this: ${why}.`, fix));
  return [];
}

function agentTarget(site: Site, item: Item): ShelfTarget[] {
  const toml = agentAsToml(currentText(site, item));
  if (toml === undefined) return noteUntranslated(site, item, 'it has no name or no description');
  const origin = { kind: 'copy', tree: treeOf(site.draft.newFile(toml)), generated: true } as const;
  const path = join(site.folder, 'agents', `${flatName(item)}.toml`);
  const callName = (): string | undefined => nameOf(site.draft, item.part, item.source, item.name);
  return [{ item: item.id, path, origin, builtin: item.builtin, callName }];
}

function skillTree({ draft }: Site, files: Record<string, string>): Tree {
  const tree = new Map<string, Entry>([['', draft.newFolder()]]);
  for (const [name, text] of Object.entries(files)) {
    if (dirname(name) !== '.') tree.set(dirname(name), draft.newFolder());
    tree.set(name, draft.newFile(text));
  }
  return tree;
}

function commandTarget(site: Site, item: Item): ShelfTarget[] {
  const name = flatName(item);
  const files = commandAsSkill(name, currentText(site, item));
  if (files === undefined) return noteUntranslated(site, item, 'it takes arguments by position or name');
  const origin = supply(site, item.id, join('skills', name), {
    kind: 'copy',
    tree: skillTree(site, files),
    generated: true,
  });
  return [{ item: item.id, path: skillPath(site, name), origin, builtin: item.builtin, callName: () => `/${name}` }];
}

function targetsOf(site: Site, item: Item): ShelfTarget[] {
  const { part, client } = item;
  if (part === 'skills') return [targetOf(site, item, skillPath(site, basename(item.name)))];
  if (client === 'claude' && part === 'agents') return agentTarget(site, item);
  if (client === 'claude' && part === 'commands') return commandTarget(site, item);
  if (part !== 'agents' && part !== 'rules') return [targetOf(site, item)];
  // Codex cannot spawn an agent whose file is a link, and skips such a rules file without a word.
  return [{ ...targetOf(site, item), origin: { kind: 'copy', tree: copyOf(site.draft, item.source) } }];
}

/** Of the items that Codex would know by one name, a native one beats a converted one, and the user's the built-in. */
function rank({ client, builtin, part }: Item): number {
  return (builtin ? 0 : 4) + (client === 'codex' ? 2 : 0) + (part === 'commands' ? 0 : 1);
}

function winners(site: Site, items: readonly Item[]): Item[] {
  const namesOf = (item: Item): string[] => {
    if (item.part === 'skills' || item.part === 'commands') return [`/${flatName(item)}`];
    if (item.part !== 'agents') return [item.name];
    return [`agents/${flatName(item)}`, nameOf(site.draft, item.part, item.source, item.name) ?? item.name];
  };
  const taken = new Set<string>();
  const winning: Item[] = [];
  for (const item of items.toSorted((a, b) => rank(b) - rank(a))) {
    const names = namesOf(item);
    if (names.some((name) => taken.has(name))) continue;
    for (const name of names) taken.add(name);
    winning.push(item);
  }
  return winning;
}

/** What Codex gets: its own half of the kit, and what carries over from Claude Code's. */
export function codexTargets(site: Site): ShelfTarget[] {
  const { items, settings } = site.kit;
  const scripts = new Set(settings.filter(({ client }) => client === 'codex').flatMap((one) => scriptsOf(items, one)));
  const reaching = items.filter((item) =>
    item.client === 'codex'
      ? item.part !== 'instructions'
      : ['agents', 'commands', 'skills'].includes(item.part) || scripts.has(item),
  );
  return winners(site, reaching).flatMap((item) => targetsOf(site, item));
}
