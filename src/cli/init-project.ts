import { join } from 'node:path';
import { schemaFiles } from '../authoring/init/agent-files.js';
import { describeSource, type Source } from '../authoring/init/candidates.js';
import type { Choices } from '../authoring/init/choices.js';
import { type Ask, onTerminal, takeSuggestion } from '../authoring/init/interview.js';
import { chooseAction, chooseAgent, findingsIn, type Given, withFileAsSource } from '../authoring/init/questions.js';
import { newAgentFiles, nextSteps, workflowFiles, writeMissing } from '../authoring/init/scaffold.js';
import { surveyRepository } from '../authoring/init/survey.js';
import { locateProject, openWorkspace } from '../changes/workspace.js';
import { writeAtomically } from '../common/files.js';
import { listSome } from '../common/text.js';
import { type ProjectFlags, workspaceOptions } from './arguments.js';
import { say } from './console.js';

export interface InitFlags extends ProjectFlags, Omit<Given, 'folder'> {
  yes?: boolean;
  schemas?: boolean;
}

async function refreshSchemas(root: string): Promise<void> {
  for (const [file, text] of Object.entries(schemaFiles())) {
    await writeAtomically(join(root, file), text);
    say(`Wrote ${file}`);
  }
}

/** Tells the user which agent `init` chose when it ran without asking questions. */
function explainChoice({ source, model }: Choices, [first, ...others]: Source[]): string {
  if (!first) return 'No agent was found, so this is a starter prompt. To test your own, see "greenroom init --help".';
  const lines = [
    `Found ${describeSource(first)}.`,
    source.kind === 'prompt' && `Greenroom sends it to ${model} itself, and runs none of your code.`,
    others.length > 0 &&
      `Also found: ${listSome(others.map(describeSource), 5)}. Add one with: greenroom init FILE:NAME`,
  ];
  return lines.filter(Boolean).join('\n');
}

export async function init(folder: string | undefined, flags: InitFlags): Promise<void> {
  const location = await locateProject(workspaceOptions(flags));
  if (flags.schemas) return refreshSchemas(location.root);
  const survey = await surveyRepository(location);
  const given = withFileAsSource({ ...flags, folder });
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY && !flags.yes;
  // If it asks nothing and no agent is named, a second `init` completes the set-up instead of adding an agent.
  const namesSource = [given.prompt, given.module, given.python, given.command, given.url].some(
    (one) => one !== undefined,
  );
  const namesAgent = namesSource || folder !== undefined || flags.name !== undefined;
  const addsAgent = isInteractive || namesAgent || survey.agentFiles.length === 0;

  const interview = async (ask: Ask): Promise<{ choices?: Choices; action: string }> => ({
    choices: addsAgent ? await chooseAgent(given, survey, ask) : undefined,
    action: await chooseAction(given, survey, ask),
  });
  const { choices, action } = await (isInteractive ? onTerminal(interview) : interview(takeSuggestion));

  const written = writeMissing(survey.root, {
    ...(choices && (await newAgentFiles(choices, survey))),
    ...schemaFiles(),
  });
  if (isInteractive) say('');
  else if (choices && !namesSource) say(explainChoice(choices, findingsIn(given, survey).candidates));
  for (const file of written) say(`Wrote ${file}`);
  const { agents } = (await openWorkspace(workspaceOptions(flags), { ...location, directory: '' })).project;
  for (const file of writeMissing(survey.root, workflowFiles(agents, action, survey))) {
    written.push(file);
    say(`Wrote ${file}`);
  }
  if (written.length === 0) say('Everything is there already. To add an agent, name it: greenroom init agents/NAME');
  const steps = nextSteps(agents, written, action, survey).map((step, index) => `  ${index + 1}. ${step}`);
  say(`\nNext:\n${steps.join('\n')}`);
}
