/**
 * Simulates the set-up of a recording on ext4, and measures it in the way that the recording was measured. Two real runs
 * differ if their tasks start a few milliseconds apart, and so do two simulated ones. A prediction is the mean of several.
 */
import { MEMBERS, type Report } from '../engine/abi';
import type { Engine, Watch } from '../engine/engine';
import { compile } from '../engine/orders';
import { groupColumn, headColumn, rowsOf, seriesOf, type Column } from '../engine/series';
import { scenarioForExt4Setup } from '../scenario/recordings/ext4-machine';
import type { Ext4Setup } from '../scenario/recordings/ext4-setup';
import {
  TIMED_CALLS,
  type Ext4Summary,
  type Latencies,
  type TimedCall,
} from '../scenario/recordings/ext4-summary';
import { SAMPLES_PER_S } from '../scenario/recordings/summary';
import { MiB, PAGE_BYTES } from '../scenario/settings';
import { stoppedBecause } from './metrics';
import { SAMPLE_NS, samplesIn, type Prediction } from './predict';
import { round } from './writer-log';

export interface Ext4Prediction extends Ext4Summary, Pick<Prediction, 'series' | 'stopped'> {}

const RUNS = 8;

/** A long set-up gets fewer runs, so that together they have about this many events. */
const EVENTS = 5e7;

function latenciesOf(durationsNs: readonly number[]): Latencies {
  const sorted = Float64Array.from(durationsNs).sort();
  const ms = (ns: number | undefined): number | null =>
    ns === undefined || sorted.length === 0 ? null : round(ns / 1e6, 2);
  const nearestRank = (percent: number): number | null =>
    ms(sorted[Math.ceil((sorted.length * percent) / 100) - 1]);
  return {
    count: sorted.length,
    mean_ms: ms(sorted.reduce((total, ns) => total + ns, 0) / sorted.length),
    p50_ms: nearestRank(50),
    p90_ms: nearestRank(90),
    p99_ms: nearestRank(99),
    max_ms: nearestRank(100),
  };
}

function measureRun(
  engine: Engine,
  setup: Ext4Setup,
  window: readonly [number, number],
  seed: number,
): Ext4Prediction {
  const scenario = { ...scenarioForExt4Setup(setup), seed };
  const program = compile(scenario);
  const [first, last] = samplesIn(window, setup.duration_s);
  const calls = setup.tasks.map(
    ({ op, sync_every }) =>
      new Map<TimedCall, number[]>(
        (op === 'write' && sync_every ? ([op, 'fsync'] as const) : [op]).map((call) => [call, []]),
      ),
  );
  const watch: Watch = {
    keep: ['call_end'],
    onRecord({ actor, at_ns, a, b }) {
      const call = MEMBERS.call[a];
      if (at_ns - b >= window[0] * 1e9 && at_ns - b <= window[1] * 1e9)
        calls[actor]?.get(call === 'write' || call === 'read' ? call : 'fsync')?.push(b);
    },
  };

  engine.load(program);
  const rows: Float64Array[] = [];
  const ends: Report[] = [];
  for (let index = 0; index * SAMPLE_NS <= program.durationNs; index++) {
    engine.advance(index * SAMPLE_NS, watch);
    if (engine.nowNs < index * SAMPLE_NS) break;
    rows.push(engine.sample());
    if (index === first || index === last) ends.push(engine.report());
  }
  engine.advance(program.durationNs, watch);

  // If the run was cut short, the window ends where it did.
  const whole = engine.report();
  const [opening = whole, closing = whole] = ends;
  const series = seriesOf(1, rows);
  const samples = rowsOf(series);
  const level = headColumn(series, 'level_bytes');
  const mean = (...columns: Column[]): number =>
    meanOf(
      samples.slice(first, last + 1),
      (row) => columns.reduce((bytes, of) => bytes + of(row), 0) / PAGE_BYTES,
      0,
    );
  const seconds = (closing.run.now_ns - opening.run.now_ns) / 1e9;
  const speed = (bytes: (report: Report) => number | undefined): number =>
    round(((bytes(closing) ?? 0) - (bytes(opening) ?? 0)) / MiB / seconds, 3);

  return {
    window_s: window,
    mean_dirty_plus_writeback_pages: mean(level),
    mean_writeback_pages: mean(headColumn(series, 'writeback_bytes')),
    device_mib_s: speed((report) => report.report_device[0]?.written_bytes),
    groups: setup.groups.map(({ name }, index) => ({
      name,
      mean_dirty_plus_writeback_pages: mean(
        groupColumn(series, index + 1, 'dirty_bytes'),
        groupColumn(series, index + 1, 'writeback_bytes'),
      ),
    })),
    tasks: setup.tasks.map(({ name }, thread) => ({
      name,
      mib_s: speed((report) => report.report_thread[thread]?.moved_bytes),
      ...Object.fromEntries([...(calls[thread] ?? [])].map(([call, ns]) => [call, latenciesOf(ns)])),
    })),
    series: {
      t_s: samples.map((_, index) => index / SAMPLES_PER_S),
      dirty_plus_writeback_pages: samples.map((row) => level(row) / PAGE_BYTES),
    },
    stopped: stoppedBecause(scenario, whole),
  };
}

