// A hook gets its event as JSON on stdin. Many examples on the web read it from variables, which no release sets.
// This reads the hook's text, so it speaks up only where nothing there could give the variable a value.

import { ENV_FILE_EVENTS, IMAGINED_VARIABLES } from '../../clients/claude/hooks.ts';
import type { Hook } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { textsOf } from '../../formats/config.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import type { Scope } from '../scope.ts';
import type { Inspected } from '../scripts/command.ts';
import { variableIn } from './server-variables.ts';

/** Named after a field of the event. Any other `CLAUDE_` name may be an option of the user's own. */
const EVENT_FIELD =
  /^(?:(?:CLAUDE_(?:CODE_)?)?(?:HOOK_)?TOOL_(?:INPUT|OUTPUT|RESULT|RESPONSE|NAME|ARG|PARAM|USE|CALL|COMMAND|FILE|EXIT_CODE)\w*|CLAUDE_(?:HOOK_)?(?:(?:EDITED_|CHANGED_|MODIFIED_)?FILES?(?:_?PATHS?)?|(?:BASH_)?COMMAND|(?:USER_)?(?:PROMPT|MESSAGE|INPUT)|NOTIFICATION(?:_MESSAGE|_TYPE)?|EVENT(?:_NAME|_TYPE)?|SESSION_ID|TRANSCRIPT(?:_PATH)?|CWD|WORKING_DIR\w*|TOOL))$/;
/** A script may get these from whoever else calls it. In the hook's own command, nobody else does. */
const IN_COMMAND =
  /^(?:(?:EDITED_|CHANGED_)?FILES?(?:_?PATHS?|_?NAME)?|(?:USER_)?PROMPT|COMMAND|ARGUMENTS|SESSION_ID|HOOK_(?:INPUT|EVENT\w*)|TRANSCRIPT_PATH)$/i;

/** In the shell, Node and Python. With a default that is not empty, the hook has provided for its absence. */
const READ =
  /(?<!\\)\$\{?(\w+)\b(?!:?[-=][^}])|(?:process\.env\.|(?:process\.env\[|environ\[|environ\.get\(|getenv\()\\?["'])(\w+)/g;
const TEMPLATE = /\{\{\s*(?:tool[._]|file_?path\b)[\w.]*\s*\}\}|\$\{tool_input\.[\w.]+\}/;
const READS_STDIN =
  /stdin|readFileSync\(0|(?:\$\(|`|^|[;&])\s*(?:timeout \S+ )?cat\s*(?:-\s*)?(?:[)`|>]|2>)|(?:^|[;&]|while)\s*(?:IFS=\S* )?read\b|(?:^|[;&(])\s*jq\b(?![^\n]*<<<)/im;
const SOURCES = /(?:^|[;&])\s*(?:\.|source|eval) /m;
const COMMENT_LINE = /^[ \t]*(?:#|\/\/).*$/gm;

function unsetIn(
  scope: Scope,
  { event }: Hook,
  text: string,
  all: string,
  isCommand: boolean,
): RegExpExecArray | undefined {
  return [...text.matchAll(READ)].find((match) => {
    const name = match[1] ?? match[2] ?? '';
    // One that starts a path is reported as a script that is not found.
    const isFolder = IMAGINED_VARIABLES.includes(name) && !/^\}?"?\//.test(text.slice(match.index + match[0].length));
    const isImagined = EVENT_FIELD.test(name) || (name === 'CLAUDE_ENV_FILE' && !ENV_FILE_EVENTS.includes(event));
    if (!isImagined && !(isCommand && (isFolder || IN_COMMAND.test(name)))) return false;
    const isAssigned = new RegExp(
      `(?<![\\w$-])${name}\\+?=|\\b(?:read|for|as|--arg(?:json)?|local|mapfile)\\b[ \\w-]* \\$?${name}\\b`,
    );
    return !isAssigned.test(isCommand && IN_COMMAND.test(name) ? text : all) && variableIn(scope, name) === undefined;
  });
}

export function* checkHookVariables(scope: Scope, hook: Hook, { scripts }: Inspected): Check {
  const command = [String(hook.handler.command), ...textsOf(hook.handler.args)].join(' ');
  const codes = scripts.map(({ path, text }) => ({ path, text: text.replace(COMMENT_LINE, '') }));
  const all = [command, ...codes.map(({ text }) => text)].join('\n');
  const fix = "Read the event's JSON from stdin, as in `jq -r .tool_input.file_path`.";
  const say = (name: string): string =>
    `Claude Code sets no ${quoted(name)} for a ${hook.event} hook, so it is always empty.`;
  const place = (): ReturnType<Hook['file']['at']> => hook.file.at([...hook.path, 'command']);
  const [template] = TEMPLATE.exec(command) ?? [];
  if (template) yield finding('hook-variable-unset', place(), `Claude Code does not fill in ${quoted(template)}.`, fix);
  if (SOURCES.test(all)) return;
  // One that also reads stdin has the variable as a fallback.
  const inCommand = unsetIn(scope, hook, command, all, true);
  if (inCommand)
    yield finding(
      READS_STDIN.test(all) ? 'hook-note' : 'hook-variable-unset',
      place(),
      say(inCommand[1] ?? inCommand[2] ?? ''),
      fix,
    );
  for (const { path, text } of inCommand || READS_STDIN.test(all) ? [] : codes) {
    const found = unsetIn(scope, hook, text, all, false);
    if (found)
      yield finding(
        'hook-variable-unset',
        { path, line: lineNumber(text, found.index) },
        say(found[1] ?? found[2] ?? ''),
        fix,
      );
  }
}
