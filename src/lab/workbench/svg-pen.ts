/** A pen that writes SVG, so that any chart can be saved by the code that draws it. Text stays text. */
import { pathRound } from 'd3-path';
import type { Colour, Palette } from '../../picture/draw/palette';
import { Pen, type Box, type Paint, type Point } from '../../picture/draw/pen';

const NAMESPACE = 'http://www.w3.org/2000/svg';

/** XML has no way to write these. */
const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');

function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  text?: string,
): Element {
  const made = document.createElementNS(NAMESPACE, name);
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined)
      made.setAttribute(key, String(typeof value === 'number' ? Math.round(value * 100) / 100 : value));
  if (text !== undefined) made.textContent = printable(text);
  return made;
}

export class SvgPen extends Pen {
  override readonly copies = false;
  private readonly root: Element;
  private parent: Element;
  private clips = 0;

  /** The context only measures text. */
  constructor(context: CanvasRenderingContext2D, palette: Palette, whole: Box, title: string) {
    super(context, palette);
    this.parent = this.root = element('svg', {
      viewBox: `${whole.x} ${whole.y} ${whole.w} ${whole.h}`,
      width: whole.w,
      height: whole.h,
    });
    this.root.append(element('title', {}, title));
    this.rects([whole], { fill: 'page' });
  }

  override toString(): string {
    return new XMLSerializer().serializeToString(this.root);
  }

  override rects(boxes: readonly Box[], { fill = 'text', alpha }: Paint): void {
    if (boxes.length > 0)
      this.shape((path) => boxes.forEach(({ x, y, w, h }) => path.rect(x, y, w, h)), { fill, alpha });
  }

  override shape(trace: (context: CanvasRenderingContext2D) => unknown, paint: Paint): void {
    const path = pathRound(2);
    trace(path as unknown as CanvasRenderingContext2D);
    // A canvas starts a path at its first point, however it gets there.
    this.parent.append(element('path', { d: path.toString().replace(/^L/, 'M'), ...this.painted(paint) }));
  }

  override box({ x, y, w, h }: Box, radius: number, paint: Paint): void {
    if (w > 0 && h > 0)
      this.parent.append(element('rect', { x, y, width: w, height: h, rx: radius, ...this.painted(paint) }));
  }

  override sign(d: string, { x, y, w, h }: Box, stroke: Colour, width: number): void {
    const size = Math.min(w, h);
    const transform = `translate(${x + (w - size) / 2} ${y + (h - size) / 2}) scale(${size / 16})`;
    this.parent.append(element('path', { d, transform, ...this.painted({ stroke, width, round: true }) }));
  }

  override clipped({ x, y, w, h }: Box, draw: () => void): void {
    const [outer, id] = [this.parent, `clip${++this.clips}`];
    outer.appendChild(element('clipPath', { id })).append(element('rect', { x, y, width: w, height: h }));
    this.parent = outer.appendChild(element('g', { 'clip-path': `url(#${id})` }));
    draw();
    this.parent = outer;
  }

  protected override write(text: string, { x, y }: Point, font: string, colour: Colour): void {
    const [, weight, size, family] = /^(?:(\d+) )?([\d.]+)px (.*)$/.exec(font) ?? [];
    const label = element(
      'text',
      { x, y, fill: this.palette[colour], 'font-weight': weight, 'font-size': size, 'font-family': family },
      text,
    );
    label.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
    this.parent.append(label);
  }

  private painted({
    fill,
    stroke,
    width,
    alpha,
    dash,
    round,
  }: Paint): Record<string, string | number | undefined> {
    return {
      fill: fill ? this.palette[fill] : 'none',
      stroke: stroke && this.palette[stroke],
      'stroke-width': width,
      'stroke-dasharray': dash?.length ? dash.join(' ') : undefined,
      'stroke-linecap': round ? 'round' : undefined,
      'stroke-linejoin': round ? 'round' : 'bevel',
      opacity: alpha,
    };
  }
}
