// Files that are not items, but that an instruction file imports or a command runs. They are installed with that item.
import { dirname, join, normalize, relative } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Client } from '../clients/model.ts';
import type { DraftReader } from '../engine/draft.ts';
import { textAt } from '../engine/tree.ts';
import { findImports } from '../formats/imports.ts';
import { STORE } from './layout.ts';

const CLIENTS_OWN = new RegExp(`\\.(jsonl?|toml|sqlite|rules)$|^(${STORE}|plugins|projects)(/|$)`, 'i');

/** A kit must not be able to place a client's settings, credentials or history by naming them. */
function mayBeReferenced(name: string): boolean {
  if (name.split('/').some((part) => part.startsWith('.')) || name.startsWith('/') || name.endsWith('/')) return false;
  return !CLIENTS_OWN.test(name);
}

function clientPathPattern({ id: client, folderVariable: variable }: Client): RegExp {
  const folder = `(?:(?:~|\\$HOME|\\$\\{HOME\\})"?/\\.${client}|\\$\\{?${variable})\\}?`;
  return new RegExp(`${folder}["']*/["']?(?=([^"';|&)$]{1,255}))`, 'g');
}

const patterns: Partial<Record<ClientId, RegExp>> = {};

/** The paths below a client's folder that a shell command may name, however it spells that folder. */
export function scriptsNamedBy(command: string, client: ClientId): string[] {
  if (command === '') return [];
  const found = command.matchAll((patterns[client] ??= clientPathPattern(CLIENTS[client])));
  // A space may end the name or, inside quotes, be part of it.
  const names = [...found].flatMap(([, rest = '']) => {
    const words = rest.replaceAll('\\ ', ' ').trim().split(' ');
    return words.map((_, index) => normalize(words.slice(0, index + 1).join(' ')));
  });
  return names.filter(mayBeReferenced);
}

type Imports = { inside: Imported[]; escapes: string[] };

interface Imported {
  /** Below the client's folder. */
  name: string;
  path: string;
}

/**
 * What the Markdown file at `path`, which belongs at `name` below the client's `folder`, imports from that folder.
 * `escapes` holds the relative imports that lead out of it.
 */
export function importsOf(draft: DraftReader, folder: string, { name, path }: Imported): Imports {
  const inside: Imported[] = [];
  const escapes: string[] = [];
  for (const { path: written } of findImports(textAt(draft, path))) {
    const byHome = written.startsWith('~/.claude/');
    if (!byHome && /^[~/]/.test(written)) continue;
    const imported = byHome ? relative('~/.claude', written) : join(dirname(name), written);
    const source = byHome ? join(folder, imported) : join(dirname(draft.resolve(path)), written);
    if (draft.stat(source).kind === 'absent') continue;
    if (mayBeReferenced(imported)) inside.push({ name: imported, path: source });
    else if (!byHome) escapes.push(written);
  }
  return { inside, escapes };
}
