import type { Agent } from '../agents/agent.js';
import type { HttpSpec } from '../agents/http.js';
import { codeIn } from '../agents/implementation.js';
import { openAgent, type Side } from '../agents/open.js';
import type { Base } from '../base/base.js';
import { BaseUnavailable } from '../base/base.js';
import { BaseSides, type PreparedBase } from '../base/sides.js';
import type { Footprints } from '../changes/footprint.js';
import { headSide, type Workspace } from '../changes/workspace.js';
import { cached, lazy } from '../common/collections.js';
import type { AgentConfig } from '../config/project.js';
import type { Performer } from '../conversation/conversations.js';
import type { Traffic } from '../model/traffic.js';
import type { Observer } from './options.js';

/** Where base is deployed is a fact about today, which a pull request may be the first to state. */
function withBaselineOf(head: AgentConfig, onBase: AgentConfig): AgentConfig {
  if (head.implementation.kind !== 'http' || onBase.implementation.kind !== 'http') return onBase;
  const http = {
    ...(onBase.implementation.spec as HttpSpec).http,
    baseline: (head.implementation.spec as HttpSpec).http.baseline,
  };
  return { ...onBase, implementation: { ...onBase.implementation, spec: { http } } };
}

export type BasePerformer = Performer & Omit<PreparedBase, 'side'>;

export interface CastOptions {
  /** The commit that answers beside head, or in its place, with the footprints of head's agents. */
  other?: { base: Base; footprints: Footprints };
  commitUnderTest?: string;
  observer?: Observer;
}

/** A run's agents on both sides, each opened when it is first needed. */
export class Cast {
  private readonly headSide: Side;
  private readonly baseSides: BaseSides | undefined;
  private readonly onHead = new Map<AgentConfig, Performer>();
  private readonly onBase = new Map<AgentConfig, Promise<BasePerformer>>();
  private readonly built = new Map<AgentConfig, Promise<BasePerformer>>();
  private readonly opened = new Map<AgentConfig, Agent[]>();
  private readonly other: CastOptions['other'];

  constructor(
    workspace: Workspace,
    private readonly traffic: Traffic,
    { other, commitUnderTest, observer }: CastOptions = {},
  ) {
    this.other = other;
    this.headSide = headSide(workspace, commitUnderTest);
    this.baseSides = other && new BaseSides(workspace, other.base, traffic, observer?.preparingBase);
  }

  head(config: AgentConfig): Performer {
    return cached(this.onHead, config, () => this.performer(config, config, this.headSide));
  }

  /** Rejects with the reason when base cannot be replayed. Base is not built until `builtBaseOf` has asked for that. */
  baseOf(config: AgentConfig): Promise<BasePerformer> {
    return this.built.get(config) ?? cached(this.onBase, config, () => this.openBase(config, false));
  }

  builtBaseOf(config: AgentConfig): Promise<BasePerformer> {
    return cached(this.built, config, () => this.openBase(config, true));
  }

  /** Lets base's agent answer in head's place. If it cannot, the reason is the error of every attempt. */
  async standIn(config: AgentConfig): Promise<void> {
    const failing = (error: unknown): Performer => ({
      side: this.headSide,
      usesProcesses: false,
      agent: () => Promise.reject(error),
    });
    this.onHead.set(config, await this.builtBaseOf(config).catch(failing));
  }

  /** Ends the processes of one agent, or of all. */
  dismiss(config?: AgentConfig): void {
    for (const [owner, agents] of this.opened) {
      if (config && owner !== config) continue;
      for (const agent of agents) agent.close?.();
      this.opened.delete(owner);
    }
  }

  private async openBase(onHead: AgentConfig, build: boolean): Promise<BasePerformer> {
    if (!this.other || !this.baseSides) throw new BaseUnavailable('The run has no base.');
    const onBase = withBaselineOf(onHead, await this.other.base.counterpart(onHead));
    const footprint = await this.other.footprints.of(onHead);
    const { side, ...prepared } = await this.baseSides.prepare({ onBase, onHead, footprint, build });
    const performer = this.performer(onHead, onBase, side);
    // An agent that cannot even be opened may only be waiting for its build.
    await performer.agent().catch((error) => {
      if (!prepared.canBuild) throw error;
    });
    return { ...performer, ...prepared };
  }

  private performer(owner: AgentConfig, { implementation }: AgentConfig, side: Side): Performer {
    return {
      side,
      usesProcesses: codeIn(implementation, 'process').length > 0,
      agent: lazy(async () => {
        const agent = await openAgent(implementation, side, this.traffic, owner.settings.rules.timeout);
        cached(this.opened, owner, () => []).push(agent);
        return agent;
      }),
    };
  }
}
