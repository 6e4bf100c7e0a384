// The files that a command line names, which Read and Edit rules reach too.

import type { ShellLine } from '../../../formats/shell-line.ts';
import type { Start } from '../../start.ts';
import type { CallPart, Fallback } from '../../tool-calls.ts';
import type { ClaudeConfig } from '../client.ts';
import { draftRule, type PermissionRule, parseRule } from '../rules.ts';
import { coversFile, isProtected, type NamedFile, namedFile } from './paths.ts';
import { coversAllOfBash } from './patterns.ts';
import { filesOf } from './programs.ts';

type Part = CallPart<PermissionRule>;

const NO_FILES = /^\/dev\/(?:null|stdin|stdout|stderr)$/;

interface FileUse {
  file: NamedFile;
  writes: boolean;
  isRedirection: boolean;
}

function fileFallback({ file, writes, isRedirection }: FileUse): Fallback {
  if (writes && file.spellings.some(isProtected)) return 'protected';
  if (!file.isInWorkingFolder) return 'outside';
  return writes && isRedirection ? 'edit' : 'free';
}

/** Ask rules for paths do not reach the shell. */
function filePart(start: Start, use: FileUse): Part {
  const { file, writes } = use;
  const [tool, fallback] = [writes ? 'Edit' : 'Read', fileFallback(use)];
  const covers: Part['covers'] = (rule) => {
    if (rule.list === 'allow' && fallback === 'protected') return false;
    if (rule.list === 'allow' && coversAllOfBash(rule)) return true;
    return rule.list !== 'ask' && parseRule(rule.text).tool === tool && coversFile(start, rule, file);
  };
  return {
    kind: writes ? 'write' : 'read',
    text: file.path,
    covers,
    fallback,
    narrowest: draftRule(start, `${tool}(${file.pattern})`),
  };
}

/** `programs` are the words of each command. `hasMoved`: a `cd` has left the start. */
export function fileParts(
  start: Start,
  claude: ClaudeConfig,
  programs: readonly string[][],
  redirections: ShellLine['files'],
): { files: Part[]; hasMoved: boolean } {
  let cwd = start.folder;
  const partsOf = (named: ShellLine['files'], isRedirection: boolean): Part[] =>
    named.flatMap(({ path, writes }) => {
      const file = namedFile(start, claude, path.replace(/^\$HOME(?=\/|$)/, '~'), cwd);
      return NO_FILES.test(path) ? [] : filePart(start, { file, writes, isRedirection });
    });
  const inArguments = programs.flatMap((words) => {
    const parts = partsOf(filesOf(words), false);
    if (words[0] === 'cd') cwd = parts[0]?.text ?? start.context.home;
    return parts;
  });
  return { files: [...inArguments, ...partsOf(redirections, true)], hasMoved: cwd !== start.folder };
}
