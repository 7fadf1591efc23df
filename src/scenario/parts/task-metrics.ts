/** The metrics of each task, and of its calls. */
import { MiB } from '../settings/types';
import type { Part } from '../setup';
import { measures, sum, type Outcome, type Totals } from './measures';

interface Copies {
  readonly TASK: string;
  readonly task: Part;
  readonly threads: Totals['report_thread'];
  /** When the last of them finished, or else the run ended. */
  readonly goneNs: (threads: Totals['report_thread']) => number;
}

export function eachTask({ setup, report }: Outcome): Copies[] {
  const goneNs: Copies['goneNs'] = (threads) =>
    Math.max(...threads.map(({ finished_ns }) => (finished_ns < 0 ? report.run.now_ns : finished_ns)));
  let first = 0;
  return setup.tasks.map((task) => ({
    TASK: task.name,
    task,
    threads: report.report_thread.slice(first, (first += Number(task.count))),
    goneNs,
  }));
}

/** All copies together, from the first start to the last finish. */
function speedOf({ threads, goneNs }: Copies): number | false {
  const started = threads.filter((thread) => thread.started_ns >= 0);
  const spanNs = goneNs(started) - Math.min(...started.map((thread) => thread.started_ns));
  return spanNs > 0 && (sum(started, (thread) => thread.moved_bytes) / MiB / spanNs) * 1e9;
}

/** From the signal until the last copy has gone, or the run has ended. */
function msToDie({ threads, goneNs }: Copies): number | false {
  const killedNs = threads[0]?.killed_ns ?? -1;
  return killedNs >= 0 && Math.max(goneNs(threads) - killedNs, 0) / 1e6;
}

function seekers(outcome: Outcome): Pick<Copies, 'threads' | 'goneNs'>[] {
  const tasks = eachTask(outcome).filter(({ task, threads }) => task.type === 'seek' && threads.length > 0);
  return tasks
    .slice(0, 1)
    .map(({ goneNs }) => ({ goneNs, threads: tasks.flatMap(({ threads }) => threads) }));
}

export const TASK_METRICS = [
  measures(eachTask, {
    'TASK.mib_s': (copies) => copies.task.type !== 'think' && speedOf(copies),
    'TASK.missed_bytes': ({ task, threads }) =>
      Boolean(task.feed) && sum(threads, (thread) => thread.missed_bytes),
    'TASK.kill_ms': msToDie,
  }),
  measures(
    ({ setup, report }) =>
      report.report_call.map((row) => ({ ...row, TASK: setup.tasks[row.task]?.name, CALL: row.call })),
    {
      'TASK.CALL_count': (row) => row.count,
      'TASK.CALL_p50_ms': (row) => row.p50_ns / 1e6,
      'TASK.CALL_p99_ms': (row) => row.p99_ns / 1e6,
      'TASK.CALL_max_ms': (row) => row.max_ns / 1e6,
    },
  ),
  // What `time` prints for a program that hops about a file.
  measures(seekers, {
    write_ops: ({ threads }) => sum(threads, (thread) => thread.write_requests),
    read_ops: ({ threads }) => sum(threads, (thread) => thread.read_requests),
    elapsed_time_s: ({ threads, goneNs }) =>
      Math.max(...threads.map((thread) => goneNs([thread]) - Math.max(thread.started_ns, 0))) / 1e9,
  }),
];
