/** Curves from a Series. */
import { area, line } from 'd3-shape';
import type { Paint, Pen } from '../../picture/draw/pen';
import { headColumn, rowAt, type Column, type Series } from '../../engine/series';
import type { Scale } from './geometry';

/** The rows that a time scale shows, with one more at each end. */
export function rowsIn(series: Series, x: Scale): number[] {
  const [fromNs = 0, toNs = 0] = x.domain();
  const first = rowAt(series, fromNs);
  const last = Math.min(rowAt(series, toNs) + 1, series.length - 1);
  const rows = [];
  for (let row = first; row <= last; row++) rows.push(row);
  return rows;
}

/** At most about one row for every two pixels. The same rows are kept as a window moves along. */
export function thinned(rows: readonly number[], x: Scale): number[] {
  const [left = 0, right = 0] = x.range();
  const every = Math.max(Math.round((2 * rows.length) / (right - left)), 1);
  return rows.filter((row, index) => row % every === 0 || index === 0 || index === rows.length - 1);
}

export function extentOf(rows: readonly number[], value: Column): [least: number, most: number] {
  let [least, most] = [Infinity, -Infinity];
  for (const row of rows) {
    const here = value(row);
    least = Math.min(least, here);
    most = Math.max(most, here);
  }
  return [least, most];
}

export function drawCurve(
  pen: Pen,
  series: Series,
  rows: readonly number[],
  x: Scale,
  y: Column,
  paint: Paint,
): void {
  const time = headColumn(series, 'at_ns');
  // Points in the middle of a level stretch add nothing but work.
  const heights = rows.map((row) => Math.round(8 * y(row)));
  const corners = rows.filter((_, at) => heights[at - 1] !== heights[at] || heights[at + 1] !== heights[at]);
  pen.shape((context) => line<number>((row) => x(time(row)), y).context(context)(corners), paint);
}

export function drawArea(
  pen: Pen,
  series: Series,
  rows: readonly number[],
  x: Scale,
  y: Column,
  foot: number,
  paint: Paint,
): void {
  const time = headColumn(series, 'at_ns');
  pen.shape((context) => area<number>((row) => x(time(row)), foot, y).context(context)(rows), paint);
}

/** The level, inside a band from its least to its most, so that a short spike still shows. */
export function drawLevel(pen: Pen, series: Series, x: Scale, y: Scale): void {
  const rows = thinned(rowsIn(series, x), x);
  const [time, level] = [headColumn(series, 'at_ns'), headColumn(series, 'level_bytes')];
  const [foot = 0] = y.range();
  drawArea(pen, series, rows, x, (row) => y(level(row)), foot, { fill: 'dirty', alpha: 0.14 });
  const [least, most] = [headColumn(series, 'least_bytes'), headColumn(series, 'most_bytes')];
  const band = rows.slice(1).flatMap((row, index) => {
    const before = rows[index] ?? row;
    const between = Array.from({ length: row - before }, (_, step) => row - step);
    const top = y(extentOf(between, most)[1]);
    const h = y(extentOf(between, least)[0]) - top;
    return h > 2 ? [{ x: x(time(before)), y: top, w: x(time(row)) - x(time(before)), h }] : [];
  });
  pen.rects(band, { fill: 'dirty', alpha: 0.45 });
  drawCurve(pen, series, rows, x, (row) => y(level(row)), { stroke: 'dirty', width: 1.8 });
}
