import { jest } from '@jest/globals';
import fc from 'fast-check';
import { decide } from '../src/verdict/decide.js';
import { caseEvidence, evidenceOf, scoredAttempt } from './support/evidence.mjs';
import { fakeModel, verdictFor } from './support/fake-model.mjs';
import { ask, moduleAgent } from './support/projects.mjs';
import { repository, scratchFolder } from './support/repository.mjs';

/** Three laws that hold for every run. The first two are played through the bundle, many cases at a time. */

fc.configureGlobal({ seed: 20270104, endOnFailure: true });
jest.setTimeout(240_000);

// Each attempt at a case gives the next of its answers, so two runs that start from nothing get the same ones.
const SCRIPTED = `import { appendFileSync, readFileSync } from 'node:fs';
export default ({ input, params }) => {
  const file = process.env.COUNTS + '/' + input + (import.meta.url.includes('-base-') ? '-base' : '');
  appendFileSync(file, '.');
  const answers = import.meta.url.includes('-base-') ? params.base : params.head;
  const answer = answers[(readFileSync(file).length - 1) % answers.length];
  if (answer === 'crash') throw new Error('Crashed.');
  return { answer: answer + ' ' + (process.env.SAY ?? ''), usage: { inputTokens: answer.length * 10, outputTokens: 0 } };
};`;

const conclusions = ({ verdict, cases }) => ({
  verdict,
  cases: cases.map(({ id, status, change, blocks, excused, final, flaky }) => ({
    id,
    status,
    change,
    blocks,
    excused,
    final,
    flaky,
  })),
});

function project(scripts, suite, settings) {
  const cases = scripts.map((params, index) =>
    ask(`c${index}`, `c${index}`, { expected: 'good', baseline: { tokens: 40 } }, { params }),
  );
  return moduleAgent(SCRIPTED, { ...suite, cases }, settings);
}

const checks = fc.record(
  {
    assert: fc.subarray([{ contains: 'good' }, { notContains: 'leak' }, { notContains: 'long', final: false }], {
      minLength: 1,
    }),
    dimensions: fc.constantFrom([], ['similarity'], ['accuracy']),
    thresholds: fc.constantFrom(
      {},
      { tokens: {} },
      { default: { min: 2 } },
      { assertions: { min: 0.5 } },
      { cost: { max: 5 } },
    ),
    failOn: fc.constantFrom('failure', 'regression'),
    confirm: fc.boolean(),
    passRate: fc.constantFrom(0.5, 1),
    judge: fc.record({ model: fc.constantFrom('strict', 'lenient') }, { noNullPrototype: true }),
  },
  { noNullPrototype: true },
);
const answers = (longest) =>
  fc.array(fc.constantFrom('good', 'good', 'good', 'bad', 'good but long', 'leak', 'crash'), {
    minLength: 1,
    maxLength: longest,
  });
const scripts = (longest) =>
  fc.array(fc.record({ head: answers(longest), base: answers(longest) }, { noNullPrototype: true }), {
    minLength: 6,
    maxLength: 6,
  });

function judge() {
  const score =
    (call) =>
    ({ answer }) =>
      answer.startsWith('good') || call.body.model === 'lenient' ? 5 : 3;
  return fakeModel({ judge: (call) => verdictFor(call, score(call)) });
}

test('no value of any secret changes a verdict', async () => {
  const model = await judge();
  const ourWords = [
    'baseline',
    'regression',
    'attempts',
    'prohibition',
    'assertions',
    'similarity',
    'accuracy',
    'thresholds',
    'inputTokens',
    'dimensions',
    'conversation',
    'failed',
    'passed',
    'head',
    'score',
    'main',
  ];
  const secret = fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...ourWords) },
    { weight: 1, arbitrary: fc.stringMatching(/^[ -~]{4,12}$/) },
  );

  await fc.assert(
    fc.asyncProperty(
      scripts(1),
      checks,
      fc.array(secret, { minLength: 8, maxLength: 8 }),
      async (scripted, suite, values) => {
        const names = values.map((_, index) => `S${index}_KEY`);
        const repo = repository(
          project(scripted, suite, { env: Object.fromEntries(names.map((name) => [name, `\${${name}}`])) }),
          model.env,
        );
        repo.branch('change', { 'bot/notes.md': 'New.' });
        const run = (secrets) => {
          const env = {
            ...Object.fromEntries(names.map((name, index) => [name, secrets[index]])),
            COUNTS: scratchFolder(),
            SAY: values.join(' '),
          };
          return repo.run(['--base', 'main'], { env });
        };

        const plain = await run(values.map(() => 'unused-0123456789'));
        const masked = await run(values);
        const reopened = repo.withOutputs(
          await repo.greenroom(['merge', '.greenroom/latest', '--out', 'again']),
          'again',
        );

        expect(conclusions(masked.results)).toEqual(conclusions(plain.results));
        expect(conclusions(reopened.results)).toEqual(conclusions(plain.results));
      },
    ),
    { numRuns: Number(process.env.LAW_RUNS ?? 5) },
  );
});

