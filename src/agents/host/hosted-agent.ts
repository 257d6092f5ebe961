import type { Agent, AgentContext } from '../agent.js';
import { Lease } from '../pool.js';
import { readReply } from '../reply.js';
import { combineCalls } from '../tool-calls.js';
import { type HostedCode, hostPool } from './host.js';

/** An agent that is one function, in JavaScript or Python. */
export function hostedAgent(
  code: Pick<HostedCode, 'connect' | 'file' | 'name'>,
  { traffic, timeout, environment }: AgentContext,
): Agent {
  const pool = hostPool({ ...code, subject: 'The agent', timeout, stop: traffic.stop });
  return {
    close: () => pool.close(),
    start({ clock, tools, prices }) {
      const lease = new Lease(pool);
      return {
        end: () => lease.end(),
        async reply(request, priority) {
          const host = await lease.get();
          return traffic.asProcessTurn(environment, priority, async (limiter) => {
            const { value: timed, calls } = await host.toolCalls.during(tools, () =>
              limiter.time(clock, (signal) => host.expect((guest) => guest.reply(request), signal)),
            );
            const reply = await readReply(timed.value.sent, timed.ms, prices);
            // An agent that does not use the `tool` helper may call tools directly, so its calls are unknown.
            const served = timed.value.takesTool || calls.length > 0 ? calls : undefined;
            return { ...reply, toolCalls: combineCalls(served, reply.toolCalls) };
          });
        },
      };
    },
  };
}
