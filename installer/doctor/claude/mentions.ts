// An `@file.md` that reads like an import, names a file that exists, and is plain text to Claude Code.
import type { Finding } from '../../finding.ts';
import { lineAt, readFrontmatter } from '../../formats/frontmatter.ts';
import { importTarget, isLoaded, type Visit } from '../../memory/visit.ts';
import { type Check, finding, quietly } from '../diagnosis.ts';
import { readText, realPath, statOf } from '../files.ts';
import { outsideCode } from '../markdown.ts';
import { quoted } from '../wording.ts';

/** Not an address, an escaped or struck-out mention, or the target of a link. */
const MENTION = /(?<![\w\\/.~@-]|\]\()@["']?([\w.~/][\w./-]{0,255}\.md)\b/g;
/** Past this a file is a catalog of others, and each further mention would cost a lookup. */
const MOST_MENTIONS = 100;

/** `known` holds what has been said of the imports that the client does recognise. */
export function* checkMentions(home: string, visits: readonly Visit[], known: readonly Finding[]): Check {
  const visited = new Set(visits.map(({ entry }) => entry.real));
  for (const { path } of visits.filter((visit) => isLoaded(visit) && visit.path.endsWith('.md'))) {
    const text = quietly(readText(path, '')) ?? '';
    if (!text.includes('@')) continue;
    const { body } = readFrontmatter(text);
    for (const { 1: written = '', index } of [...outsideCode(body).matchAll(MENTION)].slice(0, MOST_MENTIONS)) {
      const target = realPath(importTarget(home, realPath(path), written));
      if (visited.has(target) || !statOf(target)?.isFile()) continue;
      const line = lineAt(text, text.length - body.length + index);
      if (known.some((other) => other.path === path && other.line === line)) continue;
      const message = `Claude Code does not take this for an import, so ${quoted(written)} is not loaded.`;
      const fix = 'Put a space before the @, use no quotes, and leave a blank line after an HTML tag.';
      yield finding('import-unrecognised', { path, line }, message, fix);
    }
  }
}
