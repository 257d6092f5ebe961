import type { Agent, Reply } from '../agents/agent.js';
import type { Message } from '../agents/contract.js';
import type { Side } from '../agents/open.js';
import { Clock } from '../common/clock.js';
import { messageOf } from '../common/errors.js';
import type { Case, Turn } from '../config/project.js';
import { withFileCopies } from './file-snapshot.js';
import { HookPair } from './hooks.js';
import { ToolSnapshot } from './tool-snapshot.js';

export interface Setting {
  agent: Agent;
  side: Side;
  /** Head's root, where snapshots are read from. */
  root: string;
  sessionId: string;
  stop: AbortSignal;
}

/** Sends the next turn. `priority` is the number of calls that still depend on it. */
export type Say = (turn: Pick<Turn, 'user' | 'params'>, priority: number) => Promise<Reply>;

/** Prepares a new session with a case's snapshot and hooks, lets `talk` hold the conversation, and clears up. */
export function converse(
  testCase: Omit<Case, 'turns'>,
  setting: Setting,
  talk: (say: Say) => Promise<void>,
): Promise<void> {
  const { agent, side, root, sessionId, stop } = setting;
  const { params, now, settings, snapshot } = testCase;

  async function inSession(files: Record<string, string> | undefined): Promise<void> {
    const clock = new Clock(settings.rules.timeout, 'The agent', stop);
    const tools = new ToolSnapshot(testCase);
    const session = agent.start({ clock, tools, prices: settings.prices });
    const messages: Message[] = [];
    try {
      await talk(async (turn, priority) => {
        messages.push({ role: 'user', content: turn.user });
        const request = {
          input: turn.user,
          messages: [...messages],
          params: turn.params ?? params,
          sessionId,
          now,
          files,
        };
        const reply = await session.reply(request, priority).catch((error) => {
          const missing = tools.explainMissing();
          throw missing && !stop.aborted ? new Error(`${messageOf(error)}\n${missing}`) : error;
        });
        messages.push({ role: 'assistant', content: reply.answer });
        return { ...reply, toolCalls: reply.toolCalls?.map((call) => tools.markMissing(call)) };
      });
    } finally {
      session.end?.();
    }
  }

  return withFileCopies(root, snapshot?.files, async (files) => {
    if (!hasAttemptHooks(testCase)) return inSession(files);
    const hooks = new HookPair('Attempt', testCase, side, {
      GREENROOM_CASE: testCase.id,
      GREENROOM_SESSION_ID: sessionId,
      GREENROOM_PARAMS: JSON.stringify(params),
      GREENROOM_FILES: JSON.stringify(files ?? {}),
      GREENROOM_NOW: now,
    });
    try {
      await hooks.before(stop);
      await inSession(files);
    } catch (error) {
      // The first failure is the one that explains the rest.
      await hooks.after().catch(() => {});
      throw error;
    }
    await hooks.after();
  });
}

export function hasAttemptHooks({ hooks }: Pick<Case, 'hooks'>): boolean {
  return hooks.beforeAttempt !== undefined || hooks.afterAttempt !== undefined;
}
