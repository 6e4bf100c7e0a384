import { join } from 'node:path';
import { CODEX_EVENTS, CODEX_HOOK_GROUP, CODEX_HOOK_TYPES, trustHash, trustKey } from '../../clients/codex/hooks.ts';
import { CODEX_HOOKS } from '../../clients/files.ts';
import { entriesOf, isTable, itemsOf, valueAt } from '../../formats/config.ts';
import { plural } from '../../formats/printable.ts';
import { type Check, finding } from '../diagnosis.ts';
import { type Document, readJson } from '../document.ts';
import { projectFolders, type Scope } from '../scope.ts';
import { checkCommand, pathVariables } from '../scripts/command.ts';
import type { Mismatch } from '../shapes.ts';
import { judgeEvent } from '../wiring/events.ts';
import { type Grammar, type Hook, readEvent } from '../wiring/hooks-table.ts';
import { checkMatcher } from '../wiring/matchers.ts';
import { checkRefusal } from '../wiring/refusals.ts';
import { checkRepeats, type Wired } from '../wiring/repeats.ts';
import { listed, quoted } from '../wording.ts';
import { type CodexLayer, pathAsCodexSeesIt, userConfig } from './layers.ts';

export interface CodexHook extends Wired {
  trusted: boolean;
}

const GRAMMAR: Grammar = { client: 'Codex', events: CODEX_EVENTS, group: CODEX_HOOK_GROUP, types: CODEX_HOOK_TYPES };
const FILE_LOSS = 'Codex drops this whole file, and every hook in it';

export function* readTable(document: Document, loss: string, faults: Mismatch[] = []): Check<Hook[]> {
  const hooks: Hook[] = [];
  for (const [event, groups] of entriesOf(document.data.hooks)) {
    if (CODEX_EVENTS.includes(event)) {
      const reading = yield* readEvent(document, GRAMMAR, event, groups);
      hooks.push(...reading.hooks);
      faults.push(...reading.faults);
    } else if (event !== 'state' && itemsOf(groups).length > 0) yield judgeEvent(document, GRAMMAR, event, groups);
  }
  for (const { path, problem, fix } of faults)
    yield finding('hook-malformed', document.at(path), `${problem}. So ${loss}.`, fix);
  return hooks;
}

function* readHooksFile(path: string): Check<Hook[]> {
  const document = yield* readJson(path, { code: 'hook-malformed', loss: () => FILE_LOSS });
  if (!document) return [];
  if (document.text.startsWith('\uFEFF')) {
    const message = `It starts with a byte order mark. So ${FILE_LOSS}.`;
    yield finding('hook-malformed', { path, line: 1 }, message, 'Save it without one.', { kind: 'byte-order-mark' });
  }
  const faults = Object.keys(document.data)
    .filter((key) => key !== 'hooks' && key !== 'description')
    .map((key) => ({
      path: [key],
      problem: `Only \`hooks\` and \`description\` may stand at the top, not ${quoted(key)}`,
      fix: CODEX_EVENTS.includes(key) ? 'Move it under `hooks`.' : 'Remove it.',
    }));
  if (!isTable(document.data.hooks ?? {})) {
    faults.push({ path: ['hooks'], problem: '`hooks` must be a table of events', fix: 'Write { "EVENT": [ … ] }.' });
  }
  return yield* readTable(document, FILE_LOSS, faults);
}

