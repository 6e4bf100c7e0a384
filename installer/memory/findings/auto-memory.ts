// Claude Code's own notes: the folder that holds them, and their index.
import { AUTO_MEMORY_KEY, MAX_AUTO_MEMORY_CHARACTERS, MAX_AUTO_MEMORY_LINES } from '../../clients/claude/memory.ts';
import type { Layer } from '../../clients/model.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { grouped, plural } from '../../formats/printable.ts';
import { chosenMemoryFolder } from '../claude-settings.ts';
import type { Inspection } from '../inspect.ts';
import { isLoaded, type Visit } from '../visit.ts';

const HOME_VARIABLE = /^(?:\$HOME|\$\{HOME\})(?=\/[^$]+$)/;

function folderFinding(home: string, { data, at }: Layer): Finding[] {
  const written = data[AUTO_MEMORY_KEY];
  if (typeof written !== 'string' || written === '' || chosenMemoryFolder(home, written)) return [];
  const place = at([AUTO_MEMORY_KEY]);
  const message = `Claude Code ignores ${quoted(written)} as \`${AUTO_MEMORY_KEY}\`, and keeps its notes in the default folder.`;
  const value = written.replace(HOME_VARIABLE, '~');
  if (chosenMemoryFolder(home, value)) {
    const autofix = { kind: 'value', at: [AUTO_MEMORY_KEY], value } as const;
    return [finding('auto-memory-folder-ignored', place, message, `Write ${quoted(value)}.`, autofix)];
  }
  const fix = 'Give an absolute path, or a folder below `~/`. No variable is expanded.';
  return [finding('auto-memory-folder-ignored', place, message, fix)];
}

export function isIndexCut({ source, document }: Visit): boolean {
  if (source !== 'auto' || !document) return false;
  return document.lines > MAX_AUTO_MEMORY_LINES || document.characters > MAX_AUTO_MEMORY_CHARACTERS;
}

function indexFinding({ path, document }: Visit): Finding {
  const { lines = 0, characters = 0 } = document ?? {};
  const message =
    `It has ${plural(lines, 'line')} and ${grouped(characters)} characters. Claude Code sends at most ` +
    `${MAX_AUTO_MEMORY_LINES} lines and ${grouped(MAX_AUTO_MEMORY_CHARACTERS)} characters, so the model misses the rest.`;
  return finding(
    'auto-memory-cut',
    { path },
    message,
    'Keep one short line for each note, and move the detail into files beside it.',
  );
}

export function autoMemoryFindings({ start, claude }: Inspection): Finding[] {
  return [
    ...claude.settings.autoMemoryLayers.flatMap((layer) => folderFinding(start.context.home, layer)),
    ...claude.visits.filter((visit) => isLoaded(visit) && isIndexCut(visit)).map(indexFinding),
  ];
}
