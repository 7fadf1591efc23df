/** The whole run: the unsaved level with its thresholds, the previous run, and the real kernel's. */
import { scaleLinear } from 'd3-scale';
import { drawGlyph } from '../../picture/draw/glyphs';
import { around, bottom, right, type Box, type Paint, type Pen } from '../../picture/draw/pen';
import { spread } from '../../picture/draw/spread';
import { MEMBERS, type Member } from '../../engine/abi';
import type { Size } from '../use-canvas';
import { markColumn } from '../../engine/series';
import { toNs } from '../../engine/setting-codes';
import type { Lab } from '../lab';
import type { LabState } from '../state';
import type { Run } from '../../analysis/computed-run';
import { isRevealed } from '../../picture/scene';
import { recordedLevelsOf } from '../../scenario/recordings/levels';
import { PAGE_BYTES } from '../../scenario/settings';
import { MARKS } from '../../picture/marks';
import { kernelOf } from '../../scenario/parts';
import { drawCurve, drawLevel, extentOf, rowsIn, thinned } from './curves';
import { draftSpanNs, drawDraft } from './draft';
import { drawLimitedGroup } from './groups';
import { subjectOf } from './subject';
import { RECORDED, drawReal, drawRecording, valuesIn } from './real';
import { drawTimeAxis, type Scale } from './geometry';

const PREVIOUS: Paint = { stroke: 'outline', width: 1.5 };
const PINNED: Paint = { stroke: 'text', width: 1.8 };
/** The thresholds that are lines. The stage has the others, and each shows here while its slider is touched. */
const MAIN_MARKS: readonly Member<'mark'>[] = [
  'limit',
  'background',
  'high',
  'file_thresh',
  'nfract_sync',
  'nfract',
  'policy_start',
  'policy_brake',
];

/** From this width on, the labels stand to the right of the plot. */
const WIDE_PX = 520;
const LINE_PX = 15;

export function plotIn({ width, height }: Size): Box {
  const y = width < WIDE_PX ? 22 : 16;
  return { x: 8, y, w: width - 8 - (width < WIDE_PX ? 8 : 118), h: height - y - 21 };
}

/** There is room for the previous run too, unless that is many times as long. */
export function overviewScale(state: LabState, width: number): Scale {
  const { run, draft, previous, rival, realTrace, veiled } = state;
  const plot = plotIn({ width, height: 0 });
  const endNs = Math.max(run?.endNs ?? 1, 1);
  const longest = run?.report.run.status === 'power_cut' ? Infinity : 4 * endNs;
  const spanNs = Math.max(
    endNs,
    rival?.endNs ?? Math.min(previous?.endNs ?? 0, longest),
    realTrace ? (realTrace.trace.durationS + realTrace.shiftS) * 1e9 : 0,
  );
  return scaleLinear([0, draft && !veiled ? draftSpanNs(draft, state) : spanNs], [plot.x, right(plot)]);
}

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
  const shown = MEMBERS.mark
    .filter(
      (mark) =>
        (MAIN_MARKS.includes(mark) || (mark !== 'setpoint' && MARKS[mark].governedBy.test(touched))) &&
        isRevealed({ revealed }, mark) &&
        markColumn(series, mark)(0) >= 0 &&
        y(extentOf(rows, markColumn(series, mark))[0]) >= plot.y,
    )
    .sort((a, b) => markColumn(series, b)(series.length - 1) - markColumn(series, a)(series.length - 1));
  const labelYs = spread(
    shown.map((mark) => y(markColumn(series, mark)(series.length - 1))),
    LINE_PX - 1,
    7,
    bottom(plot) - LINE_PX - 2,
  );
  shown.forEach((mark, index) => {
    const bytes = markColumn(series, mark);
    const paint: Paint = {
      stroke: 'outline',
      dash: [4, 4],
      width: MARKS[mark].governedBy.test(touched) ? 2.5 : 1,
    };
    pen.clipped(plot, () => drawCurve(pen, series, rows, x, (row) => y(bytes(row)), paint));
    const name = MARKS[mark].name.toLowerCase();
    if (labelled) pen.text(name, right(plot) + 10, labelYs[index] ?? 0, { size: 13 });
  });
}

