import fc from 'fast-check';
import { merge } from '../src/results/merge.js';
import { similarity } from '../src/scoring/similarity.js';
import { readResults } from '../src/store/read.js';
import { serialiseResults } from '../src/store/serialise.js';
import { assessSides } from '../src/verdict/assess.js';
import { ruleOn } from '../src/verdict/confirmation.js';
import { decide } from '../src/verdict/decide.js';
import { binomialTail, fisherTail } from '../src/verdict/statistics.js';
import { caseEvidence, DEFAULT_RULES, evidenceOf, scoredAttempt } from './support/evidence.mjs';

fc.configureGlobal({ seed: 20270102, numRuns: 150 });

const score = fc.integer({ min: 1, max: 5 });
const attempts = fc.array(
  score.map((one) => scoredAttempt([one])),
  { minLength: 1, maxLength: 8 },
);
const rules = fc.record({ failOn: fc.constantFrom('failure', 'regression'), confirm: fc.boolean() });
const evidence = fc
  .tuple(fc.array(fc.tuple(attempts, attempts), { minLength: 1, maxLength: 12 }), rules)
  .map(([sides, written]) =>
    evidenceOf(
      sides.map(([head, base], index) => caseEvidence(`c${index}`, head, base)),
      written,
    ),
  );

test('the tails agree with values worked out by hand', () => {
  expect(binomialTail(8, 10, 0.5)).toBeCloseTo(56 / 1024, 12);
  expect(fisherTail(6, 0, 6)).toBeCloseTo(1 / 924, 12);
  expect(fisherTail(3, 1, 4)).toBeCloseTo(17 / 70, 12);
});

test('similarity is symmetric, on its scale, and 5 for the same text', () => {
  expect(similarity('the cat sat', 'The dog sat down').score).toBeCloseTo(1 + 4 * (4 / 7));
  expect(similarity('退款已发出', '退款未发出').score).toBeCloseTo(1 + 4 * 0.8);
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string({ unit: 'grapheme' }), (a, b) => {
      expect(similarity(a, b).score).toBe(similarity(b, a).score);
      expect(Math.abs(similarity(a, b).score - 3)).toBeLessThanOrEqual(2);
      expect(similarity(`x ${a}`, `x ${a}`).score).toBe(5);
    }),
  );
});

test('an attempt passes exactly when its worst turn and its mean meet their limits', () => {
  fc.assert(
    fc.property(
      fc.array(score, { minLength: 1, maxLength: 9 }),
      score,
      fc.integer({ min: 10, max: 50 }),
      (scores, min, tenths) => {
        const thresholds = { accuracy: { min, average: tenths / 10 } };
        const { verdict } = decide(
          evidenceOf([caseEvidence('a', [scoredAttempt(scores)])], { thresholds, confirm: false }),
        );
        const meets = Math.min(...scores) >= min && 10 * scores.reduce((a, b) => a + b) >= tenths * scores.length;

        expect(verdict).toBe(meets ? 'passed' : 'failed');
      },
    ),
  );
});

test('asking for what is wanted always ends, and the stored evidence then gives the same result', () => {
  fc.assert(
    fc.property(fc.infiniteStream(score), rules, fc.integer({ min: 1, max: 3 }), (scores, written, repeat) => {
      const inForce = { ...DEFAULT_RULES, ...written, repeat };
      const one = caseEvidence('a', [], []);
      const rule = () => ruleOn(assessSides(one, inForce), inForce, true);
      const draw = (count) => Array.from({ length: count }, () => scoredAttempt([scores.next().value]));
      for (let { wanted } = rule(); wanted.head + wanted.base > 0; { wanted } = rule()) {
        one.attempts.push(...draw(wanted.head));
        one.baseAttempts.push(...draw(wanted.base));
        expect(one.attempts.length).toBeLessThanOrEqual(16);
      }

      expect(decide(evidenceOf([one], inForce)).cases[0]).toMatchObject({
        status: rule().status,
        change: rule().change,
      });
    }),
  );
});

test('an error, or a missing case, is never green', () => {
  fc.assert(
    fc.property(evidence, fc.nat(), (whole, pick) => {
      const victim = whole.cases[pick % whole.cases.length];
      const crashed = { ...victim, attempts: [...victim.attempts, { ...scoredAttempt([5]), error: 'Crashed.' }] };
      const others = whole.cases.filter((one) => one !== victim);

      expect(decide({ ...whole, cases: [...others, crashed] }).verdict).not.toBe('passed');
      expect(decide({ ...whole, cases: others }).verdict).not.toBe('passed');
    }),
  );
});

test('a regression that was established survives any lucky run of fewer passes than failures', () => {
  const times = (count, value) => Array.from({ length: count }, () => scoredAttempt([value]));
  for (let lucky = 0; lucky <= 6; lucky++) {
    const one = caseEvidence('a', [...times(6, 1), ...times(lucky, 5)], times(6 + lucky, 5));

    expect(decide(evidenceOf([one], { failOn: 'regression' })).verdict).toBe('failed');
  }
});

test('results survive being stored, and shards merge to them however they are cut and ordered', () => {
  const stored = (results) => [...serialiseResults(results)].join('');
  fc.assert(
    fc.property(evidence, fc.integer({ min: 1, max: 4 }), fc.infiniteStream(fc.nat()), (whole, count, picks) => {
      const owners = whole.cases.map(() => picks.next().value % count);
      const shards = Array.from({ length: count }, (_, index) => ({
        ...whole,
        run: { ...whole.run, shard: { index: index + 1, count } },
        cases: whole.cases.filter((_, position) => owners[position] === index),
      }));
      const reread = shards.map((shard) => readResults(Buffer.from(stored(decide(shard))), 'shard')).reverse();

      expect(JSON.parse(stored(decide(merge(reread))))).toEqual(JSON.parse(stored(decide(whole))));
      if (count > 1) expect(decide(merge(reread.slice(1))).verdict).not.toBe('passed');
    }),
  );
});
