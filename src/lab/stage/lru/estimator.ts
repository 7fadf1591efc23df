/** Phillips's estimator: the polls as bars, the estimate that chases them, and the queue against its goal. */
import { bottom, right, type Box, type Paint } from '../../../picture/draw/pen';
import type { Row } from '../../../engine/abi';
import { kibPerSecond, type LruScene } from '../../../picture/words/lru-scene';
import { deviceNumbered } from '../../../picture/scene';
import { formatBytes, formatCount } from '../../../scenario/format';
import { heading, type Sheet } from '../parts';

const POLL_NS = 1e8;
const SECTOR_BYTES = 512;
const POLLS_SHOWN = 32;

const FULL: Paint = { fill: 'writing', alpha: 0.75 };
const PARTIAL: Paint = { stroke: 'writing', width: 1.2 };
const ESTIMATE: Paint = { stroke: 'text', width: 2.4, round: true };
const TRUE_RATE: Paint = { stroke: 'durable', width: 2.4 };

/** What the disks did while they were at work, in sectors per poll. */
const trueRate = ({ completed, busy_ns }: Row<'view_poll'>): number =>
  busy_ns > 1e6 ? (completed * POLL_NS) / busy_ns : 0;

function drawKey({ pen }: Sheet, x: number, y: number, narrow: boolean): void {
  const entries: [string, Paint, boolean][] = [
    [narrow ? 'full' : 'full sample', FULL, true],
    ['partial', PARTIAL, true],
    ['estimate', ESTIMATE, false],
    [narrow ? 'true' : 'true bandwidth', TRUE_RATE, false],
  ];
  let at = x;
  for (const [name, paint, bar] of entries) {
    if (bar) pen.box({ x: at + 3, y: y - 6, w: 8, h: 12 }, 0, paint);
    else
      pen.line(
        [
          { x: at, y },
          { x: at + 12, y },
        ],
        paint,
      );
    at += 17 + pen.text(name, at + 17, y, { size: 12 }) + 10;
  }
}

function procBandwidth({ scene }: Sheet, { estimators }: LruScene): string {
  return estimators
    .slice(0, 2)
    .map(({ device, op, estimate, transfers }) => {
      const which = deviceNumbered(scene, device)?.name ?? ['read', 'write'][op];
      return `${which ? `${which} ` : ''}${kibPerSecond(estimate)} ${kibPerSecond(transfers)}`;
    })
    .join('; ');
}

export function drawPolls(sheet: Sheet, lru: LruScene, box: Box): void {
  const { pen, scene, layout } = sheet;
  const { narrow } = layout;
  const { estimator } = lru;
  if (!estimator) return;
  const polls = lru.polls.slice(-POLLS_SHOWN);
  const plot = { x: box.x, y: box.y + 20, w: box.w, h: box.h - (narrow ? 38 : 50) };
  const disks = scene.devices.filter(({ row }) => estimator.device < 0 || row.device === estimator.device);
  const peak = Math.max(...disks.map(({ row }) => row.rate_bytes_s)) / 10 / SECTOR_BYTES;
  const top = 1.2 * Math.max(peak, estimator.estimate, ...polls.map((poll) => poll.estimate));
  const y = (sectors: number): number => bottom(plot) - Math.min(sectors / top, 1) * plot.h;
  const step = plot.w / POLLS_SHOWN;
  const whose = estimator.device < 0 ? '' : ` for ${disks[0]?.name ?? ''}`;
  if (!narrow)
    heading(
      sheet,
      3,
      'Estimate',
      `${formatCount(kibPerSecond(estimator.estimate))} KiB/s${whose}; a bar a poll`,
      { x: box.x - 16, y: box.y - 16 },
      box.w + 36,
    );
  drawKey(sheet, box.x, box.y + 8, box.w < 350);
  pen.rects([plot], { fill: 'panel' });
  polls.forEach((poll, index) => {
    const bar = {
      x: plot.x + index * step + 1.5,
      y: y(poll.completed),
      w: step - 3,
      h: bottom(plot) - y(poll.completed),
    };
    if (poll.kind !== 'none') pen.box(bar, 0, poll.kind === 'full' ? FULL : PARTIAL);
    else pen.rects([{ ...bar, y: bottom(plot) - 2, h: 2 }], { fill: 'outline' });
    const level = y(trueRate(poll));
    if (trueRate(poll) > 0)
      pen.line(
        [
          { x: bar.x - 1.5, y: level },
          { x: right(bar) + 1.5, y: level },
        ],
        TRUE_RATE,
      );
  });
  pen.text(`${formatCount(Math.round(kibPerSecond(top)))} KiB/s`, right(plot) - 2, plot.y + 6, {
    size: 11,
    align: 'right',
  });
  const curve = polls.map((poll, index) => ({ x: plot.x + (index + 0.5) * step, y: y(poll.estimate) }));
  pen.line(curve, ESTIMATE);
  pen.circle(curve.at(-1) ?? { x: plot.x, y: y(estimator.estimate) }, 4.5, { fill: 'text', stroke: 'panel' });
  pen.line(
    [
      { x: plot.x, y: bottom(plot) },
      { x: right(plot), y: bottom(plot) },
    ],
    { stroke: 'outline' },
  );
  const terminal = { x: box.x, y: bottom(plot) + (narrow ? 2 : 6), w: box.w, h: narrow ? 17 : 21 };
  pen.box(terminal, 4, { fill: 'ground' });
  pen.text(
    [
      lru.estimators.length > 1 ? '/proc/bandwidth  ' : '$ cat /proc/bandwidth  ',
      [procBandwidth(sheet, lru)],
    ],
    box.x + 7,
    terminal.y + terminal.h / 2,
    { mono: true, size: 12, room: box.w - 10 },
  );
}

const VERDICTS = {
  idle: 'idle, so it topped the queue up',
  busy: 'busy, so it wrote nothing',
  forced: 'the periodic run was due',
};

/** The queue in sectors, on a scale that holds both it and its goal. */
export function drawGoal({ pen, scene }: Sheet, { estimator, polls }: LruScene, box: Box): void {
  if (!estimator) return;
  const bar = { x: box.x + 6, y: box.y + 22, w: box.w - 30, h: 18 };
  const queued = scene.cut ? 0 : estimator.queued;
  const top = Math.max(1.25 * estimator.goal, queued, 1);
  const x = bar.x + (bar.w * estimator.goal) / top;
  pen.box(bar, 3, { fill: 'panel', stroke: 'outline' });
  pen.box({ ...bar, w: (bar.w * queued) / top }, 3, { fill: 'writing' });
  pen.line(
    [
      { x, y: bar.y - 5 },
      { x, y: bottom(bar) + 5 },
    ],
    { stroke: 'text', width: 2.5 },
  );
  pen.text(
    [[`goal ${formatBytes(estimator.goal * SECTOR_BYTES)}`], ' = 150% of a poll'],
    Math.max(x + 20, bar.x + 200),
    bottom(bar) + 14,
    { align: 'right', size: 12 },
  );
  const last = polls.at(-1);
  const verdict =
    last &&
    (last.verdict === 'idle' && last.flushed === 0 ? 'idle, and nothing to write' : VERDICTS[last.verdict]);
  if (verdict && box.h > 130 && scene.speed < 0.5 && !scene.cut)
    pen.text(['Last poll: ', [verdict]], bar.x, bottom(bar) + 36, { room: box.w });
}
