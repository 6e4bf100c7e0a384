import { dirname } from 'node:path';
import type { Start } from '../../clients/start.ts';
import { Refusal } from '../../errors.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import type { ProjectConfig } from '../../options/project.ts';
import { isSkipped, ownFilter } from '../../source-folders/folders.ts';
import { byGit, byIgnoreFiles } from '../../source-folders/ignored.ts';
import type { Inspection } from '../inspect.ts';
import { deliberateTest } from './deliberate.ts';

function ownAmong({ context, root, repository }: Start, folders: readonly string[]): string[] {
  try {
    return ownFilter(root, repository ? byGit(context, root) : byIgnoreFiles(root))(folders);
  } catch (error) {
    // A report goes on where git will not answer, as in a repository that belongs to another user.
    if (error instanceof Refusal) return ownFilter(root, byIgnoreFiles(root))(folders);
    throw error;
  }
}

/** A hidden AGENTS.md is no mistake where the project should not add a link. */
export function excuseForeign(
  inspection: Inspection,
  config: ProjectConfig | undefined,
  findings: Finding[],
): Finding[] {
  const hidden = new Set(findings.filter(({ code }) => code === 'agents-md-hidden'));
  if (hidden.size === 0) return findings;
  const folders = [...hidden].map(({ path }) => dirname(path));
  const own = new Set(ownAmong(inspection.start, folders).filter((folder) => !config || !isSkipped(config, folder)));
  const whyDeliberate = deliberateTest(inspection);
  const foreign = 'its folder is vendored, git-ignored, a submodule, or skipped in .dotrig.toml';
  return findings.map((found) => {
    const why = hidden.has(found) && (own.has(dirname(found.path)) ? whyDeliberate(found.path) : foreign);
    return why ? finding('memory-one-client', found, found.message, `Nothing is needed: ${why}.`) : found;
  });
}
