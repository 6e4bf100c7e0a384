import { type Exit, type Launch, launch } from './launch.ts';
import { loopbackOnly, type ServerEvent, withStandIn } from './stand-in.ts';

type CodexCall = Record<string, unknown>;

interface CodexRequest {
  model: string;
  reasoning?: { effort?: string };
  input: unknown[];
  tools?: unknown[];
}

interface CodexScript {
  prompt?: string;
  args?: readonly string[];
  /** One tool call for each turn, or a function that picks the call from the request; no call answers "done". */
  calls?: readonly CodexCall[] | ((request: CodexRequest) => CodexCall | undefined);
}

interface CodexRun extends Exit {
  requests: CodexRequest[];
}

export function codexPatch(patch: string): CodexCall {
  return { type: 'custom_tool_call', name: 'exec', input: `text(await tools.apply_patch(${JSON.stringify(patch)}))` };
}

const DONE = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'done' }] };

/** Runs `codex exec` against a stand-in API, and returns what it sent. */
export async function driveCodex(how: Launch, script: CodexScript = {}): Promise<CodexRun> {
  const { prompt = 'hi', args = [], calls = [] } = script;
  const requests: CodexRequest[] = [];
  const answer = (request: CodexRequest): ServerEvent[] => {
    const turn = requests.push(request);
    const call = typeof calls === 'function' ? calls(request) : calls[turn - 1];
    const response = { id: `response_${turn}` };
    return [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item: call ? { call_id: `call_${turn}`, ...call } : DONE },
      { type: 'response.completed', response },
    ];
  };
  const outcome = await withStandIn({ path: '/v1/responses', answer }, (url) => {
    const overrides = [
      'analytics.enabled=false',
      'model_provider="standin"',
      `model_providers.standin={name="standin",base_url="${url}/v1"}`,
    ];
    return launch(how, ['exec', ...overrides.flatMap((pair) => ['-c', pair]), ...args, prompt], loopbackOnly(url));
  });
  return { ...outcome, requests };
}
