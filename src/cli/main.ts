import { Command, CommanderError } from 'commander';
import { ConfigurationError, UsageError } from '../common/errors.js';
import { plural } from '../common/text.js';
import { VERSION } from '../common/version.js';
import { Environment } from '../secrets/environment.js';
import { examples } from './arguments.js';
import { COMMANDS } from './commands.js';
import { complain, EXIT_CODES } from './console.js';

const MOST_PROBLEMS = 100;

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_CODES.usage;
  if (error instanceof ConfigurationError) {
    const { problems } = error;
    complain(new ConfigurationError(problems.slice(0, MOST_PROBLEMS)).message);
    complain(
      `\n${plural(problems.length, 'problem')}${problems.length > MOST_PROBLEMS ? `, of which ${MOST_PROBLEMS} are shown` : ''}. Nothing was run.`,
    );
  } else if (error instanceof UsageError) complain(error.message);
  else {
    const detail = error instanceof Error ? error.stack : String(error);
    complain(
      Environment.of(process.env).mask(
        `Greenroom could not go on. If the cause is not clear from this, please report it.\n${detail}`,
      ),
    );
  }
  return error instanceof UsageError ? EXIT_CODES.usage : EXIT_CODES.error;
}

export async function main(args: string[]): Promise<void> {
  // Write errors are ignored, so that a pipe closed early (as by `head`) does not change the exit code.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  process.on('uncaughtException', (error) => process.exit(exitCodeFor(error)));
  const program = new Command('greenroom')
    .description('A merge gate for LLM agents.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the options.')
    .addHelpText('after', examples('greenroom demo', 'greenroom run --base main'))
    .addHelpText('after', '\nExit codes: 0 passed, 1 failed, 2 bad usage or configuration, 3 could not be evaluated.');
  for (const define of COMMANDS) define(program);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = exitCodeFor(error);
  }
}
