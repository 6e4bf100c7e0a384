import { parseArguments } from './arguments.ts';
import type { Remote } from './scope.ts';
import { WRAPPERS, type Wrapper } from './wrapper-table.ts';

export interface Wrapped {
  words: string[];
  folder?: string;
  /** `NAME=value` words. */
  assignments: string[];
  remote?: Remote;
}

function shellRunning(script: string | undefined): string[] {
  return script === undefined ? ['sh'] : ['sh', '-c', script];
}

function names(list = ''): string[] {
  return list.split(' ');
}

function valuedOptions({ valued, folder, script }: Wrapper): string {
  return [valued, folder, script].join(' ');
}

function unwrapWith(wrapper: Wrapper, args: string[]): Wrapped {
  const { after, skips = 0, remote } = wrapper;
  const marker = after ? args.findIndex((word) => names(after).includes(word)) : -1;
  const own = marker < 0 ? args : args.slice(0, marker);
  const given = parseArguments(own, { valued: valuedOptions(wrapper), inOrder: !after });
  const rest = after ? args.slice(own.length + 1) : given.operands.slice(skips);
  const start = rest.findIndex((word) => !/^(--?$|\w+=)/.test(word));
  const command = start < 0 ? [] : rest.slice(start);
  const script = given.values(...names(wrapper.script));

  let words = command;
  if (given.has(...names(wrapper.inert)) || names(wrapper.own).includes(command[0] ?? '-')) words = [];
  else if (script.length > 0 || wrapper.joins) words = shellRunning([...script, ...command].join(' '));
  // flock takes its script after the lock file.
  else if (command[0] === '-c') words = shellRunning(command[1]);
  else if (command.length === 0 && given.has(...names(wrapper.shell))) words = shellRunning(undefined);
  const folder = given.values(...names(wrapper.folder)).at(-1);
  return { words, folder, assignments: rest.slice(0, Math.max(start, 0)), remote };
}

/** The arguments less the subcommands, between which options may stand. Undefined if it has other subcommands. */
function without(subcommands: string[], args: string[], wrapper: Wrapper): string[] | undefined {
  const [first, ...others] = subcommands;
  if (first === undefined) return args;
  const valued = `${valuedOptions(wrapper)} -n --namespace --context`;
  const [found, ...following] = parseArguments(args, { valued, inOrder: true }).operands;
  const rest = found === first ? without(others, following, wrapper) : undefined;
  return rest && [...args.slice(0, args.length - following.length - 1), ...rest];
}

/** The command that a program such as `sudo` runs; undefined for any other program. */
export function unwrap(program: string, args: string[]): Wrapped | undefined {
  if (program === 'su') {
    const [script] = parseArguments(args, { valued: '-c --command' }).values('-c', '--command');
    return { words: shellRunning(script), assignments: [] };
  }
  for (const [list, wrapper] of WRAPPERS) {
    if (!list.includes(program)) continue;
    for (const [name, ...subcommands] of list.split(',').map(names)) {
      const rest = name === program ? without(subcommands, args, wrapper) : undefined;
      if (rest) return unwrapWith(wrapper, rest);
    }
  }
  return undefined;
}
