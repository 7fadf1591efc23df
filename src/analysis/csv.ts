/** Results as CSV, safe to open in a spreadsheet. */
import { csvFormatRows } from 'd3-dsv';
import { MEMBERS, ROWS } from '../engine/abi';
import {
  deviceColumn,
  groupColumn,
  headColumn,
  markColumn,
  type Column,
  type Series,
} from '../engine/series';
import { devicesOf } from '../scenario/devices';
import { groupsOf } from '../scenario/groups';
import type { Scenario } from '../scenario/scenario';
import type { Metrics } from './metrics';
import type { Axis, Measurement, Point } from './sweep';

export type Cell = string | number | undefined;

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
const asText = (cell: Cell): string =>
  typeof cell === 'string'
    ? cell.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])/, "'")
    : cell === undefined
      ? ''
      : String(cell);

export const writeCsv = (rows: readonly (readonly Cell[])[]): string =>
  `${csvFormatRows(rows.map((row) => row.map(asText)))}\n`;

export function metricsCsv({ title, kernel }: Scenario, metrics: Metrics): string {
  return writeCsv([['name', 'value'], ['title', title], ['kernel', kernel], ...Object.entries(metrics)]);
}

const GROUP_FIELDS = [
  'level_bytes',
  'charged_bytes',
  'background_bytes',
  'freerun_bytes',
  'limit_bytes',
] as const;

/** A heading and a column for all that was sampled. Counters are totals since the start. */
export function seriesColumns(scenario: Scenario, series: Series): [string, Column][] {
  const scaled =
    (column: Column, divisor: number): Column =>
    (row) =>
      column(row) / divisor;
  const head = (field: keyof typeof ROWS.sample_head, divisor = 1): Column =>
    scaled(headColumn(series, field), divisor);
  return [
    ['t_s', head('at_ns', 1e9)],
    ['level_bytes', head('level_bytes')],
    ['at_risk_bytes', head('at_risk_bytes')],
    ['oldest_at_risk_s', head('risk_age_ns', 1e9)],
    ['bytes_written', head('written_bytes')],
    ['longest_pause_ms', head('longest_pause_ns', 1e6)],
    ...MEMBERS.mark
      .filter((mark) => markColumn(series, mark)(0) >= 0)
      .map((mark): [string, Column] => [`${mark}_bytes`, markColumn(series, mark)]),
    ...devicesOf(scenario).flatMap(({ name }, device) =>
      (['written_bytes', 'read_bytes', 'writes'] as const).map((field): [string, Column] => [
        `${name}.${field}`,
        deviceColumn(series, device, field),
      ]),
    ),
    ...groupsOf(scenario).flatMap(({ name }, index) =>
      GROUP_FIELDS.map((field): [string, Column] => [
        `${name}.${field}`,
        groupColumn(series, index + 1, field),
      ]),
    ),
  ];
}

export function seriesCsv(scenario: Scenario, series: Series, fromNs = 0, toNs = Infinity): string {
  const columns = seriesColumns(scenario, series);
  const time = headColumn(series, 'at_ns');
  return writeCsv([
    columns.map(([name]) => name),
    ...Array.from({ length: series.length }, (_, row) => row)
      .filter((row) => time(row) >= fromNs && time(row) <= toNs)
      .map((row) => columns.map(([, column]) => column(row))),
  ]);
}

/** Without `wanted`, every metric that any run has. */
export function sweepCsv(
  axes: readonly Axis[],
  points: readonly Point[],
  results: readonly (Measurement | undefined)[],
  wanted?: readonly string[],
): string {
  const names = wanted ?? [...new Set(results.flatMap((result) => Object.keys(result?.metrics ?? {})))];
  return writeCsv([
    [...axes.map(({ name }) => name), ...names, 'problem'],
    ...points.map(({ changes }, index) => [
      ...changes.map(({ value }) => value),
      ...names.map((name) => results[index]?.metrics?.[name]),
      results[index] ? results[index].problem : 'not run',
    ]),
  ]);
}
