import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { asText } from '../../common/json.js';
import { clip } from '../../common/text.js';
import { replayCommand } from '../../report/findings.js';
import { formatDelta } from '../../report/numbers.js';
import { type Pill, wordPills } from '../../report/pills.js';
import type { CaseResult } from '../../results/conclusions.js';
import type { SideName } from '../../results/results.js';
import { rulesOf, scoredTurns } from '../../results/results.js';
import type { Assessment } from '../../verdict/assess.js';
import { assessSides, isCounted } from '../../verdict/assess.js';
import type { Archive } from '../archive.js';
import type { CaseInRun, Mark } from '../listing.js';
import { Facts, Heading, Labels, LongText, Notice, type Parent, PillLink, Section } from '../parts/basics.js';
import { MarkIcon } from '../parts/icons.js';
import { linkWith, type Route } from '../route.js';
import { Check } from './answer-parts.js';
import { type AssessedAttempt, type ConversationProps, Turn } from './conversation.js';
import { RunStepper } from './run-stepper.js';

interface CaseViewProps extends Parent, Pick<ConversationProps, 'answerAction'> {
  outcome: CaseInRun;
  archive: Archive;
  route: Route;
  /** In place of the result's own status. */
  mark?: Mark;
  actions?: ComponentChildren;
}

function attemptsOf({ results, result }: CaseInRun): Record<SideName, AssessedAttempt[]> {
  const { head, base } = assessSides(result, rulesOf(results, result));
  const shown = (assessment: Assessment, counts: boolean): AssessedAttempt => ({
    attempt: assessment.attempt,
    turns: scoredTurns(assessment.attempt),
    error: assessment.error,
    assessment: counts ? assessment : undefined,
  });
  return {
    head: head.map((one) => shown(one, isCounted(one))),
    base: base.map((one) => shown(one, one.error === undefined)),
  };
}

/** The pills of the attempt on screen, against the attempt of base beside it. */
function pillsOf(result: CaseResult, head: Assessment, base: Assessment | undefined): Pill[] {
  const figures = (side: Assessment | undefined, name: string): Record<string, number> =>
    Object.fromEntries(
      side?.dimensions.find(({ dimension }) => dimension === name)?.readings.map((one) => [one.direction, one.value]) ??
        [],
    );
  const dimensions = Object.fromEntries(
    head.dimensions.map(({ dimension }) => [
      dimension,
      { ...figures(head, dimension), base: figures(base, dimension) },
    ]),
  );
  return wordPills(head, { ...result, dimensions });
}

function Attempts({
  title,
  attempts,
  chosen,
  param,
}: {
  title: string;
  attempts: AssessedAttempt[];
  chosen?: AssessedAttempt;
  param: 'attempt' | 'base';
}): JSX.Element {
  return (
    <nav class="attempts" aria-label={title}>
      <small>{title}</small>
      {attempts.map((one, index) => (
        <a key={index} href={linkWith({ [param]: String(index + 1) })} aria-current={one === chosen}>
          <MarkIcon mark={one.assessment ? (one.assessment.breaches.length > 0 ? 'failed' : 'passed') : 'error'} />
          {index + 1}
        </a>
      ))}
    </nav>
  );
}

function ParamChips({ params }: { params: [name: string, value: unknown][] }): JSX.Element {
  const [opened, setOpened] = useState<number>();
  const [name, value] = params[opened ?? -1] ?? [];
  return (
    <>
      <div class="row">
        {params.map(
          ([label, given], index) =>
            given !== undefined && (
              <button
                key={index}
                type="button"
                class="chip param"
                aria-expanded={index === opened}
                onClick={() => setOpened(index === opened ? undefined : index)}
              >
                {label} <code>{clip(asText(given), 40)}</code>
              </button>
            ),
        )}
      </div>
      {name !== undefined && <Facts facts={[[name, asText(value)]]} />}
    </>
  );
}

function Overall({ head, base }: { head?: number; base?: number }): JSX.Element | null {
  if (head === undefined) return null;
  return (
    <div class="overall">
      <b>{head.toFixed(1)}</b>
      <small>overall {base !== undefined && formatDelta(head - base)}</small>
    </div>
  );
}

