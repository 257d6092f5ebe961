import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeCall } from '../../report/findings.js';
import type { Attempt, Rules, ScriptTurn } from '../../results/evidence.js';
import type { ScoredTurn } from '../../results/results.js';
import type { Assessment } from '../../verdict/assess.js';
import { Facts, LongText, type Parent } from '../parts/basics.js';
import { Answer } from './answer.js';
import { breachedOn } from './chips.js';
import { wordChanges } from './word-diff.js';

/** An attempt, assessed unless an error left it without a result. */
export interface AssessedAttempt {
  attempt: Attempt;
  turns: ScoredTurn[];
  error?: string;
  assessment?: Assessment;
}

export interface ConversationProps {
  rules: Rules;
  head?: AssessedAttempt;
  base?: AssessedAttempt;
  focus?: string;
  marksChanges: boolean;
  /** What the studio offers beside an answer. */
  answerAction?(turn: number, answer: string): ComponentChildren;
}

export function Question({ turn, script, children }: Parent & { turn: number; script: ScriptTurn }): JSX.Element {
  return (
    <li class="turn">
      <div class="question">
        <h3>User · turn {turn + 1}</h3>
        <LongText text={script.user} />
      </div>
      {children}
    </li>
  );
}

export function Unanswered({ script, note }: { script: ScriptTurn; note: string }): JSX.Element {
  return (
    <div class="card unanswered">
      <p class="muted">{note}</p>
      <Facts facts={[['Expected', script.expected]]} />
    </div>
  );
}

/** The dimension to open on this turn. A red pill opens the turns that breached it; others open every scored turn. */
function focusOn({ head, focus }: ConversationProps, turn: number): string | undefined {
  const { assessment } = head ?? {};
  if (!focus || !assessment || focus === 'criteria') return undefined;
  if (assessment.breaches.some(({ dimension }) => dimension === focus))
    return breachedOn({ assessment, turn }, focus) ? focus : undefined;
  const pill = assessment.dimensions.find(({ dimension }) => dimension === focus);
  return pill && pill.kind !== 'deviation' && pill.byTurn[turn] === undefined ? undefined : focus;
}

export function Turn(props: ConversationProps & { turn: number; script: ScriptTurn }): JSX.Element {
  const { turn, script, rules, head, base, marksChanges, answerAction } = props;
  const [onHead, onBase] = [head?.turns[turn], base?.turns[turn]];
  const isSame = onHead?.answer === onBase?.answer;
  const [headCalls, baseCalls] = [onHead, onBase].map((one) => one?.toolCalls?.map(describeCall).join());
  const sameness = `the same answer${headCalls === baseCalls ? '' : ', with other tool calls'}`;
  const changes = useMemo(
    () => (marksChanges && onHead && onBase && !isSame ? wordChanges(onBase.answer, onHead.answer) : undefined),
    [onHead, onBase, marksChanges],
  );
  const focus = focusOn(props, turn);
  const shared = { turn, script, rules };
  return (
    <Question turn={turn} script={script}>
      <div class={base ? 'answers paired' : 'answers'}>
        {onHead ? (
          <Answer
            side="head"
            title={base ? 'Head' : 'Agent'}
            context={{ ...shared, result: onHead, assessment: head?.assessment }}
            changes={changes}
            focus={focus}
          >
            {answerAction?.(turn, onHead.answer)}
          </Answer>
        ) : (
          <Unanswered script={script} note="Not answered." />
        )}
        {onBase && (
          <Answer
            side="base"
            title="Base"
            context={{ ...shared, result: onBase, assessment: base?.assessment }}
            changes={changes}
            focus={focus}
          >
            <small>{isSame ? sameness : marksChanges && onHead && !changes && 'too different to mark'}</small>
          </Answer>
        )}
      </div>
    </Question>
  );
}
