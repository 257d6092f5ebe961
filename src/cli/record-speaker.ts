import { createInterface, type Interface } from 'node:readline';
import type { Exchange } from '../authoring/record/conversation.js';
import type { Move, Speaker } from '../authoring/record/new-case.js';
import { UsageError } from '../common/errors.js';
import { clip } from '../common/text.js';
import type { Case } from '../config/project.js';
import { describeCall } from '../report/findings.js';
import { logSafe } from '../report/plain-text.js';
import { complain, paint, print, say } from './console.js';

const LONGEST_CALL = 200;
export const TALK_COMMANDS = `  /fix TEXT   correct the last answer
  /skip       keep the last turn, but do not score its answer
  /save       save the case (or Ctrl-D)
  /quit       leave without saving (or Ctrl-C)
End a line with \\ to go on in the next. Begin with // to send a slash.`;

/** Takes the user's side of a conversation from a terminal or a pipe. */
export class TerminalSpeaker implements Speaker {
  private readonly isInteractive = Boolean(process.stdin.isTTY);
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;
  private isClosed = false;

  constructor(
    private readonly signal: AbortSignal,
    private readonly mask: (text: string) => string,
  ) {
    const output = this.isInteractive ? process.stdout : undefined;
    this.reader = createInterface({ input: process.stdin, output, crlfDelay: Number.POSITIVE_INFINITY, signal });
    // In a terminal, readline captures Ctrl-C, so the signal is passed on to the process.
    this.reader.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'));
    this.reader.on('close', () => {
      this.isClosed = true;
    });
    this.lines = this.reader[Symbol.asyncIterator]();
  }

  begin({ agent, now }: Case): void {
    say(`Talking to ${agent}, with the date pinned to ${now}. Its tools run live.`);
    if (this.isInteractive) print(paint('dim', TALK_COMMANDS));
  }

  async next(hasAnswer: boolean): Promise<Move> {
    for (;;) {
      const text = await this.read('you> ');
      if (this.signal.aborted) return 'discard';
      if (text === undefined) return 'save';
      if (text === '') continue;
      if (!this.isInteractive) say(`you> ${this.mask(text)}`);
      const [, command, rest = ''] = /^\/([a-z]+)(?:\s+(.*))?$/s.exec(text) ?? [];
      if (!command) return { say: text.replace(/^\/\//, '/') };
      if (command === 'save') return 'save';
      if (command === 'quit') return 'discard';
      if (hasAnswer && command === 'skip') return { correct: undefined };
      if (hasAnswer && command === 'fix' && rest) return { correct: rest };
      const advice = `/${command} cannot be used here. These can:\n${TALK_COMMANDS}`;
      // Piped input stops here, because continuing could save an answer that the script meant to correct.
      if (!this.isInteractive) throw new UsageError(advice);
      complain(advice);
    }
  }

  hear({ calls, answer }: Exchange): void {
    for (const call of calls) print(paint('dim', logSafe(`  ${clip(describeCall(call), LONGEST_CALL)}`)));
    say(`agent> ${answer}`);
  }

  async keepsAfter(failure: string): Promise<boolean> {
    if (!this.isInteractive) return false;
    complain(failure);
    const reply = await this.read('Save the turns before this one? [Y/n] ');
    return !this.signal.aborted && !/^n/i.test(reply ?? '');
  }

  close(): void {
    this.reader.close();
    process.stdin.destroy();
  }

  /** Undefined at the end of the input. */
  private async read(prompt: string): Promise<string | undefined> {
    if (!this.isClosed) {
      this.reader.setPrompt(prompt);
      this.reader.prompt();
    }
    const { done, value } = await this.lines.next();
    if (done) {
      if (this.isInteractive) print('');
      return undefined;
    }
    const line = value.trim();
    return line.endsWith('\\') ? `${line.slice(0, -1).trimEnd()}\n${(await this.read('...> ')) ?? ''}` : line;
  }
}
