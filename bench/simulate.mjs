// Plays seeded pull requests against the product's own deciding code.
// Usage: npm run simulate [-- FILE], where FILE has a JSON line per answer with repeated real scores under "gpt4_score".
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { markdownTable } from 'markdown-table';
import { cleanUp } from '../test/support/cleanup.mjs';
import { caseEvidence, DEFAULT_RULES, evidenceOf, scoredAttempt } from '../test/support/evidence.mjs';
import { seededRandom } from '../test/support/random.mjs';
import { PROJECT_ROOT, scratchFolder } from '../test/support/repository.mjs';

const PULL_REQUESTS = 1_000;
const ATTEMPTS = Array.from({ length: 6 }, (_, score) => scoredAttempt([score]));

const outfile = join(scratchFolder(), 'results.mjs');
const contents = ['assess', 'decide', 'confirmation']
  .map((name) => `export * from './src/verdict/${name}.ts';`)
  .join('\n');
buildSync({ stdin: { contents, resolveDir: PROJECT_ROOT }, bundle: true, format: 'esm', outfile });
const { assessSides, decide, ruleOn } = await import(pathToFileURL(outfile));

/** An agent is a list of cases, each a function from a random number to a score. */
const passing = (rate) => (chance) => (chance < rate ? 5 : 1);
const uniform = (count, rate) => Array(count).fill(passing(rate));
const withLastAt = (cases, rate) => [...cases.slice(0, -1), passing(rate)];
// Of tau-bench's 50 airline tasks, this many passed 0, 1, 2, 3 and 4 of four trials.
const airline = [14, 12, 10, 4, 10].flatMap((count, passes) => uniform(count, passes / 4));

function playPullRequest({ head, base }, rules, random) {
  const cases = head.map((onHead, index) => {
    const one = caseEvidence(String(index), [], base && []);
    for (;;) {
      const { wanted } = ruleOn(assessSides(one, rules), rules, base !== undefined);
      if (wanted.head + wanted.base === 0) return one;
      for (let count = 0; count < wanted.head; count++) one.attempts.push(ATTEMPTS[onHead(random())]);
      for (let count = 0; count < wanted.base; count++) one.baseAttempts.push(ATTEMPTS[base[index](random())]);
    }
  });
  return {
    blocked: decide(evidenceOf(cases, rules)).verdict !== 'passed',
    calls: cases.flatMap(({ attempts }) => attempts).length,
  };
}

function play(name, sides, settings) {
  const random = seededRandom(name);
  const played = Array.from({ length: PULL_REQUESTS }, () =>
    playPullRequest(sides, { ...DEFAULT_RULES, ...settings }, random),
  );
  const calls = played.reduce((total, one) => total + one.calls, 0) / (PULL_REQUESTS * sides.head.length);
  return {
    blocked: `${((100 * played.filter(({ blocked }) => blocked).length) / PULL_REQUESTS).toFixed(1)}%`,
    extra: `+${Math.round(100 * (calls - 1))}%`,
  };
}

function printTable(title, situations) {
  const rows = situations.map(([name, base, head, failOn = 'failure']) => {
    const { blocked, extra } = play(name, { head, base }, { failOn });
    const alone = failOn === 'failure' ? play(name, { head }, {}).blocked : '';
    return [name, blocked, alone, extra, play(name, { head, base }, { failOn, confirm: false }).blocked];
  });
  console.log(
    `${markdownTable([[title, 'Blocked', 'Without a base', 'Calls on head', 'Single-shot gate'], ...rows], { alignDelimiters: false })}\n`,
  );
}

const usual = uniform(100, 0.95);
printTable('Situation', [
  ['100 cases that pass 95% of the time, nothing changed', usual, usual],
  ['One of them now always fails', usual, withLastAt(usual, 0)],
  ['One now passes 10% of the time', usual, withLastAt(usual, 0.1)],
  ['All now pass 75% of the time', usual, uniform(100, 0.75)],
  ['`failOn: regression`, the 50 airline pass rates, nothing changed', airline, airline, 'regression'],
  ['The same, and a case that always passed now always fails', airline, withLastAt(airline, 0), 'regression'],
]);

printTable('Other sizes and rates', [
  ...[5, 20, 500].flatMap((size) => [
    [`${size} cases at 95%, nothing changed`, uniform(size, 0.95), uniform(size, 0.95)],
    [`${size} cases, all from 95% to 75%`, uniform(size, 0.95), uniform(size, 0.75)],
  ]),
  ['100 cases, all from 95% to 85%', usual, uniform(100, 0.85)],
  ['100 cases, one from 95% to 30%', usual, withLastAt(usual, 0.3)],
  ['100 cases, one from 95% to 50%', usual, withLastAt(usual, 0.5)],
  ['100 cases at 90%, nothing changed', uniform(100, 0.9), uniform(100, 0.9)],
  ['100 cases at 80%, nothing changed', uniform(100, 0.8), uniform(100, 0.8)],
  ['The same under `failOn: regression`', uniform(100, 0.8), uniform(100, 0.8), 'regression'],
  [
    '`failOn: regression`, 500 cases at the airline rates, nothing changed',
    ...Array(2).fill(Array(10).fill(airline).flat()),
    'regression',
  ],
  ...[0.9, 0.75, 0.5].map((rate) => [
    `\`failOn: regression\`, airline, one case from ${100 * rate}% to never`,
    withLastAt(airline, rate),
    withLastAt(airline, 0),
    'regression',
  ]),
]);

if (process.argv[2]) {
  const answers = readFileSync(process.argv[2], 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).gpt4_score);
  const judged = (lists) => lists.map((scores) => (chance) => scores[Math.floor(chance * scores.length)]);
  const all = judged(answers);
  const mostlyPassing = judged(
    answers.filter((scores) => 2 * scores.filter((score) => score >= 4).length > scores.length),
  );
  const pointLower = all.map((scoreOf, index) =>
    index % 10 === 0 ? (chance) => Math.max(1, scoreOf(chance) - 1) : scoreOf,
  );
  printTable('Real judge noise', [
    [`The ${mostlyPassing.length} answers that mostly pass, nothing changed`, mostlyPassing, mostlyPassing],
    [`\`failOn: regression\`, all ${all.length} answers, nothing changed`, all, all, 'regression'],
    ['The same, and every tenth answer loses a point', all, pointLower, 'regression'],
  ]);
}
await cleanUp();
