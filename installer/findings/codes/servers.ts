import { error, info, warning } from './severity.ts';

export const SERVERS = {
  'mcp-command': error('The command of an MCP server is written for a shell, but the client starts it without one.'),
  'mcp-variable-unset': warning(
    'An MCP server names a variable that is not set, and gets the placeholder as literal text.',
  ),
  'mcp-variable-literal': warning('A variable or a `~` reaches an MCP server unexpanded.'),
  'mcp-variable-mangled': error('A variable is nested in the default of another, so Claude Code corrupts the value.'),
  'mcp-field-ignored': warning('A field of an MCP server has no effect in this client, or on this kind of server.'),
  'mcp-blocked': warning('`allowedMcpServers` or `deniedMcpServers` keeps a server from starting.'),
  'mcp-note': info('An MCP server starts, but part of its entry may not do what you expect.'),
  'plugin-missing': warning('A plugin is switched on but does not load, because it is not installed or not listed.'),
};
