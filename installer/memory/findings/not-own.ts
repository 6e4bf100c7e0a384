// Nested instruction files that are not the project's own, such as vendored ones and examples. Their findings become
// notes.
import { dirname } from 'node:path';
import type { Start } from '../../clients/start.ts';
import { openView } from '../../disk/view.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import type { ProjectConfig } from '../../options/project.ts';
import { isInside } from '../../paths.ts';
import { isSkipped, ownFilter } from '../../source-folders/folders.ts';
import { reportingIgnoreTest } from '../../source-folders/ignored.ts';
import { shippedTest } from '../../source-folders/shipped.ts';
import type { Inspection } from '../inspect.ts';
import { pointerTest } from './pointers.ts';

const FOREIGN = 'its folder is vendored, git-ignored, a submodule, or skipped in .dotrig.toml';
const SHIPPED = 'it seems to be an asset, an example, a fixture, a template or a translation';
const POINTED_AT = 'the loaded instructions tell the model to read it';

/**
 * A path inside `.claude` is cut off there, so that `.claude/rules/templates/` is not mistaken for a folder of
 * templates.
 */
function cutAtDotClaude({ root }: Start, path: string): string {
  // Only below the root: the root itself may be a worktree inside a `.claude` folder.
  return isInside(root, path) ? root + path.slice(root.length).replace(/(?<=\/\.claude)\/.*/s, '') : path;
}

/**
 * Returns a function that says why one of `paths` is not the project's own, if it is not. An example is checked in full
 * if the start lies inside it.
 */
export function whyNotOwnAmong(
  start: Start,
  config: ProjectConfig | undefined,
  paths: readonly string[],
): (path: string) => string | undefined {
  const folders = [...new Set(paths.map((path) => dirname(cutAtDotClaude(start, path))))];
  const { context, root, repository } = start;
  const ownAmong = ownFilter(root, reportingIgnoreTest(context, root, repository !== undefined));
  const own = new Set(ownAmong(folders).filter((folder) => !config || !isSkipped(config, folder)));
  // The start's own view may have used up its work budget.
  const isShipped = shippedTest(openView(), start.folder);
  return (path) => {
    if (!own.has(dirname(cutAtDotClaude(start, path)))) return FOREIGN;
    return isShipped(cutAtDotClaude(start, path)) ? SHIPPED : undefined;
  };
}

/** Findings on nested files may become notes, except those on a file that loads at start or on a disguised name. */
function mayBeSoftened({ start, claude, codex }: Inspection): (found: Finding) => boolean {
  const atStart = new Set([...claude.visits, ...codex.visits].map(({ path }) => path));
  return ({ code, path }) => {
    const folder = dirname(cutAtDotClaude(start, path));
    const isNested = folder !== start.folder && isInside(start.folder, folder) && !atStart.has(path);
    return code === 'agents-md-hidden' || (isNested && code !== 'memory-name-unprintable');
  };
}

export function softenNotOwn(
  inspection: Inspection,
  config: ProjectConfig | undefined,
  findings: Finding[],
): Finding[] {
  const doubtful = new Set(findings.filter(mayBeSoftened(inspection)));
  if (doubtful.size === 0) return findings;
  const whyNotOwn = whyNotOwnAmong(
    inspection.start,
    config,
    [...doubtful].map(({ path }) => path),
  );
  const isPointedAt = pointerTest(inspection);
  return findings.flatMap((found) => {
    const isHidden = found.code === 'agents-md-hidden';
    const why = doubtful.has(found) && (whyNotOwn(found.path) ?? (isHidden && isPointedAt(found.path) && POINTED_AT));
    if (!why) return found;
    // On a user's own machine, an ignored folder or another repository may well be where they work.
    if (why === FOREIGN && !isHidden && inspection.start.withHome) return found;
    if (found.severity === 'info') return [];
    return finding(
      isHidden ? 'memory-one-client' : 'memory-not-own',
      found,
      found.message,
      `Nothing is needed: ${why}.`,
    );
  });
}
