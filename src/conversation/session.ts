import type { Agent } from '../agents/agent.js';
import type { Message } from '../agents/contract.js';
import { Clock } from '../common/clock.js';
import { messageOf } from '../common/errors.js';
import { LIMITS, mebibytes } from '../common/limits.js';
import type { Case } from '../config/project.js';
import type { Transcript } from '../results/transcript.js';
import { ToolSnapshot } from './tool-snapshot.js';
import type { User } from './user.js';

/** A conversation as far as it has come. It is filled in turn by turn, so that an error loses nothing that was said. */
export type Progress = Pick<Transcript, 'sessionId' | 'turns' | 'unanswered'>;

export interface SessionOptions {
  agent: Agent;
  user: User;
  /** The paths of this attempt's copies of the snapshot's files. */
  files: Record<string, string> | undefined;
  stop: AbortSignal;
  /** Is told the size of each reply. */
  grew(bytes: number): void;
}

/** Lets a user and an agent take turns until the user has no more to say. */
export async function takeTurns(
  testCase: Case,
  progress: Progress,
  { agent, user, files, stop, grew }: SessionOptions,
): Promise<void> {
  const { params, now, settings } = testCase;
  const { sessionId, turns } = progress;
  const clock = new Clock(settings.rules.timeout, 'The agent', stop);
  const tools = new ToolSnapshot(testCase);
  const session = agent.start({ clock, tools, prices: settings.prices });
  const messages: Message[] = [];
  let size = 0;
  try {
    for (let message = await user(turns); message; message = await user(turns)) {
      const input = message.text;
      progress.unanswered = input;
      messages.push({ role: 'user', content: input });
      const request = { input, messages: [...messages], params: message.params ?? params, sessionId, now, files };
      const reply = await session.reply(request, message.turnsLeft).catch((error) => {
        const missing = tools.explainMissing();
        throw missing && !stop.aborted ? new Error(`${messageOf(error)}\n${missing}`) : error;
      });
      messages.push({ role: 'assistant', content: reply.answer });
      turns.push({ user: input, ...reply, toolCalls: reply.toolCalls?.map((call) => tools.withSource(call)) });
      progress.unanswered = undefined;
      const bytes = Buffer.byteLength(JSON.stringify(reply));
      size += bytes;
      grew(bytes);
      if (size > LIMITS.conversationBytes)
        throw new Error(
          `The conversation is larger than the limit of ${mebibytes(LIMITS.conversationBytes)}. Have the agent send less.`,
        );
    }
  } finally {
    session.end?.();
  }
}
