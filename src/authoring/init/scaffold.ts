import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { kindsIn, processesIn, servicesIn } from '../../agents/implementation.js';
import { orNothing } from '../../changes/git.js';
import { hasScript, type PackageManager } from '../../changes/package-managers.js';
import { messageOf, UsageError } from '../../common/errors.js';
import { isLoopback } from '../../common/http.js';
import { parseJson, valueAt } from '../../common/json.js';
import { folderOf, foldersUpFrom, isWithin } from '../../common/paths.js';
import { isSuiteFile } from '../../config/layout.js';
import type { AgentConfig } from '../../config/project.js';
import { agentFiles, type Files } from './agent-files.js';
import { type Choices, isSameAgent } from './choices.js';
import type { Survey } from './survey.js';
import { UNKNOWN_ACTION, WORKFLOW_FILE, workflowText } from './workflow.js';

const USUAL_KEY = 'OPENAI_API_KEY';
const BUILD_MEMBERS: Partial<Record<PackageManager['name'], string>> = {
  npm: 'npm run build --workspaces --if-present',
  pnpm: 'pnpm --recursive run build',
};

/** The files for a new agent, or none if it exists. Throws if its folder or name would make the project invalid. */
export async function newAgentFiles(choices: Choices, survey: Survey): Promise<Files> {
  const { name, folder } = choices;
  const namesake = survey.agents.find((agent) => agent.name === name);
  if (namesake?.folder === folder && isSameAgent(namesake, choices.source, survey)) return {};
  if (namesake) throw new UsageError(`The agent in ${namesake.file} is named "${name}" too. Give another --name.`);
  const elsewhere = 'Name another folder, as in "greenroom init agents/NAME".';
  if (!isWithin(survey.directory, folder))
    throw new UsageError(`${folder || "The repository's root"} is outside the project's folder. ${elsewhere}`);
  const occupant = survey.agentFiles.find((file) => folderOf(file) === folder);
  if (occupant) throw new UsageError(`${occupant} is another agent. ${elsewhere}`);
  const foreign = survey.files.find((file) => isSuiteFile(folder, file));
  if (foreign) throw new UsageError(`${foreign} would be read as a suite of the new agent. ${elsewhere}`);
  const files = agentFiles(choices, survey);
  const ignored = await orNothing(survey.repository.git(['check-ignore', '--', ...Object.keys(files)]));
  if (ignored)
    throw new UsageError(
      `Git ignores ${ignored.split('\n')[0]}, so it would never be found. Change .gitignore, or the folder.`,
    );
  return files;
}

/** Writes the files that do not exist yet, and returns their paths. */
export function writeMissing(root: string, files: Files): string[] {
  return Object.entries(files).flatMap(([file, text]) => {
    const path = join(root, file);
    try {
      if (lstatSync(path, { throwIfNoEntry: false })) return [];
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: 'wx' });
      return [file];
    } catch (error) {
      throw new UsageError(`${file} cannot be written (${messageOf(error)}). Put that right, and run this again.`);
    }
  });
}

/** The variables from which agents and judges take their keys. Code is presumed to read the usual one. */
function secretsOf(agents: AgentConfig[]): string[] {
  const judges = agents.flatMap(({ suites }) =>
    suites.flatMap(({ cases }) => cases.flatMap(({ settings }) => settings.judge ?? [])),
  );
  const models = agents.flatMap(({ implementation }) =>
    kindsIn(implementation).map(({ spec }) => valueAt(spec, 'prompt')),
  );
  return [...new Set([...models, ...judges].map((model) => String(valueAt(model, 'apiKeyEnv') ?? USUAL_KEY)))];
}

/** The further keys that `.env` files say the agents' code may read. */
function optionalSecretsOf(agents: AgentConfig[], survey: Survey): string[] {
  const files = agents.flatMap(({ implementation }) => processesIn(implementation).map(({ file }) => file));
  const needed = secretsOf(agents);
  return [...new Set(files.flatMap((file) => survey.keysAbove(folderOf(file))))].filter((key) => !needed.includes(key));
}

