import { parseArguments } from './arguments.ts';
import { UNKNOWN } from './marks.ts';
import { contentOf } from './output.ts';
import type { ShellScope } from './scope.ts';

const SYNTAX = {
  valued: '-I -J -n -P -L -s -d -E -a -j --max-args --max-procs --delimiter --arg-file --jobs',
  glued: '-i',
  inOrder: true,
};

/** The commands that `xargs` or GNU `parallel` builds from its input. */
export function commandsFromInput(scope: ShellScope, args: string[], stdin: string): string[][] {
  const { operands, values, has } = parseArguments(args, SYNTAX);
  const listAt = operands.indexOf(':::');
  const words = listAt < 0 ? operands : operands.slice(0, listAt);
  // `parallel` also takes its command as one text.
  const command = words.length === 1 && words[0]?.includes(' ') ? ['eval', ...words] : words;
  if (command.length === 0) return [];

  const placeholder = values('-I', '-J', '-i', '--replace').at(-1) || '{}';
  const replaces = command.some((word) => word.includes(placeholder));
  const separator = replaces || has('-0', '--null', '-d') ? /[\n\0]/ : /\s+/;
  const input = contentOf(scope, values('-a', '--arg-file')[0] ?? '-', stdin);
  const listed = listAt < 0 ? input.split(separator).filter(Boolean) : operands.slice(listAt + 1);
  const items = listed.length > 0 ? listed : [UNKNOWN];
  if (!replaces) return [[...command, ...items]];
  return items.map((item) => command.map((word) => word.replaceAll(placeholder, () => item)));
}
