import { Clock } from '../common/clock.js';
import { cached } from '../common/collections.js';
import type { Case, Settings } from '../config/project.js';
import type { Model } from '../model/client.js';
import type { Completion, ModelRequest } from '../model/dialect.js';
import type { Endpoint } from '../model/endpoint.js';
import type { Traffic } from '../model/traffic.js';
import { WholePrompt } from '../model/whole-prompt.js';
import type { Attempt } from '../results/evidence.js';
import { valueUnderTest } from './checker.js';
import { type Grade, type Item, type JudgeCall, judgeRequest, readGrades, YES } from './judge-prompt.js';

const ASKS = 3;

/** Grades by request. Two attempts that share one are graded once when their conversations are the same. */
export type SharedGrades = Map<string, Promise<Grade[]>>;

function record(attempt: Attempt, item: Item, { score, reason }: Grade): void {
  if (item.kind === 'criterion') {
    attempt.criteria = [...(attempt.criteria ?? []), { text: item.question, passed: score === YES, reason }];
    return;
  }
  const turn = attempt.turns[item.turn];
  if (turn && item.kind === 'dimension') turn.scores = { ...turn.scores, [item.name]: { score, reason } };
  const assertion = item.kind === 'rubric' ? turn?.assertions?.[item.assertion] : undefined;
  if (turn && assertion && valueUnderTest(assertion, turn).value !== undefined)
    Object.assign(assertion, { passed: score === YES, found: reason });
}

export class Judge {
  private readonly models = new Map<Settings, Map<string, Promise<Model>>>();
  private readonly promptChecks = new Map<Endpoint, WholePrompt>();

  constructor(private readonly traffic: Traffic) {}

  /** Throws when the judge has no key or is down, so that no answer is paid for that could not be scored. */
  async check(testCase: Case): Promise<void> {
    (await this.modelFor(testCase)).endpoint.throwIfDown();
  }

  /** Scores a batch of the attempt's turns, and writes the grades into the attempt. */
  async grade(testCase: Case, attempt: Attempt, batch: JudgeCall, shared: SharedGrades = new Map()): Promise<void> {
    const request = this.traffic.environment.maskAll(judgeRequest(testCase, attempt.turns, batch));
    const grades = await cached(shared, JSON.stringify(request.items), () => this.ask(testCase, request, batch.items));
    batch.items.forEach((item, index) => {
      if (grades[index]) record(attempt, item, grades[index]);
    });
  }

  private async ask(testCase: Case, request: ModelRequest, items: Item[]): Promise<Grade[]> {
    const { settings } = testCase;
    const model = await this.modelFor(testCase);
    const send = (sent: ModelRequest): Promise<Completion> => {
      const clock = new Clock(settings.rules.timeout, 'The judge', this.traffic.stop);
      return model.complete(sent, { clock, priority: 0, prices: settings.prices });
    };
    let fault = '';
    for (let asked = 0; asked < ASKS; asked++) {
      const completion = await send(request);
      await cached(this.promptChecks, model.endpoint, () => new WholePrompt()).check(request, completion, send);
      const grades = completion.fault ?? readGrades(completion.text, items);
      if (typeof grades !== 'string') return grades;
      fault = grades;
    }
    throw new Error(
      `The judge was asked ${ASKS} times, and gave no usable verdict. Check its model and "params". Last, it ${fault}`,
    );
  }

  private modelFor({ settings, agentFolder }: Case): Promise<Model> {
    const byFolder = cached(this.models, settings, () => new Map());
    return cached(byFolder, agentFolder, async () => {
      if (!settings.judge) throw new Error('No judge is set. Add "judge: { model: NAME }" to greenroom.yaml.');
      const { Model } = await import('../model/client.js');
      return new Model(settings.judge, 'judge', this.traffic, this.traffic.environment.at(agentFolder));
    });
  }
}
