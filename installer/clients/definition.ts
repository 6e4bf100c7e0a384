import { readFile } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import { readFrontmatter } from '../formats/frontmatter.ts';
import type { ConfigFolder, Definition, DefinitionKind, Ignored } from './model.ts';

/** For a file that is not in any client's folder yet, such as a kit's. */
export const NO_FOLDER: ConfigFolder = { level: 'user', path: '' };

type MarkdownFile = Omit<Definition, 'kind' | 'name' | 'folder'>;

/** Empty if the file does not exist. */
export function readMarkdown(disk: FileView, path: string, parse = readFrontmatter): MarkdownFile[] {
  const text = readFile(disk, path);
  if (text === undefined) return [];
  if (typeof text === 'string') return [{ path, text, ...parse(text) }];
  return [{ path, text: '', ...parse(''), unreadable: text, ignored: text }];
}

/** Why a required text field is invalid, if it is. */
export function badTextField(fields: Definition['fields'], key: string): Ignored | undefined {
  const value = fields[key] ?? '';
  if (value === '') return { why: 'bad-field', key, problem: 'missing' };
  return typeof value === 'string' ? undefined : { why: 'bad-field', key, problem: 'not-text' };
}

/** Two definitions clash if their keys are equal. Commands and skills share one namespace, and styles ignore case. */
export function nameKey(kind: DefinitionKind, name: string): string {
  if (kind === 'command' || kind === 'skill') return `/${name}`;
  return `${kind} ${kind === 'style' ? name.toLowerCase() : name}`;
}

/**
 * Whether the definition can clash with another: it is valid, though it may be shadowed or switched off. A file that is
 * too large for dotrig to check probably loads.
 */
export function claimsName({ ignored }: Definition): boolean {
  return !ignored || ['shadowed', 'same-file', 'too-large', 'switched-off'].includes(ignored.why);
}

/** A name that calls a definition, as a `nameKey`. An alias loses to any definition's own name. */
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

/** Marks all but the first definition of each name as shadowed. `ranked` is in order of precedence. */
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
