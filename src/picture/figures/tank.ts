/** The page cache as a tank. Squares pile up in columns, so the pile is its own gauge against the thresholds. */
import { formatBytes } from '../../scenario/format';
import { bottom, clamp, right, type Box } from '../draw/pen';
import { spread } from '../draw/spread';
import { MARKS, scaleOf } from '../marks';
import type { Brief, CacheFigure, Moment, Production } from '../stage/figure';
import type { Pose } from '../stage/motion';
import { SMALL } from '../stage/squares';
import type { Square } from '../stage/timetable';
import { presenceOf } from '../stage/trips';
import { PASSAGE } from './passage';
import { SHELF, fitsShelf } from './shelf';
import { drawAmount, drawVessel, headingHeight } from './vessel';

/** Squares in a full tank at most; and in a whole run, if that can be had. */
const [MOST_SQUARES, SQUARES_IN_RUN] = [110, 900];

const topOf = ({ run, revealed, scaleBytes = 0 }: Brief): number =>
  Math.max(scaleOf(run, revealed), scaleBytes);

/** Each square goes to the column that is lowest when it is written. Small ones have a column of their own, -1. */
function columnsOf(squares: readonly Square[], columns: number): Map<Square, number> {
  const piled = squares.filter(({ into, stream, small }) => !into && !stream.direct && !small);
  const freedNs = ({ completedNs, storedNs, goneNs }: Square): number =>
    Math.min(Math.max(completedNs, storedNs), goneNs);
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

function drawMarks(
  moment: Moment,
  production: Production,
  tank: Box,
  room: Box,
  yOf: (bytes: number) => number,
): void {
  const { sheet, scene, touched } = moment;
  const { narrow, type, revealed } = production;
  const all = scene.view.view_mark.filter(({ mark }) => revealed?.includes(mark) ?? true).reverse();
  const near = all.filter(({ bytes }) => yOf(bytes) >= tank.y - 4);
  // Of those above the rim, the next is enough.
  const marks = [...all.filter((row) => !near.includes(row)).slice(-1), ...near];
  const noted = room.h >= marks.length * (2 * type + 8);
  const gap = noted ? 2 * type + 8 : narrow && room.h >= marks.length * 30 ? 30 : 17;
  const ys = spread(
    marks.map(({ bytes }) => yOf(bytes)),
    gap,
    room.y,
    bottom(room) - gap + 8,
  );
  marks.forEach((row, index) => {
    const { name, brief, note, governedBy } = MARKS[row.mark];
    const [y, labelY = 0] = [yOf(row.bytes), ys[index]];
    const amount = formatBytes(row.bytes) + (near.includes(row) ? '' : ' ↑');
    if (near.includes(row)) {
      const governed = governedBy.test(touched);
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
    if (narrow && gap >= 30) sheet.label(brief, amount, { ...at, y: labelY - 3 }, { size: 13, room: room.w });
    else if (noted) sheet.label(`${name}: ${amount}`, note, at, { size: type - 1, room: room.w });
    else
      sheet.fitted([[[`${name}: ${amount}`]], [[brief], ` ${amount}`], [[brief]]], at, {
        size: type - 3,
        room: room.w,
      });
  });
}

/** When squares come and go too fast to follow, the level alone is drawn. */
function drawLevel({ sheet, scene, blur }: Moment, unit: number, cell: (index: number) => Pose): void {
  const { dirty_bytes, writeback_bytes } = scene.view.machine;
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

const planTank: CacheFigure['plan'] = (production, planned) => {
  const { narrow, unit, squares, type } = production;
  const labelsWidth = narrow ? 84 : clamp(planned.w * 0.4, 190, 290);
  const hasSmall = squares.some(({ small, stream }) => small && !stream.direct);
  const capacity = Math.max(topOf(production) / unit, 8) * 1.04 + 2;
  const roomIn = ({ h }: Box): number => h - headingHeight(production) - (narrow ? 14 : 30);
  const pitchFor = (columns: number, box: Box): number =>
    Math.min(
      (box.w - labelsWidth - 12) / (columns + (hasSmall ? SMALL + 0.1 : 0)),
      roomIn(box) / (capacity / columns),
      46,
    );
  let columns = 4;
  while (pitchFor(columns + 1, planned) > pitchFor(columns, planned)) columns++;
  const columnOf = columnsOf(squares, columns);

  return (moment, box) => {
    const { sheet, now, trips, scene } = moment;
    const pitch = pitchFor(columns, box);
    const size = pitch * 0.85;
    const ledge = hasSmall ? pitch * (SMALL + 0.1) : 0;
    const rim = box.y + headingHeight(production);
    const tank = { x: box.x, y: rim, w: columns * pitch + ledge + 12, h: bottom(box) - rim };
    const floor = bottom(tank) - 6;
    const yOf = (bytes: number): number => floor - (bytes / unit / columns) * pitch;
    const cell = (column: number, row: number): Pose =>
      column < 0
        ? { x: tank.x + 6 + ledge / 2, y: Math.max(floor - (row + 0.5) * ledge, rim), size: size * SMALL }
        : { x: tank.x + 6 + ledge + (column + 0.5) * pitch, y: floor - (row + 0.5) * pitch, size };

    const heights = new Map<number, number>();
    const rows = new Map<Square, number>();
    for (const trip of trips) {
      const { square } = trip;
      if (square.into || square.stream.direct) continue;
      const column = columnOf.get(square) ?? -1;
      const row = heights.get(column) ?? 0;
      rows.set(square, row);
      heights.set(column, row + presenceOf(trip, now));
    }

    const inlet = drawVessel(moment, production, tank, box);
    const beside = right(tank) + (narrow ? 14 : 36);
    const amount = drawAmount(moment, production, { x: beside, y: rim, w: right(box) - beside, h: tank.h });
    drawMarks(
      moment,
      production,
      tank,
      { x: beside, y: rim + type / 2, w: right(box) - beside, h: amount.y - rim - type },
      yOf,
    );
    drawLevel(moment, unit, (index) => cell(index % columns, Math.floor(index / columns)));
    const levelY = Math.max(yOf(scene.level), rim);
    sheet.place('dirty', { ...tank, y: levelY, h: bottom(tank) - levelY });
    return {
      size,
      inlet,
      level: { x: tank.x, y: levelY },
      rest: (square) => cell(columnOf.get(square) ?? -1, rows.get(square) ?? 0),
    };
  };
};

const isUsed = ({ streams }: Brief): boolean => streams.length === 0 || streams.some(({ direct }) => !direct);

export const TANK: CacheFigure = {
  unit(brief) {
    if (!isUsed(brief)) return PASSAGE.unit(brief);
    const top = topOf(brief);
    const traffic = brief.streams.reduce((total, { totalBytes }) => total + totalBytes, 0);
    const finest = top / (brief.narrow ? MOST_SQUARES * 0.6 : MOST_SQUARES);
    // Data that hurries through a low tank gets larger squares, or it would take too long to watch.
    return Math.max(
      clamp(traffic / Math.min(brief.squaresMost ?? Infinity, SQUARES_IN_RUN), finest, top / 48),
      Math.min(traffic / (2 * SQUARES_IN_RUN), top / 8),
    );
  },
  need: (production) => (isUsed(production) ? SHELF.need(production) : PASSAGE.need(production)),
  plan(production, box) {
    if (!isUsed(production)) return PASSAGE.plan(production, box);
    const gauged = topOf(production) > production.run.report.run.peak_bytes;
    return !gauged && fitsShelf(production) ? SHELF.plan(production, box) : planTank(production, box);
  },
};
