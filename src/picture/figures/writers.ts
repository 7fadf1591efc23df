/** The tasks. The followed one feeds the cache through a pipe, with the valve that the kernel shuts to pause it. */
import { formatBytes, plural } from '../../scenario/format';
import { around, bottom, clamp, right, type Box, type Point } from '../draw/pen';
import type { TaskScene } from '../scene';
import type { CacheStations, Moment, Production, WritersFigure } from '../stage/figure';
import { arrive, curveThrough, during, mix, type Pose } from '../stage/motion';
import { SMALL } from '../stage/squares';
import type { Trip } from '../stage/trips';
import { initialOf } from '../words/names';
import { CACHE_LINES_ROOM, drawCacheLines } from './cache-lines';
import { drawIozone, testOf } from './iozone';
import { drawPartialPage, drawRead, readsBeforeWriting } from './partial-page';
import { drawScript, stepsOf } from './script';
import { drawSwarm } from './swarm';
import { drawThread } from './thread';
import { CHUTE } from './vessel';

const [ROW, SLIM_ROW] = [50, 28];
const NARROW_ROWS = { main: 62, other: 36, more: 56 };

/** In a burst, a square runs down the pipe at so many pixels a second. */
const DASH = 900;

/** The valve takes this long to open or to shut. */
const SWING_S = 0.08;

/**
 * From 0 to 1. Where single pauses can be seen it is shut for each. Where they are too short for that, those
 * between two squares are drawn as one.
 */
function shutOf({ now, scene, secondsAt }: Moment, task: TaskScene, own: readonly Trip[]): number {
  if (task.state !== 'paused' || scene.cut) return 0;
  const passing = Math.max(0, ...own.map(({ enters }) => during(now, enters - 0.02, enters + 0.22, SWING_S)));
  const { since_ns, until_ns } = task.thread;
  const paused = task.averaged
    ? 1
    : during(now, secondsAt(since_ns) + SWING_S, secondsAt(until_ns < 0 ? Infinity : until_ns), SWING_S);
  return Math.min(paused, 1 - passing);
}

/** Its jaws reach no further than `most` beyond the pipe. */
function drawValve(
  { sheet }: Moment,
  at: Point,
  half: number,
  most: number,
  shut: number,
  held: boolean,
): void {
  const gap = mix(half - 1, 1.5, shut);
  const h = Math.min(half + 4, half + most - gap);
  for (const y of [at.y - gap - h, at.y + gap])
    sheet.box({ x: at.x - 5, y, w: 10, h }, 3, { fill: held ? 'waiting' : 'outline' });
}

/** The level of the pile is what holds the valve. */
function drawFeedback({ sheet }: Moment, level: Point, valve: Point, wordsFromY?: number): void {
  const dip = Math.max(level.y, valve.y) + 28;
  const low = { x: mix(level.x, valve.x, 0.6), y: dip };
  const curve = [
    ...curveThrough([level, { x: level.x - 36, y: level.y }, { x: level.x - 24, y: dip }, low]),
    ...curveThrough([low, { x: valve.x, y: dip }, valve]),
  ];
  sheet.line(curve, { stroke: 'waiting', width: 2, dash: [4, 6] });
  sheet.arrowhead(valve, -Math.PI / 2, 'waiting');
  sheet.circle(level, 5, { fill: 'waiting' });
  if (wordsFromY === undefined) return;
  ['The higher the pile,', 'the longer the pause.'].forEach((line, index) =>
    sheet.text(
      line,
      { x: level.x - 14, y: Math.max(dip + 18, wordsFromY) + index * 18 },
      { size: 14, align: 'right' },
    ),
  );
}

/** The buffer of the link that a task reads from. */
function drawFeed({ sheet, scene }: Moment, { thread, settings }: TaskScene, box: Box): void {
  const share = scene.cut ? 0 : thread.feed_bytes / Number(settings.feed_buffer);
  const bar = { ...box, y: box.y + 4, w: Math.min(70, box.w / 3), h: 12 };
  sheet.box({ ...bar, w: bar.w * share }, 3, { fill: share < 1 ? 'outline' : 'lost' });
  sheet.box(bar, 3, { stroke: 'outline' });
  const missed = [formatBytes(thread.missed_bytes)] as const;
  sheet.fitted(
    thread.missed_bytes > 0
      ? [
          [missed, ' found it full'],
          [missed, ' missed'],
        ]
      : ['its own buffer'],
    { x: right(bar) + 8, y: bar.y + 6 },
    { size: 14, room: box.w - bar.w - 8 },
  );
}

const hasMore = (production: Production): boolean => {
  const task = production.run.scenario.tasks[production.focus];
  return (
    task !== undefined &&
    (readsBeforeWriting(production) ||
      Number(task.count) > 1 ||
      Boolean(task.feed) ||
      'largest_file' in task ||
      stepsOf(task).length > 0)
  );
};

