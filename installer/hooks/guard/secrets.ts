// The exceptions to `secret-file`: files that only look like secrets, and writes that cannot lose a secret.
import { basename, dirname, relative } from 'node:path';
import { statOf } from '../../disk/real.ts';
import { workTreeOf } from '../../disk/repository.ts';
import { attempt } from '../../errors.ts';
import { isInside } from '../../paths.ts';
import { isKnown } from '../shell/marks.ts';
import type { CommandLineState } from './command-line-state.ts';
import type { ChangeOf } from './file-change.ts';
import { isEnvFile, isTemplate, isTemporary } from './known-paths.ts';
import type { GuardPolicy } from './policy.ts';

const FIXTURES = /(^|\/)_*(fixtures?|test[-_]?data|mocks|snapshots)_*\//i;
/** A real `.env` may lie in these too, so only a new file is exempt. */
const TESTS_OR_SCRATCH = /(^|\/)[._]*(tests?|specs?|e2e|examples?|tmp|temp|scratch)_*\//i;
const TRANSLATIONS = /(^|\/)_?(locales?|i18n|l10n|langs?|languages|translations?|messages)\/.*\.json$/i;

function isCommitted(path: string, { git }: GuardPolicy): boolean {
  const top = statOf(path)?.isFile() ? workTreeOf(dirname(path)) : undefined;
  if (!top) return false;
  const args = ['--literal-pathspecs', 'ls-tree', '-z', '--name-only', 'HEAD', '--', relative(top, path)];
  return attempt(() => git.names(top, args).length > 0) ?? false;
}

/** A fixture, a translation, a scratch file, or an env file of defaults that everyone with the repository has. */
export function holdsNoSecret(path: string, policy: GuardPolicy): boolean {
  if (isTemporary(path, policy)) return true;
  const project = policy.projects.find((folder) => isInside(folder, path) && !policy.homes.includes(folder));
  const name = project ? relative(project, path) : '';
  if (FIXTURES.test(name) || TRANSLATIONS.test(name)) return true;
  if (TESTS_OR_SCRATCH.test(name) && isKnown(path) && (!statOf(path) || policy.session.isNew(path))) return true;
  return isEnvFile(path) && isCommitted(path, policy);
}

function isInWorktree(path: string, { checkouts }: CommandLineState): boolean {
  const top = workTreeOf(dirname(path));
  return checkouts.some((folder) => isInside(folder, path)) || (top !== undefined && !!statOf(`${top}/.git`)?.isFile());
}

/** Creating an env file as a copy of a template or of another env file, or appending to `known_hosts`. */
export function losesNoSecret(change: ChangeOf<'write'>, target: string, state: CommandLineState): boolean {
  const { mode, source, isMove, keepsExisting } = change;
  if (basename(target) === 'known_hosts') return mode === 'append';
  if (source === undefined || isMove || !isEnvFile(target)) return false;
  if (!keepsExisting && (!isKnown(target) || statOf(target))) return false;
  return isTemplate(source) || (isEnvFile(source) && (statOf(source) !== undefined || isInWorktree(target, state)));
}
