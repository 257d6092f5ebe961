import * as z from 'zod';
import type { AgentKind } from './agent.js';
import { hostPool } from './host/host.js';
import { Lease } from './pool.js';
import { readReply } from './reply.js';
import { combineCalls } from './tool-calls.js';

const schema = z.object({
  module: z.string().min(1).describe('A JavaScript or TypeScript file whose default export answers a request.'),
});

export const moduleKind: AgentKind<z.infer<typeof schema>> = {
  schema,
  code: () => 'process',
  files: (spec) => ({ module: spec.module }),

  async open(spec, context) {
    const { traffic } = context;
    const pool = hostPool({ ...context, file: context.resolve(spec.module), subject: 'The agent', stop: traffic.stop });
    return {
      close: () => pool.close(),
      start({ clock, tools, prices }) {
        const lease = new Lease(pool);
        return {
          end: () => lease.end(),
          async reply(request, priority) {
            const host = await lease.get();
            host.tools = tools;
            return traffic.asProcessTurn(priority, async () => {
              const { value, ms } = await clock.time((signal) => host.expect((guest) => guest.reply(request), signal));
              const reply = await readReply(value.sent, ms, prices);
              return { ...reply, toolCalls: combineCalls(value.calls, reply.toolCalls) };
            });
          },
        };
      },
    };
  },
};
