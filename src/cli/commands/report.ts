import { existsSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { locateProject } from '../../changes/workspace.js';
import { messageOf, UsageError } from '../../common/errors.js';
import { writeAtomically } from '../../common/files.js';
import type { Results } from '../../results/conclusions.js';
import { OUTPUT_FILES } from '../../results/files.js';
import { Batches } from '../../store/batches.js';
import { historyOf } from '../../store/history.js';
import { loadResults, reportOf } from '../../store/outputs.js';
import {
  type CommandDefinition,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { say } from '../console.js';
import { shortPath } from '../finish.js';
import { openBrowser } from '../open-browser.js';

interface ReportFlags extends ProjectFlags {
  out?: string;
}

async function resultsIn(source: string, batches: Batches): Promise<Results> {
  if (existsSync(source)) {
    if (!/\.zip$/i.test(source)) return loadResults(source);
    return (await import('../../store/zip.js')).loadZippedResults(source);
  }
  const batch = await batches.find(source);
  if (batch) return batches.load(batch.id);
  throw new UsageError(
    source === 'latest'
      ? 'There are no batches yet. Make one with "greenroom run", or give a results.json or a downloaded artifact.'
      : `There is no file, folder or batch "${source}". "greenroom batches" lists the batches.`,
  );
}

async function report(source: string, flags: ReportFlags): Promise<void> {
  if (flags.out !== undefined && !/\.html?$/i.test(flags.out))
    throw new UsageError('--out names the file to write. Give a name that ends in .html.');
  const batches = new Batches(await locateProject(workspaceOptions(flags)));
  const results = await resultsIn(source, batches);
  // Local batches are shown as history only if the run is one of them.
  const isBatch = (await batches.ids()).includes(results.run.id);
  const page = await reportOf(results, isBatch ? await historyOf(results, batches, 'full') : {});
  const ownFolder = (): string | Promise<string> =>
    isBatch ? batches.folderOf(results.run.id) : mkdtemp(join(tmpdir(), 'greenroom-report-'));
  const file = resolve(flags.out ?? join(await ownFolder(), OUTPUT_FILES.report));
  await writeAtomically(file, page).catch((error) => {
    throw new UsageError(`The report cannot be written to ${file} (${messageOf(error)}). Choose a place with --out.`);
  });
  say(`Report: ${shortPath(file)}`);
  if (flags.out === undefined) openBrowser(file);
}

export const reportCommand: CommandDefinition = (program) =>
  program
    .command('report')
    .description('open the report of a run in a browser')
    .argument('[run]', "a batch's id, latest, previous, a results.json, its folder, or an artifact's zip", 'latest')
    .option('--out <file>', 'write the report to this .html file instead of opening it')
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom report', 'greenroom report ~/Downloads/greenroom.zip --out report.html'))
    .action(report);
