import * as z from 'zod';
import type { AgentKind } from './agent.js';
import { hostedAgent } from './host/hosted-agent.js';
import { nodeProcess } from './host/node-process.js';

const schema = z.object({
  module: z.string().min(1).describe('A JavaScript or TypeScript file whose default export answers a request.'),
});

export const moduleKind: AgentKind<z.infer<typeof schema>> = {
  schema,
  traits: (spec) => ({ process: { runtime: 'node' }, files: { module: spec.module } }),
  open: async (spec, context) =>
    hostedAgent({ connect: nodeProcess(context), file: context.resolve(spec.module) }, context),
};
