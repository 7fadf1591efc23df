/**
 * During playback the window only slides along. So it is drawn a little too long, about twice a second, and
 * copied in between. At rest it is always drawn afresh.
 */
import { scaleLinear } from 'd3-scale';
import { Pen } from '../../picture/draw/pen';
import type { Gutters, Scale } from './geometry';

/** The length that is drawn in advance, and how far a copy may be stretched, as shares of the window. */
const AHEAD = 0.08;
const STRETCH_MAX = 0.2;

interface Strip {
  readonly inputs: readonly unknown[];
  readonly canvas: OffscreenCanvas;
  readonly x: Scale;
  readonly windowNs: number;
}

const strips = new WeakMap<object, Strip>();

export function drawScrolling(
  pen: Pen,
  x: Scale,
  gutters: Gutters,
  dependsOn: readonly unknown[],
  draw: (pen: Pen, x: Scale, gutters: Gutters) => void,
): void {
  const { context, density } = pen;
  const { width, height } = context.canvas;
  const [fromNs = 0, toNs = 0] = x.domain();
  const windowNs = toNs - fromNs;
  const inputs = [pen.palette, width, height, ...dependsOn];
  let strip = strips.get(context);
  const [firstNs = 0, lastNs = 0] = strip?.x.domain() ?? [];
  if (
    !strip ||
    strip.inputs.some((input, index) => input !== inputs[index]) ||
    fromNs < firstNs ||
    toNs > lastNs ||
    windowNs < (1 - STRETCH_MAX) * strip.windowNs
  ) {
    const extra = Math.round(AHEAD * (gutters.right - gutters.left));
    const wide = { ...gutters, right: gutters.right + extra };
    const longer = scaleLinear([fromNs, x.invert(wide.right)], [wide.left, wide.right]);
    const canvas = render(pen, width + Math.round(extra * density), height, (inner) =>
      draw(inner, longer, wide),
    );
    strips.set(context, (strip = { inputs, canvas, x: longer, windowNs }));
  }
  const { canvas } = strip;
  const pixel = (at: number): number => Math.round(at * density);
  const copy = (from: number, length: number, to: number, room = length): void =>
    context.drawImage(canvas, from, 0, length, height, to / density, 0, room / density, height / density);
  const [left, right] = [pixel(gutters.left), pixel(gutters.right)];
  copy(0, left, 0);
  copy(pixel(strip.x(fromNs)), Math.round(((right - left) * windowNs) / strip.windowNs), left, right - left);
  copy(canvas.width - (width - right), width - right, right);
}

function render(pen: Pen, width: number, height: number, draw: (pen: Pen) => void): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d');
  context?.scale(pen.density, pen.density);
  if (context) draw(new Pen(context as unknown as CanvasRenderingContext2D, pen.palette));
  return canvas;
}
