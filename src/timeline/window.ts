/** The zoomed window: three charts and the lanes, on one time axis. */
import { scaleLinear } from 'd3-scale';
import type { Box, Pen } from '../drawing/pen';
import type { Size } from '../drawing/use-canvas';
import type { Lab } from '../lab/lab';
import { nowIn, type LiveState, type Run } from '../lab/state';
import { formatNs } from '../scenario/format';
import { findPreset } from '../scenario/presets';
import { drawLevelChart, drawPauseChart, drawThroughputChart, type Chart } from './charts';
import { drawPlayhead, drawTimeAxis, guttersFor, veilFuture, type Scale } from './geometry';
import { LANE_GAP, laneGroups } from './lane-plan';
import { drawLaneGroup } from './lanes';

const HEIGHTS = { level: 30, throughput: 28, pauses: 20, axis: 20 };
const CHART_GAP = 4;

/** Only Linux pauses writers. */
const hasPauses = (run: Run | undefined): boolean => run?.opening.view_flusher.length !== 0;

export function windowHeight(run: Run | undefined): number {
  const lanes = run ? laneGroups(run).reduce((total, group) => total + group.height + LANE_GAP, 0) : 100;
  return (
    2 +
    HEIGHTS.level +
    HEIGHTS.throughput +
    (hasPauses(run) ? HEIGHTS.pauses + CHART_GAP : 0) +
    2 * CHART_GAP +
    lanes +
    HEIGHTS.axis
  );
}

export function windowScale({ windowFromNs, windowNs }: LiveState, width: number): Scale {
  const { left, right } = guttersFor(width);
  return scaleLinear([windowFromNs, windowFromNs + windowNs], [left, right]);
}

export function drawWindow(pen: Pen, { width }: Size, lab: Lab): void {
  const live = lab.live.getState();
  const { run } = lab.store.getState();
  if (!run) return;
  const { detail, windowFromNs, windowNs } = live;
  // Until the replay of this window arrives, the summary of the whole run stands in for it.
  const slack = windowNs / 20;
  const close =
    detail?.run === run &&
    detail.fromNs <= windowFromNs + slack &&
    detail.toNs >= Math.min(windowFromNs + windowNs, run.endNs) - slack
      ? detail
      : undefined;
  const gutters = guttersFor(width);
  const chart: Chart = {
    pen,
    series: close?.series ?? run.series,
    x: windowScale(live, width),
    levelName: run.opening.view_buffers.length + run.opening.view_lru.length > 0 ? 'dirty' : 'unsaved',
    estimated: run.opening.view_estimator.length > 0 ? 0 : undefined,
    gutters,
  };
  let y = 2;
  const next = (h: number, gap: number): Box => {
    y += h + gap;
    return { x: gutters.left, y: y - h - gap, w: gutters.right - gutters.left, h };
  };
  drawLevelChart(chart, next(HEIGHTS.level, CHART_GAP), findPreset(run.recipe.base)?.recording);
  drawThroughputChart(chart, next(HEIGHTS.throughput, CHART_GAP));
  if (hasPauses(run)) drawPauseChart(chart, next(HEIGHTS.pauses, CHART_GAP));
  for (const group of laneGroups(run))
    drawLaneGroup(chart, group, close?.spans, next(group.height, LANE_GAP));

  const plot = { x: gutters.left, y: 0, w: gutters.right - gutters.left, h: y };
  const playheadX = chart.x(nowIn(run, live));
  veilFuture(pen, plot, playheadX);
  drawTimeAxis(pen, chart.x, y);
  drawPlayhead(pen, plot, playheadX);
  pen.text(
    gutters.narrow ? [[formatNs(windowNs)]] : ['zoomed to ', [formatNs(windowNs)]],
    gutters.label,
    y + 10,
    { size: 12 },
  );
}
