import type { Argument, Command, Option } from 'commander';
import type { Context } from '../context.ts';
import { EXIT } from '../errors.ts';
import { PART_NAMES } from '../parts.ts';
import { bashScript } from '../ui/completion/bash.ts';
import { fishScript } from '../ui/completion/fish.ts';
import type { CommandSpec, Flag, ProgramSpec, Takes } from '../ui/completion/spec.ts';
import { zshScript } from '../ui/completion/zsh.ts';

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

/** The placeholder in the help text says what a value is: `<dir>`, `<file>`, or a list of `<names>` or `<parts>`. */
function takes(placeholder: string, choices: readonly string[] | undefined): Takes {
  if (choices) return { kind: placeholder === 'names' ? 'list' : 'choice', words: choices };
  if (placeholder === 'parts') return { kind: 'list', words: PART_NAMES };
  return { kind: placeholder === 'dir' || placeholder === 'file' ? placeholder : 'text' };
}

function flagOf({ flags, short, long, description, argChoices }: Option): Flag {
  const placeholder = /<(\w+)/.exec(flags)?.[1];
  const names = [short, long].filter((name) => name !== undefined);
  return { names, description, value: placeholder === undefined ? undefined : takes(placeholder, argChoices) };
}

function operandOf(argument: Argument | undefined): Takes {
  return takes(argument?.name() ?? '', argument?.argChoices);
}

function specOf(command: Command): CommandSpec {
  return {
    name: command.name(),
    description: command.description(),
    flags: command.createHelp().visibleOptions(command).map(flagOf),
    operand: operandOf(command.registeredArguments[0]),
  };
}

function programSpec(program: Command): ProgramSpec {
  const commands = program.commands.map(specOf);
  const ownFlags = program.options.map(flagOf);
  const defaultFlags = commands.find(({ name }) => name === 'install')?.flags ?? [];
  return { commands, flags: [...defaultFlags, ...ownFlags] };
}

export function completionOf(program: Command): (context: Context, options: never, operands: string[]) => number {
  return (context, _options, [shell]) => {
    context.print(SCRIPTS[shell as keyof typeof SCRIPTS](programSpec(program)));
    return EXIT.ok;
  };
}
