import { readWorkspace } from '../../changes/workspace.js';
import { UsageError } from '../../common/errors.js';
import { stopSignal } from '../../common/signals.js';
import {
  type CommandDefinition,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { type CaseFlags, nowOption, paramOption } from '../case-options.js';
import { say } from '../console.js';

interface ImportFlags extends ProjectFlags, CaseFlags {
  into: string;
  keepPersonalData?: boolean;
}

async function importFiles(files: string[], flags: ImportFlags): Promise<void> {
  const [agent, suite, ...rest] = flags.into.split('/');
  if (!agent || !suite || rest.length > 0)
    throw new UsageError('Give --into as agent/suite, such as support/production.');
  const { destinationIn } = await import('../../authoring/record/destination.js');
  const { prepareImport } = await import('../../authoring/import/import.js');
  const destination = destinationIn(await readWorkspace(workspaceOptions(flags)), agent, suite);
  const { draft, lines } = await prepareImport(files, destination, { ...flags, params: flags.param ?? {} });
  // From here on, the first Ctrl-C does not exit, so that the files are written completely.
  stopSignal();
  await draft?.save();
  say(lines.join('\n'));
}

export const importCommand: CommandDefinition = (program) =>
  program
    .command('import')
    .description('turn conversations from production into cases; calls no model')
    .argument('<files...>', 'OpenAI-format transcripts (JSON or JSON Lines), or Agent Development Kit test files')
    .requiredOption('--into <agent/suite>', 'the suite to add to, which is made if need be')
    .addOption(paramOption())
    .addOption(nowOption("each record's own, if it has one"))
    .option('--keep-personal-data', 'do not replace contact details, card numbers, names and birth dates')
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom import chats.jsonl --into support/production'))
    .action(importFiles);
