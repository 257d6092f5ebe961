import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { parse } from 'yaml';
import type { WorkspaceOptions } from '../changes/workspace.js';
import { locateProject, readWorkspace } from '../changes/workspace.js';
import { bundleFile } from '../common/bundle.js';
import { messageOf, UsageError } from '../common/errors.js';
import { clip } from '../common/text.js';
import { FileFault } from '../config/reader.js';
import { contentPolicy, renderPage } from '../report/html.js';
import { Environment } from '../secrets/environment.js';
import { Batches } from '../store/batches.js';
import { loadPageAssets } from '../store/page-assets.js';
import { bearerOnly, sameSiteOnly } from './guards.js';
import { refuse } from './requests.js';
import { Runs } from './runs.js';
import { type Service, serviceRoutes } from './service-routes.js';
import { studioRoutes } from './studio-routes.js';

const LONGEST_MESSAGE = 10_000;

export interface ServerOptions {
  workspace: WorkspaceOptions;
  host: string;
  port: number;
  token: string;
  /** Names that it answers to, besides `host` and `localhost`. */
  names: string[];
  concurrency?: number;
  /** Receives server-side errors, as opposed to errors in a request. */
  log(text: string): void;
}

export interface RunningServer {
  origin: string;
  project: string;
  /** Stops the runs in progress, and keeps what they finished. */
  close(): Promise<void>;
}

async function createApp(service: Service, { host, names, token, log }: ServerOptions): Promise<Hono> {
  const assets = await loadPageAssets('studio');
  const page = [...renderPage(`${service.project} · Greenroom`, assets, contentPolicy(assets, 'self'))].join('');
  const description = await readFile(bundleFile('openapi.yaml'), 'utf8');
  const environment = Environment.of(service.options.env, [token]);
  return new Hono()
    .use(secureHeaders({ xFrameOptions: 'DENY', strictTransportSecurity: false }), sameSiteOnly([host, ...names]))
    .use('/api/*', bearerOnly(token))
    .get('/', (context) => context.html(page))
    .get('/openapi.json', (context) => context.json(parse(description)))
    .route('/api', serviceRoutes(service))
    .route('/api/studio', studioRoutes(service))
    .notFound(({ req }) => refuse(404, `There is no ${req.method} ${req.path}. /openapi.json describes the requests.`))
    .onError((error, context) => {
      const message = clip(environment.mask(error.message), LONGEST_MESSAGE);
      if (error instanceof HTTPException) return context.json({ message }, error.status);
      if (error instanceof UsageError || error instanceof FileFault) return context.json({ message }, 422);
      log(environment.mask(`${context.req.method} ${context.req.path} failed: ${error.stack}`));
      return context.json({ message: `Greenroom could not do this: ${message}` }, 500);
    });
}

/** The studio and the web service. The project is read afresh for each request, so it may be edited meanwhile. */
export async function startServer(settings: ServerOptions): Promise<RunningServer> {
  const { host, port, token, concurrency } = settings;
  const options = { ...settings.workspace, withheld: [token] };
  const location = await locateProject(options);
  // Refuses a folder without any agent.
  await readWorkspace(options, location);
  const service = { project: location.repository.name, options, runs: new Runs(new Batches(location), concurrency) };
  const app = await createApp(service, settings);
  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new UsageError(
      `Greenroom cannot listen on ${host}, port ${port} (${messageOf(error)}). Choose another with --host or --port.`,
    );
  });
  const reachable = host === '0.0.0.0' || host === '::' ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return {
    origin: `http://${reachable}:${(server.address() as AddressInfo).port}`,
    project: service.project,
    async close() {
      await service.runs.close();
      server.close().closeAllConnections();
    },
  };
}
