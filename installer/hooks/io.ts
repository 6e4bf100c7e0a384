import { readSync, writeSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Environment } from '../context.ts';
import { attempt, errorCode } from '../errors.ts';
import { isTable, type KeyPath, type Table, valueAt } from '../formats/config.ts';
import { dotrigFolder } from '../xdg.ts';

// Node's streams take longer to load than a hook takes to run, so everything here uses the descriptors directly.

const MAX_INPUT_MIB = 64;
const CHUNK_BYTES = 64 * 1024;

/** What a hook takes from its process and from the client. Paths are absolute. */
export interface HookContext {
  payload: Table;
  env: Environment;
  home: string;
  cwd: string;
  /** The user's own options. */
  configFile: string;
}

/** A client may hand over a non-blocking pipe. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function readInput(): string {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let total = 0; total <= MAX_INPUT_MIB * 1024 * 1024; ) {
    const count = whenReady(() => readSync(0, buffer));
    if (count === 0) return new TextDecoder().decode(Buffer.concat(chunks));
    chunks.push(Buffer.from(buffer.subarray(0, count)));
    total += count;
  }
  throw new Error(`its input is larger than ${MAX_INPUT_MIB} MiB`);
}

/** Throws unless standard input is a JSON object. */
export function readPayload(): Table {
  const text = readInput();
  if (text.trim() === '') throw new Error('its input is empty');
  const payload: unknown = attempt(() => JSON.parse(text));
  if (payload === undefined) throw new Error('its input is not JSON');
  if (!isTable(payload)) throw new Error('its input is not a JSON object');
  return payload;
}

/** For the hooks that have something sensible to do without input. */
export function readPayloadOrNothing(): Table {
  return attempt(readPayload) ?? {};
}

export function textAt(payload: Table, ...path: KeyPath): string | undefined {
  const value = valueAt(payload, path);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Only Claude Code sets CLAUDE_PROJECT_DIR. A Codex started from Claude Code inherits it, but also sends `turn_id`. */
export function isClaudeCode({ env, payload }: HookContext): boolean {
  return Boolean(env.CLAUDE_PROJECT_DIR) && payload.turn_id === undefined;
}

export function readHookContext(payload: Table): HookContext {
  const { env } = process;
  // node:os is loaded on demand: HOME is almost always set.
  const home = resolve(env.HOME || (require('node:os') as typeof import('node:os')).homedir());
  const cwd = resolve(textAt(payload, 'workspace', 'current_dir') ?? textAt(payload, 'cwd') ?? '.');
  return { payload, env, home, cwd, configFile: join(dotrigFolder({ env, home }, 'config'), 'config.toml') };
}

function writeLine(descriptor: number, text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  try {
    for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
  } catch (error) {
    if (errorCode(error) !== 'EPIPE') throw error;
  }
}

export function print(text: string): void {
  writeLine(1, text);
}

export function printError(text: string): void {
  writeLine(2, text);
}
