import { describeSkipped, openWorkspace } from '../../changes/workspace.js';
import { plural } from '../../common/text.js';
import { suiteKey } from '../../results/results.js';
import {
  type CommandDefinition,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { aligned, say } from '../console.js';

async function validate(flags: ProjectFlags & { cases?: boolean }): Promise<void> {
  const { project, skipped } = await openWorkspace(workspaceOptions(flags));
  const suites = project.agents.flatMap((agent) => agent.suites);
  const cases = suites.flatMap((suite) => suite.cases);
  const rows = flags.cases
    ? cases.map(({ agent, suite, id, turns, file, line }) => [
        `${suiteKey(agent, suite)}/${id}`,
        plural(turns.length, 'turn'),
        `${file}:${line}`,
      ])
    : suites.map((suite) => [suiteKey(suite.agent, suite.name), plural(suite.cases.length, 'case'), suite.file]);
  const versions = project.agents.flatMap(({ name, published }) =>
    published.map(({ suite, version, folder }) => [`${suiteKey(name, suite)}@${version}`, 'published', folder]),
  );
  say(aligned([...rows, ...versions]));
  for (const one of skipped) say(describeSkipped(one));
  say(
    `Valid: ${plural(project.agents.length, 'agent')}, ${plural(suites.length, 'suite')}, ${plural(cases.length, 'case')}.`,
  );
}

export const validateCommand: CommandDefinition = (program) =>
  program
    .command('validate')
    .description('check every agent and suite, and list them; calls no model')
    .option('--cases', 'list every case, not just the suites')
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom validate --cases'))
    .action(validate);
