/** Threads are circles: on a chip while they use a CPU, and ringed by their pause as it drains. */
import { drawGlyph } from '../../picture/draw/glyphs';
import { around, clamp, type Box, type Pen, type Point } from '../../picture/draw/pen';
import { choiceOfThread } from '../state';
import { stepsOfTask } from '../../picture/words/storage-caption';
import { drawBypass } from './bypass';
import { drawScript } from './script';
import { nameOfCopy, sharesOf, type Actor, type TaskScene } from '../../picture/scene';
import { formatBytes, plural } from '../../scenario/format';
import {
  WAIT_GLYPHS,
  arrowhead,
  badge,
  bandWidth,
  flowMarkers,
  heading,
  initialOf,
  type Sheet,
} from './parts';
import { drawSwarm } from './swarm';
import { threadWords } from './thread-words';

function drawChip(pen: Pen, at: Point, radius: number): void {
  const half = radius * 0.84;
  pen.shape(
    (context) => {
      for (const offset of [-0.6, -0.2, 0.2, 0.6].map((share) => share * half)) {
        context.moveTo(at.x + offset, at.y - radius - 1);
        context.lineTo(at.x + offset, at.y + radius + 1);
        context.moveTo(at.x - radius - 1, at.y + offset);
        context.lineTo(at.x + radius + 1, at.y + offset);
      }
    },
    { stroke: 'outline', width: 1.6 },
  );
  pen.box(around(at, 2 * half), half * 0.25, {
    fill: 'panel',
    stroke: 'outline',
    width: 1.6,
  });
}

/** How much of the ring is left: of this sleep, or the share of the time spent in this state. */
function ringShare({ thread, state, averaged }: Actor, nowNs: number): number {
  if (averaged && state === 'sleeping') return 1;
  if (averaged) return sharesOf(thread).find(([other]) => other === state)?.[1] ?? 0;
  return thread.until_ns > thread.since_ns
    ? (thread.until_ns - nowNs) / (thread.until_ns - thread.since_ns)
    : 1;
}

export function drawActor(
  { pen, scene, targets }: Sheet,
  actor: Actor,
  letter: string,
  at: Point,
  radius: number,
): void {
  targets.push({ box: around(at, 2 * radius), choice: () => choiceOfThread(scene.run, actor.thread.thread) });
  const state = scene.cut ? 'finished' : actor.state;
  const size = Math.max(radius * (letter.length > 1 ? 0.52 : 0.62), 11);
  if (state === 'running' || state === 'spinning') {
    drawChip(pen, at, radius);
    const spinning = state === 'spinning';
    pen.circle(
      at,
      radius * 0.62,
      spinning ? { stroke: 'waiting', width: 2.5, dash: [6, 4] } : { fill: 'text' },
    );
    pen.text([[letter]], at.x, at.y, { size, align: 'center', colour: spinning ? 'text' : 'page' });
  } else if (actor.streaming && !scene.cut) {
    pen.circle(at, radius - 1, { fill: 'panel', stroke: 'text', width: 2 });
    pen.circle(at, radius * 0.72, { fill: 'text' });
    pen.text([[letter]], at.x, at.y, { size, align: 'center', colour: 'page' });
    return;
  } else {
    const waiting = state in WAIT_GLYPHS;
    const width = waiting ? Math.max(radius * 0.17, 2) : Math.max(radius * 0.08, 1.5);
    const colour = waiting ? 'waiting' : 'outline';
    const absent = state === 'unborn' || state === 'finished';
    pen.circle(at, radius, { fill: 'panel' });
    if (waiting) pen.circle(at, radius * 0.72, { fill: 'waiting', alpha: 0.14 });
    pen.circle(at, radius - width / 2, {
      stroke: colour,
      width,
      alpha: absent ? 0.8 : 0.25,
      dash: absent ? [3, 4] : [],
    });
    const turn = absent ? 0 : 2 * Math.PI * ringShare(actor, scene.nowNs);
    if (turn > 0)
      pen.shape((context) => context.arc(at.x, at.y, radius - width / 2, -Math.PI / 2, turn - Math.PI / 2), {
        stroke: colour,
        width,
        round: true,
      });
    pen.text([[letter]], at.x, at.y, { size, align: 'center', colour: waiting ? 'text' : 'muted' });
  }
  badge(pen, state, { x: at.x + radius * 0.72, y: at.y + radius * 0.72 }, clamp(radius * 0.6, 12, 22));
}

