/** Small things that several parts of the stage draw. */
import { drawGlyph, type Glyph } from '../../picture/draw/glyphs';
import type { Colour } from '../../picture/draw/palette';
import { around, type Box, type Pen, type Point, type Words } from '../../picture/draw/pen';
import type { Member } from '../../engine/abi';
import type { Choice } from '../state';
import type { Selection } from '../../picture/frame';
import { nameOfFile } from '../../picture/words/names';
import type { Scene, ThreadState } from '../../picture/scene';
import type { Layout } from './layout';
import type { TankScale } from './tank-scale';

export { initialOf } from '../../picture/words/names';

/** Something that can be clicked. */
export interface Target {
  readonly box: Box;
  readonly choice: (at: Point) => Choice;
}

/** All that a part needs in order to draw itself. */
export interface Sheet {
  readonly pen: Pen;
  readonly scene: Scene;
  readonly layout: Layout;
  readonly scale: TankScale;
  /** The setting under the user's hand. What it governs is drawn stronger. */
  readonly touched: string;
  /** Parts add to these as they draw. */
  readonly targets: Target[];
}

export function inspectable({ targets }: Sheet, box: Box, inspected: Selection): void {
  targets.push({ box, choice: () => ({ inspected }) });
}

export function pageTarget(sheet: Sheet, box: Box, { file, block }: { file: number; block: number }): void {
  const { run, nowNs } = sheet.scene;
  sheet.targets.push({
    box,
    choice: () => ({ inspected: { kind: 'page', file, block, owner: nameOfFile(run, file), atNs: nowNs } }),
  });
}

/** A label with a frame, for something that has no place of its own. Returns the frame. */
export function pill(pen: Pen, words: Words, at: Point, stroke: Colour): Box {
  const box = around(at, pen.measure(words) + 16, 19);
  pen.box(box, 9, { fill: 'page', stroke, width: 1.5 });
  pen.text(words, at.x, at.y, { align: 'center' });
  return box;
}

export const WAIT_GLYPHS: Partial<Record<ThreadState, Glyph>> = {
  paused: 'paused',
  waiting_io: 'waiting-io',
  runnable: 'waiting-io',
  waiting_lock: 'waiting-lock',
  spinning: 'waiting-lock',
};

export const KIND_LETTERS: Partial<Record<Member<'buffer_kind'>, string>> = {
  superblock: 'S',
  bitmap: 'B',
  index: 'i',
  inode: 'N',
  journal: 'J',
};

/** A dark label that marks what is happening now. It stays between `left` and `end`. */
export function callout(pen: Pen, text: string, at: Point, left: number, end: number): void {
  const width = pen.measure([[text]], 13) + 18;
  const x = Math.min(Math.max(at.x, left + width / 2), end - width / 2);
  pen.box(around({ x, y: at.y }, width, 22), 11, { fill: 'text' });
  pen.text([[text]], x, at.y, { align: 'center', colour: 'page' });
}

/** A numbered station of the route. */
export function heading(
  { pen, layout }: Sheet,
  number: number,
  title: string,
  note: Words,
  at: Point,
  room: number,
): void {
  let { x } = at;
  if (!layout.narrow) {
    pen.circle({ x: x + 9, y: at.y }, 9, { stroke: 'text', width: 1.3 });
    pen.text([[String(number)]], x + 9, at.y, { size: 12, align: 'center' });
    x += 25;
  }
  x += pen.text([[title]], x, at.y, { size: layout.narrow ? 13 : 15 }) + 8;
  pen.text(note, x, at.y + 0.5, { room: at.x + room - x });
}

export function badge(pen: Pen, state: ThreadState, at: Point, size: number): void {
  const glyph = WAIT_GLYPHS[state];
  if (!glyph) return;
  pen.circle(at, size / 2 + 2, { fill: 'page' });
  drawGlyph(pen, glyph, around(at, size));
}

export function arrowhead(pen: Pen, tip: Point, angle: number, fill: Colour, size = 8): void {
  const corner = (turn: number): Point => ({
    x: tip.x - size * Math.cos(angle + turn),
    y: tip.y - size * Math.sin(angle + turn),
  });
  pen.line([tip, corner(0.5), corner(-0.5)], { fill });
}

export function lengthOf(path: readonly Point[]): number {
  return path.reduce(
    (total, point, index) =>
      total + Math.hypot(point.x - (path[index - 1] ?? point).x, point.y - (path[index - 1] ?? point).y),
    0,
  );
}

export function pointAlong(path: readonly Point[], distance: number): Point {
  let [from = { x: 0, y: 0 }] = path;
  let left = distance;
  for (const to of path.slice(1)) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (left <= length && length > 0)
      return { x: from.x + ((to.x - from.x) * left) / length, y: from.y + ((to.y - from.y) * left) / length };
    left -= length;
    from = to;
  }
  return from;
}

/** A band's width stands for its rate: each tenfold adds the same. */
export function bandWidth(bytesPerSecond: number, most: number): number {
  return most * Math.min(Math.max((Math.log10(bytesPerSecond + 1) - 4) / 5, 0.18), 1);
}

const MARKER_GAP = 30;

/** Markers that ride a band. They stand where the count of bytes puts them, so they move only as data does. */
export function flowMarkers(
  { pen, scale }: Sheet,
  path: readonly Point[],
  movedBytes: number,
  glyph: Glyph,
  size: number,
): void {
  const phase = ((movedBytes * 20) / scale.bytes) % 1;
  const length = lengthOf(path);
  for (let distance = phase * MARKER_GAP + size / 2; distance < length - size / 2; distance += MARKER_GAP) {
    drawGlyph(pen, glyph, around(pointAlong(path, distance), size));
  }
}
