/**
 * Phillips's estimate. Each poll has a column: blue is what is in the queue, and it turns green as the disk completes
 * it. The next poll takes the green as its sample, moves the estimate toward it, and fills a new column to the goal.
 */
import { formatBytes, formatRate } from '../../scenario/format';
import { bottom, clamp, right, type Box } from '../draw/pen';
import { spread } from '../draw/spread';
import { POLL_NS, SECTOR_BYTES, estimatorOf } from '../parts/linux-2.4.5';
import type { Moment, Production } from '../stage/figure';
import { arrive, mix } from '../stage/motion';

/** A disk that has worked for less than this has not shown its speed. */
const PROOF_NS = 2e7;

/** Whole buffers are counted, so a smaller change of its speed than this may be only rounding. */
const TOLERANCE = 0.03;

const rateOf = (sectors: number): string => formatRate((sectors * SECTOR_BYTES * 1e9) / POLL_NS);

export function drawPolls(moment: Moment, { type, narrow, run }: Production, box: Box): void {
  const { sheet, scene, now, secondsAt, touched } = moment;
  const [estimator, polls] = estimatorOf(scene);
  if (!estimator) return;
  const rated = ((scene.devices[0]?.row.rate_bytes_s ?? 0) * POLL_NS) / 1e9 / SECTOR_BYTES;
  const opening = run.opening.view_estimator[0]?.estimate ?? 0;
  const chart = {
    x: box.x,
    y: box.y + type + (narrow ? -10 : box.h > 240 ? 50 : 14),
    w: box.w - (narrow ? 104 : 150),
    h: 0,
  };
  const floor = bottom(box) - 22;
  const top = 1.5 * Math.max(rated, opening, estimator.estimate, 1);
  const yOf = (sectors: number): number => mix(floor, chart.y, Math.min(sectors / top, 1));
  const count = clamp(Math.floor(chart.w / (narrow ? 24 : 44)), 4, 9);
  const pitch = chart.w / count;

  // A poll's figures close the column before it, and the estimator's own are those of the last.
  const last = polls.at(-1);
  const takes = Math.min(0.4, secondsAt(scene.nowNs + POLL_NS) - now);
  const moved = last ? arrive(now, secondsAt(last.at_ns) + takes, takes) : 1;
  let able = rated;
  const columns = [...polls, estimator].map(({ completed, busy_ns }, index) => {
    const speed = (completed * POLL_NS) / busy_ns;
    if (busy_ns > PROOF_NS && Math.abs(speed - able) > TOLERANCE * able) able = speed;
    return { completed, able, estimate: polls[index - 1]?.estimate ?? opening };
  });
  const xOf = (back: number): number => right(chart) - (back + moved) * pitch;
  const shown = columns.slice(-count - 1).reverse();
  const eased = (figure: 'estimate' | 'able'): number =>
    mix((shown[1] ?? shown[0])?.[figure] ?? 0, shown[0]?.[figure] ?? 0, moved);
  const bar = (x: number, from: number, to: number, fill: 'durable' | 'writing' | 'lost'): void => {
    const left = Math.max(x + 4, chart.x);
    sheet.box({ x: left, y: yOf(to), w: x + pitch - 4 - left, h: yOf(from) - yOf(to) }, 3, { fill });
  };

  const live = right(chart) - pitch;
  const goal = 1.5 * eased('estimate');
  sheet.box({ x: live, y: chart.y, w: pitch, h: floor - chart.y }, 0, { fill: 'panel' });
  shown
    .slice(1)
    .forEach(({ completed }, index) =>
      sheet.faded(mix(1, 0.55, index === 0 ? moved : 1), () => bar(xOf(index + 1), 0, completed, 'durable')),
    );
  // Where polls are too quick to be told apart, the last column is the queue alone.
  const brisk = scene.spanNs > POLL_NS;
  const done = brisk ? 0 : estimator.completed;
  bar(live, 0, done, 'durable');
  bar(
    live,
    done,
    done + mix(last?.queued ?? 0, estimator.queued, brisk ? 1 : moved),
    scene.cut ? 'lost' : 'writing',
  );
  sheet.path(`M${chart.x} ${floor}H${right(chart)}V${chart.y}M${live} ${chart.y}V${floor}`, {
    stroke: 'outline',
    width: 2,
  });

  const stairs = (figure: 'estimate' | 'able') =>
    shown.flatMap((column, back) => {
      const y = yOf(back === 0 ? eased(figure) : column[figure]);
      return [back === 0 ? right(chart) : xOf(back - 1), back === shown.length - 1 ? 0 : xOf(back)].map(
        (x) => ({
          x: Math.max(x, chart.x),
          y,
        }),
      );
    });
  sheet.line(stairs('able'), { stroke: 'durable', width: 2, dash: [5, 6] });
  sheet.line(stairs('estimate'), {
    stroke: 'text',
    width: /^(estimator|bandwidth_|early_flush)/.test(touched) ? 6 : 3.5,
  });
  sheet.path(`M${live - 5} ${yOf(goal)}h${pitch + 5}`, { stroke: 'writing', width: 3 });

  const labels = [
    [goal, narrow ? 'Goal' : 'Goal for the queue', '1.5 × estimate', 'writing'] as const,
    [eased('able'), ['The disk can do', 'Disk can do'], rateOf(able), 'durable'] as const,
    [eased('estimate'), 'Estimate', rateOf(estimator.estimate), 'text'] as const,
  ].sort((a, b) => b[0] - a[0]);
  const gap = 2 * type + (narrow ? 4 : 6);
  const ys = spread(
    labels.map(([sectors]) => yOf(sectors)),
    gap,
    chart.y + (narrow ? 4 : 12),
    floor - 4,
  );
  labels.forEach(([sectors, title, note, stroke], index) => {
    const at = { x: right(chart) + (narrow ? 8 : 18), y: ys[index] ?? 0 };
    sheet.line(
      [
        { x: right(chart), y: yOf(sectors) },
        { x: at.x - 4, y: at.y },
      ],
      { stroke, width: 2 },
    );
    sheet.label(title, note, at, { size: narrow ? 13 : type - 2, room: right(box) - at.x + 8 });
  });
  sheet.fitted(
    [[['Polls'], ', ten a second: what the disk wrote'], [['Polls'], ': what was written'], [['Polls']]],
    { x: live - 10, y: floor + 13 },
    { size: type - 4, align: 'right', room: chart.w - pitch - 10 },
  );
  sheet.text([['now']], { x: live + pitch / 2, y: floor + 13 }, { align: 'center' });
  if (!last || box.h <= 240 || scene.cut || brisk || scene.level === 0) return;
  const sent = last.flushed * SECTOR_BYTES;
  const verdict =
    last.verdict === 'busy'
      ? 'looks busy: sends nothing'
      : last.verdict === 'forced'
        ? 'time is up: sends old data'
        : sent > 0
          ? `looks idle: sends ${formatBytes(sent)}`
          : 'looks idle';
  sheet.tag(verdict, { x: live + pitch / 2, y: chart.y - 2 }, 15);
}
