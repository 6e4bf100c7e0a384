// Codex's MCP servers, in a config file or a plugin. What makes Codex reject one is in the model.

import { dirname, isAbsolute, resolve } from 'node:path';
import { FOREIGN_SERVER_KEYS, SERVER_NAME } from '../../clients/codex/servers.ts';
import type { Layer, Server } from '../../clients/model.ts';
import type { UnknownKey } from '../../clients/shape-check.ts';
import type { Place } from '../../errors.ts';
import { lossOf } from '../../findings/faults.ts';
import { type Autofix, type Check, type Finding, finding } from '../../findings/finding.ts';
import { keyName, quoted } from '../../findings/wording.ts';
import {
  asText,
  entriesOf,
  isTable,
  itemsOf,
  type KeyPath,
  keyStartsWith,
  textsOf,
  valueAt,
} from '../../formats/config.ts';
import type { Scope } from '../scope.ts';
import { checkNamedFile } from '../scripts/programs.ts';
import { checkAddress, checkServerProgram, expandsArguments, wordsOf } from '../servers.ts';
import { checkVariableName } from './variables.ts';

/** A dollar sign inside a word is more likely part of a password. */
const VARIABLE = /\$\{(?:env:)?([A-Za-z_]\w*)[^}]*\}|(?:^|[\s:=/])\$([A-Z_][A-Z\d_]+)(?![\w$])/;
/** Like a shell, these fill in the variables of their arguments. */
const FILLS_VARIABLES = /(?:^|[/\s])(?:env|envmcp|mcp-remote)(?:@\S*)?$/;

const INSTEAD = {
  env: 'List the variable in `env_vars`, which passes it to the server, or write the value itself.',
  args: 'Write the value itself, or start the server through `sh -c`.',
  http_headers: 'Name the variable in `bearer_token_env_var` or `env_http_headers`.',
  url: 'Write the full address, without variables.',
  cwd: 'Give the full path.',
};

/** For a key that other clients have in a server. */
export function serverKeyFinding(layer: Layer, { key, path, table }: UnknownKey): Finding | undefined {
  if (!layer.servers.some((server) => keyStartsWith(path, server.path))) return undefined;
  const [place, meant] = [layer.at(path), FOREIGN_SERVER_KEYS.get(key)];
  if ((key === 'type' || key === 'transport') && table[key] === 'sse') {
    const message = 'Codex has no SSE transport, and speaks streamable HTTP to this address.';
    return finding('codex-value-ignored', place, message, "Give the server's streamable HTTP address, often /mcp.");
  }
  if (key === 'type')
    return finding(
      'key-unknown',
      place,
      'Codex does not use `type` for a server, and prints a warning about it.',
      'Remove `type`.',
    );
  if (key === 'disabled' && table[key] === true && table.enabled !== false) {
    const message = 'Codex ignores `disabled`, so the server still starts.';
    return finding('codex-value-ignored', place, message, 'Write `enabled = false`.');
  }
  if (!meant || table.enabled === false || (meant === 'http_headers' && !table.url)) return undefined;
  // Under its right name, a value that is not text would stop Codex from starting.
  const isOfTexts = isTable(table[key]) && entriesOf(table[key]).every(([, value]) => typeof value === 'string');
  const isRenamed = isOfTexts && !(meant in table) && (meant === 'http_headers' || (meant === 'env' && !table.url));
  const autofix: Autofix | undefined = isRenamed ? { kind: 'key-name', at: path, name: meant } : undefined;
  return finding(
    'codex-value-ignored',
    place,
    `Codex ignores ${keyName(path)}.`,
    `Use \`${meant}\`, which is Codex's key for this.`,
    autofix,
  );
}

/** The keys of this file whose text holds a variable, with the name of each. */
function* variablesIn(layer: Layer, server: Server): Generator<[keyof typeof INSTEAD, KeyPath, string]> {
  const { path, config } = server;
  const expands = expandsArguments(server) || wordsOf(server).some((word) => FILLS_VARIABLES.test(word));
  const passed = [...entriesOf(config.env).map(([name]) => name), ...textsOf(config.env_vars)];
  for (const key of ['url', 'cwd', 'args', 'env', 'http_headers'] as const) {
    const own = valueAt(layer.data, [...path, key]);
    const below = [...itemsOf(own).keys(), ...entriesOf(own).map(([name]) => name)].map((name) => [name]);
    for (const at of [[], ...below]) {
      const text = valueAt(own, at);
      const [, braced, name = braced] = (typeof text === 'string' && VARIABLE.exec(text)) || [];
      // A program that is given the variable too is taken to fill it in.
      if (name && !(key === 'args' && (expands || passed.includes(name)))) yield [key, [...path, key, ...at], name];
    }
  }
}

