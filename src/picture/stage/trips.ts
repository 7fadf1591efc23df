/**
 * When each square is seen to move, in seconds of watching.
 *
 * A square reaches the cache at the instant of its write(), and the medium at the instant at which it is stored. In
 * between it leaves when it is submitted. A move that the engine makes too quickly for the eye sets off early.
 */
import { clamp } from '../draw/pen';
import { secondsAt, type Clock, type Cue } from '../../analysis/clock';
import type { Member } from '../../engine/abi';
import type { Stream } from '../../engine/flow';
import { arrive } from './motion';
import type { Square } from './timetable';

export interface Trip {
  readonly square: Square;
  /** It passes its writer's valve, and comes to rest in the cache. */
  enters: number;
  rests: number;
  /** It sets off from there, and is drawn as being written. */
  leaves: number;
  blue: number;
  /** It is in its queue, and sets off from the head of that. */
  queued: number;
  sent: number;
  /** It is in the device, which may mean in the device's own cache; and it is on the medium. */
  arrives: number;
  lands: number;
  /** The page cache counts it from the first of these until the second. */
  counts: number;
  cleans: number;
  gone: number;
}

/** What a device does with a write that it has accepted. */
export interface Holding {
  /** It holds the data above the durability line. */
  readonly volatile: boolean;
  /** The page cache must keep it until it is stored. */
  readonly unstable: boolean;
}

export const SECONDS = { fall: 0.7, drop: 0.3, close: 0.5, carry: 0.9, land: 0.5, sink: 0.35 } as const;

const LANDING_MOST_S = 1.2;
const CARRY_LEAST_S = 0.65;

/** Squares that the engine moves at once follow each other by this much, up to a bound. */
const STAGGER_S = 0.06;
const STAGGER_MOST_S = 0.9;

/** The bound is lower for those that enter the cache, or a burst would lie there while its level still reads 0. */
const EARLY_MOST_S = 0.2;

/** Squares that are submitted at shorter intervals than this are one streak of writing. */
const STREAK_S = 1;

const REPEAT_S = 0.8;

function tripOf(square: Square, at: (ns: number) => number, { volatile, unstable }: Holding): Trip {
  const [lands, gone, completes] = [at(square.storedNs), at(square.goneNs), at(square.completedNs)];
  // The squares of a request reach the device together.
  const firstStored = at(square.bar.reduce((least, { storedNs }) => Math.min(least, storedNs), Infinity));
  const arrives = volatile ? Math.min(completes, firstStored - SECONDS.land) : Math.min(firstStored, lands);
  const sent = clamp(at(square.startedNs), arrives - LANDING_MOST_S, arrives - SECONDS.land);
  const rests = at(square.writtenNs);
  const cleans = square.into
    ? rests
    : Math.min(Math.max(unstable ? lands : completes, at(square.cleanedNs ?? 0)), gone);
  const leaves = at(square.submittedNs);
  return {
    square,
    enters: rests,
    rests,
    leaves,
    blue: leaves,
    queued: sent,
    sent,
    arrives,
    lands,
    counts: rests,
    cleans,
    gone,
  };
}

function timeDepartures(trips: readonly Trip[]): void {
  let [streak, submitted, left] = [0, -Infinity, -Infinity];
  for (const trip of trips.filter(({ leaves }) => leaves < Infinity).sort((a, b) => a.leaves - b.leaves)) {
    const gathering = trip.square.bar.length > 1 ? SECONDS.close : 0;
    if (trip.leaves - submitted > STREAK_S) streak = trip.leaves;
    submitted = trip.leaves;
    const inTurn = gathering ? submitted : clamp(left + STAGGER_S, submitted, submitted + STAGGER_MOST_S);
    left = trip.leaves = Math.min(inTurn, trip.sent - CARRY_LEAST_S - gathering);
    // Nothing is drawn as being written before its device is.
    trip.blue = Math.min(Math.max(trip.leaves, streak), submitted);
    trip.queued = Math.min(trip.leaves + SECONDS.drop + gathering + SECONDS.carry, trip.sent + 0.15);
  }
}

function timeArrivals(trips: readonly Trip[]): void {
  let next = Infinity;
  for (const trip of trips.toReversed()) {
    const latest = Math.min(trip.rests, trip.leaves + 0.1);
    next = trip.rests = clamp(next - STAGGER_S, latest - EARLY_MOST_S, latest);
    trip.enters = trip.rests - SECONDS.fall;
  }
}

/** Of the versions of a block of metadata that follow each other too quickly to be told apart, the last travels. */
function withoutRepeats(trips: readonly Trip[]): Trip[] {
  const shown = new Map<string, Trip>();
  const isShown = (trip: Trip): boolean => {
    const { stream, exact, small, file, block } = trip.square;
    if (stream.task >= 0 || !exact || !small) return true;
    const next = shown.get(`${file}:${block}`);
    const gap = next ? Math.max(next.rests - trip.rests, next.arrives - trip.arrives) : Infinity;
    if (gap < REPEAT_S && trip.lands === Infinity) return false;
    shown.set(`${file}:${block}`, trip);
    return true;
  };
  return trips.toReversed().filter(isShown).reverse();
}

/** In the order of the squares. */
export function tripsOf(
  squares: readonly Square[],
  clock: Clock,
  holding: (device: number) => Holding,
): Trip[] {
  const at = (ns: number): number => secondsAt(clock, ns);
  const trips = withoutRepeats(squares.map((square) => tripOf(square, at, holding(square.stream.device))));
  const streams = new Map<unknown, Trip[]>();
  for (const trip of trips) {
    const own = streams.get(trip.square.stream) ?? [];
    streams.set(trip.square.stream, own);
    own.push(trip);
  }
  for (const own of streams.values()) {
    timeDepartures(own);
    timeArrivals(own);
  }
  return trips;
}

/** How long the first squares are under way before they reach the cache, and before they reach a device. */
export function cuesOf(streams: readonly Stream[]): Cue[] {
  const toCache = SECONDS.fall + EARLY_MOST_S;
  const toQueue = toCache + SECONDS.close + CARRY_LEAST_S;
  const first = (stage: Member<'page_stage'>): number =>
    Math.min(...streams.map((stream) => stream.firstNs(stage)));
  return [
    [first('written'), toCache],
    [first('started'), toQueue],
    [first('completed'), toQueue + SECONDS.land],
  ];
}

/** The last moment at which it has a bearing on the picture. */
export const endOf = ({ square, rests, lands, cleans, gone }: Trip): number =>
  square.into ? rests : Math.min(Math.max(lands, cleans), gone);

/**
 * From 0 to 1, how much of a place in the cache it takes. One that is through before the engine has even written it
 * takes none meanwhile, so that the pile is never higher than the level.
 */
export const presenceOf = ({ leaves, counts, cleans }: Trip, now: number): number =>
  Math.max((leaves < counts ? arrive(now, counts, SECONDS.sink) : 1) - arrive(now, cleans, SECONDS.sink), 0);
