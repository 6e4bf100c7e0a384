// Whether the two clients still get the same of a project, for `doctor`.
import { join } from 'node:path';
import type { Start } from '../clients/start.ts';
import { pathExists } from '../disk/files.ts';
import { openDraft } from '../engine/draft.ts';
import type { Check } from '../findings/finding.ts';
import type { ProjectConfig } from '../options/project.ts';
import { reportingIgnoreTest } from '../source-folders/ignored.ts';
import { usesCopies } from './copies.ts';
import { neverShared, pendingDrift, standingDrift } from './sharing/findings.ts';
import { share } from './sharing/share.ts';

const SIGNS_OF_CODEX = ['AGENTS.md', '.codex', '.agents'];

/** A project that has never shared anything gets a note at most, and only if it uses both clients. */
export function* sharingDrift(start: Start, config: ProjectConfig, packages: readonly string[]): Check {
  const { context, disk, root, repository } = start;
  const hasShared = config.generated.size > 0;
  const uses = (names: readonly string[]): boolean => names.some((name) => pathExists(disk, join(root, name)));
  if (root === context.realHome || !(hasShared || (uses(SIGNS_OF_CODEX) && uses(['.claude', '.mcp.json'])))) return;
  const ignoredOf = reportingIgnoreTest(context, root, repository !== undefined);
  const sharing = { context, config, ignoredOf, draft: openDraft(context.umask), top: root, copy: usesCopies(config) };
  const shared = share(sharing, root, hasShared ? [root, ...packages] : [root]);
  yield* shared.flatMap((one) => (hasShared ? [...pendingDrift(one), ...standingDrift(one)] : neverShared(one)));
}
