/** A lane for each thread and device: event by event if they can be told apart, and else as shares of time. */
import { drawSign, type Glyph } from '../../picture/draw/glyphs';
import { bottom, right, type Box, type Paint, type Pen } from '../../picture/draw/pen';
import type { RequestSpan, Spans, ThreadSpan } from '../../engine/detail';
import { deviceColumn, headColumn, laneColumn, type Column } from '../../engine/series';
import { briefOf } from '../../picture/parts';
import type { ThreadState } from '../../picture/scene';
import { formatBytes, formatCount, formatNs } from '../../scenario/format';
import { BADGES } from '../../picture/figures/thread';
import type { Chart } from './charts';
import { rowsIn } from './curves';
import type { Scale } from './geometry';
import type { LaneGroup } from './lane-plan';

const RUNNING: Paint = { fill: 'muted' };
const RUNNABLE: Paint = { fill: 'outline', alpha: 0.45 };
const PAUSED: Paint = { fill: 'waiting', alpha: 0.36 };
const WAITING: Paint = { fill: 'waiting', alpha: 0.14 };
const WRITING: Paint = { fill: 'writing' };
const READING: Paint = { fill: 'outline', alpha: 0.7 };

const COMMITTING: Paint = { fill: 'durable' };
const ERASING: Paint = { fill: 'erase' };
const COPYING: Paint = { fill: 'erase', alpha: 0.8 };

const STATE_PAINTS: Partial<Record<ThreadState, Paint>> = {
  running: RUNNING,
  runnable: RUNNABLE,
  paused: PAUSED,
  spinning: PAUSED,
  waiting_io: WAITING,
  waiting_lock: WAITING,
};

/** Fewer pixels than this for each span, and they are drawn as shares. */
const PIXELS_PER_SPAN = 2.5;

interface Bar {
  readonly fromNs: number;
  readonly toNs: number;
  readonly paint?: Paint;
  readonly glyph?: Glyph;
  readonly text: () => string;
}

const threadBar = ({ fromNs, toNs, state, rule, pauseNs, skips }: ThreadSpan): Bar => ({
  fromNs,
  toNs,
  paint: STATE_PAINTS[state],
  glyph: BADGES[state],
  text: () =>
    state === 'paused'
      ? formatNs(pauseNs)
      : state === 'runnable'
        ? 'needs a CPU'
        : state === 'running'
          ? skips
            ? `holds the lock, steps over ${formatCount(skips)}`
            : 'on a CPU'
          : state === 'spinning'
            ? 'spins'
            : briefOf(rule),
});

const requestBar = ({ fromNs, toNs, op, bytes }: RequestSpan): Bar => ({
  fromNs,
  toNs,
  paint: { write: WRITING, read: READING, erase: ERASING, copy: COPYING, commit: COMMITTING }[op],
  glyph: ({ write: 'writing', read: 'reading', erase: 'erase', copy: undefined, commit: 'durable' } as const)[
    op
  ],
  text: () =>
    op === 'erase'
      ? `erase, ${formatNs(toNs - fromNs)}`
      : op === 'copy'
        ? 'moves live pages'
        : bytes === 0
          ? 'flush or trim'
          : formatBytes(bytes),
});

function drawBars(pen: Pen, bars: readonly Bar[], x: Scale, box: Box): void {
  // Time on a CPU goes on top. It is widened to a line, unless that would merge with the last such line.
  let lastLineX = -Infinity;
  for (const { fromNs, toNs, paint, glyph, text } of [...bars].sort(
    (a, b) => Number(a.paint === RUNNING) - Number(b.paint === RUNNING),
  )) {
    if (!paint) continue;
    const left = Math.max(x(fromNs), box.x - 4);
    const full = Math.min(x(toNs), right(box) + 4) - left;
    const widened = paint === RUNNING && left - lastLineX >= 5;
    if (widened) lastLineX = left;
    const w =
      paint === RUNNING ? Math.max(full, widened ? 1.5 : 0) : Math.max(full - (full > 3 ? 1 : 0), 0.8);
    if (w > 12 && box.h > 6) pen.box({ ...box, x: left, w }, 2, paint);
    else pen.rects([{ ...box, x: left, w }], paint);
    if (box.h < 14 || w < 16) continue;
    const solid =
      paint === RUNNING ||
      paint === WRITING ||
      paint === ERASING ||
      paint === COPYING ||
      paint === COMMITTING;
    const start = Math.max(left, box.x) + 2;
    if (glyph)
      drawSign(
        pen,
        glyph,
        { ...box, x: start, w: 14 },
        solid ? 'panel' : paint === READING ? 'text' : 'waiting',
      );
    const words = text();
    const covered =
      paint.fill !== 'erase' &&
      bars.some((bar) => bar.paint?.fill === 'erase' && bar.fromNs < toNs && bar.toNs > fromNs);
    if (!covered && pen.measure(words, 13) + 20 < w)
      pen.text(words, start + (glyph ? 15 : 3), box.y + box.h / 2, {
        colour: solid ? 'panel' : 'text',
      });
  }
}

