import { sum } from 'es-toolkit';
import { groupBy } from '../common/collections.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import { suiteKey } from '../results/results.js';
import { explainCase } from './findings.js';
import { escapeMarkup } from './plain-text.js';
import { broadFindings, caseLabels } from './summary.js';

type JunitStatus = 'failure' | 'error' | 'skipped';

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value)).replaceAll('\n', '&#10;')}"`)
    .join('');
}

function testCase(values: Record<string, string | number>, outcome: JunitStatus | undefined, lines: string[]): string {
  const [message = ''] = lines;
  const body = outcome
    ? `><${outcome}${attributes({ message })}>${escapeMarkup(lines.join('\n'))}</${outcome}></testcase>`
    : '/>';
  return `    <testcase${attributes(values)}${body}\n`;
}

/** A failure that does not block is "skipped", so that a tool which reads this file agrees with the verdict. */
function junitStatusOf({ status, blocks }: CaseResult): JunitStatus | undefined {
  if (status === 'failed') return blocks ? 'failure' : 'skipped';
  return status === 'passed' ? undefined : status;
}

function msOf({ attempts, shown = -1 }: CaseResult): number {
  return sum(attempts[shown]?.turns.map(({ ms }) => ms) ?? []);
}

function counts(outcomes: (JunitStatus | undefined)[]): Record<string, number> {
  const having = (wanted: JunitStatus): number => outcomes.filter((outcome) => outcome === wanted).length;
  return { tests: outcomes.length, failures: having('failure'), errors: having('error'), skipped: having('skipped') };
}

export function* renderJunit(results: Results): Generator<string> {
  const overall = [
    ...broadFindings(results).map((text) => ({ outcome: 'failure' as const, text })),
    ...results.errors.map((text) => ({ outcome: 'error' as const, text })),
  ];
  const overallOutcomes = overall.map(({ outcome }) => outcome);
  const all = counts([...results.cases.map(junitStatusOf), ...overallOutcomes]);
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes({ name: 'greenroom', ...all, time: results.run.ms / 1000 })}>\n`;

  for (const [name, cases] of groupBy(results.cases, ({ agent, suite }) => suiteKey(agent, suite))) {
    yield `  <testsuite${attributes({ name, ...counts(cases.map(junitStatusOf)), time: sum(cases.map(msOf)) / 1000 })}>\n`;
    for (const one of cases) {
      const outcome = junitStatusOf(one);
      const time = msOf(one) / 1000;
      const lines = outcome ? [...explainCase(results, one), caseLabels(one).join(', ')].filter(Boolean) : [];
      yield testCase({ name: one.id, classname: name, file: one.file, line: one.line, time }, outcome, lines);
    }
    yield '  </testsuite>\n';
  }
  if (overall.length > 0) {
    yield `  <testsuite${attributes({ name: 'the run as a whole', ...counts(overallOutcomes), time: 0 })}>\n`;
    for (const [index, { outcome, text }] of overall.entries())
      yield testCase({ name: `finding ${index + 1}`, classname: 'greenroom', time: 0 }, outcome, [text]);
    yield '  </testsuite>\n';
  }
  yield '</testsuites>\n';
}
