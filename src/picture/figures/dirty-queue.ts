/** FreeBSD's dirty queue as one row, oldest first. bufdaemon's cursor walks it, and leaves a reason on what it skips. */
import { headColumn, rowsOf } from '../../engine/series';
import { formatCount, plural } from '../../scenario/format';
import { around, bottom, clamp, right, type Box, type Point } from '../draw/pen';
import { MARKS } from '../marks';
import type { BufferScene } from '../scene';
import type { Brief, CacheFigure, Moment, Production } from '../stage/figure';
import { arrive, mix, type Pose } from '../stage/motion';
import { widthOf } from '../stage/sheet';
import type { Square } from '../stage/timetable';
import { SECONDS } from '../stage/trips';
import { nameOfThread } from '../words/names';
import { drawBadge, drawThread } from './thread';
import { CHUTE, drawCacheHeading } from './vessel';

/** A pass that is watched for less than this would only flicker. */
const PASS_LEAST_S = 0.3;
const TAKEN_S = 1;

/** The width of a square's place. Metadata is what a scan can take, so it is large enough for its letter. */
const placeOf = ({ small, kind }: Square): number => (!small ? 1 : kind === 'data' ? 0.62 : 0.88);

/** The longest that the queue gets, or the marks that it comes near. */
function topOf({ run: { series, opening } }: Brief): number {
  const peak = Math.max(...rowsOf(series).map(headColumn(series, 'most_bytes')));
  return Math.max(peak, ...opening.view_mark.map(({ bytes }) => (bytes <= 3 * peak ? bytes : 0)));
}

/** A square that is in the engine's queue now, and the buffers that it stands for: `count` from `first`. */
interface Entry {
  readonly square: Square;
  readonly pose: Pose;
  readonly first: number;
  readonly count: number;
}

function entriesOf(squares: readonly Square[], dirty: number, rest: (square: Square) => Pose): Entry[] {
  const each = dirty / squares.reduce((total, { bytes }) => total + bytes, 0);
  let passed = 0;
  return squares.map((square) => {
    const count = square.bytes * each;
    passed += count;
    return { square, pose: rest(square), first: passed - count, count };
  });
}

/** The engine's row for the buffer that a square is, or for the one in the middle of those that it stands for. */
function bufferOf({ queue, row }: BufferScene, { square, first, count }: Entry) {
  const named = square.exact && row.each === 1;
  return named
    ? queue.find(({ file, block }) => file === square.file && block === square.block)
    : queue[Math.floor((first + count / 2) / row.each)];
}

/** The count of dirty buffers, against the marks. Of names that would collide, the first listed stays. */
function drawGauge({ sheet, scene, touched }: Moment, { row }: BufferScene, bar: Box, top: number): void {
  const xOf = (bytes: number): number => bar.x + bar.w * Math.min(bytes / top, 1);
  sheet.box(bar, 3, { fill: 'rule' });
  sheet.box({ ...bar, w: xOf(row.dirty * row.block_bytes) - bar.x }, 3, {
    fill: scene.cut ? 'lost' : 'dirty',
  });
  const taken: number[][] = [];
  const marks = (['low', 'high', 'file_thresh', 'wake'] as const).map((mark) => ({
    ...MARKS[mark],
    bytes: scene.marks[mark] ?? Infinity,
    governed: MARKS[mark].governedBy.test(touched),
  }));
  for (const { brief, bytes, governed } of marks.sort((a, b) => Number(b.governed) - Number(a.governed))) {
    const words = `${brief} ${formatCount(bytes / row.block_bytes)}`;
    const [x, half] = [xOf(bytes), widthOf(words, 13) / 2];
    const middle = clamp(x, bar.x + half, right(bar) - half);
    if (bytes > top || taken.some(([at = 0, other = 0]) => Math.abs(at - middle) < half + other + 2))
      continue;
    taken.push([middle, half]);
    sheet.path(`M${x} ${bar.y - 2}v${bar.h + 5}`, { stroke: 'text', width: governed ? 5 : 1.5 });
    sheet.text(governed ? [[words]] : words, { x: middle, y: bottom(bar) + 13 }, { align: 'center' });
  }
}

/** The queue's name and scale, and who holds the lock of the file whose buffers are in it. */
function drawHeading(moment: Moment, production: Production, { row, queue }: BufferScene, box: Box): void {
  const { sheet, scene } = moment;
  const { type, unit, narrow } = production;
  const y = box.y + type / 2 + 2;
  const owner = queue.find(({ kind, vnode_owner }) => kind === 'data' && vnode_owner >= 0)?.vnode_owner;
  const lockRoom = box.w > 520 ? 230 : 0;
  const scale = `1 square = ${plural(unit / row.block_bytes, 'buffer')}`;
  const notes = [`oldest first; ${scale}`, scale];
  const x = box.x + (narrow ? 0 : 8);
  drawCacheHeading(sheet, production, 'Dirty queue', notes, { ...box, x, w: right(box) - x - lockRoom });
  if (owner === undefined || lockRoom === 0 || scene.cut) return;
  const name = nameOfThread(scene.run, owner);
  const width = sheet.fitted(
    [[[name], ' holds the file’s lock'], 'the file is locked'],
    { x: right(box), y },
    { size: type - 3, align: 'right', room: lockRoom - 28 },
  );
  drawBadge(sheet, 'waiting-lock', { x: right(box) - width - 8, y }, 20);
}

