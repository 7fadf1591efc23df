/** The names that metrics can have, so that a wrong one is refused before anything is run. */
import { MEMBERS } from '../engine/abi';
import { InputError, quote } from '../scenario/input-error';
import { suggestion } from '../scenario/names';
import type { Scenario } from '../scenario/scenario';
import { LOCK_FIGURES } from './lru-metrics';

const OF_THE_RUN =
  `elapsed_s bytes_written device_writes device_bytes_written longest_write_ms longest_call_ms
  peak_dirty_bytes mean_dirty_pct lost_bytes safe_bytes peak_at_risk_bytes oldest_at_risk_s all_durable_s
  pause_count pause_p50_ms pause_p99_ms pause_max_ms first_pause_s first_pause_dirty_pct
  write_ops read_ops elapsed_time_s real_time_s idle_time_s context_switches bufdaemon_time_s
  disk_thread_time_s write_count write_size_bytes qsleep_count dirtybufferflushes altbufferflushes
  flush_count erase_count most_erases buffers_per_pass buffers_skipped disk_busy_pct disk_mib_s
  stall_p50_ms stall_max_ms settled_stall_max_ms short_pause_pct balance_calls_per_s foreground_pct
  seeks_per_gib system_cpu_pct spin_cpu_pct erases programs reads gc_pages_copied write_amplification
  bandwidth_estimate_kib_s bandwidth_swing`.split(/\s+/);

const OF_A_TASK = [
  ...['.mib_s', '.missed_bytes', '.kill_ms', '_time_s'],
  ...MEMBERS.call
    .filter((call) => call !== 'none' && call !== 'fdatasync')
    .flatMap((call) => ['count', 'p50_ms', 'p99_ms', 'max_ms'].map((figure) => `.${call}_${figure}`)),
];

/** All that a machine with these devices and tasks can have, under some kernel and settings. */
function metricNames({ devices, tasks }: Scenario): string[] {
  return [
    ...OF_THE_RUN,
    ...tasks.flatMap(({ name }) => OF_A_TASK.map((ending) => name + ending)),
    ...devices.flatMap(({ name }) => ['busy_pct', 'flushes', 'seeks'].map((figure) => `${name}.${figure}`)),
    ...MEMBERS.function.map((name) => `profile.${name}_pct`),
    ...['', ...MEMBERS.function.map((site) => `${site}.`)].flatMap((site) =>
      LOCK_FIGURES.map((figure) => `lru_list_lock.${site}${figure}`),
    ),
  ];
}

export function requireMetric(scenario: Scenario, name: string): void {
  const known = metricNames(scenario);
  // `disk#2` is the device of a task's second copy, and has the metrics of `disk`.
  if (known.includes(name.replace(/#\d+(?=\.)/, ''))) return;
  const longer = name.length > 2 ? known.find((other) => other.startsWith(name)) : undefined;
  const hint = longer ? ` Did you mean ${longer}?` : suggestion(name, known);
  throw new InputError(
    `There is no metric ${quote(name)}.${hint || ' Without --metric, a sweep prints all that its runs have.'}`,
  );
}
