import { dirname, extname } from 'node:path';
import { MAX_IMPORT_HOPS } from '../../clients/claude/memory.ts';
import type { Start } from '../../clients/start.ts';
import { lookUp } from '../../disk/view.ts';
import { untilWorkLimit } from '../../disk/work.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { isGenerated } from '../awaits-setup.ts';
import { importTarget, isTextName, type Visit } from '../visit.ts';

/** Extensions that no handle, package or decorator ends in. Data counts only outside a folder, which may be a scope. */
const DOCUMENT = /\.(?:md|mdx|mdc|markdown|txt|rst)$|^[^/]+\.(?:json|ya?ml|toml)$/i;
const EXPLICIT_PATH = /^(?:\.\.?|~)\/./;
/** What prose puts after a path: punctuation, a possessive, a line number. */
const TRAILER = /(?:'s|:\d+(?:-\d+)?)?[.,;:!?)\]}"'`*]*$/;

/** Source code is full of `@`, and none of it is meant as an import. */
function isProse({ path, depth }: Visit): boolean {
  return depth === 0 || /\.(?:md|txt)$/i.test(path);
}

/** The fix for a mention that names no file, or nothing where it is a name such as `@scope/package` or `@someone`. */
function fixForMissing({ context, disk }: Start, importer: string, written: string): string | undefined {
  const kindOf = (path: string): string | undefined =>
    untilWorkLimit(() => lookUp(disk, importTarget(context.home, importer, path)).kind);
  const bare = written.slice(0, 1024).replace(TRAILER, '');
  const hasFolder = bare.includes('/');
  if (bare !== written && kindOf(bare) === 'file')
    return `Put a space after @${bare}: Claude Code takes the characters after it as part of the file name.`;
  if (hasFolder && kindOf(`${bare}.md`) === 'file') return `Write @${bare}.md: Claude Code does not add an extension.`;
  const isSourceFile = hasFolder && extname(bare) !== '' && isTextName(bare) && kindOf(dirname(bare)) === 'folder';
  if (!isSourceFile && !DOCUMENT.test(bare) && !EXPLICIT_PATH.test(bare)) return undefined;
  if (bare.includes('*')) return 'Import each file by name: patterns are not expanded.';
  return 'Correct the path, or remove the @. The path is relative to the folder of this file.';
}

export function importFinding(start: Start, visit: Visit): Finding | undefined {
  if (!visit.importer || !isProse(visit.importer.visit)) return undefined;
  const { visit: importer, mention } = visit.importer;
  // Whether it is there, and approved, differs from one teammate to the next.
  if (!start.withHome && mention.path.startsWith('~/')) return undefined;
  const place = { path: importer.path, line: mention.line };
  const name = `@${mention.path}`;
  switch (visit.outcome) {
    case 'missing': {
      const fix = fixForMissing(start, importer.entry.real ?? importer.path, mention.path);
      if (!fix) return undefined;
      if (!isGenerated(start, visit.path))
        return finding('import-missing', place, `${name} names no file, so nothing is imported.`, fix);
      const message = `${name} is git-ignored or in a submodule, and is not there yet.`;
      return finding('import-awaits-setup', place, message, "Run the project's set-up step, or write the file.");
    }
    case 'not-a-file': {
      const message = `${name} is not a file, so nothing is imported.`;
      return mention.path.includes('/')
        ? finding('import-missing', place, message, 'Import files by name.')
        : undefined;
    }
    case 'extension': {
      const message = `${name} is dropped: Claude Code does not import ${extname(visit.path)} files.`;
      return finding(
        'import-extension',
        place,
        message,
        'Make a link to the file with a name that ends in .md and import the link, or remove the @.',
      );
    }
    case 'too-deep': {
      const message = `${name} is dropped: imports are followed for ${MAX_IMPORT_HOPS} hops, and this is one more.`;
      return finding(
        'import-too-deep',
        place,
        message,
        'Import it from CLAUDE.md, or from a file that is fewer imports away.',
      );
    }
    case 'outside': {
      const message = `${name} is dropped: it lies outside the folder in which Claude Code starts.`;
      const fix =
        'Start Claude Code in a folder that holds the imported file, move its text into this file, or approve outside imports when Claude Code asks.';
      return finding('import-outside', place, message, fix);
    }
    default:
      return undefined;
  }
}
