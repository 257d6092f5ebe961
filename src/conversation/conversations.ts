import { randomUUID } from 'node:crypto';
import type { Agent, Reply } from '../agents/agent.js';
import type { Side } from '../agents/open.js';
import { allEnded } from '../common/async.js';
import { messageOf } from '../common/errors.js';
import { clip } from '../common/text.js';
import { SIMILARITY } from '../config/dimensions.js';
import type { Case, Turn } from '../config/project.js';
import type { Traffic } from '../model/traffic.js';
import type { Attempt, TurnResult } from '../results/evidence.js';
import { Checker } from '../scoring/checker.js';
import { Judge, type SharedGrades } from '../scoring/judge.js';
import { judgeCallsOf } from '../scoring/judge-prompt.js';
import { similarity } from '../scoring/similarity.js';
import { converse, hasAttemptHooks, type Say } from './converse.js';
import { SuiteHooks } from './hooks.js';

const LONGEST_ERROR = 2_000;

/** An agent on one side. */
export interface Performer {
  side: Side;
  /** Whether its sessions hold a process. */
  usesProcesses: boolean;
  /** Opens it on first use. A rejection is the error of every attempt. */
  agent(): Promise<Agent>;
}

/** A threshold on something that the agent does not report can be neither met nor breached. */
function requireMeasures({ usage, cost }: Reply, { baseline }: Turn, { settings: { rules } }: Case): void {
  const isGated = (threshold: object | undefined, byDefault: boolean): boolean =>
    threshold ? Object.keys(threshold).length > 0 : byDefault;
  if (!usage && isGated(rules.thresholds.tokens, baseline?.tokens !== undefined)) {
    throw new Error(
      'The tokens threshold needs the agent\'s usage, and it reported none. Reply with { answer, usage }, or set "tokens: {}" under thresholds.',
    );
  }
  if (cost === undefined && isGated(rules.thresholds.cost, false)) {
    throw new Error(
      'The cost threshold needs the agent\'s cost, which is unknown. Add its model under "prices", and have it report its usage and model.',
    );
  }
}

/** Makes attempts: replays a case's turns, checks them, and has them judged. */
export class Engine {
  /** Faults that belong to no single attempt. */
  readonly errors: string[] = [];
  readonly judge: Judge;
  private readonly checker: Checker;
  private readonly suiteHooks: SuiteHooks;

  constructor(
    private readonly root: string,
    private readonly traffic: Traffic,
  ) {
    this.judge = new Judge(traffic);
    this.checker = new Checker(root, traffic);
    this.suiteHooks = new SuiteHooks(traffic.stop, (side, error) => {
      if (side.name === 'head') this.errors.push(clip(traffic.environment.mask(messageOf(error)), LONGEST_ERROR));
    });
  }

  /** Never rejects: what goes wrong is the attempt's `error`. Nothing in the result shows a secret. */
  async attempt(testCase: Case, performer: Performer, shared?: SharedGrades): Promise<Attempt> {
    const attempt: Attempt = { sessionId: randomUUID(), startedAt: new Date().toISOString(), turns: [] };
    const { environment, stop } = this.traffic;
    const batches = judgeCallsOf(testCase);
    const judging: Promise<void>[] = [];

    const replay = async (say: Say): Promise<void> => {
      for (const [index, turn] of testCase.turns.entries()) {
        await this.recordTurn(attempt, await say(turn, testCase.turns.length - index), turn, testCase);
        for (const batch of batches.filter(({ after }) => after === index)) {
          const graded = this.judge.grade(testCase, attempt, batch, shared);
          // It is awaited below, once the conversation is over.
          graded.catch(() => {});
          judging.push(graded);
        }
      }
    };
    try {
      if (batches.length > 0) await this.judge.check(testCase);
      await this.onStage(testCase, performer, async () => {
        const setting = {
          agent: await performer.agent(),
          side: performer.side,
          root: this.root,
          sessionId: attempt.sessionId,
          stop,
        };
        await converse(testCase, setting, replay);
      });
      await allEnded(judging);
    } catch (error) {
      await Promise.allSettled(judging);
      attempt.error = clip(environment.mask(messageOf(error)), LONGEST_ERROR);
      // Half a verdict is not a score.
      attempt.turns = attempt.turns.map(({ scores: _scores, assertions: _assertions, ...reply }) => reply);
      attempt.criteria = undefined;
    }
    return environment.maskAll(attempt);
  }

  /** Runs `work` within the suite's hooks, and within the limit on processes if it needs any. */
  onStage<T>(testCase: Omit<Case, 'turns'>, { side, usesProcesses }: Performer, work: () => Promise<T>): Promise<T> {
    const { hooks, snapshot } = testCase;
    const { processes, stop } = this.traffic;
    const isHeavy = usesProcesses || hasAttemptHooks(testCase) || Object.keys(snapshot?.files ?? {}).length > 0;
    const unlessStopped = async (): Promise<T> => {
      stop.throwIfAborted();
      return work();
    };
    const limited = isHeavy ? (): Promise<T> => processes.add(unlessStopped) : unlessStopped;
    if (hooks.beforeSuite === undefined && hooks.afterSuite === undefined) return limited();
    return this.suiteHooks.around(testCase, side, limited);
  }

  /** Starts a suite's after-hook. Call it when no further attempt at its cases will be asked for. */
  endSuite(suiteFile: string): void {
    this.suiteHooks.endSuite(suiteFile);
  }

  async close(): Promise<void> {
    await this.suiteHooks.close();
    this.checker.close();
  }

  private async recordTurn(attempt: Attempt, reply: Reply, turn: Turn, testCase: Case): Promise<void> {
    const result: TurnResult = { ...reply };
    attempt.turns.push(result);
    requireMeasures(reply, turn, testCase);
    if (turn.expected !== undefined && testCase.settings.rules.dimensions.some(({ name }) => name === SIMILARITY)) {
      result.scores = { [SIMILARITY]: similarity(reply.answer, turn.expected) };
    }
    if (turn.assertions.length > 0) {
      result.assertions = await allEnded(
        turn.assertions.map((assertion) => this.checker.check(assertion, reply, turn, testCase)),
      );
    }
  }
}
