// What Claude Code's hooks and status line run.

import { TOOL_EVENTS } from '../../clients/claude/hooks.ts';
import type { Place } from '../../errors.ts';
import { entriesOf, itemsOf, type Table, valueAt } from '../../formats/config.ts';
import { plural } from '../../formats/printable.ts';
import { type Check, finding, quietly } from '../diagnosis.ts';
import { placeOfKey } from '../markdown.ts';
import type { Scope } from '../scope.ts';
import { checkCommand, type Inspected, inspected, pathVariables } from '../scripts/command.ts';
import { type Caller, checkArguments } from '../scripts/programs.ts';
import type { Variables } from '../scripts/words.ts';
import type { Hook } from '../wiring/hooks-table.ts';
import { checkMatcher } from '../wiring/matchers.ts';
import { checkRefusal } from '../wiring/refusals.ts';
import { checkRepeats, type Wired } from '../wiring/repeats.ts';
import type { Definition } from './definitions.ts';
import { readHooks } from './hooks.ts';
import { effectiveValue, type Settings, winnerOf } from './layers.ts';
import type { Plugin } from './plugins.ts';
import { ruleProblem } from './rule-syntax.ts';

interface Runner {
  cwd: string | undefined;
  variables: Variables;
  shell: string;
}

/** Past an hour, the number was probably meant as milliseconds. */
const LONG_TIMEOUT_SECONDS = 3600;

const OTHER_COMMANDS = [
  { path: ['statusLine', 'command'], loss: 'the status line stays blank' },
  { path: ['fileSuggestion', 'command'], loss: 'it suggests no files' },
  { path: ['apiKeyHelper'], loss: 'Claude Code gets no key from it' },
];

function runnerOf(scope: Scope, settings: Settings): Runner {
  const overridden = settings.layers.flatMap(({ document }) => entriesOf(document.data.env));
  const variables = { ...pathVariables(scope), ...Object.fromEntries(overridden.map(([name]) => [name, undefined])) };
  return {
    cwd: settings.projectDir,
    variables: { ...variables, CLAUDE_PROJECT_DIR: settings.projectDir },
    shell: '/bin/sh',
  };
}

function lossesOf({ event, handler }: Hook): Pick<Caller, 'loss' | 'lossOnStatus2'> {
  if (event !== 'PreToolUse') return { loss: `the ${event} hook fails` };
  const blocks = 'the hook blocks every tool call that it matches';
  return {
    loss: handler.onFailure === 'block' ? blocks : 'the hook fails and the tool call goes ahead',
    lossOnStatus2: blocks,
  };
}

function* checkFields({ document, event, handler, path }: Hook): Check {
  if (typeof handler.if === 'string' && handler.if !== '') {
    const problem = TOOL_EVENTS.includes(event)
      ? ruleProblem(handler.if, 'deny')?.problem
      : `${event} is not about a tool`;
    const message = `The \`if\` condition is never met, as ${problem}. The hook never runs.`;
    const fix = 'On a tool event, write it like a permission rule: `Bash(git *)`. Elsewhere, remove it.';
    if (problem) yield finding('hook-never-matches', document.at([...path, 'if']), message, fix);
  }
  if (typeof handler.timeout === 'number' && handler.timeout > LONG_TIMEOUT_SECONDS) {
    const message = `\`timeout\` is in seconds, so this hook may take ${plural(Math.round(handler.timeout / 3600), 'hour')}.`;
    yield finding(
      'hook-note',
      document.at([...path, 'timeout']),
      message,
      'If it was meant as milliseconds, divide it by 1,000.',
    );
  }
}

function* inspect(caller: Caller, { handler }: Hook, command: string, runner: Runner): Check<Inspected> {
  if (!handler.args) return yield* checkCommand(caller, command, runner);
  // With `args` there is no shell. The client fills in these two itself.
  const argv = [command, ...itemsOf(handler.args).filter((item) => typeof item === 'string')].map((word) =>
    word.replace(
      /\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\}/g,
      (text, name: string) => runner.variables[name] ?? text,
    ),
  );
  const script = yield* checkArguments(caller, argv, runner.cwd);
  return inspected(argv.join(' '), argv, script ? [script] : []);
}

function* checkHooks(base: Pick<Caller, 'scope' | 'PATH'>, hooks: readonly Hook[], runner: Runner): Check<Wired[]> {
  const wired: Wired[] = [];
  for (const hook of hooks) {
    yield* checkMatcher('claude', hook);
    yield* checkFields(hook);
    const { type, command, args, shell } = hook.handler;
    if (type !== 'command' || typeof command !== 'string' || shell === 'powershell') continue;
    const caller = { ...base, ...lossesOf(hook), place: () => hook.document.at([...hook.path, 'command']) };
    const found = yield* inspect(caller, hook, command, runner);
    yield* checkRefusal('claude', hook, found);
    wired.push({ hook, ...found, mergeKey: JSON.stringify([runner.variables.CLAUDE_PLUGIN_ROOT, command, args]) });
  }
  return wired;
}

/** An agent, a command or a skill can bring hooks of its own, which run while it is at work. */
function* checkOwnHooks(base: Pick<Caller, 'scope' | 'PATH'>, { file, source }: Definition, runner: Runner): Check {
  if (!file.fields.hooks) return;
  const { path, text, fields } = file;
  const at = (): Place => placeOfKey(file, 'hooks');
  const { hooks } = quietly(readHooks({ path, text, data: fields as Table, broken: false, editable: false, at }));
  // One of the user's may be meant for other projects than this.
  const cwd = source.level === 'project' ? runner.cwd : undefined;
  const variables = { ...runner.variables, CLAUDE_PROJECT_DIR: cwd, CLAUDE_PLUGIN_ROOT: undefined };
  yield* checkHooks(base, hooks, { ...runner, cwd, variables });
}

export function* checkHookCommands(
  scope: Scope,
  settings: Settings,
  plugins: readonly Plugin[],
  definitions: readonly Definition[],
): Check<Wired[]> {
  const runner = runnerOf(scope, settings);
  const PATH = effectiveValue(settings, ['env', 'PATH']);
  const base = { scope, PATH: typeof PATH === 'string' ? PATH : undefined };
  const wired: Wired[] = [];
  for (const { document, hooks, applies } of settings.layers) {
    const own = yield* checkHooks(base, hooks, runner);
    if (applies) wired.push(...own);
    for (const { path, loss } of OTHER_COMMANDS) {
      const command = valueAt(document.data, path);
      if (typeof command === 'string')
        yield* checkCommand({ ...base, loss, place: () => document.at(path) }, command, runner);
    }
  }
  for (const { folder, hooks } of plugins) {
    const variables = { ...runner.variables, CLAUDE_PLUGIN_ROOT: folder };
    wired.push(...(yield* checkHooks(base, hooks, { ...runner, variables })));
  }
  for (const definition of definitions) yield* checkOwnHooks(base, definition, runner);
  yield* checkRepeats(scope, 'claude', wired);

  const switchedOffIn = winnerOf(settings, ['disableAllHooks'])?.document;
  if (switchedOffIn?.data.disableAllHooks === true && wired.length > 0) {
    const message = `\`disableAllHooks\` turns off ${plural(wired.length, 'hook')}, and the status line.`;
    yield finding('hooks-disabled', switchedOffIn.at(['disableAllHooks']), message, 'Remove it to have them back.');
  }
  return wired;
}
