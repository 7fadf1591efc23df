/** The zoomed window: the lanes and some charts, on one time axis. */
import { scaleLinear } from 'd3-scale';
import type { Box, Pen } from '../../picture/draw/pen';
import type { Size } from '../use-canvas';
import type { Lab } from '../lab';
import { choiceOfThread, type Choice } from '../../picture/frame';
import { isUncached, nowIn, type LabState, type LiveState } from '../state';
import { pickedThread } from '../../analysis/computed-run';
import type { Run } from '../../analysis/computed-run';
import { formatNs } from '../../scenario/format';
import { kernelOf } from '../../scenario/parts';
import { recordedLevelsOf } from '../../scenario/recordings/levels';
import {
  drawLevelChart,
  drawPauseChart,
  drawProgressChart,
  drawRateLimitChart,
  drawRiskChart,
  drawThroughputChart,
  type Chart,
} from './charts';
import { drawPlayhead, drawTimeAxis, guttersFor, veilFuture, type Gutters, type Scale } from './geometry';
import { LANE_GAP, laneGroups, type LaneGroup } from './lane-plan';
import { drawLaneGroup } from './lanes';
import { drawScrolling } from './scroll';

const AXIS_HEIGHT = 20;
const CHART_GAP = 4;

/** The charts under the lanes, each with its height. A `brief` window stops at the pauses. */
function chartsOf(
  { run, realTrace }: LabState,
  brief: boolean,
): (readonly [number, (chart: Chart, box: Box) => void])[] {
  if (!run) return [];
  const cached = !isUncached(run);
  const fedLane = run.opening.view_thread.findIndex(({ task }) => run.scenario.tasks[task]?.feed);
  const fed = run.scenario.tasks[run.opening.view_thread[fedLane]?.task ?? -1];
  const writerLane = run.opening.view_thread.findIndex(({ task }) => task === run.busiest);
  const all = [
    fed && ([44, (chart: Chart, box: Box) => drawProgressChart(chart, box, fedLane, fed.name)] as const),
    cached && ([realTrace ? 44 : 30, drawLevelChart] as const),
    realTrace && ([36, (chart: Chart, box: Box) => drawRateLimitChart(chart, box, writerLane)] as const),
    (realTrace ?? (cached && kernelOf(run.scenario).has('pauses'))) &&
      ([realTrace ? 30 : 28, drawPauseChart] as const),
    !brief && ([28, drawThroughputChart] as const),
    !brief && ([28, drawRiskChart] as const),
  ];
  return all.filter((entry) => entry !== false && entry !== undefined);
}

const groupsOf = (state: LabState): LaneGroup[] =>
  state.run ? laneGroups(state.run, pickedThread(state.run, state)) : [];

export function windowHeight(state: LabState, brief = false): number {
  const lanes = state.run
    ? groupsOf(state).reduce((total, group) => total + group.height + LANE_GAP, 0)
    : 100;
  return chartsOf(state, brief).reduce(
    (total, [height]) => total + height + CHART_GAP,
    2 + CHART_GAP + lanes + AXIS_HEIGHT,
  );
}

/** The thread or the device whose lane is at this height. */
export function laneAt(state: LabState, y: number): Choice | undefined {
  let top = 2;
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

const contentsOf =
  (state: LabState, run: Run, close: LiveState['detail'], brief: boolean) =>
  (pen: Pen, x: Scale, gutters: Gutters): void => {
    const chart: Chart = {
      pen,
      series: close?.series ?? run.series,
      x,
      levelName: kernelOf(run.scenario).has('buffers') ? 'dirty' : 'unsaved',
      estimated: run.opening.view_estimator.length > 0 ? 0 : undefined,
      gutters,
      recording: recordedLevelsOf(run.recipe.base),
      real: state.realTrace,
    };
    let y = 2;
    const next = (h: number, gap: number): Box => {
      y += h + gap;
      return { x: gutters.left, y: y - h - gap, w: gutters.right - gutters.left, h };
    };
    const pickedLanes = close?.picked === pickedThread(run, state) ? [close.pickedLane] : [];
    for (const group of groupsOf(state))
      drawLaneGroup(
        chart,
        group.picked ? { ...group, members: pickedLanes } : group,
        close?.spans,
        next(group.height, LANE_GAP),
      );
    y += CHART_GAP;
    for (const [height, draw] of chartsOf(state, brief)) draw(chart, next(height, CHART_GAP));
  };

export function drawWindow(pen: Pen, { width }: Size, lab: Lab, brief = false): void {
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
  const x = windowScale(live, width);
  const draw = contentsOf(state, run, close, brief);
  if (state.playing && pen.copies) drawScrolling(pen, x, gutters, [state, close], draw);
  else draw(pen, x, gutters);

  const y = windowHeight(state, brief) - AXIS_HEIGHT;
  const plot = { x: gutters.left, y: 0, w: gutters.right - gutters.left, h: y };
  const playheadX = x(nowIn(run, live));
  veilFuture(pen, plot, playheadX, state.veiled);
  drawTimeAxis(pen, x, y);
  drawPlayhead(pen, plot, playheadX);
  pen.text(
    gutters.narrow ? [[formatNs(windowNs)]] : ['zoomed to ', [formatNs(windowNs)]],
    gutters.label,
    y + 11,
  );
}
