import { basename } from 'node:path';
import type { Draft } from '../engine/draft.ts';
import { ConfigError } from '../formats/config.ts';
import { readFrontmatter } from '../formats/frontmatter.ts';
import { toml } from '../formats/toml.ts';

/** The text of a file for reading only, whatever its bytes. */
export function textAt(draft: Draft, path: string): string {
  const entry = draft.entry(draft.resolve(path));
  return entry.kind === 'file' ? entry.content.toString() : '';
}

function declaredName(draft: Draft, path: string): string | undefined {
  try {
    const text = textAt(draft, path);
    const { name } = path.endsWith('.toml') ? toml.parse(text) : readFrontmatter(text).fields;
    return typeof name === 'string' ? name : undefined;
  } catch (error) {
    // The client drops such a file, so it takes no name.
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}

/**
 * What the client calls the file at `path`, which stands at `name` below its folder, with the kind of name in front.
 * Of two files with one such name, the client loses one.
 */
export function nameOf(draft: Draft, part: string, path: string, name: string): string | undefined {
  const stem = name.slice(name.indexOf('/') + 1).replace(/\.md$/, '');
  if (part === 'commands' || part === 'skills') return `/${stem.replaceAll('/', ':')}`;
  if (part === 'output-styles') return `style ${(declaredName(draft, path) ?? basename(stem)).toLowerCase()}`;
  const agent = part === 'agents' ? declaredName(draft, path) : undefined;
  return agent === undefined ? undefined : `agent ${agent}`;
}
