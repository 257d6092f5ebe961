import type { JSX } from 'preact';
import { asText, parseJson } from '../../common/json.js';
import { clip, formatCount } from '../../common/text.js';
import { describeCall } from '../../report/findings.js';
import { formatDuration } from '../../report/numbers.js';
import { amountOf } from '../../results/measures.js';
import type { AssertionResult } from '../../results/scores.js';
import type { StepResult, ToolCall } from '../../results/transcript.js';
import { Facts, Fold, LongText } from '../parts/basics.js';
import { Icon } from '../parts/icons.js';

const SOURCES = {
  snapshot: 'snapshot',
  live: 'live',
  bypassed: 'live, despite the snapshot',
  missing: 'not in the snapshot',
};

function json(value: unknown): JSX.Element | undefined {
  if (value === undefined) return undefined;
  const parsed = typeof value === 'string' ? parseJson(value) : value;
  return (
    <div class="code">
      <LongText text={parsed instanceof Object ? JSON.stringify(parsed, null, 2) : asText(value)} />
    </div>
  );
}

export function Check({
  passed,
  name,
  what,
  why,
}: {
  /** Undefined when it could not be checked. */
  passed: boolean | undefined;
  name: string;
  what: string;
  why?: string;
}): JSX.Element {
  return (
    <li class={passed === false ? 'check check-failed' : 'check'}>
      {passed === undefined ? (
        <Icon name="error" label="Not checked" />
      ) : (
        <Icon name={passed ? 'green' : 'red'} label={passed ? 'Holds' : 'Does not hold'} />
      )}
      <div>
        <span class="text">
          <b>{name}</b> {what}
        </span>
        {why && (
          <div class="muted">
            <LongText text={why} />
          </div>
        )}
      </div>
    </li>
  );
}

export function Assertions({ assertions }: { assertions: AssertionResult[] }): JSX.Element {
  return (
    <ul class="answer-part checks" aria-label="Assertions">
      {assertions.map(({ type, expected, found, passed, weight, step, path, final }, index) => {
        const remarks = [step && `step ${step}`, path, weight !== 1 && `weight ${weight}`, final && 'final'].filter(
          Boolean,
        );
        const what = `${expected}${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}`;
        return (
          <Check
            key={index}
            passed={passed}
            name={type}
            what={what}
            why={passed && type !== 'rubric' ? undefined : found}
          />
        );
      })}
    </ul>
  );
}

export function ToolCalls({ calls }: { calls: ToolCall[] }): JSX.Element {
  return (
    <div class="answer-part calls">
      {calls.map((call, index) => (
        <Fold
          key={index}
          summary={
            <>
              <code class="clipped">
                <b>{call.name}</b> {clip(asText(call.arguments ?? {}), 160)}
              </code>
              {call.source && <span class={`tag tag-${call.source}`}>{SOURCES[call.source]}</span>}
              {call.error !== undefined && call.source !== 'missing' && <span class="tag tag-error">error</span>}
            </>
          }
        >
          <Facts
            facts={[
              ['Arguments', json(call.arguments)],
              ['Result', json(call.result)],
              ['Error', call.error],
              ['Nearest recorded', call.nearest && describeCall(call.nearest)],
            ]}
          />
        </Fold>
      ))}
    </div>
  );
}

export function Steps({ steps }: { steps: StepResult[] }): JSX.Element {
  return (
    <div class="answer-part calls">
      {steps.map((step) => {
        const tokens = amountOf(step, 'tokens');
        return (
          <Fold
            key={step.name}
            summary={
              <>
                <span class="clipped">
                  Step <b>{step.name}</b> <span class="muted">{clip(step.answer, 160)}</span>
                </span>
                {step.sut && steps.some(({ sut }) => !sut) && <span class="tag tag-fixed">under test</span>}
              </>
            }
          >
            <Facts
              facts={[
                ['Input', step.input],
                ['Answer', step.answer],
                ['Took', `${formatDuration(step.ms)}${tokens === undefined ? '' : `, ${formatCount(tokens)} tokens`}`],
              ]}
            />
          </Fold>
        );
      })}
    </div>
  );
}
