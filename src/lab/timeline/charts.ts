/** The charts of the zoomed window: level, risk, throughput and pauses. */
import { scaleLinear } from 'd3-scale';
import type { Colour } from '../../picture/draw/palette';
import { bottom, right, type Box, type Pen } from '../../picture/draw/pen';
import { MEMBERS } from '../../engine/abi';
import {
  deviceColumn,
  headColumn,
  laneColumn,
  markColumn,
  type Column,
  type Series,
} from '../../engine/series';
import type { ShownTrace } from '../state';
import { formatBytes, formatNs, formatRate } from '../../scenario/format';
import { PAGE_BYTES } from '../../scenario/settings';
import { MARKS } from '../../picture/marks';
import { drawArea, drawCurve, drawLevel, extentOf, rowsIn, thinned } from './curves';
import type { Gutters, Scale } from './geometry';
import { drawReal, drawRecording, valuesIn } from './real';

export interface Chart {
  readonly pen: Pen;
  readonly series: Series;
  readonly x: Scale;
  readonly gutters: Gutters;
  /** A buffer cache counts only what is dirty, and not what is in flight. */
  readonly levelName: 'dirty' | 'unsaved';
  /** The device whose estimated bandwidth is drawn with the throughput. */
  readonly estimated?: number;
  readonly recording?: readonly number[];
  readonly real?: ShownTrace;
}

/** The middles of the two lines of words beside a chart. */
const [FIRST_LINE, SECOND_LINE] = [7, 21];

/** The name goes on the left, and what the top of the chart stands for on the right. */
function label({ pen, gutters }: Chart, box: Box, name: string, top: string): void {
  pen.line(
    [
      { x: box.x, y: bottom(box) + 0.5 },
      { x: right(box), y: bottom(box) + 0.5 },
    ],
    { stroke: 'rule' },
  );
  pen.text(name, gutters.label, box.y + FIRST_LINE);
  if (gutters.narrow) {
    pen.text(top, gutters.label, box.y + SECOND_LINE, { room: box.x - gutters.label });
    return;
  }
  pen.text(top, right(box) + 8, box.y + FIRST_LINE);
}

export function drawLevelChart(chart: Chart, box: Box): void {
  const { pen, series, x, recording, real } = chart;
  const rows = rowsIn(series, x);
  const theirs = valuesIn(real, 'level', x);
  const least = Math.min(extentOf(rows, headColumn(series, 'least_bytes'))[0], ...theirs);
  const most = Math.max(extentOf(rows, headColumn(series, 'most_bytes'))[1], ...theirs);
  const margin = Math.max((most - least) * 0.15, PAGE_BYTES);
  const [low, high] = [Math.max(least - margin, 0), most + margin];
  const y = scaleLinear([low, high], [bottom(box), box.y]);
  const inRange = MEMBERS.mark.filter((mark) => {
    const [lowest, highest] = extentOf(rows, markColumn(series, mark));
    return lowest >= 0 && highest >= low && lowest <= high;
  });
  pen.clipped(box, () => {
    if (recording) drawRecording(pen, recording, x, y);
    drawReal(pen, real, 'level', x, y);
    drawLevel(pen, series, x, y);
    for (const mark of inRange) {
      const bytes = markColumn(series, mark);
      drawCurve(pen, series, thinned(rows, x), x, (row) => y(bytes(row)), {
        stroke: mark === 'limit' ? 'text' : 'outline',
        dash: [3, 3],
        alpha: 0.7,
      });
    }
  });
  // There is room to name only one mark. The overview names them all.
  const [only] = inRange;
  if (only && inRange.length === 1 && !chart.gutters.narrow)
    pen.text(`- - ${MARKS[only].name.toLowerCase()}`, right(box) + 8, box.y + SECOND_LINE);
  label(chart, box, chart.levelName, formatBytes(most));
  if (!chart.gutters.narrow)
    pen.text(`varies by ${formatBytes(most - least)}`, chart.gutters.label, box.y + SECOND_LINE);
}

/** What a power cut would lose, as an area, and the age of the oldest of it, as a line. */
export function drawRiskChart(chart: Chart, box: Box): void {
  const { pen, series, x, gutters } = chart;
  const rows = thinned(rowsIn(series, x), x);
  const [bytes, age] = [headColumn(series, 'at_risk_bytes'), headColumn(series, 'risk_age_ns')];
  const [most, oldest] = [extentOf(rows, bytes)[1], extentOf(rows, age)[1]];
  const height =
    (value: Column, top: number): Column =>
    (row) =>
      bottom(box) - ((box.h - 1) * value(row)) / (top || 1);
  pen.clipped(box, () => {
    drawArea(pen, series, rows, x, height(bytes, most), bottom(box), { fill: 'dirty', alpha: 0.3 });
    drawCurve(pen, series, rows, x, height(age, oldest), { stroke: 'text', width: 1.2 });
  });
  label(chart, box, gutters.narrow ? 'at risk' : 'at risk, and age', formatBytes(most));
  if (!gutters.narrow) pen.text(`— ${formatNs(oldest)}`, right(box) + 8, box.y + SECOND_LINE);
}

/** Each value becomes the mean of itself and those before it. */
function smoothed(values: readonly number[], reach: number): number[] {
  let total = 0;
  const sums = [0, ...values.map((value) => (total += value))];
  return values.map((_, index) => {
    const [from, to] = [Math.max(index - 2 * reach, 0), index + 1];
    return Math.max(((sums[to] ?? 0) - (sums[from] ?? 0)) / (to - from), 0);
  });
}

