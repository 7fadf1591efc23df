/** The automatic pace: that of the run's highlights, but never so fast that its squares cannot be followed. */
import { clockOf, type Clock } from '../../analysis/clock';
import { paceAt, type Highlight } from '../../analysis/pace';
import { clamp } from '../draw/pen';
import type { Square } from './timetable';

/** Squares a second. A run with many has the higher rate, so that it still takes about this long. */
const [CALM_RATE, BRISK_RATE, RUN_S] = [3, 14, 90];

/** Memory may fill at this rate, however calmly it drains. */
const FILLING_RATE = 10;

/** So many squares take at least this long, unless that would slow the run down by more than this factor. */
const [BURST, BURST_S] = [40, 2];
const SLOWEST = 100;

/** Of a run with more squares than could ever be watched, only the first are. Then it gathers speed. */
const [TOO_MANY, WATCHED] = [4000, 60];

const TRIP_S = 2.4;
const TRIPS_SHOWN = 12;

/** How many of these times lie before a moment. */
function countBefore(times: Float64Array, ns: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((times[middle] ?? 0) < ns) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The nanoseconds a second at which these happen at this rate: around a moment, and in a burst that lies ahead. */
function speedFor(times: Float64Array, ns: number, rate: number): number {
  const next = countBefore(times, ns);
  const around = (times[next + 2 * rate] ?? Infinity) - (times[next - 2 * rate] ?? 0);
  return Math.min(around / 4, ((times[next + BURST] ?? Infinity) - ns) / BURST_S);
}

/** Where blocks travel by name and in a few short spells, each spell is worth a look. Of many, only the first. */
export function tripHighlights(squares: readonly Square[], endNs: number): Highlight[] {
  const spells: { fromNs: number; toNs: number }[] = [];
  const travelling = squares.filter(
    ({ exact, small, completedNs }) => exact && !small && completedNs < Infinity,
  );
  for (const { submittedNs, completedNs } of travelling.sort((a, b) => a.submittedNs - b.submittedNs)) {
    const last = spells.at(-1);
    if (last && submittedNs <= last.toNs + (last.toNs - last.fromNs))
      last.toNs = Math.max(last.toNs, completedNs);
    else spells.push({ fromNs: submittedNs, toNs: completedNs });
  }
  return spells
    .slice(0, spells.length > TRIPS_SHOWN ? 1 : TRIPS_SHOWN)
    .filter(({ fromNs, toNs }) => toNs > fromNs && toNs - fromNs < endNs / 20)
    .map((spell) => ({ ...spell, what: 'the trip to the device', seconds: TRIP_S, sudden: true }));
}

export function automaticClock(
  name: string,
  squares: readonly Square[],
  highlights: readonly Highlight[],
  endNs: number,
): Clock {
  const large = squares.filter(({ small }) => !small);
  // Squares that are on their way must stay few beside those that the cache holds.
  const held = Math.max(
    0,
    ...new Set(large.map(({ stream, bytes }) => (stream.direct ? 0 : stream.peakBytes / bytes))),
  );
  const rate = Math.round(clamp(Math.min(large.length / RUN_S, held / 8), CALM_RATE, BRISK_RATE));
  const timesOf = (those: readonly Square[], time: (square: Square) => number): Float64Array =>
    new Float64Array(those.map(time)).sort();
  const written = timesOf(large, ({ writtenNs }) => writtenNs);
  const completed = timesOf(
    large.filter((square) => square.bar[0] === square),
    ({ completedNs }) => completedNs,
  );
  const mean = endNs / Math.max(large.length / rate, 30);
  const watchedNs = large.length > TOO_MANY ? Math.max(written[WATCHED] ?? 0, 1) : Infinity;
  return clockOf(
    name,
    endNs,
    (ns) => {
      const followed = Math.min(
        speedFor(written, ns, Math.max(rate, FILLING_RATE)),
        speedFor(completed, ns, rate),
      );
      const haste = Math.max(ns / watchedNs, 1) ** 1.5;
      return Math.min(
        paceAt(highlights, endNs, ns).speed,
        (Math.max(followed, mean / SLOWEST, 1) * haste) / 1e9,
      );
    },
    highlights.flatMap(({ sudden, fromNs, toNs }) => (sudden ? [fromNs, toNs] : [])),
  );
}
