import type { Attempt, Threshold } from '../results/evidence.js';
import type { Standard } from './dimensions.js';

/** A threshold on something that the agent does not report can be neither met nor breached. */
function missingMeasure({ turns }: Attempt, { script, rules: { thresholds } }: Standard): string | undefined {
  const isGated = (threshold: Threshold | undefined, byDefault: boolean): boolean =>
    threshold ? Object.keys(threshold).length > 0 : byDefault;
  if (
    turns.some(({ usage }, turn) => !usage && isGated(thresholds.tokens, script[turn]?.baseline?.tokens !== undefined))
  )
    return 'The tokens threshold needs the agent\'s usage, and it reported none. Reply with { answer, usage }, or set "tokens: {}" under thresholds.';
  if (isGated(thresholds.cost, false) && turns.some(({ cost }) => cost === undefined))
    return 'The cost threshold needs the agent\'s cost, which is unknown. Add its model under "prices", and have it report its usage and model.';
  return undefined;
}

function bypassedSnapshot({ turns }: Attempt): string | undefined {
  const call = turns.flatMap(({ toolCalls = [] }) => toolCalls).find(({ source }) => source === 'bypassed');
  return (
    call &&
    `The agent ran ${call.name} live, although this case has a snapshot: it reported a result that is not recorded. Have it get each result through "tool", "toolUrl" or "snapshot", or list the tool under "snapshot.live".`
  );
}

/** Why an attempt cannot count as a pass. `hasFailed` is whether it breached anything. */
export function attemptError(attempt: Attempt, standard: Standard, hasFailed: boolean): string | undefined {
  const error = attempt.error ?? missingMeasure(attempt, standard) ?? bypassedSnapshot(attempt) ?? attempt.scores.error;
  if (attempt.doubt === undefined || (error === undefined && !hasFailed)) return error;
  return [attempt.doubt, error].filter(Boolean).join('\n');
}
