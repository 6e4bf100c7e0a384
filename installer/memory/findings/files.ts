// Faults of a file itself, whichever client reads it.
import { basename, dirname, resolve } from 'node:path';
import { type FileView, lookUp } from '../../disk/view.ts';
import { untilWorkLimit } from '../../disk/work.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { grouped, printable } from '../../formats/printable.ts';
import { intendedName } from '../names.ts';
import { sizeOf, type Visit } from '../visit.ts';

const UNREADABLE = 'It cannot be read, so it does not load.';

/** Of a path that fails half way, the part that the user must repair. */
function culpritOf({ path, entry }: Visit): string {
  return (entry.real === undefined && entry.at) || path;
}

function accessFinding(visit: Visit): Finding | undefined {
  const place = { path: culpritOf(visit) };
  switch (visit.outcome) {
    case 'dangling':
    case 'blocked':
    case 'loop': {
      const fault = visit.outcome === 'loop' ? 'leads round in a loop' : 'leads to nothing';
      const message = `The link ${fault}, so its instructions are skipped without a word.`;
      return finding('memory-link-broken', place, message, 'Point the link at an existing file, or remove it.');
    }
    case 'denied':
      return finding('memory-unreadable', place, UNREADABLE, 'Check its owner and mode.');
    case 'not-a-file': {
      if (visit.depth > 0) return undefined;
      const message = 'It is not a regular file, so nothing loads from it.';
      return finding('memory-unreadable', place, message, 'Put a text file in its place, or remove it.');
    }
    default:
      return undefined;
  }
}

function isLinkAsText(disk: FileView, path: string, target: string): boolean {
  const isMemoryName = intendedName(basename(target)) === basename(target);
  return isMemoryName || untilWorkLimit(() => lookUp(disk, resolve(dirname(path), target)).kind) === 'file';
}

function contentFinding(disk: FileView, { path, document, depth }: Visit): Finding | undefined {
  if (document?.utf16) {
    const message = 'It is saved as UTF-16. The model gets garbled text, and no import in it is followed.';
    return finding('memory-utf16', { path }, message, 'Save it as UTF-8.');
  }
  if (depth > 0 || !document?.barePath || !isLinkAsText(disk, path, document.barePath)) return undefined;
  const message = `It is a link that was checked out as text: the model gets the words "${document.barePath}" and nothing else.`;
  const fix = 'Run `git config core.symlinks true` and check the file out again, or make it a copy of its target.';
  return finding('memory-link-as-text', { path }, message, fix);
}

function nameFinding({ path, entry, depth }: Visit): Finding | undefined {
  if (depth > 0 || entry.real === undefined || printable(path) === path) return undefined;
  const message = 'Its path holds control characters, which can disguise it in a terminal or a review.';
  return finding('memory-name-unprintable', { path }, message, 'Rename it.');
}

export function fileFindings(disk: FileView, visit: Visit): Finding[] {
  return [accessFinding(visit), contentFinding(disk, visit), nameFinding(visit)].filter((found) => found !== undefined);
}

export function tooLargeFinding(visit: Visit): Finding {
  const message = `It has ${grouped(sizeOf(visit))} bytes, and Claude Code skips a file of more than 4 MiB.`;
  return finding('memory-too-large', { path: visit.path }, message, 'Keep the instructions, and move the rest out.');
}
