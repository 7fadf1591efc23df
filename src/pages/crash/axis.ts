/** The crash strip's time axis. It is the time of watching, so a commit of 12 ms gets as much room as a wait of 30 s. */
import { nsAt, secondsAt } from '../../analysis/clock';
import type { PacedRun } from '../../analysis/computed-run';
import { clamp } from '../../picture/draw/pen';
import { WAIT_NS } from '../../picture/figures/ext4/pace';
import { widthOf } from '../../picture/stage/sheet';

export interface Span {
  readonly fromNs: number;
  readonly toNs: number;
  /** Nothing happens in it. */
  readonly wait: boolean;
}

export interface Mark {
  readonly ns: number;
  readonly name: string;
  /** The middle of its label, in pixels. */
  readonly x: number;
}

/** From 0 to 1. */
export const shareAt = ({ clock, endNs }: PacedRun, ns: number): number =>
  clamp(secondsAt(clock, ns) / secondsAt(clock, endNs), 0, 1);

export const nsOfShare = ({ clock, endNs }: PacedRun, share: number): number =>
  clamp(Math.round(nsAt(clock, clamp(share, 0, 1) * secondsAt(clock, endNs))), 0, endNs);

/** Waits, and the spells of work between them. */
export function spansOf({ clock, endNs }: PacedRun): Span[] {
  const spans: Span[] = [];
  for (const toNs of [...clock.ns.filter((ns) => ns > 0 && ns < endNs), endNs]) {
    const last = spans.at(-1);
    const fromNs = last?.toNs ?? 0;
    const wait = toNs - fromNs >= WAIT_NS;
    spans.push({ fromNs: last?.wait === wait ? (spans.pop()?.fromNs ?? 0) : fromNs, toNs, wait });
  }
  return spans;
}

/** As many of the run's highlights as there is room for. Commits come first, and then calls. */
export function marksOf(run: PacedRun, width: number): Mark[] {
  const rank = (what: string): number => (what.endsWith('commit') ? 0 : what.endsWith(')') ? 1 : 2);
  const placed: (Mark & { half: number })[] = [];
  for (const { what, fromNs, toNs } of run.highlights.toSorted((a, b) => rank(a.what) - rank(b.what))) {
    const name = what.replace(/^the |\(\)$/g, '');
    const ns = rank(what) === 1 ? fromNs : toNs;
    const half = Math.max(widthOf(name, 13), widthOf('00.000 s', 13) * (ns > 0 ? 0.9 : 0)) / 2;
    const x = clamp(shareAt(run, ns) * width, half, width - half);
    if (placed.every((other) => Math.abs(other.x - x) > other.half + half + 4))
      placed.push({ ns, name, x, half });
  }
  return placed;
}
