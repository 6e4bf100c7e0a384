import { basename } from 'node:path';
import { IMAGINED_VARIABLES } from '../../clients/claude/hooks.ts';
import type { Context } from '../../context.ts';
import { realPath } from '../../disk/real.ts';
import { type Check, finding } from '../../findings/finding.ts';
import type { Scope } from '../scope.ts';
import { type Caller, checkCall, type Script, scriptOf } from './programs.ts';
import { bashismUnder, type Call, readCommandLine } from './shell.ts';
import type { ShellEnvironment, Variables } from './words.ts';

/** What is known of a command once it has been read. */
export interface CheckedCommand {
  /** The same for two spellings of one command. */
  identity: string;
  /** The command and the scripts that it runs. */
  source: string;
  scripts: Script[];
  /** Whether quoting or an unset variable keeps it from finding a script. That has been reported. */
  losesScript?: boolean;
}

function homeVariables({ home, env }: Context): Variables {
  const folders = Object.entries(env).filter(([name]) => name.startsWith('XDG_'));
  return {
    ...Object.fromEntries(folders),
    HOME: home,
    CLAUDE_CONFIG_DIR: env.CLAUDE_CONFIG_DIR ?? null,
    CODEX_HOME: env.CODEX_HOME ?? null,
  };
}

/** The variables that paths start from. Others are left unknown, which also keeps their values out of the report. */
export function pathVariables(scope: Scope): Variables {
  const unset = IMAGINED_VARIABLES.filter((name) => !scope.context.env[name]).map((name) => [name, null] as const);
  return {
    ...(scope.withHome ? homeVariables(scope.context) : {}),
    ...Object.fromEntries(unset),
    CLAUDE_PLUGIN_ROOT: null,
  };
}

/** Line numbers stay as they are. */
export function withoutComments(source: string): string {
  return source.replace(/^[ \t]*(?:#|\/\/).*$/gm, '');
}

export function checkedCommand(command: string, identity: unknown, scripts: Script[]): CheckedCommand {
  const source = [command, ...scripts.map(({ text }) => text)].join('\n');
  return { identity: JSON.stringify(identity), source, scripts };
}

/** The calls inside `bash -c '…'`. Any other call stands for itself. */
function unwrapped(call: Call, around: ShellEnvironment): Call[] {
  const [program = '', flag, inner] = call.words.map(({ value }) => value);
  const isInline = ['sh', 'bash'].includes(basename(program)) && flag === '-c' && inner !== undefined;
  return isInline ? [call, ...readCommandLine(inner, call.cwd, around).calls] : [call];
}

/** `shell` is the program that runs the command, where that is known. */
export function* checkCommand(
  caller: Caller,
  command: string,
  { cwd, variables, shell }: CommandEnvironment,
): Check<CheckedCommand> {
  // The command may give a value to one that is unset, as in `${NAME:=…}`.
  const known = Object.entries(variables).filter(
    ([name, value]) => value !== null || !(command.includes(`${name}=`) || command.includes(`${name}:=`)),
  );
  const around = { variables: Object.fromEntries(known), root: caller.scope.root };
  const { valid, calls } = readCommandLine(command, cwd, around);
  const bashism = valid && shell ? bashismUnder(shell, command) : undefined;
  if (!valid) {
    const message = `The command has a shell syntax error, so ${caller.lossOnStatus2 ?? caller.loss}.`;
    yield finding('hook-command-syntax', caller.place(), message, 'Check its quotes and brackets.');
  } else if (bashism) {
    const message = `The command uses ${bashism}, which ${shell} does not support on this machine, so the command fails.`;
    const fix = 'Move the command into a script that starts with #!/bin/bash.';
    yield finding('hook-command-syntax', caller.place(), message, fix);
  }

  const scripts: Script[] = [];
  const allCalls = calls.flatMap((outer) => unwrapped(outer, around));
  for (const call of allCalls) {
    const script = yield* checkCall(caller, call);
    if (script) scripts.push(script);
  }
  const losesScript = allCalls.some(({ words }) => scriptOf(words).word?.mistake);
  const [only, ...more] = calls;
  const isPlain = only && more.length === 0 && !/[;&|<>\n]/.test(command) && only.words.every(({ value }) => value);
  if (!isPlain) return { ...checkedCommand(command, command, scripts), losesScript };
  const args = only.words.slice(1).map(({ value }) => value);
  const [script] = scripts;
  const own = args.slice(args.findIndex((value) => script && basename(value ?? '') === basename(script.path)) + 1);
  const identity = [script ? realPath(script.path) : only.words[0]?.value, ...own];
  return { ...checkedCommand(command, identity, scripts), losesScript };
}

export interface CommandEnvironment {
  cwd: string | undefined;
  variables: Variables;
  shell?: string;
}
