/** Each thread on its own, tied to the lock that it holds or spins for. */
import { around, right, type Point } from '../../../picture/draw/pen';
import { deepWalkOf, type LruScene, type Player } from '../../../picture/words/lru-scene';
import { sharesOf, type Scene } from '../../../picture/scene';
import { WAIT_LABELS } from '../../../picture/words/phrases';
import { formatNs, plural } from '../../../scenario/format';
import { heading, inspectable, type Sheet } from '../parts';
import { drawActor } from '../threads';
import type { LruLayout } from './layout';

const WORK: Partial<Record<Player['thread']['function'], string>> = {
  user: 'computes',
  submit_bh: 'submits',
  getblk: 'writes',
  copy_from_user: 'writes',
  refile_buffer: 'writes',
  balance_dirty: 'writes',
  copy_to_user: 'reads',
  write_some_buffers: 'scans',
  sync_buffers: 'scans',
  wait_for_locked_buffers: 'scans',
  flush_dirty_buffers: 'takes buffers',
};

function wordsFor(scene: Scene, player: Player, holds: boolean): [doing: string, detail: string] {
  const { state, thread, averaged } = player;
  const cpu = thread.cpu >= 0 && !averaged ? `CPU ${thread.cpu} · ` : '';
  const lately = `${Math.round(100 * (sharesOf(thread).find(([other]) => other === state)?.[1] ?? 0))}% of the time`;
  const sofar = averaged ? lately : `${formatNs(scene.nowNs - thread.since_ns)} so far`;
  if (scene.cut) return ['is gone', ''];
  switch (state) {
    case 'running':
      if (averaged) return holds ? ['scans', 'holds the lock'] : ['runs', lately];
      return [
        WORK[thread.function] ?? 'runs',
        cpu + (holds ? 'holds the lock' : thread.call === 'none' ? 'running' : `in ${thread.call}()`),
      ];
    case 'spinning':
      return ['spins', cpu + sofar];
    case 'runnable':
      return ['needs a CPU', sofar];
    case 'sleeping':
      return [
        'sleeps',
        thread.until_ns >= 0 && !averaged && !scene.blurred
          ? `wakes in ${formatNs(thread.until_ns - scene.nowNs)}`
          : '',
      ];
    case 'unborn':
      return ['has not started', ''];
    case 'finished':
      return ['has finished', ''];
    default:
      return [
        'waits',
        averaged
          ? `for the disk, ${lately}`
          : `${WAIT_LABELS[thread.rule] ?? 'for the disk'}, ${formatNs(scene.nowNs - thread.since_ns)}`,
      ];
  }
}

function drawLock(sheet: Sheet, at: Point, holder: Player | undefined, size: number): void {
  const { pen, layout } = sheet;
  inspectable(sheet, around(at, size), { kind: 'lock', lock: 'lru_list_lock' });
  const colour = holder ? 'waiting' : 'outline';
  const [radius, top] = [size * 0.28, at.y - size * (holder ? 0.52 : 0.72)];
  pen.shape(
    (context) => {
      context.moveTo(at.x - radius, at.y);
      context.arc(at.x, top, radius, Math.PI, 0);
      context.lineTo(at.x + radius, holder ? at.y : top + size * 0.12);
    },
    { stroke: colour, width: size * 0.11 },
  );
  pen.box(
    around(at, size, size * 0.78),
    size * 0.14,
    holder ? { fill: 'waiting' } : { fill: 'panel', stroke: 'outline', width: 1.5 },
  );
  if (holder && !layout.narrow) {
    pen.circle(at, size * 0.27, { fill: 'page' });
    pen.text([[holder.letter]], at.x, at.y, { align: 'center', size: 14 });
  } else if (!layout.narrow) {
    pen.text('free', at.x, at.y, { align: 'center' });
  }
}

function drawNarrow(
  sheet: Sheet,
  { players }: LruScene,
  { lock }: LruLayout,
  holder: Player | undefined,
): void {
  const { pen, scene, layout } = sheet;
  const shown = players.slice(0, 4);
  const step = layout.threads.w / Math.max(shown.length, 3);
  shown.forEach((player, index) => {
    const x = layout.threads.x + (index + 0.5) * step;
    drawActor(sheet, player, player.letter, { x, y: 23 }, 18);
    pen.text([[player.name]], x, 51, { size: 12, align: 'center', room: step });
    pen.text(wordsFor(scene, player, player === holder)[0], x, 65, { size: 12, align: 'center', room: step });
  });
  drawLock(sheet, lock, holder, 18);
  pen.text([['lru_list_lock'], holder ? ` held by ${holder.name}` : ' is free'], lock.x + 16, lock.y, {
    size: 12,
  });
}

export function drawLockAndThreads(sheet: Sheet, lru: LruScene, grid: LruLayout, head: Point): void {
  const { pen, scene, layout } = sheet;
  const { threads: column } = layout;
  const { lock } = grid;
  // When single holds are too quick to see, the lock is shown with whoever has it nearly all the time.
  const owner = scene.cut ? -1 : scene.blurred ? deepWalkOf(scene, lru)?.thread : lru.row.owner;
  const holder = lru.everyone.find(({ thread }) => thread.thread === owner);
  if (layout.narrow) {
    drawNarrow(sheet, lru, grid, holder);
    return;
  }
  const players = lru.players.slice(0, Math.floor(column.h / 33));
  const more = lru.threads - players.length;
  const cpus = plural(Number(scene.run.scenario.machine.cpus), 'CPU');
  heading(sheet, 1, 'Threads', more > 0 ? `${cpus}; + ${more} more` : cpus, { x: column.x, y: 22 }, column.w);
  const step = Math.min(column.h / players.length, 80);
  const radius = Math.min(step / 2 - 4, 30);
  players.forEach((player, index) => {
    const at = { x: column.x + radius, y: column.y + (index + 0.5) * step };
    const x = at.x + radius + 11;
    const [doing, detail] = wordsFor(scene, player, player === holder);
    const roomy = step >= 44;
    const room = right(column) + 6 - x;
    const width = pen.text([[`${player.name} ${doing}`]], x, at.y - (roomy ? 11 : 0), {
      size: roomy ? 14 : 13,
      room,
    });
    if (roomy) pen.text(detail, x, at.y + 12, { room });
    const from = { x: roomy ? at.x + radius : x + width + 8, y: at.y };
    if (player === holder || (player.state === 'spinning' && !scene.cut)) {
      const above = at.y < lock.y + 26;
      const bend = above ? lock.x - 38 : lock.x - 18 + (36 * index) / players.length;
      pen.line(
        [from, { x: bend, y: at.y }, { x: bend, y: lock.y }, lock],
        player === holder ? { stroke: 'text', width: 2 } : { stroke: 'waiting', width: 1.6, dash: [5, 4] },
        above ? 0 : 9,
      );
    }
    drawActor(sheet, player, player.letter, at, radius);
  });
  pen.line(
    [lock, { x: head.x - 28, y: lock.y }, { x: head.x - 28, y: head.y }, head],
    holder ? { stroke: 'text', width: 2 } : { stroke: 'outline', width: 1.3, alpha: 0.5 },
    8,
  );
  drawLock(sheet, lock, holder, 50);
  pen.text([['lru_list_lock']], lock.x - 4, lock.y - 62, { align: 'center', size: 12, mono: true });
}
