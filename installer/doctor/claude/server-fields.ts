// Reports the fields of an MCP server that are ignored or misspelt.

import { IGNORED_FIELDS, type IgnoredField } from '../../clients/claude/ignored-fields.ts';
import { isRemote, LOCAL_SERVER, REMOTE_SERVER } from '../../clients/claude/servers.ts';
import type { Layer, Server } from '../../clients/model.ts';
import { type Autofix, type Check, finding } from '../../findings/finding.ts';
import { isCommentKey, keyName, nearMiss } from '../../findings/wording.ts';
import type { Scope } from '../scope.ts';

const WORDS: Record<IgnoredField['purpose'], [loss: string, fix: string]> = {
  switch: ['the server still starts', 'Switch the server off with /mcp, or remove its entry.'],
  folder: [
    'the server starts in the folder that Claude Code starts in',
    'Give full paths, or start it through `sh -c "cd FOLDER && exec …"`.',
  ],
  variables: ['the server does not get those values', 'Put them in `env`.'],
  credentials: [
    'the server never receives the value',
    'Put the value in `headers`, as in "Authorization": "Bearer ${TOKEN}".',
  ],
  url: ['it starts `command` instead', 'Keep either `url` or `command`.'],
  'tool-list': [
    'the model gets every tool of the server',
    'Use permission rules, such as `mcp__SERVER__TOOL` under `deny`.',
  ],
  approval: ['it still asks before it calls those tools', 'Allow `mcp__SERVER__TOOL` in your permissions.'],
};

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
      const [loss, fix] = WORDS[field.purpose];
      const code = field.purpose === 'approval' ? 'mcp-note' : 'mcp-field-ignored';
      yield finding(code, layer.at(at), `Claude Code ignores ${keyName(at)}, so ${loss}.`, fix);
    } else if (!field && meant && !(meant in config) && meant !== 'tools') {
      const autofix: Autofix = { kind: 'key-name', at, name: meant };
      const message = `Claude Code ignores ${keyName(at)}.`;
      yield finding('key-misspelt', layer.at(at), message, `Write \`${meant}\`.`, autofix);
    }
  }
}
