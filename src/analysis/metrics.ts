/** The flat numbers that sum up a run. docs/command-line.md defines them. */
import type { Report, Row } from '../engine/abi';
import { headColumn, type Series } from '../engine/series';
import { devicesOf } from '../scenario/devices';
import { formatBytes, formatCount, formatNs } from '../scenario/format';
import { LIMITS } from '../scenario/limits';
import type { Scenario } from '../scenario/scenario';
import { MiB } from '../scenario/settings';
import { lruMetrics } from './lru-metrics';
import { postMetrics, sum } from './post-metrics';
import { storageMetrics } from './storage-metrics';
import { throttleMetrics } from './throttle-metrics';

export type Metrics = Record<string, number>;

/** Over time, from the middle of the run to its end. */
function meanLateLevel(series: Series, endNs: number): number | undefined {
  const [time, level] = [headColumn(series, 'at_ns'), headColumn(series, 'level_bytes')];
  let area = 0;
  for (let row = 1; row < series.length; row++) {
    area += (Math.max(time(row) - Math.max(time(row - 1), endNs / 2), 0) * (level(row - 1) + level(row))) / 2;
  }
  return endNs > 0 ? area / (endNs / 2) : undefined;
}

/** A call that is still stuck when the run ends counts with its time so far. */
function longestNs(
  { run, report_call, report_thread }: Report,
  counts: (call: string) => boolean,
): number | undefined {
  const times = [
    ...report_call.filter((row) => counts(row.call)).map((row) => row.max_ns),
    ...report_thread.filter((row) => counts(row.call)).map((row) => run.now_ns - row.call_since_ns),
  ];
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** All copies together, from the first start to the last finish. */
function taskSpeed(threads: readonly Row<'report_thread'>[], endNs: number): number | undefined {
  const started = threads.filter((thread) => thread.started_ns >= 0);
  const from = Math.min(...started.map((thread) => thread.started_ns));
  const to = Math.max(...started.map((thread) => (thread.finished_ns < 0 ? endNs : thread.finished_ns)));
  return to > from ? (sum(started, (thread) => thread.moved_bytes) / MiB / (to - from)) * 1e9 : undefined;
}

/** From the signal until the last copy has gone, or the run has ended. */
function timeToDie(threads: readonly Row<'report_thread'>[], endNs: number): number | undefined {
  const killedNs = threads[0]?.killed_ns ?? -1;
  return killedNs < 0
    ? undefined
    : Math.max(killedNs, ...threads.map(({ finished_ns }) => (finished_ns < 0 ? endNs : finished_ns))) -
        killedNs;
}

export function metricsOf(scenario: Scenario, report: Report, series: Series): Metrics {
  const { run } = report;
  const metrics: Metrics = {};
  const add = (name: string, value: number | undefined, divisor = 1): void => {
    if (value !== undefined && value >= 0)
      metrics[name] = Number.isInteger(value / divisor)
        ? value / divisor
        : Number((value / divisor).toPrecision(9));
  };
  const percent = Number(scenario.machine.dirtyable) / 100;
  add('elapsed_s', run.now_ns, 1e9);
  add('bytes_written', run.written_bytes);
  add(
    'device_writes',
    sum(report.report_device, (device) => device.writes),
  );
  add(
    'device_bytes_written',
    sum(report.report_device, (device) => device.written_bytes),
  );
  add(
    'longest_write_ms',
    longestNs(report, (call) => call === 'write'),
    1e6,
  );
  add(
    'longest_call_ms',
    longestNs(report, (call) => call !== 'none'),
    1e6,
  );
  add('peak_dirty_bytes', run.peak_bytes);
  add('mean_dirty_pct', meanLateLevel(series, run.now_ns), percent);
  if (run.status === 'power_cut') add('lost_bytes', run.lost_bytes);
  add('all_durable_s', run.all_durable_ns, 1e9);
  add('pause_count', run.pauses);
  if (run.pauses > 0) {
    add('pause_p50_ms', run.pause_p50_ns, 1e6);
    add('pause_p99_ms', run.pause_p99_ns, 1e6);
    add('pause_max_ms', run.pause_max_ns, 1e6);
    add('first_pause_s', run.first_pause_ns, 1e9);
    add('first_pause_dirty_pct', run.first_pause_level_bytes, percent);
  }
  for (const [name, value] of [
    ...postMetrics(scenario, report),
    ...lruMetrics(scenario, report, series),
    ...storageMetrics(scenario, report, series),
    ...throttleMetrics(scenario, report, series),
  ])
    add(name, value);
  let firstThread = 0;
  for (const task of scenario.tasks) {
    const threads = report.report_thread.slice(firstThread, (firstThread += Number(task.count)));
    if (task.type !== 'think') add(`${task.name}.mib_s`, taskSpeed(threads, run.now_ns));
    if (task.feed)
      add(
        `${task.name}.missed_bytes`,
        sum(threads, (thread) => thread.missed_bytes),
      );
    add(`${task.name}.kill_ms`, timeToDie(threads, run.now_ns), 1e6);
  }
  for (const row of report.report_call) {
    const prefix = `${scenario.tasks[row.task]?.name ?? ''}.${row.call}`;
    add(`${prefix}_count`, row.count);
    add(`${prefix}_p50_ms`, row.p50_ns, 1e6);
    add(`${prefix}_p99_ms`, row.p99_ns, 1e6);
    add(`${prefix}_max_ms`, row.max_ns, 1e6);
  }
  for (const row of report.report_device) {
    const { name = '', settings } = devicesOf(scenario)[row.device] ?? {};
    if (run.now_ns > 0) add(`${name}.busy_pct`, row.busy_ns, run.now_ns / 100);
    if (settings?.cache) add(`${name}.flushes`, row.flushes);
    if (settings?.type === 'disk') add(`${name}.seeks`, row.seeks);
  }
  return metrics;
}

/** Why the run was cut short, if it was. */
export function stoppedBecause(scenario: Scenario, { run, report_device }: Report): string | undefined {
  const when = `The run stopped at ${formatNs(run.now_ns)}`;
  const device = devicesOf(scenario)[run.full_device]?.settings;
  if (run.status === 'event_budget') {
    return `${when}: it used up its event_budget of ${formatCount(scenario.event_budget)}. Raise that, or shorten the run.`;
  }
  if (run.status === 'memory_budget') {
    return `${when}: the engine’s state reached its memory budget of ${formatBytes(LIMITS.engineStateBytes)}. Use larger blocks or smaller files.`;
  }
  const flash = devicesOf(scenario)[report_device.findIndex(({ flash_full }) => flash_full)]?.settings.name;
  if (flash)
    return `${when}: the device ${flash} is full, with no free block left to write to. Give it more (${flash}.blocks or ${flash}.spare), or let cleaning start sooner (${flash}.gc_high_blocks).`;
  if (run.status === 'device_full' && device) {
    const key = device.logical_pages ? 'logical_pages' : 'capacity';
    return `${when}: the device ${device.name} is full. Raise ${device.name}.${key}, which is ${(key === 'capacity' ? formatBytes : formatCount)(Number(device[key]))}, or write less.`;
  }
  return undefined;
}
