// An administrator's files apply to the copy as well. So a client is started only if none of those files could make it
// connect to anything but the stand-in API.

import { CLIENTS } from '../../clients/clients.ts';
import { CODEX_SERVERS } from '../../clients/codex/servers.ts';
import {
  CLAUDE_EXTERNAL_KEYS,
  CLAUDE_EXTERNAL_POLICY,
  CODEX_EXTERNAL_KEYS,
  CODEX_LOCAL_KEYS,
  CODEX_LOCAL_REQUIREMENTS,
  CODEX_OVERRIDDEN_KEYS,
  EXTERNAL_VARIABLES,
  MODEL_VARIABLES,
} from '../../clients/external-keys.ts';
import type { ClientId } from '../../clients/ids.ts';
import type { Hook, Layer } from '../../clients/model.ts';
import type { Place } from '../../errors.ts';
import { isCommentKey, keyName } from '../../findings/wording.ts';
import { entriesOf, isTable, itemsOf, type KeyPath, leavesOf, type Value, valueAt } from '../../formats/config.ts';
import { contractHome } from '../../paths.ts';
import { administratorsFiles } from '../policy.ts';
import type { Scope } from '../scope.ts';

export interface SkipReason {
  place: Place;
  /** A clause that names the file, as in "/etc/codex/config.toml cannot be read". */
  reason: string;
}

/** Whether a value names nothing, or only switches things off. */
function isOff(value: Value | undefined): boolean {
  if (isTable(value)) return Object.values(value).every(isOff);
  return Array.isArray(value) ? value.length === 0 : !value || value === 'none';
}

function keysThatAreOn({ data }: Layer, counts: (key: string, value: Value) => boolean): KeyPath[] {
  return entriesOf(data).flatMap(([key, value]) => (counts(key, value) && !isOff(value) ? [[key]] : []));
}

function isHttp({ handler }: Hook): boolean {
  return handler.type === 'http';
}

function claudeKeys(layer: Layer, { claude }: Scope): KeyPath[] {
  const external = [...CLAUDE_EXTERNAL_KEYS, ...CLAUDE_EXTERNAL_POLICY].filter((key) => key !== 'allowedHttpHookUrls');
  // The trial's empty list of addresses is added to an administrator's, and does not bind an administrator's hooks.
  // The copy of the user's settings switches no plugin on.
  const isInTrial = ({ file }: Hook): boolean => !file.plugin?.pluginId || file.level === 'managed';
  const opensHooks =
    itemsOf(layer.data.allowedHttpHookUrls).length > 0 && claude.hooks().filter(isInTrial).some(isHttp);
  return [
    ...keysThatAreOn(layer, (key) => external.includes(key)),
    ...entriesOf(layer.data.env)
      .filter(([name]) => EXTERNAL_VARIABLES.test(name) && !MODEL_VARIABLES.test(name))
      .map(([name]) => ['env', name]),
    ...layer.hooks.filter(isHttp).map(({ path }) => [...path, 'url']),
    ...(opensHooks ? [['allowedHttpHookUrls']] : []),
  ];
}

function holdsAddress(value: Value): boolean {
  return leavesOf({ value }).some(([, leaf]) => typeof leaf === 'string' && /^(?:http|ws)s?:\/\/\S+$/.test(leaf));
}

function codexKeys(layer: Layer): KeyPath[] {
  if (layer.kind === 'codex-requirements')
    return keysThatAreOn(layer, (key) => !CODEX_LOCAL_REQUIREMENTS.includes(key));
  const startsNoServer = entriesOf(layer.data[CODEX_SERVERS]).every(
    ([, server]) => valueAt(server, ['enabled']) === false,
  );
  const harmless = [
    ...CODEX_LOCAL_KEYS,
    ...(layer.level === 'system' ? CODEX_OVERRIDDEN_KEYS : []),
    ...(startsNoServer ? [CODEX_SERVERS] : []),
  ];
  return keysThatAreOn(
    layer,
    (key, value) => !harmless.includes(key) && (CODEX_EXTERNAL_KEYS.includes(key) || holdsAddress(value)),
  );
}

const EXTERNAL_KEYS: Record<ClientId, (layer: Layer, scope: Scope) => KeyPath[]> = {
  claude: claudeKeys,
  codex: codexKeys,
};

function problemIn(scope: Scope, client: ClientId, layer: Layer): [problem: string, key?: KeyPath] | undefined {
  if (layer.unreadable) return layer.unreadable.why === 'dangling' ? undefined : ['cannot be read'];
  // Claude Code refuses to start without its servers while this file exists, even if it lists none.
  if (layer.kind === 'claude-servers') return ['chooses the MCP servers, which --live cannot override'];
  const [external] = EXTERNAL_KEYS[client](layer, scope);
  if (external) return [`sets ${keyName(external)}, which --live cannot override`, external];
  // In a newer client, an unknown key could open a connection.
  const unknown = layer.unknownKeys.find(({ key, path }) => path.length === 1 && !isCommentKey(key));
  return unknown && [`sets ${keyName(unknown.path)}, whose effect dotrig does not know`, unknown.path];
}

export function whyNotToStart(scope: Scope, client: ClientId): SkipReason | undefined {
  const skipReason = (place: Place, problem: string): SkipReason => ({
    place,
    reason: `${contractHome(scope.context.home, place.path)} ${problem}`,
  });
  const [unread] = CLIENTS[client].unreadPolicy(scope);
  if (unread !== undefined) return skipReason({ path: unread }, 'may hold policy that dotrig does not read');
  for (const layer of administratorsFiles(scope[client])) {
    const [problem, key] = problemIn(scope, client, layer) ?? [];
    if (problem) return skipReason(key ? layer.at(key) : { path: layer.path }, problem);
  }
  return undefined;
}
