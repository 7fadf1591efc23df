/** A table for each chart: the overview, the window with its lanes, and the controller's four plots. */
import { EDGES, countsIn } from '../controller/histogram';
import {
  deviceColumn,
  headColumn,
  laneColumn,
  markColumn,
  rowAt,
  type Column,
  type Series,
} from '../../engine/series';
import { MEMBERS } from '../../engine/abi';
import { nowIn, type LabState, type LiveState } from '../state';
import type { Run } from '../../analysis/computed-run';
import { nameOfThread } from '../../picture/words/names';
import { isRevealed } from '../../picture/scene';
import { devicesOf } from '../../scenario/devices';
import { formatBytes, formatCount, formatNs, formatRate } from '../../scenario/format';
import { MARKS } from '../../picture/marks';
import { formatMoment } from '../timeline/geometry';

export interface Table {
  readonly caption: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

const ROWS = 20;
const DEVICES_LISTED = 4;

/** Each row is about the stretch since the row before. */
function overTime(
  caption: string,
  run: Run,
  series: Series,
  [fromNs, toNs]: [number, number],
  state: LabState,
): Table {
  const time = headColumn(series, 'at_ns');
  const stops = [
    ...new Set(
      Array.from({ length: ROWS + 1 }, (_, at) => rowAt(series, fromNs + ((toNs - fromNs) * at) / ROWS)),
    ),
  ];
  type Cell = (row: number, before: number) => string;
  const level =
    (column: Column, format = formatBytes): Cell =>
    (row) =>
      format(column(row));
  const speed =
    (column: Column): Cell =>
    (row, before) =>
      row === before
        ? ''
        : formatRate(((column(row) - column(before)) * 1e9) / Math.max(time(row) - time(before), 1));
  const pause = headColumn(series, 'longest_pause_ns');
  const columns: [string, Cell][] = [
    ['Time', (row) => formatMoment(time(row), (toNs - fromNs) / ROWS / 10 || 1)],
    ['Unsaved', level(headColumn(series, 'level_bytes'))],
    ['At risk', level(headColumn(series, 'at_risk_bytes'))],
    ['Its age', level(headColumn(series, 'risk_age_ns'), formatNs)],
    ['Tasks write', speed(headColumn(series, 'written_bytes'))],
    [
      'Longest pause',
      (row, before) =>
        formatNs(Math.max(0, ...Array.from({ length: row - before }, (_, at) => pause(row - at)))),
    ],
    ...devicesOf(run.scenario)
      .slice(0, Math.min(series.devices, DEVICES_LISTED))
      .flatMap(({ name }, device): [string, Cell][] => {
        const estimate = deviceColumn(series, device, 'estimate_bytes_s');
        return [
          [`${name} writes`, speed(deviceColumn(series, device, 'written_bytes'))],
          [`${name}: requests`, level(deviceColumn(series, device, 'writes'), formatCount)],
          ...(estimate(series.length - 1) > 0
            ? [[`${name}: estimate`, level(estimate, formatRate)] as [string, Cell]]
            : []),
        ];
      }),
    ...MEMBERS.mark
      .filter((mark) => markColumn(series, mark)(0) >= 0 && isRevealed(state, mark))
      .map((mark): [string, Cell] => [MARKS[mark].name, level(markColumn(series, mark))]),
  ];
  return {
    caption,
    columns: columns.map(([heading]) => heading),
    rows: stops.map((row, index) => columns.map(([, cell]) => cell(row, stops[index - 1] ?? row))),
  };
}

function lanes(run: Run, series: Series, [fromNs, toNs]: [number, number]): Table {
  const [from, to] = [rowAt(series, fromNs), rowAt(series, toNs)];
  const spent = (column: Column): string => formatNs(column(to) - column(from));
  return {
    caption: 'The lanes: where each thread’s time went in the window',
    columns: ['Thread', 'On a CPU', 'Paused', 'Waiting for I/O', 'Waiting for a lock'],
    rows: run.opening.view_thread.map(({ thread }, lane) => [
      nameOfThread(run, thread),
      ...(['running_ns', 'paused_ns', 'io_ns', 'lock_ns'] as const).map((field) =>
        spent(laneColumn(series, lane, field)),
      ),
    ]),
  };
}

function controller(run: Run, { frame }: LiveState): Table[] {
  const { view_curve = [], view_thread = [] } = frame?.view ?? {};
  return [
    {
      caption: 'The position ratio',
      columns: ['Level', 'Ratio'],
      rows: view_curve.map(({ level_bytes, ratio }) => [formatBytes(level_bytes), (ratio / 1024).toFixed(2)]),
    },
    {
      caption: 'Rate limits at the playhead',
      columns: ['Writer', 'Speed', 'Limit'],
      rows: view_thread
        .filter(({ allowed_bytes_s, task }) => task >= 0 && allowed_bytes_s >= 0)
        .map((row) => [
          nameOfThread(run, row.thread),
          formatRate(row.recent_bytes_s),
          formatRate(row.allowed_bytes_s),
        ]),
    },
    {
      caption: 'Pause lengths in the whole run',
      columns: ['Up to', 'Pauses'],
      rows: countsIn(run.report).flatMap((count, bar) =>
        count > 0 ? [[`${EDGES[bar] ?? 0} ms`, formatCount(count)]] : [],
      ),
    },
  ];
}

export function chartTables(state: LabState, live: LiveState): Table[] {
  const { run, rival, previous, veiled } = state;
  if (!run) return [];
  if (veiled) return [overTime('The run so far', run, run.series, [0, nowIn(run, live)], state)];
  const { detail, windowFromNs, windowNs } = live;
  const window: [number, number] = [windowFromNs, windowFromNs + windowNs];
  const series =
    detail?.run === run && detail.fromNs <= window[0] && detail.toNs >= window[1]
      ? detail.series
      : run.series;
  const other = rival ?? previous;
  return [
    overTime('The whole run', run, run.series, [0, run.endNs], state),
    ...(other
      ? [overTime(rival ? 'Run A' : 'The previous run', other, other.series, [0, other.endNs], state)]
      : []),
    overTime('The zoomed window', run, series, window, state),
    lanes(run, series, window),
    ...(isRevealed(state, 'setpoint') ? controller(run, live) : []),
  ].filter(({ rows }) => rows.length > 0);
}
