/** Linux 2.4's threads, each on its CPU, and the padlock that passes between them. */
import { plural } from '../../scenario/format';
import type { Actor } from '../actor';
import { around, bottom, clamp, right, type Point } from '../draw/pen';
import { choiceOfThread } from '../frame';
import type { Moment, WritersFigure } from '../stage/figure';
import { arrive, curveThrough, mix } from '../stage/motion';
import type { Sheet } from '../stage/sheet';
import { actorName, hasPart, initialOf } from '../words/names';
import { drawPadlock } from './padlock';
import { drawRequestLock, isSubmitting, requestLockRoom, spinsForList } from './request-lock';
import { drawThread } from './thread';
import { turnsOf } from './turns';

const PASS_S = 0.16;

function drawChip(sheet: Sheet, at: Point, side: number, stroke: 'text' | 'waiting' | 'outline'): void {
  const reach = side / 2 + 5;
  const pins = [-0.27, -0.09, 0.09, 0.27].map(
    (share) =>
      `M${at.x + share * side} ${at.y - reach}v${2 * reach}M${at.x - reach} ${at.y + share * side}h${2 * reach}`,
  );
  sheet.path(pins.join(''), { stroke, width: 2 });
  sheet.box(around(at, side), 7, { fill: 'panel', stroke, width: 2 });
}

/** A spinner's ring goes round for as long as it spins. */
function drawSpinner(moment: Moment, actor: Actor, sign: string, at: Point, radius: number): void {
  const { sheet, now, scene } = moment;
  const arcs = [0, 1, 2].map((third) =>
    [0, 1.3].map((more) => {
      const angle = 5 * now + (third * 2 * Math.PI) / 3 + more;
      return `${at.x + radius * Math.cos(angle)} ${at.y + radius * Math.sin(angle)}`;
    }),
  );
  sheet.path(arcs.map(([from, to]) => `M${from}A${radius} ${radius} 0 0 1 ${to}`).join(''), {
    stroke: 'waiting',
    width: radius / 4.5,
  });
  sheet.text([[sign]], at, { size: radius * 0.66, align: 'center' });
  sheet.target(
    around(at, 2 * radius),
    moment.threadLabel(actor).title,
    choiceOfThread(scene.run, actor.thread.thread),
  );
}

