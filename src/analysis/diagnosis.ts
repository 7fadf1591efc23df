/** What a whole run comes to: where each task's time went, its longest stall, and the settings that bear on that. */
import type { Member, Report, Row } from '../engine/abi';
import { findSlot } from '../scenario/names';
import type { Scenario } from '../scenario/scenario';
import { sum } from '../scenario/parts/measures';

type Rule = Member<'rule'>;

export interface Cause {
  /** It follows "time spent". */
  readonly label: string;
  readonly kind: 'cpu' | 'own' | 'held' | 'io';
  readonly rules: readonly Rule[];
  /** `DEVICE.`, `GROUP.` and `TASK.` stand for the task's own. Those that a scenario lacks are left out. */
  readonly settings: readonly string[];
}

const BACKLOG = ['policy', 'vm.dirty_bytes', 'vfs.hidirtybuffers', 'vm.bdflush.nfract'];
const RUNNING: Cause = { label: 'on a CPU', kind: 'cpu', rules: [], settings: [] };
const RUNNABLE: Cause = {
  label: 'in line for a CPU',
  kind: 'held',
  rules: [],
  settings: ['machine.cpus', 'TASK.priority'],
};
const CAUSES: readonly Cause[] = [
  { label: 'resting', kind: 'own', rules: ['think', 'pace', 'feed'], settings: [] },
  {
    label: 'throttled',
    kind: 'held',
    rules: [
      'over_freerun',
      'over_limit',
      'over_share',
      'over_task_limit',
      'completions',
      'over_high',
      'policy_pause',
    ],
    settings: [...BACKLOG, 'DEVICE.max_ratio', 'TASK.pace', 'DEVICE.rate'],
  },
  {
    label: 'throttled by its group’s thresholds',
    kind: 'held',
    rules: ['over_group_freerun', 'over_group_limit'],
    settings: ['GROUP.memory_max', 'machine.group_stats_interval', 'TASK.pace', 'DEVICE.rate'],
  },
  {
    label: 'waiting for memory in its group',
    kind: 'held',
    rules: ['group_full'],
    settings: ['GROUP.memory_max', 'machine.group_stats_interval', 'TASK.memory', 'DEVICE.rate'],
  },
  {
    label: 'short of memory',
    kind: 'held',
    rules: ['memory_full', 'no_buffers', 'direct_reclaim'],
    settings: [...BACKLOG, 'machine.dirtyable', 'TASK.memory'],
  },
  {
    label: 'waiting for a lock or a buffer',
    kind: 'held',
    rules: ['lock_held', 'inode_sync'],
    settings: ['fix', 'TASK.count', 'fs.iosize_max', 'vfs.dirtybufthresh', 'machine.list_lock_hold'],
  },
  {
    label: 'waiting for a slot in the queue',
    kind: 'io',
    rules: ['queue_full', 'queued_sectors'],
    settings: [...BACKLOG, 'TASK.fsync_every', 'DEVICE.rate'],
  },
  {
    label: 'held back by wbt',
    kind: 'io',
    rules: ['wbt'],
    settings: ['DEVICE.wbt_latency', 'DEVICE.queue_depth', 'DEVICE.rate'],
  },
  {
    label: 'held back by io.max',
    kind: 'io',
    rules: ['io_max'],
    settings: ['GROUP.io_max_write', 'TASK.group'],
  },
  {
    label: 'waiting for its writes',
    kind: 'io',
    rules: ['page_writeback', 'buffers_locked', 'sync_job'],
    settings: [...BACKLOG, 'DEVICE.queue_slots', 'DEVICE.scheduler', 'DEVICE.rate'],
  },
  {
    label: 'waiting for reads',
    kind: 'io',
    rules: ['page_read'],
    settings: ['DEVICE.scheduler', 'DEVICE.queue_slots', 'DEVICE.read_ahead'],
  },
  {
    label: 'waiting for direct I/O',
    kind: 'io',
    rules: ['direct_io', 'trim'],
    settings: ['TASK.block', 'DEVICE.rate'],
  },
  {
    label: 'waiting for a flush of the drive’s cache',
    kind: 'io',
    rules: ['cache_flush'],
    settings: ['DEVICE.cache_mode', 'DEVICE.cache', 'TASK.fsync_every'],
  },
  {
    label: 'waiting for the journal',
    kind: 'io',
    rules: [
      'journal_commit',
      'journal_write',
      'shadow_buffer',
      'transaction_locked',
      'transaction_full',
      'open_handle',
      'log_space',
      'checkpoint',
      'ordered_data',
      'buffer_locked',
    ],
    settings: ['fs.journal', 'TASK.sync_call', 'fs.commit_interval', 'vm.dirty_bytes'],
  },
];
const OTHER: Cause = { label: 'waiting for a device', kind: 'io', rules: [], settings: ['DEVICE.rate'] };

export const causeOf = ({ state, rule }: Pick<Row<'report_time'>, 'state' | 'rule'>): Cause =>
  state === 'running'
    ? RUNNING
    : state === 'runnable'
      ? RUNNABLE
      : (CAUSES.find(({ rules }) => rules.includes(rule)) ?? OTHER);

export interface TaskDiagnosis {
  readonly task: number;
  readonly name: string;
  /** The largest first. They add up to 1. */
  readonly shares: readonly { readonly cause: Cause; readonly share: number }[];
  readonly calls: readonly Row<'report_call'>[];
}

