// The fields of an MCP server that Claude Code silently ignores.

import { isRemote, LOCAL_SERVER, REMOTE_SERVER } from '../../clients/claude/servers.ts';
import type { Layer, Server } from '../../clients/model.ts';
import { names } from '../../clients/shape.ts';
import { type Autofix, type Check, finding } from '../../findings/finding.ts';
import { isCommentKey, keyName, nearMiss } from '../../findings/wording.ts';
import { entriesOf, itemsOf, textOf, type Value } from '../../formats/config.ts';
import type { Scope } from '../scope.ts';

interface IgnoredField {
  keys: string[];
  /** False for a value that changes nothing in any client, such as an empty list. */
  matters: (value: Value) => boolean;
  on?: 'local' | 'remote';
  loss: string;
  fix: string;
  code?: 'mcp-note';
}

const isFilled = (value: Value): boolean =>
  entriesOf(value).length + itemsOf(value).length > 0 || (typeof value === 'string' && value !== '');
const SWITCH_OFF = 'Switch the server off with /mcp, or remove its entry.';
const IN_HEADERS = 'Put the value in `headers`, as in "Authorization": "Bearer ${TOKEN}".';

/** Fields of other clients, and those that belong to the other kind of server. */
const IGNORED_FIELDS: readonly IgnoredField[] = [
  { keys: ['disabled'], matters: (value) => value === true, loss: 'the server still starts', fix: SWITCH_OFF },
  { keys: ['enabled'], matters: (value) => value === false, loss: 'the server still starts', fix: SWITCH_OFF },
  {
    keys: names('cwd workingDirectory workingDir'),
    on: 'local',
    matters: (value) =>
      isFilled(value) && !/^(?:\.|\$\{(?:PWD|workspace\w+|CLAUDE_PROJECT_DIR(?::-\.)?)\})\/?$/.test(textOf(value)),
    loss: 'the server starts in the folder that Claude Code starts in',
    fix: 'Give full paths, or start it through `sh -c "cd FOLDER && exec …"`.',
  },
  {
    keys: names('envFile env_file environment env_vars headers'),
    on: 'local',
    matters: isFilled,
    loss: 'the server does not get those values',
    fix: 'Put them in `env`.',
  },
  {
    keys: names('env http_headers env_http_headers bearer_token bearer_token_env_var bearerToken apiKey'),
    on: 'remote',
    matters: isFilled,
    loss: 'the server never receives the value',
    fix: IN_HEADERS,
  },
  {
    keys: ['url'],
    on: 'local',
    matters: isFilled,
    loss: 'it starts `command` instead',
    fix: 'Keep either `url` or `command`.',
  },
  {
    keys: names('disabledTools disabled_tools excludeTools enabledTools enabled_tools includeTools allowedTools'),
    matters: isFilled,
    loss: 'the model gets every tool of the server',
    fix: 'Use permission rules, such as `mcp__SERVER__TOOL` under `deny`.',
  },
  {
    keys: names('autoApprove alwaysAllow'),
    matters: isFilled,
    loss: 'it still asks before it calls those tools',
    fix: 'Allow `mcp__SERVER__TOOL` in your permissions.',
    code: 'mcp-note',
  },
];

export function* checkFields(scope: Scope, layer: Layer, { path, config }: Server): Check {
  const [kind, shape] = isRemote(config) ? ['remote', REMOTE_SERVER] : ['local', LOCAL_SERVER];
  for (const [key, value] of Object.entries(config)) {
    if (Object.hasOwn(shape.keys, key) || isCommentKey(key)) continue;
    const at = [...path, key];
    const field = IGNORED_FIELDS.find(({ keys, on = kind }) => on === kind && keys.includes(key));
    const meant = key === 'arguments' && kind === 'local' ? 'args' : nearMiss(key, Object.keys(shape.keys));
    // `headersHelper` gets the server's `env`, and the server starts in the working folder anyway.
    const isHarmless = (key === 'env' && 'headersHelper' in config) || (key === 'cwd' && value === scope.folder);
    if (field?.matters(value) && !isHarmless) {
      const message = `Claude Code ignores ${keyName(at)}, so ${field.loss}.`;
      yield finding(field.code ?? 'mcp-field-ignored', layer.at(at), message, field.fix);
    } else if (!field && meant && !(meant in config) && meant !== 'tools') {
      const autofix: Autofix = { kind: 'key-name', at, name: meant };
      const message = `Claude Code ignores ${keyName(at)}.`;
      yield finding('key-misspelt', layer.at(at), message, `Write \`${meant}\`.`, autofix);
    }
  }
}
