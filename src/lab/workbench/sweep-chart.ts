/** A sweep as curves, as a heat map, or as a trade-off between two metrics. */
import { scaleLinear, scaleLog } from 'd3-scale';
import { formatMetric } from '../../analysis/metric-format';
import { higherIsBetter, unbeaten } from '../../analysis/sweep';
import { around, bottom, centre, right, type Box, type Pen, type Point } from '../../picture/draw/pen';
import type { Size } from '../use-canvas';
import type { Sweep } from './drafts';

export type SweepView = 'curves' | 'heat' | 'trade-off';

export interface Drawn {
  readonly sweep: Sweep;
  readonly view: SweepView;
  readonly metric: string;
  readonly against: string;
  /** What people call some of the metrics. */
  readonly headings: Readonly<Record<string, string>>;
}

interface Plot extends Drawn {
  readonly pen: Pen;
  readonly box: Box;
  /** Where each point has been drawn. */
  readonly places: Map<number, Box>;
}

export const labelOf = ({ points }: Sweep, index: number): string =>
  points[index]?.changes.map(({ value }) => value).join(', ') ?? '';

const valuesOf = ({ results }: Sweep, metric: string): (number | undefined)[] =>
  results.map((result) => result?.metrics?.[metric]);

/** Logarithmic if the values are far apart. */
function scaleFor(
  values: readonly (number | undefined)[],
  range: [number, number],
  fromZero = true,
): { at: (value: number) => number; ticks: number[] } {
  const known = values.filter((value) => value !== undefined);
  const [least, most] = known.length > 0 ? [Math.min(...known), Math.max(...known)] : [0, 1];
  if (least > 0 && most / least > 50) {
    const scale = scaleLog([least / 1.2, most * 1.2], range);
    const leading = most / least > 3000 ? '1' : most / least > 200 ? '13' : '125';
    return {
      at: scale,
      ticks: scale.ticks().filter((tick) => leading.includes(tick.toExponential(0).charAt(0))),
    };
  }
  const margin = (most - least) * 0.06 || most * 0.05 || 1;
  const scale = scaleLinear([fromZero ? 0 : Math.max(least - margin, 0), most + margin], range);
  return { at: scale, ticks: scale.ticks(5) };
}

function drawGrid({ pen, box, metric }: Plot, { at, ticks }: ReturnType<typeof scaleFor>): void {
  for (const tick of ticks) {
    pen.line(
      [
        { x: box.x, y: at(tick) },
        { x: right(box), y: at(tick) },
      ],
      { stroke: 'rule' },
    );
    pen.text(formatMetric(metric, tick), box.x - 8, at(tick), { align: 'right' });
  }
}

/** The first setting's values, evenly spaced. Returns the middle of each. */
function drawColumns({ pen, box, sweep }: Plot): (index: number) => number {
  const { name = '', values = [] } = sweep.axes[0] ?? {};
  const step = box.w / values.length;
  const every = Math.ceil(Math.min(Math.max(...values.map((value) => pen.measure(value))) + 12, 90) / step);
  const x = (index: number): number => box.x + (index + 0.5) * step;
  values.forEach((value, index) => {
    if (index % every === 0)
      pen.text(value.replace(/^linux-/, ''), x(index), bottom(box) + 13, {
        align: 'center',
        room: step * every - 4,
      });
  });
  pen.text([[name]], centre(box).x, bottom(box) + 34, { align: 'center' });
  return x;
}

const DASHES = [[], [7, 4], [2, 4], [10, 3, 2, 3]];

function drawCurves(plot: Plot): void {
  const { pen, box, sweep, metric, places } = plot;
  const values = valuesOf(sweep, metric);
  const y = scaleFor(values, [bottom(box), box.y]);
  drawGrid(plot, y);
  const x = drawColumns(plot);
  let labelled = -Infinity;
  const ends: (Point & { text: string })[] = [];
  (sweep.axes[1]?.values ?? ['']).forEach((text, row) => {
    const dots = sweep.points.flatMap(({ place: [column = 0, own = 0] }, index) => {
      const value = values[index];
      return own === row && value !== undefined ? [{ index, x: x(column), y: y.at(value) }] : [];
    });
    pen.line(dots, { stroke: 'text', width: 1.8, dash: DASHES[row % DASHES.length] });
    for (const dot of dots) {
      pen.circle(dot, 4.5, { fill: sweep.results[dot.index]?.problem ? 'page' : 'text', stroke: 'text' });
      places.set(dot.index, around(dot, 24));
    }
    ends.push(...dots.slice(-1).map((dot) => ({ ...dot, text })));
  });
  for (const end of ends.sort((a, b) => a.y - b.y))
    pen.text(end.text, end.x + 10, (labelled = Math.max(end.y, labelled + 14)));
}

