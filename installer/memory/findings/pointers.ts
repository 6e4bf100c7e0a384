// Finds instructions that tell the model to read a nested AGENTS.md, which then need not load by itself.
import { dirname, join, relative } from 'node:path';
import { fileText } from '../../disk/files.ts';
import { type FileView, openView } from '../../disk/view.ts';
import { once } from '../../once.ts';
import { isInside } from '../../paths.ts';
import type { Inspection } from '../inspect.ts';
import { nestedVisits } from '../nested.ts';
import { isLoaded, isProjectFile } from '../visit.ts';

type Loaded = Pick<Inspection, 'start' | 'claude' | 'nested'>;

/** One line of the instructions that speaks of an AGENTS.md. */
interface Mention {
  folder: string;
  line: string;
}

const MAX_MENTIONS = 200;
const MAX_LINE = 2000;
const PATH = /[\p{L}\p{N}\p{M}_.*<>{}$@+/-]+/gu;
/** Markdown's marks around a path, which are no wildcards. */
const EMPHASIS = /^(\*\*?|<)(?!\**\/)(.*AGENTS\.md)(?:\1|>)/;
export const READS = /\b(?:read|consult|check|follow|load|open|see|look (?:at|for)|refer to)\b/i;
const OF_ANY_FOLDER =
  /\b(?:nearest|closest|nested|local|scoped|its|their|(?:package|folder|directory|module|service|app|crate)(?:'s|-level|-specific))(?: own)? [`*]*AGENTS\.md|AGENTS\.md[`*]*(?: files?)? (?:in|of|for) (?:each|every|any|that|the (?:\w+ )?(?:sub)?(?:folder|director|package))/i;

function mentionsIn(disk: FileView, { claude, nested }: Loaded): Mention[] {
  const loaded = [...claude.visits, ...nestedVisits(nested)].filter(
    (visit) =>
      isProjectFile(visit) && (isLoaded(visit) || visit.outcome === 'waits') && visit.document?.namesAgentsFile,
  );
  const mentions = loaded.flatMap(({ path }) =>
    (fileText(disk, path) ?? '')
      .split('\n')
      .filter((line) => line.includes('AGENTS.md'))
      .map((line) => ({ folder: dirname(path).replace(/\/\.claude(?:\/.*)?$/, ''), line: line.slice(0, MAX_LINE) })),
  );
  return mentions.slice(0, MAX_MENTIONS);
}

/** A name such as `*` or `<package>` stands for any folder. */
function leadsTo(written: string, path: string): boolean {
  const bare = written.replace(EMPHASIS, '$2').replace(/^@?\.?\/|\.$/g, '');
  // An `@` marks an import, or starts the name of a scope's folder.
  const names = (path.startsWith('@') ? bare : bare.replace(/^@/, '')).split('/');
  const wanted = path.split('/');
  if (names.includes('**'))
    return leadsTo(names[0] === '**' ? '*' : (names[0] ?? ''), wanted[0] ?? '') && names.at(-1) === wanted.at(-1);
  return names.length === wanted.length && names.every((name, depth) => name === wanted[depth] || /[*<{$]/.test(name));
}

function pointsAt(root: string, { folder, line }: Mention, path: string): boolean {
  const tellsToRead = READS.test(line);
  if (tellsToRead && OF_ANY_FOLDER.test(line) && isInside(folder, path)) return true;
  const ways = [relative(folder, path), relative(root, path)].filter((way) => way.includes('/'));
  const quoted = line.split('`').filter((span, index) => index % 2 === 1 && span.includes(' '));
  if (quoted.some((span) => ways.includes(span))) return true;
  return (line.match(PATH) ?? []).some((word) =>
    ways.some(
      (way) =>
        leadsTo(word, way) ||
        (tellsToRead && word.includes('/') && leadsTo(join(word.replace(/\.$/, ''), 'AGENTS.md'), way)),
    ),
  );
}

/** Returns a test for whether the loaded instructions point the model to an AGENTS.md. */
export function pointerTest(inspection: Loaded): (path: string) => boolean {
  // The start's own view may have used up its work budget.
  const mentions = once(() => mentionsIn(openView(), inspection));
  return (path) => mentions().some((mention) => pointsAt(inspection.start.root, mention, path));
}
