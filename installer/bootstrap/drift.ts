// For `doctor`: whether the two clients still get the same skills, agents and servers of a project.
import { join } from 'node:path';
import { PROJECT_FOLDERS, PROJECT_SERVERS, SHARED_FOLDER } from '../clients/files.ts';
import type { Start } from '../clients/start.ts';
import { pathExists } from '../disk/files.ts';
import { openDraft } from '../engine/draft.ts';
import type { Check } from '../findings/finding.ts';
import type { ProjectConfig } from '../options/project.ts';
import { reportingIgnoreTest } from '../source-folders/ignored.ts';
import { usesCopies } from './copies.ts';
import { fixableDrift, manualDrift, neverShared } from './sharing/findings.ts';
import { share } from './sharing/share.ts';

const SIGNS_OF_CODEX = ['AGENTS.md', PROJECT_FOLDERS.codex, SHARED_FOLDER];
const SIGNS_OF_CLAUDE = [PROJECT_FOLDERS.claude, PROJECT_SERVERS];

/** A project that has never shared anything gets a note at most, and only if it uses both clients. */
export function* sharingDrift(start: Start, config: ProjectConfig, packages: readonly string[]): Check {
  const { context, disk, root, repository } = start;
  const hasShared = config.generated.size > 0;
  const uses = (names: readonly string[]): boolean => names.some((name) => pathExists(disk, join(root, name)));
  if (root === context.realHome || !(hasShared || (uses(SIGNS_OF_CODEX) && uses(SIGNS_OF_CLAUDE)))) return;
  const ignoredOf = reportingIgnoreTest(context, root, repository !== undefined);
  const sharing = { context, config, ignoredOf, draft: openDraft(context.umask), top: root, copy: usesCopies(config) };
  const shared = share(sharing, root, hasShared ? [root, ...packages] : [root]);
  yield* shared.flatMap((one) => (hasShared ? [...fixableDrift(one), ...manualDrift(one)] : neverShared(one)));
}
