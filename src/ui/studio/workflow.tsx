import type { JSX } from 'preact';
import { groupBy } from '../../common/collections.js';
import type { AgentView, StepView } from '../../report/html-studio.js';
import { Section } from '../parts/basics.js';
import type { Session } from './session.js';

const STEP = { width: 164, height: 84 };
const END = { width: 76, height: 32 };
const GAP = { x: 48, y: 28 };

interface Box {
  x: number;
  /** The vertical centre of the box. */
  y: number;
  width: number;
  height: number;
}

/** Each step stands one column to the right of the last that it waits for. `steps` are in that order already. */
function layOut(steps: StepView[]): { boxes: Map<string, Box>; start: Box; end: Box; height: number } {
  const depths = new Map<string, number>();
  for (const { name, needs } of steps) depths.set(name, 1 + Math.max(-1, ...needs.map((one) => depths.get(one) ?? 0)));
  const columns = [...groupBy(steps, ({ name }) => depths.get(name)).values()];
  const pitch = STEP.height + GAP.y;
  const height = Math.max(...columns.map(({ length }) => length)) * pitch + GAP.y;
  const left = (column: number): number => END.width + GAP.x + column * (STEP.width + GAP.x);
  const boxes = new Map(
    columns.flatMap((column, x) =>
      column.map(({ name }, y): [string, Box] => [
        name,
        { ...STEP, x: left(x), y: height / 2 + (y - (column.length - 1) / 2) * pitch },
      ]),
    ),
  );
  return {
    boxes,
    height,
    start: { ...END, x: 0, y: height / 2 },
    end: { ...END, x: left(columns.length), y: height / 2 },
  };
}

/** An arrow's SVG path. An arrow that skips a column goes over the top, so that it does not cross a step. */
function arrow(from: Box, to: Box): string {
  const [x1, x2, bend] = [from.x + from.width, to.x - 2, GAP.x / 2];
  const curve = (x: number, y: number, toX: number, toY: number): string =>
    `C${x + bend} ${y} ${toX - bend} ${toY} ${toX} ${toY}`;
  const top = GAP.y / 2;
  const body =
    x2 - x1 > GAP.x
      ? `${curve(x1, from.y, x1 + GAP.x, top)}H${x2 - GAP.x}${curve(x2 - GAP.x, top, x2, to.y)}`
      : curve(x1, from.y, x2, to.y);
  return `M${x1} ${from.y}${body}m-5 -4l5 4l-5 4`;
}

function place({ x, y, width, height }: Box): Record<string, string> {
  return { left: `${x}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` };
}

export function Workflow({ session, agent }: { session: Session; agent: AgentView }): JSX.Element | null {
  if (!agent.workflow) return null;
  const { steps, output } = agent.workflow;
  const { boxes, start, end, height } = layOut(steps);
  const boxOf = (name: string): Box => boxes.get(name) ?? start;
  const arrows = [
    ...steps.flatMap(({ name, needs }) =>
      (needs.length > 0 ? needs.map(boxOf) : [start]).map((from) => arrow(from, boxOf(name))),
    ),
    arrow(boxOf(output), end),
  ];
  const mark = (step: string, marked: boolean): Promise<void> =>
    session.edit({ kind: 'sut', agent: agent.name, revision: agent.revision, step, marked });
  return (
    <Section title="Workflow">
      <div class="card padded scrolls">
        <div class="diagram" style={{ width: `${end.x + end.width}px`, height: `${height}px` }}>
          <svg aria-hidden="true">
            <path d={arrows.join('')} />
          </svg>
          <div class="terminal" style={place(start)}>
            Input
          </div>
          {steps.map(({ name, kind, needs, marked }) => (
            <div
              key={name}
              class={marked ? 'node marked' : 'node'}
              style={place(boxOf(name))}
              title={needs.length > 0 ? `${name}, after ${needs.join(', ')}` : name}
            >
              <b class="clipped">{name}</b>
              <small class="clipped">{kind}</small>
              <label>
                <input
                  type="checkbox"
                  checked={marked}
                  aria-label={`${name} is under test`}
                  onChange={() => mark(name, !marked)}
                />{' '}
                Under test
              </label>
            </div>
          ))}
          <div class="terminal" style={place(end)}>
            Answer
          </div>
        </div>
        <small>
          {steps.some(({ marked }) => marked)
            ? 'Only the steps under test count for tokens, cost and time.'
            : 'No step is marked as the system under test, so all of them count for tokens, cost and time.'}
        </small>
      </div>
    </Section>
  );
}
