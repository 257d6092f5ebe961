import type { Agent } from '../agents/agent.js';
import { codeIn } from '../agents/body.js';
import type { HttpSpec } from '../agents/http.js';
import { openAgent, type Side } from '../agents/open.js';
import { cached, lazy } from '../common/collections.js';
import type { Performer } from '../engine/engine.js';
import type { Traffic } from '../model/traffic.js';
import type { AgentConfig } from '../project/project.js';
import type { Base } from './base.js';
import { BaseUnavailable } from './base.js';
import { BaseSides } from './base-sides.js';
import { headSide, type Workspace } from './workspace.js';

/** Where base is deployed is a fact about today, which a pull request may be the first to state. */
function withBaselineOf(head: AgentConfig, onBase: AgentConfig): AgentConfig {
  if (head.body.kind !== 'http' || onBase.body.kind !== 'http') return onBase;
  const http = { ...(onBase.body.spec as HttpSpec).http, baseline: (head.body.spec as HttpSpec).http.baseline };
  return { ...onBase, body: { ...onBase.body, spec: { http } } };
}

/** A run's agents on both sides, each opened when it is first needed. */
export class Cast {
  private readonly headSide: Side;
  private readonly baseSides: BaseSides | undefined;
  private readonly onHead = new Map<AgentConfig, Performer>();
  private readonly onBase = new Map<AgentConfig, Promise<Performer>>();
  private readonly opened = new Map<AgentConfig, Agent[]>();

  constructor(
    workspace: Workspace,
    private readonly traffic: Traffic,
    private readonly base?: Base,
    commitUnderTest?: string,
  ) {
    this.headSide = headSide(workspace, commitUnderTest);
    this.baseSides = base && new BaseSides(workspace, base, traffic);
  }

  head(config: AgentConfig): Performer {
    return cached(this.onHead, config, () => this.performer(config, config, this.headSide));
  }

  /** Rejects with the reason when base cannot be replayed. */
  baseOf(config: AgentConfig): Promise<Performer> {
    return cached(this.onBase, config, async () => {
      if (!this.base || !this.baseSides) throw new BaseUnavailable('The run has no base.');
      const onBase = withBaselineOf(config, await this.base.counterpart(config));
      const performer = this.performer(config, onBase, await this.baseSides.prepare(onBase, config));
      await performer.agent();
      return performer;
    });
  }

  /** Lets base's agent answer in head's place. If it cannot, the reason is the error of every attempt. */
  async standIn(config: AgentConfig): Promise<void> {
    const failing = (error: unknown): Performer => ({
      side: this.headSide,
      usesProcesses: false,
      agent: () => Promise.reject(error),
    });
    this.onHead.set(config, await this.baseOf(config).catch(failing));
  }

  /** Ends the processes of one agent, or of all. */
  dismiss(config?: AgentConfig): void {
    for (const [owner, agents] of this.opened) {
      if (config && owner !== config) continue;
      for (const agent of agents) agent.close?.();
      this.opened.delete(owner);
    }
  }

  private performer(owner: AgentConfig, { body }: AgentConfig, side: Side): Performer {
    return {
      side,
      usesProcesses: codeIn(body, 'process').length > 0,
      agent: lazy(async () => {
        const agent = await openAgent(body, side, this.traffic, owner.settings.rules.timeout);
        cached(this.opened, owner, () => []).push(agent);
        return agent;
      }),
    };
  }
}
