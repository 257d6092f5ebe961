import { Readable } from 'node:stream';
import { Hono } from 'hono';
import PQueue from 'p-queue';
import * as z from 'zod';
import { AnalysisFailed, analyze } from '../analysis/analyze.js';
import { publishSuite } from '../authoring/publish.js';
import { openWorkspace, readWorkspace } from '../changes/workspace.js';
import { own } from '../common/collections.js';
import { inChunks } from '../common/files.js';
import { readTable } from '../config/dataset/formats.js';
import type { Activity } from '../report/html-studio.js';
import { caseKey } from '../results/results.js';
import { serialiseResults } from '../store/serialise.js';
import { decide } from '../verdict/decide.js';
import { applyEdit, editSchema } from './edits.js';
import { findAgent, findSuite } from './project-files.js';
import { datasetView, projectView } from './project-view.js';
import { bodyOf, bytesOf, named, queryOf, refuse } from './requests.js';
import type { Service } from './service-routes.js';

const MOST_BATCHES = 1_000;
const WATCHED_BATCHES = 20;
const text = z.string();
const suitePlace = z.object({ agent: text, suite: text });

/** The requests that the studio's own page makes. They are no public interface. */
export function studioRoutes({ options, runs }: Service): Hono {
  const { batches } = runs;
  const writes = new PQueue({ concurrency: 1 });
  return new Hono()
    .get('/project', async (context) =>
      context.json(await projectView(await readWorkspace(options), context.req.query())),
    )
    .get('/dataset', async (context) => {
      const { agent, suite } = queryOf(context, suitePlace);
      const workspace = await readWorkspace(options);
      return context.json(await datasetView(workspace, await findSuite(findAgent(workspace, agent), suite)));
    })
    .get('/batches', async (context) => context.json(await batches.list(MOST_BATCHES)))
    .get('/batches/:id', async (context) => {
      const id = named(await batches.ids(), String, context.req.param('id'), 'batch');
      const { results, evidence } = await runs.state(id);
      const stream = Readable.toWeb(
        Readable.from(inChunks(serialiseResults(results ?? decide(evidence))), { objectMode: false }),
      ) as ReadableStream;
      return context.body(stream, 200, { 'content-type': 'application/json' });
    })
    .post('/activity', async (context) => {
      const seen = await bodyOf(context, z.record(text, z.int().nonnegative()));
      const progress = [...runs.live.values()].flatMap((run) =>
        run.evidence ? [run.progress(own(seen, run.id))] : [],
      );
      const recent = (await batches.list(WATCHED_BATCHES)).map(({ id }) => id);
      return context.json({ batches: recent.join(), runs: progress } satisfies Activity as object);
    })
    .post('/run', async (context) => {
      const { selectors } = await bodyOf(context, z.object({ selectors: z.array(text) }));
      return context.json({ runId: await runs.start(await openWorkspace(options), selectors) });
    })
    .post('/edit', async (context) => {
      const edit = await bodyOf(context, editSchema);
      await writes.add(async () => applyEdit(await readWorkspace(options), edit));
      return context.json({});
    })
    .post('/publish', async (context) => {
      const { agent, suite } = await bodyOf(context, suitePlace);
      return context.json(
        await writes.add(async () => publishSuite(await openWorkspace(options), `${agent}/${suite}`)),
      );
    })
    .post('/csv', async (context) => {
      const request = {
        bytes: await bytesOf(context),
        wanted: context.req.queries('column') ?? [],
      };
      const { columns, rows } = await readTable('import.csv', request);
      return context.json({ columns, rows: rows.map(({ cells }) => cells) });
    })
    .post('/analyze', async (context) => {
      const { runId, keys } = await bodyOf(context, z.object({ runId: text, keys: z.array(text) }));
      const results =
        (await runs.state(runId)).results ?? refuse(409, 'The run is still in progress. Wait until it ends.');
      const wanted = new Set(keys);
      const chosen = { ...results, cases: results.cases.filter((one) => wanted.has(caseKey(one))) };
      const analysis = await analyze(await openWorkspace(options), chosen, { signal: context.req.raw.signal }).catch(
        (error) => {
          if (error instanceof AnalysisFailed) refuse(424, error.message);
          throw error;
        },
      );
      return context.json(analysis);
    });
}
