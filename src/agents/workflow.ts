import { allEnded } from '../common/async.js';
import { messageOf } from '../common/errors.js';
import { parseJson, valueAt } from '../common/json.js';
import { fill, fillValue, type Lookup, lookupIn } from '../common/template.js';
import { totalMeasures } from '../results/measures.js';
import type { StepResult } from '../results/transcript.js';
import type { Agent, Reply, Session, SessionContext } from './agent.js';
import type { AgentRequest, Message } from './contract.js';
import { type Step, stepReference, type Workflow } from './implementation.js';

export type OpenStep = Step & { agent: Agent };

function stepLookup(request: AgentRequest, earlier: StepResult[]): Lookup {
  const inRequest = lookupIn({ ...request.params, input: request.input, now: request.now ?? new Date().toISOString() });
  return (name) => {
    const reference = stepReference(name);
    const answer = earlier.find((step) => step.name === reference?.step)?.answer ?? '';
    let value = reference ? answer : inRequest(name);
    if (reference?.path) value = valueAt(parseJson(answer), reference.path);
    if (value === undefined)
      throw new Error(`{{${name}}} has no value${reference ? ` in this answer: ${answer}` : '.'}`);
    return value;
  };
}

/** Each step holds a conversation of its own, made of its inputs and its answers. */
class StepSession {
  readonly session: Session;
  private readonly messages: Message[] = [];

  constructor(
    readonly step: OpenStep,
    context: SessionContext,
  ) {
    this.session = step.agent.start(context);
  }

  async run(request: AgentRequest, earlier: StepResult[], priority: number): Promise<StepResult> {
    const { name, sut } = this.step;
    try {
      const lookup = stepLookup(request, earlier);
      const input = fill(this.step.input, lookup);
      const params = { ...request.params, ...fillValue(this.step.params, lookup) };
      this.messages.push({ role: 'user', content: input });
      const own = { input, params, messages: [...this.messages], sessionId: `${request.sessionId}-${name}` };
      const { steps: _, ...reply } = await this.session.reply({ ...request, ...own }, priority);
      this.messages.push({ role: 'assistant', content: reply.answer });
      return { name, input, sut, ...reply };
    } catch (error) {
      throw new Error(`Step "${name}": ${messageOf(error)}`);
    }
  }
}

async function runTurn(
  sessions: StepSession[],
  output: string,
  request: AgentRequest,
  priority: number,
): Promise<Reply> {
  const running = new Map<string, Promise<StepResult>>();
  for (const [index, session] of sessions.entries()) {
    const needed = Promise.all(session.step.needs.flatMap((name) => running.get(name) ?? []));
    const stepPriority = priority * sessions.length - index;
    running.set(
      session.step.name,
      needed.then((earlier) => session.run(request, earlier, stepPriority)),
    );
  }
  const steps = await allEnded([...running.values()]);
  const callsKnown = steps.every(({ toolCalls }) => toolCalls);
  return {
    answer: steps.find(({ name }) => name === output)?.answer ?? '',
    toolCalls: callsKnown ? steps.flatMap(({ toolCalls = [] }) => toolCalls) : undefined,
    steps,
    ...totalMeasures(steps.filter(({ sut }) => sut)),
  };
}

export function workflowAgent({ output }: Workflow, steps: OpenStep[]): Agent {
  return {
    close() {
      for (const { agent } of steps) agent.close?.();
    },
    start(context) {
      const sessions = steps.map((step) => new StepSession(step, context));
      return {
        reply: (request, priority) => runTurn(sessions, output, request, priority),
        end() {
          for (const { session } of sessions) session.end?.();
        },
      };
    },
  };
}
