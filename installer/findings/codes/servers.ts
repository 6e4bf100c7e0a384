import { error } from './severity.ts';

export const SERVERS = {
  'mcp-command': error('The command of an MCP server is written for a shell, and no shell runs it.'),
};
