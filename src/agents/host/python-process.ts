import { createInterface } from 'node:readline';
import { bundleFile } from '../../common/bundle.js';
import { isRecord } from '../../common/collections.js';
import { parseJson } from '../../common/json.js';
import { Child, type Place } from '../../common/processes.js';
import type { Connection } from './host.js';

/** Starts hosts on the project's Python. Messages are lines of JSON on stdin and stdout. */
export function pythonProcess(python: string, { cwd, env }: Place): () => Connection {
  return () => {
    const child = new Child(python, [bundleFile('python_host.py')], { cwd, env: { PYTHONUTF8: '1', ...env } });
    const { stdin, stdout } = child.process;
    return {
      child,
      post: (message) => stdin?.write(`${JSON.stringify(message)}\n`),
      on(receive) {
        if (!stdout) return;
        createInterface(stdout).on('line', (line) => {
          // A `sitecustomize` module can print before the host has taken stdout for itself.
          const message = parseJson(line);
          if (isRecord(message)) receive(message);
        });
      },
    };
  };
}
