import { resolve } from 'node:path';
import { followLinks, isFolder, realPath } from '../../disk/real.ts';
import { workTreeOf } from '../../disk/repository.ts';
import { isInside } from '../../paths.ts';
import { type Arguments, parseArguments } from '../shell/arguments.ts';
import { isKnown, locate } from '../shell/marks.ts';
import type { Invocation } from '../shell/scope.ts';
import type { CommandLineState } from './command-line-state.ts';

export interface GitCommand extends Arguments {
  subcommand: string;
  /** After `-C` and `--work-tree`. */
  cwd: string;
  /** The `-c name=value` settings. */
  settings: string[];
  /** The repository is named apart from the work tree. */
  hasGitDir: boolean;
  stdin: string;
}

const GLOBAL_OPTIONS = '-C -c --git-dir --work-tree --namespace --config-env';
const VALUED_OPTIONS = new Map([
  ['push', '-o --push-option --repo --receive-pack --exec'],
  ['checkout', '-b -B --orphan --pathspec-from-file'],
  ['switch', '-c -C --create --force-create --orphan'],
  ['restore', '-s --source --pathspec-from-file'],
  ['rebase', '--onto -s --strategy -X --strategy-option -x --exec'],
  ['clean', '-e --exclude'],
  ['update-ref', '-m'],
  ['stash', '-m --message'],
  ['commit', '-m --message -F --file -C -c --author --date --fixup --squash --trailer'],
  ['clone', '-b --branch --depth -o --origin -c --config -j --jobs --reference --filter'],
  ['worktree', '-b -B --reason'],
]);

/** Undefined for a call that only asks for help. */
export function readGitCommand({ args, cwd, stdin, variables }: Invocation): GitCommand | undefined {
  const global = parseArguments(args, { valued: GLOBAL_OPTIONS, inOrder: true });
  const [subcommand = '', ...rest] = global.operands;
  const given = parseArguments(rest, { valued: VALUED_OPTIONS.get(subcommand) });
  if (global.has('--help') || given.has('--help', '-h')) return undefined;
  const folder = [...global.values('-C'), ...global.values('--work-tree')].reduce(locate, cwd);
  const hasGitDir = global.has('--git-dir') || variables.has('GIT_DIR');
  return { ...given, subcommand, cwd: resolve(folder), settings: global.values('-c'), hasGitDir, stdin };
}

/** The real folder and work tree of a command. Undefined where it has none, or one that an earlier command creates. */
export function locationOf(
  { cwd, hasGitDir }: GitCommand,
  state: CommandLineState,
): { cwd: string; top: string } | 'unknown' | undefined {
  const real = realPath(followLinks(cwd));
  if (state.checkouts.some((folder) => isInside(folder, real) && !isFolder(`${folder}/.git`))) return undefined;
  if (!isKnown(cwd)) return 'unknown';
  const top = workTreeOf(real);
  if (top) return { cwd: real, top };
  return hasGitDir ? 'unknown' : undefined;
}
