// Instruction files below the start that the project does not work by. What is wrong with them is at most a note.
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
import { pointerTest } from './deliberate.ts';

const FOREIGN = 'its folder is vendored, git-ignored, a submodule, or skipped in .dotrig.toml';
const SHIPPED = 'it seems to be an asset, an example, a fixture, a template or a translation';
const POINTED_AT = 'the loaded instructions tell the model to read it';

/** What lies in a `.claude` folder is judged as that folder is: `rules/templates/` holds no templates. */
function standIn({ root }: Start, path: string): string {
  // A worktree of Claude Code's lies in such a folder itself.
  return isInside(root, path) ? root + path.slice(root.length).replace(/(?<=\/\.claude)\/.*/s, '') : path;
}

/** Says why one of `paths` is not the project's own, if it is not. Whoever starts in an example means to check it. */
export function foreignTest(
  start: Start,
  config: ProjectConfig | undefined,
  paths: readonly string[],
): (path: string) => string | undefined {
  const folders = [...new Set(paths.map((path) => dirname(standIn(start, path))))];
  const { context, root, repository } = start;
  const ownAmong = ownFilter(root, reportingIgnoreTest(context, root, repository !== undefined));
  const own = new Set(ownAmong(folders).filter((folder) => !config || !isSkipped(config, folder)));
  // The start's own view may have used up its work budget.
  const isShipped = shippedTest(openView(), start.folder);
  return (path) => {
    if (!own.has(dirname(standIn(start, path)))) return FOREIGN;
    return isShipped(standIn(start, path)) ? SHIPPED : undefined;
  };
}

/** A name that disguises a file matters wherever it stands, and so does a file that a client reads at its start. */
function mayBeExcused({ start, claude, codex }: Inspection): (found: Finding) => boolean {
  const atStart = new Set([...claude.visits, ...codex.visits].map(({ path }) => path));
  return ({ code, path }) => {
    const folder = dirname(standIn(start, path));
    const isNested = folder !== start.folder && isInside(start.folder, folder) && !atStart.has(path);
    return code === 'agents-md-hidden' || (isNested && code !== 'memory-name-unprintable');
  };
}

export function excuseForeign(
  inspection: Inspection,
  config: ProjectConfig | undefined,
  findings: Finding[],
): Finding[] {
  const doubtful = new Set(findings.filter(mayBeExcused(inspection)));
  if (doubtful.size === 0) return findings;
  const whyForeign = foreignTest(
    inspection.start,
    config,
    [...doubtful].map(({ path }) => path),
  );
  const isPointedAt = pointerTest(inspection);
  return findings.flatMap((found) => {
    const isHidden = found.code === 'agents-md-hidden';
    const why = doubtful.has(found) && (whyForeign(found.path) ?? (isHidden && isPointedAt(found.path) && POINTED_AT));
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
