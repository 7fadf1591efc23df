/** Draws each square where it is on its way from its writer to the medium, and a band where there are too many. */
import type { Member } from '../../engine/abi';
import type { Glyph } from '../draw/glyphs';
import { around, clamp, type Point } from '../draw/pen';
import type { LaneStations } from '../figures/lane';
import { nameOfFile } from '../words/names';
import type { CacheStations, DeviceStations, Moment, WriterStations } from './figure';
import { arrive, curveThrough, during, travel, type Leg, type Pose } from './motion';
import { keyOf, type Square } from './timetable';
import { SECONDS, presenceOf, type Trip } from './trips';

export interface Stations {
  readonly writers: WriterStations;
  readonly cache: CacheStations;
  readonly routeOf: (device: number) => { readonly lane: LaneStations; readonly device: DeviceStations };
}

/** The size of a small square, against that of the others. */
export const SMALL = 0.62;

/** Metadata is known by a letter. */
export const KIND_LETTERS: Record<Member<'buffer_kind'>, string | undefined> = {
  data: undefined,
  superblock: 'S',
  bitmap: 'B',
  index: 'i',
  inode: 'N',
  journal: 'J',
  directory: 'D',
  group: 'G',
};

const LETTER_FROM = 17;

/** The arc from a writer, over the rim of the cache. */
const arcInto = ({ inlet, size }: CacheStations, from: Point, to: Point): Point[] => {
  if (inlet.gapX !== undefined) {
    const over = { x: inlet.gapX, y: from.y };
    const under = { x: inlet.gapX, y: Math.min(inlet.y + 1.5 * size, to.y) };
    return [over, over, over, under, under, under, under, { x: to.x, y: under.y }];
  }
  const y = clamp(to.y - size, Math.min(inlet.y, to.y), inlet.y);
  const x = Math.max(Math.min(inlet.x, to.x), from.x);
  const climb = { x: x - size, y: y - size };
  // A writer that stands low sends its squares up the outside of the wall.
  return from.y > y + 2 * size
    ? [{ ...climb, y: from.y - size }, climb, climb, { x: to.x, y: climb.y }]
    : [
        { x, y },
        { x: to.x, y },
      ];
};

function legsOf(trip: Trip, from: Pose, { cache, routeOf }: Stations, centres: Map<unknown, number>): Leg[] {
  const { square, leaves, queued, sent, arrives, lands } = trip;
  const { direct } = square.stream;
  const rest = direct
    ? { x: Math.max(from.x + from.size, cache.inlet.x - 20), y: from.y, size: cache.size }
    : cache.rest(square.into ?? square);
  const legs: Leg[] = [
    {
      to: rest,
      at: trip.rests,
      takes: SECONDS.fall,
      thrown: true,
      via: direct ? [] : arcInto(cache, from, rest),
    },
  ];
  if (leaves === Infinity) return legs;

  const { lane, device } = routeOf(square.stream.device);
  const size = square.small ? clamp(rest.size, lane.size * SMALL, lane.size) : lane.size;
  const offset = lane.offsetInBar(square);
  const { bar } = square;
  let carried = leaves + SECONDS.drop / 2;
  legs.push({ to: { x: rest.x, y: lane.railY, size }, at: leaves + SECONDS.drop, takes: SECONDS.drop });
  if (bar.length > 1) {
    const centre =
      centres.get(bar) ?? (direct ? rest.x : bar.reduce((x, one) => x + cache.rest(one).x, 0) / bar.length);
    centres.set(bar, centre);
    carried += SECONDS.close;
    legs.push({ to: { x: centre + offset, y: lane.railY, size }, at: carried + 0.1, takes: SECONDS.close });
  }
  const waiting = lane.waiting(trip);
  const mouth = Math.min(lane.mouthX + offset, waiting.x);
  const via = lane.approach ?? [lane.railY, lane.railY, waiting.y].map((y) => ({ x: mouth, y }));
  legs.push({ to: { ...waiting, size }, at: queued, takes: queued - carried, via });
  if (arrives === Infinity) return legs;

  const held = device.held?.(trip);
  const medium = lands === Infinity ? undefined : device.medium(square);
  const next = held ?? medium ?? waiting;
  const chute = {
    x: lane.chuteX + Math.min(offset - lane.offsetInBar(bar.at(-1) ?? square), 0),
    y: waiting.y,
  };
  const turn = { x: chute.x, y: next.y };
  const bends = (!held && device.via?.(square).map(({ x, y }) => ({ x: x + offset, y }))) || [
    turn,
    turn,
    turn,
  ];
  legs.push({ to: next, at: arrives, takes: arrives - sent, via: [chute, chute, chute, ...bends] });
  if (held && medium)
    legs.push({
      to: medium,
      at: lands,
      takes: clamp(lands - arrives, SECONDS.land, 0.9),
      via: device.via?.(square),
    });
  return legs;
}