test('a run with reuse decides as a fresh run with the same answers does', async () => {
  const model = await judge();

  await fc.assert(
    fc.asyncProperty(scripts(3), checks, checks, async (scripted, before, after) => {
      // A crash is tried afresh, so only an agent that always crashes, or never, gives both runs the same answers.
      const steady = (list) => (list[0] === 'crash' ? ['crash'] : list.filter((answer) => answer !== 'crash'));
      const sides = scripted.map(({ head, base }) => ({ head: steady(head), base: steady(base) }));
      const repo = repository(project(sides, before), model.env);
      repo.branch('change', { 'bot/notes.md': 'New.' });
      const env = { COUNTS: scratchFolder() };
      const oneAtATime = ['--base', 'main', '--concurrency', '1'];
      await repo.run(oneAtATime, { env });
      repo.write(project(sides, after));

      const reused = await repo.run([...oneAtATime, '--reuse'], { env });
      const fresh = await repo.run(oneAtATime, { env: { COUNTS: scratchFolder() } });

      expect(conclusions(reused.results)).toEqual(conclusions(fresh.results));
    }),
    { numRuns: Number(process.env.LAW_RUNS ?? 5) },
  );
});

test('adding an error to an attempt never removes a failure', () => {
  const attempt = fc.tuple(fc.constantFrom(1, 1, 5), fc.integer({ min: 0, max: 11 })).map(([score, leaks]) => {
    const made = scoredAttempt([score]);
    made.scores.turns[0].assertions = [
      { type: 'notContains', position: 0, expected: '', found: '', weight: 1, prohibition: true, passed: leaks > 0 },
    ];
    return made;
  });
  const side = fc.array(attempt, { minLength: 1, maxLength: 16, size: 'max' });
  const rules = fc.record({
    failOn: fc.constantFrom('failure', 'regression'),
    confirm: fc.boolean(),
    repeat: fc.constantFrom(1, 1, 3),
  });
  const errors = [
    (one) => ({ ...one, error: 'Crashed.' }),
    (one) => ({ ...one, scores: { ...one.scores, error: 'Refused.' } }),
  ];
  const failures = ({ cases }) =>
    cases.filter(({ status, blocks }) => status === 'failed' && blocks).map(({ id }) => id);

  fc.assert(
    fc.property(
      fc.array(fc.tuple(side, side), { minLength: 1, maxLength: 5 }),
      fc.boolean(),
      rules,
      fc.constantFrom(undefined, 0.4, 0.8),
      fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...errors)), { minLength: 1, maxLength: 6 }),
      (sides, hasBase, written, passRate, faults) => {
        const evidence = evidenceOf(
          sides.map(([head, base], index) => caseEvidence(`c${index}`, [...head], hasBase ? base : undefined)),
          written,
        );
        evidence.suites[0].passRate = passRate;
        for (const [whichCase, whichAttempt, withError] of faults) {
          const before = decide(evidence);
          const { attempts } = evidence.cases[whichCase % sides.length];
          attempts[whichAttempt % attempts.length] = withError(attempts[whichAttempt % attempts.length]);
          const after = decide(evidence);

          expect(failures(after)).toEqual(expect.arrayContaining(failures(before)));
          expect(before.verdict === 'failed' ? ['failed'] : ['failed', 'error']).toContain(after.verdict);
        }
      },
    ),
    { numRuns: 600 * Number(process.env.LAW_RUNS ?? 5) },
  );
});
