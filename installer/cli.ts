import { type Command, CommanderError } from 'commander';
import { defineProgram } from './commands/definitions.ts';
import { type Context, type Installation, readContext } from './context.ts';
import { Cancelled, EXIT, explained, Refusal, UsageError } from './errors.ts';
import { printRefusal } from './ui/text.ts';

/** After a usage error, names what would have been accepted. */
function listValidNames(program: Command): void {
  for (const command of program.commands) {
    const flags = [...command.options.map((option) => option.long), '--help'];
    command.showHelpAfterError(`Flags of ${command.name()}: ${flags.join(', ')}`);
  }
  // An unknown command would otherwise be taken for an argument of the default one.
  program.hook('preSubcommand', (_program, command) => {
    const [word] = program.args;
    if (word === undefined || word.startsWith('-') || word === command.name()) return;
    const names = program.commands.map((one) => one.name()).join(', ');
    throw new UsageError(`there is no command named "${word}"`, `The commands are ${names}.`);
  });
}

function reportFailure(context: Context, failure: unknown): number {
  if (failure instanceof CommanderError) return failure.exitCode === 0 ? EXIT.ok : EXIT.usage;
  if (failure instanceof Cancelled) {
    context.printError('Cancelled. Nothing was changed.');
    return EXIT.cancelled;
  }
  const error = explained(failure);
  if (!(error instanceof Refusal)) {
    context.printError(`This is a bug in dotrig:\n${error instanceof Error ? error.stack : String(error)}`);
    return EXIT.problems;
  }
  printRefusal(context, error);
  return error instanceof UsageError ? EXIT.usage : EXIT.problems;
}

export async function main(installation: Installation): Promise<void> {
  const context = readContext(installation);
  const program = defineProgram(async (load, command) => {
    const { run } = await load();
    process.exitCode = await run(context, command.opts() as never, command.args);
  });
  listValidNames(program);
  for (const command of [program, ...program.commands]) {
    command.configureOutput({ writeOut: (text) => context.print(text.replace(/\n$/, '')) });
  }
  try {
    await program.parseAsync();
  } catch (failure) {
    process.exitCode = reportFailure(context, failure);
  }
}
