/** Two ways round the page cache: a task with O_DIRECT, and the journal. */
import { bottom, centre, right, type Point } from '../../picture/draw/pen';
import type { DeviceScene, TaskScene } from '../../picture/scene';
import { formatNs } from '../../scenario/format';
import { arrowhead, inspectable, pill, type Sheet } from './parts';

export function drawBypass({ pen, scene, layout }: Sheet, task: TaskScene, from: Point): void {
  const { tank, routes, narrow } = layout;
  const queue = routes[0]?.queue;
  if (!queue || task.thread.device !== scene.devices[0]?.row.device) return;
  const y = bottom(tank) + 12;
  const x = narrow ? tank.x + 52 : right(tank) + 22;
  const tip = narrow ? { x, y } : { x, y: centre(queue).y + 11 };
  const active = !scene.cut && (task.averaged ? task.bytesPerSecond > 0 : task.thread.call !== 'none');
  const colour = active ? 'writing' : 'outline';
  pen.line(
    [from, { x: tank.x - 14, y: from.y }, { x: tank.x - 14, y }, { x, y }, ...(narrow ? [] : [tip])],
    active ? { stroke: colour, width: 5, alpha: 0.6 } : { stroke: colour, width: 1.5, dash: [2, 4] },
    8,
  );
  arrowhead(pen, narrow ? { x: x + 5, y } : { x, y: tip.y - 6 }, narrow ? 0 : -Math.PI / 2, colour, 12);
  if (!narrow) pill(pen, [['O_DIRECT'], ' goes past the cache'], { x: centre(tank).x, y }, colour);
}

export function drawJournal(sheet: Sheet, { journal }: DeviceScene): void {
  const { pen, scene, layout } = sheet;
  if (!journal || scene.cut) return;
  const thread = scene.view.view_thread.find((row) => row.thread === journal.thread);
  const owner = scene.run.scenario.tasks[journal.file_task]?.name;
  const brief = scene.blurred && thread !== undefined && thread.recent_io_ns < 0.9 * thread.recent_ns;
  const doing = brief
    ? `has made ${journal.committed} commits`
    : journal.committing
      ? owner
        ? `waits for ${owner}’s data`
        : 'writes its log'
      : journal.due_ns < 0
        ? 'is idle'
        : `commits in ${formatNs(journal.due_ns - scene.nowNs)}`;
  const waiters =
    journal.waiters > 0 && !brief && !layout.narrow
      ? `; ${journal.waiters === 1 ? 'an fsync() waits' : `${journal.waiters} fsync() calls wait`}`
      : '';
  const box = pill(
    pen,
    [['Journal'], ` ${doing}${waiters}`],
    { x: centre(layout.tank).x, y: layout.groundY + (layout.routes[0]?.volatile ? 0 : 2) },
    journal.committing && !brief ? 'waiting' : 'outline',
  );
  inspectable(sheet, box, { kind: 'thread', thread: journal.thread });
}