function drawDaemon(moment: Moment, { type }: Production, { row, daemon }: BufferScene, box: Box): void {
  const { sheet } = moment;
  const radius = box.h / 2;
  const at = { x: box.x + radius, y: box.y + radius };
  if (!daemon) return;
  const latest = `${formatCount(row.skipped)} skipped, ${formatCount(row.flushed)} taken`;
  const note = row.passes > 0 ? `scan ${formatCount(row.passes)}: ${latest}` : 'no scan yet';
  const x = box.x + box.h + 14;
  drawThread(moment, daemon, 'bd', at, radius);
  sheet.label(
    moment.threadLabel(daemon).title,
    note,
    { x, y: at.y - 9 },
    { size: type - 1, room: right(box) - x },
  );
  sheet.place('flusher', around(at, box.h));
  const key = [['S'], ' superblock   ', ['B'], ' bitmap   ', ['i'], ' index block'] as const;
  sheet.fitted([key, ''], { x: right(box), y: at.y + 9 }, { size: 14, align: 'right', room: box.w - 360 });
}

/** Metadata that bufdaemon has only just sent. Taking it is over too quickly to be seen otherwise. */
const takenBy = ({ trips, now, scene }: Moment): Square | undefined =>
  trips.find(
    ({ square, leaves }) =>
      square.kind !== 'data' &&
      now >= leaves &&
      now < leaves + TAKEN_S &&
      scene.view.view_request.some(({ rule, kind }) => rule === 'over_low' && kind === square.kind),
  )?.square;

/** The reasons that the latest pass has left, and its cursor. `tether` is the way from bufdaemon to under the row. */
function drawScan(
  moment: Moment,
  buffers: BufferScene,
  present: readonly Square[],
  rest: (square: Square) => Pose,
  tether: Point[],
): void {
  const { sheet, scene } = moment;
  const { cursor, dirty, skipped } = buffers.row;
  const entries = entriesOf(present, dirty, rest);
  const { scan_time, cpu_speed = 100 } = scene.run.scenario.machine;
  const hurried = (100 * dirty * Number(scan_time)) / Number(cpu_speed) < PASS_LEAST_S * scene.speed;
  for (const entry of entries) {
    const { skip = 'none', vnode_owner = -1 } = bufferOf(buffers, entry) ?? {};
    // Where passes follow too quickly to be seen, what each is going to skip keeps its mark.
    if (skip === 'none' && !(hurried && cursor >= 0 && skipped > 0 && vnode_owner >= 0)) continue;
    const { x, y, size } = entry.pose;
    const grown = hurried || cursor < 0 ? 1 : clamp(((cursor - entry.first) / entry.count - 0.4) * 3, 0, 1);
    sheet.box(around(entry.pose, size + 1), size * 0.18, { fill: 'panel', alpha: 0.35 * grown });
    const glyph = skip === 'buffer_locked' ? 'waiting-io' : 'waiting-lock';
    drawBadge(sheet, glyph, { x: x + size * 0.24, y: y - size * 0.42 }, Math.min(size * 0.58, 26) * grown);
  }
  const at = entries.findLastIndex(({ first }) => first <= cursor);
  const [entry, next = entry] = [entries[at], entries[at + 1]];
  if (hurried || !entry || !next) return;
  const onward = arrive((cursor - entry.first) / entry.count, 1, 0.4);
  const pose = { x: mix(entry.pose.x, next.pose.x, onward), y: entry.pose.y };
  const frame = around(pose, mix(entry.pose.size, next.pose.size, onward) + 8);
  const rail = tether.at(-1)?.y ?? 0;
  const ink = { stroke: 'text', width: 2.5 } as const;
  sheet.line([...tether, { x: pose.x, y: rail }, { x: pose.x, y: bottom(frame) }], ink);
  sheet.box(frame, frame.w * 0.22, { ...ink, width: 3.5 });
  const { skip, vnode_owner = -1 } = bufferOf(buffers, entry) ?? {};
  const taken = takenBy(moment);
  const reason = skip === 'buffer_locked' ? 'In use' : vnode_owner >= 0 ? 'File locked' : undefined;
  const words = reason && !taken ? `${reason}: skip` : 'Not locked: write it';
  sheet.tag(words, { x: (taken ? rest(taken) : pose).x, y: frame.y - 4 }, 14);
}

const need = ({ narrow }: Production) => ({
  least: narrow ? 160 : 184,
  folded: narrow ? 124 : 144,
  weight: 3,
  most: narrow ? 180 : 270,
});

