// The script runs on bash 3.2, which macOS ships, and needs no bash-completion package.
import { type Flag, namesCommand, type ProgramSpec, type Takes } from './spec.ts';

function offer(takes: Takes): string {
  if (!('words' in takes)) return `kind=${takes.kind}`;
  const { kind, words } = takes;
  return `kind=${kind} words=${typeof words === 'string' ? `$(_dotrig_names ${words})` : `'${words.join(' ')}'`}`;
}

function branch(command: string, flags: Flag[], operand: Takes): string {
  const allNames = flags.flatMap((flag) => flag.names);
  const cases = [
    ...flags.flatMap(({ names, value }) => (value ? names.map((name) => `${name},*) ${offer(value)}`) : [])),
    `*,-*) ${offer({ kind: 'choice', words: allNames })}`,
    `*) ${offer(operand)}`,
  ];
  return `    ${command})
      case $prev,$cur in
${cases.map((line) => `        ${line} ;;`).join('\n')}
      esac ;;`;
}

export function bashScript({ commands, flags }: ProgramSpec): string {
  const branches = [
    ...commands.map((command) => branch(command.name, command.flags, command.operand)),
    branch('*', flags, { kind: 'choice', words: commands.map(({ name }) => name) }),
  ];
  return `# bash has no place for the description that may follow a name.
_dotrig_names() {
  local name description
  ${namesCommand('"$1"')} | while IFS=$'\\t' read -r name description; do echo "$name"; done
}

_dotrig() {
  local cur=$2 prev=$3 command='' kind words word IFS=$' \\n'
  COMPREPLY=()
  [ "$COMP_CWORD" -gt 1 ] && command=\${COMP_WORDS[1]}
  for word in "\${COMP_WORDS[@]:0:COMP_CWORD}"; do
    [ "$word" = -- ] && return
  done

  # bash 3 keeps --flag=value as one word, and later versions make it three.
  word=\${COMP_WORDS[COMP_CWORD]}
  if [ "$prev" = = ]; then
    prev=\${COMP_WORDS[COMP_CWORD - 2]}
  elif [[ $word == --*=* ]]; then
    prev=\${word%%=*}
  fi

  case $command in
${branches.join('\n')}
  esac

  case $kind in
    choice) COMPREPLY=($(compgen -W "$words" -- "$cur")) ;;
    list) COMPREPLY=($(compgen -P "\${cur%"\${cur##*,}"}" -W "$words" -- "\${cur##*,}")) ;;
    dir | file)
      # bash 3 has no compopt, but treats the replies as file names once compgen -f has run.
      compopt -o filenames 2>/dev/null || compgen -f /dev/null/ >/dev/null
      [ "$kind" = dir ] && kind=directory
      while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -A "$kind" -- "$cur") ;;
  esac
}
complete -F _dotrig dotrig`;
}
