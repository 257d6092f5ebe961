import type { Target } from '../github/event.js';
import type { CommitStatus } from './commit-status.js';
import type { Inputs } from './inputs.js';
import type { Step } from './step.js';

/** What every part of the gate works with. */
export interface Gate {
  step: Step;
  target: Target;
  inputs: Inputs;
  status: CommitStatus;
}
