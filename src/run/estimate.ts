import { statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from 'es-toolkit';
import { kindsIn } from '../agents/implementation.js';
import type { Workspace } from '../changes/workspace.js';
import { cached } from '../common/collections.js';
import { folderOf, repositoryPath } from '../common/paths.js';
import type { AgentConfig, Case } from '../config/project.js';
import { costOf } from '../model/prices.js';
import type { ModelAddress, ModelSettings, Prices } from '../model/settings.js';
import { addressOf } from '../model/settings.js';
import { judgeCallsOf } from '../scoring/judge-calls.js';
import { judgeRequest } from '../scoring/judge-prompt.js';

const CHARACTERS_PER_TOKEN = 4;
const USUAL_ANSWER = 'x'.repeat(400);
const TOKENS_PER_GRADE = 40;

/** A rough forecast of first attempts. Tool rounds and confirmation come on top. */
export interface Estimate {
  agentCalls: number;
  judgeCalls: number;
  /** US dollars, for the calls that can be priced. */
  cost: number;
  /** Models without a price. */
  unpricedModels: string[];
  /** Agents whose own code makes the calls, and that have no recorded cost. */
  unpricedAgents: string[];
}

export interface Work {
  config: AgentConfig;
  testCase: Case;
  /** On both sides together. */
  attempts: number;
}

interface Demand {
  address: ModelAddress;
  calls: number;
  input: number;
  output: number;
}

export async function estimateWork({ repository, environment }: Workspace, work: Work[]): Promise<Estimate> {
  const estimate = { agentCalls: 0, judgeCalls: 0, cost: 0 };
  const unpricedAgents = new Set<string>();
  const promptSizes = new Map<string, number>();
  const demands = new Map<Prices, Map<string, Demand>>();

  for (const { config, testCase, attempts } of work.filter((one) => one.attempts > 0)) {
    const { turns, settings } = testCase;
    const demand = (model: ModelSettings, folder: string, input: number, output: number): void => {
      const address = environment.at(folder).expandWithoutSecrets(addressOf(model, environment.at(folder)));
      const byAddress = cached(demands, settings.prices, () => new Map());
      const total = cached(byAddress, JSON.stringify(address), () => ({ address, calls: 0, input: 0, output: 0 }));
      total.calls += attempts;
      total.input += (attempts * input) / CHARACTERS_PER_TOKEN;
      total.output += (attempts * output) / CHARACTERS_PER_TOKEN;
    };
    const answered = turns.map(({ user, expected = USUAL_ANSWER }) => ({ user, answer: expected }));
    const implementations = kindsIn(config.implementation);
    const isRecorded = turns.every(({ baseline }) => baseline?.cost !== undefined) && implementations.length === 1;
    estimate.agentCalls += attempts * turns.length * implementations.length;
    if (isRecorded) estimate.cost += attempts * sum(turns.map(({ baseline }) => baseline?.cost ?? 0));

    for (const implementation of isRecorded ? [] : implementations) {
      const { prompt } = implementation;
      if (!prompt) {
        unpricedAgents.add(config.name);
        continue;
      }
      const file = join(repository.root, repositoryPath(implementation.file, prompt.file));
      let context = cached(promptSizes, file, () => statSync(file).size);
      for (const { user, expected = USUAL_ANSWER } of turns) {
        demand(prompt, folderOf(implementation.file), context + user.length, expected.length);
        context += user.length + expected.length;
      }
    }
    for (const call of judgeCallsOf(testCase)) {
      estimate.judgeCalls += attempts;
      const size = JSON.stringify(judgeRequest(testCase, answered, call, String)).length;
      if (settings.judge)
        demand(settings.judge, config.folder, size, call.items.length * TOKENS_PER_GRADE * CHARACTERS_PER_TOKEN);
    }
  }

  const unpricedModels = new Set<string>();
  for (const [prices, byModel] of demands) {
    for (const { address, calls, input, output } of byModel.values()) {
      // Priced by the average call, since long inputs have a higher rate.
      const each = await costOf(
        { inputTokens: Math.ceil(input / calls), outputTokens: Math.ceil(output / calls) },
        address,
        prices,
      );
      if (each === undefined) unpricedModels.add(address.model);
      else estimate.cost += calls * each;
    }
  }
  return { ...estimate, unpricedModels: [...unpricedModels], unpricedAgents: [...unpricedAgents] };
}
