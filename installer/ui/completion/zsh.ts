import { shellQuoted } from '../../formats/shell-quote.ts';
import { type Flag, namesCommand, type ProgramSpec, type Takes } from './spec.ts';

function action(takes: Takes): string {
  if (!('words' in takes)) return { dir: '_path_files -/', file: '_files', text: ' ' }[takes.kind];
  const { kind, words } = takes;
  if (typeof words === 'string') return `{_dotrig_${kind} ${words}}`;
  return kind === 'list' ? `_sequence compadd - ${words.join(' ')}` : `(${words.join(' ')})`;
}

function flagSpecs({ names, description, value }: Flag): string[] {
  const help = `[${description.replace(/[[\]\\]/g, '\\$&')}]`;
  // The star lets a flag that takes a value be given again, as --repo and --skip can.
  return names.map((name) => (value ? `*${name}=${help}:value:${action(value)}` : name + help));
}

function argumentsCall(flags: Flag[], operand: string, isVariadic = false): string {
  const specs = [...flags.flatMap(flagSpecs), `${isVariadic ? '*' : '1:'}:argument:${operand}`];
  return ['_arguments -S', ...specs.map(shellQuoted)].join(' \\\n        ');
}

export function zshScript({ commands, flags }: ProgramSpec): string {
  const branches = commands.map(
    (command) => `    ${command.name})
      shift words
      (( CURRENT-- ))
      ${argumentsCall(command.flags, action(command.operand), command.isVariadic)} ;;`,
  );
  return `#compdef dotrig

_dotrig_choice() {
  local -a names=(\${(f)"$(${namesCommand('$1')})"})
  names=(\${names/$'\\t'/:})
  _describe $1 names
}

_dotrig_list() {
  _sequence compadd - \${(f)"$(${namesCommand('$1')})"}
}

_dotrig() {
  local command
  local -a subcommands=(
${commands.map(({ name, description }) => `    ${shellQuoted(`${name}:${description}`)}`).join('\n')}
  )
  (( CURRENT > 2 )) && command=$words[2]
  case $command in
${branches.join('\n')}
    *)
      ${argumentsCall(flags, '{_describe command subcommands}')} ;;
  esac
}

# Loaded from a folder in $fpath, this file is the function's first call.
if [[ $funcstack[1] == _dotrig ]]; then
  _dotrig "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
  compdef _dotrig dotrig
fi`;
}
