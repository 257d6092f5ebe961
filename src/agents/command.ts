import * as z from 'zod';
import { type Deferred, deferred } from '../common/async.js';
import { LIMITS } from '../common/limits.js';
import { Child, type Place } from '../common/processes.js';
import type { AgentKind } from './agent.js';
import { replyInLine, replyInOutput } from './command-output.js';
import type { AgentRequest } from './contract.js';
import { Lease, Pool } from './pool.js';
import { answerTooLarge, readReply } from './reply.js';
import { ToolServer } from './tool-server.js';

const schema = z.object({
  command: z
    .string()
    .min(1)
    .describe("A shell command, run in the agent's folder: the request on stdin, the reply on stdout."),
  keepAlive: z.boolean().optional().describe('Keep the command running, with one JSON line each way per turn.'),
});

async function askOnce(command: string, place: Place, request: AgentRequest, signal: AbortSignal): Promise<unknown> {
  const child = Child.shell(command, place);
  let output = '';
  child.process.stdout?.setEncoding('utf8').on('data', (text: string) => {
    if (output.length > LIMITS.answerBytes) child.kill();
    else output += text;
  });
  child.process.stdin?.end(`${JSON.stringify(request)}\n`);
  const fault = await child.until(child.ended, signal).finally(() => child.kill());
  if (output.length > LIMITS.answerBytes) throw answerTooLarge();
  if (fault) throw child.failure(`The agent ${fault}`);
  return replyInOutput(output);
}

class KeptAlive {
  readonly child: Child;
  private turn: Deferred<unknown> | undefined;
  private unfinishedLine = '';
  private crashed: Error | undefined;

  constructor(command: string, place: Place) {
    this.child = Child.shell(command, place);
    this.child.process.stdout?.setEncoding('utf8').on('data', (text: string) => this.receive(text));
    void this.child.ended.then((how = 'exited') => {
      this.crashed = this.child.failure(`The agent ${how} before it answered`);
      this.turn?.reject(this.crashed);
    });
  }

  async ask(request: AgentRequest, signal: AbortSignal): Promise<unknown> {
    if (this.crashed) throw this.crashed;
    this.turn = deferred<unknown>();
    this.child.process.stdin?.write(`${JSON.stringify(request)}\n`);
    return this.child.until(this.turn.promise, signal);
  }

  private receive(text: string): void {
    const lines = (this.unfinishedLine + text).split('\n');
    this.unfinishedLine = lines.pop() ?? '';
    const reply = lines.map(replyInLine).find((found) => found !== undefined);
    if (reply !== undefined) this.turn?.resolve(reply);
    if (this.unfinishedLine.length <= LIMITS.answerBytes) return;
    this.turn?.reject(answerTooLarge());
    this.child.kill();
  }
}

export const commandKind: AgentKind<z.infer<typeof schema>> = {
  schema,
  traits: ({ command }) => ({ process: { runtime: 'shell', command } }),

  async open({ command, keepAlive }, { cwd, env, traffic, environment }) {
    // Python would otherwise hold a reply back in its buffer, and on Windows misread the request.
    const place = { cwd, env: { PYTHONUNBUFFERED: '1', PYTHONUTF8: '1', ...env } };
    const pool = new Pool(async () => new KeptAlive(command, place));
    const toolServer = new ToolServer();
    return {
      close() {
        pool.close();
        toolServer.close();
      },
      start({ clock, tools, prices }) {
        const lease = new Lease(pool);
        return {
          end: () => lease.end(),
          reply: (plain, priority) =>
            toolServer.offer(tools, plain, async (request) => {
              const kept = keepAlive ? await lease.get() : undefined;
              return traffic.asProcessTurn(environment, priority, async (limiter) => {
                const { value, ms } = await limiter.time(
                  clock,
                  (signal) => kept?.ask(request, signal) ?? askOnce(command, place, request, signal),
                );
                return readReply(value, ms, prices);
              });
            }),
        };
      },
    };
  },
};
