/** Pictures that are drawn once and then copied. Without a GPU, copying is many times quicker. */
import type { Palette } from './palette';
import { Pen, type Box, type Point } from './pen';

const SPRITES_MAX = 200;

const sprites = new WeakMap<Palette, Map<string, OffscreenCanvas>>();

export function render(pen: Pen, width: number, height: number, draw: (pen: Pen) => void): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d');
  context?.scale(pen.density, pen.density);
  if (context) draw(new Pen(context as unknown as CanvasRenderingContext2D, pen.palette));
  return canvas;
}

function copy({ context, density }: Pen, canvas: OffscreenCanvas, places: readonly Point[]): void {
  const snap = (value: number): number => Math.round(value * density) / density;
  const [w, h] = [canvas.width / density, canvas.height / density];
  for (const { x, y } of places) context.drawImage(canvas, snap(x), snap(y), w, h);
}

/** Draws the same small picture, known by its name, in each of some boxes of one size. */
export function stamp(
  pen: Pen,
  name: string,
  boxes: readonly Box[],
  draw: (pen: Pen, box: Box) => void,
): void {
  const [first] = boxes;
  if (!first) return;
  const { density } = pen;
  const [width, height] = [
    Math.max(Math.round(first.w * density), 1),
    Math.max(Math.round(first.h * density), 1),
  ];
  const known = sprites.get(pen.palette) ?? new Map<string, OffscreenCanvas>();
  sprites.set(pen.palette, known);
  if (known.size > SPRITES_MAX) known.clear();
  const key = `${name} ${width} ${height} ${density}`;
  const sprite =
    known.get(key) ??
    render(pen, width, height, (inner) =>
      draw(inner, { x: 0, y: 0, w: width / density, h: height / density }),
    );
  known.set(key, sprite);
  copy(pen, sprite, boxes);
}

/** A whole canvas's worth of drawing, kept for as long as what it depends on stays the same. */
export class Layer {
  private kept?: { readonly inputs: readonly unknown[]; readonly canvas: OffscreenCanvas };

  draw(pen: Pen, dependsOn: readonly unknown[], draw: (pen: Pen) => void): void {
    if (!pen.copies) {
      draw(pen);
      return;
    }
    const { width, height } = pen.context.canvas;
    const inputs = [pen.palette, width, height, ...dependsOn];
    if (!this.kept || this.kept.inputs.some((input, index) => input !== inputs[index]))
      this.kept = { inputs, canvas: render(pen, width, height, draw) };
    copy(pen, this.kept.canvas, [{ x: 0, y: 0 }]);
  }
}
