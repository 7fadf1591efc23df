/** A device's flusher, and the list of dirty files that it walks. */
import { drawSign } from '../../picture/draw/glyphs';
import { around, bottom, centre, right, type Point } from '../../picture/draw/pen';
import { JOB_LABELS } from '../../picture/words/phrases';
import type { DeviceScene } from '../../picture/scene';
import { formatCount, formatNs } from '../../scenario/format';
import type { RouteLayout } from './layout';
import { arrowhead, initialOf, pill, type Sheet } from './parts';
import { drawActor } from './threads';

type Flusher = NonNullable<DeviceScene['flusher']>;

const CHIP = { w: 26, h: 22, gap: 3 };

export function flusherStatus({ state, job, thread }: Flusher, nowNs: number): string {
  if (state === 'waiting_io')
    return thread.rule === 'page_writeback'
      ? 'waits for its pages'
      : thread.rule === 'inode_sync'
        ? 'waits for a file'
        : 'waits for a free slot';
  if (state === 'running') return 'is submitting';
  if (state === 'spinning') return 'spins for its list';
  if (state === 'runnable') return 'needs a CPU';
  return job.next_wake_ns < 0 ? 'is asleep' : `wakes in ${formatNs(job.next_wake_ns - nowNs)}`;
}

/** Files in the order in which they will be visited. The one in hand fills with blue as its turn is used up. */
function drawFileList(
  { pen, scene, layout, scale }: Sheet,
  { job, files }: Flusher,
  at: Point,
  endX: number,
): void {
  const y = at.y - 44;
  const left = right(layout.tank) + 16;
  const room = Math.floor((endX - left) / (CHIP.w + CHIP.gap));
  const count = job.listed_files > room ? ` (${formatCount(job.listed_files)})` : '';
  // On a low stage the thresholds' labels come down this far.
  const crowded = scene.view.view_mark.some(
    ({ bytes }) => Math.abs(Math.min(scale.y(bytes), bottom(layout.marks)) - (y - 20)) < 14,
  );
  if (!crowded || job.listed_files === 0)
    pen.text(
      job.listed_files === 0 ? 'no dirty files' : `dirty files${count}`,
      left,
      y - (job.listed_files === 0 ? 0 : 20),
      { size: 12 },
    );
  files.slice(0, room).forEach((file, index) => {
    const box = around({ x: left + CHIP.w / 2 + index * (CHIP.w + CHIP.gap), y }, CHIP.w, CHIP.h);
    const inHand = file.file === job.file;
    const task = scene.run.scenario.tasks[file.task];
    pen.box(box, 3, { fill: 'panel' });
    pen.box(box, 3, {
      fill: file.dirty_bytes > 0 ? 'dirty' : 'clean',
      alpha: file.list === 'b_io' ? 0.45 : 0.22,
    });
    if (inHand) {
      const whole = job.turn_bytes < 0 ? job.turn_done_bytes + file.dirty_bytes : job.turn_bytes;
      pen.box(
        { ...box, y: box.y + box.h - 4, h: 4, w: (box.w * job.turn_done_bytes) / Math.max(whole, 1) },
        1,
        { fill: 'writing' },
      );
      const x = box.x + box.w / 2;
      pen.line(
        [
          { x, y: box.y + box.h + 6 },
          { x, y: at.y - 20 },
          { x: at.x - 16, y: at.y - 12 },
        ],
        { stroke: 'text', width: 1.3 },
        6,
      );
      arrowhead(pen, { x, y: box.y + box.h + 1 }, -Math.PI / 2, 'text', 7);
    }
    pen.box(box, 3, { stroke: inHand ? 'text' : 'dirty', width: inHand ? 1.8 : 1 });
    if (!task) drawSign(pen, 'dirty', box);
    else
      pen.text(
        [[task.count === 1 ? initialOf(task.name) : String(file.copy + 1)]],
        box.x + box.w / 2,
        y - 1,
        { size: file.copy > 998 ? 9 : 11, align: 'center' },
      );
  });
}

export function drawFlusher(
  sheet: Sheet,
  flusher: Flusher,
  at: Point,
  main: boolean,
  listEndX: number,
): void {
  const { pen, scene, layout, touched } = sheet;
  const radius = !main ? 12 : layout.narrow ? 15 : 20;
  if (/^vm\.dirty_(expire|writeback)_/.test(touched))
    pen.circle(at, radius + 5, { stroke: 'text', width: 3 });
  drawActor(sheet, flusher, 'F', at, radius);
  if (!main || scene.cut) return;
  const status = flusherStatus(flusher, scene.nowNs);
  if (layout.narrow) {
    pen.text([['Flusher'], ` ${status}`], at.x - 18, at.y - 28, { size: 12, room: layout.width - at.x });
    return;
  }
  const job = JOB_LABELS[flusher.job.rule];
  pen.text([['Flusher'], job ? `, ${job}` : ''], at.x + 4, at.y + 33, { align: 'center' });
  pen.text(status, at.x + 4, at.y + 49, { align: 'center' });
  drawFileList(sheet, flusher, at, listEndX);
}

/** Before Linux 3.2, throttled writers reach past the cache and do the flusher's work beside it. */
export function drawForeground(
  { pen, scene, layout }: Sheet,
  { flusher }: DeviceScene,
  route: RouteLayout,
): void {
  const count = flusher?.job.foreground ?? 0;
  if (count === 0 || scene.cut || !route.flusher) return;
  const { tank, narrow } = layout;
  const y = bottom(tank) + 12;
  const x = narrow ? tank.x + 52 : right(tank) + 22;
  const tip = narrow ? { x, y } : { x, y: route.flusher.y + 11 };
  const path = [
    { x: tank.x - 12, y: tank.y + 52 },
    { x: tank.x - 12, y },
    { x, y },
    ...(narrow ? [] : [tip]),
  ];
  pen.line(path, { stroke: 'writing', width: Math.min(2 + Math.log2(count) / 2, 5) }, 8);
  arrowhead(pen, narrow ? { x: x + 5, y } : { x, y: tip.y - 6 }, narrow ? 0 : -Math.PI / 2, 'writing', 12);
  if (narrow) return;
  const text =
    count === 1 ? 'A writer submits pages itself' : `${formatCount(count)} writers submit pages themselves`;
  pill(pen, [[text]], { x: centre(tank).x, y }, 'writing');
}
