/** The stage's upper part under a kernel with a buffer cache: its threads, the dirty queue and one file. */
import { right, type Point, type Words } from '../../../picture/draw/pen';
import { waitsForBuffer, wantedBuffer } from '../../../picture/words/buffer-phrases';
import { nameOfCopy, type Actor, type BufferScene, type Scene, type TaskScene } from '../../../picture/scene';
import { plain } from '../../../picture/words/sentence';
import { formatCount, formatNs, plural } from '../../../scenario/format';
import { arrowhead, heading, initialOf, type Sheet } from '../parts';
import { threadWords } from '../thread-words';
import { drawActor } from '../threads';
import { drawDirtyQueue, type QueueAnchors } from './dirty-queue';
import { drawStrip } from './strip';

interface Player {
  readonly actor: Actor;
  readonly letter: string;
  readonly name: string;
  readonly doing: string;
  readonly brief: string;
  readonly detail: Words;
}

function taskPlayer(scene: Scene, { vnode }: BufferScene, task: TaskScene): Player {
  const { thread, totals } = task;
  const words = threadWords(scene, task);
  const own = vnode?.task === thread.task && thread.copy === 0 && !task.averaged && !scene.cut;
  const detail =
    own && waitsForBuffer(thread)
      ? `${plain(wantedBuffer(vnode))}, in flight`
      : own && thread.call === 'write' && thread.state === 'running'
        ? `at block ${vnode.block}`
        : words.progress;
  const copies = totals.copies > 1 ? ` (of ${formatCount(totals.copies)})` : '';
  return {
    actor: task,
    letter: initialOf(task.name),
    name: nameOfCopy(scene.run, thread.task, thread.copy) + copies,
    ...words,
    detail,
  };
}

function daemonPlayer(scene: Scene, { row }: BufferScene, actor: Actor): Player {
  const gaveUp = actor.thread.rule === 'still_over_low';
  const doing =
    actor.state === 'running'
      ? 'scans'
      : actor.state === 'sleeping'
        ? gaveUp && !scene.blurred
          ? 'has given up'
          : 'sleeps'
        : actor.state === 'runnable'
          ? 'is next'
          : 'waits';
  const again =
    actor.state === 'sleeping' && !scene.blurred && row.next_wake_ns >= 0
      ? `; again in ${formatNs(row.next_wake_ns - scene.nowNs)}`
      : '';
  return {
    actor,
    letter: 'bd',
    name: 'bufdaemon',
    doing,
    brief: doing,
    detail: plural(row.passes, 'scan') + (again || ' so far'),
  };
}

function playersOf(scene: Scene, buffers: BufferScene): Player[] {
  const { daemon, syncer } = buffers;
  const [lead, ...others] = scene.tasks.map((task) => taskPlayer(scene, buffers, task));
  const [device] = scene.devices;
  const phase = device?.flash?.phase ?? 'idle';
  const driving =
    phase === 'erasing'
      ? 'sleeps'
      : device?.driver?.state === 'runnable'
        ? 'needs a CPU'
        : phase === 'programming'
          ? 'programs'
          : device?.driver?.state === 'running'
            ? 'copies'
            : device?.driver?.averaged
              ? 'mostly idles'
              : 'is idle';
  const syncing = syncer?.state === 'sleeping' ? 'sleeps' : 'writes';
  return [
    lead,
    daemon && daemonPlayer(scene, buffers, daemon),
    device?.driver && {
      actor: device.driver,
      letter: 'dk',
      name: 'driver',
      doing: driving,
      brief: driving,
      detail: phase === 'erasing' ? 'until the erase ends' : `the thread of ${device.name}`,
    },
    ...others,
    syncer && {
      actor: syncer,
      letter: 'sy',
      name: 'syncer',
      doing: syncing,
      brief: syncing,
      detail: 'looks once a second',
    },
  ].filter((player) => player !== undefined);
}

