/** The columns of Kraus's tables, shared by the parts whose daemon or driver competes with tasks for the CPU. */
import type { Declaration } from './declaration';
import { always, counterIn, measures, ofDevices, sum, type Outcome } from './measures';
import { eachTask } from './task-metrics';

/** Interrupts stretch a thread's turns on the CPU, but are not its own time. */
const ownSeconds = ({ setup }: Outcome, ns: number): number =>
  (ns / 1e9) * (1 - Number(setup.machine.background_load) / 100);

function daemonSeconds(outcome: Outcome, wanted: string, lessNs = 0): number | false {
  const daemons = outcome.report.report_daemon.filter(({ role }) => role === wanted);
  return daemons.length > 0 && ownSeconds(outcome, sum(daemons, (daemon) => daemon.running_ns) - lessNs);
}

export const cpuTimes = {
  name: 'cpu-times',
  metrics: [
    measures((outcome) => eachTask(outcome).map((copies) => ({ ...copies, outcome })), {
      TASK_time_s: ({ outcome, threads }) =>
        ownSeconds(
          outcome,
          sum(threads, (thread) => thread.running_ns),
        ),
    }),
    measures(always, {
      real_time_s: ({ report }) => report.run.now_ns / 1e9,
      bufdaemon_time_s: (outcome) => daemonSeconds(outcome, 'bufdaemon'),
      disk_thread_time_s: (outcome) =>
        daemonSeconds(outcome, 'driver', ofDevices(outcome.report, 'completion_ns')),
      idle_time_s: ({ report }) => (counterIn(report, 'idle_ns') ?? 0) / 1e9,
      qsleep_count: ({ report }) => counterIn(report, 'qsleeps'),
      write_count: ({ report }) => ofDevices(report, 'writes'),
      write_size_bytes: ({ report }) => ofDevices(report, 'written_bytes'),
      dirtybufferflushes: ({ report }) => counterIn(report, 'dirtybufferflushes'),
      altbufferflushes: ({ report }) => counterIn(report, 'altbufferflushes'),
      flush_count: ({ report, has }) => has('sector-cache') && ofDevices(report, 'flushes'),
      erase_count: ({ report }) => ofDevices(report, 'erases'),
      most_erases: ({ report, has }) =>
        has('sector-cache') && Math.max(...report.report_device.map((device) => device.most_erases)),
      context_switches: ({ report }) => counterIn(report, 'context_switches'),
    }),
  ],
} as const satisfies Declaration;
