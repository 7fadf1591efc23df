/** Flat shapes and labels on a canvas, in named colours. */
import type { Colour, Palette } from './palette';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly w: number;
  readonly h: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Paint {
  readonly fill?: Colour;
  readonly stroke?: Colour;
  readonly width?: number;
  readonly alpha?: number;
  readonly dash?: readonly number[];
  readonly round?: boolean;
}

export interface Type {
  readonly size?: number;
  readonly align?: 'left' | 'center' | 'right';
  /** Longer text is cut, with an ellipsis. */
  readonly room?: number;
  readonly colour?: Colour;
  readonly mono?: boolean;
}

/** Plain text is muted. Text in a list of its own is strong. */
export type Words = string | readonly (string | readonly [strong: string])[];

export const right = (box: Box): number => box.x + box.w;
export const bottom = (box: Box): number => box.y + box.h;
export const centre = (box: Box): Point => ({ x: box.x + box.w / 2, y: box.y + box.h / 2 });
export const around = ({ x, y }: Point, w: number, h = w): Box => ({ x: x - w / 2, y: y - h / 2, w, h });
export const contains = (box: Box, { x, y }: Point): boolean =>
  x >= box.x && x < right(box) && y >= box.y && y < bottom(box);
export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

const signs = new Map<string, Path2D>();

/** Widths of text. They are kept with the palette, which is renewed when a font arrives. */
const widths = new WeakMap<Palette, Map<string, number>>();
const WIDTHS_MAX = 4000;

export class Pen {
  /** Whether pictures may be drawn once and then copied as pixels. */
  readonly copies: boolean = true;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
    /** A worker goes on using whatever it first found for a font, so it must not ask for ours too soon. */
    private readonly hasFonts = true,
  ) {}

  /** Pixels for each unit. */
  get density(): number {
    return this.context.getTransform().a;
  }

  /** Strokes an SVG path that is made for a square of 16. */
  sign(path: string, { x, y, w, h }: Box, ink: Colour, width: number): void {
    const { context } = this;
    const traced = signs.get(path) ?? new Path2D(path);
    signs.set(path, traced);
    const size = Math.min(w, h);
    context.save();
    context.translate(x + (w - size) / 2, y + (h - size) / 2);
    context.scale(size / 16, size / 16);
    context.strokeStyle = this.palette[ink];
    context.lineWidth = width;
    context.lineCap = context.lineJoin = 'round';
    context.setLineDash([]);
    context.stroke(traced);
    context.restore();
  }

  /** Upright rectangles with sharp corners, which are much quicker than shapes. */
  rects(boxes: readonly Box[], { fill = 'text', alpha = 1 }: Paint): void {
    const { context } = this;
    context.fillStyle = this.palette[fill];
    context.globalAlpha = alpha;
    for (const { x, y, w, h } of boxes) context.fillRect(x, y, w, h);
    context.globalAlpha = 1;
  }

  /** Paints the path that `trace` adds to the context. */
  shape(trace: (context: CanvasRenderingContext2D) => unknown, paint: Paint): void {
    this.context.beginPath();
    trace(this.context);
    this.apply(paint);
  }

  /** The same for an SVG path. */
  path(path: string, paint: Paint): void {
    this.apply(paint, new Path2D(path));
  }

  private apply(paint: Paint, ...path: [Path2D] | []): void {
    const { context, palette } = this;
    context.globalAlpha = paint.alpha ?? 1;
    if (paint.fill) {
      context.fillStyle = palette[paint.fill];
      context.fill(...(path as [Path2D]));
    }
    if (paint.stroke) {
      context.strokeStyle = palette[paint.stroke];
      context.lineWidth = paint.width ?? 1;
      context.lineCap = paint.round ? 'round' : 'butt';
      context.lineJoin = paint.round ? 'round' : 'bevel';
      context.setLineDash(paint.dash ?? []);
      context.stroke(...(path as [Path2D]));
    }
    context.globalAlpha = 1;
  }

  box({ x, y, w, h }: Box, radius: number, paint: Paint): void {
    this.shape((context) => context.roundRect(x, y, w, h, radius), paint);
  }

  circle({ x, y }: Point, radius: number, paint: Paint): void {
    this.shape((context) => context.arc(x, y, radius, 0, 2 * Math.PI), paint);
  }

  /** Straight lines through the points, with corners rounded to this radius. */
  line(points: readonly Point[], paint: Paint, radius = 0): void {
    this.shape((context) => {
      points.forEach(({ x, y }, index) => {
        const next = points[index + 1];
        if (index > 0 && next && radius > 0) context.arcTo(x, y, next.x, next.y, radius);
        else context.lineTo(x, y);
      });
    }, paint);
  }

  clipped({ x, y, w, h }: Box, draw: () => void): void {
    this.context.save();
    this.context.beginPath();
    this.context.rect(x, y, w, h);
    this.context.clip();
    draw();
    this.context.restore();
  }

  measure(words: Words, size = 13): number {
    return this.runs(words, size, Infinity).reduce((total, run) => total + run.width, 0);
  }

  /** `y` is the middle of the line. Returns the width. */
  text(
    words: Words,
    x: number,
    y: number,
    { size = 13, align = 'left', room = Infinity, colour, mono }: Type = {},
  ): number {
    const runs = this.runs(words, size, room, mono);
    const width = runs.reduce((total, run) => total + run.width, 0);
    let at = x - width * { left: 0, center: 0.5, right: 1 }[align];
    for (const run of runs) {
      this.write(
        run.text,
        { x: at, y: y + size * 0.35 },
        run.font,
        colour ?? (run.strong ? 'text' : 'muted'),
      );
      at += run.width;
    }
    return width;
  }

  protected write(text: string, { x, y }: Point, font: string, colour: Colour): void {
    this.context.font = font;
    this.context.fillStyle = this.palette[colour];
    this.context.fillText(text, x, y);
  }

  private widthOf(text: string, font: string): number {
    const known = widths.get(this.palette) ?? new Map<string, number>();
    const key = font + text;
    let width = known.get(key);
    if (width === undefined) {
      if (known.size > WIDTHS_MAX) known.clear();
      this.context.font = font;
      width = this.context.measureText(text).width;
      widths.set(this.palette, known.set(key, width));
    }
    return width;
  }

  private runs(
    words: Words,
    size: number,
    room: number,
    mono = false,
  ): { text: string; strong: boolean; font: string; width: number }[] {
    let left = room;
    return (typeof words === 'string' ? [words] : words).flatMap((part) => {
      if (left < size) return [];
      const strong = typeof part !== 'string';
      const font = mono
        ? `${size}px ${this.hasFonts ? '"IBM Plex Mono", ' : ''}ui-monospace, monospace`
        : `${strong ? 600 : 400} ${size}px ${this.hasFonts ? '"IBM Plex Sans", ' : ''}system-ui, sans-serif`;
      let text = strong ? part[0] : part;
      let width = this.widthOf(text, font);
      const cut = width > left;
      while (width > left && text.length > 1) {
        text = `${text.slice(0, -2).trimEnd()}…`;
        width = this.widthOf(text, font);
      }
      left = cut ? 0 : left - width;
      return [{ text, strong, font, width }];
    });
  }
}
