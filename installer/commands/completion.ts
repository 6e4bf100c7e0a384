import type { Command, Option } from 'commander';
import type { Context } from '../context.ts';
import { EXIT } from '../errors.ts';
import { PART_NAMES } from '../parts.ts';
import { bashScript } from '../ui/completion/bash.ts';
import { fishScript } from '../ui/completion/fish.ts';
import type { CommandSpec, Flag, ProgramSpec, Takes } from '../ui/completion/spec.ts';
import { zshScript } from '../ui/completion/zsh.ts';

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

/** By command for its argument, and by command and flag for a flag's value. */
const VALUES: Record<string, Takes> = {
  'install --only': { kind: 'list', words: 'items' },
  'install --skip': { kind: 'list', words: 'items' },
  'install --reset': { kind: 'list', words: 'resets' },
  disable: { kind: 'choice', words: 'items' },
  enable: { kind: 'choice', words: 'items' },
  add: { kind: 'dir' },
  // Listing the items of a new source would fetch it.
  'add --only': { kind: 'list', words: PART_NAMES },
  'add --skip': { kind: 'list', words: PART_NAMES },
  remove: { kind: 'choice', words: 'sources' },
  update: { kind: 'choice', words: 'sources' },
  'adopt --only': { kind: 'list', words: 'adoptable' },
  'adopt --skip': { kind: 'list', words: 'adoptable' },
  undo: { kind: 'choice', words: 'changes' },
};

/** For any other value, the placeholder in the help says what it is: `<dir>`, `<file>`, or a list of `<names>`. */
function takes(placeholder: string | undefined, choices: readonly string[] | undefined): Takes {
  if (choices) return { kind: placeholder === 'names' ? 'list' : 'choice', words: choices };
  return { kind: placeholder === 'dir' || placeholder === 'file' ? placeholder : 'text' };
}

function flagOf(command: Command, { flags, short, long, description, argChoices }: Option): Flag {
  const placeholder = /<(\w+)/.exec(flags)?.[1];
  const value = VALUES[`${command.name()} ${long}`] ?? takes(placeholder, argChoices);
  const names = [short, long].filter((name) => name !== undefined);
  return { names, description, value: placeholder === undefined ? undefined : value };
}

function programSpec(program: Command): ProgramSpec {
  const help = program.createHelp();
  const visible = help.visibleCommands(program);
  const commands = visible.map((command): CommandSpec => {
    const [name, [argument]] = [command.name(), command.registeredArguments];
    const choices = name === 'help' ? visible.map((one) => one.name()) : argument?.argChoices;
    return {
      name,
      description: help.subcommandDescription(command),
      flags: help.visibleOptions(command).map((option) => flagOf(command, option)),
      operand: VALUES[name] ?? takes(argument?.name(), choices),
      isVariadic: argument?.variadic ?? false,
    };
  });
  const defaultFlags = commands.find(({ name }) => name === 'install')?.flags ?? [];
  return { commands, flags: [...defaultFlags, ...program.options.map((option) => flagOf(program, option))] };
}

export function completionOf(program: Command): (context: Context, options: never, operands: string[]) => number {
  return (context, _options, [shell]) => {
    context.print(SCRIPTS[shell as keyof typeof SCRIPTS](programSpec(program)));
    return EXIT.ok;
  };
}
