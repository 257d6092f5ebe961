import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { mapValues } from 'es-toolkit';
import PQueue from 'p-queue';
import { placeOf, type Side } from '../agents/open.js';
import { pythonIn, usingPython } from '../agents/python-environment.js';
import type { Checkout } from '../changes/checkout.js';
import type { Footprint } from '../changes/footprint.js';
import { headSide, type Workspace } from '../changes/workspace.js';
import { Clock } from '../common/clock.js';
import { cached } from '../common/collections.js';
import { FatalError, messageOf } from '../common/errors.js';
import type { Variables } from '../common/processes.js';
import { runShell } from '../common/processes.js';
import { listSome } from '../common/text.js';
import type { AgentConfig } from '../config/project.js';
import type { Traffic } from '../model/traffic.js';
import { AgentCode } from './agent-code.js';
import { type Base, BaseUnavailable } from './base.js';
import { SharedDependencies } from './dependencies.js';
import {
  type Build,
  buildsFor,
  installSteps,
  installVariables,
  managersFor,
  SETUP_ADVICE,
  type SetupStep,
} from './install.js';
import { programsOf } from './programs.js';
import { pathRelocator } from './relocate.js';
import { copyEnvFiles, missingFromBase } from './untracked.js';

const SETUP_SECONDS = 1_800;
const FILE_ADVICE = 'Have "setup" make it, or list it with "!" under "watch" if the agent works without it.';

export interface PreparedBase {
  side: Side;
  /** Why a failure on this side may not be the agent's own. */
  doubt?: string;
  /** Whether preparing it again, with `build`, may remove that doubt. */
  canBuild: boolean;
}

interface Prepared extends Omit<PreparedBase, 'doubt'> {
  /** The Python packages that it still lacks. */
  packages: string[];
  buildFailure?: string;
}

export interface BaseRequest {
  onBase: AgentConfig;
  onHead: AgentConfig;
  footprint: Footprint;
  build: boolean;
}

/** Makes a checkout of base fit to run an agent in, with none of head's code in reach. */
export class BaseSides {
  private readonly sides = new Map<Checkout, Promise<Side>>();
  private readonly stepsRun = new Map<string, Promise<void>>();
  private readonly oneAtATime = new PQueue({ concurrency: 1 });

  constructor(
    private readonly workspace: Workspace,
    private readonly base: Base,
    private readonly traffic: Traffic,
    private readonly announce?: (command: string) => void,
  ) {}

  async prepare({ onBase, onHead, footprint, build }: BaseRequest): Promise<PreparedBase> {
    const { tree } = this.workspace;
    const { changed = [] } = this.base;
    const plain = await this.base.checkout();
    const programs = programsOf(onBase, onHead);
    const shared = new SharedDependencies(tree, changed, programs, onBase);
    const namesBuiltFile = onBase.files.some((file) => !existsSync(join(plain.root, file)));
    const code = new AgentCode(plain, footprint);
    const missing = programs.length > 0 || namesBuiltFile ? missingFromBase(tree, plain, changed, footprint, code) : [];

    // Head's `setup` comes first, so that a pull request can add the command that its own deltas need.
    const setup = onHead.setup ?? onBase.setup;
    const { side, canBuild, buildFailure, packages } = setup
      ? await this.bySetup({ purpose: 'setup', folder: onBase.folder, command: setup }, shared, code)
      : await this.byItself(plain, shared, code, buildsFor(missing, plain), build || namesBuiltFile);

    const files = missing.filter((path) => plain.pointers.includes(path) || !existsSync(join(side.root, path)));
    const doubtOver = (lacks: string[], advice: string): string | undefined =>
      lacks.length > 0 ? `Base lacks ${listSome(lacks)}, so its failure excuses nothing. ${advice}` : undefined;
    return {
      side,
      canBuild,
      doubt:
        this.base.variableDoubt(onBase) ??
        doubtOver(packages, SETUP_ADVICE) ??
        doubtOver(files, buildFailure ?? FILE_ADVICE),
    };
  }

  private async bySetup(step: SetupStep, shared: SharedDependencies, code: AgentCode): Promise<Prepared> {
    const head = headSide(this.workspace);
    const side = await this.sideIn(await this.base.checkout('setup'), []);
    const before = JSON.stringify(await shared.pythonOn(head));
    await this.runOnce(step, side);
    if (JSON.stringify(await shared.pythonOn(head)) !== before) {
      const message = `"setup" changed the Python environment that head uses. Reinstall head's.`;
      this.traffic.halt(new FatalError(`${message} ${SETUP_ADVICE}`));
    }
    await this.refuseLeak(shared, side);
    const stale = shared.changeWithoutEnvironment(side.root);
    const packages = stale ? [`the packages of its own ${stale}`] : await shared.packagesLacking(side, head, code);
    return { side, canBuild: false, packages };
  }

