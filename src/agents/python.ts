import * as z from 'zod';
import type { AgentKind } from './agent.js';
import { hostedAgent } from './host/hosted-agent.js';
import { pythonProcess } from './host/python-process.js';
import { findPython, usingPython } from './python-environment.js';

const FILE_AND_NAME = /^(.+\.py)(?::([^:.\s]+))?$/;

const schema = z.object({
  python: z
    .string()
    .regex(FILE_AND_NAME, 'must be a Python file, such as agent.py, or a function in one, such as agent.py:answer')
    .describe('A Python file whose function `reply` answers a request, or `FILE:NAME` for another function.'),
});

function locate(written: string): { file: string; name: string } {
  const [, file = written, name = 'reply'] = FILE_AND_NAME.exec(written) ?? [];
  return { file, name };
}

export const pythonKind: AgentKind<z.infer<typeof schema>> = {
  schema,
  traits: ({ python }) => ({ process: { runtime: 'python' }, files: { python: locate(python).file } }),

  async open({ python }, context) {
    const { file, name } = locate(python);
    const interpreter = await findPython(context.pythonRoots, context.folder, context.env);
    const place = { cwd: context.cwd, env: usingPython(interpreter, context.env) };
    return hostedAgent({ connect: pythonProcess(interpreter, place), file: context.resolve(file), name }, context);
  },
};