const DASHES = [[], [6, 2], [1.5, 2.5]];

/** Rates are averaged over about the last tenth of the window, since data moves in bursts. */
export function drawThroughputChart(chart: Chart, box: Box): void {
  const { pen, series, x, gutters } = chart;
  const rows = thinned(rowsIn(series, x), x);
  const time = headColumn(series, 'at_ns');
  const written = Array.from({ length: series.devices }, (_, device) =>
    deviceColumn(series, device, 'written_bytes'),
  );
  const reach = Math.floor(rows.length / 40);
  const rateOf = (bytes: Column): Column => {
    const raw = rows.map((row, index) => {
      const other = rows[index === 0 ? 1 : index - 1] ?? row;
      return time(row) === time(other) ? 0 : ((bytes(row) - bytes(other)) * 1e9) / (time(row) - time(other));
    });
    const rates = new Map(smoothed(smoothed(raw, reach), reach).map((rate, index) => [rows[index], rate]));
    return (row) => rates.get(row) ?? 0;
  };
  const curves: [Column, Colour, string][] = [
    [rateOf(headColumn(series, 'written_bytes')), 'dirty', 'in'],
    [rateOf((row) => written.reduce((total, bytes) => total + bytes(row), 0)), 'writing', 'out'],
  ];
  if (chart.estimated !== undefined)
    curves.push([deviceColumn(series, chart.estimated, 'estimate_bytes_s'), 'text', 'est.']);
  const most = Math.max(...curves.map(([rate]) => extentOf(rows, rate)[1]));
  const y = scaleLinear([0, most || 1], [bottom(box) - 1, box.y + 2]);
  curves.forEach(([rate, stroke, name], index) => {
    pen.clipped(box, () =>
      drawCurve(pen, series, rows, x, (row) => y(rate(row)), {
        stroke,
        width: 1.6,
        dash: DASHES[index],
      }),
    );
    if (gutters.narrow) return;
    const at = { x: gutters.label + index * 42 - (index === 1 ? 6 : 0), y: box.y + SECOND_LINE };
    pen.line([at, { x: at.x + 14, y: at.y }], { stroke, width: 2, dash: DASHES[index] });
    pen.text(name, at.x + 18, at.y);
  });
  label(chart, box, gutters.narrow ? 'in and out' : 'throughput', formatRate(most));
}

export function drawPauseChart(chart: Chart, box: Box): void {
  const { pen, series, x } = chart;
  const [time, pause] = [headColumn(series, 'at_ns'), headColumn(series, 'longest_pause_ns')];
  const rows = rowsIn(series, x).filter((row) => pause(row) > 0);
  const theirs = valuesIn(chart.real, 'pauses', x);
  const most = Math.max(extentOf(rows, pause)[1], ...theirs.map((ms) => ms * 1e6));
  const bars = rows.map((row) => {
    const [w, h] = [
      Math.max(x(time(row)) - x(time(Math.max(row - 1, 0))), 2),
      ((box.h - 2) * pause(row)) / most,
    ];
    return { x: Math.round(x(time(row)) - w), y: bottom(box) - h, w: Math.ceil(w), h };
  });
  pen.clipped(box, () => {
    pen.rects(bars, { fill: 'waiting' });
    drawReal(pen, chart.real, 'pauses', x, (ms) => bottom(box) - ((box.h - 2) * ms * 1e6) / most);
  });
  label(
    chart,
    box,
    chart.gutters.narrow ? 'pauses' : 'pause lengths',
    rows.length + theirs.length > 0 ? formatNs(most) : 'none',
  );
}

/** The speed that one writer is allowed, beside the real kernel's task_ratelimit. */
export function drawRateLimitChart(chart: Chart, box: Box, lane: number): void {
  const { pen, series, x, real } = chart;
  const allowed = laneColumn(series, Math.max(lane, 0), 'allowed_bytes_s');
  const rows = thinned(rowsIn(series, x), x).filter((row) => lane >= 0 && allowed(row) >= 0);
  const most = Math.max(extentOf(rows, allowed)[1], ...valuesIn(real, 'rateLimit', x), 0);
  const y = scaleLinear([0, most || 1], [bottom(box) - 1, box.y + 2]);
  pen.clipped(box, () => {
    drawReal(pen, real, 'rateLimit', x, y);
    drawCurve(pen, series, rows, x, (row) => y(allowed(row)), { stroke: 'waiting', width: 1.6 });
  });
  label(chart, box, 'rate limit', formatRate(most));
}

/** How much one thread has written since the window began: a staircase if it stalls, and else a slope. */
export function drawProgressChart(chart: Chart, box: Box, lane: number, name: string): void {
  const { pen, series, x } = chart;
  const rows = thinned(rowsIn(series, x), x);
  const moved = laneColumn(series, lane, 'moved_bytes');
  const [least, most] = extentOf(rows, moved);
  const y = scaleLinear([least, Math.max(most, least + 1)], [bottom(box) - 1, box.y + 2]);
  pen.clipped(box, () =>
    drawCurve(pen, series, rows, x, (row) => y(moved(row)), { stroke: 'text', width: 1.6 }),
  );
  label(chart, box, chart.gutters.narrow ? name : `${name}’s progress`, `+ ${formatBytes(most - least)}`);
}
