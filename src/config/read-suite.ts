import { assignIds } from './case-ids.js';
import { isChecked, needsJudge } from './check-case.js';
import type { Case, Suite } from './project.js';
import { readAssertions } from './read-assertions.js';
import { readCase } from './read-case.js';
import { readDataset } from './read-dataset.js';
import { readSnapshot } from './read-snapshot.js';
import type { Reader } from './reader.js';
import { suiteOutlineSchema } from './schema/suite.js';
import type { AgentScope, SuiteScope } from './suite-scope.js';
import { YamlFile } from './yaml-file.js';
import { YamlPlace } from './yaml-place.js';

async function readWrittenCases(scope: SuiteScope): Promise<Case[]> {
  const cases: Case[] = [];
  for (const index of (scope.written.cases ?? []).keys()) {
    const place = scope.place.at('cases', index);
    const testCase = await readCase(place, scope);
    if (!testCase) continue;
    if (testCase.enabled && !testCase.turns.some((turn) => isChecked(turn, testCase))) {
      place.report('This case has nothing to check. Give a turn "expected" or "assert", or give the case "criteria".');
    }
    cases.push(testCase);
  }
  return cases;
}

function reportRepeatedIds(cases: Case[], reader: Reader): void {
  const seen = new Map<string, Case>();
  for (const testCase of cases) {
    const { id, file, line } = testCase;
    const earlier = seen.get(id);
    if (earlier)
      reader.report({
        file,
        line,
        message: `The id "${id}" is already used at ${earlier.file}:${earlier.line}. Give each case its own.`,
      });
    else seen.set(id, testCase);
  }
}

/** Undefined when the suite cannot be read at all. Any fault is reported to `reader`. */
export async function readSuite(
  reader: Reader,
  file: string,
  name: string,
  agent: AgentScope,
): Promise<Suite | undefined> {
  const yaml = await YamlFile.read(reader, file);
  const place = yaml && new YamlPlace(reader, yaml);
  const written = place?.parse(suiteOutlineSchema);
  if (!place || !written) return undefined;
  if (!written.dataset && !written.cases?.length)
    return place.at('cases').report('This suite has no cases. Add "cases" or a "dataset", or delete the file.');

  const cascade = agent.cascade.with(written, place);
  const assertions = await readAssertions(written.assert, place, agent.implementation);
  if (!assertions) return undefined;
  const files = new Set(assertions.flatMap((template) => template.file ?? []));
  const snapshot = await readSnapshot(written.snapshot, undefined, place.at('snapshot'), files);
  const scope: SuiteScope = { agent, name, place, written, cascade, assertions, snapshot, files };

  const dataset = written.dataset && (await readDataset(written.dataset, scope));
  const cases = [...(await readWrittenCases(scope)), ...(dataset?.cases ?? [])];
  assignIds(cases);
  reportRepeatedIds(cases, reader);

  const unjudged = cases.find((testCase) => testCase.enabled && !testCase.settings.judge && needsJudge(testCase));
  if (unjudged) {
    const advice =
      'Add "judge: { model: NAME }" to greenroom.yaml, or score without a model: "dimensions: [similarity]".';
    reader.report({
      file,
      line: unjudged.file === file ? unjudged.line : place.at('dataset').line,
      message: `No judge is set, and this needs one. ${advice}`,
    });
  }
  return {
    agent: agent.name,
    name,
    file,
    passRate: written.passRate,
    scoring: { dimensions: cascade.written.dimensions, thresholds: cascade.written.thresholds },
    dataset: dataset && { file: dataset.file, columns: dataset.columns },
    files: [...files],
    cases,
  };
}
