import { dirname, join } from 'node:path';
import PQueue from 'p-queue';
import { codeIn, type KindBody } from '../agents/body.js';
import { kindNamed } from '../agents/kinds.js';
import type { Side } from '../agents/open.js';
import { Lender } from '../changes/borrow.js';
import type { Checkout } from '../changes/checkout.js';
import { interpreterOf, pythonPathInto } from '../changes/python-paths.js';
import { Clock } from '../common/clock.js';
import { cached, mapValues } from '../common/collections.js';
import { FatalError } from '../common/errors.js';
import { folderOf, foldersUpFrom } from '../common/paths.js';
import { runShell } from '../common/processes.js';
import { escapeForPattern } from '../common/text.js';
import type { Traffic } from '../model/traffic.js';
import type { AgentConfig } from '../project/project.js';
import { type Base, BaseUnavailable } from './base.js';
import { headSide, type Workspace } from './workspace.js';

const SETUP_SECONDS = 1_800;
const ADVICE = 'Give the agent a "setup" command that installs base\'s own dependencies inside its checkout.';

/** The hooks that may start a service from base's checkout. They need what a process agent needs. */
function serviceHooks({ body, suites }: AgentConfig): { body: Pick<KindBody, 'file' | 'env'>; command: string }[] {
  if (codeIn(body, 'service').length === 0) return [];
  return suites.flatMap(({ file, cases }) => {
    const commands = new Set(cases.flatMap(({ hooks }) => [hooks.beforeSuite ?? [], hooks.beforeAttempt ?? []].flat()));
    return Array.from(commands, (command) => ({ body: { file, env: {} }, command }));
  });
}

/** Makes a checkout of base fit to run an agent in, with none of head's code in reach. */
export class BaseSides {
  private readonly sides = new Map<Checkout, Side>();
  private readonly setups = new Map<string, Promise<void>>();
  private readonly oneAtATime = new PQueue({ concurrency: 1 });

  constructor(
    private readonly workspace: Workspace,
    private readonly base: Base,
    private readonly traffic: Traffic,
  ) {}

  /** Head's `setup` comes first, so that a pull request can add the command that its own deltas need. */
  async prepare(onBase: AgentConfig, onHead: AgentConfig): Promise<Side> {
    const setup = onHead.setup ?? onBase.setup;
    const checkout = await this.base.checkout(setup ? 'setup' : 'plain');
    const side = cached(this.sides, checkout, () => this.sideIn(checkout));
    const processes = codeIn(onBase.body, 'process');
    const hooks = serviceHooks(onHead);
    const commands = [
      ...processes.flatMap((body) =>
        (kindNamed(body.kind).commands?.(body.spec) ?? []).map((command) => ({ body, command })),
      ),
      ...hooks,
    ];

    if (setup) {
      const cwd = join(side.root, onBase.folder);
      await cached(this.setups, `${cwd}\0${setup}`, () => this.oneAtATime.add(() => this.runSetup(setup, cwd, side)));
    } else if (processes.length + hooks.length > 0) {
      const files = [...processes, ...hooks.map(({ body }) => body)].map(({ file }) => file);
      const folders = new Set([...files, ...onBase.files].map(folderOf).flatMap(foldersUpFrom));
      const lender = new Lender(this.workspace.tree, checkout, this.base.changed ?? []);
      const obstacle = lender.lend(
        [...folders],
        commands.map(({ command }) => command),
      );
      if (obstacle)
        throw new BaseUnavailable(`It cannot borrow the installed dependencies, because ${obstacle}. ${ADVICE}`);
    }

    if (!this.workspace.tree.files.some((file) => file.endsWith('.py'))) return side;
    for (const { body, command } of commands) {
      const pathInto = (root: string, from: Side): Promise<string | undefined> => {
        const env = {
          ...from.env,
          ...mapValues(this.traffic.environment.expand(body.env, 'the agent'), from.relocate),
        };
        return pythonPathInto(root, interpreterOf(command), { cwd: join(from.root, dirname(body.file)), env });
      };
      const head = headSide(this.workspace);
      if (setup && (await pathInto(side.root, head)) !== undefined) {
        this.traffic.halt(
          new FatalError(
            `"setup" installed base's code into the Python environment that head uses. Reinstall head's. ${ADVICE}`,
          ),
        );
      }
      const leak = await pathInto(head.root, side);
      if (leak !== undefined)
        throw new BaseUnavailable(
          `Its Python would load head's code from ${leak || "the repository's root"}. ${ADVICE}`,
        );
    }
    return side;
  }

  private sideIn({ root }: Checkout): Side {
    // Installed dependencies stay where they are: they are either borrowed or not used.
    const intoHead = new RegExp(
      `${escapeForPattern(this.workspace.repository.root)}(?=$|[\\\\/:;])(?![^:;]*[\\\\/](node_modules|\\.?venv)($|[\\\\/:;]))`,
      'g',
    );
    const relocate = (value: string): string => value.replace(intoHead, () => root);
    const env = mapValues(this.workspace.environment.variables, (value = '') => relocate(value));
    return { name: 'base', root, env, commits: [this.base.commit], relocate };
  }

  private async runSetup(command: string, cwd: string, { env }: Side): Promise<void> {
    const label = 'Its "setup" command';
    await new Clock(SETUP_SECONDS, label, this.traffic.stop).time((signal) =>
      runShell(command, { cwd, env }, label, signal),
    );
  }
}
