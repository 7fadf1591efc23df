/** Samples of a run, for charts and metrics. Counters are cumulative; levels are instantaneous. */
import { MEMBERS, ROWS, type Member } from './abi';

type HeadField = keyof typeof ROWS.sample_head;
export type DeviceField = keyof typeof ROWS.sample_device;
export type LaneField = keyof typeof ROWS.sample_lane;
export type GroupField = keyof typeof ROWS.sample_group;

const HEAD = Object.keys(ROWS.sample_head);
const DEVICE = Object.keys(ROWS.sample_device);
const LANE = Object.keys(ROWS.sample_lane);
const GROUP = Object.keys(ROWS.sample_group);

/** Rows of `width` words, end to end. It can be posted between threads. */
export interface Series {
  readonly devices: number;
  readonly width: number;
  readonly length: number;
  readonly words: Float64Array;
}

/** Reads one quantity from any row. */
export type Column = (row: number) => number;

export const headOffset = (field: HeadField): number => HEAD.indexOf(field);

function column({ words, width }: Series, offset: number): Column {
  return (row) => words[row * width + offset] ?? 0;
}

export function headColumn(series: Series, field: HeadField): Column {
  return column(series, headOffset(field));
}

/** -1 under a kernel that has no such mark. */
export function markColumn(series: Series, mark: Member<'mark'>): Column {
  return column(series, HEAD.length + MEMBERS.mark.indexOf(mark));
}

export function deviceColumn(series: Series, device: number, field: DeviceField): Column {
  return column(series, HEAD.length + MEMBERS.mark.length + device * DEVICE.length + DEVICE.indexOf(field));
}

/** Lanes are in the order of the View's threads. */
export function laneColumn(series: Series, lane: number, field: LaneField): Column {
  return column(
    series,
    HEAD.length +
      MEMBERS.mark.length +
      series.devices * DEVICE.length +
      lane * LANE.length +
      LANE.indexOf(field),
  );
}

/** Groups count from 1, and from the end of the row. The root has no column. */
export function groupColumn(series: Series, group: number, field: GroupField): Column {
  return column(series, series.width - group * GROUP.length + GROUP.indexOf(field));
}

export function seriesOf(devices: number, rows: readonly Float64Array[]): Series {
  const width = rows[0]?.length ?? 0;
  const words = new Float64Array(width * rows.length);
  rows.forEach((row, index) => {
    words.set(row, index * width);
  });
  return { devices, width, length: rows.length, words };
}

const LEAST = headOffset('least_bytes');
const GREATEST = (
  ['most_bytes', 'at_risk_bytes', 'risk_age_ns', 'longest_pause_ns', 'longest_stall_ns'] as const
).map(headOffset);

/** Makes the row that starts at `row` cover the interval of the one before it too, which can then be dropped. */
export function absorb(words: Float64Array, row: number, earlier: number): void {
  words[row + LEAST] = Math.min(words[row + LEAST] ?? 0, words[earlier + LEAST] ?? 0);
  for (const at of GREATEST) words[row + at] = Math.max(words[row + at] ?? 0, words[earlier + at] ?? 0);
}

/** The last row at or before a time, or 0. */
export function rowAt(series: Series, ns: number): number {
  const time = headColumn(series, 'at_ns');
  let [low, high] = [0, series.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (time(middle) <= ns) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const rowsOf = (series: Series): number[] => Array.from({ length: series.length }, (_, row) => row);
