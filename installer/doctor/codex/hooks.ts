import { CODEX } from '../../clients/codex/client.ts';
import { NON_BLOCKING_EVENTS } from '../../clients/codex/hooks.ts';
import { stateKeyOf } from '../../clients/codex/read-hooks.ts';
import type { Hook } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed } from '../../findings/wording.ts';
import { itemsOf, valueAt } from '../../formats/config.ts';
import { plural } from '../../formats/printable.ts';
import { groupBy } from '../../group-by.ts';
import { checkCanBlock } from '../hook-checks/blocking.ts';
import { lossesOf } from '../hook-checks/losses.ts';
import { checkMatcher } from '../hook-checks/matchers.ts';
import { type CheckedHook, checkRepeats } from '../hook-checks/repeats.ts';
import { checkHookVariables } from '../hook-checks/variables.ts';
import type { Scope } from '../scope.ts';
import { checkCommand, pathVariables } from '../scripts/command.ts';

function* checkHook(scope: Scope, hook: Hook): Check<CheckedHook | undefined> {
  const { file, event, handler, path } = hook;
  yield* checkMatcher(CODEX, hook);
  if (handler.type === 'prompt' || handler.type === 'agent') {
    const message = `Codex skips a hook of the type \`${handler.type}\`.`;
    yield finding('hook-field-ignored', file.at([...path, 'type']), message, 'Use a hook of the type `command`.');
  }
  if (typeof handler.command !== 'string') return undefined;
  if (handler.onFailure === 'block' && (NON_BLOCKING_EVENTS.includes(event) || handler.async === true)) {
    const message = 'Codex skips this hook, because `onFailure` is "block" and this kind of hook cannot block.';
    yield finding('hook-malformed', file.at([...path, 'onFailure']), message, 'Remove `onFailure`.');
    return undefined;
  }
  if (itemsOf(handler.args).length > 0) {
    const message = 'Codex ignores `args`, so the command runs without its arguments.';
    yield finding('hook-field-ignored', file.at([...path, 'args']), message, 'Put the arguments in `command`.');
  }
  const caller = { scope, ...lossesOf(hook), place: () => file.at([...path, 'command']) };
  const root = file.plugin?.path ?? null;
  const variables = { ...pathVariables(scope), CLAUDE_PROJECT_DIR: null, CLAUDE_PLUGIN_ROOT: root, PLUGIN_ROOT: root };
  const found = yield* checkCommand(caller, handler.command, { cwd: scope.folder, variables });
  yield* checkCanBlock(CODEX, hook, found);
  yield* checkHookVariables(scope, CODEX, hook, found);
  return { hook, ...found };
}

function* checkTrust(scope: Scope, activeHooks: readonly CheckedHook[]): Check {
  const hooks = activeHooks.map(({ hook }) => hook);
  const untrusted = hooks.filter(({ ignored }) => scope.withHome && ignored?.why === 'untrusted');
  for (const [file, pending] of groupBy(untrusted, (hook) => hook.file)) {
    const [first] = pending;
    const events = listed([...new Set(pending.map(({ event }) => event))]);
    const underProfile = scope.codex
      .layers()
      .some(({ level, data }) => level === 'profile' && valueAt(data, ['hooks', 'state', stateKeyOf(scope, first)]));
    const message = `Codex skips ${plural(pending.length, 'hook')} here that you have not trusted yet: ${events}.`;
    const fix = `Start \`codex\`${underProfile ? ' without a profile' : ''}, and review the hooks when it asks.`;
    yield finding('hook-untrusted', file.at(first.path), message, fix);
  }
}

/** Returns the hooks that run once they are trusted, with their scripts. */
export function* checkCodexHooks(scope: Scope): Check<CheckedHook[]> {
  const activeHooks: CheckedHook[] = [];
  for (const hook of scope.codex.hooks()) {
    const why = hook.ignored?.why;
    const checked = why === 'disabled' || why === 'bad-name' ? undefined : yield* checkHook(scope, hook);
    // A profile's hooks are checked, but take no part in a plain start.
    if (checked && why !== 'not-selected') activeHooks.push(checked);
  }
  yield* checkRepeats(
    scope,
    CODEX,
    activeHooks.filter(({ hook }) => hook.ignored?.why !== 'switched-off'),
  );
  yield* checkTrust(scope, activeHooks);
  return activeHooks;
}
