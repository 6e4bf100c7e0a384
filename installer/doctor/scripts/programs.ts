// Whether the programs and scripts that a configuration names can run. None of them is started.
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { names } from '../../clients/shape.ts';
import { fileText, readFile } from '../../disk/files.ts';
import { findProgram } from '../../disk/programs.ts';
import { linkTarget, statOf } from '../../disk/real.ts';
import type { Place } from '../../errors.ts';
import type { Code } from '../../findings/codes.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { unreadableFinding } from '../../findings/unreadable.ts';
import { quoted } from '../../findings/wording.ts';
import { INSTALL_BUILTIN_SCRIPTS, isBuiltinScript } from '../../kit/builtin-scripts.ts';
import { isGenerated } from '../../memory/awaits-setup.ts';
import { contractHome, isInside } from '../../paths.ts';
import { projectPath } from '../portable.ts';
import type { Scope } from '../scope.ts';
import { bashismUnder, type Call, syntaxErrorLine } from './shell.ts';
import type { Expansion } from './words.ts';

/** The hook, server or setting that runs a command, and what the user loses if the command fails. */
export interface Caller {
  scope: Scope;
  place: () => Place;
  /** As in "the hook fails and the tool call goes ahead". */
  loss: string;
  /** The same, for a failure with exit status 2. */
  lossOnStatus2?: string;
  /** Replaces the `hook-…` codes where the caller is not a hook. */
  codeIfMissing?: Code;
  /** Where the configuration sets a PATH of its own. */
  PATH?: string;
  /** Without home, a missing file that git ignores is taken for one that a build makes. */
  skipsGenerated?: boolean;
}

export interface Script {
  /** As the command names it, links unresolved. */
  path: string;
  text: string;
}

const SHELLS = names('sh bash dash zsh ksh . source');
const INTERPRETER = /^(?:python[\d.]*|node|ruby|perl|php)$/;
/** Flags after which the next word is still the script. */
const SHELL_FLAGS = /^-[elux]+$/;
const INTERPRETER_FLAGS = /^(?:-[uBI]|--no-warnings|--script|--quiet)$/;
const WRAPPERS = names('exec env nohup nice time timeout');
/** What a wrapper takes before the program: a variable, or a duration. */
const WRAPPER_OPERAND = /^(?:\w+=|[\d.]+[smhd]?$)/;
const BUILT_INS = names(`
  : . source exec cd echo printf true false read readarray mapfile set unset trap umask wait shift pwd kill`);
const USUAL_FOLDERS = names('/usr/local/bin /usr/bin /bin /opt/homebrew/bin');
/** The programs that read these variables take `~` for home themselves. */
export const TAKES_A_TILDE = /^(?:AWS_\w+_FILE|NPM_CONFIG_\w+|PIP_\w+|ANSIBLE_\w+|HF_\w+|CLAUDE_CODE_PLUGIN_\w+)$/i;

/** A client may be started with a longer PATH than doctor was, so the usual folders count too. */
function isInstalled({ scope, PATH }: Caller, name: string): boolean {
  const { env, nodePath } = scope.context;
  const folders = [PATH, env.PATH, dirname(nodePath), ...USUAL_FOLDERS];
  return !scope.withHome || findProgram({ PATH: folders.join(':') }, name) !== undefined;
}

/** The word that names the script, and the interpreter that is given it. */
export function scriptOf([first, ...rest]: Expansion[]): { word: Expansion | undefined; interpreter?: string } {
  const program = basename(first?.value ?? '');
  if (WRAPPERS.includes(program)) {
    const wrapped = rest.filter(({ value }) => !WRAPPER_OPERAND.test(value ?? ''));
    return wrapped[0]?.value?.startsWith('-') ? { word: undefined } : scriptOf(wrapped);
  }
  const isUvRun = program === 'uv' && rest[0]?.value === 'run';
  if (!isUvRun && !SHELLS.includes(program) && !INTERPRETER.test(program)) return { word: first };
  const flags = SHELLS.includes(program) ? SHELL_FLAGS : INTERPRETER_FLAGS;
  const word = rest.slice(Number(isUvRun)).find(({ value }) => !flags.test(value ?? ''));
  const isScript = /^[^-]/.test(word?.value ?? '') && (!isUvRun || word?.value?.endsWith('.py'));
  return { word: isScript ? word : undefined, interpreter: program };
}

/** The program that a #! line asks for. */
function shebangProgram(text: string): string | undefined {
  const [program, ...args] = /^#![ \t]*(\S.*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  return program?.endsWith('/env') ? args.find((word) => !/^-|=/.test(word)) : program;
}

function* checkDialect({ scope }: Caller, { path, text }: Script, shell: string): Check {
  const program = isAbsolute(shell) ? shell : findProgram(scope.context.env, shell);
  // A script that asks which shell it is in has provided for the answer.
  const bashism = program && !/BASH_VERSION|exec .*bash/.test(text) ? bashismUnder(program, text) : undefined;
  if (!bashism) return;
  const message = `This script uses ${bashism}, which ${quoted(shell)} does not support on this machine, so that part fails.`;
  yield finding(
    'hook-script-syntax',
    { path },
    message,
    'Run the script with bash: make its first line #!/usr/bin/env bash.',
  );
}

