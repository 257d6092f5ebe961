import { cached } from '../common/collections.js';
import { messageOf } from '../common/errors.js';
import { clip } from '../common/text.js';
import type { Engine, Performer } from '../engine/engine.js';
import type { SharedGrades } from '../engine/judge.js';
import type { Traffic } from '../model/traffic.js';
import { assessSides, wasEvaluated } from '../results/assess.js';
import type { Attempt } from '../results/evidence.js';
import { isExcusedByBase, type Ruling, settle } from '../results/settle.js';
import type { Cast } from './cast.js';
import type { Job } from './prepare.js';

const LONGEST_REASON = 1_000;

export interface Production {
  engine: Engine;
  cast: Cast;
  traffic: Traffic;
}

export function isWindingDown({ stop, ledger }: Traffic): boolean {
  return stop.aborted || ledger.exhausted !== undefined;
}

function rulingOn({ evidence, agent, testCase: { settings } }: Job): Ruling {
  const baseReplayable = agent.baseUnavailable === undefined && (evidence.baseAttempts?.every(wasEvaluated) ?? false);
  return settle({ ...assessSides(evidence, settings.rules), baseReplayable }, settings.rules);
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

  async function extend(attempts: Attempt[], count: number, performer: Performer): Promise<void> {
    const positions = Array.from({ length: count }, (_, offset) => attempts.length + offset);
    const made = positions.map((position) =>
      engine.attempt(
        testCase,
        performer,
        cached(shared, position, () => new Map()),
      ),
    );
    attempts.push(...(await Promise.all(made)));
  }

  async function extendBase(attempts: Attempt[], count: number): Promise<void> {
    try {
      await extend(attempts, count, await cast.baseOf(config));
    } catch (error) {
      agent.baseUnavailable ??= clip(traffic.environment.mask(messageOf(error)), LONGEST_REASON);
    }
  }

  let wanted = attemptsWanted(job, rerun);
  while (wanted.head + wanted.base > 0 && !isWindingDown(traffic)) {
    await Promise.all([
      extend(evidence.attempts, wanted.head, cast.head(config)),
      wanted.base > 0 && evidence.baseAttempts && extendBase(evidence.baseAttempts, wanted.base),
    ]);
    if (!evidence.attempts.every(wasEvaluated)) return;
    wanted = attemptsWanted(job);
  }
}
