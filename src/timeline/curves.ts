/** Curves from a Series. */
import { area, line } from 'd3-shape';
import type { Paint, Pen } from '../drawing/pen';
import { headColumn, rowAt, type Column, type Series } from '../engine/series';
import type { Scale } from './geometry';

/** The rows that a time scale shows, with one more at each end. */
export function rowsIn(series: Series, x: Scale): number[] {
  const [fromNs = 0, toNs = 0] = x.domain();
  const first = rowAt(series, fromNs);
  return Array.from(
    { length: Math.min(rowAt(series, toNs) + 1, series.length - 1) - first + 1 },
    (_, index) => first + index,
  );
}

/** At most about one row for each pixel. */
export function thinned(rows: readonly number[], x: Scale): number[] {
  const [left = 0, right = 0] = x.range();
  const every = Math.max(Math.floor(rows.length / (right - left)), 1);
  return rows.filter((_, index) => index % every === 0 || index === rows.length - 1);
}

export function extentOf(rows: readonly number[], value: Column): [least: number, most: number] {
  return rows.reduce<[number, number]>(
    ([least, most], row) => [Math.min(least, value(row)), Math.max(most, value(row))],
    [Infinity, -Infinity],
  );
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
  pen.shape((context) => line<number>((row) => x(time(row)), y).context(context)(rows), paint);
}

export function drawBetween(
  pen: Pen,
  series: Series,
  rows: readonly number[],
  x: Scale,
  low: Column,
  high: Column,
  paint: Paint,
): void {
  const time = headColumn(series, 'at_ns');
  pen.shape((context) => area<number>((row) => x(time(row)), low, high).context(context)(rows), paint);
}

/** The level, inside a band from its least to its most, so that a short spike still shows. */
export function drawLevel(pen: Pen, series: Series, x: Scale, y: Scale): void {
  const all = rowsIn(series, x);
  const rows = thinned(all, x);
  const [least, most, level] = [
    headColumn(series, 'least_bytes'),
    headColumn(series, 'most_bytes'),
    headColumn(series, 'level_bytes'),
  ];
  const [foot = 0] = y.range();
  drawBetween(
    pen,
    series,
    rows,
    x,
    () => foot,
    (row) => y(level(row)),
    { fill: 'dirty', alpha: 0.14 },
  );
  drawBetween(
    pen,
    series,
    all,
    x,
    (row) => y(least(row)),
    (row) => y(most(row)),
    { fill: 'dirty', alpha: 0.45 },
  );
  drawCurve(pen, series, rows, x, (row) => y(level(row)), { stroke: 'dirty', width: 1.8 });
}
