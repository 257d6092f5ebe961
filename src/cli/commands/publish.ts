import { publishSuite } from '../../authoring/publish.js';
import { openWorkspace } from '../../changes/workspace.js';
import {
  type CommandDefinition,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { say } from '../console.js';

async function publish(selector: string, flags: ProjectFlags): Promise<void> {
  const { version, folder, unchanged } = await publishSuite(await openWorkspace(workspaceOptions(flags)), selector);
  const name = `${selector.replace(/\/$/, '')}@${version}`;
  say(
    unchanged
      ? `Nothing has changed since ${name}, so there is no new version.`
      : `Published ${name} in ${folder}. Commit that folder.`,
  );
  say(`To run it: greenroom run ${name}`);
}

export const publishCommand: CommandDefinition = (program) =>
  program
    .command('publish')
    .description('freeze a suite, with its data, snapshots, dimensions and thresholds, as a numbered version')
    .argument('<suite>', 'agent/suite')
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom publish support/faq'))
    .action(publish);
