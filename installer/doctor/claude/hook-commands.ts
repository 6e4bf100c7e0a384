// What Claude Code's hooks and status line run.

import { CLAUDE } from '../../clients/claude/client.ts';
import { projectDirOf } from '../../clients/claude/project-dir.ts';
import { readClaudeHooks } from '../../clients/claude/read-hooks.ts';
import { layerOf } from '../../clients/layer.ts';
import type { ConfigFile, Definition, Hook } from '../../clients/model.ts';
import type { Place } from '../../errors.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { asText, entriesOf, type Table, textsOf, valueAt } from '../../formats/config.ts';
import { plural } from '../../formats/printable.ts';
import { checkCanBlock } from '../hook-checks/blocking.ts';
import { lossesOf } from '../hook-checks/losses.ts';
import { checkMatcher } from '../hook-checks/matchers.ts';
import { type CheckedHook, checkRepeats } from '../hook-checks/repeats.ts';
import { checkHookVariables } from '../hook-checks/variables.ts';
import { placeOfKey } from '../markdown.ts';
import type { Scope } from '../scope.ts';
import {
  type CheckedCommand,
  type CommandEnvironment,
  checkCommand,
  checkedCommand,
  pathVariables,
} from '../scripts/command.ts';
import { type Caller, checkArguments } from '../scripts/programs.ts';
import { checkCondition } from './hook-condition.ts';

/** Past an hour, the number was probably meant as milliseconds. */
const LONG_TIMEOUT_SECONDS = 3600;

/** With `args` there is no shell, and the client fills in these two itself. */
const FILLED_IN = /\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\}/g;

const OTHER_COMMANDS = [
  { path: ['statusLine', 'command'], loss: 'the status line stays blank' },
  { path: ['fileSuggestion', 'command'], loss: 'Claude Code suggests no files' },
  { path: ['apiKeyHelper'], loss: 'Claude Code gets no API key' },
];

/** `file` holds the command. */
function environmentOf(scope: Scope, file?: ConfigFile): CommandEnvironment {
  const overridden = scope.claude.layers().flatMap(({ data }) => entriesOf(data.env));
  // A plugin that was written for Codex has its folder under this name.
  const ofCodex = scope.claude.hasVariable('PLUGIN_ROOT') ? {} : { PLUGIN_ROOT: null };
  const variables = {
    ...pathVariables(scope),
    ...ofCodex,
    ...Object.fromEntries(overridden.map(([name]) => [name, undefined])),
  };
  const cwd = projectDirOf(scope, file);
  const folders = { CLAUDE_PROJECT_DIR: cwd, CLAUDE_PLUGIN_ROOT: file?.plugin?.path ?? null };
  return { cwd, variables: { ...variables, ...folders }, shell: '/bin/sh' };
}

function* checkTimeout({ file, handler, path }: Hook): Check {
  if (typeof handler.timeout === 'number' && handler.timeout > LONG_TIMEOUT_SECONDS) {
    const message = `\`timeout\` is in seconds, so this hook may take ${plural(Math.round(handler.timeout / 3600), 'hour')}.`;
    const fix = 'If you meant milliseconds, divide the number by 1,000.';
    yield finding('hook-note', file.at([...path, 'timeout']), message, fix);
  }
}

function* checkHookCommand(
  caller: Caller,
  { handler }: Hook,
  command: string,
  environment: CommandEnvironment,
): Check<CheckedCommand> {
  if (!handler.args) return yield* checkCommand(caller, command, environment);

  const fill = (text: string, name: string): string => environment.variables[name] ?? text;
  const argv = [command, ...textsOf(handler.args)].map((word) => word.replace(FILLED_IN, fill));
  const script = yield* checkArguments(caller, argv, environment.cwd);
  return { ...checkedCommand(argv.join(' '), argv, script ? [script] : []), losesScript: !script };
}

function* checkHooks(
  base: Pick<Caller, 'scope' | 'PATH'>,
  hooks: Hook[],
  environment: CommandEnvironment,
): Check<CheckedHook[]> {
  const activeHooks: CheckedHook[] = [];
  for (const hook of hooks) {
    yield* checkMatcher(CLAUDE, hook);
    yield* checkCondition(hook);
    yield* checkTimeout(hook);
    const { type, command, args, shell } = hook.handler;
    if (type !== 'command' || typeof command !== 'string' || shell === 'powershell') continue;
    const caller = { ...base, ...lossesOf(hook), place: () => hook.file.at([...hook.path, 'command']) };
    const found = yield* checkHookCommand(caller, hook, command, environment);
    yield* checkCanBlock(CLAUDE, hook, found);
    yield* checkHookVariables(base.scope, CLAUDE, hook, found);
    activeHooks.push({
      hook,
      ...found,
      mergeKey: JSON.stringify([environment.variables.CLAUDE_PLUGIN_ROOT, command, args]),
    });
  }
  return activeHooks;
}

/** An agent, a command or a skill can bring hooks of its own, which run while it is active. */
function* checkOwnHooks(
  base: Pick<Caller, 'scope' | 'PATH'>,
  definition: Definition,
  environment: CommandEnvironment,
): Check {
  const { path, text, fields, folder, ignored } = definition;
  if (!fields.hooks || ignored) return;
  const at = (): Place => placeOfKey(definition, 'hooks');
  const file: ConfigFile = { kind: 'claude-hooks', level: folder.level, path, text, data: fields as Table, at };
  // A definition in the user's home may be meant for other projects.
  const cwd = folder.level === 'project' ? environment.cwd : undefined;
  const variables = {
    ...environment.variables,
    CLAUDE_PROJECT_DIR: cwd,
    CLAUDE_PLUGIN_ROOT: folder.plugin && folder.path,
  };
  yield* checkHooks(base, layerOf(file, ...readClaudeHooks(file)).hooks, { ...environment, cwd, variables });
}

export function* checkHookCommands(scope: Scope): Check<CheckedHook[]> {
  const { claude } = scope;
  const environment = environmentOf(scope);
  const base = { scope, PATH: asText(claude.value(['env', 'PATH'])?.value) };
  const activeHooks: CheckedHook[] = [];
  for (const hook of claude.hooks()) {
    const checked = yield* checkHooks(base, [hook], environmentOf(scope, hook.file));
    if (!hook.ignored) activeHooks.push(...checked);
  }
  for (const layer of claude.layers()) {
    for (const { path, loss } of OTHER_COMMANDS) {
      const command = valueAt(layer.data, path);
      if (typeof command === 'string')
        yield* checkCommand({ ...base, loss, place: () => layer.at(path) }, command, environmentOf(scope, layer));
    }
  }
  for (const definition of claude.definitions()) yield* checkOwnHooks(base, definition, environment);
  yield* checkRepeats(scope, CLAUDE, activeHooks);
  return activeHooks;
}
