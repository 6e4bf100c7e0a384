// Whether an MCP server can start or be reached, in either client. Neither starts it through a shell.

import { basename, isAbsolute, resolve } from 'node:path';
import type { Layer, Server } from '../clients/model.ts';
import { names } from '../clients/shape.ts';
import { fileText, pathExists } from '../disk/files.ts';
import { type Autofix, type Check, finding } from '../findings/finding.ts';
import { keyName, quoted } from '../findings/wording.ts';
import { entriesOf, itemsOf, type KeyPath, textOf, textsOf, type Value } from '../formats/config.ts';
import { redact } from '../formats/secrets.ts';
import { checkCommand, pathVariables } from './scripts/command.ts';
import { type Caller, checkCall, checkNamedFile, TAKES_A_TILDE } from './scripts/programs.ts';

/** A server's program, as its client starts it. */
interface ServerLaunch extends Omit<Caller, 'place'> {
  layer: Layer;
  server: Server;
  /** The command and its arguments, with what the client fills in. Undefined where that is not known. */
  argv: readonly (string | undefined)[];
  /** Undefined where it differs from project to project. */
  cwd: string | undefined;
  /** The variable that this client fills in with the home folder, if it has one. */
  homeVariable?: string;
}

const SHELLS = names('sh bash dash zsh');
/** These open a script that is named among their arguments. Any other program may mean a path elsewhere, or expand `~`. */
const RUNNERS = /^(?:node|bunx?|deno|tsx|ts-node|npx|pnpm|python[\d.]*|uvx?|java|dotnet|ruby|php|(?:ba|da|z)?sh)$/;
const SCRIPT = /^[^-@][^:=]*\.(?:[cm]?[jt]s|py|jar|dll|rb|php|sh)$/;
/** What may stand between a runner and its script. Past anything else, the arguments are another program's. */
const LEADS_TO_SCRIPT = /^(?:-.*|run|exec|tsx|ts-node|node|python[\d.]*|fastmcp|mcp)$/;
/** Flags that take a value, and whether that is a folder or a file that has to exist. */
const VALUE_FLAGS = new Map([
  ...names('--directory --project --cwd --env-file').map((flag) => [flag, true] as const),
  ...names('--with --python --import --loader --require -r --package -p').map((flag) => [flag, false] as const),
]);
const CHANGES_FOLDER = names('--directory --cwd');
/** With one of these among a server's words, a shell or its like gets to expand the arguments. */
const EXPANDS_ARGUMENTS =
  /(?:^|[/\s])(?:(?:ba|da|z|k|fi)?sh|nu|cmd|pwsh|powershell|wsl|ssh|envsubst|--command|-[a-z]?[cS]|--eval)(?:\.exe)?$/;
/** Servers that take a `~` in an argument for home, and what a script says if it does. */
const KNOWN_TO_EXPAND_HOME = /\bserver-(?:filesystem|sqlite)\b/;
const EXPANDS_HOME = /expand_?(?:user|home|path)|tilde|homedir|["'`/^]~/i;

/** The command and its arguments, as they are written. */
export function wordsOf({ config }: Server): string[] {
  return [textOf(config.command), ...textsOf(config.args)];
}

export function expandsArguments(server: Server): boolean {
  return wordsOf(server).some((word) => EXPANDS_ARGUMENTS.test(word));
}

/** The files and folders that a runner opens before the server runs. */
function* openedBy({ argv, cwd: start }: ServerLaunch): Generator<{ index: number; cwd: string | undefined }> {
  let cwd = start;
  if (!RUNNERS.test(basename(argv[0] ?? ''))) return;
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? '';
    if (VALUE_FLAGS.has(word)) {
      const value = argv[++index];
      if (VALUE_FLAGS.get(word)) yield { index, cwd };
      if (CHANGES_FOLDER.includes(word))
        cwd = value && (cwd || isAbsolute(value)) ? resolve(cwd ?? '/', value) : undefined;
    } else if (SCRIPT.test(word)) {
      // To npx and its like, `server.js` may be the name of a package, and to uv that of a command.
      if (word.includes('/') || !/^(?:npx|bunx|uvx|pnpm)$/.test(basename(argv[0] ?? ''))) yield { index, cwd };
      return;
    } else if (!LEADS_TO_SCRIPT.test(word) || /^-[cem]$/.test(word)) return;
  }
}

/** `--fix` shows the new entry, so one that could hold a secret is left to the user. */
function splitCommand({ layer, server }: ServerLaunch): Autofix | undefined {
  const { path, config } = server;
  const line = wordsOf(server).join(' ');
  const isPlain = /^[\w@./-]+(?: +[\w@./:=-]+)+$/.test(textOf(config.command)) && redact(line) === line;
  const hasOthers = Object.keys(config).some((key) => !['type', 'command', 'args'].includes(key));
  if (!isPlain || hasOthers || / --[\w-]+[ =]/.test(line) || !layer.path.endsWith('.json')) return undefined;
  const [command = '', ...args] = textOf(config.command).split(/ +/);
  return { kind: 'value', at: path, value: { ...config, command, args: [...args, ...textsOf(config.args)] } };
}

/** Tells a command line from a path that holds spaces. */
function holdsArguments({ scope, cwd }: ServerLaunch, command: string): boolean {
  const [first = '', ...rest] = command.trim().split(/\s+/);
  const exists = (path: string): boolean => pathExists(scope.disk, resolve(cwd ?? '/', path));
  if (rest.length === 0 || /^[a-z]:\\/i.test(first) || exists(command)) return false;
  return (
    !first.includes('/') || rest.some((word) => /^--?\w|^[./~]+\w/.test(word)) || (scope.withHome && exists(first))
  );
}

