/** Metrics under the names that the posts' tables use, for the scenarios in which they have a meaning. */
import type { Member, Report } from '../engine/abi';
import type { Scenario } from '../scenario/scenario';

export const sum = <T>(items: readonly T[], amount: (item: T) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

export type Entry = readonly [name: string, value: number | undefined];

export const counterIn = (report: Report, name: Member<'counter'>): number | undefined =>
  report.report_counter.find((row) => row.counter === name)?.value;

/** What `time` prints for a program that hops about a file. */
function seekerMetrics(scenario: Scenario, { run, report_thread }: Report): Entry[] {
  const seekers = report_thread.filter(({ task }) => scenario.tasks[task]?.type === 'seek');
  if (seekers.length === 0) return [];
  return [
    ['write_ops', sum(seekers, (thread) => thread.write_requests)],
    ['read_ops', sum(seekers, (thread) => thread.read_requests)],
    [
      'elapsed_time_s',
      Math.max(
        ...seekers.map(
          (thread) =>
            (thread.finished_ns < 0 ? run.now_ns : thread.finished_ns) - Math.max(thread.started_ns, 0),
        ),
      ) / 1e9,
    ],
  ];
}

/** Where the CPU's time went, and what the daemon and the driver counted. */
function profileMetrics(scenario: Scenario, report: Report): Entry[] {
  const { run, report_thread, report_daemon, report_device } = report;
  if (!report_daemon.some(({ role }) => role === 'bufdaemon' || role === 'driver')) return [];
  const counter = (name: Member<'counter'>): number | undefined => counterIn(report, name);
  // Interrupts stretch a thread's turns on the CPU, but are not its own time.
  const own = (ns: number): number => (ns / 1e9) * (1 - Number(scenario.machine.background_load) / 100);
  const daemonTime = (wanted: Member<'role'>, lessNs = 0): number | undefined => {
    const daemons = report_daemon.filter(({ role }) => role === wanted);
    return daemons.length > 0 ? own(sum(daemons, (daemon) => daemon.running_ns) - lessNs) : undefined;
  };
  const taskNs = scenario.tasks.map(() => 0);
  for (const { task, running_ns } of report_thread) taskNs[task] = (taskNs[task] ?? 0) + running_ns;
  const flash = scenario.devices.some(({ type }) => type === 'flash');
  return [
    ...scenario.tasks.map(({ name }, task): Entry => [`${name}_time_s`, own(taskNs[task] ?? 0)]),
    ['real_time_s', run.now_ns / 1e9],
    ['bufdaemon_time_s', daemonTime('bufdaemon')],
    [
      'disk_thread_time_s',
      daemonTime(
        'driver',
        sum(report_device, (device) => device.completion_ns),
      ),
    ],
    ['idle_time_s', (counter('idle_ns') ?? 0) / 1e9],
    ['qsleep_count', counter('qsleeps')],
    ['write_count', sum(report_device, (device) => device.writes)],
    ['write_size_bytes', sum(report_device, (device) => device.written_bytes)],
    ['dirtybufferflushes', counter('dirtybufferflushes')],
    ['altbufferflushes', counter('altbufferflushes')],
    ['flush_count', flash ? sum(report_device, (device) => device.flushes) : undefined],
    ['erase_count', sum(report_device, (device) => device.erases)],
    ['most_erases', flash ? Math.max(...report_device.map((device) => device.most_erases)) : undefined],
    ['context_switches', counter('context_switches')],
  ];
}

export function postMetrics(scenario: Scenario, report: Report): Entry[] {
  return [...profileMetrics(scenario, report), ...seekerMetrics(scenario, report)];
}
