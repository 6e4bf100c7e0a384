// Files that a fresh checkout lacks on purpose, because a set-up step generates or fetches them.

import { dirname, join, resolve } from 'node:path';
import type { Start } from '../clients/start.ts';
import { realOf } from '../disk/files.ts';
import { statOf } from '../disk/real.ts';
import { submodulesOf } from '../disk/repository.ts';
import { linkAt, openView } from '../disk/view.ts';
import { attempt } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { quoted } from '../findings/wording.ts';
import { isInside } from '../paths.ts';
import { byIgnoreFiles } from '../source-folders/ignored.ts';

type Project = Pick<Start, 'root'>;

const BROKEN_LINKS = ['link-dangling', 'memory-link-broken'];
const FOLDER = /\/(?:(?:skills|agents|commands)(?:\/[^/]+)?|rules|output-styles|\.claude|\.codex|\.agents)$/;

function inUnfetchedSubmodule(root: string, path: string): boolean {
  return submodulesOf(root).some((name) => {
    const folder = resolve(root, name);
    return isInside(folder, path) && !statOf(join(folder, '.git'));
  });
}

/** Whether a path, which need not exist, is one that git ignores, or lies in a submodule that has yet to be fetched. */
export function isGenerated({ root }: Project, path: string): boolean {
  if (path === root || !isInside(root, path)) return false;
  // A rule that ends in a slash matches only what is known to be a folder.
  return !!attempt(() => byIgnoreFiles(root)([path, join(path, 'file')]).size) || inUnfetchedSubmodule(root, path);
}

/**
 * Turns a broken link into a note if its target is in a generated folder. A link to a single ignored file stays an
 * error, since that file may be ignored by mistake.
 */
export function unlessAwaitingSetUp(project: Project, found: Finding): Finding {
  const { code, path } = found;
  if (!BROKEN_LINKS.includes(code) || !isInside(project.root, path)) return found;
  // The start's own view may have used up its work budget.
  const disk = openView();
  const target = linkAt(disk, path);
  // A link that git ignores is local to this machine, so no set-up step repairs it.
  if (target === undefined || isGenerated(project, path)) return found;
  const end = resolve(realOf(disk, dirname(path)), target);
  if (!isGenerated(project, FOLDER.test(path) ? end : dirname(end))) return found;
  const message = `It links to ${quoted(target)}, which is git-ignored or in a submodule, and is not there yet.`;
  return finding('link-awaits-setup', found, message, "Run the project's set-up step.");
}