function* checkHook(scope: Scope, hook: Hook): Check<Wired | undefined> {
  const { document, event, handler, path } = hook;
  yield* checkMatcher('codex', hook);
  if (handler.type === 'prompt' || handler.type === 'agent') {
    const message = `Codex skips a hook of the type \`${handler.type}\`.`;
    yield finding('hook-field-ignored', document.at([...path, 'type']), message, 'Make it a command.');
  }
  if (typeof handler.command !== 'string') return undefined;
  if (handler.onFailure === 'block' && (event === 'SessionEnd' || handler.async === true)) {
    const message = 'Codex skips this hook, as `onFailure` is "block" and the hook cannot block.';
    yield finding('hook-malformed', document.at([...path, 'onFailure']), message, 'Remove `onFailure`.');
    return undefined;
  }
  if (itemsOf(handler.args).length > 0) {
    const message = 'Codex ignores `args`, so the command runs without them.';
    yield finding('hook-field-ignored', document.at([...path, 'args']), message, 'Write them into `command`.');
  }
  const loss =
    event === 'PreToolUse' && handler.onFailure !== 'block'
      ? 'the hook fails and the tool call goes ahead'
      : `the ${event} hook fails`;
  const caller = { scope, loss, place: () => document.at([...path, 'command']) };
  const variables = { ...pathVariables(scope), CLAUDE_PROJECT_DIR: null };
  const found = yield* checkCommand(caller, handler.command, { cwd: scope.dir, variables });
  yield* checkRefusal('codex', hook, found);
  return { hook, ...found };
}

export function stateKeyOf(scope: Scope, { document, event, group, index }: Hook): string {
  return trustKey(pathAsCodexSeesIt(scope, document.path), event, group, index);
}

function* checkTrust(scope: Scope, hooks: readonly CodexHook[], layers: readonly CodexLayer[]): Check {
  const untrusted = hooks.filter(({ trusted }) => !trusted).map(({ hook }) => hook);
  for (const document of new Set(untrusted.map((hook) => hook.document))) {
    const pending = untrusted.filter((hook) => hook.document === document);
    const [first] = pending;
    if (!first || !scope.withHome) continue;
    const events = listed([...new Set(pending.map(({ event }) => event))]);
    const underProfile = layers.some(
      (layer) => layer.kind === 'profile' && valueAt(layer.document.data, ['hooks', 'state', stateKeyOf(scope, first)]),
    );
    const message = `Codex skips ${plural(pending.length, 'hook')} here that you have not trusted yet: ${events}.`;
    const fix = `Start \`codex\`${underProfile ? ' without a profile' : ''}, and review the hooks when it asks.`;
    yield finding('hook-untrusted', document.at(first.path), message, fix);
  }
}

export function* checkCodexHooks(scope: Scope, layers: readonly CodexLayer[]): Check<CodexHook[]> {
  const { codexDir } = scope.context;
  const base = userConfig(layers);
  const found: Hook[] = [];
  for (const folder of [...(scope.withHome ? [codexDir] : []), ...projectFolders(scope, '.codex', codexDir)]) {
    found.push(...(yield* readHooksFile(join(folder, CODEX_HOOKS))));
  }
  for (const { kind, document, loss } of layers) {
    const own = yield* readTable(document, loss);
    // A profile's hooks are checked, but take no part in a plain start.
    if (kind === 'profile') for (const hook of own) yield* checkHook(scope, hook);
    else found.push(...own);
  }

  const hooks: CodexHook[] = [];
  for (const hook of found) {
    const state = valueAt(base?.data, ['hooks', 'state', stateKeyOf(scope, hook)]);
    const checked = valueAt(state, ['enabled']) === false ? undefined : yield* checkHook(scope, hook);
    if (!checked) continue;
    const recorded = valueAt(state, ['trusted_hash']);
    const trusted = recorded !== undefined && recorded === trustHash(hook.event, hook.matcher, hook.handler);
    hooks.push({ ...checked, trusted });
  }
  yield* checkRepeats(scope, 'codex', hooks);
  yield* checkTrust(scope, hooks, layers);
  if (base && hooks.length > 0 && valueAt(base.data, ['features', 'hooks']) === false) {
    const message = `\`features.hooks = false\` turns off ${plural(hooks.length, 'hook')}.`;
    yield finding('hooks-disabled', base.at(['features', 'hooks']), message, 'Remove it to have them back.');
  }
  return hooks;
}