export const CPUS: WritersFigure = {
  room: (production, width) =>
    production.narrow ? 112 + requestLockRoom(production) : clamp(width * 0.3, 250, 340),

  plan: (production) => (moment, whole, cache) => {
    const { narrow, type } = production;
    const box = { ...whole, h: whole.h - requestLockRoom(production) };
    const { sheet, scene, now, touched } = moment;
    const { seen, latest, holder } = turnsOf(moment);
    const all = scene.actors.filter(({ thread }) => thread.role !== 'driver' && hasPart(scene.run, thread));
    const length = narrow ? box.w : box.h - 30;
    const actors = all.slice(0, Math.floor(length / (narrow ? 58 : 40)));
    const pitch = Math.min(length / actors.length, 96);
    const side = narrow ? 38 : Math.min(pitch * 0.76 - 2, 64);
    const seatOf = (index: number): Point =>
      narrow
        ? { x: box.x + (index + 0.5) * pitch, y: box.y + 42 }
        : { x: box.x + side / 2 + 5, y: box.y + 30 + (index + 0.5) * pitch };
    const indexOf = (thread?: number): number =>
      Math.max(
        actors.findIndex((actor) => actor.thread.thread === thread),
        0,
      );
    const place = latest
      ? seen.reduce(
          (index, { thread, from }) => mix(index, indexOf(thread), arrive(now, from + PASS_S, PASS_S)),
          indexOf(seen[0]?.thread),
        )
      : indexOf(holder);
    const lockSide = narrow ? 24 : Math.min(pitch * 0.66, 40);
    const lockAt = (index: number): Point =>
      narrow ? { ...seatOf(index), y: bottom(box) - 18 } : { ...seatOf(index), x: right(box) - 52 };
    const lock = lockAt(place);

    const spinning = actors.map((actor) => {
      const { thread } = actor;
      const next = latest && holder !== undefined && thread.thread === scene.view.view_lru[0]?.owner;
      return !scene.cut && thread.thread !== holder && (spinsForList(actor) || Boolean(next));
    });
    const shut = !scene.cut && (holder !== undefined || spinning.includes(true));
    const submitting = actors.map(
      (actor, index) => isSubmitting(moment, actor) && !spinning[index] && actor.thread.thread !== holder,
    );
    drawRequestLock(moment, { ...whole, y: bottom(box), h: whole.h - box.h }, narrow, (end) =>
      submitting.flatMap((submits, index) => {
        const seat = seatOf(index);
        const turn = narrow ? { ...seat, y: seat.y + side / 2 + 12 } : seat;
        return submits ? [[seat, turn, { ...turn, x: end.x }, end]] : [];
      }),
    );
    actors.forEach((actor, index) => {
      const { thread } = actor;
      const [at, spins, holds] = [seatOf(index), spinning[index], thread.thread === holder && !scene.cut];
      const name = actorName(scene.run, thread.thread);
      const label = moment.threadLabel(actor);
      const { title, note, brief } = holds
        ? {
            title: `${name} has the lock`,
            note: latest?.steps === 0 ? 'to write' : 'and walks the list',
            brief: 'has it',
          }
        : spins
          ? {
              title: `${name} spins`,
              note: holder === undefined ? label.note : 'wasting its CPU',
              brief: 'spins',
            }
          : submitting[index]
            ? {
                title: `${name} ${actor.state === 'spinning' ? 'spins to submit' : 'submits'}`,
                note: 'in turns, at the other lock',
                brief: 'submits',
              }
            : label;
      if (narrow)
        sheet.fitted([[[brief]], ''], { ...at, y: box.y + 7 }, { align: 'center', room: pitch - 4 });
      else {
        const x = at.x + side / 2 + 14;
        const room = lock.x - x - lockSide / 2 - 2;
        sheet.fitted(
          [[[title]], [[name], ` ${brief}`], [[name]]],
          { x, y: at.y - 12 },
          { size: type - 2, room },
        );
        if (pitch > 52) sheet.fitted([note, ''], { x, y: at.y + 13 }, { size: type - 4, room });
      }
      if (holds || spins)
        sheet.line([at, lockAt(index), lock], {
          stroke: holds ? 'text' : 'waiting',
          width: holds ? 3 : 1.5,
          dash: holds ? undefined : [3, 6],
        });
      const working = holds || submitting[index] || actor.state === 'running';
      if ((working || spins) && !scene.cut) drawChip(sheet, at, side, spins ? 'waiting' : 'text');
      if (touched === 'machine.cpus') sheet.box(around(at, side + 14), 10, { stroke: 'text', width: 3 });
      const sign = name.includes('#') ? String(thread.copy + 1) : initialOf(name);
      if (spins) drawSpinner(moment, actor, sign, at, side * 0.35);
      else drawThread(moment, holds ? { ...actor, state: 'running' } : actor, sign, at, side * 0.37);
      sheet.place('program', around(at, side));
    });
    if (!narrow) {
      const { x, y } = cache.level ?? lock;
      const bend = mix(lock.x + lockSide / 2, x, 0.3);
      sheet.line(
        curveThrough([lock, { x: bend, y: lock.y }, { x: bend, y: lock.y }, { x: bend - 30, y }, { x, y }]),
        {
          stroke: shut ? 'text' : 'outline',
          width: shut ? 3 : 1.5,
        },
      );
      const more = all.length > actors.length ? `+ ${plural(all.length - actors.length, 'thread')}` : '';
      sheet.heading('CPUs', [more], { x: box.x, y: box.y + type / 2 + 2 }, type, box.w - 150);
      sheet.text(
        'lru_list_lock',
        { x: lock.x + 30, y: box.y + type / 2 + 3 },
        { size: 14, mono: true, align: 'right' },
      );
    } else if (requestLockRoom(production) > 0) {
      // With two padlocks in sight, each needs its name.
      const x = clamp(lock.x, box.x + 56, right(box) - 96);
      sheet.text('lru_list_lock', { x, y: lock.y + lockSide - 3 }, { size: 14, mono: true, align: 'center' });
    }
    drawPadlock(sheet, lock, lockSide, shut);
    const padlock = around({ ...lock, y: lock.y - lockSide / 4 }, lockSide, lockSide * 1.3);
    sheet.place('lock', padlock);
    sheet.target(padlock, 'The lock lru_list_lock', { inspected: { kind: 'lock', lock: 'lru_list_lock' } });
    return {
      waiting: () => undefined,
      outlet: ({ stream }) => {
        const own = actors.filter(({ thread }) => thread.task === stream.task);
        const writer = own.find(({ thread }) => thread.device === stream.device) ?? own[0];
        return { ...seatOf(indexOf(writer?.thread.thread)), size: 0 };
      },
    };
  },
};
