/** Simulated time against the time of watching. Motions are timed in the latter, so they look alike at any pace. */

/** Straight lines between knots, continued at both ends. It can be posted between threads. */
export interface Clock {
  /** Equal clocks have equal names. */
  readonly name: string;
  readonly ns: Float64Array;
  readonly seconds: Float64Array;
  /** The time up to `ns` is drawn out by so many seconds. */
  readonly runUp?: { readonly ns: number; readonly seconds: number };
}

/** A moment that must come no sooner than so many seconds of watching after the start. */
export type Cue = readonly [ns: number, seconds: number];

/** `speed` is simulated seconds per second. */
export const steadyClock = (speed: number): Clock => ({
  name: String(speed),
  ns: Float64Array.of(0, speed * 1e9),
  seconds: Float64Array.of(0, 1),
});

function stretchAt(knots: Float64Array, value: number): number {
  let [low, high] = [0, knots.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((knots[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

function across(from: Float64Array, to: Float64Array, value: number): number {
  if (value === Infinity) return value;
  const at = stretchAt(from, value);
  const start = from[at] ?? 0;
  const low = to[at] ?? 0;
  return low + ((value - start) * ((to[at + 1] ?? 1) - low)) / ((from[at + 1] ?? 1) - start);
}

export function secondsAt({ ns, seconds, runUp }: Clock, atNs: number): number {
  if (!runUp) return across(ns, seconds, atNs);
  return (across(ns, seconds, Math.max(atNs, runUp.ns)) + runUp.seconds) * Math.min(atNs / runUp.ns, 1);
}

export function nsAt(clock: Clock, watched: number): number {
  const { ns, seconds, runUp = { ns: 0, seconds: 0 } } = clock;
  const after = secondsAt(clock, runUp.ns);
  return watched < after && runUp.ns > 0
    ? (runUp.ns * watched) / after
    : across(seconds, ns, watched - runUp.seconds);
}

/** Holds the clock back before the first cue, so that what sets off early has not yet set off when a run begins. */
export function withRunUp(clock: Clock, cues: readonly Cue[]): Clock {
  const seconds = Math.max(...cues.map(([ns, least]) => least - secondsAt(clock, ns)));
  const ns = Math.min(...cues.map(([at]) => at));
  return seconds > 0
    ? { ...clock, name: `${clock.name} after ${ns}, ${seconds}`, runUp: { ns, seconds } }
    : clock;
}

/** A run-up does not count. */
export function speedAt({ ns, seconds }: Clock, atNs: number): number {
  const at = stretchAt(ns, atNs);
  return ((ns[at + 1] ?? 0) - (ns[at] ?? 0)) / 1e9 / ((seconds[at + 1] ?? 1) - (seconds[at] ?? 0));
}

const STEP_S = 0.05;

/** The clock of a pace that changes. Long stretches at one speed take one knot. It has one at each of `stops`. */
export function clockOf(
  name: string,
  endNs: number,
  speed: (ns: number) => number,
  stops: readonly number[] = [],
): Clock {
  const [ns, seconds] = [[0], [0]];
  let before = NaN;
  for (let now = 0, watched = 0; now <= endNs;) {
    const present = speed(now);
    const stepNs = Math.min(
      Math.max(present * STEP_S * 1e9, 1),
      ...stops.map((stop) => (stop > now ? stop - now : Infinity)),
    );
    now += stepNs;
    watched += stepNs / present / 1e9;
    const knot = present === before ? ns.length - 1 : ns.length;
    [ns[knot], seconds[knot], before] = [now, watched, present];
  }
  return { name, ns: Float64Array.from(ns), seconds: Float64Array.from(seconds) };
}
