// Turns what CI or a document runs into commands. Only an existing task, a script of the project or a known program is
// accepted, so that no other text from those files can reach the instructions or a rule.
import { parse } from 'node:path';
import { actsOnLiveService, isDeprecated, onlyReports, rewrites, withoutCheckFlags } from '../stacks/effects.ts';
import { type Folder, findFile, hasFile } from '../stacks/folder.ts';
import { type Command, command, isPlainWord, type Stack } from '../stacks/stack.ts';
import { purposeOfName, SPECIAL_TESTS, taskCommand } from '../stacks/task-commands.ts';
import { type Tool, toolOf } from '../stacks/tools.ts';
import { cleanCommand } from './arguments.ts';
import type { Mention } from './mentions.ts';

export interface MentionedCommand extends Command {
  /** None, for a script or a program that belongs to no stack. */
  stack?: Stack;
  /** Commands with one key are the same job, and only one of them is listed. */
  key: string;
  /** It was derived from a command that only checks formatting. A real formatting task is preferred. */
  isImplied?: boolean;
  /** Some of its arguments could not be passed on. */
  isCut?: boolean;
}

const LONGEST_COMMAND = 100;

/** An install that brings only what one job of CI needs. */
const FOR_ONE_JOB = /\b(?:docs?|lint\w*|typ(?:es|ing|echeck)|build|release|ci|only|no)\b/;

/** Programs that take several goals at once. */
const TAKES_GOALS = /^(?:mvn|\.\/mvnw|gradle|\.\/gradlew|(?:bundle exec |bin\/)(?:rails|rake))(?= )/;
const SKIPS_PART = /^(?:-pl|--projects|--tests|-x|-p|-f|-Dtest=.*|-DskipTests.*|-Dmaven\.test\.skip.*)$/;

function asTasks(text: string, stack: Stack): MentionedCommand[] | undefined {
  const { runner } = stack;
  const call = runner?.call.exec(text);
  if (!runner || call?.index !== 0) return undefined;
  const words = text.slice(call[0].length).split(' ');
  if (words.some((word) => /^(?:-[Cdfw]|--(?:prefix|dir|directory|workspaces?|filter))(?:=|$)/.test(word))) return [];
  const names = runner.takesMany && !words[0]?.startsWith('-') ? words : words.slice(0, 1);
  const tasks = names.flatMap((name) => runner.tasks.find((task) => task.name === name) ?? []);
  if (tasks.length === 0) return undefined;
  const start = call[0].replace(/ -\S*(?: \d+)?/g, '');
  return tasks.flatMap((task) => {
    const found = taskCommand(task, runner, start + task.name);
    return found ? { ...found, stack, key: runner.lineOf(task.name) } : [];
  });
}

/** `scripts/test.sh` and the like. */
function asScript({ folder, words }: Mention): MentionedCommand | undefined {
  const shell = /^(?:(?:ba)?sh|python3?)$/.test(words[0] ?? '') ? words.slice(0, 1) : [];
  const path = words[shell.length] ?? '';
  if (!/^(?:\.\/)?(?:(?:scripts?|bin|tools?|ci|hack|tests?)\/)?[\w-]+(?:\.sh|\.py)?$/.test(path)) return undefined;
  const name = /tests?\/run(?:\.|$)/.test(path) ? 'test' : parse(path).name.replace(/^run[-_]?(?=.)/, '');
  // `setup.py` takes its job as an argument, and other programs in Python are seldom run without one.
  if (path.endsWith('.py') && !/^(?:tests?|lint)$/.test(name)) return undefined;
  const purpose = purposeOfName(name);
  // `bin/bundle` is Bundler, and a bare name is looked up on PATH.
  if (!purpose || name === 'bundle' || (shell.length === 0 && !path.includes('/'))) return undefined;
  const body = folder.peek(path);
  if (body === undefined) return undefined;
  const task = { name, body, needs: [] };
  if (actsOnLiveService(task) || isDeprecated(task)) return undefined;
  return { ...command(purpose, [...shell, path].join(' ')), task, key: name };
}

