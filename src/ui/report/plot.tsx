import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';

// A canvas does not follow the theme, so these colours are legible on both light and dark.
const COLOURS = ['#1f9d63', '#3b82f6', '#d97706', '#a862ea', '#e0528b', '#0e9fb0'];
const DASHES = [[], [9, 4], [2, 4]];
const AXIS = { stroke: '#7d8782', font: '12px sans-serif', ticks: { show: false } };
const GRID = { stroke: '#7d878228', width: 1 };
const HEIGHT = 200;

export interface PlotProps {
  title: string;
  /** When each run started. Runs are spaced evenly, since they come in bursts. */
  times: string[];
  series: [name: string, values: (number | null)[]][];
  format(value: number): string;
  range?: [number, number];
}

function optionsOf({ times, series, format, range }: PlotProps, width: number): uPlot.Options {
  const timeAt = (index: number): string => times[index]?.slice(5, 16).replace('T', ' ') ?? '';
  const last = times.length - 1;
  return {
    width,
    height: HEIGHT,
    padding: [12, 16, 0, 0],
    cursor: { y: false, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: [-0.4, last + 0.4] },
      y: { range: range ?? ((_, __, most) => [0, most * 1.15 || 1]) },
    },
    axes: [
      {
        ...AXIS,
        grid: { show: false },
        size: 32,
        space: 100,
        incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500],
        values: (_, ticks) => ticks.map(timeAt),
      },
      { ...AXIS, grid: GRID, size: 62, values: (_, ticks) => ticks.map(format) },
    ],
    // When the pointer is not over the plot, the legend shows the last run.
    series: [
      { label: 'Run', value: (_, index) => timeAt(index ?? last) },
      ...series.map(([label, values], at): uPlot.Series => {
        const stroke = COLOURS[at % COLOURS.length];
        const value: uPlot.Series.Value = (_, __, ___, index) => {
          const shown = values[index ?? last];
          return typeof shown === 'number' ? format(shown) : '–';
        };
        const points = { show: times.length <= 60, size: 6, fill: stroke };
        return { label, stroke, value, points, width: 2, spanGaps: true, dash: DASHES[at % DASHES.length] };
      }),
    ],
    legend: { markers: { dash: (_, at) => ['solid', 'dashed', 'dotted'][(at + 2) % 3] ?? 'solid' } },
  };
}

export function Plot(props: PlotProps): JSX.Element {
  const { title, times, series } = props;
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const data: uPlot.AlignedData = [times.map((_, index) => index), ...series.map(([, values]) => values)];
    const plot = new uPlot(optionsOf(props, element.clientWidth), data, element);
    const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      plot.destroy();
    };
  }, [JSON.stringify([times, series])]);
  return (
    <figure class="card plot">
      <figcaption>{title}</figcaption>
      <div ref={frame} />
    </figure>
  );
}
