/** The zoomed window: its charts and the lanes, on one time axis. */
import { scaleLinear } from 'd3-scale';
import type { Box, Pen } from '../drawing/pen';
import type { Size } from '../drawing/use-canvas';
import type { Lab } from '../lab/lab';
import {
  choiceOfThread,
  isUncached,
  nowIn,
  pickedThread,
  type Choice,
  type LabState,
  type LiveState,
  type Run,
} from '../lab/state';
import { formatNs } from '../scenario/format';
import { findPreset } from '../scenario/presets';
import {
  drawLevelChart,
  drawPauseChart,
  drawProgressChart,
  drawRiskChart,
  drawThroughputChart,
  type Chart,
} from './charts';
import { drawPlayhead, drawTimeAxis, guttersFor, veilFuture, type Scale } from './geometry';
import { LANE_GAP, laneGroups, type LaneGroup } from './lane-plan';
import { drawLaneGroup } from './lanes';

const HEIGHTS = { level: 30, risk: 18, throughput: 28, pauses: 20, progress: 44, axis: 20 };
const CHART_GAP = 4;

/** Only Linux pauses writers. */
const hasPauses = (run: Run | undefined): boolean =>
  !run || (run.opening.view_flusher.length > 0 && !isUncached(run));
const hasLevel = (run: Run | undefined): boolean => !run || !isUncached(run);

/** The lane of a task that reads from a link, or -1. */
const fedLane = (run: Run | undefined): number =>
  run?.opening.view_thread.findIndex(({ task }) => run.scenario.tasks[task]?.feed) ?? -1;

function chartsHeight(run: Run | undefined): number {
  const more = [hasPauses(run) ? HEIGHTS.pauses : 0, fedLane(run) >= 0 ? HEIGHTS.progress : 0];
  return [hasLevel(run) ? HEIGHTS.level : 0, HEIGHTS.risk, HEIGHTS.throughput, ...more].reduce(
    (total, h) => total + (h && h + CHART_GAP),
    2,
  );
}

const groupsOf = (state: LabState): LaneGroup[] =>
  state.run ? laneGroups(state.run, pickedThread(state.run, state)) : [];

export function windowHeight(state: LabState): number {
  const lanes = state.run
    ? groupsOf(state).reduce((total, group) => total + group.height + LANE_GAP, 0)
    : 100;
  return chartsHeight(state.run) + lanes + HEIGHTS.axis;
}

/** The thread or the device whose lane is at this height. */
export function laneAt(state: LabState, y: number): Choice | undefined {
  let top = chartsHeight(state.run);
  for (const { kind, members, height } of groupsOf(state)) {
    const member = members[Math.floor(((y - top) / height) * members.length)];
    if (member !== undefined && state.run)
      return kind === 'thread'
        ? choiceOfThread(
            state.run,
            state.run.opening.view_thread[member]?.thread ?? pickedThread(state.run, state),
          )
        : { inspected: { kind: 'device', device: member } };
    top += height + LANE_GAP;
  }
  return undefined;
}

export function windowScale({ windowFromNs, windowNs }: LiveState, width: number): Scale {
  const { left, right } = guttersFor(width);
  return scaleLinear([windowFromNs, windowFromNs + windowNs], [left, right]);
}

export function drawWindow(pen: Pen, { width }: Size, lab: Lab): void {
  const live = lab.live.getState();
  const state = lab.store.getState();
  const { run } = state;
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
  if (hasLevel(run))
    drawLevelChart(chart, next(HEIGHTS.level, CHART_GAP), findPreset(run.recipe.base)?.recording);
  drawRiskChart(chart, next(HEIGHTS.risk, CHART_GAP));
  drawThroughputChart(chart, next(HEIGHTS.throughput, CHART_GAP));
  if (hasPauses(run)) drawPauseChart(chart, next(HEIGHTS.pauses, CHART_GAP));
  const fed = run.scenario.tasks.find((task) => task.feed && task.count);
  if (fed && fedLane(run) >= 0)
    drawProgressChart(chart, next(HEIGHTS.progress, CHART_GAP), fedLane(run), fed.name);
  const pickedLanes = close?.picked === pickedThread(run, state) ? [close.pickedLane] : [];
  for (const group of groupsOf(state))
    drawLaneGroup(
      chart,
      group.picked ? { ...group, members: pickedLanes } : group,
      close?.spans,
      next(group.height, LANE_GAP),
    );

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
