import { readFile } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import { readFrontmatter } from '../formats/frontmatter.ts';
import type { ConfigFolder, Definition, DefinitionKind, Ignored } from './model.ts';

/** For a file that is read apart from any folder, such as a kit's. */
export const NO_FOLDER: ConfigFolder = { level: 'user', path: '' };

type MarkdownFile = Omit<Definition, 'kind' | 'name' | 'folder'>;

/** Nothing, where there is no file. */
export function readMarkdown(disk: FileView, path: string, parse = readFrontmatter): MarkdownFile[] {
  const text = readFile(disk, path);
  if (text === undefined) return [];
  if (typeof text === 'string') return [{ path, text, ...parse(text) }];
  return [{ path, text: '', ...parse(''), unreadable: text, ignored: text }];
}

/** Why a field that has to hold text does not. */
export function badTextField(fields: Definition['fields'], key: string): Ignored | undefined {
  const value = fields[key] ?? '';
  if (value === '') return { why: 'bad-field', key, problem: 'missing' };
  return typeof value === 'string' ? undefined : { why: 'bad-field', key, problem: 'not-text' };
}

/** Equal for two names that compete. Commands and skills share theirs, and a style's has no case. */
export function nameKey(kind: DefinitionKind, name: string): string {
  if (kind === 'command' || kind === 'skill') return `/${name}`;
  return `${kind} ${kind === 'style' ? name.toLowerCase() : name}`;
}

/** Whether the client would answer to its name, but for another definition or a switch. A file too large to check may well load. */
export function claimsName({ ignored }: Definition): boolean {
  return !ignored || ['shadowed', 'same-file', 'too-large', 'switched-off'].includes(ignored.why);
}

/** A name that a definition answers to, as `nameKey` has it. An alias gives way to any definition's own name. */
export interface CallName {
  key: string;
  isAlias: boolean;
}

export function callNames(definitions: readonly Definition[]): CallName[] {
  return definitions
    .filter(claimsName)
    .flatMap(({ kind, name, alias }) =>
      [name, alias ?? []].flat().map((one) => ({ key: nameKey(kind, one), isAlias: one !== name })),
    );
}

/** `ranked` has the winner of each name first. */
export function withShadows(ranked: readonly Definition[]): Definition[] {
  const winners = new Map<string, Definition>();
  return ranked.map((definition) => {
    if (definition.ignored) return definition;
    const key = nameKey(definition.kind, definition.name);
    const by = winners.get(key);
    if (!by) winners.set(key, definition);
    return by ? { ...definition, ignored: { why: 'shadowed', by } } : definition;
  });
}