export interface Stall {
  readonly name: string;
  readonly thread: number;
  readonly call: Member<'call'>;
  readonly sinceNs: number;
  readonly lengthNs: number;
  /** False if the run ended first. */
  readonly returned: boolean;
  /** What its task waited for most in such calls. */
  readonly cause: Cause;
  /** What kept its device busy, if that was mostly something else. */
  readonly culprit?: string;
  readonly settings: readonly string[];
}

/** A call is a stall from this length on, if its task waits at all. */
export const STALL_NS = 5e7;

export const NOT_MODELLED = 'swap, memory.high and most of the file system’s own locks';

function bearingOn(scenario: Scenario, report: Report, task: number, cause: Cause): string[] {
  const [name, deviceName] = [scenario.tasks[task]?.name ?? '', scenario.tasks[task]?.device];
  const index = scenario.devices.findIndex((other) => other.name === deviceName);
  const device = scenario.devices[index];
  const cleaning = (report.report_device[index]?.copied_pages ?? 0) > 0;
  const ofDevice =
    cause.kind === 'io'
      ? [...(cleaning ? ['spare', 'full', 'pages_per_block'] : []), ...(device?.iops ? ['iops'] : [])]
      : [];
  return [...ofDevice.map((key) => `DEVICE.${key}`), ...cause.settings]
    .map((setting) =>
      setting
        .replace(/^DEVICE/, String(deviceName))
        .replace(/^TASK/, name)
        .replace(/^GROUP(?=\.)/, String(scenario.tasks[task]?.group)),
    )
    .filter((setting) => findSlot(scenario, setting))
    .slice(0, 4);
}

function culpritFor(scenario: Scenario, report: Report, task: number): string | undefined {
  const device = scenario.tasks[task]?.device;
  const { cleaning_ns = 0, busy_ns = 0 } =
    report.report_device[scenario.devices.findIndex(({ name }) => name === device)] ?? {};
  if (cleaning_ns > 0.2 * busy_ns)
    return `${String(device)} spends ${Math.round((100 * cleaning_ns) / Math.max(busy_ns, cleaning_ns))}% of its working time on cleaning and erasing flash`;
  const moved = scenario.tasks.map(() => 0);
  for (const row of report.report_thread)
    if (scenario.tasks[row.task]?.device === device)
      moved[row.task] = (moved[row.task] ?? 0) + row.moved_bytes;
  const most = moved.indexOf(Math.max(...moved));
  return (moved[most] ?? 0) > 10 * (moved[task] ?? 0)
    ? `it shares ${String(device)} with ${scenario.tasks[most]?.name ?? ''}, which moves far more`
    : undefined;
}

function sharesIn(rows: readonly Row<'report_time'>[]): TaskDiagnosis['shares'] {
  return [...new Set(rows.map(causeOf))]
    .map((cause) => ({
      cause,
      share: sum(rows, (row) => (causeOf(row) === cause ? row.ns : 0)) / sum(rows, (row) => row.ns),
    }))
    .sort((a, b) => b.share - a.share);
}

function longestStall(scenario: Scenario, report: Report, { task, name, calls }: TaskDiagnosis): Stall[] {
  const candidates = [
    ...calls.map((row) => ({
      thread: row.max_thread,
      call: row.call,
      sinceNs: row.max_since_ns,
      lengthNs: row.max_ns,
      returned: true,
    })),
    ...report.report_thread
      .filter((row) => row.task === task && row.call !== 'none')
      .map(({ thread, call, call_since_ns }) => ({
        thread,
        call,
        sinceNs: call_since_ns,
        lengthNs: report.run.now_ns - call_since_ns,
        returned: false,
      })),
  ];
  const [longest] = candidates.sort((a, b) => b.lengthNs - a.lengthNs);
  const syncing = Number(longest?.call !== 'write' && longest?.call !== 'read');
  const waits = sharesIn(report.report_time.filter((row) => row.task === task && row.syncing === syncing))
    .map(({ cause }) => cause)
    .filter(({ kind }) => kind === 'held' || kind === 'io');
  // Only write() is throttled. It waits for reads only if it changes part of a page.
  const fits = ({ rules }: Cause): boolean =>
    (!(rules.includes('over_limit') || rules.includes('over_group_limit')) || longest?.call === 'write') &&
    (rules.includes('page_read') === (longest?.call === 'read') ||
      (longest?.call === 'write' && scenario.tasks[task]?.type === 'write'));
  const cause = waits.find(fits) ?? waits[0];
  return longest && cause && longest.lengthNs >= STALL_NS
    ? [
        {
          ...longest,
          name,
          cause,
          culprit: culpritFor(scenario, report, task),
          settings: bearingOn(scenario, report, task, cause),
        },
      ]
    : [];
}

const TASKS_MAX = 32;

/** Of the first tasks that ran. The stalls are each one's longest, the longest first. */
export function diagnose(scenario: Scenario, report: Report): { tasks: TaskDiagnosis[]; stalls: Stall[] } {
  const tasks = [...new Set(report.report_time.map(({ task }) => task))]
    .slice(0, TASKS_MAX)
    .map((task): TaskDiagnosis => {
      const rows = report.report_time.filter((row) => row.task === task);

      return {
        task,
        name: scenario.tasks[task]?.name ?? '',
        shares: sharesIn(rows),
        calls: report.report_call.filter((row) => row.task === task),
      };
    });
  return {
    tasks,
    stalls: tasks
      .flatMap((task) => longestStall(scenario, report, task))
      .sort((a, b) => b.lengthNs - a.lengthNs),
  };
}
