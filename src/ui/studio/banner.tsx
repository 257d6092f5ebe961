import type { JSX } from 'preact';
import { formatCount, listSome } from '../../common/text.js';
import { suiteKey } from '../../results/results.js';
import { Button, Notice } from '../parts/basics.js';
import { Icon } from '../parts/icons.js';
import { linkTo } from '../route.js';
import type { Session } from './session.js';

/** Shows problems above the page. Runs and messages float over a corner, so that they never shift the layout. */
export function Banner({ session }: { session: Session }): JSX.Element {
  const { project, board, message, outage } = session;
  const problems = project?.problems.map(({ file, line, message }) => `${file}:${line}: ${message}`) ?? [];
  return (
    <>
      {(outage || problems.length > 0) && (
        <div class="problems" role="alert">
          <Notice tone="error">
            {outage?.message ?? ['Nothing can run until this is corrected:', ...problems].join('\n')}
          </Notice>
        </div>
      )}
      <div class="toasts" role="status">
        {Array.from(board.live, ([id, { outline, total, waiting }]) => (
          <div key={id} class="card toast">
            <Icon name="running" />
            <div class="stack">
              <span class="clipped">
                {listSome(
                  outline.suites.map(({ agent, name }) => suiteKey(agent, name)),
                  2,
                )}
              </span>
              <progress max={total} value={total - waiting.size} />
            </div>
            <small aria-live="off">
              {formatCount(total - waiting.size)} of {formatCount(total)}
            </small>
            <Button icon="stop" onClick={() => session.stop(id)}>
              Stop
            </Button>
          </div>
        ))}
        {session.pending > 0 && (
          <div class="card toast pending">
            <Icon name="running" /> Working…
          </div>
        )}
        {message && (
          <div class="card toast">
            <Icon name={message.tone} />
            <div class="text">
              {message.text}{' '}
              {message.run && (
                <a class="link" href={linkTo({ run: message.run })}>
                  Open the batch
                </a>
              )}
            </div>
            <Button icon="red" label="Dismiss" onClick={() => session.say(undefined)} />
          </div>
        )}
      </div>
    </>
  );
}
