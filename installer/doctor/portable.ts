// A finding as it reads in any checkout of the project.

import { basename, dirname, join, relative } from 'node:path';
import type { Start } from '../clients/start.ts';
import { realOf } from '../disk/files.ts';
import type { Finding } from '../findings/finding.ts';
import { escapeRegExp } from '../formats/regexp.ts';
import { contractHome, isInside } from '../paths.ts';

/** From the project's root, which is `.` itself. Nothing for a path outside it. */
export function projectPath({ root }: Start, path: string): string | undefined {
  return isInside(root, path) ? relative(root, path) || '.' : undefined;
}

/** The file under the name that git has for it: git knows no path through a link, and a link has no lines. */
export function trackedPath(start: Start, { path, line }: Finding): string | undefined {
  const { disk } = start;
  const real = line === undefined ? join(realOf(disk, dirname(path)), basename(path)) : realOf(disk, path);
  return projectPath(start, real) ?? projectPath(start, path);
}

function replaceFolder(text: string, folder: string, short: string): string {
  return text.replace(new RegExp(`(?<![\\w./~-])${escapeRegExp(folder)}/`, 'g'), short);
}

/** With the paths in it written from the project's root, or else from `~`. */
export function portableText({ context: { home, realHome }, root }: Start, text: string): string {
  const inProject = replaceFolder(replaceFolder(text, root, ''), contractHome(realHome, root), '');
  return replaceFolder(replaceFolder(inProject, realHome, '~/'), home, '~/');
}
