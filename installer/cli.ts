import { type Command, CommanderError } from 'commander';
import { defineProgram } from './commands/definitions.ts';
import { type Context, type Installation, readContext } from './context.ts';
import { Cancelled, EXIT, explained, Refusal, UsageError } from './errors.ts';
import { printRefusal } from './ui/text.ts';

/** Commander would take an unknown command for an argument of the default command. */
function refuseUnknownCommands(program: Command): void {
  program.hook('preSubcommand', (_program, command) => {
    const [word] = program.args;
    if (word === undefined || word.startsWith('-') || word === command.name()) return;
    const names = program
      .createHelp()
      .visibleCommands(program)
      .map((one) => one.name());
    throw new UsageError(`there is no command named "${word}"`, `The commands are ${names.join(', ')}.`);
  });
}

/** Commander's own errors get the same form as dotrig's: the problem, then a next step. */
function asUsageError(command: Command, { code, message }: CommanderError): UsageError {
  const [problem = '', suggestion] = message.replace(/^error: /, '').split(/\n\((?=Did you mean)/);
  const flags = command.options.map((option) => option.long).join(', ');
  const next = [
    suggestion?.replace(/\)$/, ''),
    code === 'commander.unknownOption' && flags !== '' && `The flags of ${command.name()} are ${flags}.`,
    `\`dotrig ${command.name()} --help\` has examples.`,
  ];
  return new UsageError(problem, next.filter(Boolean).join(' '));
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
  refuseUnknownCommands(program);
  const output = { writeOut: (text: string) => context.print(text.replace(/\n$/, '')) };
  program.configureOutput(output);
  for (const command of program.commands) {
    command.configureOutput({ ...output, writeErr: () => {} }).exitOverride((error) => {
      throw error.exitCode === 0 ? error : asUsageError(command, error);
    });
  }
  try {
    await program.parseAsync();
  } catch (failure) {
    process.exitCode = reportFailure(context, failure);
  }
}