function* checkStart(launch: ServerLaunch): Check {
  const { scope, layer, server, argv, cwd, loss, codeIfMissing, homeVariable } = launch;
  const keyOf = (index: number): KeyPath => [...server.path, ...(index === 0 ? ['command'] : ['args', index - 1])];
  const callerAt = (index: number): Caller => ({
    ...launch,
    codeIfMissing: codeIfMissing ?? 'program-missing',
    skipsGenerated: true,
    place: () => layer.at(keyOf(index)),
  });
  const [command, flag, inline] = argv;
  const code = codeIfMissing ?? 'mcp-command';
  if (command === undefined) return;
  if (holdsArguments(launch, command)) {
    const message = `\`command\` contains arguments, but the client treats the whole text as the name of a program. So ${loss}.`;
    const fix = 'Keep the program alone in `command`, and list each argument in `args`.';
    yield finding(code, callerAt(0).place(), message, fix, splitCommand(launch));
    return;
  }
  const opened = [...openedBy(launch)];
  const unexpanded = [0, ...opened.map(({ index }) => index)].find((index) => /^(?:~\/|\$)/.test(argv[index] ?? ''));
  if (unexpanded !== undefined) {
    const word = argv[unexpanded] ?? '';
    const message = `No shell runs this command, so ${quoted(word)} is not expanded, and ${loss}.`;
    const value =
      homeVariable && /^~[\w./-]+$/.test(word) && redact(word) === word ? homeVariable + word.slice(1) : undefined;
    const autofix: Autofix | undefined = value ? { kind: 'value', at: keyOf(unexpanded), value } : undefined;
    const fix = homeVariable && word[0] === '~' ? `Replace the ~ with \`${homeVariable}\`.` : 'Give the full path.';
    yield finding(code, layer.at(keyOf(unexpanded)), message, fix, autofix);
    return;
  }
  if (SHELLS.includes(basename(command)) && flag === '-c' && inline !== undefined) {
    yield* checkCommand(callerAt(2), inline, { cwd, variables: pathVariables(scope) });
    return;
  }
  // The script is looked for below, where more runners and their flags are known.
  const words = (opened.length > 0 ? [command] : argv).map((value) => ({ value }));
  const found = [...checkCall(callerAt(0), { words, cwd })];
  for (const { index, cwd: from } of opened) {
    if (found.length === 0) found.push(...checkNamedFile(callerAt(index), argv[index], from));
  }
  yield* found;
}

/** Undefined where doctor cannot see the server's code. A plugin's author is taken to know their server. */
function expandsHome(launch: ServerLaunch): boolean | undefined {
  const { scope, layer, server, argv, cwd } = launch;
  if (/^(?:docker|podman)$/.test(basename(argv[0] ?? ''))) return false;
  if (layer.plugin || wordsOf(server).some((word) => KNOWN_TO_EXPAND_HOME.test(word))) return true;
  const opened = [...openedBy(launch)];
  const scripts = (opened.length > 0 ? opened : [{ index: 0, cwd }]).flatMap(
    ({ index, cwd: from }) => fileText(scope.disk, resolve(from ?? scope.folder, argv[index] ?? '')) ?? [],
  );
  return scripts.length > 0 ? scripts.some((text) => EXPANDS_HOME.test(text)) : undefined;
}

/** Node and Python take a `~` for the name of a folder, unless the program sees to it. */
function* checkTildes(launch: ServerLaunch, canStart: boolean): Check {
  const { layer, server, homeVariable } = launch;
  const { path, config } = server;
  const startsAtHome = (value: Value): boolean => /^(?:--?[\w-]+=|[A-Z_]+=)?~(?:\/|$)/.test(textOf(value));
  // Where the server cannot start, a `~` among its arguments may have been given as the reason.
  const args = canStart && !expandsArguments(server) ? itemsOf(config.args) : [];
  const keys: KeyPath[] = [
    ...args.flatMap((value, index) => (startsAtHome(value) && !expandsHome(launch) ? [['args', index]] : [])),
    ...entriesOf(config.env).flatMap(([name, value]) =>
      startsAtHome(value) && !TAKES_A_TILDE.test(name) ? [['env', name]] : [],
    ),
  ];
  for (const key of keys) {
    const at = [...path, ...key];
    // Many servers take a folder as an argument, and some of them expand it.
    const code = key[0] === 'args' && expandsHome(launch) === undefined ? 'mcp-note' : 'mcp-variable-literal';
    const message = `The ~ in ${keyName(at)} reaches the server unexpanded, and most programs then look for a folder named ~.`;
    const fix = homeVariable ? `Replace the ~ with \`${homeVariable}\`.` : 'Give the full path.';
    yield finding(code, layer.at(at), message, fix);
  }
}

export function* checkServerProgram(launch: ServerLaunch): Check {
  const failures = [...checkStart(launch)];
  yield* failures;
  yield* checkTildes(launch, failures.length === 0);
}

/** A URL with a variable in it is judged for that. */
export function* checkAddress(layer: Layer, { path, config }: Server, schemes: RegExp, loss: string): Check {
  const url = textOf(config.url).trim();
  if (url.includes('$') || schemes.test(/^(\w+):\/\/\S/.exec(url)?.[1] ?? '')) return;
  const at = [...path, 'url'];
  yield finding(
    'mcp-invalid',
    layer.at(at),
    `${keyName(at)} is not an HTTP address, so ${loss}.`,
    'Start it with https:// or http://.',
  );
}
