/** Pictures that are drawn once and then copied. Without a GPU, copying is many times quicker. */
import { Pen, type Point } from './pen';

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