function drawShares({ pen, series, x }: Chart, layers: readonly [Column, Paint][], box: Box): void {
  const time = headColumn(series, 'at_ns');
  const all = rowsIn(series, x);
  const every = Math.max(Math.round((3 * all.length) / box.w), 1);
  // Columns keep their rows as the window moves, so that they do not shimmer.
  const rows = all.filter((row, index) => row % every === 0 || index === 0 || index === all.length - 1);
  const feet = rows.map(() => bottom(box));
  for (const [spent, paint] of layers) {
    const columns = rows.flatMap((row, index) => {
      const before = rows[index - 1];
      const share =
        before === undefined ? 0 : (spent(row) - spent(before)) / Math.max(time(row) - time(before), 1);
      if (before === undefined || share <= 0) return [];
      const [left, foot = 0] = [Math.round(x(time(before))), feet[index]];
      const top = Math.max(foot - Math.max(share * box.h, box.h > 6 ? 1 : 0), box.y);
      feet[index] = top;
      return [{ x: left, y: top, w: Math.round(x(time(row))) - left, h: foot - top }];
    });
    pen.rects(columns, paint);
  }
}

function layersOf({ series }: Chart, kind: LaneGroup['kind'], member: number): [Column, Paint][] {
  if (kind === 'commit') return [[deviceColumn(series, member, 'committing_ns'), COMMITTING]];
  if (kind === 'device')
    return [
      [deviceColumn(series, member, 'writing_ns'), WRITING],
      [deviceColumn(series, member, 'reading_ns'), READING],
    ];
  return [
    [laneColumn(series, member, 'running_ns'), RUNNING],
    [laneColumn(series, member, 'runnable_ns'), RUNNABLE],
    [laneColumn(series, member, 'paused_ns'), PAUSED],
    [laneColumn(series, member, 'io_ns'), WAITING],
    [laneColumn(series, member, 'lock_ns'), PAUSED],
  ];
}

export function drawLaneGroup(chart: Chart, group: LaneGroup, spans: Spans | undefined, box: Box): void {
  const { pen, x, gutters } = chart;
  const [fromNs = 0, toNs = 0] = x.domain();
  const visible = <T extends ThreadSpan | RequestSpan>(list: readonly T[] | undefined): T[] | undefined =>
    list?.filter((span) => span.toNs >= fromNs && span.fromNs <= toNs);
  const label = gutters.narrow ? group.shortLabel : group.label;
  pen.text(group.picked ? [[label]] : label, gutters.label, box.y + 8, {
    room: box.x - gutters.label - 6,
    colour: 'text',
  });
  pen.box(box, 2, { fill: 'outline', alpha: 0.08 });
  if (group.picked) pen.box(box, 2, { stroke: 'text', width: 1.5 });
  pen.clipped(box, () => {
    group.members.forEach((member, index) => {
      const h = box.h / group.members.length;
      const lane = { ...box, y: box.y + index * h, h: h > 3 && group.members.length > 1 ? h - 1 : h };
      const bars =
        group.kind === 'thread'
          ? visible(spans?.threads[member])?.map(threadBar)
          : visible((group.kind === 'device' ? spans?.devices : spans?.commits)?.[member])?.map(requestBar);
      if (bars && bars.length * PIXELS_PER_SPAN < box.w) {
        drawBars(pen, bars, x, lane);
        return;
      }
      drawShares(chart, layersOf(chart, group.kind, member), lane);
      // An erase is part of some request's time, so it goes over that.
      if (group.kind === 'device')
        drawShares(chart, [[deviceColumn(chart.series, member, 'erasing_ns'), ERASING]], lane);
    });
  });
}