function glyphOf(
  { square, enters, blue, arrives }: Trip,
  { now, scene }: Moment,
  held: Glyph = 'writing',
): Glyph {
  if (now < enters) return 'clean';
  // Nobody was promised a write() that had yet to happen.
  if (scene.cut) return square.writtenNs <= scene.nowNs ? 'lost' : 'clean';
  return now < blue && scene.nowNs < (square.takenNs ?? Infinity)
    ? 'dirty'
    : now < arrives
      ? 'writing'
      : held;
}

function drawCopy({ sheet, now, scene }: Moment, trip: Trip, cache: CacheStations): void {
  if (now < trip.leaves || scene.cut || trip.square.stream.direct) return;
  sheet.faded(presenceOf(trip, now), () =>
    sheet.square(cache.rest(trip.square), { glyph: 'writing', pale: true }),
  );
}

export function pageTarget({ sheet, scene }: Moment, { file, block, writtenNs }: Square, pose: Pose): void {
  if (!sheet.picking) return;
  const owner = nameOfFile(scene.run, file);
  sheet.target(around(pose, pose.size), `Page ${block} of ${owner}`, {
    inspected: { kind: 'page', file, block, owner, atNs: writtenNs },
  });
}

/** Returns where each was drawn. */
export function drawSquares(moment: Moment, stations: Stations): Map<Square, Pose> {
  const { sheet, now, trips, blur } = moment;
  const { writers, cache } = stations;
  const centres = new Map<unknown, number>();
  const poses = new Map<Square, Pose>();
  const draw = (trip: Trip): void => {
    const { square, enters, rests, leaves, lands, gone } = trip;
    const outlet = writers.outlet(square);
    const pose =
      now < enters ? writers.waiting(trip) : travel(now, outlet, legsOf(trip, outlet, stations, centres));
    if (!pose || now >= lands) return;
    const { bar } = square;
    const joined = during(now, leaves + SECONDS.drop + SECONDS.close, trip.arrives, 0.15);
    const glyph = glyphOf(trip, moment, stations.routeOf(square.stream.device).device.heldAs?.(square));
    const size = pose.size * (1 - arrive(now, gone, SECONDS.sink));
    sheet.square(
      { ...pose, size },
      {
        glyph,
        joined: [bar[0] === square ? 0 : joined, bar.at(-1) === square ? 0 : joined],
        letter:
          size >= LETTER_FROM && now >= enters && glyph !== 'lost' ? KIND_LETTERS[square.kind] : undefined,
        ...(glyph === 'dirty' && now >= rests - 0.1 && cache.look?.(trip)),
      },
      keyOf(square),
    );
    poses.set(square, pose);
    if (now >= rests) pageTarget(moment, square, pose);
  };
  sheet.faded(1 - blur, () => {
    if (!cache.ownCopies) for (const trip of trips) drawCopy(moment, trip, cache);
    // Those that move pass in front of those that rest.
    const isResting = ({ rests, leaves }: Trip): boolean => now >= rests && now < leaves;
    trips.filter(isResting).forEach(draw);
    trips.filter((trip) => !isResting(trip)).forEach(draw);
  });
  return poses;
}

/** Where squares would outrun the frames, a band lies on their way. Each tenfold of the rate widens it alike. */
export function drawBands(moment: Moment, { writers, cache, routeOf }: Stations): void {
  const { sheet, now, trips, blur, scene } = moment;
  const largest = Math.max(...trips.map(({ square }) => square.bytes));
  const band = (points: Point[], stroke: 'dirty' | 'writing', squares: readonly Trip[]): void =>
    sheet.line(points, {
      stroke: scene.cut ? 'lost' : stroke,
      width: clamp(
        12 + 6 * Math.log10((squares.length * (squares[0]?.square.bytes ?? 0)) / (10 * largest)),
        3,
        26,
      ),
      alpha: 0.55,
    });
  sheet.faded(blur, () => {
    for (const stream of new Set(trips.map(({ square }) => square.stream))) {
      const own = trips.filter(({ square }) => square.stream === stream);
      const entering = own.filter(({ enters, rests }) => now >= enters && now < rests);
      const leaving = own.filter(({ leaves, arrives }) => now >= leaves && now < arrives);
      const [first] = own;
      if (!first) continue;
      const from = writers.outlet(first.square);
      const top = cache.pileOf?.(stream) ?? {
        x: cache.inlet.x + 2 * cache.size,
        y: Math.max(cache.level?.y ?? 0, cache.inlet.y + cache.size),
      };
      if (entering.length > 0 && !stream.direct)
        band(curveThrough([from, ...arcInto(cache, from, top), top]), 'dirty', entering);
      if (leaving.length === 0) continue;
      const { lane } = routeOf(stream.device);
      const { y } = lane.waiting(first);
      const x = stream.direct ? from.x : top.x;
      const corners = [
        [x, stream.direct ? from.y : lane.railY - 12],
        [x, lane.railY],
        [lane.mouthX, lane.railY],
        [lane.mouthX, y],
        [lane.chuteX, y],
        [lane.chuteX, lane.lineY + 16],
      ] as const;
      band(
        corners.map((corner) => ({ x: corner[0], y: corner[1] })),
        'writing',
        leaving,
      );
    }
  });
}
