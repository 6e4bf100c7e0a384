import { type Flag, namesCommand, type ProgramSpec, type Takes } from './spec.ts';

function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}

function offer(takes: Takes): string[] {
  if (takes.kind === 'dir') return ['-f -a', quoted('(__fish_complete_directories)')];
  if (!('words' in takes)) return [takes.kind === 'file' ? '-F' : '-f'];
  const words = typeof takes.words === 'string' ? `(${namesCommand(takes.words)})` : takes.words.join(' ');
  return ['-f -a', quoted(takes.kind === 'list' ? `(__dotrig_list ${words})` : words)];
}

function rule(command: string, words: string[]): string {
  return ['complete -c dotrig -n', quoted(`__dotrig_in ${command}`.trimEnd()), ...words].join(' ');
}

function flagRule(command: string, { names, description, value }: Flag): string {
  const spellings = names.map((name) => (name.startsWith('--') ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`));
  return rule(command, [...spellings, ...(value ? ['-r', ...offer(value)] : []), '-d', quoted(description)]);
}

export function fishScript({ commands, flags }: ProgramSpec): string {
  const rules = [
    ...commands.map(({ name, description }) => rule('', ['-f -a', name, '-d', quoted(description)])),
    ...flags.map((flag) => flagRule('', flag)),
    ...commands.flatMap((command) => [
      rule(command.name, offer(command.operand)),
      ...command.flags.map((flag) => flagRule(command.name, flag)),
    ]),
  ];
  return `# Whether the line is for this command or, given none, has no command yet.
function __dotrig_in
    set -l words (commandline -opc)
    contains -- -- $words; and return 1
    set -l command (string match -v -- '-*' "$words[2]")
    test "$command" = "$argv"
end

# Offers each word after those that the comma-separated list already has.
function __dotrig_list
    set -l earlier (commandline -ct | string replace -r -- '^--[^=]*=' '' | string replace -r -- '[^,]*$' '')
    printf '%s\\n' "$earlier"$argv
end

${rules.join('\n')}`;
}
