import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Reply } from '../agents/agent.js';
import type { AssertionInput } from '../agents/contract.js';
import { type Host, hostPool } from '../agents/host/host.js';
import { nodeProcess } from '../agents/host/node-process.js';
import type { Pool } from '../agents/pool.js';
import { type Assertion, assertionNamed } from '../assertions/types.js';
import { Clock } from '../common/clock.js';
import { cached } from '../common/collections.js';
import { asText, parseJson, valueAt } from '../common/json.js';
import { repositoryPath } from '../common/paths.js';
import type { Case, Turn } from '../config/project.js';
import type { Traffic } from '../model/traffic.js';
import type { AssertionResult } from '../results/scores.js';
import type { TranscriptTurn } from '../results/transcript.js';

const LONGEST_FOUND = 400;

/** The reply, or the step's, that an assertion is about. `value` is undefined when nothing is at its `path`. */
function valueUnderTest(
  { step, path }: Pick<Assertion, 'step' | 'path'>,
  reply: Reply,
): Pick<Reply, 'answer' | 'toolCalls'> & { value: unknown } {
  const { answer, toolCalls } = reply.steps?.find(({ name }) => name === step) ?? reply;
  return { answer, toolCalls, value: path === undefined ? answer : valueAt(parseJson(answer), path) };
}

export interface Checked {
  passed: boolean;
  found: string;
}

/** An assertion as it is stored. Without `checked`, it has neither passed nor failed. */
export function assertionResult(assertion: Assertion, reply: Reply, checked: Checked | undefined): AssertionResult {
  const { type, position, argument, weight, step, path, final } = assertion;
  const definition = assertionNamed(type);
  const isProhibition = final ?? (definition.prohibition && valueUnderTest(assertion, reply).value !== undefined);
  return {
    type,
    position,
    expected: definition.expected?.(argument) ?? asText(argument),
    found: checked?.found ?? 'It could not be checked.',
    passed: checked?.passed,
    weight,
    prohibition: isProhibition || undefined,
    final: final || undefined,
    step,
    path,
  };
}

/** Checks assertions. Schemas and custom modules always come from head, whichever side answered. */
export class Checker {
  private readonly texts = new Map<string, string>();
  private readonly pools = new Map<string, Pool<Host>>();

  constructor(
    private readonly root: string,
    private readonly traffic: Traffic,
  ) {}

  /**
   * Throws when it cannot tell. An assertion that the judge decides has no finding here, unless nothing is at its path.
   */
  async check(
    assertion: Assertion,
    answered: TranscriptTurn,
    turn: Turn,
    testCase: Case,
  ): Promise<Checked | undefined> {
    const { type, argument, path, ignoreCase = false } = assertion;
    const definition = assertionNamed(type);
    const { answer, toolCalls, value } = valueUnderTest(assertion, answered);
    const { environment } = this.traffic;
    const found = (passed: boolean, text: string): Checked => ({
      passed,
      found: environment.excerpt(text, LONGEST_FOUND),
    });
    if (value === undefined) return found(false, `nothing at ${path} in: ${answer}`);
    if (!('check' in definition)) return undefined;
    const text = asText(value);
    const finding = await definition.check(argument, {
      answer,
      value,
      text,
      toolCalls,
      ignoreCase,
      user: answered.user,
      expected: turn.expected,
      params: turn.params ?? testCase.params,
      mask: environment.mask,
      readFile: (written) => this.readFile(this.locate(testCase, written)),
      callModule: (written, input) => this.callModule(written, input, testCase),
    });
    return typeof finding === 'boolean' ? found(finding, text) : found(finding.passed, finding.found);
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
