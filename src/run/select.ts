import { UsageError } from '../common/errors.js';
import { didYouMean } from '../common/text.js';
import type { AgentConfig, Case, Project, PublishedVersion, Suite } from '../config/project.js';
import { suiteKey } from '../results/results.js';

export interface Selection {
  agent: AgentConfig;
  suite?: Suite;
  testCase?: Case;
}

function find<T>(items: T[], nameOf: (item: T) => string, name: string, what: string): T {
  const found = items.find((item) => nameOf(item) === name);
  if (found) return found;
  throw new UsageError(
    `There is no ${what} "${name}". ${didYouMean(name, items.map(nameOf))} "greenroom validate" lists what there is.`,
  );
}

/** Resolves `agent`, `agent/suite` or `agent/suite/case`. A case's id may itself hold slashes. */
export function resolveSelector(project: Project, selector: string, published: Suite[] = []): Selection {
  const [agentName = '', suiteName, ...idParts] = selector.split('/');
  const id = idParts.join('/');
  const agent = find(project.agents, ({ name }) => name, agentName, 'agent');
  const suites = [...agent.suites, ...published.filter((one) => one.agent === agent.name)];
  const suite = suiteName ? find(suites, ({ name }) => name, suiteName, `suite of ${agent.name} named`) : undefined;
  const testCase =
    suite && id ? find(suite.cases, (one) => one.id, id, `case in ${agent.name}/${suite.name} named`) : undefined;
  if (agent.suites.length === 0)
    throw new UsageError(`The agent "${agent.name}" has no suites of its own. Select a workflow that uses it.`);
  return { agent, suite, testCase };
}

/** Like `resolveSelector`, and a suite may be a published version: `suite@N`. */
export async function resolveSelectors(project: Project, selectors: string[]): Promise<Selection[]> {
  const published: Suite[] = [];
  for (const wanted of new Set(selectors.flatMap((selector) => /^[^/]+\/[^/]+@\d+(?=\/|$)/.exec(selector) ?? []))) {
    const { agent } = resolveSelector(project, wanted.slice(0, wanted.indexOf('/')));
    const nameOf = ({ suite, version }: PublishedVersion): string => `${suiteKey(agent.name, suite)}@${version}`;
    published.push(await find(agent.published, nameOf, wanted, 'published version').read());
  }
  return selectors.map((selector) => resolveSelector(project, selector, published));
}

/** An agent's suites, cut down to the selected cases. No selection selects everything. */
export function selectedSuites(agent: AgentConfig, selections: Selection[]): Suite[] {
  if (selections.length === 0) return agent.suites;
  const own = selections.filter((one) => one.agent === agent);
  const suites = new Set([...agent.suites, ...own.flatMap(({ suite }) => suite ?? [])]);
  return [...suites].flatMap((suite) => {
    const matching = own.filter((one) => (one.suite ? one.suite === suite : suite.version === undefined));
    if (matching.some(({ testCase }) => !testCase)) return [suite];
    const cases = suite.cases.filter((one) => matching.some(({ testCase }) => testCase === one));
    return cases.length > 0 ? [{ ...suite, cases }] : [];
  });
}
