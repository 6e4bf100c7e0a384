import { parseArguments } from './arguments.ts';

/** How a program takes the command that it runs. Each list of options is written as in `'-u --user'`. */
interface Wrapper {
  valued?: string;
  /** Operands of its own that come before the command, such as a duration. */
  skips?: number;
  /** Options that name the folder to run in. */
  folder?: string;
  /** Options whose value is a shell script. */
  script?: string;
  /** Options with which it only looks the command up. */
  inert?: string;
  /** Options with which it starts a shell when given no command. */
  shell?: string;
  /** It joins the words and hands them to a shell. */
  joins?: true;
}

export interface Wrapped {
  words: string[];
  folder: string | undefined;
  /** `NAME=value` words. */
  assignments: string[];
}

const PLAIN = 'builtin nohup setsid unbuffer busybox noglob nocorrect chronic eatmydata proxychains torsocks cross-env';
const RUNNERS = 'uv run,poetry run,pipenv run,pdm run,bundle exec,pnpm exec,pnpm dlx,yarn exec,yarn dlx,npm exec';

const WRAPPERS = new Map<string, Wrapper>([
  ...[...PLAIN.split(' '), ...RUNNERS.split(',')].map((name): [string, Wrapper] => [name, {}]),
  [
    'sudo',
    {
      valued: '-u --user -g --group -h --host -p --prompt -C --close-from -R --chroot -r --role -t --type -T -U',
      folder: '-D --chdir',
      inert: '-l --list',
      shell: '-s --shell -i --login',
    },
  ],
  ['doas', { valued: '-u -C', shell: '-s' }],
  ['pkexec', { valued: '--user' }],
  ['env', { valued: '-u --unset -P', folder: '-C --chdir', script: '-S --split-string' }],
  ['command', { inert: '-v -V' }],
  ['exec', { valued: '-a' }],
  ['time', { valued: '-f --format -o --output' }],
  ['timeout', { valued: '-s --signal -k --kill-after', skips: 1 }],
  ['nice', { valued: '-n --adjustment' }],
  ['ionice', { valued: '-c --class -n --classdata' }],
  ['stdbuf', { valued: '-i -o -e' }],
  ['caffeinate', { valued: '-t -w' }],
  ['taskset', { skips: 1 }],
  ['strace', { valued: '-o -e -s' }],
  ['flock', { valued: '-w --timeout -E', skips: 1 }],
  ['watch', { valued: '-n --interval', joins: true }],
  ['npx', { valued: '-p --package', script: '-c --call' }],
  ['bunx', { valued: '-p --package' }],
  ['dotenv', { valued: '-e -f' }],
  ['direnv exec', { skips: 1 }],
]);

function shellRunning(script: string | undefined): string[] {
  return script === undefined ? ['sh'] : ['sh', '-c', script];
}

function unwrapWith(wrapper: Wrapper, args: string[]): Wrapped {
  const names = (list = ''): string[] => list.split(' ');
  const valued = [wrapper.valued, wrapper.folder, wrapper.script].join(' ');
  const given = parseArguments(args, { valued, inOrder: true });
  const rest = given.operands.slice(wrapper.skips ?? 0);
  const start = rest.findIndex((word) => word !== '-' && !/^\w+=/.test(word));
  const command = start < 0 ? [] : rest.slice(start);
  const script = given.values(...names(wrapper.script));

  let words = command;
  if (given.has(...names(wrapper.inert))) words = [];
  else if (script.length > 0 || wrapper.joins) words = shellRunning([...script, ...command].join(' '));
  // flock takes its script after the lock file.
  else if (command[0] === '-c') words = shellRunning(command[1]);
  else if (command.length === 0 && given.has(...names(wrapper.shell))) words = shellRunning(undefined);
  return {
    words,
    folder: given.values(...names(wrapper.folder)).at(-1),
    assignments: rest.slice(0, Math.max(start, 0)),
  };
}

/** The command that a program such as `sudo` runs; undefined for any other program. */
export function unwrap(program: string, args: string[]): Wrapped | undefined {
  if (program === 'su') {
    const [script] = parseArguments(args, { valued: '-c --command' }).values('-c', '--command');
    return { words: shellRunning(script), folder: undefined, assignments: [] };
  }
  const withSubcommand = WRAPPERS.get(`${program} ${args[0]}`);
  if (withSubcommand) return unwrapWith(withSubcommand, args.slice(1));
  const wrapper = WRAPPERS.get(program);
  return wrapper && unwrapWith(wrapper, args);
}
