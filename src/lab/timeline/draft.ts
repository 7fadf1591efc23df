/** The overview while a long run is being computed: its level so far, over the run that it will replace. */
import { scaleLinear } from 'd3-scale';
import type { Run } from '../../analysis/computed-run';
import { bottom, type Box, type Pen } from '../../picture/draw/pen';
import { headColumn, type Series } from '../../engine/series';
import type { LabState } from '../state';
import { drawCurve, drawLevel, extentOf, rowsIn, thinned } from './curves';
import { drawTimeAxis, type Scale } from './geometry';

/** If the run's length is not known, the axis doubles as needed. */
export const draftSpanNs = (draft: Run, { scenario, run }: LabState): number =>
  scenario.until === 'duration'
    ? scenario.duration * 1e9
    : Math.max(run?.endNs ?? 0, 2 ** Math.ceil(Math.log2(draft.endNs)));

export function drawDraft(pen: Pen, plot: Box, x: Scale, draft: Series, run: Run | undefined): void {
  const peakOf = (series: Series): number => extentOf(rowsIn(series, x), headColumn(series, 'most_bytes'))[1];
  const y = scaleLinear(
    [0, 1.04 * Math.max(peakOf(draft), run ? peakOf(run.series) : 1)],
    [bottom(plot), plot.y],
  );
  pen.clipped({ ...plot, y: 0, h: bottom(plot) }, () => {
    drawLevel(pen, draft, x, y);
    if (!run) return;
    const level = headColumn(run.series, 'level_bytes');
    drawCurve(pen, run.series, thinned(rowsIn(run.series, x), x), x, (row) => y(level(row)), {
      stroke: 'outline',
      width: 1.5,
    });
  });
  drawTimeAxis(pen, x, bottom(plot));
}
