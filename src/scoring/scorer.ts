import { cached, groupBy } from '../common/collections.js';
import { messageOf } from '../common/errors.js';
import { hashBytes } from '../common/hash.js';
import { SIMILARITY } from '../config/dimensions.js';
import type { Case } from '../config/project.js';
import type { Traffic } from '../model/traffic.js';
import type { Attempt } from '../results/evidence.js';
import type { Grade, Scores, TurnScores } from '../results/scores.js';
import type { Transcript, TranscriptTurn } from '../results/transcript.js';
import type { Environment } from '../secrets/environment.js';
import type { Checked } from './checker.js';
import { assertionResult, Checker } from './checker.js';
import { Judge } from './judge.js';
import type { JudgeCall, JudgeItem } from './judge-calls.js';
import { judgeCallsOf, storedGrade, YES } from './judge-calls.js';
import { judgeRequest } from './judge-prompt.js';
import { similarity } from './similarity.js';

const LONGEST_ERROR = 2_000;

/**
 * Scores the transcripts of one case. `round` is an attempt's place on its side. Within a round, equal transcripts are
 * judged once. Between rounds they are judged again, since confirming a failure must also rule out the judge's own
 * noise.
 */
export class CaseScorer {
  private readonly calls: JudgeCall[];
  private readonly grades = new Map<string, Promise<Grade[]>>();

  constructor(
    private readonly testCase: Case,
    private readonly judge: Judge,
    private readonly checker: Checker,
    private readonly environment: Environment,
  ) {
    this.calls = judgeCallsOf(testCase);
  }

  /** Rejects when the judge has no key or is down, so that no answer is paid for that could not be scored. */
  async ready(): Promise<void> {
    if (this.calls.length > 0) await this.judge.check(this.testCase);
  }

  /** Takes over the grades of a stored attempt that had the same judge and the same questions. */
  recall({ turns, scores }: Attempt, round: number): void {
    for (const call of this.calls) {
      const grades = call.items.map((item) => storedGrade(scores, item));
      if (grades.every((grade) => grade !== undefined)) this.gradesOf(turns, call, round, async () => grades);
    }
  }

  /** Sends what can be judged after the latest turn, so that judging overlaps the rest of the conversation. */
  startJudging(turns: readonly TranscriptTurn[], round: number): void {
    const call = this.calls.find(({ lastTurn }) => lastTurn === turns.length - 1);
    // A failure is reported by `score`, which asks for the same grades.
    if (call) this.gradesOf(turns, call, round).catch(() => {});
  }

  /** Never rejects. Whatever can be scored is, even in a transcript that ended in an error. */
  async score({ turns, error }: Pick<Transcript, 'turns' | 'error'>, round: number): Promise<Scores> {
    const failures: unknown[] = [];
    const orNothing = <T>(work: Promise<T>): Promise<T | undefined> =>
      work.catch((failure) => {
        failures.push(failure);
        return undefined;
      });
    const graded: [JudgeItem, Grade][] = [];
    const due = error === undefined ? this.calls : this.calls.filter(({ lastTurn }) => lastTurn < turns.length);
    const [checked, grades] = await Promise.all([
      Promise.all(turns.map((answered, index) => Promise.all(this.checksOf(answered, index).map(orNothing)))),
      Promise.all(due.map((call) => orNothing(this.gradesOf(turns, call, round)))),
    ]);
    for (const [index, { items }] of due.entries())
      for (const [position, grade] of (grades[index] ?? []).entries())
        graded.push([items[position] as JudgeItem, grade]);

    const byTurn = groupBy(graded, ([item]) => ('turn' in item ? item.turn : undefined));
    const criteria = graded.flatMap(([item, { score, reason }]) =>
      item.kind === 'criterion' ? { text: item.question, passed: score === YES, reason } : [],
    );
    return {
      turns: turns.map((answered, index) =>
        this.turnScores(answered, index, checked[index] ?? [], byTurn.get(index) ?? []),
      ),
      criteria: criteria.length > 0 ? criteria : undefined,
      error: failures.length > 0 ? this.environment.excerpt(messageOf(failures[0]), LONGEST_ERROR) : undefined,
    };
  }

  private checksOf(answered: TranscriptTurn, index: number): Promise<Checked | undefined>[] {
    const turn = this.testCase.turns[index];
    return turn?.assertions.map((assertion) => this.checker.check(assertion, answered, turn, this.testCase)) ?? [];
  }

  private turnScores(
    answered: TranscriptTurn,
    index: number,
    checked: (Checked | undefined)[],
    graded: [JudgeItem, Grade][],
  ): TurnScores {
    const { expected, assertions = [] } = this.testCase.turns[index] ?? {};
    const dimensions = graded.flatMap(([item, grade]) => (item.kind === 'dimension' ? [[item.name, grade]] : []));
    if (expected !== undefined && this.testCase.settings.rules.dimensions.some(({ name }) => name === SIMILARITY))
      dimensions.unshift([SIMILARITY, similarity(answered.answer, expected)]);
    const results = assertions.map((assertion, position) => {
      const [, grade] = graded.find(([item]) => item.kind === 'rubric' && item.assertion === position) ?? [];
      const judged = grade && { passed: grade.score === YES, found: grade.reason };
      return assertionResult(assertion, answered, checked[position] ?? judged);
    });
    return {
      dimensions: dimensions.length > 0 ? Object.fromEntries(dimensions) : undefined,
      assertions: results.length > 0 ? results : undefined,
    };
  }

  private gradesOf(
    turns: readonly TranscriptTurn[],
    call: JudgeCall,
    round: number,
    known?: () => Promise<Grade[]>,
  ): Promise<Grade[]> {
    const request = judgeRequest(this.testCase, turns, call, this.environment.mask);
    const key = hashBytes(JSON.stringify([round, request.items]));
    return cached(this.grades, key, known ?? (() => this.judge.grade(this.testCase, request, call.items)));
  }
}

/**
 * A run's judge and assertions. Scores depend on a transcript and its case's checks, and on nothing else in the run.
 */
export class Scorer {
  private readonly judge: Judge;
  private readonly checker: Checker;

  constructor(
    root: string,
    private readonly traffic: Traffic,
  ) {
    this.judge = new Judge(traffic);
    this.checker = new Checker(root, traffic);
  }

  forCase(testCase: Case): CaseScorer {
    return new CaseScorer(testCase, this.judge, this.checker, this.traffic.environment);
  }

  close(): void {
    this.checker.close();
  }
}
