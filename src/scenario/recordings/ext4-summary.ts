/** What was measured in a recording on ext4, and what `predict` prints for one. */

/** Of the calls that began in the window and returned. With none, the times are null. */
export interface Latencies {
  readonly count: number;
  readonly mean_ms: number | null;
  readonly p50_ms: number | null;
  readonly p90_ms: number | null;
  readonly p99_ms: number | null;
  readonly max_ms: number | null;
}

export const TIMED_CALLS = ['write', 'read', 'fsync'] as const;
export type TimedCall = (typeof TIMED_CALLS)[number];

export interface TaskSummary extends Partial<Record<TimedCall, Latencies>> {
  readonly name: string;
  readonly mib_s: number;
}

export interface Ext4Summary {
  readonly window_s: readonly [number, number];
  readonly mean_dirty_plus_writeback_pages: number;
  readonly mean_writeback_pages: number;
  /** Of writes only. */
  readonly device_mib_s: number;
  readonly groups: readonly { readonly name: string; readonly mean_dirty_plus_writeback_pages: number }[];
  readonly tasks: readonly TaskSummary[];
}
