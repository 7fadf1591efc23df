/** What was measured in a recording, and what `predict` prints. Null means that it never happened. */

export interface PauseSummary {
  readonly count: number;
  readonly p50_ms: number | null;
  readonly p99_ms: number | null;
  readonly max_ms: number | null;
  readonly total_ms: number;
}

export interface DeviceSummary {
  readonly name: string;
  readonly mib_s: number;
  readonly mean_dirty_plus_writeback_pages: number;
  readonly mean_write_bw_mib_s: number;
  readonly mean_request_kib: number | null;
  readonly first_writeback_s: number | null;
  readonly total_mib: number;
}

export interface Waits {
  readonly first_pause_s: number | null;
  readonly pauses_window: PauseSummary;
  readonly pauses_run: PauseSummary;
  readonly longest_write_ms: number | null;
}

export interface WriterSummary extends Waits {
  readonly name: string;
  readonly mib_s: number;
  readonly total_mib: number;
  readonly longest_write_window_ms: number | null;
  readonly writes_done_s: number | null;
  readonly fsync_s: number | null;
}

export interface Summary extends Waits {
  readonly name: string;
  readonly window_s: readonly [number, number];
  readonly mean_dirty_plus_writeback_pages: number;
  readonly min_dirty_plus_writeback_pages: number;
  readonly max_dirty_plus_writeback_pages: number;
  readonly mean_writeback_pages: number;
  readonly mean_dirty_thresh_pages: number;
  readonly mean_bg_thresh_pages: number;
  readonly peak_dirty_plus_writeback_pages: number;
  readonly devices: readonly DeviceSummary[];
  readonly writers: readonly WriterSummary[];
}

export const SAMPLES_PER_S = 10;
