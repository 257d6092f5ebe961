import { allEnded } from '../common/async.js';
import { cached } from '../common/collections.js';
import { messageOf } from '../common/errors.js';
import { clip } from '../common/text.js';
import type { Engine, Performer } from '../conversation/conversations.js';
import type { Traffic } from '../model/traffic.js';
import type { Attempt } from '../results/evidence.js';
import type { SharedGrades } from '../scoring/judge.js';
import { assess, assessSides, wasEvaluated } from '../verdict/assess.js';
import { isExcusedByBase, type Ruling, ruleOn } from '../verdict/confirmation.js';
import type { Job } from './prepare.js';
import type { BasePerformer, Cast } from './variants.js';

const LONGEST_REASON = 1_000;

export interface Production {
  engine: Engine;
  cast: Cast;
  traffic: Traffic;
}

export function isWindingDown({ stop, spending }: Traffic): boolean {
  return stop.aborted || spending.exhausted !== undefined;
}

function rulingOn({ evidence, agent, testCase: { settings } }: Job): Ruling {
  const baseReplayable = agent.baseUnavailable === undefined && (evidence.baseAttempts?.every(wasEvaluated) ?? false);
  return ruleOn({ ...assessSides(evidence, settings.rules), baseReplayable }, settings.rules);
}

/** The attempts that a case needs next. With `rerun`, a standing failure gets one more. */
export function attemptsWanted(job: Job, rerun = false): Ruling['wanted'] {
  if (!job.testCase.enabled) return { head: 0, base: 0 };
  const ruling = rulingOn(job);
  const { wanted, status } = ruling;
  const isExcused = isExcusedByBase(ruling, job.testCase.settings.rules);
  return rerun && status === 'failed' && !isExcused ? { ...wanted, head: Math.max(1, wanted.head) } : wanted;
}

/** Asks for attempts on both sides until the case is settled, or cannot be. */
export async function settleCase(job: Job, { engine, cast, traffic }: Production, rerun: boolean): Promise<void> {
  const { testCase, evidence, config, agent } = job;
  // By position, so that head's second attempt shares grades with base's second and never with head's first.
  const shared = new Map<number, SharedGrades>();

  const attemptAt = (position: number, performer: Performer): Promise<Attempt> =>
    engine.attempt(
      testCase,
      performer,
      cached(shared, position, () => new Map()),
    );

  /** A base that fails without a file that head has is built, if it can be. If it still lacks the file, it excuses nothing. */
  async function attemptOnBase(position: number, base: BasePerformer): Promise<Attempt> {
    const attempt = await attemptAt(position, base);
    if (base.doubt === undefined || isWindingDown(traffic)) return attempt;
    const { breaches } = assess(attempt, { script: evidence.script, rules: testCase.settings.rules, base: [] });
    if (wasEvaluated(attempt) && breaches.length === 0) return attempt;
    if (base.canBuild) return attemptOnBase(position, await cast.builtBaseOf(config));
    const doubt = clip(traffic.environment.mask(base.doubt), LONGEST_REASON);
    return { ...attempt, error: [doubt, attempt.error].filter(Boolean).join('\n') };
  }

  async function extend(
    attempts: Attempt[],
    count: number,
    make: (position: number) => Promise<Attempt>,
  ): Promise<void> {
    attempts.push(...(await allEnded(Array.from({ length: count }, (_, offset) => make(attempts.length + offset)))));
  }

  async function extendBase(attempts: Attempt[], count: number): Promise<void> {
    try {
      const base = await cast.baseOf(config);
      await extend(attempts, count, (position) => attemptOnBase(position, base));
    } catch (error) {
      agent.baseUnavailable ??= clip(traffic.environment.mask(messageOf(error)), LONGEST_REASON);
    }
  }

  let wanted = attemptsWanted(job, rerun);
  while (wanted.head + wanted.base > 0 && !isWindingDown(traffic)) {
    await Promise.all([
      extend(evidence.attempts, wanted.head, (position) => attemptAt(position, cast.head(config))),
      wanted.base > 0 && evidence.baseAttempts && extendBase(evidence.baseAttempts, wanted.base),
    ]);
    if (!evidence.attempts.every(wasEvaluated)) return;
    wanted = attemptsWanted(job);
  }
}