function drawTether(
  { pen, scene, layout }: Sheet,
  { actor }: Player,
  from: Point,
  anchors: QueueAnchors,
): void {
  const bend = layout.tank.x - 10;
  if (anchors.lock?.owner === actor.thread.thread && actor.thread.role === 'task') {
    pen.line(
      [from, { x: bend, y: from.y }, { x: bend, y: anchors.lock.at.y }, anchors.lock.at],
      { stroke: 'waiting', width: 2 },
      3,
    );
  } else if (layout.tank.h === 0 && layout.strip && actor.thread.task === scene.buffers?.vnode?.task) {
    const to = { x: layout.strip.x - 1, y: layout.strip.y + Math.min(layout.strip.h, 26) / 2 };
    const writing = actor.averaged || (actor.state === 'running' && actor.thread.call === 'write');
    pen.line(
      [from, { x: bend - 6, y: from.y }, { x: bend - 6, y: to.y }, { x: to.x - 6, y: to.y }],
      writing ? { stroke: 'dirty', width: 5, alpha: 0.4 } : { stroke: 'outline', width: 1.5, dash: [2, 4] },
      3,
    );
    arrowhead(pen, to, 0, writing ? 'dirty' : 'outline');
  } else if (anchors.cursor && actor.thread.role === 'bufdaemon') {
    pen.line([from, { x: bend, y: from.y }, { x: bend, y: anchors.cursor.y }, anchors.cursor], {
      stroke: 'text',
      width: 1.6,
    });
  }
}

function drawPlayers(sheet: Sheet, buffers: BufferScene, anchors: QueueAnchors): void {
  const { pen, scene, layout } = sheet;
  const { threads: column, narrow } = layout;
  const all = playersOf(scene, buffers);
  const players = all.slice(0, narrow ? 3 : Math.floor(column.h / 58));
  const cpus = Number(scene.run.scenario.machine.cpus);
  if (!narrow)
    heading(
      sheet,
      1,
      'Threads',
      `${cpus === 1 ? 'one CPU' : `${cpus} CPUs`}${all.length > players.length ? `; + ${all.length - players.length} more` : ''}`,
      { x: column.x, y: 22 },
      column.w,
    );
  const step = narrow ? column.w / Math.max(players.length, 2) : Math.min(column.h / players.length, 82);
  players.forEach((player, index) => {
    const radius = narrow ? 17 : Math.min(step / 2 - 7, 26);
    const at = narrow
      ? { x: column.x + index * step + radius + 1, y: column.y + 26 }
      : { x: column.x + radius, y: column.y + (index + 0.5) * step };
    const x = at.x + radius + (narrow ? 7 : 12);
    drawActor(sheet, player.actor, player.letter, at, radius);
    if (narrow) {
      pen.text([[player.name]], x, at.y - 8, { size: 12, room: step - 2 * radius - 9 });
      pen.text(scene.cut ? 'gone' : player.brief, x, at.y + 8, { size: 12, room: step - 2 * radius - 9 });
      return;
    }
    const room = right(column) + 8 - x;
    const width = pen.text([[`${player.name} ${scene.cut ? 'is gone' : player.doing}`]], x, at.y - 9, {
      size: 14,
      room,
    });
    if (!scene.cut) pen.text(player.detail, x, at.y + 10, { room });
    drawTether(sheet, player, { x: Math.min(x + width + 8, layout.tank.x - 12), y: at.y - 9 }, anchors);
  });
}

/** All that the kernel knows of the open cluster. */
function drawRecord({ pen, scene, layout }: Sheet, buffers: BufferScene): void {
  const { vnode } = buffers;
  const { threads: column } = layout;
  const y = column.y + column.h - 92;
  if (!vnode || scene.cut || layout.narrow || playersOf(scene, buffers).length * 82 > column.h - 104) return;
  const open = vnode.cluster_blocks > 0 && !scene.blurred;
  pen.text([['What the kernel remembers']], column.x, y, { size: 14 });
  const fields = [
    ['first block', 'v_cstart', vnode.cluster_first],
    ['last block', 'v_lastw', vnode.cluster_first + vnode.cluster_blocks - 1],
  ] as const;
  fields.forEach(([meaning, name, value], index) => {
    pen.text(`${meaning}, ${name}`, column.x, y + 22 + index * 19);
    pen.text([[open ? formatCount(value) : scene.blurred ? '…' : '–']], column.x + 186, y + 22 + index * 19, {
      align: 'right',
    });
  });
}

/** A script that rests between its calls for long enough can be followed call by call, even while it plays. */
const isLeisurely = ({ tasks: [task], speed }: Scene): boolean =>
  task?.settings.type === 'script' && Number(task.settings.think) > 0.3 * speed;

export function drawBufferCache(whole: Sheet, buffers: BufferScene): void {
  const sheet = isLeisurely(whole.scene) ? { ...whole, scene: { ...whole.scene, blurred: false } } : whole;
  const anchors = buffers.daemon ? drawDirtyQueue(sheet, buffers) : {};
  drawStrip(sheet, buffers);
  drawPlayers(sheet, buffers, anchors);
  if (!buffers.daemon) drawRecord(sheet, buffers);
}
