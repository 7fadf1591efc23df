/**
 * Linux 2.4's dirty list, as a chain of squares along which the holder of the lock walks. Its head is drawn large, and
 * the rest is closed up into a band. What one pass takes is far less than a square, so it travels as a small one.
 */
import { formatBytes, formatCount, plural } from '../../scenario/format';
import { around, bottom, centre, clamp, right, type Box, type Point } from '../draw/pen';
import type { Berth, CacheFigure, Moment, Production } from '../stage/figure';
import { arrive, mix, travel, type Pose } from '../stage/motion';
import { SMALL } from '../stage/squares';
import type { Square } from '../stage/timetable';
import { drawBookmark, drawLeap } from './bookmarks';
import { CPUS } from './cpus';
import { isLong, turnsOf, type Turn } from './turns';
import { headingHeight } from './vessel';

const [BAND, BAND_ROOM, TAG_ROOM] = [8.5, 34, 36];
const [CLOSE_S, CARRY_S, RETURN_S] = [0.45, 1.5, 0.25];

/** A list's places: those that are drawn large, and then the two ends of the band. */
type Track = readonly Pose[];

interface Chain {
  readonly track: Track;
  /** Its greatest length in the run, and its present one, in squares. */
  readonly most: number;
  length: number;
}

function poseAt({ track, most }: Chain, rank: number): Pose {
  const large = track.length - 2;
  const at = rank < large ? rank : large + Math.min((rank - large) / Math.max(most - large, 1), 0.999);
  const [from, to] = track.slice(Math.floor(at)) as [Pose, Pose];
  const share = at % 1;
  return { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share), size: mix(from.size, to.size, share) };
}

/** One list winds down the box. */
function windingTrack(box: Box, narrow: boolean): Track {
  const wanted = narrow ? 20 : 36;
  const roomy = clamp(Math.floor((box.h - BAND_ROOM + TAG_ROOM) / (narrow ? 56 : 82)), 2, 3);
  const rows = clamp(Math.ceil((wanted * 26) / box.w), roomy, 4);
  const columns = Math.max(Math.floor(box.w / (narrow ? 36 : 52)), Math.ceil(wanted / rows));
  const pitch = box.w / columns;
  const fall = (box.h - BAND_ROOM - pitch) / (rows - 0.7);
  const at = (row: number, column: number): Pose => ({
    x: box.x + pitch * (0.5 + (row % 2 ? columns - 1 - column : column)),
    y: row < rows ? box.y + pitch / 2 + row * fall : bottom(box) - 24,
    size: row < rows ? pitch * 0.82 : BAND,
  });
  return [
    ...Array.from({ length: rows * columns + 1 }, (_, rank) =>
      at(Math.floor(rank / columns), rank % columns),
    ),
    at(rows, columns - 1),
  ];
}

/** Each of several has a row. */
function straightTrack(box: Box, row: number, rows: number): Track {
  const fall = (box.h - 18) / rows;
  const pitch = Math.min(fall, box.w / 8, 52);
  const large = Math.floor((box.w * 0.6) / pitch);
  const y = box.y + pitch / 2 + row * fall;
  return [
    ...Array.from({ length: large + 1 }, (_, rank) => ({
      x: box.x + (rank + 0.5) * pitch,
      y,
      size: rank < large ? pitch * 0.82 : BAND,
    })),
    { x: right(box) - BAND, y, size: BAND },
  ];
}

function drawChain({ sheet }: Moment, chain: Chain, from: number, to: number, walked: boolean): void {
  const between = chain.track.slice(0, -1).filter((_, rank) => rank > from && rank < to);
  sheet.line([poseAt(chain, from), ...between, poseAt(chain, to)], {
    stroke: walked ? 'text' : 'outline',
    width: walked ? 3 : 1.5,
  });
}