  /** Shares head's dependencies where it can, and otherwise installs from base's own lock files. */
  private async byItself(
    plain: Checkout,
    shared: SharedDependencies,
    code: AgentCode,
    builds: Build[],
    mustBuild: boolean,
  ): Promise<Prepared> {
    const { tree, environment } = this.workspace;
    shared.linkInto(plain);
    const borrowing = await this.sideIn(plain, []);
    const obstacles = await shared.obstacles(borrowing);
    const managers = managersFor(obstacles, plain);
    // A build may write into node_modules, so it never runs on borrowed ones. After an install, it costs little more.
    const wanted = mustBuild || managers.some(({ language }) => language === 'node') ? builds : [];
    const canBuild = wanted.length < builds.length;
    const all = [...managers, ...wanted.map(({ manager }) => manager)];
    if (all.length === 0) return { side: borrowing, canBuild, packages: [] };

    const installs = (
      await Promise.all(all.map((one) => installSteps(one, tree, plain, environment.variables)))
    ).flat();
    const steps = [...installs, ...wanted.map(({ step }) => step)];
    const checkout = await this.base.checkout(JSON.stringify(steps));
    const side = await this.sideIn(checkout, installs);
    for (const step of installs) {
      await this.runOnce(step, side).catch((error) => {
        const why = obstacles[0]?.reason ?? 'it must be built';
        throw new BaseUnavailable(`It needs its own dependencies, because ${why}. ${SETUP_ADVICE} ${messageOf(error)}`);
      });
    }
    // Base can often work without its build, so that need not succeed.
    const failures: (string | undefined)[] = [];
    for (const { step } of wanted) failures.push(await this.runOnce(step, side).then(() => undefined, messageOf));
    shared.linkInto(checkout, installs);
    await this.refuseLeak(shared, side);
    const lacking = (): Promise<string[]> => shared.packagesLacking(side, headSide(this.workspace), code);
    let packages = await lacking();
    const sync = installs.find(({ command }) => command.startsWith('uv '));
    if (sync && packages.length > 0) {
      // Extras can conflict. The packages are then still lacking, which is reported.
      await this.runOnce({ ...sync, command: `${sync.command} --all-extras` }, side).catch(() => {});
      packages = await lacking();
    }
    return { side, canBuild, packages, buildFailure: failures.find(Boolean) };
  }

  private async refuseLeak(shared: SharedDependencies, side: Side): Promise<void> {
    const leak = await shared.pythonLeak(side);
    if (leak) throw new BaseUnavailable(`It cannot be run, because ${leak.reason}. ${SETUP_ADVICE}`);
  }

  private sideIn(checkout: Checkout, steps: SetupStep[]): Promise<Side> {
    return cached(this.sides, checkout, async (): Promise<Side> => {
      const { root } = checkout;
      const { tree } = this.workspace;
      const relocatePaths = pathRelocator(tree.root, root);
      copyEnvFiles(tree.untracked, tree.root, root, relocatePaths);
      // Of several, the environment nearest to the agent comes first, and is the one that a command finds.
      const own = steps.find(({ environment }) => environment)?.environment;
      const relocate = (variables: Variables): Variables => {
        const relocated = mapValues(variables, (value) => value && relocatePaths(value));
        return own ? usingPython(pythonIn(join(root, own)), relocated) : relocated;
      };
      const environment = await this.base.environment();
      return { name: 'base', root, pythonRoots: [root, tree.root], environment, commits: [this.base.commit], relocate };
    });
  }

  private runOnce(step: SetupStep, side: Side): Promise<void> {
    const key = JSON.stringify([side.root, step.folder, step.command]);
    return cached(this.stepsRun, key, () => this.oneAtATime.add(() => this.run(step, side)));
  }

  private async run(step: SetupStep, side: Side): Promise<void> {
    const { purpose, folder, command, environment } = step;
    const place = placeOf(side, folder);
    if (purpose === 'install') place.env = installVariables(step, side.root, place.env);
    if (environment) place.env = usingPython(pythonIn(join(side.root, environment)), place.env);
    const label = purpose === 'setup' ? 'Its "setup" command' : `"${command}"`;
    this.announce?.(side.environment.mask(command));
    await new Clock(SETUP_SECONDS, label, this.traffic.stop).time((signal) => runShell(command, place, label, signal));
  }
}
