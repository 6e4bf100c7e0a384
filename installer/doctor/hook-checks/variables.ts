// A hook gets its event as JSON on stdin. Many examples on the web read it from variables, which neither client sets.
// This reads the hook's text, so it reports a variable only if nothing in that text could set it.

import { IMAGINED_VARIABLES } from '../../clients/claude/hooks.ts';
import type { Client, Hook } from '../../clients/model.ts';
import type { Place } from '../../errors.ts';
import { type Check, type Finding, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { textOf, textsOf } from '../../formats/config.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import type { Scope } from '../scope.ts';
import { type CheckedCommand, withoutComments } from '../scripts/command.ts';

/** Named after a field of the event. Any other name with a client's prefix may be an option of the user's own. */
const EVENT_FIELD =
  /^(?:(?:CLAUDE_(?:CODE_)?|CODEX_)?(?:HOOK_)?TOOL_(?:INPUT|OUTPUT|RESULT|RESPONSE|NAME|ARG|PARAM|USE|CALL|COMMAND|FILE|EXIT_CODE)\w*|(?:CLAUDE|CODEX)_(?:HOOK_)?(?:(?:EDITED_|CHANGED_|MODIFIED_)?FILES?(?:_?PATHS?)?|(?:BASH_)?COMMAND|(?:USER_)?(?:PROMPT|MESSAGE|INPUT)|NOTIFICATION(?:_MESSAGE|_TYPE)?|EVENT(?:_NAME|_TYPE)?|SESSION_ID|TRANSCRIPT(?:_PATH)?|CWD|WORKING_DIR\w*|TOOL))$/;
/** A script may get these from whoever else calls it. In the hook's own command, nobody else does. */
const IN_COMMAND =
  /^(?:(?:EDITED_|CHANGED_)?FILES?(?:_?PATHS?|_?NAME)?|(?:USER_)?PROMPT|COMMAND|ARGUMENTS|SESSION_ID|HOOK_(?:INPUT|EVENT\w*)|TRANSCRIPT_PATH)$/i;
const FOLDERS = [...IMAGINED_VARIABLES, 'CLAUDE_PROJECT_DIR'];

/** In the shell, Node and Python. With a default that is not empty, the hook has provided for its absence. */
const READ =
  /(?<!\\)\$\{?(\w+)\b(?!:?[-=][^}])|(?:process\.env\.|(?:process\.env\[|environ\[|environ\.get\(|getenv\()\\?["'])(\w+)/g;
const TEMPLATE = /\{\{\s*(?:tool[._]|file_?path\b)[\w.]*\s*\}\}|\$\{tool_input\.[\w.]+\}/;
const READS_STDIN =
  /stdin|readFileSync\(0|(?:\$\(|`|^|[;&])[ \t]*(?:timeout \S+ )?cat[ \t]*(?:-[ \t]*)?(?:[)`|>]|2>)|(?:^|[;&]|while)[ \t]*(?:IFS=\S* )?read\b|(?:^|[;&(])[ \t]*jq\b(?![^\n]*<<<)/im;
const SOURCES = /(?:^|[;&])[ \t]*(?:\.|source|eval) /m;

const FIXES = {
  event: "Read the event's JSON from stdin, as in `jq -r .tool_input`.",
  folder: 'Use "$HOME", or "$(git rev-parse --show-toplevel)" for the project.',
  'env-file': 'Use this variable only in Claude Code, in a hook such as SessionStart.',
};

/** A read of a variable, and what the hook takes it to hold. */
interface Read {
  name: string;
  offset: number;
  holds: keyof typeof FIXES;
}

function meaningOf(name: string, match: RegExpExecArray, isCommand: boolean): Read['holds'] | undefined {
  if (EVENT_FIELD.test(name)) return 'event';
  // Inside single quotes, a name as common as `$file` belongs to another language, or is text.
  const isQuoted = (): boolean => match.input.slice(0, match.index).split("'").length % 2 === 0;
  if (isCommand && IN_COMMAND.test(name)) return isQuoted() ? undefined : 'event';
  if (name !== 'CLAUDE_ENV_FILE' && !FOLDERS.includes(name)) return undefined;
  // A script that serves both clients tests the variable, or has a default for it.
  const isTested = new RegExp(`-[nzd] "?\\$\\{?${name}\\}?"?(?![/}"])|\\$\\{${name}:?[-=+?]`).test(match.input);
  if (name === 'CLAUDE_ENV_FILE') return isTested ? undefined : 'env-file';
  const startsPath = /^\}?"?\//.test(match.input.slice(match.index + match[0].length));
  return !isTested && (isCommand || startsPath) ? 'folder' : undefined;
}

function readsIn(text: string, isCommand: boolean): Read[] {
  const seen = new Set<string>();
  return [...text.matchAll(READ)].flatMap((match) => {
    const name = match[1] ?? match[2] ?? '';
    const holds = seen.has(name) ? undefined : meaningOf(name, match, isCommand);
    seen.add(name);
    return holds ? { name, offset: match.index, holds } : [];
  });
}

function assigns(text: string, name: string): boolean {
  const binds = `(?:\\b(?:read|readarray|local|mapfile)\\b[ \\w-]* |(?:\\bfor|--arg(?:json)?) |\\bas \\$?)${name}\\b`;
  return new RegExp(`(?<![\\w$-])${name}\\+?=|${binds}`).test(text);
}

export function* checkHookVariables(scope: Scope, client: Client, hook: Hook, checked: CheckedCommand): Check {
  const command = [textOf(hook.handler.command), ...textsOf(hook.handler.args)].join(' ');
  const scripts = checked.scripts.map(({ path, text }) => ({ path, text: withoutComments(text) }));
  const all = [command, ...scripts.map(({ text }) => text)].join('\n');
  const place = (): Place => hook.file.at([...hook.path, 'command']);
  const [template] = TEMPLATE.exec(command) ?? [];
  if (template) {
    yield finding('hook-variable-unset', place(), `${client.title} does not fill in ${quoted(template)}.`, FIXES.event);
  }
  if (SOURCES.test(all)) return;

  const isUnset = ({ name, holds }: Read): boolean =>
    !(holds === 'folder' && checked.losesScript) &&
    !client.hooks.pathVariables(hook.event).includes(name) &&
    // What a script calls `file` is its own, and never reaches the command.
    !assigns(IN_COMMAND.test(name) ? command : all, name) &&
    !scope[client.id].hasVariable(name);
  const isFallback = ({ holds }: Read): boolean => holds !== 'folder' && READS_STDIN.test(all);
  const report = (read: Read, at: Place): Finding => {
    const message = `${client.title} does not set ${quoted(read.name)} for ${hook.event} hooks, so the variable is always empty.`;
    return finding(isFallback(read) ? 'hook-note' : 'hook-variable-unset', at, message, FIXES[read.holds]);
  };
  const inCommand = readsIn(command, true).find(isUnset);
  if (inCommand) return yield report(inCommand, place());
  for (const { path, text } of scripts) {
    const read = readsIn(text, false).find((one) => isUnset(one) && !isFallback(one));
    if (read) yield report(read, { path, line: lineNumber(text, read.offset) });
  }
}
