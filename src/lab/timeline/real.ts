/** What a real kernel did, as a broad grey band: a preset's recording, or the user's own trace. */
import { line } from 'd3-shape';
import type { Paint, Pen } from '../../picture/draw/pen';
import type { ShownTrace } from '../state';
import { SAMPLES_PER_S } from '../../scenario/recordings/summary';
import { PAGE_BYTES } from '../../scenario/settings';
import type { Scale } from './geometry';

export const RECORDED: Paint = { stroke: 'text', width: 5, alpha: 0.38 };

type Quantity = 'level' | 'limit' | 'rateLimit' | 'pauses';

export function drawRecording(pen: Pen, levelPages: readonly number[], x: Scale, y: Scale): void {
  const trace = line<number>(
    (_, index) => x((index * 1e9) / SAMPLES_PER_S),
    (pages) => y(pages * PAGE_BYTES),
  );
  pen.shape((context) => trace.context(context)(levelPages), RECORDED);
}

/** Times in ns on our clock, with their values; one more at each end, so that a line reaches the edges. */
function pointsIn(shown: ShownTrace | undefined, quantity: Quantity, x: Scale): [number, number][] {
  if (!shown) return [];
  const [fromNs = 0, toNs = 0] = x.domain();
  const { t, value } = shown.trace[quantity];
  const at = (index: number): number => ((t[index] ?? NaN) + shown.shiftS) * 1e9;
  return value.flatMap((amount, index): [number, number][] =>
    at(index + 1) < fromNs || at(index - 1) > toNs ? [] : [[at(index), amount]],
  );
}

export const valuesIn = (shown: ShownTrace | undefined, quantity: Quantity, x: Scale): number[] =>
  pointsIn(shown, quantity, x).map(([, value]) => value);

export function drawReal(
  pen: Pen,
  shown: ShownTrace | undefined,
  quantity: Quantity,
  x: Scale,
  y: (value: number) => number,
): void {
  const points = pointsIn(shown, quantity, x).map(([ns, value]) => ({ x: x(ns), y: y(value) }));
  if (quantity === 'pauses')
    pen.rects(
      points.map((point) => ({ x: point.x - 1, y: point.y - 1.5, w: 2, h: 3 })),
      { fill: 'text', alpha: 0.5 },
    );
  else if (points.length > 0)
    pen.line(points, quantity === 'limit' ? { ...RECORDED, width: 2, dash: [6, 4] } : RECORDED);
}
