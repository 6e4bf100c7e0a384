// Builds the items of a source's catalog, which the user chooses from.

import { basename, relative, resolve } from 'node:path';
import { CLAUDE_PARTS } from '../../clients/claude/definitions.ts';
import { PLUGIN_ROOT } from '../../clients/claude/plugins.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { Context } from '../../context.ts';
import { fileText } from '../../disk/files.ts';
import type { Finding } from '../../findings/finding.ts';
import { readFrontmatter } from '../../formats/frontmatter.ts';
import { plural } from '../../formats/printable.ts';
import { groupBy } from '../../group-by.ts';
import type { Part } from '../../parts.ts';
import { childPath } from '../../paths.ts';
import { type Item, isFolderIn, isSelfContained, itemAt, itemsIn, type KitReading, openReading } from '../items.ts';
import { withScriptItems } from '../kit-settings.ts';
import { PRIMARY_CLIENT, SKILLS } from '../layout.ts';
import { originName } from '../origin.ts';
import { bringsSomething, type Contents, readKitFolder } from '../read-folder.ts';
import { checkoutOf } from './address.ts';
import { manifestFileOf } from './manifest.ts';
import type { LocalPlugin, RemotePlugin } from './marketplace.ts';
import { isPlainName } from './names.ts';
import { notTaken } from './not-taken.ts';
import { readPluginItem } from './plugin.ts';
import type { Source } from './sources-file.ts';

export interface CatalogItem {
  id: string;
  /** Its file or folder. For a plugin in another repository, the source's root. */
  path: string;
  description: () => string;
  /** Called only for a chosen item. A plugin from another repository has a `checkout`, or `isUnfetched`. */
  read: () => Contents & { checkout?: string; isUnfetched?: true };
}

/** README.md and its like. */
export const NOTE = /^[A-Z_-]+\.md$/;
const PROMPT_PARTS = CLAUDE_PARTS.filter(({ defines, ending }) => defines && ending);
const NO_CONTENTS: Contents = { items: [], settings: [], findings: [] };

function oneLine(text: unknown): string {
  return typeof text === 'string' ? text.trim().replace(/\s+/g, ' ') : '';
}

export function catalogItemOf(item: Item): CatalogItem {
  const description = (): string => oneLine(item.definitions()[0]?.fields.description);
  const read = (): Contents => {
    const needsPlugin = item.definitions().some(({ text }) => text.includes(PLUGIN_ROOT));
    const message = `${item.id} uses ${PLUGIN_ROOT}, which has a value only within a plugin.`;
    return {
      ...NO_CONTENTS,
      items: [item],
      findings: needsPlugin ? [notTaken(item.source, message, 'Install its plugin instead, if it has one.')] : [],
    };
  };
  return { id: item.id, path: item.source, description, read };
}

function skillItem(reading: KitReading, name: string, folder: string): CatalogItem {
  const item = itemAt(reading, PRIMARY_CLIENT, SKILLS, name, folder);
  const read = (): Contents => {
    const findings: Finding[] = [];
    if (isSelfContained({ ...reading, findings }, folder)) return catalogItemOf(item).read();
    return {
      ...NO_CONTENTS,
      findings: [
        ...findings,
        notTaken(folder, `${item.id} is left out, as it holds a link that is broken or leads out of the source.`),
      ],
    };
  };
  return { ...catalogItemOf(item), read };
}

/**
 * A skill is named after its folder. If that name is taken, its parent folder's name goes in front, unless the skill is
 * an exact copy. `taken` maps each name in use to its folder.
 */
export function skillItems(reading: KitReading, folders: readonly string[], taken: Map<string, string>): CatalogItem[] {
  const { disk, root, origin, findings } = reading;
  const textIn = (folder: string): string => fileText(disk, childPath(folder, SKILL_FILE)) ?? '';
  return folders.flatMap((folder) => {
    const names =
      folder === root
        ? [readFrontmatter(textIn(folder)).fields.name, originName(origin)]
        : relative(root, folder)
            .split('/')
            .map((_, index, parts) =>
              parts
                .slice(-1 - index)
                .map((part) => part.replace(/^\./, ''))
                .join('-'),
            );
    const usable = names.filter(isPlainName);
    const original = usable.flatMap((name) => taken.get(name) ?? []).find((other) => textIn(other) === textIn(folder));
    const name = usable.find((one) => !taken.has(one));
    if (original === undefined && name !== undefined) {
      taken.set(name, folder);
      return skillItem(reading, name, folder);
    }
    const why =
      original === undefined
        ? 'its name cannot be used'
        : `it is a copy of ${relative(root, original) || 'the one at the root'}`;
    findings.push(
      notTaken(
        folder,
        `This skill is left out: ${why}.`,
        'To install it, add it as a separate source, with --path and --name.',
      ),
    );
    return [];
  });
}

