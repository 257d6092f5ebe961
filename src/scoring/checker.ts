import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Reply } from '../agents/agent.js';
import type { AssertionInput } from '../agents/contract.js';
import { type Host, hostPool } from '../agents/host/host.js';
import { nodeProcess } from '../agents/host/node-process.js';
import type { Pool } from '../agents/pool.js';
import type { Finding } from '../assertions/assertion.js';
import { type Assertion, assertionNamed } from '../assertions/types.js';
import { Clock } from '../common/clock.js';
import { cached } from '../common/collections.js';
import { asText, parseJson, valueAt } from '../common/json.js';
import { repositoryPath } from '../common/paths.js';
import { clip } from '../common/text.js';
import type { Case, Turn } from '../config/project.js';
import type { Traffic } from '../model/traffic.js';
import type { AssertionResult } from '../results/evidence.js';

const LONGEST_FOUND = 400;

/** The reply, or the step's, that an assertion is about. `value` is undefined when nothing is at its `path`. */
export function valueUnderTest(
  { step, path }: Pick<Assertion, 'step' | 'path'>,
  reply: Reply,
): Pick<Reply, 'answer' | 'toolCalls'> & { value: unknown } {
  const { answer, toolCalls } = reply.steps?.find(({ name }) => name === step) ?? reply;
  return { answer, toolCalls, value: path === undefined ? answer : valueAt(parseJson(answer), path) };
}

/** Checks assertions. Schemas and custom modules always come from head, whichever side answered. */
export class Checker {
  private readonly texts = new Map<string, string>();
  private readonly pools = new Map<string, Pool<Host>>();

  constructor(
    private readonly root: string,
    private readonly traffic: Traffic,
  ) {}

  /** A judged assertion is recorded as not passed until the judge has spoken. */
  async check(assertion: Assertion, reply: Reply, turn: Turn, testCase: Case): Promise<AssertionResult> {
    const { type, position, argument, weight, step, path, final, ignoreCase = false } = assertion;
    const definition = assertionNamed(type);
    const { answer, toolCalls, value } = valueUnderTest(assertion, reply);
    const text = asText(value);

    let finding: Finding = false;
    if (value === undefined) finding = { passed: false, found: `nothing at ${path} in: ${answer}` };
    else if ('check' in definition) {
      finding = await definition.check(argument, {
        answer,
        value,
        text,
        toolCalls,
        ignoreCase,
        user: turn.user,
        expected: turn.expected,
        params: turn.params ?? testCase.params,
        mask: (secret) => this.traffic.environment.mask(secret),
        readFile: (written) => this.readFile(this.locate(testCase, written)),
        callModule: (written, input) => this.callModule(written, input, testCase),
      });
    }
    const { passed, found } = typeof finding === 'boolean' ? { passed: finding, found: text } : finding;
    return {
      type,
      position,
      expected: definition.expected?.(argument) ?? asText(argument),
      // Masked first: the cut could leave half a secret.
      found: found.length > LONGEST_FOUND ? clip(this.traffic.environment.mask(found), LONGEST_FOUND) : found,
      passed,
      weight,
      prohibition: (final ?? (definition.prohibition && value !== undefined)) || undefined,
      final: final || undefined,
      step,
      path,
    };
  }

  close(): void {
    for (const pool of this.pools.values()) pool.close();
  }

  private locate({ suiteFile }: Case, written: string): string {
    return join(this.root, repositoryPath(suiteFile, written));
  }

  private readFile(path: string): string {
    return cached(this.texts, path, () => new TextDecoder().decode(readFileSync(path)));
  }

  private callModule(written: string, input: AssertionInput, testCase: Case): Promise<unknown> {
    const { stop, environment } = this.traffic;
    const { timeout } = testCase.settings.rules;
    const file = this.locate(testCase, written);
    const subject = `The assertion ${written}`;
    const pool = cached(this.pools, file, () =>
      hostPool({
        file,
        subject,
        timeout,
        stop,
        connect: nodeProcess({ cwd: dirname(file), env: environment.at(testCase.agentFolder).variables }),
      }),
    );
    return pool.use(async (host) => {
      const { value } = await new Clock(timeout, subject, stop).time((signal) =>
        host.expect((guest) => guest.check(input), signal),
      );
      return value;
    });
  }
}