/** The band from a task into the cache, and the valve that the kernel shuts on it. Returns the valve's top. */
function drawInflow(sheet: Sheet, task: TaskScene, from: Point, radius: number): Point {
  const { pen, scene, layout } = sheet;
  const { thread, totals } = task;
  const to = { x: layout.tank.x - 3, y: from.y };
  const valveX = to.x - (layout.narrow ? 20 : 50);
  const half = radius * 0.5;
  const live = !scene.cut && totals.started > totals.finished;
  const flowing =
    live &&
    (scene.blurred || totals.copies > 1
      ? task.bytesPerSecond > 0
      : thread.state === 'running' && thread.call === (task.writes ? 'write' : 'read'));
  const shut = live && task.state === 'paused';
  const colour = task.writes ? 'dirty' : 'outline';
  const width =
    scene.blurred || totals.copies > 1 ? bandWidth(task.bytesPerSecond, radius * 0.8) : radius * 0.6;
  const path = [from, { x: to.x - 7, y: to.y }];

  pen.line(
    shut ? [{ x: valveX + 8, y: from.y }, ...path.slice(1)] : path,
    flowing
      ? { stroke: colour, width, alpha: 0.3 }
      : { stroke: 'outline', width: 1.5, dash: [2, 4], alpha: 0.7 },
  );
  if (shut)
    pen.line([from, { x: valveX - 6, y: from.y }], { stroke: 'dirty', width: radius * 0.75, alpha: 0.3 });
  const size = clamp(radius * 0.36, 9, 13);
  if (flowing)
    flowMarkers(
      sheet,
      task.writes ? (shut ? [{ x: valveX + 6, y: from.y }, to] : path) : [to, from],
      totals.moved_bytes,
      task.writes ? 'dirty' : 'clean',
      clamp(width * 0.7, 8, size),
    );
  if (shut) {
    // What is left of the write() waits behind the valve.
    const room = Math.floor((valveX - 8 - from.x - 4) / (size + 3));
    const left = task.averaged ? 1 : 1 - thread.call_done_bytes / Math.max(thread.call_bytes, 1);
    for (let index = 0; index < Math.ceil(left * room); index++)
      drawGlyph(pen, 'dirty', around({ x: valveX - 10 - size / 2 - index * (size + 3), y: from.y }, size));
  }
  if (task.writes) arrowhead(pen, to, 0, flowing ? 'dirty' : 'outline');
  else arrowhead(pen, from, Math.PI, 'outline');
  if (
    live &&
    task.writes &&
    scene.marks.limit !== undefined &&
    (shut || task.throttled || task === scene.tasks[0])
  ) {
    const gap = shut ? 0 : half * 0.75;
    for (const x of [valveX - 3, valveX + 3]) {
      for (const side of [-1, 1])
        pen.line(
          [
            { x, y: from.y + side * gap },
            { x, y: from.y + side * half * 1.1 },
          ],
          { stroke: shut || task.throttled ? 'waiting' : 'outline', width: 3.5, round: true },
        );
    }
  }
  return { x: valveX, y: from.y - half * 1.1 - 4 };
}

