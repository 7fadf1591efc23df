/** What the two charts of the timeline share: their gutters, time axes and playhead. */
import type { ScaleLinear } from 'd3-scale';
import { bottom, right, type Box, type Pen } from '../../picture/draw/pen';

export type Scale = ScaleLinear<number, number>;

export interface Gutters {
  readonly narrow: boolean;
  /** Where labels start, and where the plot starts and ends. */
  readonly label: number;
  readonly left: number;
  readonly right: number;
}

export function guttersFor(width: number): Gutters {
  return width < 720
    ? { narrow: true, label: 10, left: 90, right: width - 12 }
    : { narrow: false, label: 24, left: 156, right: width - 112 };
}

/** A time in seconds, with as many decimals as it takes to tell apart steps of this size. */
export function formatMoment(ns: number, stepNs: number): string {
  const decimals = Math.min(Math.max(9 - Math.floor(Math.log10(stepNs) + 1e-9), 0), 9);
  return `${(ns / 1e9)
    .toFixed(decimals)
    .replace(/(\.\d{3})(\d{1,3})(\d*)$/, '$1 $2 $3')
    .trimEnd()} s`;
}

export function drawTimeAxis(pen: Pen, x: Scale, y: number): void {
  const [left = 0, end = 0] = x.range();
  const [fromNs = 0, toNs = 0] = x.domain();
  const room = pen.measure(formatMoment(toNs, (toNs - fromNs) / 10), 13) + 50;
  const ticks = x.ticks(Math.max(Math.min((end - left) / room, 7), 2));
  const stepNs = (ticks[1] ?? toNs) - (ticks[0] ?? fromNs);
  pen.line(
    [
      { x: left, y },
      { x: end, y },
    ],
    { stroke: 'outline' },
  );
  // The labels at the ends are moved inward, and one that would then touch the one before is left out.
  let taken = -Infinity;
  for (const ns of ticks) {
    const text = formatMoment(ns, stepNs);
    const half = pen.measure(text, 13) / 2;
    const middle = Math.min(Math.max(x(ns), left + half - 4), end - half);
    if (middle - half < taken + 8) continue;
    taken = middle + half;
    pen.text(text, middle, y + 11, { size: 13, align: 'center' });
  }
}

/** What lies ahead of the playhead is known already, but drawn paler, or `hidden` altogether. */
export function veilFuture(pen: Pen, plot: Box, playheadX: number, hidden = false): void {
  const x = Math.max(playheadX, plot.x);
  if (x < right(plot))
    pen.rects([{ ...plot, x, w: right(plot) - x }], { fill: 'page', alpha: hidden ? 1 : 0.45 });
}

export function drawPlayhead(pen: Pen, plot: Box, x: number): void {
  if (x >= plot.x - 0.5 && x <= right(plot) + 0.5)
    pen.line(
      [
        { x, y: plot.y },
        { x, y: bottom(plot) },
      ],
      { stroke: 'text', width: 1.5 },
    );
}
