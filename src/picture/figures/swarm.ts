/** The copies of the followed task, as dots. Each is a real thread, and can be picked. */
import { MEMBERS } from '../../engine/abi';
import { formatCount } from '../../scenario/format';
import type { ThreadState } from '../actor';
import type { Box, Paint } from '../draw/pen';
import type { TaskScene } from '../scene';
import type { Moment } from '../stage/figure';

const WAITING: Paint = { fill: 'waiting', alpha: 0.4 };
const ABSENT: Paint = { fill: 'clean' };
const SUBMITTING: Paint = { fill: 'writing' };
const PAINTS: Record<ThreadState, Paint> = {
  unborn: ABSENT,
  finished: ABSENT,
  running: { fill: 'text' },
  paused: { fill: 'waiting' },
  sleeping: { fill: 'outline' },
  runnable: WAITING,
  spinning: WAITING,
  waiting_io: WAITING,
  waiting_lock: WAITING,
};

const HEAD = 20;

/** More dots than this are square, which is much quicker to paint. */
const ROUND_UP_TO = 128;

export function drawSwarm({ sheet, scene }: Moment, task: TaskScene, box: Box): void {
  const { copies, paused, writing_back } = task.totals;
  const rowsAt = (size: number): number => Math.max(Math.floor((box.h - HEAD) / size), 1);
  let step = 16;
  while (step > 4 && Math.floor(box.w / step) * rowsAt(step) < copies) step -= 0.5;
  const columns = Math.floor(box.w / step);
  const each = Math.ceil(copies / (columns * rowsAt(step)));
  const side = step * 0.76;
  const place = (dot: number): Box => ({
    x: box.x + (dot % columns) * step,
    y: box.y + HEAD + Math.floor(dot / columns) * step,
    w: side,
    h: side,
  });
  const dots = new Map<Paint, Box[]>();
  for (let copy = 0; copy < copies; copy += each) {
    const bits =
      Math.floor((scene.view.view_copies[Math.floor(copy / 12)]?.states ?? 0) / 16 ** (copy % 12)) % 16;
    const paint = scene.cut
      ? ABSENT
      : bits >= 8
        ? SUBMITTING
        : PAINTS[MEMBERS.thread_state[bits] ?? 'unborn'];
    const dot = place(copy / each);
    if (copies <= ROUND_UP_TO) sheet.box(dot, side / 2, paint);
    else if (dots.has(paint)) dots.get(paint)?.push(dot);
    else dots.set(paint, [dot]);
    if (sheet.picking)
      sheet.target({ ...dot, w: step, h: step }, `${task.name}#${copy + 1}`, { following: task.name, copy });
  }
  for (const [paint, boxes] of dots) sheet.rects(boxes, paint);
  const picked = place(Math.floor(task.thread.copy / each));
  sheet.circle({ x: picked.x + side / 2, y: picked.y + side / 2 }, Math.max(step * 0.62, 5), {
    stroke: 'text',
    width: 1.6,
  });

  const [count, doing] =
    writing_back > paused
      ? [writing_back, writing_back === 1 ? 'submits pages' : 'submit pages']
      : [paused, paused === 1 ? 'is paused' : 'are paused'];
  const words =
    count > 0 && !scene.cut
      ? `${formatCount(count)} of ${formatCount(copies)} ${doing}`
      : `${formatCount(copies)} copies`;
  sheet.fitted(
    [each > 1 ? `${words}; 1 dot = ${each}` : words, words],
    { x: box.x, y: box.y + 6 },
    { size: 14, room: box.w },
  );
}
