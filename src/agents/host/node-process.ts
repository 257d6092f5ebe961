import { once } from 'es-toolkit';
import { bundleFile } from '../../common/bundle.js';
import { Child, findProgram, type Place } from '../../common/processes.js';
import { makeScratch } from '../../common/scratch.js';
import type { Connection } from './host.js';

// The processes of a pool load the same files, and only the first needs to compile them.
const compiledFolder = once(() => makeScratch('compiled'));

/** Starts hosts on the `node` that the project uses, since its native addons are built for that one. */
export function nodeProcess(place: Place): () => Connection {
  const node = findProgram('node', place.env) ?? process.execPath;
  return () => {
    const child = new Child(node, [bundleFile('host.js'), compiledFolder()], {
      cwd: place.cwd,
      env: place.env,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    return {
      child,
      // Send errors are ignored, because a closed connection is reported when the process exits.
      post: (message) => child.process.send?.(message, () => {}),
      on: (receive) => child.process.on('message', (message) => message && receive(message)),
    };
  };
}
