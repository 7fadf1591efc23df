/** Metrics of Linux 2.4: its lock, its walks, its profile and Phillips's estimate. */
import type { Report } from '../engine/abi';
import { deviceColumn, type Series } from '../engine/series';
import type { Scenario } from '../scenario/scenario';
import { KiB } from '../scenario/settings';
import { cpuProfile, lockTable } from './lockmeter';
import { counterIn, sum, type Entry } from './post-metrics';

export const LOCK_FIGURES = [
  'util_pct',
  'contention_pct',
  'hold_mean_us',
  'wait_mean_us',
  'spin_cpu_pct',
  'acquisitions',
] as const;

/** The highest estimate of the run over the lowest. */
function swingOf(series: Series): number | undefined {
  const estimates = Array.from({ length: series.length }, (_, row) =>
    deviceColumn(series, 0, 'estimate_bytes_s')(row),
  );
  return Math.min(...estimates) > 0 ? Math.max(...estimates) / Math.min(...estimates) : undefined;
}

export function lruMetrics(scenario: Scenario, report: Report, series: Series): Entry[] {
  const walks = counterIn(report, 'walks');
  const { now_ns } = report.run;
  if (walks === undefined || now_ns === 0) return [];
  const cpus = Number(scenario.machine.cpus);
  const devices = report.report_device;
  const estimate = devices[0]?.estimate_bytes_s ?? -1;
  return [
    ...lockTable(cpus, report)
      .filter(({ lock }) => lock === 'lru_list_lock')
      .flatMap((line) =>
        LOCK_FIGURES.map((figure): Entry => [
          [line.lock, line.site, figure].filter(Boolean).join('.'),
          line[figure] ?? 0,
        ]),
      ),
    ...cpuProfile(report).map(({ name, runningNs, spinningNs }): Entry => [
      `profile.${name}_pct`,
      (100 * (runningNs + spinningNs)) / now_ns / cpus,
    ]),
    ['buffers_per_pass', walks > 0 ? (counterIn(report, 'walk_taken') ?? 0) / walks : undefined],
    ['buffers_skipped', counterIn(report, 'walk_skipped')],
    ['disk_busy_pct', (100 * sum(devices, (device) => device.busy_ns)) / devices.length / now_ns],
    ['disk_mib_s', (sum(devices, (device) => device.written_bytes) / KiB / KiB / now_ns) * 1e9],
    ['bandwidth_estimate_kib_s', estimate < 0 ? undefined : estimate / KiB],
    ['bandwidth_swing', swingOf(series)],
  ];
}
