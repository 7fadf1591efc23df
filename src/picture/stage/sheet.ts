/** What figures draw on. It only collects shapes, so a picture can be made and tested without a screen. */
import type { Colour } from '../draw/palette';
import { around, clamp, type Box, type Paint, type Point, type Type, type Words } from '../draw/pen';
import type { Choice } from '../frame';
import type { Spot } from '../spots';
import type { Pose } from './motion';
import type { Look, Shape } from './shapes';

/** Something that can be picked with the pointer or the keyboard. Later ones lie on top. */
export interface Target {
  readonly box: Box;
  readonly name: string;
  readonly choice: Choice;
}

/** Besides what a lesson can light up, where the page puts its own buttons. */
export type Place = Spot | 'save' | 'cut';

export const SMALLEST_TYPE = 13;

/** A picture that has to shrink keeps the size of its smallest labels. Below this scale they would collide. */
export const LEAST_ZOOM = 0.85;

export const smallestTypeAt = (zoom: number): number => SMALLEST_TYPE / Math.min(zoom, 1);

const THIN = /[ijl.,:;'’|!()/ftr1I]/g;
const BROAD = /[mwMW%↑↓]/g;

/** An estimate, which is the same everywhere. It errs on the wide side. */
export function widthOf(words: Words, size: number, mono = false): number {
  return (typeof words === 'string' ? [words] : words).reduce((total: number, run) => {
    const text = typeof run === 'string' ? run : run[0];
    const spaces = text.split(' ').length - 1;
    const thin = text.match(THIN)?.filter((letter) => letter !== '1').length ?? 0;
    const ems = 0.58 * text.length - 0.33 * spaces - 0.25 * thin + 0.28 * (text.match(BROAD)?.length ?? 0);
    return total + size * (mono ? 0.6 * text.length : ems * (typeof run === 'string' ? 1 : 1.05));
  }, 0);
}

const pathThrough = (points: readonly Point[]): string =>
  `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;

export class Sheet {
  readonly shapes: Shape[] = [];
  readonly targets: Target[] = [];
  readonly places: Partial<Record<Place, Box>> = {};
  /** It is for a picture too small to be read. */
  wordless = false;
  /** Somebody wants to know what can be picked. Most frames are only looked at, and naming everything takes time. */
  picking = false;
  private alpha = 1;

  constructor(
    readonly width: number,
    readonly height: number,
    /** It is larger on a picture that will be shown smaller than it is drawn. */
    readonly smallest = SMALLEST_TYPE,
  ) {}

  faded(alpha: number, draw: () => void): void {
    const outer = this.alpha;
    this.alpha *= clamp(alpha, 0, 1);
    if (this.alpha > 0.004) draw();
    this.alpha = outer;
  }

  box(box: Box, radius: number, paint: Paint): void {
    if (box.w > 0 && box.h > 0) this.shapes.push({ is: 'box', box, radius, paint: this.dimmed(paint) });
  }

  /** Filled, with sharp corners. Many of them are far quicker to paint than one path of them all. */
  rects(boxes: readonly Box[], paint: Paint): void {
    this.shapes.push({ is: 'rects', boxes, paint: this.dimmed(paint) });
  }

  circle(at: Point, radius: number, paint: Paint): void {
    this.box(around(at, 2 * radius), radius, paint);
  }

  /** An SVG path, with round ends and corners. */
  path(path: string, paint: Paint): void {
    this.shapes.push({ is: 'path', path, paint: this.dimmed({ round: true, ...paint }) });
  }

  line(points: readonly Point[], paint: Paint): void {
    this.path(pathThrough(points), paint);
  }

  /** The way that squares take, dotted. */
  route(points: readonly Point[]): void {
    this.line(points, { stroke: 'outline', width: 2.2, dash: [0.1, 8], alpha: 0.8 });
  }

  /** A share of a circle, clockwise from the top. */
  ring({ x, y }: Point, radius: number, share: number, paint: Paint): void {
    if (share <= 0) return;
    const turn = 2 * Math.PI * Math.min(share, 0.9999);
    const end = `${x + radius * Math.sin(turn)} ${y - radius * Math.cos(turn)}`;
    this.path(`M${x} ${y - radius}A${radius} ${radius} 0 ${Number(share > 0.5)} 1 ${end}`, paint);
  }

  arrowhead(tip: Point, angle: number, stroke: Colour): void {
    const barb = (turn: number): Point => ({
      x: tip.x - 9 * Math.cos(angle + turn),
      y: tip.y - 9 * Math.sin(angle + turn),
    });
    this.line([barb(0.6), tip, barb(-0.6)], { stroke, width: 2 });
  }

  hatch(box: Box): void {
    if (box.w > 0) this.shapes.push({ is: 'hatch', box, alpha: this.alpha });
  }

  square(pose: Pose, look: Look, key?: string): void {
    this.shapes.push({
      is: 'square',
      key,
      pose,
      smallest: this.smallest,
      look: this.dimmed(this.wordless ? { ...look, letter: undefined, label: undefined } : look),
    });
  }

  /** A place for a square. */
  slot(pose: Pose, stroke: Colour = 'rule'): void {
    this.box(around(pose, pose.size - 1), pose.size * 0.18, { stroke, width: pose.size > 16 ? 1.5 : 1 });
  }

  /** `y` is the middle of the line. Returns about how wide it is. */
  text(words: Words, at: Point, type: Type = {}): number {
    const size = Math.max(type.size ?? 0, this.smallest);
    const width = Math.min(widthOf(words, size, type.mono), type.room ?? Infinity);
    if (width > 0 && !this.wordless)
      this.shapes.push({ is: 'text', words, at, type: { ...type, size }, width, alpha: this.alpha });
    return width;
  }

  /** The first of these wordings that there is room for, or else the last. */
  fitted(wordings: readonly Words[], at: Point, type: Type & { readonly room: number }): number {
    const size = Math.max(type.size ?? 0, this.smallest);
    const fits = wordings.find((words) => widthOf(words, size, type.mono) <= type.room);
    return this.text(fits ?? wordings.at(-1) ?? '', at, type);
  }

  /** A strong line, with a note under it if that fits. `y` is the middle of the first, which may have shorter wordings. */
  label(
    titles: string | readonly string[],
    note: string,
    at: Point,
    type: Type & { readonly size: number },
  ): void {
    const { room = Infinity } = type;
    const within = (words: Words, size: number): number =>
      Math.min(size, Math.floor(room / widthOf(words, 1)));
    const wordings = [titles].flat().map((title): Words => [[title]]);
    const title = wordings.find((words) => widthOf(words, this.smallest) <= room) ?? wordings.at(-1) ?? '';
    this.text(title, at, { ...type, size: within(title, type.size) });
    const y = at.y + Math.max(type.size, this.smallest + 1) + 2;
    this.fitted([note, ''], { ...at, y }, { ...type, room, size: within(note, type.size - 3) });
  }

  /** A name with its note on the same line. */
  heading(name: string, notes: readonly string[], at: Point, size: number, room: number): void {
    const width = this.text([[name]], at, { size, room }) + 8;
    this.fitted([...notes, ''], { x: at.x + width, y: at.y + 1 }, { size: size - 3, room: room - width });
  }

  /** The one dark callout, which marks what is happening now. Its tip points down, and it keeps right of `left`. */
  tag(text: string, tip: Point, size: number, fill: Colour = 'text', left = 4): void {
    if (this.wordless) return;
    const [w, h] = [widthOf([[text]], size) + size, size * 1.8];
    const box = { x: clamp(tip.x - w / 2, left, this.width - w - 4), y: Math.max(tip.y - h - 7, 2), w, h };
    this.box(box, size / 2, { fill });
    this.path(`M${tip.x - 7} ${box.y + h - 1}l7 8l7-8z`, { fill });
    this.text([[text]], { x: box.x + w / 2, y: box.y + h / 2 }, { size, align: 'center', colour: 'page' });
  }

  target(box: Box, name: string, choice: Choice): void {
    if (this.picking) this.targets.push({ box, name, choice });
  }

  /** Says where something is. The first to say so is believed. */
  place(place: Place, box: Box): void {
    this.places[place] ??= box;
  }

  private dimmed<T extends { readonly alpha?: number }>(paint: T): T {
    return this.alpha === 1 ? paint : { ...paint, alpha: (paint.alpha ?? 1) * this.alpha };
  }
}