/** What there is to see of a task besides its circle. */
function drawMore(moment: Moment, production: Production, task: TaskScene, whole: Box): void {
  const bounces = moment.scene.view.view_cache_lines.length > 0 && whole.h >= CACHE_LINES_ROOM + 36;
  const box = bounces ? { ...whole, h: whole.h - CACHE_LINES_ROOM } : whole;
  if (bounces) drawCacheLines(moment, { ...whole, y: bottom(box), h: CACHE_LINES_ROOM });
  if (box.h < 18) return;
  if (readsBeforeWriting(production)) drawPartialPage(moment, task, box);
  else if (task.totals.copies > 1) drawSwarm(moment, task, box);
  else if (testOf(moment.scene, task)) drawIozone(moment, task, box);
  else if (task.settings.feed) drawFeed(moment, task, box);
  else drawScript(moment, task, box);
}

interface Pipe {
  readonly circle: Point;
  readonly radius: number;
  readonly valve: Point;
}

function drawFollowed(
  moment: Moment,
  production: Production,
  task: TaskScene,
  box: Box,
  cache: CacheStations,
): Pipe {
  const { sheet } = moment;
  const { narrow, type } = production;
  const more = hasMore(production);
  const radius = narrow ? 24 : clamp(box.h / (more ? 9 : 7), 26, 46);
  const size = Math.min(cache.size, narrow ? 24 : 36);
  const circle = {
    x: box.x + radius + 2,
    y: narrow ? box.y + radius + 4 : Math.max(cache.inlet.y, box.y + radius),
  };
  const valve = {
    x: narrow ? box.x + CHUTE.x : right(box) - clamp(box.w * 0.24, 40, 84),
    y: circle.y,
  };
  if (task.writes) {
    const [half, end] = [size / 2 + 6, narrow || task.direct ? valve.x + 8 : cache.inlet.x + 2];
    sheet.box({ x: circle.x, y: circle.y - half, w: end - circle.x, h: 2 * half }, 0, { fill: 'panel' });
    sheet.path(`M${circle.x} ${circle.y - half}H${end - 2}M${circle.x} ${circle.y + half}H${end - 2}`, {
      stroke: 'outline',
      width: 2,
    });
  }
  const at = narrow ? { x: valve.x + 18, y: circle.y - 9 } : { x: box.x, y: circle.y + radius + type };
  const room = narrow ? right(box) - at.x : Math.max(valve.x - box.x - 14, box.w - 64);
  const { title, brief, note } = moment.threadLabel(task);
  sheet.label([title, `${task.name}: ${brief}`], note, at, { size: narrow ? type : type + 1, room });
  sheet.place('program', around(circle, 2 * radius));
  return { circle, radius, valve };
}

