/** The whole run: the unsaved level with its thresholds, the previous run, and the real kernel's. */
import { scaleLinear } from 'd3-scale';
import { drawGlyph } from '../../picture/draw/glyphs';
import { around, bottom, right, type Box, type Paint, type Pen } from '../../picture/draw/pen';
import { spread } from '../../picture/draw/spread';
import type { Layer } from '../../picture/draw/sprites';
import type { Size } from '../use-canvas';
import { markColumn } from '../../engine/series';
import { toNs } from '../../engine/setting-codes';
import type { Lab } from '../lab';
import { clockIn, hasWindow, type LabState, type LiveState } from '../state';
import type { Run } from '../../analysis/computed-run';
import type { Member } from '../../engine/abi';
import { isRevealed } from '../../picture/scene';
import { recordingOf, type Recording } from '../../scenario/recordings';
import { PAGE_BYTES } from '../../scenario/settings';
import { MARKS } from '../../picture/marks';
import { kernelOf } from '../../scenario/parts';
import { drawCurve, drawLevel, extentOf, rowsIn, thinned } from './curves';
import { drawDraft } from './draft';
import { subjectOf, type Subject } from './subject';
import { RECORDED, drawReal, drawRecording, valuesIn } from './real';
import { drawPlayhead, drawTimeAxis, guttersFor, overviewScale, veilFuture, type Scale } from './geometry';

const PREVIOUS: Paint = { stroke: 'outline', width: 1.5 };
const PINNED: Paint = { stroke: 'text', width: 1.8 };
const SHOWN_MARKS = [
  'limit',
  'freerun',
  'background',
  'high',
  'file_thresh',
  'low',
  'nfract_sync',
  'nfract',
] as const;

function drawMarks(
  pen: Pen,
  { series }: Run,
  plot: Box,
  x: Scale,
  y: Scale,
  { touched = '', revealed }: LabState,
  labelled: boolean,
): void {
  const rows = thinned(rowsIn(series, x), x).filter(
    (_, index, all) => index % 3 === 0 || index === all.length - 1,
  );
  const shown = SHOWN_MARKS.filter(
    (mark) =>
      isRevealed({ revealed }, mark) &&
      markColumn(series, mark)(0) >= 0 &&
      y(extentOf(rows, markColumn(series, mark))[0]) >= plot.y,
  ).sort((a, b) => markColumn(series, b)(series.length - 1) - markColumn(series, a)(series.length - 1));
  const labelYs = spread(
    shown.map((mark) => y(markColumn(series, mark)(series.length - 1))),
    13,
    plot.y + 2,
    bottom(plot),
  );
  shown.forEach((mark, index) => {
    const bytes = markColumn(series, mark);
    const strong = mark === 'limit' || mark === 'high';
    const paint: Paint = {
      stroke: strong ? 'text' : 'outline',
      dash: [3, 3],
      width: MARKS[mark].governedBy?.test(touched) ? 2.5 : 1,
    };
    pen.clipped(plot, () => drawCurve(pen, series, rows, x, (row) => y(bytes(row)), paint));
    const name = MARKS[mark].name.toLowerCase();
    if (labelled) pen.text(strong ? [[name]] : name, right(plot) + 8, labelYs[index] ?? 0, { size: 12 });
  });
}

function drawKey(
  pen: Pen,
  { previous, rival, realTrace, veiled }: LabState,
  recording: Recording | undefined,
  subject: Subject,
  x: number,
  narrow: boolean,
): void {
  pen.text([[subject.title[narrow ? 1 : 0]]], x, 12);
  const entries: [Paint | undefined, string][] =
    veiled || (narrow && subject.counting) ? [] : [[undefined, subject.amount]];
  if (recording ?? realTrace) entries.push([RECORDED, narrow ? 'real' : 'real kernel']);
  if (rival) entries.push([PINNED, narrow ? 'A' : 'A; colour is B']);
  else if (previous) entries.push([PREVIOUS, narrow ? 'before' : 'previous run']);
  entries.forEach(([paint, label], index) => {
    const y = 28 + index * 15;
    if (paint)
      pen.line(
        [
          { x, y },
          { x: x + 14, y },
        ],
        paint,
      );
    pen.text(label, paint ? x + 19 : x, y, { size: 12, room: narrow ? 64 : undefined });
  });
}