/** The buffer of the link that a task reads from. */
function drawFeed({ pen, scene }: Sheet, { thread, settings }: TaskScene, box: Box): void {
  const share = scene.cut ? 0 : thread.feed_bytes / Number(settings.feed_buffer);
  const bar = { ...box, w: Math.min(70, box.w / 3) };
  pen.box({ ...bar, w: bar.w * share }, 2, { fill: share < 1 ? 'outline' : 'lost' });
  pen.box(bar, 2, { stroke: 'outline' });
  pen.text(
    thread.missed_bytes > 0 ? [[formatBytes(thread.missed_bytes)], ' found it full'] : 'its buffer',
    bar.x + bar.w + 6,
    box.y + box.h / 2,
    {
      size: 12,
      room: box.w - bar.w,
    },
  );
}

/** Returns the height used. */
function drawWords(sheet: Sheet, task: TaskScene, at: Point, main: boolean): number {
  const { pen, scene, layout } = sheet;
  const words = threadWords(scene, task);
  const name = nameOfCopy(scene.run, task.thread.task, task.thread.copy);
  const room = layout.tank.x - at.x - 6;
  if (layout.narrow) {
    pen.text([[name]], at.x, at.y, { room });
    pen.text(words.brief, at.x, at.y + 16, { room });
    if (main)
      pen.text(typeof words.detail === 'string' ? '' : words.detail.slice(0, 1), at.x, at.y + 32, { room });
    return main ? 46 : 30;
  }
  pen.text([[`${name} ${words.doing}`]], at.x, at.y, { size: main ? 16 : 14, room });
  pen.text(words.detail, at.x, at.y + 19, { room });
  if (main) pen.text(words.progress, at.x, at.y + (words.detail === '' ? 19 : 37), { room });
  return main ? 52 : 32;
}

/** Returns the top of the followed task's valve. */
export function drawThreads(sheet: Sheet): Point | undefined {
  const { pen, scene, layout } = sheet;
  const { threads: column, narrow } = layout;
  heading(sheet, 1, 'Threads', '', { x: column.x, y: narrow ? 16 : 22 }, column.w);
  const foot = column.y + column.h;
  const lesser = narrow ? 80 : 84;
  let y = column.y;
  let valve: Point | undefined;
  let shown = 0;
  for (const task of scene.tasks) {
    const main = shown === 0;
    if (!main && y + lesser - 8 > foot) break;
    const crowded = task.totals.copies > 40 || Boolean(task.settings.feed) || stepsOfTask(task).length > 0;
    const radius = main ? (narrow ? 28 : crowded ? 27 : clamp(column.h * 0.135, 30, 40)) : narrow ? 19 : 21;
    const at = { x: column.x + radius + 1, y: y + radius };
    if (task.direct) {
      drawBypass(sheet, task, { x: at.x + radius + 2, y: at.y });
    } else if (task.thread.device >= 0 && at.y < layout.tank.y + layout.tank.h) {
      const top = drawInflow(sheet, task, { x: at.x + radius + 2, y: at.y }, radius);
      if (main) valve = top;
    }
    drawActor(sheet, task, initialOf(task.name), at, radius);
    y += 2 * radius + 15;
    y += drawWords(sheet, task, { x: column.x, y }, main);
    if (main && task.settings.feed) {
      drawFeed(sheet, task, { x: column.x, y: y - 2, w: column.w, h: 10 });
      y += 14;
    }
    const spare = foot - y - (scene.tasks.length > shown + 1 ? lesser : 0);
    if (main && task.totals.copies === 1)
      y += drawScript(sheet, task, { x: column.x, y, w: column.w - 8, h: spare });
    if (task.totals.copies > 1 && spare > 20)
      y += drawSwarm(sheet, task, { x: column.x, y, w: column.w - 8, h: spare });
    y += 4;
    shown++;
  }
  const hidden = scene.view.view_task.filter((task) => task.copies > 0).length - shown;
  if (hidden > 0)
    pen.text(`+ ${plural(hidden, 'task')}`, column.x + (narrow ? 56 : 100), narrow ? 16 : 22.5, {
      size: narrow ? 12 : 13,
    });
  if (shown === 0) pen.text('No task runs.', column.x, column.y + 20);
  return valve;
}
