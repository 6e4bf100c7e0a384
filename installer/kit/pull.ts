// New commits are fetched into a temporary clone, so that the kit, whose files are live, is untouched until the end.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { PLUGIN_MARK } from '../clients/claude/plugins.ts';
import type { Context } from '../context.ts';
import { readStat } from '../disk/stat.ts';
import type { CheckoutChange } from '../engine/plan.ts';
import { Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf, plural } from '../formats/printable.ts';
import { shellWords } from '../formats/shell-quote.ts';
import { git, gitOutput, uncommitted } from '../git.ts';
import { ancestry, isInside } from '../paths.ts';
import { cannotFetch, clonesFolder, KIT_GROUP } from './clone.ts';
import { grantsOfFile } from './grants.ts';
import { SOURCES_FILE } from './layout.ts';

interface Upstream {
  /** The top of the work tree. */
  root: string;
  remote: string;
  /** The branch on the remote, and the local ref that tracks it. */
  branch: string;
  tracking: string;
}

const MOST_LISTED = 20;

/** Undefined where the kit is no repository, is pinned to a commit, or follows no remote. */
export function upstreamOf(context: Context, kit: string): Upstream | undefined {
  const head = git(context, kit, ['symbolic-ref', '--quiet', 'HEAD']);
  if (!head.ok) return undefined;
  const format = '--format=%(upstream:remotename)%00%(upstream:remoteref)%00%(upstream)';
  const [remote, branch, tracking] = gitOutput(context, kit, ['for-each-ref', format, head.stdout.trim()]).split('\0');
  if (!remote || !branch || !tracking || remote === '.') return undefined;
  return { root: gitOutput(context, kit, ['rev-parse', '--show-toplevel']), remote, branch, tracking };
}

function howToFollow(context: Context, kit: string): string {
  if (isInside(clonesFolder(context), kit)) return 'To follow a branch, run `dotrig install --ref BRANCH`.';
  if (!git(context, kit, ['rev-parse', '--git-dir']).ok)
    return 'To share the kit between machines, make it a git repository and push it with `git push -u origin HEAD`.';
  const head = git(context, kit, ['symbolic-ref', '--quiet', '--short', 'HEAD']);
  if (!head.ok) return 'To follow a branch, run `git switch BRANCH` in the kit.';
  const remotes = gitOutput(context, kit, ['remote']).split('\n').filter(Boolean);
  const remote = remotes.includes('origin') ? 'origin' : (remotes[0] ?? 'origin');
  const command = (...words: string[]): string => `\`${shellWords(['git', ...words])}\``;
  const add = remotes.length === 0 ? `${command('remote', 'add', remote, 'URL')}, then ` : '';
  // `push -u` sets no upstream once another machine has pushed, because the remote rejects the push.
  const follow = `${command('fetch', remote)}, then ${command('branch', '-u', `${remote}/${head.stdout.trim()}`)}`;
  return `In the kit, run ${add}${follow}. If you have never pushed this branch, end with ${command('push', '-u', remote, 'HEAD')} instead.`;
}

/** For a kit that has no upstream. */
export function notPulled(context: Context, kit: string): Finding {
  const message = 'This kit follows no remote branch, so dotrig installs it without pulling.';
  return finding('kit-not-pulled', { path: kit }, message, howToFollow(context, kit));
}

function requireNoEdits(root: string, edited: readonly string[]): void {
  if (edited.length === 0) return;
  const next = 'Commit and push them, or stash them, then run again.';
  throw new Refusal(`the kit has local edits in ${firstOf(edited, 3)}`, next, { path: root });
}

function fetchInto(context: Context, staging: string, { root, remote, branch }: Upstream): string {
  gitOutput(context, root, ['clone', '--quiet', '--shared', '--no-checkout', '--', root, staging]);
  const address = gitOutput(context, root, ['remote', 'get-url', '--', remote]);
  const url = existsSync(resolve(root, address)) ? resolve(root, address) : address;
  // The kit's own configuration may say how to reach the remote.
  const config = resolve(root, gitOutput(context, root, ['rev-parse', '--git-path', 'config']));
  const fetch = ['fetch', '--quiet', '--no-tags', '--', url, branch];
  const fetched = git(context, staging, ['-c', `include.path=${config}`, ...fetch]);
  if (!fetched.ok) throw cannotFetch(url, fetched, { path: root });
  return gitOutput(context, staging, ['rev-parse', 'FETCH_HEAD']);
}

