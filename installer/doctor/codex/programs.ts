// The programs that Codex starts by itself: MCP servers and the notifier.
import { resolve } from 'node:path';
import { isTable, type Table, type Value, valueAt } from '../../formats/config.ts';
import { type Check, finding } from '../diagnosis.ts';
import { type Document, entriesOf, itemsOf } from '../document.ts';
import type { Scope } from '../scope.ts';
import { checkArguments } from '../scripts/programs.ts';
import { quoted } from '../wording.ts';
import type { CodexLayer } from './layers.ts';

const NOT_BESIDE = { command: ['url'], url: ['args', 'env', 'cwd', 'bearer_token'] };

function texts(value: Value | undefined): string[] {
  return itemsOf(value).filter((item) => typeof item === 'string');
}

function transportProblem(server: Table): string | undefined {
  const transport = (['command', 'url'] as const).find((key) => key in server);
  if (!transport) return 'neither `command` nor `url`';
  const clash = NOT_BESIDE[transport].find((key) => key in server);
  return clash && `\`${clash}\` beside \`${transport}\``;
}

function* checkServers(scope: Scope, { document, loss }: CodexLayer, base: Document | undefined): Check {
  for (const [name, own] of entriesOf(document.data.mcp_servers)) {
    if (!isTable(own)) continue;
    const path = ['mcp_servers', name];
    // A profile or a project may set one key of a server that the user's file defines.
    const server = { ...Object.fromEntries(entriesOf(valueAt(base?.data, path))), ...own };
    const problem = transportProblem(server);
    if (problem && (scope.withHome || 'command' in own || 'url' in own)) {
      const message = `The server ${quoted(name)} has ${problem}, so ${loss}.`;
      yield finding(
        'codex-config-value',
        document.at(path),
        message,
        'Give it either a `command` with `args`, or a `url`.',
      );
    }
    if ('type' in own) {
      yield finding(
        'key-unknown',
        document.at([...path, 'type']),
        'Codex has no `type` for a server, and warns.',
        'Remove it.',
      );
    }
    if (typeof own.command !== 'string' || server.enabled === false || valueAt(server, ['env', 'PATH'])) continue;
    const caller = {
      scope,
      place: () => document.at([...path, 'command']),
      loss: server.required === true ? loss : `Codex runs without the server ${quoted(name)}`,
    };
    const cwd = resolve(scope.dir, typeof server.cwd === 'string' ? server.cwd : '.');
    yield* checkArguments(caller, [own.command, ...texts(server.args)], cwd);
  }
}

export function* checkPrograms(scope: Scope, layer: CodexLayer, base: Document | undefined): Check {
  const { kind, document } = layer;
  yield* checkServers(scope, layer, base);
  const caller = { scope, place: () => document.at(['notify']), loss: 'no notification is sent' };
  if (kind !== 'project') yield* checkArguments(caller, texts(document.data.notify), scope.dir);
}
