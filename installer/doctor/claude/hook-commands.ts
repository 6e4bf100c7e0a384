// What Claude Code's hooks and status line run.

import { dirname } from 'node:path';
import { CLAUDE } from '../../clients/claude/client.ts';
import { readClaudeHooks } from '../../clients/claude/hook-table.ts';
import { layerOf } from '../../clients/layer.ts';
import type { ConfigFile, Definition, Hook } from '../../clients/model.ts';
import type { Place } from '../../errors.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { entriesOf, type Table, textsOf, valueAt } from '../../formats/config.ts';
import { plural } from '../../formats/printable.ts';
import { placeOfKey } from '../markdown.ts';
import type { Scope } from '../scope.ts';
import { checkCommand, type Inspected, inspected, pathVariables, type Runner } from '../scripts/command.ts';
import { type Caller, checkArguments } from '../scripts/programs.ts';
import { lossesOf } from '../wiring/losses.ts';
import { checkMatcher } from '../wiring/matchers.ts';
import { checkRefusal } from '../wiring/refusals.ts';
import { type CheckedHook, checkRepeats } from '../wiring/repeats.ts';
import { checkHookVariables } from '../wiring/variables.ts';
import { checkCondition } from './hook-condition.ts';
import { projectDirOf } from './settings.ts';

/** Past an hour, the number was probably meant as milliseconds. */
const LONG_TIMEOUT_SECONDS = 3600;

/** With `args` there is no shell, and the client fills in these two itself. */
const FILLED_IN = /\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\}/g;

const OTHER_COMMANDS = [
  { path: ['statusLine', 'command'], loss: 'the status line stays blank' },
  { path: ['fileSuggestion', 'command'], loss: 'it suggests no files' },
  { path: ['apiKeyHelper'], loss: 'Claude Code gets no key from it' },
];

function runnerOf(scope: Scope): Runner {
  const overridden = scope.claude.layers().flatMap(({ data }) => entriesOf(data.env));
  // A plugin that was written for Codex has its folder under this name.
  const ofCodex = scope.claude.hasVariable('PLUGIN_ROOT') ? {} : { PLUGIN_ROOT: null };
  const variables = {
    ...pathVariables(scope),
    ...ofCodex,
    ...Object.fromEntries(overridden.map(([name]) => [name, undefined])),
  };
  const cwd = projectDirOf(scope);
  return { cwd, variables: { ...variables, CLAUDE_PROJECT_DIR: cwd }, shell: '/bin/sh' };
}

function* checkTimeout({ file, handler, path }: Hook): Check {
  if (typeof handler.timeout === 'number' && handler.timeout > LONG_TIMEOUT_SECONDS) {
    const message = `\`timeout\` is in seconds, so this hook may take ${plural(Math.round(handler.timeout / 3600), 'hour')}.`;
    const fix = 'If it was meant as milliseconds, divide it by 1,000.';
    yield finding('hook-note', file.at([...path, 'timeout']), message, fix);
  }
}

function* inspect(caller: Caller, { handler }: Hook, command: string, runner: Runner): Check<Inspected> {
  if (!handler.args) return yield* checkCommand(caller, command, runner);

  const fill = (text: string, name: string): string => runner.variables[name] ?? text;
  const argv = [command, ...textsOf(handler.args)].map((word) => word.replace(FILLED_IN, fill));
  const script = yield* checkArguments(caller, argv, runner.cwd);
  return { ...inspected(argv.join(' '), argv, script ? [script] : []), losesScript: !script };
}

function* checkHooks(base: Pick<Caller, 'scope' | 'PATH'>, hooks: Hook[], runner: Runner): Check<CheckedHook[]> {
  const wired: CheckedHook[] = [];
  for (const hook of hooks) {
    yield* checkMatcher(CLAUDE, hook);
    yield* checkCondition(hook);
    yield* checkTimeout(hook);
    const { type, command, args, shell } = hook.handler;
    if (type !== 'command' || typeof command !== 'string' || shell === 'powershell') continue;
    const caller = { ...base, ...lossesOf(hook), place: () => hook.file.at([...hook.path, 'command']) };
    const found = yield* inspect(caller, hook, command, runner);
    yield* checkRefusal(CLAUDE, hook, found);
    yield* checkHookVariables(base.scope, CLAUDE, hook, found);
    wired.push({ hook, ...found, mergeKey: JSON.stringify([runner.variables.CLAUDE_PLUGIN_ROOT, command, args]) });
  }
  return wired;
}

/** An agent, a command or a skill can bring hooks of its own, which run while it is at work. */
function* checkOwnHooks(base: Pick<Caller, 'scope' | 'PATH'>, definition: Definition, runner: Runner): Check {
  const { path, text, fields, folder, ignored } = definition;
  if (!fields.hooks || ignored) return;
  const at = (): Place => placeOfKey(definition, 'hooks');
  const file: ConfigFile = { kind: 'claude-hooks', level: folder.level, path, text, data: fields as Table, at };
  // One of the user's may be meant for other projects than this.
  const cwd = folder.level === 'project' ? runner.cwd : undefined;
  const variables = { ...runner.variables, CLAUDE_PROJECT_DIR: cwd, CLAUDE_PLUGIN_ROOT: folder.plugin && folder.path };
  yield* checkHooks(base, layerOf(file, ...readClaudeHooks(file)).hooks, { ...runner, cwd, variables });
}

export function* checkHookCommands(scope: Scope): Check<CheckedHook[]> {
  const { claude } = scope;
  const runner = runnerOf(scope);
  const PATH = claude.value(['env', 'PATH'])?.value;
  const base = { scope, PATH: typeof PATH === 'string' ? PATH : undefined };
  const wired: CheckedHook[] = [];
  for (const hook of claude.hooks()) {
    const { level, path, plugin } = hook.file;
    // A subfolder's personal settings are for a start there, whatever the root has.
    const cwd = level === 'local' && dirname(dirname(path)) === scope.folder ? scope.folder : runner.cwd;
    const variables = { ...runner.variables, CLAUDE_PROJECT_DIR: cwd, CLAUDE_PLUGIN_ROOT: plugin?.path ?? null };
    const checked = yield* checkHooks(base, [hook], { ...runner, cwd, variables });
    if (!hook.ignored) wired.push(...checked);
  }
  for (const layer of claude.layers()) {
    for (const { path, loss } of OTHER_COMMANDS) {
      const command = valueAt(layer.data, path);
      if (typeof command === 'string')
        yield* checkCommand({ ...base, loss, place: () => layer.at(path) }, command, runner);
    }
  }
  for (const definition of claude.definitions()) yield* checkOwnHooks(base, definition, runner);
  yield* checkRepeats(scope, CLAUDE, wired);
  return wired;
}
