import { randomUUID } from 'node:crypto';
import type { Agent } from '../agents/agent.js';
import type { Side } from '../agents/open.js';
import { messageOf } from '../common/errors.js';
import { LIMITS, mebibytes } from '../common/limits.js';
import type { Case } from '../config/project.js';
import type { Traffic } from '../model/traffic.js';
import type { Transcript } from '../results/transcript.js';
import { withFileCopies } from './file-snapshot.js';
import { HookPair, SuiteHooks } from './hooks.js';
import type { Progress } from './session.js';
import { takeTurns } from './session.js';
import type { User } from './user.js';

const LONGEST_ERROR = 2_000;

/** An agent of one variant, ready to be talked to. */
export interface PreparedAgent {
  side: Side;
  /** Whether each of its sessions holds a process. */
  usesProcesses: boolean;
  /** Why a failure may not be the agent's own. */
  doubt?: string;
  /** Opens it on first use. */
  open(): Promise<Agent>;
}

function hasAttemptHooks({ hooks }: Case): boolean {
  return hooks.beforeAttempt !== undefined || hooks.afterAttempt !== undefined;
}

/** Holds a run's conversations, each with its hooks and its own copy of the snapshot, and writes down what happened. */
export class Conversations {
  private readonly suiteHooks: SuiteHooks;
  private readonly hookErrors: string[] = [];
  private bytes = 0;

  /** Snapshots are read from `root`, the working tree, whichever variant answers. */
  constructor(
    private readonly root: string,
    private readonly traffic: Traffic,
  ) {
    this.suiteHooks = new SuiteHooks(traffic.stop, (side, error) => {
      if (side.name === 'head') this.hookErrors.push(this.describe(error));
    });
  }

  /** Never rejects: what goes wrong, in preparing the agent too, is the transcript's `error`. */
  async hold(testCase: Case, variant: string, preparing: Promise<PreparedAgent>, user: User): Promise<Transcript> {
    const transcript: Transcript = { variant, sessionId: randomUUID(), startedAt: new Date().toISOString(), turns: [] };
    try {
      const prepared = await preparing;
      transcript.doubt = prepared.doubt;
      await this.whenAllowed(testCase, prepared, () => this.converse(testCase, prepared, user, transcript));
      return transcript;
    } catch (error) {
      return { ...transcript, error: this.describe(error) };
    }
  }

  /** Starts a suite's after-hook. Call it when no further attempt at its cases will be asked for. */
  endSuite(suiteFile: string): void {
    this.suiteHooks.endSuite(suiteFile);
  }

  /** Waits for the suites' after-hooks, and returns the errors of head's. */
  async close(): Promise<string[]> {
    await this.suiteHooks.close();
    return this.hookErrors;
  }

  /** Runs `work` within the suite's hooks, and within the limit on processes if it needs any. */
  private whenAllowed(
    testCase: Case,
    { side, usesProcesses }: PreparedAgent,
    work: () => Promise<void>,
  ): Promise<void> {
    const { hooks, snapshot } = testCase;
    const isHeavy = usesProcesses || hasAttemptHooks(testCase) || Object.keys(snapshot?.files ?? {}).length > 0;
    const limited = isHeavy ? (): Promise<void> => this.traffic.processes.add(work) : work;
    if (hooks.beforeSuite === undefined && hooks.afterSuite === undefined) return limited();
    return this.suiteHooks.around(testCase, side, limited);
  }

  private async converse(testCase: Case, { side, open }: PreparedAgent, user: User, progress: Progress): Promise<void> {
    const { stop } = this.traffic;
    stop.throwIfAborted();
    const agent = await open();
    await withFileCopies(this.root, testCase.snapshot?.files, (files) => {
      const talk = (): Promise<void> => takeTurns(testCase, progress, { agent, user, files, stop, grew: this.grew });
      if (!hasAttemptHooks(testCase)) return talk();
      const hooks = new HookPair('Attempt', testCase, side, {
        GREENROOM_CASE: testCase.id,
        GREENROOM_SESSION_ID: progress.sessionId,
        GREENROOM_PARAMS: JSON.stringify(testCase.params),
        GREENROOM_FILES: JSON.stringify(files ?? {}),
        GREENROOM_NOW: testCase.now,
      });
      return hooks.around(talk, stop);
    });
  }

  /** A run stops while its results can still be stored and opened. */
  private readonly grew = (bytes: number): void => {
    this.bytes += bytes;
    if (this.bytes > LIMITS.runBytes)
      this.traffic.halt(
        new Error(
          `The run's conversations are larger than the limit of ${mebibytes(LIMITS.runBytes)}. Split it into shards, or have the agent send less.`,
        ),
      );
  };

  private describe(error: unknown): string {
    return this.traffic.environment.excerpt(messageOf(error), LONGEST_ERROR);
  }
}
