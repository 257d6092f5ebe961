import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { InvalidArgumentError } from 'commander';
import { UsageError } from '../../common/errors.js';
import { stopSignal } from '../../common/signals.js';
import {
  type CommandDefinition,
  concurrencyOption,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { complain, say } from '../console.js';

interface ServeFlags extends ProjectFlags {
  host: string;
  port: number;
  allowHost?: string[];
  concurrency?: number;
}

function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

async function serve({ host, port, allowHost = [], concurrency, ...flags }: ServeFlags): Promise<void> {
  // Given an empty host, Node would listen on every network interface.
  if (host.trim() === '') throw new UsageError('--host is empty. Give an address, or leave it out for loopback.');
  const given = process.env.GREENROOM_TOKEN?.trim();
  if (given && !/^[ -~]+$/.test(given))
    throw new UsageError('GREENROOM_TOKEN has characters that a header cannot carry. Use ASCII letters and digits.');
  const token = given || randomBytes(24).toString('base64url');
  const signal = stopSignal();
  const { startServer } = await import('../../studio/server.js');
  const server = await startServer({
    workspace: workspaceOptions(flags),
    host,
    port,
    token,
    names: allowHost,
    concurrency,
    log: complain,
  });
  say(
    [
      `Studio:  ${server.origin}/${given ? '  (it asks for GREENROOM_TOKEN)' : `#token=${token}`}`,
      `Service: ${server.origin}/openapi.json, for the project "${server.project}"`,
      'Press Ctrl+C to stop.',
    ].join('\n'),
  );
  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
}

export const serveCommand: CommandDefinition = (program) =>
  program
    .command('serve')
    .description('start the studio, and the web service that other programs call')
    .option('--port <n>', 'the port to listen on; 0 takes a free one', portNumber, 4747)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--allow-host <names...>', 'host names to answer to, besides localhost')
    .addOption(concurrencyOption())
    .addOption(directoryOption())
    .addHelpText(
      'after',
      examples('greenroom serve', 'GREENROOM_TOKEN=… greenroom serve --host 0.0.0.0 --allow-host evals.internal'),
    )
    .action(serve);
