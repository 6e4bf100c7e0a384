// The variables in an MCP server's entry: which Claude Code fills in, and which reach the server as text.

import { isRemote, PLUGIN_VARIABLES, SERVER_VARIABLE } from '../../clients/claude/servers.ts';
import type { Layer, Server } from '../../clients/model.ts';
import { type Autofix, type Check, type Finding, finding } from '../../findings/finding.ts';
import { keyName, listed, quoted } from '../../findings/wording.ts';
import { entriesOf, itemsOf, type KeyPath, textOf, textsOf, valueAt } from '../../formats/config.ts';
import { looksSecret } from '../../formats/secrets.ts';
import type { Scope } from '../scope.ts';
import { expandsArguments } from '../servers.ts';

/** A value in which the client expands variables. `key` is its path inside the server's entry. */
interface Field {
  key: KeyPath;
  text: string;
}

const NESTED = /\$\{\w+:-[^}]*\$\{/;
/** What Claude Code does not fill in. `write` replaces a match with the form that works. */
const LITERAL_FORMS: readonly { pattern: RegExp; what: string; fix: string; write?: string }[] = [
  {
    pattern: /\$\{workspace(?:Folder|Root)\w*\}/,
    what: "VS Code's name for the project",
    fix: 'Write `.`, because the server starts in the project.',
  },
  { pattern: /\$\{env:([\w.-]+)\}/g, what: "a variable in VS Code's form", fix: 'Write `${NAME}`.', write: '${$1}' },
  {
    pattern:
      /\$\{(?:(?:env|input|localEnv|config|command|secrets?)[:.][\w.-]+|userHome|[A-Z_]+:?[?=+][^}]*|[A-Z_]+-[^}]*)\}|\{env:\w+\}|\$\((?:pwd|cat|gh|op|pass|security|git|which)\b/,
    what: 'a placeholder of a shell or of another editor',
    fix: 'Claude Code expands only `${NAME}` and `${NAME:-default}`.',
  },
  {
    // A password may hold a dollar sign, so this wants a word of its own.
    pattern: /(?<=^|[\s=:/])\$([A-Z][A-Z\d]*_\w+|HOME|PATH|PWD|USER|TOKEN)(?=$|[\s/:@?&])/g,
    what: 'a variable without braces',
    fix: 'Write `${NAME}`.',
    write: '${$1}',
  },
  {
    pattern: /\$\{CLAUDE_PLUGIN_(?:ROOT|DATA)\}/,
    what: 'a variable that only plugins get',
    fix: 'Give the full path.',
  },
  {
    pattern: /\$\{CLAUDE_PROJECT_DIR\}/g,
    what: '`${CLAUDE_PROJECT_DIR}`, a variable that only the servers of plugins get',
    fix: 'Write `${CLAUDE_PROJECT_DIR:-.}`. The default works because the server starts in the project.',
    write: '${CLAUDE_PROJECT_DIR:-.}',
  },
];
/** `--fix` shows the new value, so it takes only one that is a variable and little else. */
const BARE_VARIABLE = /^(?:Bearer |--[\w-]+=)?\$(?:\w+|\{[\w:]+\})(?:\/[\w./-]*)?$/;
/** A placeholder with other text directly next to it. The separators of a URL, a path or a flag do not count. */
const JOINED_TO_TEXT = /[^\s=:/@,]\$\{|\}[^\s:/@,?&]/;
/** Every shell sets the first, and the client the second. */
const ALWAYS_SET = ['PWD', 'CLAUDE_CODE_ENTRYPOINT'];

function fieldsOf({ config }: Server): Field[] {
  const below = (key: string): KeyPath[] => entriesOf(config[key]).map(([name]) => [key, name]);
  const keys = isRemote(config)
    ? [['url'], ...below('headers')]
    : [['command'], ...itemsOf(config.args).map((_, index) => ['args', index]), ...below('env')];
  return keys.flatMap((key) => textsOf([valueAt(config, key) ?? null]).map((text) => ({ key, text })));
}

