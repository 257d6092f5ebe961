import { formatCount, plural } from '../common/text.js';
import { oneLine } from '../report/terminal.js';
import type { Observer } from '../run/options.js';
import type { Step } from './step.js';

const LINES = 10;

export function logProgress(step: Step): Observer {
  let total = 0;
  let done = 0;
  return {
    planned({ cases, agents }) {
      total = cases.length;
      for (const agent of agents) if (agent.ran) step.log(oneLine(`Running ${agent.name}: ${agent.reason}`));
    },
    preparingBase: (command) => step.log(oneLine(`Preparing base: ${command}`)),
    finished() {
      if (++done % Math.ceil(total / LINES) === 0) step.log(`${formatCount(done)} of ${plural(total, 'case')}`);
    },
  };
}
