// An `@file.md` that reads like an import, names a file that exists, and is plain text to Claude Code.

import { fileText, realOf } from '../../disk/files.ts';
import { lookUp } from '../../disk/view.ts';
import { type Check, type Finding, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import { readFrontmatter } from '../../formats/frontmatter.ts';
import { importTarget, isLoaded, type Visit } from '../../memory/visit.ts';
import { outsideCode } from '../markdown.ts';
import type { Scope } from '../scope.ts';

/** Not an address, an escaped or struck-out mention, or the target of a link. */
const MENTION = /(?<![\w\\/.~@-]|\]\()@["']?([\w.~/][\w./-]{0,255}\.md)\b/g;
/** Past this a file is a catalog of others, and each further mention would cost a lookup. */
const MOST_MENTIONS = 100;

/** `known` holds the findings about real imports, whose lines are not reported again. */
export function* checkMentions({ context, disk }: Scope, visits: readonly Visit[], known: readonly Finding[]): Check {
  const visited = new Set(visits.map(({ entry }) => entry.real));
  for (const { path } of visits.filter((visit) => isLoaded(visit) && visit.path.endsWith('.md'))) {
    const text = fileText(disk, path) ?? '';
    if (!text.includes('@')) continue;
    const { body } = readFrontmatter(text);
    for (const { 1: written = '', index } of [...outsideCode(body).matchAll(MENTION)].slice(0, MOST_MENTIONS)) {
      const target = lookUp(disk, importTarget(context.home, realOf(disk, path), written));
      if (target.kind !== 'file' || visited.has(target.real)) continue;
      const line = lineNumber(text, text.length - body.length + index);
      if (known.some((other) => other.path === path && other.line === line)) continue;
      const message = `Claude Code does not recognise this as an import, so ${quoted(written)} is not loaded.`;
      const fix = 'Put a space before the @, use no quotes, and leave a blank line after an HTML tag.';
      yield finding('import-unrecognised', { path, line }, message, fix);
    }
  }
}