function goToFocus(): void {
  const target = document.querySelector<HTMLElement>('main .focused');
  target?.focus({ preventScroll: true });
  (target?.querySelector('.chip-detail dt, .check-failed') ?? target)?.scrollIntoView({ block: 'center' });
}

export function CaseView({
  outcome,
  archive,
  route,
  mark,
  actions,
  answerAction,
  children,
}: CaseViewProps): JSX.Element {
  const { results, result } = outcome;
  const { focus } = route;
  const [marksChanges, setMarksChanges] = useState(true);
  const attempts = useMemo(() => attemptsOf(outcome), [result]);
  const head = attempts.head[Number(route.attempt) - 1] ?? attempts.head[result.shown ?? 0];
  const base = attempts.base[Number(route.base) - 1] ?? attempts.base[result.baseShown ?? 0];
  const error = head?.error ?? result.error;
  const conversation = { rules: rulesOf(results, result), head, base, focus, marksChanges, answerAction };
  useEffect(() => {
    // Scrolling waits one frame, so that the answers have opened the focused dimension first.
    const frame = requestAnimationFrame(goToFocus);
    return () => cancelAnimationFrame(frame);
  }, [focus]);

  return (
    <div class="page">
      <Heading
        title={result.id}
        mark={mark ?? result.status}
        under={route}
        detail={
          <>
            <Labels result={result} />
            <span>
              {result.file}:{result.line}
            </span>
          </>
        }
      >
        {actions}
      </Heading>
      {children}
      <div class="card scorecard">
        <RunStepper archive={archive} outcome={outcome} />
        <div class="scorecard-body">
          <Overall head={head?.assessment?.overall} base={base?.assessment?.overall} />
          <div class="stack">
            {head?.assessment && (
              <div class="row">
                {pillsOf(result, head.assessment, base?.assessment).map((pill) => (
                  <PillLink
                    key={pill.dimension}
                    pill={pill}
                    href={linkWith({ focus: pill.dimension })}
                    onClick={() => pill.dimension === focus && goToFocus()}
                  />
                ))}
              </div>
            )}
            <ParamChips
              params={[
                ...Object.entries(result.params),
                ['now', result.now],
                ['session', head?.attempt.sessionId],
                ['reused from', head?.attempt.from],
              ]}
            />
          </div>
        </div>
      </div>
      {error && (
        <Notice tone="error">
          <LongText text={error} />
        </Notice>
      )}
      {base?.attempt.error && <Notice tone="info">Base ended in an error: {base.attempt.error}</Notice>}
      {(attempts.head.length > 1 || base) && (
        <div class="row toolbar">
          <Attempts
            title={base ? 'Attempts on head' : 'Attempts'}
            attempts={attempts.head}
            chosen={head}
            param="attempt"
          />
          {base && <Attempts title="Attempts on base" attempts={attempts.base} chosen={base} param="base" />}
          {base && (
            <label class="pushed">
              <input type="checkbox" checked={marksChanges} onChange={() => setMarksChanges(!marksChanges)} /> Mark
              changed words
            </label>
          )}
        </div>
      )}
      <ol class="conversation">
        {result.script.map((script, turn) => (
          <Turn key={turn} turn={turn} script={script} {...conversation} />
        ))}
      </ol>
      {Boolean(head?.attempt.scores.criteria?.length) && (
        <Section title="Criteria for the whole conversation">
          <ul class={`card checks padded${focus === 'criteria' ? ' focused' : ''}`} tabIndex={-1}>
            {head?.attempt.scores.criteria?.map(({ text, passed, reason }, index) => {
              const onBase = base?.attempt.scores.criteria?.[index];
              const what = onBase ? `(base: ${onBase.passed ? 'met' : 'not met'})` : '';
              return <Check key={index} passed={passed} name={text} what={what} why={reason} />;
            })}
          </ul>
        </Section>
      )}
      <p class="replay muted">
        Replay it: <code>{replayCommand(results, result)}</code>
      </p>
    </div>
  );
}
