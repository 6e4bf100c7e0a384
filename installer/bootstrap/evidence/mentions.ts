// The commands in a piece of shell, each with the folder in which it runs.
import { readShellLine } from '../../formats/shell-line.ts';
import { isLive } from '../stacks/effects.ts';
import type { Folder } from '../stacks/folder.ts';

export interface Mention {
  folder: Folder;
  /** As written, with their quotes. This is untrusted text. */
  words: string[];
}

const LONGEST_LINE = 1000;
const MOST_LINES = 200;

/** Stands for what CI fills in, so that the shell's parser sees one word. */
const UNKNOWN = '$UNKNOWN';
const WRAPPER = /^(?:\w+=.*|env|time|xvfb-run)$/;

function readLine(line: string): { commands: string[][]; isSubshell: boolean } {
  // Most lines are this simple, and the parser takes time to load.
  if (/^[\w ./:=,+@-]*$/.test(line)) return { commands: [line.split(/ +/)], isSubshell: false };
  const { commands, constructs } = readShellLine(line);
  return { commands: commands.map((words) => words.map(({ text }) => text)), isSubshell: constructs.has('group') };
}

function linesOf(script: string): string[] {
  // What follows the start of a here-document may be data.
  const [code = ''] = script.split('<<', 1);
  return code
    .replaceAll('\\\n', ' ')
    .split('\n', MOST_LINES)
    .filter((line) => line.length <= LONGEST_LINE)
    .map((line) => line.replace(/\$\{\{.*?\}\}/g, () => UNKNOWN).trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
}

/** Commands after a `cd` that leaves the repository are dropped. */
export function mentionsIn(script: string, start: Folder | undefined): Mention[] {
  const mentions: Mention[] = [];
  let folder = start;
  for (const line of linesOf(script)) {
    const before = folder;
    const { commands, isSubshell } = readLine(line);
    for (const command of commands) {
      const words = command.slice(command.findIndex((word) => !WRAPPER.test(word)));
      if (words[0] === 'cd' || words[0] === 'pushd') folder = folder?.at(words[1] ?? '/');
      else if (folder && !isLive(command.join(' '))) mentions.push({ folder, words });
    }
    if (isSubshell) folder = before;
  }
  return mentions;
}
