import { Hono } from 'hono';
import * as z from 'zod';
import type { WorkspaceOptions } from '../changes/workspace.js';
import { openWorkspace } from '../changes/workspace.js';
import { ConfigurationError, UsageError } from '../common/errors.js';
import { resolveSelectors } from '../run/select.js';
import { conversationOf, runSummary, statusRow } from './replies.js';
import { bodyOf, named, queryOf, refuse } from './requests.js';
import type { Runs } from './runs.js';

export interface Service {
  /** The name of the repository's folder. */
  project: string;
  options: WorkspaceOptions;
  runs: Runs;
}

const name = z.string({ error: 'give it as text' }).min(1, 'must not be empty');
const selection = z
  .strictObject(
    { suiteName: name.regex(/^[^/]*$/, 'must not hold a slash').optional(), id: z.union([name, z.int()]).optional() },
    { error: 'it is an object that may have "suiteName" and "id"' },
  )
  .refine(({ suiteName, id }) => id === undefined || suiteName !== undefined, '"id" needs "suiteName"');
const statusQuery = z.strictObject({
  luName: name,
  agentName: name,
  suiteName: name.optional(),
  runId: name,
  id: name.optional(),
});

function narrowed<T>(items: T[], nameOf: (item: T) => string, wanted: string | undefined, what: string): T[] {
  if (wanted === undefined) return items;
  named(items, nameOf, wanted, what);
  return items.filter((item) => nameOf(item) === wanted);
}

/** The requests that other programs make. */
export function serviceRoutes({ project, options, runs }: Service): Hono {
  return new Hono()
    .post('/agent/:project/:agent/evaluate', async (context) => {
      named([project], String, context.req.param('project'), 'project');
      const { suiteName, id } = await bodyOf(context, selection);
      const workspace = await openWorkspace(options);
      const agent = named(workspace.project.agents, (one) => one.name, context.req.param('agent'), 'agent');
      const selector = [agent.name, suiteName, id].filter((part) => part !== undefined).join('/');
      await resolveSelectors(workspace.project, [selector]).catch((error) => {
        if (error instanceof UsageError && !(error instanceof ConfigurationError)) refuse(404, error.message);
        throw error;
      });
      return context.json({
        message: `Evaluation of ${selector} started.`,
        runId: await runs.start(workspace, [selector]),
      });
    })
    .get('/agent/case/evaluation-status', async (context) => {
      const { luName, agentName, suiteName, runId, id } = queryOf(context, statusQuery);
      named([project], String, luName, 'project');
      const state = await runs.state(runId);
      const enabled = state.evidence.cases.filter((one) => one.enabled);
      const ofAgent = narrowed(enabled, (one) => one.agent, agentName, 'agent in this run named');
      const ofSuite = narrowed(ofAgent, (one) => one.suite, suiteName, 'suite in this run named');
      const cases = narrowed(ofSuite, (one) => one.id, id, 'enabled case in this run named');
      return context.json(cases.map((one) => statusRow(state, one)));
    })
    .get('/case/conversation', async (context) => {
      const { sessionid } = queryOf(context, z.strictObject({ sessionid: name }));
      for await (const state of runs.mentioning(sessionid)) {
        const conversation = conversationOf(state, sessionid);
        if (conversation) return context.json(conversation);
      }
      return refuse(404, `There is no conversation "${sessionid}". Use the sessionid in a row of a run's status.`);
    })
    .get('/runs/:id', async (context) => context.json(runSummary(await runs.state(context.req.param('id')))))
    .post('/runs/:id/stop', async (context) => {
      const id = context.req.param('id');
      const run = runs.live.get(id);
      run?.stop();
      await run?.ended;
      return context.json(runSummary(await runs.state(id)));
    });
}
