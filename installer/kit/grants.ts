// What a kit's files permit or run besides its settings, which a plan has to show.
import { basename, dirname, join } from 'node:path';
import { GRANTING_KEYS } from '../clients/claude/names.ts';
import { PLUGIN_MARK } from '../clients/claude/plugins.ts';
import { SKILL_FILE } from '../clients/files.ts';
import type { DraftReader } from '../engine/draft.ts';
import { readContent, textAt } from '../engine/tree.ts';
import { ConfigError, type ConfigFormat, orConfigError, type Table } from '../formats/config.ts';
import { readFrontmatter } from '../formats/frontmatter.ts';
import { json } from '../formats/json.ts';
import { toml } from '../formats/toml.ts';
import type { Item } from './items.ts';

const HARMLESS_IN_A_ROLE =
  /^(name|description|developer_instructions|nickname_candidates|model|model_reasoning_effort)$/;
/** A manifest can name any file for its hooks and servers, so such a file is recognised by its content. */
const RUNS_OR_CONNECTS = /"(command|hooks|mcpServers|permissions)":|"type":"(http|sse|ws)"/;

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join(', ');
  if (typeof value === 'string') return value;
  return JSON.stringify(value, (_key, item: unknown) => (typeof item === 'bigint' ? String(item) : item));
}

function listed(fields: object, isGrant: (key: string) => boolean): string[] {
  return Object.entries(fields).flatMap(([key, value]) => (isGrant(key) ? `${key}: ${shown(value)}` : []));
}

/** A client drops a file that does not parse. */
function dataOf(format: ConfigFormat, text: string): Table {
  const data = orConfigError(() => format.parse(text));
  return data instanceof ConfigError ? {} : data;
}

export function grantsOfFile(name: string, text: string, isInPlugin: boolean): string[] {
  if (name.endsWith('.rules')) return text.split('\n').filter((line) => /^\s*[^#\s]/.test(line));
  if (name.endsWith('.md')) return listed(readFrontmatter(text).fields, (key) => GRANTING_KEYS.includes(key));
  if (/(^|\/)agents\/.*\.toml$/.test(name)) return listed(dataOf(toml, text), (key) => !HARMLESS_IN_A_ROLE.test(key));
  if (!isInPlugin || !name.endsWith('.json')) return [];
  const content = JSON.stringify(dataOf(json, text));
  return basename(dirname(name)) === PLUGIN_MARK || RUNS_OR_CONNECTS.test(content) ? [content] : [];
}

export function grantsOf(draft: DraftReader, { part, source, name }: Item): string[] {
  if (part !== 'skills') return grantsOfFile(name, textAt(draft, source), false);
  if (draft.stat(join(source, PLUGIN_MARK)).kind === 'absent') {
    return grantsOfFile(SKILL_FILE, textAt(draft, join(source, SKILL_FILE)), false);
  }
  return [...readContent(draft, source)].flatMap(([file, entry]) => {
    const grants = entry.kind === 'file' ? grantsOfFile(file, entry.content.toString(), true) : [];
    return grants.map((grant) => `${file}: ${grant}`);
  });
}
