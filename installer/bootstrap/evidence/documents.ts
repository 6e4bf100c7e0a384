// The commands that a project's Markdown tells its readers to run, and those that it tells them not to.
import type { Folder } from '../stacks/folder.ts';
import { type Mention, mentionsIn } from './mentions.ts';

interface DocumentMentions {
  told: Mention[];
  forbidden: Mention[];
}

const MOST_CHARACTERS = 131_072;
const LONGEST_LINE = 2000;

const FENCE = /^[ \t]*(?:```+|~~~+)[ \t]*(\w*)/;
const SHELL = /^(?:sh|bash|zsh|shell|console|text|)$/;
/** The words before a code span, back to the start of their clause. */
const FORBIDS =
  /\b(?:never|not|don['’]t|avoid|instead of|rather than)\b(?![^]*\b(?:forget|without|before|until|unless|skip)\b)/i;
const CONTINUES_LIST = /^[\s,/]*(?:n?or|and)?\s*$/;
/** As in "In `web/`: test `yarn test`". */
const IN_FOLDER = /\b(?:in|from) (?:a package of )?`([^`]+\/)`/i;

function forbids(prose: string): boolean {
  return FORBIDS.test(prose.split(/[.;!—]|, | - /).at(-1) ?? '');
}

function readProse(line: string, root: Folder, found: DocumentMentions): void {
  const named = IN_FOLDER.exec(line)?.[1];
  const folder = named === undefined ? root : root.at(named);
  const pieces = line.split('`');
  let isForbidden = false;
  for (let index = 1; index < pieces.length - 1; index += 2) {
    const before = pieces[index - 1] ?? '';
    if (index === 1 || !CONTINUES_LIST.test(before)) isForbidden = forbids(before);
    const span = pieces[index] ?? '';
    // A single word is more often the name of a tool than a command to run.
    if (/\s|\//.test(span)) found[isForbidden ? 'forbidden' : 'told'].push(...mentionsIn(span, folder));
  }
}

function readBlock(lines: readonly string[], lead: string, root: Folder, found: DocumentMentions): void {
  const script = lines
    .filter((line) => !/#.*\b(?:never|do not|don't|avoid|wrong|deprecated)\b/i.test(line))
    .map((line) => line.replace(/^\s*[$>] /, ''))
    .join('\n')
    // The folder of a fresh clone is the project's root.
    .replace(/^\s*git clone .*\n\s*cd .*/m, '');
  found[lead.trimEnd().endsWith(':') && forbids(lead) ? 'forbidden' : 'told'].push(...mentionsIn(script, root));
}

/** `paths` are relative to `root`. A file that is missing says nothing. */
export function documentMentions(root: Folder, paths: readonly string[]): DocumentMentions {
  const found: DocumentMentions = { told: [], forbidden: [] };
  for (const text of new Set(paths.map((path) => root.peek(path) ?? ''))) {
    let block: { language: string; lines: string[] } | undefined;
    let lead = '';
    for (const line of text.slice(0, MOST_CHARACTERS).split('\n')) {
      if (line.length > LONGEST_LINE) continue;
      const language = FENCE.exec(line)?.[1];
      if (language !== undefined) {
        if (block && SHELL.test(block.language)) readBlock(block.lines, lead, root, found);
        block = block ? undefined : { language, lines: [] };
      } else if (block) block.lines.push(line);
      else if (line.trim() !== '') {
        readProse(line, root, found);
        lead = line;
      }
    }
  }
  return found;
}
