import { basename, dirname, join } from 'node:path';
import { realOf } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { BOM } from '../../formats/bom.ts';
import { entriesOf, isTable, itemsOf, type Table, valueAt } from '../../formats/config.ts';
import { readEvent } from '../hooks.ts';
import { faultsOf, layerOf, readConfigFile, type Validation } from '../layer.ts';
import type { ConfigFile, Hook, KeyProblem, Layer, Level } from '../model.ts';
import { isAdministrators } from '../policy.ts';
import type { Start } from '../start.ts';
import { CODEX_EVENTS, CODEX_HOOK_GRAMMAR, trustHash, trustKey } from './hooks.ts';

/** Reads the `hooks` table of config.toml or hooks.json. */
export function readCodexHooks(file: ConfigFile): Validation[] {
  return entriesOf(file.data.hooks).map(([event, groups]) => {
    if (CODEX_EVENTS.includes(event)) return readEvent(file, CODEX_HOOK_GRAMMAR, event, 'file');
    return event !== 'state' && itemsOf(groups).length > 0 ? { unknownEvents: [event] } : {};
  });
}

export function validateHooksFile(file: ConfigFile): Layer {
  const problems: KeyProblem[] = Object.keys(file.data)
    .filter((key) => key !== 'hooks' && key !== 'description')
    .map((key) => ({ why: 'beside-hooks', path: [key] }));
  if (file.text.startsWith(BOM)) problems.push({ why: 'byte-order-mark', path: [] });
  if (!isTable(file.data.hooks ?? {})) problems.push({ why: 'not-events', path: ['hooks'] });
  return layerOf(file, { faults: faultsOf(problems, 'file', 'hook') }, ...readCodexHooks(file));
}

export function readHooksFile(disk: FileView, level: Level, path: string): Layer[] {
  return readConfigFile(disk, 'codex-hooks', level, path).map(validateHooksFile);
}

/** The key of a hook under `[hooks.state]`. In the name of its file, Codex resolves CODEX_HOME and no other link. */
export function stateKeyOf({ context, disk }: Start, { file, event, group, index }: Hook): string {
  const isResolved = context.env.CODEX_HOME && dirname(file.path) === context.codexDir;
  const path = isResolved ? join(realOf(disk, context.codexDir), basename(file.path)) : file.path;
  return trustKey(file.recordedAs ?? path, event, group, index);
}

/** Codex runs a hook only once the user has trusted its exact definition, unless it is an administrator's. `user` is their config.toml. */
export function withHookTrust(start: Start, user: Table, hook: Hook): Hook {
  if (isAdministrators(hook.file)) return hook;
  const state = valueAt(user, ['hooks', 'state', stateKeyOf(start, hook)]);
  if (valueAt(state, ['enabled']) === false) return { ...hook, ignored: { why: 'disabled' } };
  const recorded = valueAt(state, ['trusted_hash']);
  // For a plugin's hook, a hash of the plugin's files follows. That one is not compared here.
  const [definition] = typeof recorded === 'string' ? recorded.split('/') : [];
  const isTrusted = definition !== undefined && definition === trustHash(hook.event, hook.matcher, hook.handler);
  return isTrusted ? hook : { ...hook, ignored: hook.ignored ?? { why: 'untrusted' } };
}
