import { type Exit, type Launch, launch } from './launch.ts';
import { loopbackOnly, type ServerEvent, withStandIn } from './stand-in.ts';

interface ClaudeCall {
  name: string;
  input: Record<string, unknown>;
}

interface ClaudeRequest {
  model: string;
  system?: unknown;
  messages: unknown[];
  tools?: { name: string }[];
}

/** The client's own list of what it found. */
interface ClaudeInit {
  agents: string[];
  slash_commands: string[];
  skills: string[];
  tools: string[];
  mcp_servers: { name: string; status: string }[];
  model: string;
  output_style: string;
}

interface ClaudeScript {
  prompt?: string;
  args?: readonly string[];
  /** One tool call for each turn; the turn after the last one answers "done". */
  calls?: readonly ClaudeCall[];
}

export interface ClaudeRun extends Exit {
  requests: ClaudeRequest[];
  init: ClaudeInit | undefined;
}

export function turn(id: number, call: ClaudeCall | undefined): ServerEvent[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'stand-in', content: [], usage };
  const block = call ? { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} } : { type: 'text', text: '' };
  const delta = call
    ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
    : { type: 'text_delta', text: 'done' };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function findInit(stdout: string): ClaudeInit | undefined {
  const line = stdout.split('\n').find((text) => text.includes('"subtype":"init"') && text.endsWith('}'));
  return line === undefined ? undefined : (JSON.parse(line) as ClaudeInit);
}

/** Runs Claude Code in print mode against a stand-in API, and returns what it sent. */
export async function driveClaude(how: Launch, script: ClaudeScript = {}): Promise<ClaudeRun> {
  const { prompt = 'hi', args = [], calls = [] } = script;
  const requests: ClaudeRequest[] = [];
  const answer = (request: ClaudeRequest): ServerEvent[] => {
    // Side requests, such as the one for a title, offer no tools.
    if (!request.tools?.length) return turn(0, undefined);
    requests.push(request);
    return turn(requests.length, calls[requests.length - 1]);
  };
  const outcome = await withStandIn({ path: '/v1/messages', answer }, (url) =>
    launch(how, ['-p', prompt, '--output-format', 'stream-json', '--verbose', ...args], {
      ...loopbackOnly(url),
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'stand-in',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    }),
  );
  return { ...outcome, requests, init: findInit(outcome.stdout) };
}
