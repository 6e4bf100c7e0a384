import { resolve } from 'node:path';
import { type Arguments, parseArguments } from '../shell/arguments.ts';
import { locate } from '../shell/marks.ts';
import type { Invocation } from '../shell/scope.ts';

export interface GitCommand extends Arguments {
  subcommand: string;
  /** After `-C` and `--work-tree`. */
  cwd: string;
  /** The `-c name=value` settings. */
  settings: string[];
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
]);

/** Undefined for a call that only asks for help. */
export function readGitCommand({ args, cwd }: Invocation): GitCommand | undefined {
  const global = parseArguments(args, { valued: GLOBAL_OPTIONS, inOrder: true });
  const [subcommand = '', ...rest] = global.operands;
  const given = parseArguments(rest, { valued: VALUED_OPTIONS.get(subcommand) });
  if (global.has('--help') || given.has('--help', '-h')) return undefined;
  const folder = [...global.values('-C'), ...global.values('--work-tree')].reduce(locate, cwd);
  return { ...given, subcommand, cwd: resolve(folder), settings: global.values('-c') };
}
