import { formatCount } from '../common/text.js';
import { caseLine, oneLine } from '../report/terminal.js';
import type { Observer } from '../run/options.js';
import { paint, print } from './console.js';

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
const LINE_PER_CASE_UP_TO = 200;
const LINES_IN_A_LARGE_RUN = 10;
const CLEAR_LINE = '\r\u001B[K';

/** A bar on a terminal, and plain lines anywhere else. Call `end` before printing anything. */
export function showProgress(): Observer & { end(): void } {
  const isInteractive = process.stdout.isTTY && !process.env.CI;
  const counts = { total: 0, done: 0, troubled: 0 };
  let drawn = 0;
  const tally = (): string =>
    `${formatCount(counts.done)} of ${formatCount(counts.total)} cases${counts.troubled > 0 ? `, ${formatCount(counts.troubled)} not passed` : ''}`;

  function draw(): void {
    const filled = Math.round((BAR_WIDTH * counts.done) / Math.max(1, counts.total));
    process.stdout.write(
      `${CLEAR_LINE}${'█'.repeat(filled)}${paint('dim', '░'.repeat(BAR_WIDTH - filled))} ${tally()}`,
    );
    drawn = performance.now();
  }

  return {
    planned({ cases, agents }) {
      counts.total = cases.length;
      for (const { name, reason } of agents.filter(({ ran }) => ran))
        print(paint('dim', oneLine(`Running ${name}: ${reason}`)));
      if (isInteractive) draw();
    },
    preparingBase(command) {
      print(`${isInteractive ? CLEAR_LINE : ''}${paint('dim', oneLine(`Preparing base: ${command}`))}`);
      if (isInteractive) draw();
    },
    finished(result) {
      counts.done++;
      if (result.status === 'failed' || result.status === 'error') counts.troubled++;
      if (isInteractive) {
        if (counts.total <= LINE_PER_CASE_UP_TO || performance.now() - drawn > REDRAW_MS) draw();
      } else if (counts.total <= LINE_PER_CASE_UP_TO) print(caseLine(result, paint));
      else if (counts.done % Math.ceil(counts.total / LINES_IN_A_LARGE_RUN) === 0) print(tally());
    },
    end() {
      process.stdout.write(isInteractive ? `${CLEAR_LINE}\n` : '\n');
    },
  };
}
