// Puts questions to a client over its stdin, which the driver keeps closed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Launch } from '../../installer/clients/driver/launch.ts';
import { loopbackOnly } from '../../installer/clients/driver/stand-in.ts';

/** Nothing listens at this proxy, so no request leaves the machine. */
export const OFFLINE = { ...loopbackOnly('http://127.0.0.1:9'), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };

const TIMEOUT_MS = 60_000;
/** Learning the config takes some ten thousand questions. */
const SERVER_TIMEOUT_MS = 600_000;

export function writeInHome({ env }: Launch, name: string, text: string): void {
  const path = join(env.HOME, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Runs a client to its end and returns what it printed. Throws if it fails. */
export function outputOf({ command: [program, ...leading], cwd, env }: Launch, args: string[], input = ''): string {
  return execFileSync(program, [...leading, ...args], {
    cwd,
    env: { ...env, ...OFFLINE },
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    timeout: TIMEOUT_MS,
    maxBuffer: 64 << 20,
  });
}

/** One control request to Claude Code, as an SDK host sends it. */
export function askClaude<Answer>(how: Launch, subtype: string): Answer {
  const request = JSON.stringify({ type: 'control_request', request_id: subtype, request: { subtype } });
  const args = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
  const output = outputOf(how, args, `${request}\n`);
  const line = output.split('\n').find((text) => text.includes('"type":"control_response"'));
  const answer = line && (JSON.parse(line) as { response: { response?: Answer } }).response.response;
  if (!answer) throw new Error(`Claude Code did not answer ${subtype}: ${output}`);
  return answer;
}

interface Reply<Result> {
  id?: number;
  result?: Result;
  error?: { message: string };
}

export type CallCodex = <Result>(method: string, params: object) => Promise<Reply<Result>>;

/** Keeps Codex's app server running for as long as `use` calls it. */
export async function withAppServer<Result>(
  { command: [program, ...leading], cwd, env }: Launch,
  use: (call: CallCodex) => Promise<Result>,
): Promise<Result> {
  const server = spawn(program, [...leading, 'app-server'], {
    cwd,
    env: { ...env, ...OFFLINE },
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: SERVER_TIMEOUT_MS,
  });
  const exited = once(server, 'exit');
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  let lastId = 0;
  const call = async <Answer>(method: string, params: object): Promise<Reply<Answer>> => {
    const id = ++lastId;
    server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const reply = JSON.parse(line.value) as Reply<Answer>;
      if (reply.id === id) return reply;
    }
    throw new Error(`Codex's app server ended without an answer to ${method}`);
  };
  try {
    await call('initialize', { clientInfo: { name: 'dotrig', version: '1' } });
    return await use(call);
  } finally {
    server.kill();
    await exited;
  }
}