/** What the chart is of, and how high it gets. */
function drawTitle(pen: Pen, plot: Box, wide: boolean, title: string, amount: string): void {
  if (!wide) pen.text([[title], `  ${amount}`], plot.x, 8, { size: 13, room: plot.w });
  else {
    pen.text([[title]], right(plot) + 10, bottom(plot) - 3, { size: 13 });
    pen.text(amount, right(plot) + 10, bottom(plot) + 11, { size: 13, room: 108 });
  }
}

/** The curves that are not this run's, named from the top right corner leftwards. */
function drawKey(pen: Pen, plot: Box, entries: readonly (readonly [Paint, string])[]): void {
  // The playhead's knob stands at the right end once the run is over.
  let x = right(plot) - 10;
  for (const [paint, label] of entries) {
    x -= pen.measure(label, 13);
    pen.text(label, x, 8, { size: 13 });
    pen.line(
      [x - 19, x - 5].map((end) => ({ x: end, y: 8 })),
      paint,
    );
    x -= 30;
  }
}

/** From the start of an edit until its run has come, the previous run is still this one. */
const previousIn = ({ run, previous }: LabState): Run | undefined =>
  previous === run ? undefined : previous;

/** All that drawOverview() depends on. The playhead is not among it. */
export const overviewInputs = (state: LabState): unknown[] => {
  const { run, draft, rival, realTrace, touched, revealed, veiled } = state;
  return [run, draft, previousIn(state), rival, realTrace, touched, revealed, veiled];
};

export function drawOverview(pen: Pen, size: Size, { store }: Lab): void {
  const state = store.getState();
  const { run, draft, rival, realTrace, revealed, veiled } = state;
  const previous = rival ?? previousIn(state);
  const [plot, x, wide] = [plotIn(size), overviewScale(state, size.width), size.width >= WIDE_PX];
  if (draft && !veiled) {
    drawDraft(pen, plot, x, draft.series, run);
    drawTitle(pen, plot, wide, 'Unsaved data', 'so far');
    return;
  }
  if (!run) return;
  const recording = recordedLevelsOf(run.recipe.base);
  const subject = subjectOf(run, previous);
  const peak = Math.max(
    subject.most,
    Math.max(0, ...(recording ?? [])) * PAGE_BYTES,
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
  const drawSubject = (of: Run, paint: Paint): void => {
    const amount = subject.column(of);
    drawCurve(pen, of.series, thinned(rowsIn(of.series, x), x), x, (row) => y(amount(row)), paint);
  };
  pen.clipped({ ...plot, y: 0, h: bottom(plot) }, () => {
    if (recording) drawRecording(pen, recording, x, y);
    drawReal(pen, realTrace, 'level', x, y);
    drawReal(pen, realTrace, 'limit', x, y);
    if (previous) drawSubject(previous, rival ? PINNED : PREVIOUS);
    if (subject.counting) drawSubject(run, subject.paint ?? { stroke: 'writing', width: 2 });
    else drawLevel(pen, run.series, x, y);
  });
  if (!subject.counting) drawMarks(pen, run, plot, x, y, state, wide);
  let ofGroup: [Paint, string][] = [];
  if (!subject.counting) pen.clipped(plot, () => (ofGroup = drawLimitedGroup(pen, run, x, y)));
  drawTimeAxis(pen, x, bottom(plot));
  const key = [
    ...((recording ?? realTrace) ? [[RECORDED, wide ? 'real kernel' : 'real'] as const] : []),
    ...(previous ? [rival ? ([PINNED, 'A'] as const) : ([PREVIOUS, 'before'] as const)] : []),
    ...(wide ? ofGroup : previous ? [] : ofGroup.slice(1)),
  ];
  drawKey(pen, plot, key);
  drawTitle(pen, plot, wide, subject.title, veiled || (!wide && key.length > 0) ? '' : subject.amount);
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