/** The purpose of a tox environment or a nox session follows from its name. */
function asSession(tool: Tool, line: string, stack: Stack | undefined): MentionedCommand[] {
  const name = /(?:^| )(?:-[es]|--session) ?(\S+)/.exec(tool.args)?.[1];
  const purpose = name === undefined || /^py\d*$/.test(name) ? 'test' : purposeOfName(name);
  // They test on every version of Python, which is more than most changes need.
  return purpose ? [{ ...command(purpose, line), stack, key: 'tox', isPartial: purpose === 'test' }] : [];
}

/** Whether a program counts in a folder that has no manifest for its language. */
function needsNoManifest({ scope }: Tool, folder: Folder, stacks: readonly Stack[]): boolean {
  if (scope === 'any') return true;
  if (stacks.some(({ language }) => language)) return false;
  if (scope !== 'python') return scope === 'other';
  const isPython = (name: string): boolean => name.endsWith('.py');
  return folder.files.some(isPython) || findFile(folder.at('tests'), isPython) !== undefined;
}

function asTool(text: string, folder: Folder, stacks: readonly Stack[]): MentionedCommand[] {
  const tool = toolOf(text);
  if (!tool || tool.purpose === 'run') return [];
  const stack = stacks.find(({ language }) => language === tool.scope);
  const clean = stack || needsNoManifest(tool, folder, stacks) ? cleanCommand(folder, tool) : undefined;
  if (!clean || clean.line.length > LONGEST_COMMAND) return [];
  const { line, isWhole, isHarmless } = clean;
  const local = /(?:^| )((?:\.\/|(?:\.\/)?bin\/)[\w-]+)(?: |$)/.exec(tool.launcher + tool.head)?.[1];
  if (local !== undefined && !hasFile(folder, local)) return [];
  if (/^[tn]ox/.test(tool.head)) return asSession(tool, line, stack);
  // Only Python leaves a real choice of what to install.
  if (tool.purpose === 'install' && (!isWhole || tool.scope !== 'python' || FOR_ONE_JOB.test(line))) return [];

  const key = tool.head.replace(/ (?:\+\w+|run|analy[sz]e$)/, '');
  const found = command(tool.purpose, line);
  const stated = { ...found, isCheck: found.isCheck && isHarmless, stack, key, isCut: !isWhole };
  if (SPECIAL_TESTS.test(tool.head) || tool.scope === 'any') return [{ ...stated, isCheck: false, isPartial: true }];
  if (tool.purpose !== 'format') return rewrites(text) ? [] : [stated];
  if (rewrites(line)) return onlyReports(text) ? [] : [{ ...stated, line: withoutCheckFlags(line) }];
  if (!onlyReports(line)) return [];
  const writing = withoutCheckFlags(line);
  const implied = rewrites(writing) ? [{ ...stated, line: writing, isImplied: true }] : [];
  return [{ ...stated, purpose: 'check', isCheck: isHarmless, isPartial: true }, ...implied];
}

/** `cargo xtask` is a Rust project's own task runner. Its tasks are code, so only their names are read. */
function asXtask({ words }: Mention, stacks: readonly Stack[]): MentionedCommand | undefined {
  const [program, runner, name = ''] = words;
  const purpose = program === 'cargo' && runner === 'xtask' && isPlainWord(name) ? purposeOfName(name) : undefined;
  const stack = stacks.find(({ language }) => language === 'rust');
  return purpose && stack && { ...command(purpose, `cargo xtask ${name}`), stack, key: name };
}

function goalsOf({ words }: Mention): string[] {
  const text = words.join(' ');
  const program = TAKES_GOALS.exec(text)?.[0];
  if (program === undefined) return [text];
  const goals = words.slice(program.split(' ').length);
  return goals.some((word) => SKIPS_PART.test(word))
    ? []
    : goals.filter(isPlainWord).map((goal) => `${program} ${goal}`);
}

export function recognise(mention: Mention, stacks: readonly Stack[]): MentionedCommand[] {
  const script = asScript(mention) ?? asXtask(mention, stacks);
  if (script) return [script];
  return goalsOf(mention).flatMap((text) => {
    // `mix test` is Mix's own command even where an alias adds steps to it.
    const tasks = /^mix (?:test|compile|format)(?: |$)/.test(text) ? [] : stacks.map((stack) => asTasks(text, stack));
    return tasks.find(Boolean) ?? asTool(text, mention.folder, stacks);
  });
}
