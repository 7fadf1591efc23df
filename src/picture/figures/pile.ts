/** A pile of squares in columns, and the thresholds that it is measured against. */
import type { Member } from '../../engine/abi';
import { formatBytes } from '../../scenario/format';
import { bottom, right, type Box } from '../draw/pen';
import { spread } from '../draw/spread';
import { MARKS } from '../marks';
import type { Moment, Production } from '../stage/figure';
import type { Pose } from '../stage/motion';
import type { Square } from '../stage/timetable';
import { presenceOf } from '../stage/trips';

export interface Mark {
  readonly mark: Member<'mark'>;
  readonly bytes: number;
  /** In place of its usual note. */
  readonly note?: string;
  /** The user's hand is on a setting that moves it, besides the usual ones. */
  readonly governed?: boolean;
}

/** Each square goes to the column that is lowest when it is written. Small ones have a column of their own, -1. */
export function columnsOf(squares: readonly Square[], columns: number): Map<Square, number> {
  const piled = squares.filter(({ into, stream, small }) => !into && !stream.direct && !small);
  const freedNs = ({ completedNs, storedNs, cleanedNs = 0, goneNs }: Square): number =>
    Math.min(Math.max(completedNs, storedNs, cleanedNs), goneNs);
  const leaving = piled.toSorted((a, b) => freedNs(a) - freedNs(b));
  const heights = new Int32Array(columns);
  const chosen = new Map<Square, number>();
  let [left, last] = [0, -1];
  for (const square of piled) {
    for (let gone = leaving[left]; gone && freedNs(gone) < square.writtenNs; gone = leaving[++left]) {
      const column = chosen.get(gone) ?? 0;
      heights[column] = (heights[column] ?? 0) - 1;
    }
    const lowest = Math.min(...heights);
    do last = (last + 1) % columns;
    while (heights[last] !== lowest);
    heights[last] = lowest + 1;
    chosen.set(square, last);
  }
  return chosen;
}

/** Lines across `tank`, with their labels in `room`. The marks are given from the lowest up. */
export function drawMarks(
  moment: Moment,
  production: Production,
  given: readonly Mark[],
  tank: Box,
  room: Box,
  yOf: (bytes: number) => number,
): void {
  const { sheet, touched } = moment;
  const { narrow, type, revealed } = production;
  const all = given.filter(({ mark }) => revealed?.includes(mark) ?? true).reverse();
  const near = all.filter(({ bytes }) => yOf(bytes) >= tank.y - 4);
  // Of those above the rim, the next is enough.
  const marks = [...all.filter((row) => !near.includes(row)).slice(-1), ...near];
  const noted = room.h >= marks.length * (2 * type + 8);
  const line = sheet.smallest + 2;
  const stacked = narrow && room.h >= marks.length * 2 * line;
  const gap = noted ? 2 * type + 8 : stacked ? 2 * line : line + 2;
  const ys = spread(
    marks.map(({ bytes }) => yOf(bytes)),
    gap,
    room.y,
    bottom(room) - gap + 8,
  );
  marks.forEach((row, index) => {
    const { name, brief, note, governedBy } = { ...MARKS[row.mark], ...row };
    const [y, labelY = 0] = [yOf(row.bytes), ys[index]];
    const amount = formatBytes(row.bytes) + (near.includes(row) ? '' : ' ↑');
    if (near.includes(row)) {
      const governed = row.governed === true || governedBy.test(touched);
      const points = [
        { x: tank.x, y },
        { x: right(tank) + (narrow ? 2 : 10), y },
        { x: room.x - 5, y: labelY },
      ];
      sheet.line(points, {
        stroke: governed ? 'text' : 'outline',
        width: governed ? 3.5 : 1.5,
        dash: index === 0 || governed ? undefined : [4, 5],
      });
      if (
        row.mark === 'background' ||
        row.mark === 'freerun' ||
        row.mark === 'setpoint' ||
        row.mark === 'limit'
      )
        sheet.place(row.mark, { x: tank.x, y: y - 5, w: right(room) - tank.x, h: 10 });
    }
    const at = { x: room.x, y: labelY };
    if (stacked) sheet.label(brief, amount, { ...at, y: labelY - 3 }, { size: 13, room: room.w });
    else if (noted)
      sheet.label([`${name}: ${amount}`, `${brief}: ${amount}`], note, at, { size: type - 1, room: room.w });
    else
      sheet.fitted([[[`${name}: ${amount}`]], [[brief], ` ${amount}`], [[brief]]], at, {
        size: type - 3,
        room: room.w,
      });
  });
}

/** When squares come and go too fast to follow, the level alone is drawn. */
export function drawLevel(
  { sheet, scene, blur }: Moment,
  { dirty_bytes, writeback_bytes }: Record<'dirty_bytes' | 'writeback_bytes', number>,
  unit: number,
  cell: (index: number) => Pose,
): void {
  sheet.faded(blur, () => {
    for (let index = 0; index < Math.round((dirty_bytes + writeback_bytes) / unit); index++) {
      const leaving = index < Math.round(writeback_bytes / unit);
      sheet.square(
        cell(index),
        scene.cut ? { glyph: 'lost' } : leaving ? { glyph: 'writing', pale: true } : { glyph: 'dirty' },
      );
    }
  });
}

/** How high each square stands in its column, in squares. Those above one that leaves sink with it. */
export function rowsOf({ trips, now }: Moment, columnOf: (square: Square) => unknown): Map<Square, number> {
  const heights = new Map<unknown, number>();
  const rows = new Map<Square, number>();
  for (const trip of trips) {
    const { square } = trip;
    if (square.into || square.stream.direct) continue;
    const column = columnOf(square);
    const row = heights.get(column) ?? 0;
    rows.set(square, row);
    heights.set(column, row + presenceOf(trip, now));
  }
  return rows;
}