/** A word with its variables filled in. Undefined where a value is not known, or is no path and so may be a secret. */
export function filledIn(scope: Scope, { plugin }: Layer, written: string, isShellCode: boolean): string | undefined {
  const own: Record<string, string> = plugin
    ? { CLAUDE_PLUGIN_ROOT: plugin.path, CLAUDE_PROJECT_DIR: scope.folder }
    : {};
  let isKnown = !NESTED.test(written) && (isShellCode || !written.replace(SERVER_VARIABLE, '').includes('$'));
  const text = written.replace(SERVER_VARIABLE, (whole, name: string, fallback?: string) => {
    const given = PLUGIN_VARIABLES.includes(name) ? undefined : scope.claude.variable(name);
    const isPath = given?.startsWith('/') && !looksSecret(name, given);
    const value = own[name] ?? (scope.withHome && (given === undefined ? fallback : isPath && given));
    isKnown &&= typeof value === 'string';
    return typeof value === 'string' ? value : whole;
  });
  return isKnown ? text : undefined;
}

function variableFormFinding(
  layer: Layer,
  server: Server,
  { key, text }: Field,
  isExpandedLater: boolean,
): Finding | undefined {
  const at = [...server.path, ...key];
  if (NESTED.test(text)) {
    const message = `${keyName(at)} uses a variable inside the default of another variable. Claude Code ends the default at the first }, which corrupts the value.`;
    const fix = 'Give it a plain default, or start the server through a script.';
    return finding('mcp-variable-mangled', layer.at(at), message, fix);
  }
  const form = isExpandedLater ? undefined : LITERAL_FORMS.find(({ pattern }) => text.search(pattern) !== -1);
  if (!form) return undefined;
  const value = form.write && BARE_VARIABLE.test(text) ? text.replace(form.pattern, form.write) : undefined;
  const autofix: Autofix | undefined = value ? { kind: 'value', at, value } : undefined;
  const message = `${keyName(at)} has ${form.what}. Claude Code passes it to the server unexpanded.`;
  return finding('mcp-variable-literal', layer.at(at), message, form.fix, autofix);
}

/** A password can hold `${…}` too. A name is shown only where no text around it could be the rest of one. */
function canShow({ config }: Server, { key, text }: Field): boolean {
  const last = key.at(-1);
  const label = typeof last === 'number' ? textOf(valueAt(config, ['args', last - 1])) : last;
  const isAlone = text.replace(SERVER_VARIABLE, '') === '';
  return isAlone || !(JOINED_TO_TEXT.test(text) || looksSecret(label, text));
}

function* checkUnset(scope: Scope, layer: Layer, server: Server, fields: readonly Field[]): Check {
  const unset = fields.flatMap((field) =>
    [...field.text.matchAll(SERVER_VARIABLE)].flatMap(([, name = '', fallback]) => {
      // A program such as mcp-remote fills its arguments in from the server's own `env`.
      const isOwn = field.key[0] === 'args' && valueAt(server.config, ['env', name]) !== undefined;
      const isSet = [...ALWAYS_SET, ...PLUGIN_VARIABLES].includes(name) || scope.claude.hasVariable(name);
      if (isOwn || isSet || fallback !== undefined) return [];
      const at = [...server.path, ...field.key];
      return { at, shown: canShow(server, field) ? quoted(name) : `the variable in ${keyName(at)}` };
    }),
  );
  if (!unset[0]) return;
  const missing = listed([...new Set(unset.map(({ shown }) => shown))]);
  const message = `Nothing here sets ${missing}, so the server ${quoted(server.name)} gets the placeholder as text.`;
  const fix = 'Export the variable before Claude Code starts, or set it under `env` in your settings.';
  yield finding('mcp-variable-unset', layer.at(unset[0].at), message, fix);
}

export function* checkServerVariables(scope: Scope, layer: Layer, server: Server): Check {
  const hasShell = expandsArguments(server);
  const plain: Field[] = [];
  for (const field of fieldsOf(server)) {
    const isExpandedLater = hasShell && field.key[0] === 'args';
    const text = layer.plugin ? field.text.replace(/\$\{CLAUDE_(?:PLUGIN_\w+|PROJECT_DIR)\}/g, '') : field.text;
    const found = variableFormFinding(layer, server, { ...field, text }, isExpandedLater);
    if (found) yield found;
    else if (!isExpandedLater) plain.push(field);
  }
  if (scope.withHome) yield* checkUnset(scope, layer, server, plain);
}
