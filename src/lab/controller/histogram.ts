/** The lengths of all pauses so far, inside the outline of the whole run's. */
import { bottom, type Box } from '../../picture/draw/pen';
import { counterIn } from '../../scenario/parts/measures';
import type { Report } from '../../engine/abi';
import { formatCount, formatNs } from '../../scenario/format';
import { absent, plotOf, tick } from './plot';

/** The longest pause in each bar, in ms. */
export const EDGES = [0, 1, 2, 4, 8, 16, 32, 64, 128, 200];

export function countsIn(report: Report): number[] {
  const counts = EDGES.map((edge): number => (edge === 0 ? (counterIn(report, 'zero_pauses') ?? 0) : 0));
  for (const { length_ns, count } of report.report_pauses) {
    const bar = EDGES.findIndex((edge) => length_ns <= edge * 1e6 || edge === EDGES.at(-1));
    counts[bar] = (counts[bar] ?? 0) + count;
  }
  return counts;
}

export const drawHistogram = plotOf('Pause lengths', (plot) => {
  const { pen, scene, box, lab } = plot;
  const { totals } = lab.live.getState();
  const whole = countsIn(scene.run.report);
  const most = Math.max(...whole);
  if (most === 0) return absent(plot, 'No pause in this run');
  const report = totals?.run === scene.run && !totals.from ? totals.to : undefined;
  const sofar = report ? countsIn(report) : [];
  const step = box.w / EDGES.length;
  const bar = (index: number, count: number): Box => {
    const h = count && Math.max(((box.h - 16) * count) / most, 1.5);
    return { x: box.x + index * step + 1.5, y: bottom(box) - h, w: step - 3, h };
  };
  pen.rects(
    whole.map((count, index) => bar(index, count)),
    { fill: 'waiting', alpha: 0.16 },
  );
  pen.rects(
    sofar.map((count, index) => bar(index, count)),
    { fill: 'waiting' },
  );
  EDGES.forEach((edge, index) => {
    if (index % 2 === 1 && index < (box.w < 260 ? 6 : 8))
      tick(plot, box.x + (index + 1) * step, String(edge));
    if (edge === EDGES.at(-1)) tick(plot, box.x + box.w, `${edge} ms`);
  });
  pen.text('pale: the whole run', box.x + 2, box.y + 6);
  const count = sofar.reduce((total, more) => total + more, 0);
  return report && count > 0
    ? [
        [formatCount(count)],
        box.w < 200 ? ', median ' : ' so far, median ',
        [formatNs(report.run.pause_p50_ns)],
      ]
    : 'None so far';
});
