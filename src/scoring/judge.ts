import { Clock } from '../common/clock.js';
import { cached } from '../common/collections.js';
import type { Case, Settings } from '../config/project.js';
import type { Model } from '../model/client.js';
import type { Completion, ModelRequest } from '../model/dialect.js';
import type { Endpoint } from '../model/endpoint.js';
import type { Traffic } from '../model/traffic.js';
import { WholePrompt } from '../model/whole-prompt.js';
import type { Grade } from '../results/scores.js';
import type { JudgeItem } from './judge-calls.js';
import { readGrades } from './judge-prompt.js';

const ASKS = 3;

export class Judge {
  private readonly models = new Map<Settings, Map<string, Promise<Model>>>();
  private readonly promptChecks = new Map<Endpoint, WholePrompt>();

  constructor(private readonly traffic: Traffic) {}

  /** Throws when the judge has no key or is down, so that no answer is paid for that could not be scored. */
  async check(testCase: Case): Promise<void> {
    (await this.modelFor(testCase)).endpoint.throwIfDown();
  }

  /** A grade for each item. */
  async grade(testCase: Case, request: ModelRequest, items: JudgeItem[]): Promise<Grade[]> {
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