/** The stretch that the lanes below show, fanning out towards them. */
function drawWindowMark(
  pen: Pen,
  plot: Box,
  height: number,
  x: Scale,
  { windowFromNs, windowNs }: LiveState,
  narrow: boolean,
): void {
  const [from, to] = [x(windowFromNs), Math.min(x(windowFromNs + windowNs), right(plot))];
  pen.shape(
    (context) => {
      context.moveTo(from, plot.y);
      context.lineTo(from, height - 9);
      if (!narrow) {
        context.quadraticCurveTo(from, height - 3, plot.x, height);
        context.lineTo(right(plot), height);
        context.quadraticCurveTo(to, height - 3, to, height - 9);
      }
      context.lineTo(to, height - 9);
      context.lineTo(to, plot.y);
    },
    { fill: 'outline', alpha: 0.14 },
  );
}

export function drawOverview(pen: Pen, { width, height }: Size, { store, live }: Lab, layer: Layer): void {
  const state = store.getState();
  const { run, rival, realTrace, touched, revealed } = state;
  const previous = rival ?? state.previous;
  const gutters = guttersFor(width);
  const plot = { x: gutters.left, y: 8, w: gutters.right - gutters.left, h: height - 8 - 24 };
  if (state.draft && !state.veiled) drawDraft(pen, plot, gutters.label, state.draft.series, state);
  if (!run || (state.draft && !state.veiled)) return;
  const recording = recordingOf(run.recipe.base);
  const x = overviewScale(state, width);
  const subject = subjectOf(run, previous);
  const peak = Math.max(
    subject.most,
    (recording?.summary.peak_dirty_plus_writeback_pages ?? 0) * PAGE_BYTES,
    ...valuesIn(realTrace, 'level', x),
  );
  const { mark = 'limit', headroom = 0 } = kernelOf(run.scenario).all('ceiling')[0] ?? {};
  const [, limit] = extentOf(rowsIn(run.series, x), markColumn(run.series, mark as Member<'mark'>));
  const y = scaleLinear(
    [
      0,
      1.04 *
        (!subject.counting && (revealed?.includes('limit') ?? true) && limit < headroom * peak
          ? Math.max(limit, peak)
          : peak),
    ],
    [bottom(plot), plot.y],
  );
  const { frame } = live.getState();
  const playheadX = x(clockIn(state, live.getState()));

  if (hasWindow(state)) drawWindowMark(pen, plot, height, x, live.getState(), gutters.narrow);

  layer.draw(pen, [run, previous, touched, realTrace, revealed], (still) => {
    still.clipped({ ...plot, y: 0, h: bottom(plot) }, () => {
      if (recording) drawRecording(still, recording, x, y);
      drawReal(still, realTrace, 'level', x, y);
      drawReal(still, realTrace, 'limit', x, y);
      if (subject.counting)
        drawCurve(
          still,
          run.series,
          thinned(rowsIn(run.series, x), x),
          x,
          (row) => y(subject.column(run)(row)),
          subject.paint ?? { stroke: 'writing', width: 2 },
        );
      else drawLevel(still, run.series, x, y);
      if (!previous) return;
      const level = subject.column(previous);
      drawCurve(
        still,
        previous.series,
        thinned(rowsIn(previous.series, x), x),
        x,
        (row) => y(level(row)),
        rival ? PINNED : PREVIOUS,
      );
    });
    if (!subject.counting) drawMarks(still, run, plot, x, y, state, !gutters.narrow);
  });
  veilFuture(pen, { ...plot, y: 0, h: bottom(plot) }, playheadX, state.veiled);
  drawTimeAxis(pen, x, bottom(plot));
  drawKey(pen, state, recording, subject, gutters.label, gutters.narrow);

  drawPlayhead(pen, plot, playheadX);
  pen.line(
    [
      { x: playheadX - 5, y: 1 },
      { x: playheadX + 5, y: 1 },
      { x: playheadX, y: 9 },
    ],
    { fill: 'text' },
  );
  if (frame?.run === run && clockIn(state, live.getState()) <= run.endNs && !subject.counting)
    pen.circle(
      {
        x: playheadX,
        y: y(frame.view.machine.level_bytes),
      },
      4,
      { fill: 'dirty', stroke: 'page' },
    );
  for (const event of run.scenario.events) {
    const at = { x: x(toNs(event.at)), y: bottom(plot) - 6 };
    if (at.x > right(plot) + 1) continue;
    if (event.type === 'power_cut') drawGlyph(pen, 'lost', around(at, 12));
    else
      pen.line(
        [
          { x: at.x - 5, y: at.y },
          { x: at.x, y: at.y - 5 },
          { x: at.x + 5, y: at.y },
          { x: at.x, y: at.y + 5 },
        ],
        { fill: 'text' },
      );
  }
}
