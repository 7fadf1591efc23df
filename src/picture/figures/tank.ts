/** The page cache as a tank. Squares pile up in columns, so the pile is its own gauge against the thresholds. */
import { bottom, clamp, right, type Box } from '../draw/pen';
import { scaleOf } from '../marks';
import type { Brief, CacheFigure } from '../stage/figure';
import type { Pose } from '../stage/motion';
import { SMALL } from '../stage/squares';
import { PASSAGE } from './passage';
import { columnsOf, drawLevel, drawMarks, rowsOf } from './pile';
import { SHELF, fitsShelf } from './shelf';
import { drawAmount, drawVessel, headingHeight } from './vessel';

/** Squares in a full tank at most; and in a whole run, if that can be had. */
const [MOST_SQUARES, SQUARES_IN_RUN] = [110, 900];

const topOf = ({ run, revealed, scaleBytes = 0 }: Brief): number =>
  Math.max(scaleOf(run, revealed), scaleBytes);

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
  while (pitchFor(columns + 1, planned) > Math.max(pitchFor(columns, planned), 0)) columns++;
  const columnOf = columnsOf(squares, columns);

  return (moment, box) => {
    const { sheet, scene } = moment;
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

    const rows = rowsOf(moment, (square) => columnOf.get(square));
    const inlet = drawVessel(moment, production, tank, box);
    const beside = right(tank) + (narrow ? 14 : 36);
    const amount = drawAmount(moment, production, { x: beside, y: rim, w: right(box) - beside, h: tank.h });
    drawMarks(
      moment,
      production,
      scene.view.view_mark,
      tank,
      { x: beside, y: rim + type / 2, w: right(box) - beside, h: amount.y - rim - type },
      yOf,
    );
    drawLevel(moment, scene.view.machine, unit, (index) =>
      cell(index % columns, Math.floor(index / columns)),
    );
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

export const usesCache = ({ streams }: Brief): boolean =>
  streams.length === 0 || streams.some(({ direct }) => !direct);

export const TANK: CacheFigure = {
  unit(brief) {
    if (!usesCache(brief)) return PASSAGE.unit(brief);
    const top = topOf(brief);
    const traffic = brief.streams.reduce((total, { totalBytes }) => total + totalBytes, 0);
    const finest = top / (brief.narrow ? MOST_SQUARES * 0.6 : MOST_SQUARES);
    // Data that hurries through a low tank gets larger squares, or it would take too long to watch.
    return Math.max(
      clamp(traffic / Math.min(brief.squaresMost ?? Infinity, SQUARES_IN_RUN), finest, top / 48),
      Math.min(traffic / (2 * SQUARES_IN_RUN), top / 8),
    );
  },
  need: (production) => (usesCache(production) ? SHELF.need(production) : PASSAGE.need(production)),
  plan(production, box) {
    if (!usesCache(production)) return PASSAGE.plan(production, box);
    const gauged = topOf(production) > production.run.report.run.peak_bytes;
    return !gauged && fitsShelf(production) ? SHELF.plan(production, box) : planTank(production, box);
  },
};
