/** The copies of a task as dots. Those of the followed task are each a real thread, and can be picked. */
import type { Colour } from '../../picture/draw/palette';
import { centre, clamp, type Box, type Point } from '../../picture/draw/pen';
import { MEMBERS, type View } from '../../engine/abi';
import type { TaskScene, ThreadState } from '../../picture/scene';
import { formatCount } from '../../scenario/format';
import type { Sheet } from './parts';

type Look = 'paused' | 'submitting' | 'running' | 'waiting' | 'resting' | 'absent';

const PAINTS: Record<Look, { fill: Colour; alpha?: number }> = {
  paused: { fill: 'waiting' },
  submitting: { fill: 'writing' },
  running: { fill: 'text' },
  waiting: { fill: 'waiting', alpha: 0.4 },
  resting: { fill: 'outline' },
  absent: { fill: 'clean' },
};

const LOOKS: Partial<Record<ThreadState, Look>> = {
  unborn: 'absent',
  paused: 'paused',
  running: 'running',
  sleeping: 'resting',
};

const HEAD = 16;

function lookOf({ view_copies }: View, copy: number): Look {
  const bits = Math.floor((view_copies[Math.floor(copy / 12)]?.states ?? 0) / 16 ** (copy % 12)) % 16;
  return bits >= 8 ? 'submitting' : (LOOKS[MEMBERS.thread_state[bits] ?? 'unborn'] ?? 'waiting');
}

/** For any other task only the counts are known. */
function lookByCount({ totals }: TaskScene, place: number): Look {
  if (place < totals.paused) return 'paused';
  if (place < totals.paused + totals.writing_back) return 'submitting';
  return place < totals.started - totals.finished ? 'resting' : 'absent';
}

/** Fits them into a box, and returns the height used. */
export function drawSwarm({ pen, scene, layout, targets }: Sheet, task: TaskScene, box: Box): number {
  const { copies, paused, writing_back } = task.totals;
  const followed = task === scene.tasks[0];
  const rowsAt = (size: number): number => Math.floor((box.h - HEAD) / size);
  let step = layout.narrow ? 11 : 13;
  while (step > 3 && Math.floor(box.w / step) * rowsAt(step) < copies) step -= 0.5;
  const columns = Math.floor(box.w / step);
  const each = Math.ceil(copies / (columns * Math.max(rowsAt(step), 1)));
  const dots = Math.ceil(copies / each);
  const grid = { ...box, y: box.y + HEAD, w: columns * step, h: Math.ceil(dots / columns) * step };
  const place = (dot: number): Box => ({
    x: grid.x + (dot % columns) * step,
    y: grid.y + Math.floor(dot / columns) * step,
    w: step * 0.76,
    h: step * 0.76,
  });

  const groups = new Map<Look, Box[]>();
  for (let dot = 0; dot < dots; dot++) {
    const look = scene.cut
      ? 'absent'
      : followed
        ? lookOf(scene.view, dot * each)
        : lookByCount(task, dot * each);
    groups
      .set(look, groups.get(look) ?? [])
      .get(look)
      ?.push(place(dot));
  }
  for (const [look, boxes] of groups) {
    if (step < 7) pen.rects(boxes, PAINTS[look]);
    else for (const dot of boxes) pen.circle(centre(dot), dot.w / 2, PAINTS[look]);
  }
  if (followed)
    pen.circle(centre(place(Math.floor(task.thread.copy / each))), Math.max(step * 0.62, 5), {
      stroke: 'text',
      width: 1.6,
    });

  const [count, doing] = writing_back > paused ? [writing_back, 'submit pages'] : [paused, 'paused'];
  const scale = each > 1 ? `; 1 dot = ${each}` : followed ? '; click one' : '';
  pen.text(
    [
      [formatCount(scene.cut ? 0 : count)],
      ` of ${formatCount(copies)} ${doing}${layout.narrow ? '' : scale}`,
    ],
    box.x,
    box.y + 4,
    {
      room: box.w + 10,
      size: layout.narrow ? 12 : 13,
    },
  );
  const copyAt = ({ x, y }: Point): number =>
    each * clamp(Math.floor((y - grid.y) / step) * columns + Math.floor((x - grid.x) / step), 0, dots - 1);
  targets.push({
    box: grid,
    choice: (at) => ({ following: task.name, copy: followed ? copyAt(at) : undefined }),
  });
  return HEAD + grid.h + 4;
}
