/** Metrics of throttling from Linux 3.0 on: stalls, who writes, and what it costs. */
import type { Report } from '../engine/abi';
import { headColumn, type Series } from '../engine/series';
import type { Scenario } from '../scenario/scenario';
import { MiB, PAGE_BYTES } from '../scenario/settings';
import { counterIn, sum, type Entry } from './post-metrics';

const SHORT_PAUSE_NS = 2e6;

function longestLateStall(series: Series, endNs: number): number {
  const [time, stall] = [headColumn(series, 'at_ns'), headColumn(series, 'longest_stall_ns')];
  let most = 0;
  for (let row = 1; row < series.length; row++)
    if (time(row - 1) >= endNs / 2) most = Math.max(most, stall(row));
  return most;
}

export function throttleMetrics(scenario: Scenario, report: Report, series: Series): Entry[] {
  const { run, report_device, report_function, report_pauses } = report;
  const calls = counterIn(report, 'balance_calls');
  if (calls === undefined || run.now_ns === 0) return [];
  const seconds = run.now_ns / 1e9;
  const ofCpus = (ns: number): number => (100 * ns) / run.now_ns / Number(scenario.machine.cpus);
  const zero = counterIn(report, 'zero_pauses') ?? 0;
  const short =
    zero + sum(report_pauses, ({ length_ns, count }) => (length_ns <= SHORT_PAUSE_NS ? count : 0));
  const written = sum(report_device, (device) => device.written_bytes);
  const submitted = written + sum(report_device, (device) => device.writeback_bytes);
  const foreground = (counterIn(report, 'foreground_pages') ?? 0) * PAGE_BYTES;
  const stalled = run.stall_max_ns > 0;
  return [
    ['stall_p50_ms', stalled ? run.stall_p50_ns / 1e6 : undefined],
    ['stall_max_ms', stalled ? run.stall_max_ns / 1e6 : undefined],
    ['settled_stall_max_ms', stalled ? longestLateStall(series, run.now_ns) / 1e6 : undefined],
    ['short_pause_pct', run.pauses + zero > 0 ? (100 * short) / (run.pauses + zero) : undefined],
    ['balance_calls_per_s', calls / seconds],
    ['foreground_pct', submitted > 0 ? Math.min((100 * foreground) / submitted, 100) : undefined],
    ['disk_mib_s', written / MiB / seconds],
    [
      'seeks_per_gib',
      scenario.devices.some(({ type }) => type === 'disk') && written > 0
        ? (sum(report_device, (device) => device.seeks) * 1024 * MiB) / written
        : undefined,
    ],
    ['spin_cpu_pct', ofCpus(sum(report_function, (row) => row.spinning_ns))],
    [
      'system_cpu_pct',
      ofCpus(sum(report_function, (row) => (row.function === 'user' ? 0 : row.running_ns + row.spinning_ns))),
    ],
  ];
}
