import { once } from 'es-toolkit';
import type { Agent } from '../agents/agent.js';
import type { Implementation } from '../agents/implementation.js';
import { processesIn } from '../agents/implementation.js';
import { openAgent } from '../agents/open.js';
import type { Base } from '../base/base.js';
import { BaseSides } from '../base/sides.js';
import type { Workspace } from '../changes/workspace.js';
import { headSide } from '../changes/workspace.js';
import { cached } from '../common/collections.js';
import { messageOf } from '../common/errors.js';
import type { AgentConfig } from '../config/project.js';
import type { PreparedAgent } from '../conversation/conversations.js';
import type { Traffic } from '../model/traffic.js';
import type { Observer } from './options.js';
import type { PreparedRun } from './prepare.js';

const LONGEST_REASON = 1_000;

export interface VariantAgent extends PreparedAgent {
  /** Whether building the checkout may remove `doubt`. */
  canBuild?: boolean;
}

type Located = Pick<VariantAgent, 'side' | 'doubt' | 'canBuild'> & Pick<AgentConfig, 'implementation'>;

/**
 * One named version of a project's agents: the working tree, base, or a git ref under comparison. Agents open when
 * first needed.
 */
export class Variant {
  /** Why an agent of this variant could not be had, by its name. */
  readonly unavailable = new Map<string, string>();
  private readonly prepared = new Map<AgentConfig, Promise<VariantAgent>>();
  private readonly built = new Map<AgentConfig, Promise<VariantAgent>>();
  private readonly opened = new Map<AgentConfig, Agent[]>();

  /** `locate` finds this variant's version of one of the working tree's agents. */
  constructor(
    readonly name: string,
    private readonly traffic: Traffic,
    private readonly locate: (config: AgentConfig, build: boolean) => Promise<Located>,
  ) {}

  /** Rejects when the agent cannot be had. A checkout is not built until `builtAgent` has asked for that. */
  agent(config: AgentConfig): Promise<VariantAgent> {
    return this.built.get(config) ?? cached(this.prepared, config, () => this.prepare(config, false));
  }

  builtAgent(config: AgentConfig): Promise<VariantAgent> {
    return cached(this.built, config, () => this.prepare(config, true));
  }

  /** Ends the processes of one agent, or of all. It would be opened again if it were asked for. */
  close(config?: AgentConfig): void {
    for (const owner of config ? [config] : [...this.opened.keys()]) {
      for (const agent of this.opened.get(owner) ?? []) agent.close?.();
      for (const cache of [this.opened, this.prepared, this.built]) cache.delete(owner);
    }
  }

  private async prepare(config: AgentConfig, build: boolean): Promise<VariantAgent> {
    const excerpt = (text: string): string => this.traffic.environment.excerpt(text, LONGEST_REASON);
    try {
      const { implementation, side, doubt, canBuild } = await this.locate(config, build);
      const open = once(async () => {
        const agent = await openAgent(implementation, side, this.traffic, config.settings.rules.timeout);
        cached(this.opened, config, () => []).push(agent);
        return agent;
      });
      // Head's agent may need its suite's hook to open. One in another checkout may only be waiting for its build.
      if (side.name === 'base' && !canBuild) await open();
      return {
        side,
        doubt: doubt && excerpt(doubt),
        canBuild,
        open,
        usesProcesses: processesIn(implementation).length > 0,
      };
    } catch (error) {
      this.unavailable.set(config.name, excerpt(messageOf(error)));
      throw error;
    }
  }
}

export function workingTreeVariant(workspace: Workspace, traffic: Traffic, commitUnderTest?: string): Variant {
  const side = headSide(workspace, commitUnderTest);
  return new Variant('head', traffic, async ({ implementation }) => ({ implementation, side }));
}

/** Base's address is taken from head's settings, since a pull request may be the first to give one. */
function withBaseUrlOf(head: Implementation, onBase: Implementation): Implementation {
  if (head.kind === 'steps' || onBase.kind === 'steps' || !head.service || !onBase.service) return onBase;
  return { ...onBase, service: { ...onBase.service, baseUrl: head.service.baseUrl } };
}

/** The run's variants: the one under test, and the one that it is compared with. */
export function variantsOf(
  { plan, outline }: PreparedRun,
  traffic: Traffic,
  observer?: Observer,
): { head: Variant; base?: Variant } {
  const { workspace, footprints, base, agentsAt } = plan;
  function locatorAt(commit: Base): (config: AgentConfig, build: boolean) => Promise<Located> {
    const sides = new BaseSides(workspace, commit, traffic, observer?.preparingBase);
    return async (onHead, build) => {
      const onBase = await commit.counterpart(onHead);
      const prepared = await sides.prepare({ onBase, onHead, footprint: await footprints.of(onHead), build });
      return { ...prepared, implementation: withBaseUrlOf(onHead.implementation, onBase.implementation) };
    };
  }
  if (agentsAt) {
    const locate = locatorAt(agentsAt);
    // A ref under comparison excuses nothing, so its failures stand even where it may lack a file.
    return {
      head: new Variant(agentsAt.ref, traffic, async (config) => ({
        ...(await locate(config, true)),
        doubt: undefined,
      })),
    };
  }
  return {
    head: workingTreeVariant(workspace, traffic, outline.run.commit),
    base: base && new Variant('base', traffic, locatorAt(base)),
  };
}
