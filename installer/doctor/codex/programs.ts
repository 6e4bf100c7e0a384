// The programs that Codex starts by itself: MCP servers and the notifier.
import { entriesOf, isTable, itemsOf, type Table, type Value, valueAt } from '../../formats/config.ts';
import { type Check, finding } from '../diagnosis.ts';
import type { Document } from '../document.ts';
import type { Scope } from '../scope.ts';
import { type Caller, checkArguments } from '../scripts/programs.ts';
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
      const fix = 'Give it either a `command` with `args`, or a `url`.';
      yield finding('codex-config-value', document.at(path), `${quoted(name)} has ${problem}, so ${loss}.`, fix);
    }
    if ('type' in own) {
      const message = 'Codex has no `type` for a server, and warns of it.';
      yield finding('key-unknown', document.at([...path, 'type']), message, 'Remove it.');
    }
    if (typeof own.command !== 'string' || server.enabled === false || valueAt(server, ['env', 'PATH'])) continue;
    const place: Caller['place'] = () => document.at([...path, 'command']);
    const caller: Caller =
      server.required === true
        ? { scope, place, loss, codeIfMissing: 'codex-config-value' }
        : { scope, place, loss: `Codex runs without the server ${quoted(name)}`, codeIfMissing: 'program-missing' };
    // A relative path may be meant for another project.
    yield* checkArguments(caller, [own.command, ...texts(server.args)], undefined);
  }
}

export function* checkPrograms(scope: Scope, layer: CodexLayer, base: Document | undefined): Check {
  const { kind, document } = layer;
  yield* checkServers(scope, layer, base);
  if (kind === 'project') return;
  const place: Caller['place'] = () => document.at(['notify']);
  const caller: Caller = { scope, place, loss: 'no notification is sent', codeIfMissing: 'program-missing' };
  yield* checkArguments(caller, texts(document.data.notify), scope.dir);
}
