// What the keys of either client's main config file are for.

import { CLAUDE_SERVERS } from './claude/servers.ts';
import { CODEX_SERVERS } from './codex/servers.ts';

export const SERVER_TABLES = [CLAUDE_SERVERS, CODEX_SERVERS];

/** The keys, joined by dots, that widen or narrow what a client does without asking. */
export const MODE_KEY =
  /(^|\.)(permissions|default_permissions|sandbox\w*|approval\w*|trust_level|autoMode|enabledPlugins|extraKnownMarketplaces|enable\w*Mcp\w*|disableAllHooks|skipDangerous\w*)(\.|$)/;

/** The keys whose value is a command line that Claude Code runs through a shell, such as `apiKeyHelper`. */
export const COMMAND_KEY = /(Helper|Refresh|Export)$/;

/** Tables that are replaced whole, since a mix of the user's keys and a kit's would not work. */
export function isOneValue([first = '', ...rest]: readonly string[]): boolean {
  if (rest.length === 0) return ['statusLine', 'fileSuggestion', 'approval_policy'].includes(first);
  return rest.length === 1 && [...SERVER_TABLES, 'model_providers', 'extraKnownMarketplaces'].includes(first);
}
