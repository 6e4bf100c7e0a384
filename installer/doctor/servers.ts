// Whether the program of an MCP server can start, in either client. Neither starts it through a shell.

import { basename, isAbsolute, resolve } from 'node:path';
import type { Layer, Server } from '../clients/model.ts';
import { names } from '../clients/shape.ts';
import { pathExists } from '../disk/files.ts';
import { type Autofix, type Check, finding } from '../findings/finding.ts';
import { quoted } from '../findings/wording.ts';
import { type KeyPath, textsOf } from '../formats/config.ts';
import { redact } from '../formats/secrets.ts';
import { checkCommand, pathVariables } from './scripts/command.ts';
import { type Caller, checkCall, checkNamedFile } from './scripts/programs.ts';

/** A server's program, as its client starts it. */
export interface ServerLaunch extends Omit<Caller, 'place'> {
  layer: Layer;
  server: Server;
  /** The command and its arguments, with what the client fills in. Undefined where that is not known. */
  argv: readonly (string | undefined)[];
  /** Undefined where it differs from project to project. */
  cwd: string | undefined;
  /** What this client fills in with the home folder, if anything. */
  tilde?: string;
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
const MOVES = names('--directory --cwd');

/** The files and folders that a runner opens before the server runs. */
function* openedBy({ argv, cwd: start }: ServerLaunch): Generator<{ index: number; cwd: string | undefined }> {
  let cwd = start;
  if (!RUNNERS.test(basename(argv[0] ?? ''))) return;
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? '';
    if (VALUE_FLAGS.has(word)) {
      const value = argv[++index];
      if (VALUE_FLAGS.get(word)) yield { index, cwd };
      if (MOVES.includes(word)) cwd = value && (cwd || isAbsolute(value)) ? resolve(cwd ?? '/', value) : undefined;
    } else if (SCRIPT.test(word)) {
      // To npx and its like, `server.js` may be the name of a package, and to uv that of a command.
      if (word.includes('/') || !/^(?:npx|bunx|uvx|pnpm)$/.test(basename(argv[0] ?? ''))) yield { index, cwd };
      return;
    } else if (!LEADS_TO_SCRIPT.test(word) || /^-[cem]$/.test(word)) return;
  }
}

/** `--fix` shows the new entry, so one that could hold a secret is left to the user. */
function splitCommand({ layer, server: { path, config } }: ServerLaunch): Autofix | undefined {
  const line = [config.command, ...textsOf(config.args)].join(' ');
  const isPlain = /^[\w@./-]+(?: +[\w@./:=-]+)+$/.test(String(config.command)) && redact(line) === line;
  const hasOthers = Object.keys(config).some((key) => !['type', 'command', 'args'].includes(key));
  if (!isPlain || hasOthers || / --[\w-]+[ =]/.test(line) || !layer.path.endsWith('.json')) return undefined;
  const [command = '', ...args] = String(config.command).split(/ +/);
  return { kind: 'value', at: path, value: { ...config, command, args: [...args, ...textsOf(config.args)] } };
}

/** A path may hold spaces too. */
function holdsArguments({ scope, cwd }: ServerLaunch, command: string): boolean {
  const [first = '', ...rest] = command.trim().split(/\s+/);
  const exists = (path: string): boolean => pathExists(scope.disk, resolve(cwd ?? '/', path));
  if (rest.length === 0 || /^[a-z]:\\/i.test(first) || exists(command)) return false;
  return (
    !first.includes('/') || rest.some((word) => /^--?\w|^[./~]+\w/.test(word)) || (scope.withHome && exists(first))
  );
}

export function* checkServerProgram(launch: ServerLaunch): Check {
  const { scope, layer, server, argv, cwd, loss, codeIfMissing, tilde } = launch;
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
    const message = `\`command\` holds arguments, and all of it is taken for the name of a program. So ${loss}.`;
    const fix = 'Keep the program alone in `command`, and list each argument in `args`.';
    yield finding(code, callerAt(0).place(), message, fix, splitCommand(launch));
    return;
  }
  const opened = [...openedBy(launch)];
  const unexpanded = [0, ...opened.map(({ index }) => index)].find((index) => /^(?:~\/|\$)/.test(argv[index] ?? ''));
  if (unexpanded !== undefined) {
    const word = argv[unexpanded] ?? '';
    const message = `No shell runs this command, so ${quoted(word)} stays as it is, and ${loss}.`;
    const value = tilde && /^~[\w./-]+$/.test(word) && redact(word) === word ? tilde + word.slice(1) : undefined;
    const autofix: Autofix | undefined = value ? { kind: 'value', at: keyOf(unexpanded), value } : undefined;
    const fix = tilde && word[0] === '~' ? `Write \`${tilde}\` for the ~.` : 'Give the full path.';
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
