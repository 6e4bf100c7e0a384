// What agents, commands, skills and styles have in common: a place, a name, and rivals for that name.

import { basename, extname } from 'node:path';
import { readFrontmatter } from '../../formats/frontmatter.ts';
import { contractHome } from '../../paths.ts';
import { type Check, finding, quietly } from '../diagnosis.ts';
import { type Entry, readText, realPath, walkFiles } from '../files.ts';
import type { Markdown } from '../markdown.ts';
import type { Scope } from '../scope.ts';
import { quoted } from '../wording.ts';

/** A folder that holds `agents/`, `commands/`, `skills/` and `output-styles/`. */
export interface Source {
  folder: string;
  level: 'user' | 'project';
  /** `name:` for a plugin, and otherwise empty. */
  prefix: string;
}

export interface Definition {
  kind: 'agent' | 'command' | 'skill' | 'style';
  name: string;
  source: Source;
  file: Markdown;
}

const NOTE = /^(?:readme|changelog|license|contributing|notes?|index|todo|claude|agents|_.*)(?:\.[\w-]+)?\.md$/i;
const BACKUP = /(?:[.~](?:bak|backup|old|orig)(?:[.-]?\d[\d-]*)?|~| copy(?: \d+)?)$/i;

export function isNote(path: string): boolean {
  return NOTE.test(basename(path));
}

/** Takes the name of a folder, or of a file without its `.md`. */
export function isBackup(name: string): boolean {
  return BACKUP.test(name);
}

/** Markdown under another extension, or a plain file that holds a definition. `.bak` and the like are off on purpose. */
function isMisnamed(path: string): boolean {
  const extension = extname(path);
  if (/^\.(?:MD|Md|markdown|mdx|mdc)$/.test(extension)) return true;
  if (!['', '.txt', '.yaml', '.yml'].includes(extension)) return false;
  return 'description' in readFrontmatter(quietly(readText(path, '')) ?? '').fields;
}

/** The `.md` files below a folder. Others are passed over, with a finding where one was surely meant to load. */
export function* markdownFiles(folder: string, kind: Definition['kind']): Check<Entry[]> {
  const files = yield* walkFiles(folder, `the ${kind} is missing`);
  for (const { name, path } of files) {
    if (/^readme/i.test(name) || !isMisnamed(path)) continue;
    const message = `Claude Code reads only files that end in .md, so this ${kind} is missing.`;
    yield finding('file-ignored', { path }, message, 'Rename it.');
  }
  return files.filter(({ name }) => name.endsWith('.md'));
}

/** `ranked` has the winner of each name first. Returns the winners. */
export function* checkClashes(scope: Scope, ranked: readonly Definition[]): Check<Definition[]> {
  const winners = new Map<string, Definition>();
  for (const loser of ranked) {
    const { kind, name, file, source } = loser;
    const key = kind === 'style' ? name.toLowerCase() : name;
    const winner = winners.get(key);
    if (!winner) winners.set(key, loser);
    if (!winner || realPath(winner.file.path) === realPath(file.path)) continue;

    const rival = contractHome(scope.context.home, winner.file.path);
    const sameFolder = winner.source === source && winner.kind === kind;
    const projectWins = winner.source.level === 'project' && winner.source !== source && winner.kind === kind;
    const message = sameFolder
      ? `${rival} is also named ${quoted(name)}, and Claude Code keeps only one of the two.`
      : `The ${winner.kind} ${rival} has the name ${quoted(name)} too, and wins over this ${kind}.`;
    const isHarmless = projectWins || winner.file.text === file.text;
    yield finding(
      isHarmless ? 'name-overridden' : 'name-clash',
      { path: file.path },
      message,
      'To have both, rename one.',
    );
  }
  return [...winners.values()];
}
