/** Easing. All of it is a function of the time of watching, and keeps nothing from one frame to the next. */
import { clamp, type Point } from '../draw/pen';

/** The centre and the side of a square. */
export interface Pose extends Point {
  readonly size: number;
}

/** A move that ends at `at`, having taken so many seconds. It bends toward the points of `via`. */
export interface Leg {
  readonly to: Pose;
  readonly at: number;
  readonly takes: number;
  readonly via?: readonly Point[];
  /** It sets off at full speed, so as to make way for the next. */
  readonly thrown?: boolean;
}

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** 0 until `takes` seconds before `at`, and exactly 1 from then on. */
export function arrive(now: number, at: number, takes: number): number {
  const share = clamp((now - at) / takes + 1, 0, 1);
  return share * share * (3 - 2 * share);
}

/** 1 between two moments, and eased before each of them. */
export const during = (now: number, from: number, to: number, takes: number): number =>
  Math.max(arrive(now, from, takes) - arrive(now, to, takes), 0);

function bezier(points: readonly Point[], share: number): Point {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  for (let left = points.length - 1; left > 0; left--)
    for (let at = 0; at < left; at++) {
      xs[at] = mix(xs[at] ?? 0, xs[at + 1] ?? 0, share);
      ys[at] = mix(ys[at] ?? 0, ys[at + 1] ?? 0, share);
    }
  return { x: xs[0] ?? 0, y: ys[0] ?? 0 };
}

const PIECES = 12;

export const curveThrough = (points: readonly Point[]): Point[] =>
  Array.from({ length: PIECES + 1 }, (_, piece) => bezier(points, piece / PIECES));

/** A share of the way along a curve by length, so that the easing alone sets the speed. */
function along(points: readonly Point[], share: number): Point {
  if (points.length === 2) return bezier(points, share);
  const lengths = curveThrough(points).map(({ x, y }, at, all) =>
    Math.hypot(x - (all[at - 1]?.x ?? x), y - (all[at - 1]?.y ?? y)),
  );
  let left = share * lengths.reduce((total, length) => total + length);
  let piece = 1;
  for (; piece < PIECES && left > (lengths[piece] ?? 0); piece++) left -= lengths[piece] ?? 0;
  return bezier(points, (piece - 1 + left / Math.max(lengths[piece] ?? 0, 1e-9)) / PIECES);
}

/** Legs may overlap: each starts from wherever the earlier ones have put the square. */
export function travel(now: number, from: Pose, legs: readonly Leg[]): Pose {
  return legs.reduce((pose, { to, at, takes, via = [], thrown }) => {
    const elapsed = clamp((now - at) / takes + 1, 0, 1);
    const share = thrown ? elapsed * (1.6 - 0.6 * elapsed) : arrive(now, at, takes);
    if (share === 0 || share === 1) return share === 0 ? pose : to;
    return { ...along([pose, ...via, to], share), size: mix(pose.size, to.size, share) };
  }, from);
}
