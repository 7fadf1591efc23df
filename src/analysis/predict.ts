/** Simulates a recording's set-up, and measures the run in the way that the recording was measured. */
import type { Report, Row } from '../engine/abi';
import type { Engine, Watch } from '../engine/engine';
import { compile } from '../engine/orders';
import { headColumn, markColumn, seriesOf } from '../engine/series';
import { InputError } from '../scenario/input-error';
import { scenarioForSetup } from '../scenario/recordings/machine';
import type { Setup } from '../scenario/recordings/setup';
import { SAMPLES_PER_S, type Summary } from '../scenario/recordings/summary';
import { KiB, MiB, PAGE_BYTES } from '../scenario/settings';
import { stoppedBecause } from './metrics';
import { WriterLog, round, scaled, waitsOf } from './writer-log';

export interface Prediction extends Summary {
  readonly series: {
    readonly t_s: readonly number[];
    readonly dirty_plus_writeback_pages: readonly number[];
  };
  readonly stopped?: string;
}

interface Sample {
  readonly levelPages: number;
  readonly threshPages: number;
  readonly backgroundPages: number;
  readonly devices: readonly Row<'report_device'>[];
}

export const SAMPLE_NS = 1e9 / SAMPLES_PER_S;

function takeSample(engine: Engine, report: Report): Sample {
  const row = seriesOf(report.report_device.length, [engine.sample()]);
  const pages = (mark: 'background' | 'freerun'): number => markColumn(row, mark)(0) / PAGE_BYTES;
  return {
    levelPages: headColumn(row, 'level_bytes')(0) / PAGE_BYTES,
    // The hard limit may lag above the threshold. The free-run mark is halfway up to the threshold itself.
    threshPages: 2 * pages('freerun') - pages('background'),
    backgroundPages: pages('background'),
    devices: report.report_device,
  };
}

/** The numbers of the first and last sample in a window. */
export function samplesIn([from, to]: readonly [number, number], duration: number): [number, number] {
  const [first, last] = [Math.ceil(from * SAMPLES_PER_S - 1e-6), Math.floor(to * SAMPLES_PER_S + 1e-6)];
  if (from >= 0 && to <= duration && last > first) return [Math.abs(first), last];
  throw new InputError(
    `The window cannot be ${from},${to}. It must lie within the run, 0 to ${duration} s, and span at least two of its 100 ms samples.`,
  );
}

export function predict(engine: Engine, setup: Setup, window: readonly [number, number]): Prediction {
  const scenario = scenarioForSetup(setup);
  const program = compile(scenario);
  const [first, last] = samplesIn(window, setup.duration_s);
  const logs = setup.writers.map(() => new WriterLog(window[0] * 1e9, window[1] * 1e9));
  const watch: Watch = {
    keep: ['pause', 'call_end', 'calls_done'],
    onRecord: (record) => logs[record.actor]?.note(record),
  };

  engine.load(program);
  const samples: Sample[] = [];
  const ends: Report[] = [];
  for (let index = 0; index * SAMPLE_NS <= program.durationNs; index++) {
    engine.advance(index * SAMPLE_NS, watch);
    if (engine.nowNs < index * SAMPLE_NS) break;
    const report = engine.report();
    samples.push(takeSample(engine, report));
    if (index === first || index === last) ends.push(report);
  }
  engine.advance(program.durationNs, watch);

  // If the run was cut short, the window ends where it did.
  const whole = engine.report();
  const [opening = whole, closing = whole] = ends;
  const within = samples.slice(first, last + 1);
  const levels = within.map((sample) => sample.levelPages);
  const mean = (amount: (sample: Sample) => number): number =>
    within.reduce((total, sample) => total + amount(sample), 0) / within.length;
  const speed = (bytes: (report: Report) => number | undefined): number =>
    round(
      (((bytes(closing) ?? 0) - (bytes(opening) ?? 0)) / MiB / (closing.run.now_ns - opening.run.now_ns)) *
        1e9,
      3,
    );

  return {
    name: setup.name,
    window_s: window,
    mean_dirty_plus_writeback_pages: Math.round(mean((sample) => sample.levelPages)),
    min_dirty_plus_writeback_pages: levels.reduce((a, b) => Math.min(a, b), Infinity),
    max_dirty_plus_writeback_pages: levels.reduce((a, b) => Math.max(a, b), -Infinity),
    mean_writeback_pages: Math.round(
      mean((sample) => sample.devices.reduce((total, device) => total + device.writeback_bytes, 0)) /
        PAGE_BYTES,
    ),
    mean_dirty_thresh_pages: Math.round(mean((sample) => sample.threshPages)),
    mean_bg_thresh_pages: Math.round(mean((sample) => sample.backgroundPages)),
    peak_dirty_plus_writeback_pages: samples.reduce((most, sample) => Math.max(most, sample.levelPages), 0),
    ...waitsOf(logs),
    devices: whole.report_device.map(({ device, writes, written_bytes }) => {
      const busy = samples.findIndex(
        ({ devices }) => devices[device]?.writeback_bytes || devices[device]?.written_bytes,
      );
      return {
        name: setup.devices[device]?.name ?? '',
        mib_s: speed((report) => report.report_device[device]?.written_bytes),
        mean_dirty_plus_writeback_pages: Math.round(
          mean((sample) => sample.devices[device]?.unsaved_bytes ?? 0) / PAGE_BYTES,
        ),
        mean_write_bw_mib_s: round(mean((sample) => sample.devices[device]?.estimate_bytes_s ?? 0) / MiB, 2),
        mean_request_kib: writes > 0 ? round(written_bytes / writes / KiB, 1) : null,
        first_writeback_s: busy < 0 ? null : busy / SAMPLES_PER_S,
        total_mib: round(written_bytes / MiB, 2),
      };
    }),
    writers: logs.map((log, thread) => ({
      name: setup.writers[thread]?.name ?? '',
      mib_s: speed((report) => report.report_thread[thread]?.moved_bytes),
      total_mib: round((whole.report_thread[thread]?.moved_bytes ?? 0) / MiB, 2),
      ...waitsOf([log]),
      longest_write_window_ms: scaled(log.longestWindowWriteNs, 1e6),
      writes_done_s: scaled(log.writesDoneNs, 1e9),
      fsync_s: scaled(log.fsyncNs, 1e9),
    })),
    series: {
      t_s: samples.map((_, index) => index / SAMPLES_PER_S),
      dirty_plus_writeback_pages: samples.map((sample) => sample.levelPages),
    },
    stopped: stoppedBecause(scenario, whole),
  };
}
