import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isDeviation } from '../../results/measures.js';
import { LongText, type Parent } from '../parts/basics.js';
import { LevelIcon } from '../parts/icons.js';
import { Assertions, Steps, ToolCalls } from './answer-parts.js';
import { type AnswerContext, chipsOf } from './chips.js';
import { type Changes, MarkedText } from './word-diff.js';

interface AnswerProps extends Parent {
  context: AnswerContext;
  side: 'head' | 'base';
  title: string;
  changes?: Changes;
  /** The dimension of the pill that the user clicked to get here. */
  focus?: string;
}

/** One answer, with its steps, tool calls, scores and assertions. `children` are shown beside the title. */
export function Answer({ context, side, title, changes, focus, children }: AnswerProps): JSX.Element {
  const { answer, toolCalls = [], steps, assertions = [] } = context.result;
  const [opened, setOpened] = useState(focus);
  useEffect(() => setOpened(focus), [focus]);
  const chips = chipsOf(context);
  const detail = chips.find(({ dimension }) => dimension === opened)?.detail;
  return (
    <article
      class={`card answer answer-${side}${focus ? ' focused' : ''}`}
      aria-label={`${title}, turn ${context.turn + 1}`}
      tabIndex={-1}
    >
      <header>
        <h3>{title}</h3>
        {children}
      </header>
      {steps && <Steps steps={steps} />}
      {toolCalls.length > 0 && <ToolCalls calls={toolCalls} />}
      <div class="answer-text">
        {changes ? <MarkedText changes={changes} side={side} /> : <LongText text={answer} />}
      </div>
      <div class="answer-part row">
        {chips.map(({ dimension, level, figure }) => (
          <button
            key={dimension}
            type="button"
            class={`chip level-${level}${isDeviation(dimension) ? ' badge' : ''}`}
            aria-expanded={dimension === opened}
            onClick={() => setOpened(dimension === opened ? undefined : dimension)}
          >
            <LevelIcon level={level} />
            {dimension} <b>{figure}</b>
          </button>
        ))}
      </div>
      {detail && <div class="answer-part chip-detail">{detail}</div>}
      {assertions.length > 0 && <Assertions assertions={assertions} />}
    </article>
  );
}
