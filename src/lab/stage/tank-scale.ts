/** How much the tank holds, and how that is cut into squares. It is fixed for a whole run. */
import { bottom, right, type Box } from '../../picture/draw/pen';
import type { Member } from '../../engine/abi';
import { markColumn } from '../../engine/series';
import type { Run } from '../../analysis/computed-run';
import { PAGE_BYTES } from '../../scenario/settings';
import type { Layout } from './layout';

export interface TankScale {
  readonly bytes: number;
  readonly binBytes: number;
  readonly columns: number;
  /** Those that fit whole. */
  readonly squares: number;
  /** The height of a level. */
  y(bytes: number): number;
  /** Squares count from the outlet, at the bottom right. */
  square(index: number): Box;
}

const HEADROOM = 0.9;

/** A machine so small that each page gets a square has at least this many. */
const FEWEST_SQUARES = 60;

/** The highest hard limit of the run, if the level comes near enough for it to matter, or else the peak. */
function highest({ series, report }: Run, limitShown: boolean): number {
  if (!limitShown) return report.run.peak_bytes;
  const limit = markColumn(series, 'limit');
  let most = 0;
  for (let row = 0; row < series.length; row++) most = Math.max(most, limit(row));
  return report.run.peak_bytes < 0.15 * most ? report.run.peak_bytes : Math.max(most, report.run.peak_bytes);
}

/** The tank is made for the default limit, a fifth of memory, unless that would leave it half empty or overflow. */
function bytesFor(run: Run, kept: Run | undefined, limitShown: boolean): number {
  const usual = kept
    ? bytesFor(kept, undefined, limitShown)
    : Number(run.scenario.machine.dirtyable) / 5 / HEADROOM;
  const share = highest(run, limitShown) / usual;
  // Under a held slider it shrinks only in large steps, when the data would be too low to see.
  if (kept && share > 0 && share <= 0.99)
    return usual / 8 ** Math.floor(Math.log(0.99 / share) / Math.log(8));
  if (share <= 0.99 && share >= 0.6) return usual;
  return highest(run, limitShown) / (share > 0.99 ? HEADROOM : 0.75);
}

export interface ScaleOptions {
  /** While a slider is held, the scale of this run stays if it can, so that the level is seen to move. */
  readonly kept?: Run;
  /** Two runs that are compared have one scale. */
  readonly rival?: Run;
  readonly revealed?: readonly Member<'mark'>[];
}

export function tankScale(
  run: Run,
  { tank, narrow }: Layout,
  { kept, rival, revealed }: ScaleOptions = {},
): TankScale {
  const inner = { x: tank.x + 4, y: tank.y, w: tank.w - 8, h: Math.max(tank.h - 4, 100) };
  const wanted = (inner.w * inner.h) / (narrow ? 18 : 16) ** 2;
  const limitShown = revealed?.includes('limit') ?? true;
  const bytes = Math.max(
    bytesFor(run, rival ? undefined : kept, limitShown),
    rival ? bytesFor(rival, undefined, limitShown) : 0,
    ...run.opening.view_mark.map((row) =>
      revealed?.includes(row.mark) && row.mark !== 'limit' ? row.bytes / HEADROOM : 0,
    ),
    FEWEST_SQUARES * PAGE_BYTES,
  );
  const binBytes = Math.max(2 ** Math.round(Math.log2(bytes / wanted)), PAGE_BYTES);
  const columns = Math.round(inner.w / Math.sqrt((inner.w * inner.h * binBytes) / bytes));
  const rows = bytes / binBytes / columns;
  const [w, h] = [inner.w / columns, inner.h / rows];
  return {
    bytes,
    binBytes,
    columns,
    squares: Math.floor(rows + 0.3) * columns,
    y: (level) => bottom(inner) - (level / bytes) * inner.h,
    square: (index) => ({
      x: right(inner) - ((index % columns) + 1) * w + 1,
      y: bottom(inner) - (Math.floor(index / columns) + 1) * h + 1,
      w: w - 2,
      h: h - 2,
    }),
  };
}