/** The build command for a workspace, which is needed because its packages import each other's built files. */
function buildOf({ name, language, folder }: PackageManager, survey: Survey): string | undefined {
  const { files, read } = survey;
  const file = posix.join(folder, 'package.json');
  if (language !== 'node' || !files.includes(file)) return undefined;
  if (!valueAt(parseJson(read(file)), 'workspaces') && !files.includes(posix.join(folder, 'pnpm-workspace.yaml')))
    return undefined;
  if (hasScript(survey, folder, 'build')) return `${name} run build`;
  const members = files.filter((one) => isWithin(folder, one) && posix.basename(one) === 'package.json');
  return members.some((one) => hasScript(survey, folderOf(one), 'build')) ? BUILD_MEMBERS[name] : undefined;
}

function versionFileOf({ language, folder }: PackageManager, { files }: Survey): string | undefined {
  const names = language === 'node' ? ['.nvmrc', '.node-version'] : ['.python-version'];
  const places = foldersUpFrom(folder).flatMap((above) => names.map((name) => posix.join(above, name)));
  return places.find((file) => files.includes(file));
}

function packageManagersOf(agents: AgentConfig[], survey: Survey): PackageManager[] {
  const needed = agents.flatMap(({ implementation }) =>
    processesIn(implementation).flatMap(({ kind, file }) =>
      survey
        .packageManagersFor(folderOf(file))
        .filter(({ language }) => kind === 'command' || language === (kind === 'python' ? 'python' : 'node')),
    ),
  );
  return [...new Map(needed.map((one) => [posix.join(one.folder, one.marker), one])).values()];
}

/** A workflow for all of the project's agents, unless one exists. */
export function workflowFiles(agents: AgentConfig[], action: string, survey: Survey): Files {
  if (survey.workflow) return {};
  const installs = packageManagersOf(agents, survey).map((manager) => ({
    ...manager,
    build: buildOf(manager, survey),
    versionFile: versionFileOf(manager, survey),
  }));
  const { defaultBranch } = survey;
  return {
    [WORKFLOW_FILE]: workflowText({
      action,
      defaultBranch,
      installs,
      secrets: [...secretsOf(agents), ...optionalSecretsOf(agents, survey)],
    }),
  };
}

function serviceSteps({ implementation }: AgentConfig): string[] {
  return servicesIn(implementation).flatMap(({ url, commit, file }) => {
    if (isLoopback(url)) return [`Have the workflow start the service at ${url} before Greenroom's step.`];
    return commit === undefined ? [`Set "ready" in ${file}, so that an old deployment cannot pass for a change.`] : [];
  });
}

/** Steps for the user to add the new agents' install commands, since `init` never edits an existing workflow. */
function installSteps(added: AgentConfig[], survey: Survey): string[] {
  const { workflow } = survey;
  const lacking = workflow
    ? packageManagersOf(added, survey).filter(({ install }) => !survey.read(workflow).includes(install))
    : [];
  return lacking.map(
    ({ install, folder }) => `Have ${workflow} install the dependencies: ${install}${folder && `, in ${folder}`}`,
  );
}

/** What is left for the user to do, in order. `written` are the files that are new. */
export function nextSteps(agents: AgentConfig[], written: string[], action: string, survey: Survey): string[] {
  const secrets = secretsOf(agents);
  const optional = optionalSecretsOf(agents, survey);
  const suite = agents.flatMap(({ suites }) => suites).find(({ file }) => written.includes(file));
  const hasWorkflow = written.includes(WORKFLOW_FILE);
  return [
    suite && `Add your own cases to ${suite.file}.`,
    `Try it here, with ${secrets.join(' and ')} set or in .env: greenroom run`,
    hasWorkflow &&
      action === UNKNOWN_ACTION &&
      `In ${WORKFLOW_FILE}, replace OWNER with the account that holds your copy of Greenroom.`,
    !hasWorkflow &&
      !survey.workflow &&
      `${WORKFLOW_FILE} exists, and was left alone. Add a step to it: uses: ${action}`,
    ...installSteps(
      agents.filter(({ file }) => written.includes(file)),
      survey,
    ),
    ...agents.flatMap(serviceSteps),
    ...secrets.map((name) => `Add the secret ${name}: on GitHub, Settings → Secrets and variables → Actions.`),
    optional.length > 0 && `Do the same for those of ${optional.join(', ')} that the agent uses.`,
    `Commit, open a pull request, and require the status "greenroom" on ${survey.defaultBranch}: Settings → Rules.`,
  ].filter((step) => typeof step === 'string');
}