export function firstFew(lines: readonly string[]): string[] {
  const omitted = lines.length - MOST_LISTED;
  return omitted > 0 ? [...lines.slice(0, MOST_LISTED), `and ${omitted} more`] : [...lines];
}

interface Changed {
  added: string[];
  edited: string[];
  deleted: string[];
}

function requireRoomFor(context: Context, root: string, added: readonly string[]): void {
  const untracked = new Set(git(context, root, ['ls-files', '--others', '-z']).stdout.split('\0'));
  const inTheWay = added.find((name) => untracked.has(name));
  if (inTheWay === undefined) return;
  const path = join(root, inTheWay);
  throw new Refusal('this untracked file would be overwritten', 'Move it away, then run again.', { path });
}

/**
 * A linked file takes effect through the pull, with no change of its own in the plan, so its grants are listed here.
 */
function fileLines(staging: string, { added, edited, deleted }: Changed): string[] {
  const linesOf = (sign: string, name: string): string[] => {
    const path = join(staging, name);
    const isInPlugin = ancestry(dirname(path)).some(
      (folder) => isInside(staging, folder) && existsSync(join(folder, PLUGIN_MARK)),
    );
    const text = readStat(path).kind === 'file' ? readFileSync(path, 'utf8') : '';
    return [`${sign} ${name}`, ...grantsOfFile(name, text, isInPlugin).map((grant) => `    ${grant}`)];
  };
  return [
    ...added.flatMap((name) => linesOf('+', name)),
    ...edited.flatMap((name) => linesOf('~', name)),
    ...deleted.map((name) => `- ${name}`),
  ];
}

/** Returns the change that fast-forwards the kit, or nothing when the remote has nothing new. */
export function stagePull(context: Context, upstream: Upstream, scratch: string): CheckoutChange | undefined {
  const { root, tracking } = upstream;
  const edited = uncommitted(context, root, 'no');
  // `update` itself edits sources.toml, so an edit there blocks only a pull that brings new commits.
  requireNoEdits(
    root,
    edited.filter((name) => basename(name) !== SOURCES_FILE),
  );
  const staging = join(scratch, 'kit');
  const before = gitOutput(context, root, ['rev-parse', 'HEAD']);
  const after = fetchInto(context, staging, upstream);
  const precedes = (a: string, b: string): boolean => git(context, staging, ['merge-base', '--is-ancestor', a, b]).ok;
  if (precedes(after, before)) return undefined;
  requireNoEdits(root, edited);
  if (!precedes(before, after)) {
    const next = 'Run `git pull --rebase` in the kit, then `dotrig install`.';
    throw new Refusal('the kit and its remote have diverged', next, { path: root });
  }
  const inStaging = (...args: string[]): string => gitOutput(context, staging, args);
  inStaging('checkout', '--quiet', '--force', '--detach', after);

  const diff = (...flags: string[]): string =>
    inStaging('diff', '--no-renames', '--no-ext-diff', '--no-color', ...flags, before, after);
  const named = (filter: string): string[] =>
    diff('--name-only', '-z', `--diff-filter=${filter}`).split('\0').filter(Boolean);
  const changed = { added: named('A'), edited: named('MT'), deleted: named('D') };
  requireRoomFor(context, root, changed.added);
  const commits = inStaging('log', '--no-show-signature', '--format=%h %s', `${before}..${after}`).split('\n');
  const details = [...firstFew(commits), ...fileLines(staging, changed)];
  const label = { group: KIT_GROUP, reason: plural(commits.length, 'new commit'), details, patch: diff() };
  return { kind: 'checkout', path: root, before, after, staging, deleted: changed.deleted, tracking, label };
}
