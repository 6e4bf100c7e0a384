// Codex's MCP servers, in a config file and in a plugin.

import { entriesOf, isTable, type KeyPath, type Table } from '../../formats/config.ts';
import { faultsOf, type Judgement } from '../layer.ts';
import type { ConfigFile, KeyProblem } from '../model.ts';
import { compareWithShape } from '../shape-check.ts';
import { MCP_SERVER } from './schema.ts';

const NOT_BESIDE = { command: ['url'], url: ['args', 'env', 'cwd', 'bearer_token'] };

export function transportProblems(config: Table, path: KeyPath): KeyProblem[] {
  const transport = (['command', 'url'] as const).find((key) => key in config);
  if (!transport) return [{ why: 'no-transport', path }];
  const other = NOT_BESIDE[transport].find((key) => key in config);
  return other ? [{ why: 'two-transports', path, keys: [other, transport] }] : [];
}

/** They stand under `mcpServers`, or at the top. A malformed one costs only itself. */
export function readPluginServers({ data }: ConfigFile): Judgement[] {
  const above = isTable(data.mcpServers) ? ['mcpServers'] : [];
  return entriesOf(above.length > 0 ? data.mcpServers : data).map(([name, config]) => {
    if (!isTable(config)) return {};
    const path = [...above, name];
    // JSON's null stands for a key that is not there.
    const set = Object.fromEntries(entriesOf(config).filter(([, value]) => value !== null));
    const problems = [...compareWithShape(set, MCP_SERVER, path).mismatches, ...transportProblems(set, path)];
    return problems.length > 0
      ? { faults: faultsOf(problems, 'entry', 'server') }
      : { servers: [{ name, path, config: set }] };
  });
}
