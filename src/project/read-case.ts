import { fill, lookupIn } from '../common/template.js';
import { readNow } from './check-case.js';
import type { Case, Turn } from './project.js';
import { fillAssertions, readAssertions } from './read-assertions.js';
import { readSnapshot } from './read-snapshot.js';
import { caseSchema } from './schema/suite.js';
import type { Site } from './site.js';
import type { SuiteScope } from './suite-scope.js';

/** A case that is written out in its suite. Its id is empty if none is written. */
export async function readCase(site: Site, scope: SuiteScope): Promise<Case | undefined> {
  const written = site.parse(caseSchema);
  if (!written) return undefined;
  const { agent, written: suite } = scope;
  const enabled = suite.enabled !== false && written.enabled !== false;
  const params = { ...suite.params, ...written.params };
  const lookup = lookupIn(params);
  const { settings } = scope.cascade.with(written, site);

  const onCase = await readAssertions(written.assert, site, agent.body);
  const onTurns = await Promise.all(
    written.turns.map((turn, index) => readAssertions(turn.assert, site.at('turns', index), agent.body)),
  );
  if (!onCase || !onTurns.every((templates) => templates !== undefined)) return undefined;
  for (const { file } of [...onCase, ...onTurns.flat()]) if (file) scope.files.add(file);

  // A turn's own assertions may quote braces from a real conversation, so only these must find their params.
  const shared = [...scope.assertions, ...onCase];
  const required = [...agent.requiredParams, ...shared.flatMap(({ placeholders }) => placeholders)];
  for (const name of required.filter((param) => enabled && lookup(param) === undefined)) {
    site.report(
      `{{${name}}} is used by the agent or an assertion, but this case has no such param. Add it under "params".`,
    );
  }

  const turns = await Promise.all(
    written.turns.map(async ({ user, expected, baseline }, index): Promise<Turn> => {
      const turnSite = site.at('turns', index);
      const assertions = await fillAssertions([...(onTurns[index] ?? []), ...shared], lookup, (message) =>
        turnSite.report(message),
      );
      return { user, expected, baseline, assertions, line: turnSite.line };
    }),
  );
  const nowSite = (written.now === undefined ? scope.site : site).at('now');
  return {
    agent: agent.name,
    agentFolder: agent.folder,
    suite: scope.name,
    id: written.id ?? '',
    suiteFile: site.file,
    file: site.file,
    line: site.line,
    enabled,
    params,
    now: readNow(written.now ?? suite.now, (message) => nowSite.report(message)),
    criteria: [...(suite.criteria ?? []), ...(written.criteria ?? [])].map((criterion) => fill(criterion, lookup)),
    turns,
    snapshot: await readSnapshot(written.snapshot, scope.snapshot, site.at('snapshot'), scope.files),
    hooks: { ...suite.hooks, ...written.hooks },
    settings,
  };
}
