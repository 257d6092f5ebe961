import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { isRecord } from '../common/collections.js';
import { parseJson } from '../common/json.js';
import type { ToolCall } from '../results/transcript.js';
import type { Reply, ToolSource } from './agent.js';
import type { AgentRequest } from './contract.js';
import { combineCalls } from './tool-calls.js';

/** Serves recorded tool results on loopback to agents in any language. Each turn gets its own unguessable address. */
export class ToolServer {
  private readonly turns = new Map<string, (name: string, args: unknown) => ToolCall>();
  private listening: Promise<Server> | undefined;

  /** Runs a turn, adding `toolUrl` to its request if the case has recorded tool results. */
  async offer(
    tools: ToolSource,
    request: AgentRequest,
    turn: (request: AgentRequest) => Promise<Reply>,
  ): Promise<Reply> {
    if (!tools.snapshot) return turn(request);
    this.listening ??= this.listen();
    const { port } = (await this.listening).address() as AddressInfo;
    const path = `/${randomUUID()}`;
    const served: ToolCall[] = [];
    this.turns.set(path, (name, args) => {
      const call = tools.answer(name, args);
      served.push(call);
      return call;
    });
    try {
      const reply = await turn({ ...request, toolUrl: `http://127.0.0.1:${port}${path}` });
      return { ...reply, toolCalls: combineCalls(served.length > 0 ? served : undefined, reply.toolCalls) };
    } finally {
      this.turns.delete(path);
    }
  }

  close(): void {
    void this.listening?.then((server) => server.close().closeAllConnections());
  }

  private async listen(): Promise<Server> {
    const server = createServer(async (request, response) => {
      const [status, body] = await this.respond(request);
      // Connections are not kept alive, because an idle one could close just as the agent reuses it.
      response.writeHead(status, { 'content-type': 'application/json', connection: 'close' }).end(JSON.stringify(body));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server;
  }

  private async respond(request: IncomingMessage): Promise<[status: number, body: unknown]> {
    const answer = this.turns.get(request.url ?? '');
    if (!answer) return [404, { error: "This turn is over. Use the toolUrl of the current turn's request." }];
    const asked = parseJson(await text(request).catch(() => ''));
    if (!isRecord(asked) || typeof asked.name !== 'string')
      return [400, { error: 'POST { "name": …, "arguments": … } as JSON.' }];
    const { source, result = null, error } = answer(asked.name, asked.arguments);
    if (source === 'live') return [200, { live: true }];
    return [200, error === undefined ? { result } : { error }];
  }
}
