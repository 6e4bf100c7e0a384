// The fields of an MCP server that Claude Code silently ignores: those of other clients, and of the other kind of server.

import { entriesOf, itemsOf, textOf, type Value } from '../../formats/config.ts';
import { names } from '../shape.ts';

export interface IgnoredField {
  purpose: 'switch' | 'folder' | 'variables' | 'credentials' | 'url' | 'tool-list' | 'approval';
  keys: string[];
  on?: 'local' | 'remote';
  /** False for a value that changes nothing in any client, such as an empty list. */
  matters: (value: Value) => boolean;
}

const DEFAULT_FOLDER = /^(?:\.|\$\{(?:PWD|workspace\w+|CLAUDE_PROJECT_DIR(?::-\.)?)\})\/?$/;

function isFilled(value: Value): boolean {
  return entriesOf(value).length + itemsOf(value).length + textOf(value).length > 0;
}

export const IGNORED_FIELDS: readonly IgnoredField[] = [
  { purpose: 'switch', keys: ['disabled'], matters: (value) => value === true },
  { purpose: 'switch', keys: ['enabled'], matters: (value) => value === false },
  {
    purpose: 'folder',
    keys: names('cwd workingDirectory workingDir'),
    on: 'local',
    matters: (value) => isFilled(value) && !DEFAULT_FOLDER.test(textOf(value)),
  },
  {
    purpose: 'variables',
    keys: names('envFile env_file environment env_vars headers'),
    on: 'local',
    matters: isFilled,
  },
  {
    purpose: 'credentials',
    keys: names('env http_headers env_http_headers bearer_token bearer_token_env_var bearerToken apiKey'),
    on: 'remote',
    matters: isFilled,
  },
  { purpose: 'url', keys: ['url'], on: 'local', matters: isFilled },
  {
    purpose: 'tool-list',
    keys: names('disabledTools disabled_tools excludeTools enabledTools enabled_tools includeTools allowedTools'),
    matters: isFilled,
  },
  { purpose: 'approval', keys: names('autoApprove alwaysAllow'), matters: isFilled },
];
