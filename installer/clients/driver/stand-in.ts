import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export type ServerEvent = { type: string } & Record<string, unknown>;

interface Api<Request> {
  path: string;
  answer: (request: Request) => ServerEvent[];
}

async function respond<Request>(api: Api<Request>, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== 'POST' || request.url?.split('?')[0] !== api.path) {
    response.writeHead(404).end('{}');
    return;
  }
  const events = api.answer((await json(request)) as Request);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

/** Serves a model API on loopback for as long as `use` runs. */
export async function withStandIn<Body, Result>(
  api: Api<Body>,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const server = createServer((request, response) => {
    respond(api, request, response).catch(() => response.destroy());
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  try {
    return await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

/** Names the stand-in as the proxy too. It forwards nothing, so a client's side traffic ends there. */
export function loopbackOnly(url: string): Record<string, string> {
  return { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '127.0.0.1' };
}