/** Squares stand in the order of writing. What is dirty from the start was written in turns, block by block. */
function orderOf({ squares, unit, run }: Production): (square: Square) => number {
  const blocks = unit / (run.opening.view_lru[0]?.buffer_bytes ?? 1);
  const firsts = new Map(squares.toReversed().map(({ stream, block }) => [stream, block]));
  const blockOf = ({ stream, index }: Square): number => (firsts.get(stream) ?? 0) + index * blocks;
  const order = squares.toSorted(
    (a, b) => a.writtenNs - b.writtenNs || (a.writtenNs > 0 ? 0 : blockOf(a) - blockOf(b)),
  );
  const ranks = new Map(order.map((square, rank) => [square, rank]));
  return (square) => ranks.get(square) ?? 0;
}

/** What a pass does under each fix, where that leaves no long walk to tell of. */
const PASSES: Record<string, string> = {
  'per-device-lists': 'nothing to step over',
  'resume-scan': 'goes on from its bookmark',
  'any-device': 'takes the oldest, of any disk',
};

function wordsOf({ steps, taken, listed }: Turn, share: number): string {
  if (steps > listed || taken === 0) return `looks for more: ${formatCount(Math.round(steps * share))} steps`;
  return share > 0.85
    ? `steps over ${formatCount(steps - taken)} to take ${formatCount(taken)}`
    : `${formatCount(Math.round(steps * share))} stepped over so far`;
}

/** The squares give the distance only roughly. */
const leapWords = (buffers: number, narrow: boolean): string =>
  `${narrow ? 'leaps' : 'resumes at its bookmark,'} past about ${formatCount(Number(buffers.toPrecision(2)))}`;

/** What a pass took goes to its device's queue. */
function drawTaken({ sheet, now }: Moment, turn: Turn, from: Pose, { railY, tube }: Berth): void {
  const size = Math.min(from.size * 0.5, 20);
  const mouth = { x: tube.x - 30, y: centre(tube).y };
  const via = [{ x: from.x, y: railY }, { x: from.x, y: railY }, { ...mouth, y: railY }, mouth, mouth];
  const pose = travel(now, { ...from, size: 0 }, [
    { to: { ...from, size: Math.max(size, 14) }, at: turn.to + 0.1, takes: 0.1 },
    { to: { ...centre(tube), size: Math.max(size, 14) }, at: turn.to + CARRY_S, takes: CARRY_S, via },
    { to: { ...mouth, x: right(tube), size: 0 }, at: turn.to + CARRY_S + 0.4, takes: 0.5 },
  ]);
  if (pose.size > 0) sheet.square(pose, { glyph: 'writing' }, `pass/${turn.began_ns}`);
}

