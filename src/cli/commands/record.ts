import { type CommandDefinition, concurrencyOption, directoryOption, examples } from '../arguments.js';
import { nowOption, paramOption } from '../case-options.js';
import type { RecordFlags } from '../record-cases.js';
import { TALK_COMMANDS } from '../record-speaker.js';

export const recordCommand: CommandDefinition = (program) =>
  program
    .command('record')
    .description('talk to an agent and save the conversation as a case, or refresh existing cases; tools run live')
    .argument('<selectors...>', 'agent[/suite[/case]]: where to save a new case, or which cases to refresh')
    .addOption(paramOption())
    .addOption(nowOption('the one that is written; for a new case without one, the present'))
    .option('--refresh', 'replay existing cases, and renew their baselines and snapshots (implied by naming one)')
    .option('--expected', 'refresh, and also replace the expected answers')
    .option('--keep-snapshots', 'refresh against the recorded tool results instead of live tools')
    .addOption(concurrencyOption())
    .addOption(directoryOption())
    .addHelpText('after', `\nWhile talking:\n${TALK_COMMANDS}`)
    .addHelpText(
      'after',
      examples('greenroom record support/refunds --param customerId=215', 'greenroom record support/refunds --refresh'),
    )
    .action(async (selectors: string[], flags: RecordFlags) =>
      (await import('../record-cases.js')).record(selectors, flags),
    );