/** A kit's items, each with the files and the settings that belong to it. */
export function kitItems(context: Context, reading: KitReading, base: string): CatalogItem[] {
  const contents = readKitFolder(context, reading, base);
  if (!bringsSomething(contents, base)) return [];
  const items = groupBy(contents.items, ({ id }) => id);
  const settings = groupBy(withScriptItems(contents.items, contents.settings), ({ item }) => item);
  return [...new Set([...items.keys(), ...settings.keys()])].map((id) => {
    const own = { items: items.get(id) ?? [], settings: settings.get(id) ?? [], findings: [] };
    const [item] = own.items;
    const description = item ? catalogItemOf(item).description : () => plural(own.settings.length, 'setting');
    return { id, path: item?.source ?? own.settings[0]?.source ?? base, description, read: () => own };
  });
}

export function pinOf({ plugins }: Source, name: string): string | undefined {
  return plugins && Object.hasOwn(plugins, name) ? plugins[name] : undefined;
}

export function pluginItem(
  context: Context,
  reading: KitReading,
  source: Source,
  plugin: LocalPlugin | RemotePlugin,
): CatalogItem {
  const { id, name, entry } = plugin;
  if ('folder' in plugin) {
    const description = (): string =>
      oneLine(entry.description ?? manifestFileOf(reading, plugin.folder)?.data.description);
    return { id, path: plugin.folder, description, read: () => readPluginItem(context, reading, plugin) };
  }
  const { remote } = plugin;
  const read: CatalogItem['read'] = () => {
    const commit = remote.commit ?? pinOf(source, name);
    const checkout = commit && checkoutOf(context, remote, commit);
    if (!checkout || reading.draft.stat(checkout).kind !== 'folder') return { ...NO_CONTENTS, isUnfetched: true };
    const pluginReading = openReading(context, reading.draft, reading.origin, checkout);
    const folder = resolve(pluginReading.root, remote.path ?? '');
    if (isFolderIn(pluginReading, folder))
      return { ...readPluginItem(context, pluginReading, { id, name, entry, folder }), checkout };
    return {
      ...NO_CONTENTS,
      checkout,
      findings: [notTaken(folder, `${id} is left out, as its repository has no such folder.`)],
    };
  };
  return { id, path: reading.root, description: () => oneLine(entry.description), read };
}

/** What a Markdown file outside any `agents/` or `commands/` is, by its content. */
export function kindOfPrompt({ disk }: KitReading, path: string): Part | undefined {
  if (NOTE.test(basename(path))) return undefined;
  const { fields, body } = readFrontmatter(fileText(disk, path) ?? '');
  const isCommand = body.includes('$ARGUMENTS') || ['allowed-tools', 'argument-hint'].some((key) => key in fields);
  if (!isCommand && typeof fields.name === 'string' && typeof fields.description === 'string') return 'agents';
  return isCommand || 'model' in fields ? 'commands' : undefined;
}

/** The prompts in `agents/`, `commands/` and `output-styles/`. */
export function promptItems(reading: KitReading, folder: string): Item[] {
  return PROMPT_PARTS.flatMap((part) => itemsIn(reading, PRIMARY_CLIENT, childPath(folder, part.part), part));
}

/** For a source that is itself named `agents`, `commands` or `output-styles`. */
export function partItems(reading: KitReading, base: string): Item[] | undefined {
  const named = PROMPT_PARTS.find(({ part }) => part === basename(base));
  return named && itemsIn(reading, PRIMARY_CLIENT, base, named);
}

/** The agents and commands among one folder's Markdown files. Beside a command, an unclear file counts as one too. */
export function looseItems(reading: KitReading, base: string, markdown: readonly string[]): Item[] {
  const files = markdown.filter((path) => !NOTE.test(basename(path)));
  const kinds = files.map((path) => kindOfPrompt(reading, path));
  return files.flatMap((path, index) => {
    const kind = kinds[index] ?? kinds.find((other) => other === 'commands');
    const part = CLAUDE_PARTS.find((one) => one.part === kind);
    return part ? itemAt(reading, PRIMARY_CLIENT, part, relative(base, path), path) : [];
  });
}
