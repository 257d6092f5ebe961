import { fill, lookupIn } from '../common/template.js';
import { readNow } from './check-case.js';
import type { Case, Turn } from './project.js';
import { fillAssertions, readAssertions } from './read-assertions.js';
import { readSnapshot } from './read-snapshot.js';
import { caseSchema } from './schema/suite.js';
import type { SuiteScope } from './suite-scope.js';
import type { YamlPlace } from './yaml-place.js';

/** A case that is written out in its suite. Its id is empty if none is written. */
export async function readCase(place: YamlPlace, scope: SuiteScope): Promise<Case | undefined> {
  const written = place.parse(caseSchema);
  if (!written) return undefined;
  const { agent, written: suite } = scope;
  const enabled = suite.enabled !== false && written.enabled !== false;
  const params = { ...suite.params, ...written.params };
  const lookup = lookupIn(params);
  const { settings } = scope.cascade.with(written, place);

  const onCase = await readAssertions(written.assert, place, agent.implementation);
  const onTurns = await Promise.all(
    written.turns.map((turn, index) => readAssertions(turn.assert, place.at('turns', index), agent.implementation)),
  );
  if (!onCase || !onTurns.every((templates) => templates !== undefined)) return undefined;
  for (const { file } of [...onCase, ...onTurns.flat()]) if (file) scope.files.add(file);

  // A turn's assertions may quote literal braces, so only the suite's and the case's assertions require params.
  const shared = [...scope.assertions, ...onCase];
  const required = [...agent.requiredParams, ...shared.flatMap(({ placeholders }) => placeholders)];
  for (const name of required.filter((param) => enabled && lookup(param) === undefined)) {
    place.report(
      `{{${name}}} is used by the agent or an assertion, but this case has no such param. Add it under "params".`,
    );
  }

  const turns = await Promise.all(
    written.turns.map(async ({ user, expected, baseline }, index): Promise<Turn> => {
      const turnPlace = place.at('turns', index);
      const assertions = await fillAssertions([...(onTurns[index] ?? []), ...shared], lookup, (message) =>
        turnPlace.report(message),
      );
      return { user, expected, baseline, assertions, line: turnPlace.line };
    }),
  );
  const nowPlace = (written.now === undefined ? scope.place : place).at('now');
  return {
    agent: agent.name,
    agentFolder: agent.folder,
    suite: scope.name,
    id: written.id ?? '',
    suiteFile: place.file,
    file: place.file,
    line: place.line,
    enabled,
    params,
    now: readNow(written.now ?? suite.now, (message) => nowPlace.report(message)),
    criteria: [...(suite.criteria ?? []), ...(written.criteria ?? [])].map((criterion) => fill(criterion, lookup)),
    turns,
    snapshot: await readSnapshot(written.snapshot, scope.snapshot, place.at('snapshot'), scope.files),
    hooks: { ...suite.hooks, ...written.hooks },
    settings,
  };
}