const plan: CacheFigure['plan'] = (production) => {
  const { run, narrow, type, unit, streams, squares, focus } = production;
  const { separate_lists: separate = 0, buffer_bytes = 1 } = run.opening.view_lru[0] ?? {};
  const devices = [...new Set(streams.map(({ device }) => device))].sort((a, b) => a - b);
  const lists = separate ? Math.max(devices.length, 1) : 1;
  const listOf = (device: number): number => (separate ? Math.max(devices.indexOf(device), 0) : 0);
  const rankOf = orderOf(production);
  const fix = String(run.scenario.fix);
  const resumes = fix === 'resume-scan';
  const scale = `1 square = ${plural(unit / buffer_bytes, 'buffer')}`;
  const most = Math.min(run.report.run.peak_bytes / unit + devices.length, squares.length) / lists;

  return (moment, box) => {
    const { sheet, scene, now, trips, blur, touched } = moment;
    const { seen, latest, usual } = turnsOf(moment);
    const [left, top] = [box.x + (narrow ? 0 : 22), box.y + headingHeight(production) + TAG_ROOM];
    const area = { x: left, y: top, w: right(box) - left, h: bottom(box) - top };
    const cramped = area.w < 480;
    const chains = Array.from({ length: lists }, (_, row) => ({
      track: separate ? straightTrack(area, row, lists) : windingTrack(area, narrow),
      most,
      length: 0,
    }));
    const chainOf = (device: number): Chain => chains[listOf(device)] as Chain;
    const { size } = poseAt(chainOf(0), 0);

    // Squares close up behind one that has left. So does the place of each device's first.
    const ranks = new Map<Square, number>();
    const firsts = new Map<number, { rank: number; unmet: number }>(
      devices.map((id) => [id, { rank: 0, unmet: 1 }]),
    );
    for (const { square, rests, leaves, gone } of trips.toSorted(
      (a, b) => rankOf(a.square) - rankOf(b.square),
    )) {
      const { device, direct } = square.stream;
      if (square.into || direct) continue;
      const present = Math.max(
        arrive(now, rests, 0.7) - arrive(now, Math.min(leaves, gone) + CLOSE_S, CLOSE_S),
        0,
      );
      ranks.set(square, chainOf(device).length);
      chainOf(device).length += present;
      for (const [id, first] of firsts)
        if (id === device) first.unmet *= 1 - present;
        else if (!separate) first.rank += first.unmet * present;
    }
    const rest = (square: Square): Pose => {
      const pose = poseAt(chainOf(square.stream.device), ranks.get(square) ?? 0);
      return square.small ? { ...pose, size: pose.size * SMALL } : pose;
    };
    const firstOf = (device: number): number => firsts.get(device)?.rank ?? 0;

    /** A walk ends at its device's first square, unless it finds too little and goes round the list twice. */
    const cursorOf = (turn: Turn, share: number): number => {
      const { device, start, steps, listed, taken } = turn;
      if (steps > listed || taken === 0)
        return (((start + steps * share) / Math.max(listed, 1)) % 1.0001) * chainOf(device).length;
      return resumes && !isLong(turn)
        ? firstOf(device)
        : (firstOf(device) * (start + steps * share)) / (start + steps);
    };
    const endOf = (turn: Turn): Pose => poseAt(chainOf(turn.device), cursorOf(turn, 1));
    const walk = scene.cut || !(latest ?? usual)?.steps ? undefined : (latest ?? usual);
    const share = walk && walk === latest ? clamp((now - walk.from) / (walk.to - walk.from), 0, 1) : 1;
    const [from, to] = walk ? [cursorOf(walk, 0), cursorOf(walk, share)] : [0, 0];

    sheet.heading(
      lists > 1
        ? 'A dirty list for each disk'
        : devices.length > 1
          ? 'One dirty list for all disks'
          : 'The dirty list',
      cramped ? [] : [`${scale}; its number is its disk`, scale].slice(devices.length > 1 ? 0 : 1),
      { x: left, y: box.y + type / 2 + 2 },
      type,
      area.w,
    );
    for (const chain of chains) {
      sheet.line(chain.track, { stroke: 'rule', width: 1.5 });
      drawChain(moment, chain, 0, Math.max(chain.length - 1, 0), false);
    }
    if (walk) drawChain(moment, chainOf(walk.device), Math.min(from, to), to, true);
    const [list] = scene.view.view_lru;
    const amount = scene.cut
      ? [[formatBytes(scene.view.machine.lost_bytes)] as const, ' lost']
      : [[formatBytes(scene.level)] as const, ' unsaved'];
    const foot = bottom(box) - 6;
    const used = sheet.fitted(
      [scene.cut ? amount : [...amount, `; ${plural(list?.buffers ?? 0, 'buffer')} listed`], amount],
      { x: right(box), y: foot },
      { size: type - 2, align: 'right', room: area.w / 2 },
    );
    const banded = chains.some(({ length, track }) => length > track.length);
    sheet.fitted(
      [cramped ? scale : banded && !separate ? '↑ the rest of the list' : '', ''],
      { x: left + (cramped ? 0 : 24), y: foot },
      { size: type - 4, room: area.w - used - 8 },
    );
    const lookOf = (square: Square) => {
      const rank = ranks.get(square) ?? 0;
      const passed = walk && listOf(walk.device) === listOf(square.stream.device) && rank >= from - 0.5;
      return {
        letter: rest(square).size > 16 && devices.length > 1 ? String(square.stream.device + 1) : undefined,
        alpha: passed ? 1 - 0.55 * clamp(to - rank, 0, 1) : 1,
      };
    };
    for (const { square, rests, leaves } of trips) {
      if (now < rests || now >= leaves || !ranks.has(square)) continue;
      const [pose, look] = [rest(square), lookOf(square)];
      // The chain must not show through a pale square. The list stays in sight when bands take over.
      if (look.alpha < 1) sheet.box(around(pose, pose.size), pose.size * 0.18, { fill: 'page' });
      sheet.faded(blur, () =>
        sheet.square(pose, scene.cut ? { glyph: 'lost' } : { glyph: 'dirty', ...look }),
      );
    }
    for (const place of ['cache', 'dirty', 'file'] as const) sheet.place(place, area);

    const frame = (at: Pose, dashed = false): void =>
      sheet.box(around(at, at.size + 9), 9, {
        stroke: 'text',
        width: /^(fix|nrsync)$|lead_permille$/.test(touched) ? 5 : dashed ? 2 : 3.5,
        dash: dashed ? [4, 4] : undefined,
      });
    const tag = (text: string, at: Pose): void =>
      sheet.tag(text, { x: at.x, y: at.y - at.size / 2 - 5 }, narrow ? 13 : 15, 'text', box.x - 6);
    const inlet: Point = { x: box.x, y: bottom(box) - 24 - size };
    return {
      size,
      inlet,
      level: poseAt(chainOf(walk?.device ?? 0), 0),
      ownCopies: true,
      rest,
      look: ({ square }) => lookOf(square),
      over(_, berthOf) {
        if (scene.cut) return;
        const sweepers = scene.actors
          .map(({ thread }) => thread)
          .filter(
            ({ call, device, task }) =>
              call === 'fsync' && run.scenario.tasks[task]?.raw && firsts.get(device)?.unmet === 0,
          );
        const placeOf = (device: number): Pose =>
          poseAt(chainOf(device), fix === 'any-device' ? 0 : firstOf(device));
        const searching = walk && isLong(walk);
        for (const { device } of sweepers) {
          const at = placeOf(device);
          if (!walk) frame(at);
        }
        const marked = sweepers
          .filter(({ device }) => resumes && !(searching && walk.device === device && share < 1))
          .map(({ device }) => device)
          .sort((a, b) => firstOf(b) - firstOf(a));
        const [furthest = 0] = marked;
        const leaps = marked.length > 0 && firstOf(furthest) > devices.length;
        if (leaps) drawLeap(sheet, poseAt(chainOf(furthest), 0), placeOf(furthest));
        for (const device of marked) drawBookmark(sheet, placeOf(device), device);
        if (walk && walk.taken > 0 && share < 1) frame(endOf(walk), true);
        // The cursor flies back from where the walk before ended.
        const before = walk === latest ? seen.findLast((turn) => turn !== walk && turn.steps > 0) : undefined;
        const cursor =
          walk &&
          travel(now, endOf(before ?? walk), [
            {
              to: poseAt(chainOf(walk.device), to),
              at: before ? walk.from + RETURN_S : now,
              takes: RETURN_S,
            },
          ]);
        if (cursor) frame(cursor);
        for (const turn of seen)
          if (turn.taken > 0 && now > turn.to) drawTaken(moment, turn, endOf(turn), berthOf(turn.sent_to));
        const first = sweepers.find(({ task }) => task === focus) ?? sweepers[0];
        if (cursor && searching) tag(wordsOf(walk, share), cursor);
        else if (leaps) tag(leapWords((firstOf(furthest) * unit) / buffer_bytes, narrow), placeOf(furthest));
        else if (first && PASSES[fix]) tag(PASSES[fix], placeOf(first.device));
        else if (cursor && walk.taken > 0) tag(`takes ${walk.taken} at once`, cursor);
      },
    };
  };
};

export const DIRTY_LIST: CacheFigure = {
  unit: ({ run, narrow, streams }) =>
    Math.max(
      run.report.run.peak_bytes / (narrow ? 140 : 280),
      streams.reduce((total, { totalBytes }) => total + totalBytes, 0) / 900,
    ),
  need: ({ narrow }) => ({ least: narrow ? 220 : 210, weight: 6 }),
  writers: CPUS,
  plan,
};
