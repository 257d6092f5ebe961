// Ends once the service listens, or fails if it cannot. Greenroom ends the service after the suite.
import { fork } from 'node:child_process';

fork(new URL('server.mjs', import.meta.url))
  .on('message', () => process.exit(0))
  .on('exit', () => process.exit(1));
