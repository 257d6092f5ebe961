import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../common/errors.js';
import type { Evidence } from '../../results/evidence.js';
import { OUTPUT_FILES } from '../../results/files.js';
import { merge } from '../../results/merge.js';
import { clearOutputs, loadResults } from '../../store/outputs.js';
import { decide } from '../../verdict/decide.js';
import { type CommandDefinition, examples } from '../arguments.js';
import { finishRun } from '../finish.js';

/** A folder without results of its own may hold the shards' folders, as a download of artifacts does. */
function shardsIn(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory() || existsSync(join(path, OUTPUT_FILES.results)))
    return [path];
  const inner = readdirSync(path)
    .map((name) => join(path, name))
    .filter((folder) => existsSync(join(folder, OUTPUT_FILES.results)));
  return inner.length > 0 ? inner : [path];
}

async function mergeShards(paths: string[], { out }: { out: string }): Promise<void> {
  const shards: Evidence[] = [];
  const unreadable: string[] = [];
  for (const path of paths.flatMap(shardsIn)) {
    try {
      shards.push(await loadResults(path));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      unreadable.push(error.message);
    }
  }
  const [first, ...rest] = shards;
  if (!first) throw new UsageError(unreadable.join('\n'));
  const merged = merge([first, ...rest]);
  await clearOutputs(out);
  await finishRun({ results: decide({ ...merged, errors: [...merged.errors, ...unreadable] }) }, out);
}

export const mergeCommand: CommandDefinition = (program) =>
  program
    .command('merge')
    .description('combine the shards of a run into one verdict')
    .argument('<folders...>', "each shard's --out folder, or a folder that holds them")
    .requiredOption('--out <folder>', 'where to write the combined results')
    .addHelpText('after', examples('greenroom merge shard-1 shard-2 --out merged'))
    .action(mergeShards);
