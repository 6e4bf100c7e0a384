// A Bash call as Claude Code's rules see it: each command on its own, and the files that it names.

import { basename } from 'node:path';
import { type Construct, type LineCommand, type LineWord, readShellLine } from '../../../formats/shell-line.ts';
import type { CallPart, Unruled } from '../../ruling.ts';
import type { Start } from '../../start.ts';
import type { ClaudeConfig } from '../client.ts';
import { draftRule, type PermissionRule, parseRule } from '../rules.ts';
import { coversFile, isProtected, type NamedFile, namedFile } from './paths.ts';
import { commandPattern, isWholeTool, matchesCommand, namesTool, singleSpaced } from './patterns.ts';
import { filesOf, unruledCommand, unwrappings } from './programs.ts';

type Part = CallPart<PermissionRule>;
type Covers = Part['covers'];

/** With one of these in the line, no rule for a command in it allows the line. */
const UNCHECKED: readonly Construct[] = [
  'syntax-error',
  'background',
  'group',
  'definition',
  'substitution',
  'variable',
  'braces',
  'escape',
  'here-document',
];

const NO_FILES = /^\/dev\/(?:null|stdin|stdout|stderr)$/;

const valuesOf = (words: readonly LineWord[]): string[] => words.map(({ value }) => value);

/** A star in an exact rule would match anything. Before `:*` it is only a star. */
function exactRule(command: string): string {
  return `Bash(${command.replace(/[()\\]/g, '\\$&')}${command.includes('*') ? ':*' : ''})`;
}

function coversTool({ text }: PermissionRule): boolean {
  const { tool, content } = parseRule(text);
  return namesTool(tool, 'Bash') && isWholeTool(content);
}

/** Only an exact rule is compared with the whole line, and it does not allow a pipeline. */
function lineCover(line: string, hasPipe: boolean): Covers {
  return (rule) => {
    const { tool, content } = parseRule(rule.text);
    if (tool !== 'Bash' || isWholeTool(content)) return coversTool(rule);
    const { kind, text } = commandPattern(content);
    if (kind !== 'exact') return false;
    return rule.list === 'allow' ? text === line && !hasPipe : singleSpaced(text) === singleSpaced(line);
  };
}

/** Deny and ask rules also see the command without its quotes, and its program without the folder. */
function spellingsToStop({ text, words }: LineCommand): string[] {
  const forms = unwrappings(words, false).flatMap((form) => {
    const [program = '', ...args] = valuesOf(form);
    return [form.map((word) => word.text), [program, ...args], [basename(program), ...args]];
  });
  return [...new Set([text, ...forms.map((form) => form.join(' '))])];
}

function spellingsToAllow({ text, words }: LineCommand, isExact: boolean): string[] {
  const forms = unwrappings(words, true);
  // `xargs` adds arguments, which an exact rule does not allow.
  const end = isExact ? forms.findIndex(([first]) => first?.value === 'xargs') + 1 : 0;
  const spelt = forms.slice(0, end || undefined).map(([program, ...args]) => {
    return [isExact ? program?.text : program?.value, ...args.map((word) => word.text)].join(' ');
  });
  return [text, ...spelt.slice(isExact ? 1 : 0)];
}

function commandPart(start: Start, command: LineCommand, coversLine: Covers): Part {
  const toStop = spellingsToStop(command);
  const [toAllow, toAllowExactly] = [spellingsToAllow(command, false), spellingsToAllow(command, true)];
  const coversCommand: Covers = ({ text, list }) => {
    const { tool, content } = parseRule(text);
    if (tool !== 'Bash' || content === undefined) return false;
    const pattern = commandPattern(content);
    const allowing = pattern.kind === 'exact' ? toAllowExactly : toAllow;
    return (list === 'allow' ? allowing : toStop).some((spelling) => matchesCommand(pattern, spelling));
  };
  const innermost = unwrappings(command.words, true).at(-1) ?? [];
  const hasXargs = command.words.slice(0, -innermost.length).some(({ value }) => value === 'xargs');
  const unruled = unruledCommand(valuesOf(innermost));
  return {
    kind: 'command',
    text: command.text,
    covers: (rule) => coversLine(rule) || coversCommand(rule),
    unruled: hasXargs && unruled !== 'needs-approval' ? 'judged' : unruled,
    narrowest: draftRule(start, exactRule(command.text)),
  };
}

interface FileUse {
  file: NamedFile;
  writes: boolean;
  isRedirection: boolean;
}

function unruledFile({ file, writes, isRedirection }: FileUse): Unruled {
  if (writes && file.spellings.some(isProtected)) return 'protected';
  if (!file.isInWorkingFolder) return 'outside';
  return writes && isRedirection ? 'edit' : 'free';
}

/** Ask rules for paths do not reach the shell. */
function filePart(start: Start, use: FileUse): Part {
  const { file, writes } = use;
  const [tool, unruled] = [writes ? 'Edit' : 'Read', unruledFile(use)];
  const covers: Covers = (rule) => {
    if (rule.list === 'allow' && unruled === 'protected') return false;
    if (rule.list === 'allow' && coversTool(rule)) return true;
    return rule.list !== 'ask' && parseRule(rule.text).tool === tool && coversFile(start, rule, file);
  };
  return {
    kind: writes ? 'write' : 'read',
    text: file.path,
    covers,
    unruled,
    narrowest: draftRule(start, `${tool}(${file.pattern})`),
  };
}

export function bashParts(start: Start, claude: ClaudeConfig, input: string): Part[] {
  const text = input.trim();
  const line = readShellLine(text);
  const coversLine = lineCover(text, line.constructs.has('pipe'));
  const programs = line.commands.map(({ words }) => valuesOf(unwrappings(words, false).at(-1) ?? []));

  let cwd = start.folder;
  const use =
    (isRedirection: boolean) =>
    ({ path, writes }: { path: string; writes: boolean }): FileUse[] => {
      const file = namedFile(start, claude, path.replace(/^\$HOME(?=\/|$)/, '~'), cwd);
      return NO_FILES.test(path) ? [] : [{ file, writes, isRedirection }];
    };
  const named = programs.flatMap((words) => {
    const uses = filesOf(words).flatMap(use(false));
    if (words[0] === 'cd') cwd = uses[0]?.file.path ?? start.context.home;
    return uses;
  });
  const uses = [...named, ...line.files.flatMap(use(true))];

  const whole = { kind: 'call', text, covers: coversLine, narrowest: draftRule(start, exactRule(text)) } as const;
  const construct = UNCHECKED.find((one) => line.constructs.has(one));
  // After a `cd`, the client has checks of its own for git and for what is written.
  const isJudged =
    cwd !== start.folder && (programs.some(([name]) => name === 'git') || uses.some((one) => one.writes));
  const unruled = construct ? 'unchecked' : 'judged';
  return [
    ...(construct || isJudged || programs.length === 0 ? [{ ...whole, unruled, construct } as const] : []),
    ...line.commands.map((command) => commandPart(start, command, coversLine)),
    ...uses.map((one) => filePart(start, one)),
  ];
}