function drawHeat(plot: Plot): void {
  const { pen, box, sweep, metric, places } = plot;
  const values = valuesOf(sweep, metric);
  const { at: shade } = scaleFor(values, [0.04, 0.95], false);
  const rows = sweep.axes[1]?.values ?? [''];
  const [w, h] = [box.w / (sweep.axes[0]?.values.length ?? 1), box.h / rows.length];
  const x = drawColumns(plot);
  rows.forEach((value, row) => {
    if (row % Math.ceil(16 / h) === 0)
      pen.text(value, box.x - 8, bottom(box) - (row + 0.5) * h, { align: 'right', room: box.x - 10 });
  });
  sweep.points.forEach(({ place: [column = 0, row = 0] }, index) => {
    const cell = around({ x: x(column), y: bottom(box) - (row + 0.5) * h }, w - 2, h - 2);
    const value = values[index];
    // No shade is in the middle, where neither light nor dark text could be read.
    const alpha =
      value === undefined ? 0 : shade(value) < 0.5 ? shade(value) * 0.75 : 0.25 + shade(value) * 0.75;
    pen.box(cell, 3, value === undefined ? { stroke: 'rule' } : { fill: 'text', alpha });
    const words = sweep.results[index]
      ? `${formatMetric(metric, value)}${sweep.results[index].problem ? ' *' : ''}`
      : '';
    if (h > 15 && pen.measure(words, 13) < w - 6)
      pen.text(words, centre(cell).x, centre(cell).y, {
        align: 'center',
        colour: alpha > 0.5 ? 'page' : 'text',
      });
    if (value !== undefined) places.set(index, cell);
  });
}

function drawTradeOff(plot: Plot): void {
  const { pen, box, sweep, metric, against, headings, places } = plot;
  const [xs, ys] = [valuesOf(sweep, against), valuesOf(sweep, metric)];
  const [x, y] = [scaleFor(xs, [box.x, right(box)], false), scaleFor(ys, [bottom(box), box.y], false)];
  drawGrid(plot, y);
  for (const tick of x.ticks.filter((_, index) => box.w > 500 || index % 2 === 0))
    pen.text(formatMetric(against, tick), x.at(tick), bottom(box) + 13, { align: 'center' });
  pen.text(
    [
      [headings[against] ?? against],
      higherIsBetter(against) ? '  better to the right' : '  better to the left',
    ],
    centre(box).x,
    bottom(box) + 34,
    { align: 'center' },
  );
  const best = unbeaten(sweep.results, against, metric);
  const dots = xs.flatMap((value, index) =>
    value === undefined || ys[index] === undefined ? [] : [{ index, x: x.at(value), y: y.at(ys[index]) }],
  );
  const front = dots.filter(({ index }) => best[index]).sort((a, b) => a.x - b.x);
  pen.line(front, { stroke: 'text', width: 1.5 });
  const named: Point[] = [];
  for (const dot of [...dots.filter(({ index }) => !best[index]), ...front]) {
    pen.circle(
      dot,
      best[dot.index] ? 6 : 4,
      best[dot.index] ? { fill: 'text', stroke: 'page' } : { fill: 'page', stroke: 'outline', width: 1.5 },
    );
    places.set(dot.index, around(dot, 20));
    if (
      !best[dot.index] ||
      named.some((other) => Math.abs(other.y - dot.y) < 15 && Math.abs(other.x - dot.x) < 110)
    )
      continue;
    named.push(dot);
    const flipped = dot.x > right(box) - 60;
    pen.text([[labelOf(sweep, dot.index)]], dot.x + (flipped ? -10 : 10), dot.y - 10, {
      align: flipped ? 'right' : 'left',
    });
  }
}

const VIEWS: Record<SweepView, [draw: (plot: Plot) => void, note: string]> = {
  curves: [drawCurves, ''],
  heat: [drawHeat, 'stronger is more'],
  'trade-off': [drawTradeOff, 'nothing beats a solid point in both'],
};

/** Returns where each point is. */
export function drawSweep(pen: Pen, { width, height }: Size, drawn: Drawn): Map<number, Box> {
  const [, second] = drawn.sweep.axes;
  const margin = drawn.view === 'curves' && second ? 80 : 24;
  const box = { x: 92, y: 40, w: width - 92 - margin, h: height - 40 - 48 };
  const [draw, note] = VIEWS[drawn.view];
  const places = new Map<number, Box>();
  const rows = second && drawn.view !== 'trade-off' ? `for each ${second.name}` : '';
  pen.text(
    [[drawn.headings[drawn.metric] ?? drawn.metric], `  ${[rows, note].filter(Boolean).join('; ')}`],
    12,
    16,
    {
      size: 14,
      room: width - 24,
    },
  );
  draw({ ...drawn, pen, box, places });
  return places;
}
