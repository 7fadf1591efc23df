/** What all flash shares: the wipe of an erase, and the tally of erases that it adds to. */
import { plural } from '../../scenario/format';
import { right, type Box, type Point } from '../draw/pen';
import type { Sheet } from '../stage/sheet';

/** `share` is how far the erase has got. */
export function drawWipe(sheet: Sheet, box: Box, share: number): void {
  const wiped = { ...box, w: box.w * share };
  sheet.hatch(wiped);
  sheet.box({ ...box, x: Math.max(right(wiped) - 5, box.x), w: 5 }, 2, { fill: 'erase' });
}

/** In strokes of five, as far as there is room. `count` may have a fraction, which is the stroke being made. */
export function drawTally(sheet: Sheet, count: number, at: Point, size: number, room: number): void {
  const whole = Math.floor(count);
  const left =
    at.x + sheet.fitted([plural(whole, 'erase'), String(whole), ''], at, { size, room, colour: 'text' }) + 8;
  const step = Math.min(size * 0.42, (at.x + room - left) / (1.08 * (whole + 1)));
  const xOf = (stroke: number): number => left + (stroke + Math.floor(stroke / 5) * 0.4) * step;
  if (step < 2.5) return;
  const strokes = Array.from({ length: Math.ceil(count) }, (_, stroke) => {
    const made = Math.min(count - stroke, 1);
    return stroke % 5 === 4
      ? `M${xOf(stroke - 4) - 3} ${at.y + size * 0.3}l${(3 * step + 6) * made} ${-size * 0.6 * made}`
      : `M${xOf(stroke)} ${at.y + size * 0.45}v${-size * 0.9 * made}`;
  });
  sheet.path(strokes.join(''), { stroke: 'erase', width: Math.min(2.5, step / 2) });
}