const plan: CacheFigure['plan'] = (production) => {
  const { squares, unit, narrow, type } = production;
  const top = topOf(production);
  const capacity = Math.max(top / unit + 2, 8);
  const queued = squares.filter(({ into, stream }) => !into && !stream.direct);
  const isBefore = (a: Square, b: Square): number => a.touchedNs - b.touchedNs || a.index - b.index;
  /** How far along a square was when it left, so that it sets off from there while the others close up. */
  const leftFrom = new Map<Square, number>();
  const lastPlaceOf = (square: Square): number => {
    const ahead = (other: Square): boolean =>
      isBefore(other, square) < 0 && Math.min(other.submittedNs, other.goneNs) >= square.submittedNs;
    const place = leftFrom.get(square) ?? queued.filter(ahead).reduce((sum, one) => sum + placeOf(one), 0);
    leftFrom.set(square, place);
    return place;
  };

  return (moment, box) => {
    const { sheet, scene, now, trips, blur } = moment;
    const { buffers } = scene;
    const places = new Map<Square, number>();
    let length = 0;
    const own = trips.filter(({ square }) => !square.into && !square.stream.direct);
    for (const { square, rests, leaves, gone } of own.sort((a, b) => isBefore(a.square, b.square))) {
      const leaving = arrive(now, leaves + SECONDS.drop, SECONDS.drop + 0.2);
      places.set(square, leaving > 0 ? mix(length, lastPlaceOf(square), leaving) : length);
      const vacated = arrive(now, Math.min(leaves + 0.9, gone), 0.6);
      length += placeOf(square) * Math.max(arrive(now, rests, SECONDS.fall) - vacated, 0);
    }

    const inner = box.w - 16;
    const size = Math.min((inner / capacity) * 0.86, 52);
    const pitch = inner / Math.max(capacity, length);
    const spare = Math.max(box.h - size - type - 116, 0);
    const y = box.y + type + 48 + spare * 0.35 + size / 2;
    const vessel = { x: box.x, y: y - size / 2 - 6, w: box.w, h: size + 20 };
    const poseAt = (place: number, width: number): Pose => ({
      x: box.x + 8 + Math.min((place + width / 2) * pitch, inner - pitch / 2),
      y,
      size: Math.min(size, pitch * 0.86) * width,
    });
    const rest = (square: Square): Pose => poseAt(places.get(square) ?? lastPlaceOf(square), placeOf(square));
    const inlet = { x: box.x, y: vessel.y - (narrow ? 16 : 24), gapX: narrow ? box.x + CHUTE.x : undefined };
    const stations = { size, rest, ownCopies: true, inlet };
    if (!buffers) return stations;

    const { row } = buffers;
    drawHeading(moment, production, buffers, box);
    sheet.box(vessel, 10, { fill: 'panel' });
    sheet.path(`M${box.x} ${vessel.y}v${vessel.h - 10}q0 10 10 10h${box.w - 20}q10 0 10-10V${vessel.y}`, {
      stroke: 'outline',
      width: 2,
    });
    for (const place of ['cache', 'dirty', 'file', 'lock'] as const) sheet.place(place, vessel);
    const gauge = { x: box.x + 8, y: bottom(vessel) + 5, w: inner, h: 5 };
    drawGauge(moment, buffers, gauge, capacity * unit);
    const height = clamp(34 + spare * 0.4, 34, 56);
    const below = { ...box, y: bottom(gauge) + 20 + spare * 0.1, h: height };
    // Folded, it has no room for bufdaemon.
    const unfolded = arrive(box.h, need(production).least, 20);
    sheet.faded(unfolded, () => drawDaemon(moment, production, buffers, below));
    sheet.faded(blur, () => {
      for (let place = 0; place < Math.round((row.dirty * row.block_bytes) / unit); place++)
        sheet.square(poseAt(place, 1), { glyph: scene.cut ? 'lost' : 'dirty' });
    });
    const present = [...places.keys()].filter(
      ({ writtenNs, submittedNs }) => writtenNs <= scene.nowNs && scene.nowNs < submittedNs,
    );
    // At a quick pace a square sets off early, and a pale copy stands in for it until the engine sends it.
    sheet.faded(scene.cut ? 0 : 1 - blur, () => {
      for (const { square, leaves } of own)
        if (now >= leaves && present.includes(square))
          sheet.square(rest(square), { glyph: 'dirty', alpha: 0.45 });
    });
    const tether = [mix(bottom(vessel), below.y, unfolded), bottom(vessel) - 5].map((at) => ({
      x: box.x + height / 2,
      y: at,
    }));
    return {
      ...stations,
      over: () =>
        sheet.faded(scene.cut ? 0 : 1 - blur, () => drawScan(moment, buffers, present, rest, tether)),
    };
  };
};

export const DIRTY_QUEUE: CacheFigure = {
  unit: (brief) => topOf(brief) / (brief.narrow ? 10 : 20),
  need,
  plan,
};
