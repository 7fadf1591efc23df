/** The stage's upper part under Linux 2.4. */
import { bottom, right } from '../../../picture/draw/pen';
import type { LruScene } from '../../../picture/words/lru-scene';
import type { DeviceScene } from '../../../picture/scene';
import { formatBytes, formatCount } from '../../../scenario/format';
import type { RouteLayout } from '../layout';
import { heading, type Sheet } from '../parts';
import { drawGoal, drawPolls } from './estimator';
import type { LruLayout } from './layout';
import { drawList } from './list';
import { drawLockAndThreads } from './threads';

/** How full a queue is, and the plug that keeps its disk idle. */
export function drawPlug(
  { pen, scene, layout }: Sheet,
  { row, writing }: DeviceScene,
  { queue }: RouteLayout,
): void {
  if (!queue || scene.cut) return;
  const held = row.writes_held + row.reads_held;
  const plugged = row.plugged === 1 && !writing;
  const count =
    queue.w > 95 && row.slots < 1000 && row.reads_held === 0 ? `${held} of ${row.slots}` : formatCount(held);
  const estimator = layout.narrow && layout.routes.length === 1 ? scene.lru?.estimator : undefined;
  if (estimator)
    pen.text(
      `${formatBytes(estimator.queued * 512)}, goal ${formatBytes(estimator.goal * 512)}`,
      right(queue),
      queue.y - 11,
      { size: 12, align: 'right' },
    );
  if (plugged)
    pen.box({ x: right(queue) + 1, y: queue.y - 4, w: 6, h: bottom(queue) - queue.y + 8 }, 2, {
      fill: 'text',
    });
  pen.text(
    held === 0 ? 'empty' : [[count], plugged ? ' plugged' : queue.w > 130 ? ' requests' : ''],
    queue.x,
    queue.y - 11,
    { size: 12, room: queue.w + 16 },
  );
}

export function drawLru(sheet: Sheet, lru: LruScene, grid: LruLayout): void {
  const { queues, polls } = grid;
  drawLockAndThreads(sheet, lru, grid, drawList(sheet, lru, grid));
  if (polls) drawPolls(sheet, lru, polls);
  if (sheet.layout.narrow) return;
  const note = lru.estimator
    ? `${formatBytes(lru.estimator.queued * 512)} queued`
    : 'a plugged one holds its disk back until it is full, or somebody waits';
  heading(
    sheet,
    polls ? 4 : 3,
    sheet.layout.routes.length > 1 ? 'I/O queues' : 'I/O queue',
    note,
    queues,
    queues.w,
  );
  drawGoal(sheet, lru, queues);
}