/** The same set-up with each task's start put off by up to 7 ms. Run 0 is left as it is. */
const nudged = (setup: Ext4Setup, run: number): Ext4Setup => ({
  ...setup,
  tasks: setup.tasks.map((task, index) => ({
    ...task,
    start_s: (task.start_s ?? 0) + ((run * (index + 1) * 2.9) % 7) / 1e3,
  })),
});

function meanOf<T>(
  items: readonly T[],
  figure: (item: T) => number | null | undefined,
  digits: number,
): number {
  const figures = items.flatMap((item) => figure(item) ?? []);
  return round(figures.reduce((total, value) => total + value, 0) / Math.max(figures.length, 1), digits);
}

/** A run in which no call returned says nothing about their times. */
function meanLatencies(runs: readonly (Latencies | undefined)[]): Latencies {
  const time = (key: keyof Latencies): number | null =>
    runs.some((run) => run?.count) ? meanOf(runs, (run) => run?.[key], 2) : null;
  return {
    count: meanOf(runs, (run) => run?.count, 0) || Number(time('max_ms') !== null),
    mean_ms: time('mean_ms'),
    p50_ms: time('p50_ms'),
    p90_ms: time('p90_ms'),
    p99_ms: time('p99_ms'),
    max_ms: time('max_ms'),
  };
}

export function predictExt4(
  engine: Engine,
  setup: Ext4Setup,
  window: readonly [number, number],
  count = RUNS,
): Ext4Prediction {
  const first = measureRun(engine, setup, window, 1);
  if (first.stopped) return first;
  const others = Array.from(
    { length: Math.min(count - 1, Math.floor(EVENTS / Math.max(engine.events, 1))) },
    (_, index) => measureRun(engine, nudged(setup, index + 1), window, index + 2),
  );
  const runs = [first, ...others.filter(({ stopped }) => !stopped)];
  return {
    window_s: window,
    mean_dirty_plus_writeback_pages: meanOf(runs, (run) => run.mean_dirty_plus_writeback_pages, 0),
    mean_writeback_pages: meanOf(runs, (run) => run.mean_writeback_pages, 0),
    device_mib_s: meanOf(runs, (run) => run.device_mib_s, 3),
    groups: first.groups.map(({ name }, at) => ({
      name,
      mean_dirty_plus_writeback_pages: meanOf(
        runs,
        (run) => run.groups[at]?.mean_dirty_plus_writeback_pages,
        0,
      ),
    })),
    tasks: first.tasks.map((task, at) => ({
      name: task.name,
      mib_s: meanOf(runs, (run) => run.tasks[at]?.mib_s, 3),
      ...Object.fromEntries(
        TIMED_CALLS.filter((call) => task[call]).map((call) => [
          call,
          meanLatencies(runs.map((run) => run.tasks[at]?.[call])),
        ]),
      ),
    })),
    series: {
      t_s: first.series.t_s,
      dirty_plus_writeback_pages: first.series.t_s.map((_, at) =>
        meanOf(runs, (run) => run.series.dirty_plus_writeback_pages[at], 0),
      ),
    },
  };
}