function* checkLiteralVariables(layer: Layer, server: Server): Check {
  for (const [key, path, name] of variablesIn(layer, server)) {
    const message = `Codex does not expand variables in ${keyName(path)}, so the server gets the literal text.`;
    const fix = name.endsWith('PLUGIN_ROOT') ? 'Set "cwd" to ".", and give a relative path.' : INSTEAD[key];
    yield finding('codex-variable-literal', layer.at(path), message, fix);
  }
}

/** The folder in which the server starts, or undefined if that depends on the project. */
function folderOf(layer: Layer, { config: { cwd } }: Server): string | undefined {
  const project = layer.level === 'project' ? dirname(dirname(layer.path)) : undefined;
  if (typeof cwd !== 'string') return project;
  const base = layer.plugin?.path ?? project;
  return base !== undefined || isAbsolute(cwd) ? resolve(base ?? '/', cwd) : undefined;
}

function* checkProgram(scope: Scope, layer: Layer, server: Server, loss: string): Check {
  const { path, config } = server;
  const cwd = folderOf(layer, server);
  const codeIfMissing = config.required === true ? 'codex-config-value' : undefined;
  const place = (): Place => layer.at([...path, 'cwd']);
  if (typeof config.cwd === 'string' && /^~(?:\/|$)/.test(config.cwd)) {
    const message = `Codex does not expand ~ in \`cwd\`, so ${loss}.`;
    return yield finding(codeIfMissing ?? 'mcp-command', place(), message, INSTEAD.cwd);
  }
  const caller = {
    scope,
    place,
    loss,
    codeIfMissing: codeIfMissing ?? 'program-missing',
    skipsGenerated: true,
  } as const;
  const missing = config.cwd === undefined ? [] : [...checkNamedFile(caller, cwd, undefined)];
  if (missing.length > 0) return yield* missing;
  const PATH = asText(valueAt(config, ['env', 'PATH']));
  const argv = wordsOf(server);
  yield* checkServerProgram({ scope, layer, server, argv, cwd, loss, codeIfMissing, PATH });
}

function* checkServer(scope: Scope, layer: Layer, server: Server): Check {
  const { name, path, config } = server;
  const own = (key: string): boolean => typeof valueAt(layer.data, [...path, key]) === 'string';
  const loss = config.required === true ? lossOf(layer) : `Codex runs without the server ${quoted(name)}`;
  if (!SERVER_NAME.test(name)) {
    const message = `Codex refuses ${quoted(name)} as the name of a server, and never starts it.`;
    yield finding('mcp-invalid', layer.at(path), message, 'Use letters, digits, - and _.');
  }
  yield* checkLiteralVariables(layer, server);
  if (own('url')) yield* checkAddress(layer, server, /^https?$/i, loss);
  // A profile's variable may be set only for the runs that select it.
  yield* checkVariableName(scope, layer, [...path, 'bearer_token_env_var'], loss, layer.level !== 'profile');
  for (const [header] of entriesOf(config.env_http_headers)) {
    const at = [...path, 'env_http_headers', header];
    yield* checkVariableName(scope, layer, at, 'the header is not sent', /^authorization$/i.test(header));
  }
  for (const [index, item] of itemsOf(config.env_vars).entries()) {
    if (typeof item !== 'string') continue;
    yield* checkVariableName(scope, layer, [...path, 'env_vars', index], 'the server does not get the variable', false);
  }
  const runsHere = (config.environment_id ?? 'local') === 'local';
  // An unexpanded variable has been reported, and the missing path would be the same fault again.
  const isExplained = [...variablesIn(layer, server)].some(([key]) => key === 'args' || key === 'cwd');
  if (own('command') && runsHere && !isExplained) yield* checkProgram(scope, layer, server, loss);
}

export function* checkServers(scope: Scope, layer: Layer): Check {
  for (const server of layer.servers) {
    const above = layer.level === 'profile' ? undefined : scope.codex.value([...server.path, 'enabled'])?.value;
    const isRejected = layer.faults.some(({ path }) => keyStartsWith(path, server.path));
    if (!server.ignored && !isRejected && (above ?? server.config.enabled) !== false)
      yield* checkServer(scope, layer, server);
  }
}
