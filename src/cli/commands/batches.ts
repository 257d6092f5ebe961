import { locateProject } from '../../changes/workspace.js';
import { countsLine } from '../../report/summary.js';
import { labelOf } from '../../results/digest.js';
import { Batches } from '../../store/batches.js';
import {
  type CommandDefinition,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { aligned, say } from '../console.js';

async function listBatches(flags: ProjectFlags): Promise<void> {
  const digests = await new Batches(await locateProject(workspaceOptions(flags))).list();
  const rows = digests.map((digest) => [digest.id, labelOf(digest), digest.verdict, countsLine(digest)]);
  say(rows.length > 0 ? aligned(rows) : 'There are no batches yet. "greenroom run" keeps one for each run.');
}

export const batchesCommand: CommandDefinition = (program) =>
  program
    .command('batches')
    .description('list the runs kept under .greenroom/, newest first, with dates in UTC')
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom batches'))
    .action(listBatches);
