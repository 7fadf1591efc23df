/** Holds the simulation against the recordings and the published tables, figure by figure. */
import type { Engine } from '../engine/engine';
import type { Recording } from '../scenario/recordings';
import type { Ext4Recording } from '../scenario/recordings/ext4';
import type { Case } from './cases/case';
import { compareCase } from './compare-case';
import { compareExt4 } from './compare-ext4';
import { compareCrashes } from './crash/compare';
import type { RecordedProgram } from './crash/recorded';
import { beside, type Comparison } from './figure-beside';
import { predict, type Prediction } from './predict';
import { predictExt4 } from './predict-ext4';
import { round } from './writer-log';

export type { Comparison };

const TOLERANCES = { level: 2, curve: 2, throughput: 1, fsync: 1, firstPauseMs: 15, medianPauseMs: 4 };

/** Writers held at the hard limit are chaotic: two runs of the real kernel differ by nearly this much. */
const AT_THE_LIMIT = { ...TOLERANCES, level: 3, curve: 4, medianPauseMs: 12 };

function tolerancesFor({ summary }: Recording): typeof TOLERANCES {
  const held = summary.mean_dirty_plus_writeback_pages > 0.95 * summary.mean_dirty_thresh_pages;
  return held && summary.writers.length > 1 ? AT_THE_LIMIT : TOLERANCES;
}

/** The mean distance between the two curves, sample by sample, in percent of the hard limit. */
function curveError({ levelPages, threshPages }: Recording, prediction: Prediction): number {
  const simulated = prediction.series.dirty_plus_writeback_pages;
  const distance = levelPages.reduce(
    (total, pages, index) => total + Math.abs(pages - (simulated[index] ?? 0)),
    0,
  );
  return (100 * distance) / levelPages.length / threshPages;
}

export function compare(recording: Recording, prediction: Prediction): Comparison[] {
  const real = recording.summary;
  const limits = tolerancesFor(recording);
  const rows: Comparison[] = [];
  const add = (
    figure: string,
    recorded: number | null,
    simulated: number | null,
    unit: Comparison['unit'],
    tolerance: number | null,
  ): void => {
    rows.push(...beside(real.name, figure, recorded, simulated, unit, tolerance));
  };
  const ms = (seconds: number | null): number | null => seconds && round(seconds * 1000, 1);

  add(
    'mean level, pages',
    real.mean_dirty_plus_writeback_pages,
    prediction.mean_dirty_plus_writeback_pages,
    '%',
    limits.level,
  );
  add('distance between curves', 0, round(curveError(recording, prediction), 3), '% of limit', limits.curve);
  real.devices.forEach((device, index) => {
    add(
      `${device.name}: MiB/s`,
      device.mib_s,
      prediction.devices[index]?.mib_s ?? null,
      '%',
      limits.throughput,
    );
  });
  real.writers.forEach((writer, index) => {
    add(
      `${writer.name}: fsync, s`,
      writer.fsync_s,
      prediction.writers[index]?.fsync_s ?? null,
      '%',
      limits.fsync,
    );
  });
  add('first pause, ms', ms(real.first_pause_s), ms(prediction.first_pause_s), 'ms', limits.firstPauseMs);
  add(
    'median pause, ms',
    real.pauses_window.p50_ms,
    prediction.pauses_window.p50_ms,
    'ms',
    limits.medianPauseMs,
  );

  add('99th percentile pause, ms', real.pauses_window.p99_ms, prediction.pauses_window.p99_ms, 'ms', null);
  add('pauses', real.pauses_window.count, prediction.pauses_window.count, '%', null);
  add('longest write, ms', real.longest_write_ms, prediction.longest_write_ms, 'ms', null);
  add(
    'peak level, pages',
    real.peak_dirty_plus_writeback_pages,
    prediction.peak_dirty_plus_writeback_pages,
    '%',
    null,
  );
  real.devices.forEach((device, index) => {
    const simulated = prediction.devices[index];
    add(
      `${device.name}: mean level, pages`,
      device.mean_dirty_plus_writeback_pages,
      simulated?.mean_dirty_plus_writeback_pages ?? null,
      '%',
      null,
    );
    add(
      `${device.name}: estimated MiB/s`,
      device.mean_write_bw_mib_s,
      simulated?.mean_write_bw_mib_s ?? null,
      '%',
      null,
    );
  });
  real.writers.forEach((writer, index) => {
    add(`${writer.name}: MiB/s`, writer.mib_s, prediction.writers[index]?.mib_s ?? null, '%', null);
  });
  return rows;
}

export function validate(
  engine: Engine,
  recordings: readonly Recording[],
  onExt4: readonly Ext4Recording[],
  cases: readonly Case[],
  crashes: readonly RecordedProgram[],
): Comparison[] {
  return [
    ...recordings.flatMap((recording) =>
      compare(recording, predict(engine, recording.setup, recording.summary.window_s)),
    ),
    ...onExt4.flatMap((recording) =>
      compareExt4(recording, predictExt4(engine, recording.setup, recording.summary.window_s)),
    ),
    ...cases.flatMap((item) => compareCase(engine, item)),
    ...compareCrashes(engine, crashes),
  ];
}

/** Whether every figure is within tolerance, or is a listed miss. */
export function allAccountedFor(rows: readonly Comparison[]): boolean {
  return rows.every((row) => row.ok || row.standing === 'not reproduced');
}
