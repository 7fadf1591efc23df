/** Follows one writer through the trace, and sums up its waits as a recording does. */
import { MEMBERS, type TraceRecord } from '../engine/abi';
import type { PauseSummary, Waits } from '../scenario/recordings/summary';

export const round = (value: number, decimals: number): number => Number(value.toFixed(decimals));
export const scaled = (ns: number | undefined, divisor: number): number | null =>
  ns === undefined ? null : round(ns / divisor, 3);

/** How often each length of pause, in whole milliseconds as the kernel traces it, was asked for. */
type Tally = Map<number, number>;

export class WriterLog {
  readonly pausesRun: Tally = new Map();
  readonly pausesWindow: Tally = new Map();
  firstPauseNs?: number;
  longestWriteNs?: number;
  longestWindowWriteNs?: number;
  writesDoneNs?: number;
  fsyncNs?: number;

  constructor(
    private readonly fromNs: number,
    private readonly toNs: number,
  ) {}

  note({ kind, at_ns, a, b }: TraceRecord): void {
    const inWindow = (ns: number): boolean => ns >= this.fromNs && ns <= this.toNs;
    if (kind === 'pause') {
      const ms = Math.floor(a / 1e6);
      this.firstPauseNs ??= at_ns;
      for (const tally of inWindow(at_ns) ? [this.pausesRun, this.pausesWindow] : [this.pausesRun])
        tally.set(ms, (tally.get(ms) ?? 0) + 1);
    } else if (kind === 'calls_done') {
      this.writesDoneNs = at_ns;
    } else if (MEMBERS.call[a] === 'fsync') {
      this.fsyncNs = b;
    } else {
      this.longestWriteNs = Math.max(this.longestWriteNs ?? 0, b);
      if (inWindow(at_ns - b)) this.longestWindowWriteNs = Math.max(this.longestWindowWriteNs ?? 0, b);
    }
  }
}

function summarise(tallies: readonly Tally[]): PauseSummary {
  const entries = tallies.flatMap((tally) => [...tally]).sort(([a], [b]) => a - b);
  const count = entries.reduce((total, [, times]) => total + times, 0);
  const nearestRank = (percent: number): number | null => {
    let seen = 0;
    return entries.find(([, times]) => (seen += times) >= (count * percent) / 100)?.[0] ?? null;
  };
  const total = entries.reduce((sum, [ms, times]) => sum + ms * times, 0);
  return {
    count,
    p50_ms: nearestRank(50),
    p99_ms: nearestRank(99),
    max_ms: nearestRank(100),
    total_ms: total,
  };
}

/** Of these writers, pooled. */
export function waitsOf(logs: readonly WriterLog[]): Waits {
  const firsts = logs.flatMap((log) => log.firstPauseNs ?? []);
  const longest = logs.flatMap((log) => log.longestWriteNs ?? []);
  return {
    first_pause_s: scaled(firsts.length > 0 ? Math.min(...firsts) : undefined, 1e9),
    pauses_window: summarise(logs.map((log) => log.pausesWindow)),
    pauses_run: summarise(logs.map((log) => log.pausesRun)),
    longest_write_ms: scaled(longest.length > 0 ? Math.max(...longest) : undefined, 1e6),
  };
}