function* checkContent(caller: Caller, { path, text }: Script, interpreter: string | undefined): Check {
  const asked = interpreter ? undefined : shebangProgram(text);
  const runner = basename(interpreter ?? asked ?? 'sh');
  if (SHELLS.includes(runner) ? text.includes('\r\n') : !interpreter && /^#![^\n]*\r\n/.test(text)) {
    const message = `This script has Windows line ends (CRLF), so ${caller.loss}.`;
    yield finding('hook-script-crlf', { path, line: 1 }, message, 'Save it with LF line ends.', { kind: 'line-ends' });
  } else if (!interpreter && /^\uFEFF#!(?!.*\bsh\s*\n)/.test(text)) {
    const message =
      'A byte order mark hides the #! line, so /bin/sh runs this script instead of the program on that line.';
    const fix = 'Save it as UTF-8 without the mark.';
    yield finding('hook-script-interpreter', { path, line: 1 }, message, fix, { kind: 'byte-order-mark' });
  } else if (asked && !(isAbsolute(asked) ? statOf(asked) || !caller.scope.withHome : isInstalled(caller, asked))) {
    const message = `The #! line of this script names ${quoted(asked)}, which is not installed, so ${caller.loss}.`;
    yield finding('hook-script-interpreter', { path, line: 1 }, message, 'Install that program, or correct the line.');
  } else if (['sh', 'bash', 'dash'].includes(runner)) {
    const line = syntaxErrorLine(text);
    const message = `This script has a shell syntax error, so ${caller.lossOnStatus2 ?? caller.loss}.`;
    if (line) yield finding('hook-script-syntax', { path, line }, message, `\`${runner} -n\` shows the error.`);
    else yield* checkDialect(caller, { path, text }, interpreter ?? asked ?? '/bin/sh');
  }
}

function* checkScript(caller: Caller, path: string, interpreter: string | undefined): Check<Script | undefined> {
  const stats = statOf(path);
  if (!stats?.isFile()) {
    // Node adds the extension, and both Node and Python can run a folder.
    if (INTERPRETER.test(interpreter ?? '') && (stats || statOf(`${path}.js`))) return undefined;
    const loss = (/^(?:sh|dash|python.*)$/.test(interpreter ?? '') && caller.lossOnStatus2) || caller.loss;
    const { scope } = caller;
    // A long path is cut, which must not happen at another place in each checkout.
    const shown = quoted((!scope.withHome && projectPath(scope, path)) || contractHome(scope.context.home, path));
    const dangles = !stats && linkTarget(path) !== undefined;
    const state = dangles ? 'is a broken link' : stats ? 'is a folder' : 'does not exist';
    const fix = isBuiltinScript(scope.context, path)
      ? INSTALL_BUILTIN_SCRIPTS
      : 'Restore the script, correct the path, or remove this entry.';
    yield finding(caller.codeIfMissing ?? 'hook-script-missing', caller.place(), `${shown} ${state}, so ${loss}.`, fix);
    const problem = dangles ? readFile(caller.scope.disk, path) : undefined;
    if (typeof problem === 'object') yield unreadableFinding(path, problem, loss);
    return undefined;
  }
  if (!interpreter && (stats.mode & 0o111) === 0) {
    const message = `This script is not executable, so ${caller.loss}.`;
    yield finding('hook-script-not-executable', { path }, message, 'Run `chmod +x` on it.', { kind: 'run-bit' });
  }
  // A compiled program is no fault, so failing to read one as text is not either.
  const text = fileText(caller.scope.disk, path);
  if (text === undefined) return undefined;
  yield* checkContent(caller, { path, text }, interpreter);
  return { path, text };
}

/** Without home, only what every checkout of the project has can be judged. */
function isInReach({ scope, skipsGenerated }: Caller, path: string): boolean {
  if (scope.withHome) return true;
  return isInside(scope.root, path) && !(skipsGenerated && !statOf(path) && isGenerated(scope, path));
}

/** Returns the script that the call runs, where there is one to read. */
export function* checkCall(caller: Caller, call: Pick<Call, 'words' | 'cwd'>): Check<Script | undefined> {
  const { loss, codeIfMissing } = caller;
  const { words, cwd } = call;
  const program = words[0]?.value ?? '';
  const comesFromPath = /^[^/]+$/.test(program) && !BUILT_INS.includes(program);
  if (comesFromPath && !isInstalled(caller, program)) {
    const message = `${quoted(program)} is not on PATH, so ${loss}.`;
    yield finding(codeIfMissing ?? 'program-missing', caller.place(), message, 'Install it, or give its full path.');
    return undefined;
  }
  const { word, interpreter } = scriptOf(words);
  if (!word?.value || !(interpreter || word.value.includes('/'))) return undefined;
  if (word.mistake) {
    const message = `The script is not found: ${word.mistake.problem}. So ${loss}.`;
    yield finding(codeIfMissing ?? 'hook-command-quoting', caller.place(), message, word.mistake.fix);
    return undefined;
  }
  if (cwd === undefined && !isAbsolute(word.value)) return undefined;
  const path = resolve(cwd ?? '/', word.value);
  return isInReach(caller, path) ? yield* checkScript(caller, path, interpreter) : undefined;
}

/** For a file or a folder that a program is given, and that only has to be there. */
export function* checkNamedFile(caller: Caller, name: string | undefined, cwd: string | undefined): Check {
  if (name === undefined || (cwd === undefined && !isAbsolute(name))) return;
  const path = resolve(cwd ?? '/', name);
  if (isInReach(caller, path) && !statOf(path)) yield* checkScript(caller, path, undefined);
}

/** For a program that is started with a list of arguments, and no shell. */
export function* checkArguments(caller: Caller, argv: readonly string[], cwd?: string): Check<Script | undefined> {
  const mistake = {
    problem: 'no shell runs this command, so ~ and variables are not expanded',
    fix: 'Give the full path.',
  };
  const words = argv.map((value) => ({ value, mistake: /^[~$]/.test(value) ? mistake : undefined }));
  return yield* checkCall(caller, { words, cwd });
}
