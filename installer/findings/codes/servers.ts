import { error, info, warning } from './severity.ts';

export const SERVERS = {
  'mcp-command': error('The command of an MCP server is written for a shell, and no shell runs it.'),
  'mcp-variable-unset': warning('An MCP server names a variable that is not set, and gets its name as text.'),
  'mcp-variable-literal': warning(
    'A variable or a `~` is written in a form that the client passes on to a server as text.',
  ),
  'mcp-variable-mangled': error('One variable stands in the default of another, which the client cuts short.'),
  'mcp-field-ignored': warning('A field of an MCP server has no effect in this client, or on this kind of server.'),
  'mcp-blocked': warning('`allowedMcpServers` or `deniedMcpServers` keeps a server from starting.'),
  'mcp-note': info('A server starts, though not quite as its entry reads.'),
  'plugin-missing': warning('A plugin is switched on and does not load, as it is not installed or not listed.'),
};
