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

/** Without this check, a forgotten file name would swallow the next flag. */
function fileName(value: string): string {
  if (value === '' || value.startsWith('-')) throw new InvalidArgumentError('Give the name of a file.');
  return value;
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Commander would silently keep only the last --from. */
function oneKit(value: string | undefined, earlier: string | false | undefined): string | false {
  if (earlier !== undefined) throw new UsageError('dotrig takes one kit at a time', 'Give --from or --no-from once.');
  return value ?? false;
}

function clientsOption(description: string): Option {
  return new Option('--client <names>', description).choices(CLIENT_IDS).argParser(clientList);
}

/** The arguments of each example. An entry that contains "dotrig " is printed as it is. */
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

const JSON_HELP = 'print the report as JSON';

const FIRST_STEPS = `
New here? \`dotrig\` sets this machine up, and asks before it writes anything.
\`dotrig COMMAND --help\` shows a command's flags, with examples.`;

function switchTo(isOn: boolean): Loader {
  return async () => ({ run: (await import('./switch.ts')).switchTo(isOn) });
}

/** The whole command line as data. Handlers load on demand, which keeps `--help` fast. */
export function defineProgram(dispatch: (load: Loader, command: Command) => Promise<void>): Command {
  const program = new Command('dotrig')
    .usage('[command] [options]')
    .description('Set up Claude Code and Codex, check the set-up, and undo any change.')
    .version(manifest.version, '-V, --version', "print dotrig's version")
    .helpOption('-h, --help', 'print this help')
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride()
    .addHelpText('after', FIRST_STEPS);

  const define = (name: keyof typeof EXAMPLES, summary: string, load: Loader): Command => {
    const command = program.command(name, { isDefault: name === 'install' }).summary(summary);
    const lines = EXAMPLES[name].map((line) => (line.includes('dotrig ') ? line : `dotrig ${name} ${line}`));
    const shown = lines.map((line) => `  ${line}`.trimEnd()).join('\n');
    return command.addHelpText('after', `\nExamples:\n${shown}`).action(() => dispatch(load, command));
  };
  const defineWriter: typeof define = (...definition) =>
    define(...definition)
      .option('-n, --dry-run', 'show the plan with diffs, and change nothing')
      .option('-y, --yes', 'apply the plan without asking');

  program.commandsGroup('Set up this machine:');

  defineWriter('install', 'install a kit for both clients (the default command)', () => import('./install.ts'))
    .description(
      'Install a kit of instructions, agents, skills, hooks and settings for Claude Code and Codex. On a terminal, a wizard asks what the flags leave open. dotrig remembers your choices for the next run.',
    )
    .addOption(clientsOption('set up only these clients'))
    .optionsGroup('What to install:')
    .option('--from <dir|url>', 'also install your own kit or dotfiles', oneKit)
    .option('--ref <name>', 'the branch, tag or commit of a --from URL')
    .option('--no-from', 'stop using your own kit', oneKit)
    .option('--builtin', 'include the built-in kit again')
    .option('--no-builtin', 'leave the built-in kit out')
    .option(
      '--only <items>',
      'install only these parts or items, such as hooks,agents/debugger; "all" clears the choice',
      list,
    )
    .option('--skip <items>', 'leave out exactly these parts or items; to leave out one more, use `disable`', list)
    .option('--copy', 'copy files instead of linking them')
    .option('--no-copy', 'go back to links')
    .optionsGroup('Where you have your own version:')
    .addOption(
      new Option(
        '--on-conflict <choice>',
        'what to do with a file of yours that the kit also has; default: keep',
      ).choices(['keep', 'replace']),
    )
    .option('--reset <names>', "take the kit's version of these settings or items", list)
    .optionsGroup('Client settings:')
    .option('--output-style <name>', 'select an output style in Claude Code')
    .option('--codex-model <name>', "set Codex's model")
    .addOption(new Option('--codex-sandbox <mode>', "set Codex's sandbox").choices([...SANDBOX_MODES, UNSET]))
    .addOption(new Option('--codex-approval <policy>', 'set when Codex asks').choices([...APPROVAL_POLICIES, UNSET]));

  define('status', 'show what is installed, edited, missing or out of date', () => import('./status.ts'))
    .description(
      'Show what is installed, edited, missing or out of date. Exits 1 if `dotrig install` would change something.',
    )
    .addOption(clientsOption('report only on these clients'))
    .option('--diff', 'show each difference between this machine and its kit')
    .option('--json', JSON_HELP);

  defineWriter('disable', 'switch off a hook, an agent or another item', switchTo(false))
    .description('Switch parts or items off, and keep the rest of your choice.')
    .argument('<parts|items...>', 'parts or items, such as agents or hooks/notify')
    .addOption(clientsOption('change only these clients'));

  defineWriter('enable', 'switch an item on again', switchTo(true))
    .description('Switch parts or items on again, also those that you deleted by hand.')
    .argument('<parts|items...>', 'parts or items, such as agents or hooks/notify')
    .addOption(clientsOption('change only these clients'));

  program.commandsGroup('Share between people and machines:');

  defineWriter('add', "install skills, plugins or a team's kit from a repository", () => import('./add.ts'))
    .description(
      "Install skills, plugins or a team's kit from a source: somebody else's repository or folder. A repository stays pinned to one commit until you run `dotrig update`.",
    )
    .argument('<source>', "a folder, a git URL or GitHub's owner/repo")
    .option('--list', "list the source's items, and change nothing")
    .option('--json', 'with --list, print the list as JSON')
    .option('--only <items>', 'take only these parts or items, such as skills/pdf', list)
    .option('--skip <items>', 'leave out these parts or items', list)
    .option('--ref <name>', 'the branch, tag or commit to follow')
    .option('--path <folder>', 'read only this folder of the source')
    .option('--name <name>', "the source's name; default: the last part of its address")
    .addOption(clientsOption('install it only for these clients'));

  defineWriter('remove', 'remove a source that you added, with its items', () => import('./remove.ts'))
    .description('Remove a source that you added, with all the items that came from it.')
    .argument('<name>', "the source's name or address, as `dotrig status` shows them");

  defineWriter('update', 'move your kit and your sources to their newest commits', () => import('./update.ts'))
    .description(
      'Move your kit and your sources to their newest commits, and install the result. This does not update dotrig itself.',
    )
    .argument('[name]', 'update only the source with this name or address')
    .option('--force', "update even if a source's history was rewritten, or all the items that you use are gone");

  defineWriter('adopt', 'save your set-up as a kit for your other machines', () => import('./adopt.ts'))
    .description(
      "Save this machine's set-up in a kit of your own. Commit and push the kit, then run `dotrig install --from URL` on your other machines.",
    )
    .argument('[dir]', 'a new folder or your dotfiles; default: the kit in use')
    .addOption(clientsOption('adopt only from these clients'))
    .option('--only <items>', 'adopt only these parts or items', list)
    .option('--skip <items>', 'keep these parts or items out of the kit', list)
    .option('--share', "also give Claude Code's items to Codex");

  program.commandsGroup('Work in a project:');

  defineWriter(
    'bootstrap',
    "give both clients a project's instructions, skills and servers",
    () => import('./bootstrap.ts'),
  )
    .description('Give Claude Code and Codex the same instructions, skills, agents and MCP servers in a project.')
    .argument('[dir]', 'the project; default: the current folder, or with --check the nearest one that is set up')
    .option('--check', 'write nothing, and exit 1 if the two clients differ')
    .option('--json', 'with --check, print the report as JSON')
    .option('--packages', 'also write a short file of commands in each package')
    .option('--copy', 'write copies, for checkouts that cannot hold links')
    .option('--no-copy', 'go back to links');

  define('run', "start Claude Code with the subfolders' instructions loaded", () => import('./run.ts'))
    .usage('[options] -- [args...]')
    .description(
      "Start Claude Code with the instruction files of this project's subfolders already loaded. By itself, Claude Code loads them only when it touches a file there.",
    )
    .argument('[args...]', 'arguments for Claude Code')
    .option('--pin', "load the project's instructions, but not its settings or hooks")
    .option('--repo <dir>', 'also load this repository in the workspace; repeatable', repeated)
    .option('-n, --dry-run', 'print the command line, and start nothing')
    .option('--json', 'with --dry-run, print the command line as JSON');

  program.commandsGroup('Find out what is wrong:');

  defineWriter('doctor', 'find settings and files that the clients silently ignore', () => import('./doctor.ts'))
    .description(
      'Find the settings and files that Claude Code or Codex silently ignores, in your home and in a project. Exits 1 if there is an error.',
    )
    .argument('[dir]', 'the project to check; default: the current folder')
    .option('--fix', 'repair the problems that have only one solution')
    .option('--live', 'start the real clients offline, and report what they load')
    .option('--timeout <seconds>', 'with --live, the time limit for each client', count)
    .option('--json', JSON_HELP)
    .optionsGroup('For CI:')
    .option('--project', 'check only the project, not your home')
    .option('--strict', 'exit 1 on warnings too')
    .addOption(
      new Option('--format <name>', "the report's format; default: text").choices(['text', 'json', 'github', 'sarif']),
    )
    .option('--baseline <file>', 'hide the findings that this file lists', fileName)
    .option('--write-baseline <file>', 'list the current findings in this file', fileName);

  define('explain', 'show which file sets a value, or why a client asked', () => import('./explain.ts'))
    .description('Show which file sets a value, or which rule makes a client run, ask about or refuse a tool call.')
    .argument('<key|call>', "a setting such as model, or a call such as 'Bash(npm test)'")
    .addOption(new Option('--client <name>', 'explain only this client').choices(CLIENT_IDS))
    .option('--json', JSON_HELP);

  define('memory', 'show the instructions and skills that load, and their size', () => import('./memory.ts'))
    .description(
      "Show the instruction files, skills and agents that each client loads, and their size. Exits 1 if the instruction files in subfolders exceed dotrig's budget.",
    )
    .argument('[dir]', 'where the client starts; default: the current folder')
    .addOption(new Option('--client <name>', 'report only on this client').choices(CLIENT_IDS))
    .option('--read <file>', 'show what Claude Code loads when it reads this file')
    .option('--max-dirs <count>', 'the budget: how many subfolders may have instructions', count)
    .option('--max-bytes <count>', 'the budget: how large their instructions may be in all', count)
    .option('--json', JSON_HELP);

  program.commandsGroup('Take changes back:');

  defineWriter('undo', 'take back the latest change, or an older one', () => import('./undo.ts'))
    .description(
      "Take back a change that dotrig made. An older change can be undone unless a later one changed the same files or the same client's set-up.",
    )
    .argument('[id]', "the change's number in --list; default: the latest change")
    .option('--list', 'list the changes, newest first')
    .option('--json', 'with --list, print the list as JSON');

  defineWriter('uninstall', 'remove what dotrig installed, and keep your own files', () => import('./uninstall.ts'))
    .description('Remove what dotrig installed on this machine. Your own files and your later edits stay.')
    .addOption(clientsOption('uninstall only from these clients'))
    .option('--purge', "also delete dotrig's records, backups and clones");

  program.commandsGroup('Shell and help:');

  const completion: Loader = async () => ({ run: (await import('./completion.ts')).completionOf(program) });
  define('completion', 'print a Tab completion script for bash, zsh or fish', completion)
    .description('Print a script that makes Tab complete commands, flags, sources, items and change numbers.')
    .addArgument(new Argument('<shell>', 'your shell').choices(['bash', 'zsh', 'fish']));

  // The completion scripts call this when the user presses Tab.
  const names = program.command('completion-names', { hidden: true }).argument('<kind>');
  names.action(() => dispatch(() => import('./completion-names.ts'), names));

  return program.helpCommand('help [command]', "print a command's help");
}
