// A command or skill runs its !`inline commands` first, and stops altogether if one of them is refused.
import { basename, dirname } from 'node:path';
import { INLINE_COMMAND, READ_ONLY_PROGRAMS, READ_ONLY_SUBCOMMANDS } from '../../clients/claude/names.ts';
import { modeOf } from '../../clients/claude/permissions/outcome.ts';
import { projectDirOf } from '../../clients/claude/project-dir.ts';
import { parseRule } from '../../clients/claude/rules.ts';
import type { Definition } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { placeInBody } from '../markdown.ts';
import type { Scope } from '../scope.ts';
import { type Call, readCommandLine } from '../scripts/shell.ts';
import { toolList } from './tool-lists.ts';

/** In these modes something other than a rule can let a command through. */
const LENIENT_MODES = ['bypassPermissions', 'auto', 'acceptEdits'];

function isReadOnly({ words, writesFile }: Call): boolean {
  const [program = '', ...args] = words.map(({ value }) => value ?? '');
  const subcommands = READ_ONLY_SUBCOMMANDS.get(program);
  return !writesFile && (READ_ONLY_PROGRAMS.includes(program) || args.some((word) => subcommands?.includes(word)));
}

/** Often only the first words of an inline command are known, so only the text before a rule's wildcard is compared. */
function covers(rule: string, command: string): boolean {
  const { tool, content = '*' } = parseRule(rule);
  const [start = '', ...rest] = content.replace(/["']/g, '').split(/[: ]?\*/);
  return tool === '*' || (tool === 'Bash' && (rest.length > 0 ? command.startsWith(start) : start.startsWith(command)));
}

export function* checkInlineCommands(scope: Scope, file: Definition): Check {
  const inline = [...file.body.matchAll(INLINE_COMMAND)];
  const mode = modeOf(scope.claude);
  if (inline.length === 0 || LENIENT_MODES.some((lenient) => lenient === mode)) return;

  const standing = scope.claude
    .rules()
    .flatMap(({ list, text, ignored }) => (list === 'allow' && !ignored ? text : []));
  const variables = { CLAUDE_SKILL_DIR: dirname(file.path), CLAUDE_PROJECT_DIR: projectDirOf(scope) };
  const filled = (rule: string): string =>
    rule
      .replaceAll('${CLAUDE_SKILL_DIR}', () => variables.CLAUDE_SKILL_DIR)
      .replaceAll('${CLAUDE_PROJECT_DIR}', () => variables.CLAUDE_PROJECT_DIR);
  const rules = [...toolList(file.fields['allowed-tools']), ...standing].map(filled);

  for (const match of inline) {
    const root = variables.CLAUDE_PROJECT_DIR;
    const { calls } = readCommandLine(match[1] ?? match[2] ?? '', undefined, { variables, root });
    for (const call of calls) {
      const known = call.words.findIndex(({ value }) => value === undefined);
      const words = call.words.slice(0, known === -1 ? undefined : known).map(({ value }) => value);
      if (!words[0] || isReadOnly(call) || rules.some((rule) => covers(rule, words.join(' ')))) continue;
      const message = `No rule allows the inline command ${quoted(basename(words[0]))}. When Claude Code refuses it, the whole ${file.kind} fails.`;
      const fix = 'Add a `Bash(…)` rule for it to `allowed-tools`.';
      yield finding('inline-command-refused', placeInBody(file, match.index), message, fix);
      return;
    }
  }
}
