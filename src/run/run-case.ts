import { once } from 'es-toolkit';
import { allEnded } from '../common/async.js';
import type { Case } from '../config/project.js';
import type { Conversations, PreparedAgent } from '../conversation/conversations.js';
import type { User } from '../conversation/user.js';
import { scriptedUser } from '../conversation/user.js';
import type { Traffic } from '../model/traffic.js';
import type { Attempt, CaseEvidence } from '../results/evidence.js';
import type { SideName } from '../results/results.js';
import type { CaseScorer, Scorer } from '../scoring/scorer.js';
import type { Assessment } from '../verdict/assess.js';
import { assess, assessSides, breaksProhibition, isCounted } from '../verdict/assess.js';
import type { Ruling } from '../verdict/confirmation.js';
import { isExcusedByBase, ruleOn } from '../verdict/confirmation.js';
import type { PreparedCase } from './prepare.js';
import type { Variant } from './variants.js';

/** What the cases of one run share. */
export interface RunContext {
  traffic: Traffic;
  conversations: Conversations;
  scorer: Scorer;
  variants: { head: Variant; base?: Variant };
  /** Is told of each attempt as soon as it is scored. */
  attempted(testCase: Case, side: SideName, attempt: Attempt): void;
}

export function isWindingDown({ stop, spending }: Traffic): boolean {
  return stop.aborted || spending.exhausted !== undefined;
}

/** The attempts that a case needs first. With `rerun`, a failure that blocks gets one more. */
export function firstAttempts(
  { testCase, evidence }: PreparedCase,
  mayReplayBase: boolean,
  rerun: boolean,
): Ruling['wanted'] {
  if (!testCase.enabled) return { head: 0, base: 0 };
  const { rules } = testCase.settings;
  const ruling = ruleOn(assessSides(evidence, rules), rules, mayReplayBase);
  const getsAnother = rerun && ruling.status === 'failed' && !isExcusedByBase(ruling, rules);
  return getsAnother ? { ...ruling.wanted, head: Math.max(1, ruling.wanted.head) } : ruling.wanted;
}

/** Makes the attempts of one case, each by conversing and then scoring. */
class Attempts {
  private readonly scorer: CaseScorer;
  private readonly reserve: PreparedCase['reserve'];

  constructor(
    private readonly prepared: PreparedCase,
    private readonly context: RunContext,
  ) {
    const { testCase, evidence, reserve } = prepared;
    this.scorer = context.scorer.forCase(testCase);
    this.reserve = { head: [...reserve.head], base: [...reserve.base] };
    for (const side of [evidence.attempts, evidence.baseAttempts ?? []])
      for (const [round, attempt] of side.entries()) this.scorer.recall(attempt, round);
  }

  /** Undefined when base cannot be had. */
  async next(side: SideName, round: number): Promise<Attempt | undefined> {
    const attempt =
      (await this.fromReserve(side, round)) ?? (await (side === 'head' ? this.onHead(round) : this.onBase(round)));
    if (attempt) this.context.attempted(this.prepared.testCase, side, attempt);
    return attempt;
  }

  private assess(attempt: Attempt): Assessment {
    return assess(attempt, {
      script: this.prepared.evidence.script,
      rules: this.prepared.testCase.settings.rules,
      base: [],
    });
  }

  /**
   * A stored transcript that still cannot be scored is passed over, since another answer may be. One that fails the
   * case outright is kept.
   */
  private async fromReserve(side: SideName, round: number): Promise<Attempt | undefined> {
    const stored = this.reserve[side].shift();
    if (!stored) return undefined;
    if (stored.keeps) this.scorer.recall(stored.attempt, round);
    const attempt =
      stored.keeps === 'scores'
        ? stored.attempt
        : { ...stored.attempt, scores: await this.scorer.score(stored.attempt, round) };
    const assessed = this.assess(attempt);
    if (assessed.error === undefined || (attempt.error ?? attempt.scores.error ?? attempt.doubt) === undefined)
      return attempt;
    const failsOutright =
      breaksProhibition(assessed) || (isCounted(assessed) && !this.prepared.testCase.settings.rules.confirm);
    return side === 'head' && failsOutright ? attempt : undefined;
  }

  private async converseAndScore(
    variant: Variant,
    agent: () => Promise<PreparedAgent>,
    round: number,
  ): Promise<Attempt> {
    const { testCase } = this.prepared;
    const script = scriptedUser(testCase);
    const user: User = (turns) => {
      this.scorer.startJudging(turns, round);
      return script(turns);
    };
    const transcript = await this.context.conversations.hold(
      testCase,
      variant.name,
      this.scorer.ready().then(agent),
      user,
    );
    return { ...transcript, scores: await this.scorer.score(transcript, round) };
  }

  private onHead(round: number): Promise<Attempt> {
    const { head } = this.context.variants;
    return this.converseAndScore(head, () => head.agent(this.prepared.config), round);
  }

  /** A base that fails without a file that head has is built, if it can be, and asked again. */
  private async onBase(round: number, build = false): Promise<Attempt | undefined> {
    const { config } = this.prepared;
    const {
      variants: { base },
      traffic,
    } = this.context;
    // The variant keeps the reason.
    const agent = await (build ? base?.builtAgent(config) : base?.agent(config))?.catch(() => undefined);
    if (!base || !agent) return undefined;
    const attempt = await this.converseAndScore(base, async () => agent, round);
    const mayNeedBuild = agent.canBuild && agent.doubt !== undefined && this.assess(attempt).error !== undefined;
    return mayNeedBuild && !isWindingDown(traffic) ? this.onBase(round, true) : attempt;
  }
}

/** Asks for attempts on both sides until the verdict has enough of them, or one on head ends in an error. */
export async function runCase(prepared: PreparedCase, context: RunContext, rerun: boolean): Promise<CaseEvidence> {
  const { rules } = prepared.testCase.settings;
  const attempts = once(() => new Attempts(prepared, context));
  let { evidence } = prepared;
  let mayReplayBase = context.variants.base !== undefined;

  async function extended(side: SideName, made: Attempt[], count: number): Promise<Attempt[]> {
    const more = await allEnded(
      Array.from({ length: count }, (_, offset) => attempts().next(side, made.length + offset)),
    );
    if (more.includes(undefined)) mayReplayBase = false;
    return [...made, ...more.filter((attempt) => attempt !== undefined)];
  }

  let wanted = firstAttempts(prepared, mayReplayBase, rerun);
  while (wanted.head + wanted.base > 0 && !isWindingDown(context.traffic)) {
    const [onHead, onBase] = await Promise.all([
      extended('head', evidence.attempts, wanted.head),
      evidence.baseAttempts && extended('base', evidence.baseAttempts, wanted.base),
    ]);
    evidence = { ...evidence, attempts: onHead, baseAttempts: onBase };
    const sides = assessSides(evidence, rules);
    if (sides.head.some(({ error }) => error !== undefined)) break;
    ({ wanted } = ruleOn(sides, rules, mayReplayBase));
  }
  return evidence;
}
