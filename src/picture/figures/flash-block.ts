/** One erase block of an SSD, as a card of pages that are live, stale or free. */
import { around, bottom, type Box } from '../draw/pen';
import type { Pose } from '../stage/motion';
import { widthOf, type Sheet } from '../stage/sheet';

/** A card has its name above it and its wear below. */
export const [HEAD, FOOT] = [22, 24];

export interface Card {
  /** The frame round its pages. */
  readonly face: Box;
  readonly cell: (index: number) => Pose;
}

/** The largest squares that fit, in full rows if that costs little. */
export function cardIn(box: Box, cells: number): Card {
  const room = { w: box.w - 10, h: box.h - HEAD - FOOT - 10 };
  const pitchWith = (columns: number): number =>
    Math.min(room.w / columns, room.h / Math.ceil(cells / columns), 84);
  const worth = (columns: number): number => pitchWith(columns) * (cells % columns === 0 ? 1.2 : 1);
  let columns = 1;
  for (let tried = 2; tried <= cells; tried++) if (worth(tried) > worth(columns)) columns = tried;
  const pitch = pitchWith(columns);
  const [w, h] = [columns * pitch + 10, Math.ceil(cells / columns) * pitch + 10];
  const face = { x: box.x + (box.w - w) / 2, y: box.y + HEAD + (room.h + 10 - h) / 2, w, h };
  return {
    face,
    cell: (index) => ({
      x: face.x + 5 + ((index % columns) + 0.5) * pitch,
      y: face.y + 5 + (Math.floor(index / columns) + 0.5) * pitch,
      size: pitch * 0.88,
    }),
  };
}

/** `live` is the share of it that is still wanted. It shows the first of its names that there is room for. */
export function drawPage(
  sheet: Sheet,
  pose: Pose,
  live: number,
  stale: boolean,
  names: readonly string[] = [],
): void {
  const letter = names.find((name) => widthOf([[name]], sheet.smallest) + 4 <= pose.size);
  const box = around(pose, pose.size);
  if (live === 1) sheet.square(pose, { glyph: 'durable', letter });
  else if (!stale) sheet.slot(pose);
  else {
    const reach = pose.size * 0.28;
    sheet.square(pose, { glyph: 'clean' });
    if (letter) sheet.text(letter, { x: pose.x, y: pose.y }, { size: pose.size * 0.4, align: 'center' });
    if (pose.size > 9)
      sheet.path(`M${pose.x - reach} ${pose.y + reach}l${2 * reach} ${-2 * reach}`, {
        stroke: 'outline',
        width: 1.5,
      });
  }
  if (live < 1) sheet.box({ ...box, y: bottom(box) - box.h * live, h: box.h * live }, 2, { fill: 'durable' });
}

/** A step of the drive's that is over sooner than this is not drawn. */
export const STEP_SEEN_S = 0.12;
