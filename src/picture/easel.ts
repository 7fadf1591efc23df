/** Paints pictures in the worker, so that the page only has to show them. */
import type { Palette } from './draw/palette';
import { Pen } from './draw/pen';
import { paintShapes, type Shape } from './stage/shapes';

/** The canvas that a picture is for. */
export interface Surface {
  readonly width: number;
  readonly height: number;
  /** Its pixels for each of the page's. */
  readonly density: number;
  readonly palette: Palette;
}

export type FontFile = readonly [family: string, weight: string, source: string | ArrayBuffer];

/** `zoom` is the page's pixels for each of the picture's. */
export function paintPicture(
  pen: Pen,
  shapes: readonly Shape[],
  zoom: number,
  { width, height, density }: Surface,
): void {
  pen.context.save();
  pen.context.scale(density, density);
  pen.rects([{ x: 0, y: 0, w: width, h: height }], { fill: 'page' });
  pen.context.scale(zoom, zoom);
  paintShapes(pen, shapes);
  pen.context.restore();
}

export class Easel {
  private hasFonts = false;
  private canvas?: OffscreenCanvas;
  /** Widths of text are remembered with the palette, so it is kept for as long as it is the same. */
  private palette?: Palette;

  /** A font that cannot be had leaves its place to the system's. */
  async loadFonts(files: readonly FontFile[]): Promise<void> {
    await Promise.allSettled(
      files.map(async ([family, weight, source]) => {
        const face = await new FontFace(family, source, { weight }).load();
        (globalThis as unknown as { fonts: FontFaceSet }).fonts.add(face);
      }),
    );
    this.hasFonts = true;
  }

  /** Undefined in a browser that cannot paint in a worker. */
  paint(shapes: readonly Shape[], zoom: number, surface: Surface): ImageBitmap | undefined {
    if (typeof OffscreenCanvas === 'undefined') return undefined;
    const [width = 1, height = 1] = [surface.width, surface.height].map((side) =>
      Math.round(side * surface.density),
    );
    if (this.canvas?.width !== width || this.canvas.height !== height)
      this.canvas = new OffscreenCanvas(width, height);
    const context = this.canvas.getContext('2d', { alpha: false });
    if (!context) return undefined;
    if (!this.palette || JSON.stringify(this.palette) !== JSON.stringify(surface.palette))
      this.palette = surface.palette;
    paintPicture(
      new Pen(context as unknown as CanvasRenderingContext2D, this.palette, this.hasFonts),
      shapes,
      zoom,
      surface,
    );
    return this.canvas.transferToImageBitmap();
  }
}