export const WRITERS: WritersFigure = {
  room(production, width) {
    if (!production.narrow) return clamp(width * 0.31, 220, 350);
    const others = production.run.opening.view_task.filter(({ copies }) => copies > 0).length > 1;
    return (
      NARROW_ROWS.main +
      (others ? NARROW_ROWS.other : 0) +
      (hasMore(production)
        ? NARROW_ROWS.more + production.run.opening.view_cache_lines.length * CACHE_LINES_ROOM
        : 0)
    );
  },

  plan: (production) => (moment, box, cache) => {
    const { sheet, scene, now, trips } = moment;
    const { narrow, type } = production;
    const [first, ...others] = scene.tasks;
    const size = Math.min(cache.size, narrow ? 24 : 36);
    const corner = { x: box.x + size, y: bottom(box) - size };
    if (!first) {
      sheet.text('No task runs.', { x: box.x, y: box.y + 30 }, { size: type });
      return { waiting: () => undefined, outlet: () => ({ ...corner, size: 0 }) };
    }
    const { circle, radius, valve } = drawFollowed(moment, production, first, box, cache);
    const below = narrow ? box.y + NARROW_ROWS.main : circle.y + radius + 2 * type + 16;

    // The others stand in a row on a narrow stage or if more fit that way, and otherwise in a column from the bottom up.
    const free = bottom(box) - below - (hasMore(production) ? 40 : 0);
    const across = Math.min(Math.floor(box.w / 140), narrow ? Infinity : others.length);
    const down = Math.max(Math.floor(free / ROW), 0);
    const inRow = narrow || (free >= SLIM_ROW && down < across);
    const room = inRow ? across : down;
    const shown = others.slice(0, room);
    const rowHeight = narrow ? NARROW_ROWS.other : SLIM_ROW;
    const top = bottom(box) - (inRow ? rowHeight * Math.sign(others.length) : shown.length * ROW);
    // Alone in a narrow row, a task keeps out of the way of the squares that fall past it.
    const indent = narrow && shown.length === 1 && box.w > 300 ? CHUTE.x + CHUTE.w / 2 - 4 : 0;
    const pace = indent > 0 ? box.w - indent : box.w / room;
    const sources = new Map<number, Point>();
    shown.forEach((task, index) => {
      const small = inRow ? 14 : 18;
      const at = inRow
        ? { x: box.x + indent + index * pace + 16, y: top + 16 }
        : { x: box.x + 20, y: top + index * ROW + 26 };
      const { title, note, brief } = moment.threadLabel(task);
      const x = at.x + small + 10;
      if (inRow)
        sheet.fitted(
          [[[title]], [[task.name], ` ${brief}`], [[task.name]]],
          { x, y: at.y },
          { room: pace - 44 },
        );
      else
        sheet.label(
          [title, `${task.name}: ${brief}`],
          note,
          { x, y: at.y - 9 },
          { size: type - 2, room: right(box) - x - 14 },
        );
      drawThread(moment, task, initialOf(task.name), at, small);
      sources.set(task.totals.task, at);
    });
    const hidden = scene.view.view_task.filter(({ copies }) => copies > 0).length - 1 - shown.length;
    if (hidden > 0)
      sheet.text(
        `+ ${plural(hidden, 'task')}`,
        { x: right(box) - 12, y: narrow ? box.y + 4 : box.y + 10 },
        { align: 'right' },
      );
    const more = { x: box.x, y: below, w: box.w - (narrow ? 0 : 20), h: top - below };
    drawMore(moment, production, first, more);

    const isPiped = ({ stream, exact, kind }: Trip['square']): boolean =>
      stream.task === first.totals.task || (stream.task < 0 && exact && kind !== 'journal');
    const piped = trips.filter(({ square }) => isPiped(square));
    const pitch = size + 5;
    const ranks = new Map<Trip, number>();
    let rank = 0;
    for (const trip of piped
      .filter(({ enters }) => now < enters + 0.12)
      .sort((a, b) => a.enters - b.enters)) {
      ranks.set(trip, rank);
      rank += 1 - arrive(now, trip.enters + 0.12, 0.12);
    }
    const head = valve.x - size / 2 - 8;
    const outlet = (square: Trip['square']): Pose => {
      if (isPiped(square)) return { x: head, y: circle.y, size: size * (square.small ? SMALL : 1) };
      return { ...(sources.get(square.stream.task) ?? { x: right(box) - 40, y: box.y + 10 }), size: 0 };
    };
    return {
      outlet,
      waiting(trip) {
        // A burst leaves before the queue in the pipe has moved up, so each square closes the last gap itself.
        const x = head - Math.min((ranks.get(trip) ?? Infinity) * pitch, (trip.enters - now) * DASH);
        const grown = Math.min(
          clamp((x - circle.x) / (radius * 0.6), 0, 1),
          arrive(now, trip.enters - 2.2, 0.3),
        );
        return isPiped(trip.square) && grown > 0
          ? { ...outlet(trip.square), x, size: outlet(trip.square).size * grown }
          : undefined;
      },
      over(_, berthOf) {
        if (readsBeforeWriting(production) && !narrow)
          drawRead(moment, first, more, berthOf(first.thread.device));
        const held = first.throttled && !scene.cut;
        if (
          first.writes &&
          !first.direct &&
          (held || scene.marks.limit !== undefined) &&
          production.revealed?.length !== 0
        )
          drawValve(moment, valve, size / 2 + 6, narrow ? 7 : Infinity, shutOf(moment, first, piped), held);
        const tip = { x: valve.x, y: valve.y + size + 20 };
        if (held && cache.level && !narrow && scene.view.view_curve.length > 0 && cache.level.y < top - 40)
          drawFeedback(
            moment,
            cache.level,
            tip,
            !hasMore(production) && Math.max(cache.level.y + 46, tip.y + 46, below + 6) + 30 < top
              ? below + 6
              : undefined,
          );
        // Before Linux 3.2 a throttled writer does the flusher's work itself.
        if (first.totals.writing_back > 0 && !scene.cut && !narrow) {
          const [x, y] = [cache.inlet.x - 16, bottom(box) + 18];
          const reach = [
            { x: circle.x + radius, y: circle.y + size },
            { x, y: circle.y + size },
            { x, y: circle.y + size },
            { x, y },
            { x, y },
            { x: x + 36, y },
          ];
          sheet.line(curveThrough(reach), { stroke: 'writing', width: 2.5 });
          sheet.arrowhead({ x: x + 36, y }, 0, 'writing');
        }
        drawThread(moment, first, initialOf(first.name), circle, radius);
      },
    };
  },
};
