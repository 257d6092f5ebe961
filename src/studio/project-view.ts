import { whyNotEditable } from '../authoring/dataset-edit.js';
import type { UncheckedWorkspace, Workspace } from '../changes/workspace.js';
import { isRecord } from '../common/collections.js';
import { mapStrings } from '../common/json.js';
import { looseName } from '../common/template.js';
import type { AgentConfig, Suite } from '../config/project.js';
import type { AgentView, DatasetView, ProjectView, SuiteView } from '../report/html-studio.js';
import {
  datasetFileOf,
  datasetSource,
  findSuite,
  isPublished,
  PUBLISHED,
  readInside,
  suiteSource,
  yamlIn,
} from './project-files.js';

const MOST_PROBLEMS = 100;

function suiteView(workspace: Workspace, agent: AgentConfig, suite: Suite): SuiteView {
  const { name, file, version, cases } = suite;
  const read = readInside(workspace, file);
  const source = read && suiteSource(read);
  const datasetFile = source && datasetFileOf(source);
  const dataset = datasetFile ? readInside(workspace, datasetFile) : undefined;
  const inside = cases.filter((one) => one.file === source?.file || one.file === dataset?.file);
  return {
    name,
    file,
    version,
    revision: source?.revision ?? '',
    enabled: source?.written.enabled !== false,
    versions: agent.published.filter((one) => one.suite === name).map((one) => one.version),
    dataset: datasetFile ? { revision: dataset?.revision ?? '' } : undefined,
    cases: inside.map(({ id, enabled, turns }) => ({
      id,
      enabled,
      script: turns.map(({ user, expected, line, cells }) =>
        mapStrings({ user, expected, line, cells }, workspace.environment.mask),
      ),
    })),
  };
}

function agentView(workspace: Workspace, agent: AgentConfig, suites: Suite[]): AgentView {
  const { name, file, implementation } = agent;
  const source = readInside(workspace, file);
  const written = source && (yamlIn(source) as { steps?: Record<string, unknown> });
  const stepViews =
    implementation.kind === 'steps' &&
    implementation.steps.map((step) => {
      const own = written?.steps?.[step.name];
      const { sut, agent: used } = isRecord(own) ? own : {};
      return {
        name: step.name,
        kind: used ? `agent ${used}` : step.implementation.kind,
        needs: step.needs,
        marked: sut === true,
      };
    });
  return {
    name,
    file,
    revision: source?.revision ?? '',
    kind: implementation.kind,
    workflow: stepViews ? { steps: stepViews, output: implementation.output } : undefined,
    suites: suites.map((suite) => suiteView(workspace, agent, suite)),
  };
}

/** Published versions are left out, except for the one that is being looked at. */
export async function projectView(
  workspace: UncheckedWorkspace,
  lookedAt: { agent?: string; suite?: string },
): Promise<ProjectView> {
  const { repository, project, problems } = workspace;
  const agents: AgentView[] = [];
  for (const agent of project.agents) {
    const version =
      agent.name === lookedAt.agent && (await findSuite(agent, lookedAt.suite ?? '').catch(() => undefined));
    agents.push(agentView(workspace, agent, [...new Set([...agent.suites, ...(version ? [version] : [])])]));
  }
  return { name: repository.name, problems: problems.slice(0, MOST_PROBLEMS), agents };
}

export async function datasetView(workspace: Workspace, suite: Suite): Promise<DatasetView> {
  const source = await datasetSource(workspace, suite);
  const { file, revision, table, used, written } = source;
  return {
    file,
    revision,
    used,
    columns: table.columns,
    rows: table.rows.map(({ cells }) => cells.map(workspace.environment.mask)),
    thread: table.columns.find((column) => looseName(column) === looseName(written.thread ?? '')),
    readOnly: isPublished(workspace, source) ? PUBLISHED : whyNotEditable(file),
  };
}
