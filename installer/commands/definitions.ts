import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { APPROVAL_POLICIES, SANDBOX_MODES } from '../clients/codex/modes.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { UsageError } from '../errors.ts';
import { UNSET } from '../parts.ts';

/** A command's file exports it as `run`: options and arguments in, exit code out. */
type Handler = (context: Context, options: never, operands: string[]) => number | Promise<number>;
type Loader = () => Promise<{ run: Handler }>;

function list(value: string, earlier: string[] = []): string[] {
  const names = value.split(',').flatMap((name) => name.trim() || []);
  if (names.length === 0) throw new InvalidArgumentError('Give at least one name.');
  return [...earlier, ...names];
}

function clientList(value: string, earlier: ClientId[] = []): ClientId[] {
  const names = list(value, earlier);
  if (names.every((name) => CLIENT_IDS.some((id) => id === name))) return CLIENT_IDS.filter((id) => names.includes(id));
  throw new InvalidArgumentError(`The clients are ${CLIENT_IDS.join(', ')}.`);
}

function count(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

/** Where the name was forgotten, the next flag would be taken for it. */
function fileName(value: string): string {
  if (value === '' || value.startsWith('-')) throw new InvalidArgumentError('Give the name of a file.');
  return value;
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** A second kit would silently take the first one's place. */
function oneKit(value: string | undefined, earlier: string | false | undefined): string | false {
  if (earlier !== undefined) throw new UsageError('dotrig takes one kit at a time', 'Give --from or --no-from once.');
  return value ?? false;
}

function clientsOption(description: string): Option {
  return new Option('--client <names>', description).choices(CLIENT_IDS).argParser(clientList);
}

/** Arguments for each command's help. One that names dotrig itself is a whole line. */
const EXAMPLES = {
  install: ['--dry-run', '--yes --client claude --skip hooks/notify', '--yes --from ~/dotfiles', '--reset env.EDITOR'],
  status: ['', '--diff', '--json'],
  uninstall: ['--dry-run', '--yes --purge'],
  undo: ['--dry-run', '--list', '3 --yes'],
  disable: ['hooks/notify', 'agents/debugger commands --client codex'],
  enable: ['hooks/notify', 'agents --yes'],
  doctor: ['', '--fix --dry-run', '--project --strict', '--project --format github --baseline known.json', '--live'],
  explain: ['model', 'sandbox_mode --client codex', "'Bash(git push origin main && ls)'", "'Read(~/.ssh/config)'"],
  memory: ['', 'packages/api --client codex', '--read src/app.ts'],
  run: ['', '--pin -- -p "fix the failing test"', '--dry-run'],
  bootstrap: ['--dry-run', '~/work/app --yes', '--check'],
  adopt: ['~/agent-kit', '~/dotfiles --dry-run', '--yes --only settings/model', '--share --only skills'],
  add: ['anthropics/skills --list', 'anthropics/skills --yes --only skills/pdf', '~/team-kit --name team'],
  remove: ['skills', 'team --dry-run'],
  update: ['--dry-run', 'skills --yes'],
  completion: [
    'eval "$(dotrig completion bash)"   # in ~/.bashrc',
    'eval "$(dotrig completion zsh)"    # in ~/.zshrc',
    'dotrig completion fish | source    # in ~/.config/fish/config.fish',
  ],
};

/** The whole command line as data. Handlers load on demand, which keeps `--help` fast. */
export function defineProgram(dispatch: (load: Loader, command: Command) => Promise<void>): Command {
  const program = new Command('dotrig')
    .description('Set up Claude Code and Codex, prove that the set-up works, and take it back.')
    .version(manifest.version)
    .exitOverride()
    .addHelpText('after', '\nExamples:\n  dotrig              set up this machine\n  dotrig doctor --help');

  const define = (name: keyof typeof EXAMPLES, summary: string, load: Loader): Command => {
    const command = program.command(name, { isDefault: name === 'install' }).description(summary);
    const lines = EXAMPLES[name].map((line) => (line.includes('dotrig ') ? line : `dotrig ${name} ${line}`));
    const shown = lines.map((line) => `  ${line}`.trimEnd()).join('\n');
    return command.addHelpText('after', `\nExamples:\n${shown}`).action(() => dispatch(load, command));
  };
  const defineWriter: typeof define = (...definition) =>
    define(...definition)
      .option('-n, --dry-run', 'show the plan with diffs and change nothing')
      .option('-y, --yes', 'apply the plan without asking');

  defineWriter('install', 'set up this machine (the default command)', () => import('./install.ts'))
    .addOption(clientsOption('clients to set up, comma-separated'))
    .option('--only <parts>', 'parts or items to have, such as hooks,agents/debugger; "all" resets', list)
    .option('--skip <parts>', 'all the parts or items to leave out; `disable` adds one', list)
    .addOption(new Option('--on-conflict <choice>', 'when a file is yours; default keep').choices(['keep', 'replace']))
    .option('--reset <names>', 'give settings or items back to the kit, such as model', list)
    .option('--copy', 'copy files instead of linking them')
    .option('--no-copy', 'go back to links')
    .option('--from <dir|url>', 'your own kit, laid over the built-in one', oneKit)
    .option('--no-from', 'stop using your own kit', oneKit)
    .option('--ref <name>', 'branch, tag or commit of a --from URL')
    .option('--builtin', 'bring the built-in kit back')
    .option('--no-builtin', 'leave the built-in kit out')
    .option('--output-style <name>', "select one of Claude Code's output styles")
    .option('--codex-model <name>', "Codex's model")
    .addOption(new Option('--codex-sandbox <mode>', "Codex's sandbox").choices([...SANDBOX_MODES, UNSET]))
    .addOption(new Option('--codex-approval <policy>', 'when Codex asks').choices([...APPROVAL_POLICIES, UNSET]));

  define('status', 'show what is installed, edited, missing or out of date', () => import('./status.ts'))
    .addOption(clientsOption('clients to report on'))
    .option('--diff', 'show where this machine differs from its kit, with both values')
    .option('--json', 'print one JSON document');

  defineWriter('uninstall', 'remove what dotrig added', () => import('./uninstall.ts'))
    .addOption(clientsOption('clients to remove it from'))
    .option('--purge', "also remove dotrig's records and backups");

  defineWriter('undo', 'take back a change of any command', () => import('./undo.ts'))
    .argument('[id]', 'the change, as --list numbers it; default the latest')
    .option('--list', 'list the changes, the newest first')
    .option('--json', 'with --list, print one JSON document');

  defineWriter('disable', 'switch parts or items off', () => import('./disable.ts'))
    .argument('<parts...>', 'such as hooks/notify or agents')
    .addOption(clientsOption('clients to change; default all that are set up'));

  defineWriter('enable', 'switch parts or items on again', () => import('./enable.ts'))
    .argument('<parts...>', 'such as hooks/notify or agents')
    .addOption(clientsOption('clients to change; default all that are set up'));

  defineWriter('doctor', 'find what the clients ignore in silence', () => import('./doctor.ts'))
    .argument('[dir]', 'the project to check; default here')
    .option('--fix', 'repair what has one right answer')
    .option('--strict', 'exit 1 on warnings too')
    .option('--project', 'leave home out, for CI')
    .option('--live', 'start the real clients offline and report what they did')
    .option('--timeout <seconds>', 'time limit for each client under --live', count)
    .addOption(
      new Option('--format <name>', 'how to report; default text').choices(['text', 'json', 'github', 'sarif']),
    )
    .option('--baseline <file>', 'report only findings that this file lacks', fileName)
    .option('--write-baseline <file>', "record today's findings in this file", fileName)
    .option('--json', 'print one JSON document');

  define('explain', 'show which file sets a key, or which rule decides a call', () => import('./explain.ts'))
    .argument('<key|call>', "a setting such as permissions.defaultMode, or a call such as 'Bash(npm test)'")
    .addOption(new Option('--client <name>', 'one client only').choices(CLIENT_IDS))
    .option('--json', 'print one JSON document');

  define('memory', 'show which instruction files load, and the budget', () => import('./memory.ts'))
    .argument('[dir]', 'where the client starts; default here')
    .addOption(new Option('--client <name>', 'one client only').choices(CLIENT_IDS))
    .option('--read <file>', 'show what touching this file adds')
    .option('--max-dirs <count>', 'folders that the budget allows', count)
    .option('--max-bytes <count>', 'bytes that the budget allows', count)
    .option('--json', 'print one JSON document');

  define('run', 'start Claude Code with nested memory loaded', () => import('./run.ts'))
    .usage('[options] -- [args...]')
    .argument('[args...]', 'passed to Claude Code')
    .option('--pin', "take a repository's instructions, but not its settings or hooks")
    .option('--repo <dir>', 'a further repository in the workspace; repeatable', repeated)
    .option('-n, --dry-run', 'print the launch and start nothing')
    .option('--json', 'with --dry-run, print one JSON document');

  defineWriter('bootstrap', 'set up a project for both clients', () => import('./bootstrap.ts'))
    .argument('[dir]', 'the project; default here')
    .option('--check', 'write nothing; exit 1 if the two clients have drifted apart')
    .option('--json', 'with --check, print one JSON document')
    .option('--packages', 'also give each package a short file of its commands')
    .option('--copy', 'write copies, for checkouts without links')
    .option('--no-copy', 'go back to links');

  defineWriter('adopt', "turn this machine's set-up into your own kit", () => import('./adopt.ts'))
    .argument('[dir]', 'the kit: a new folder or your dotfiles; default the kit in use')
    .addOption(clientsOption('clients to adopt from'))
    .option('--only <parts>', 'parts or items to adopt', list)
    .option('--skip <parts>', 'parts or items to leave behind', list)
    .option('--share', 'give Codex what only Claude Code has');

  defineWriter('add', "take skills, plugins or a team's kit from a source, pinned", () => import('./add.ts'))
    .argument('<source>', "a folder, a git URL or GitHub's owner/repo")
    .option('--list', 'print what it offers and change nothing')
    .option('--json', 'with --list, print one JSON document')
    .option('--only <parts>', 'all the parts or items to take, such as skills/pdf', list)
    .option('--skip <parts>', 'all the parts or items to leave out', list)
    .option('--ref <name>', 'branch, tag or commit to follow')
    .option('--path <folder>', 'the folder in the source to read')
    .option('--name <name>', 'what to call it; default the last part of its address')
    .addOption(clientsOption('clients that get it; default all that are set up'));

  defineWriter('remove', 'drop a source and all that it brought', () => import('./remove.ts')).argument(
    '<name>',
    'the source, as `status` names it',
  );

  defineWriter('update', 'move your kit and your sources to their newest commits', () => import('./update.ts'))
    .argument('[name]', 'one source; default your kit and every source')
    .option('--force', 'follow a source whose history was rewritten, or that has lost all that you take');

  const completion: Loader = async () => ({ run: (await import('./completion.ts')).completionOf(program) });
  const shell = new Argument('<shell>').choices(['bash', 'zsh', 'fish']);
  define('completion', 'print a shell completion script', completion).addArgument(shell);

  return program;
}
