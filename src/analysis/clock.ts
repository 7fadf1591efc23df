/** Simulated time against the time of watching. Motions are timed in the latter, so they look alike at any pace. */

/** Straight lines between knots, continued at both ends. It can be posted between threads. */
export interface Clock {
  /** Equal clocks have equal names. */
  readonly name: string;
  readonly ns: Float64Array;
  readonly seconds: Float64Array;
}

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
  const [start = 0, end = 1, low = 0, high = 1] = [from[at], from[at + 1], to[at], to[at + 1]];
  return low + ((value - start) * (high - low)) / (end - start);
}

export const secondsAt = (clock: Clock, ns: number): number => across(clock.ns, clock.seconds, ns);
export const nsAt = (clock: Clock, seconds: number): number => across(clock.seconds, clock.ns, seconds);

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
