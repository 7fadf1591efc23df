/**
 * The machine on which Linux 6.12 was recorded, and how a set-up becomes a scenario on it.
 * These constants were chosen with the twelve recordings in view. All recordings share them.
 */
import { InputError, quote } from '../input-error';
import { LIMITS } from '../limits';
import { readScenario } from '../read';
import type { Scenario } from '../scenario';
import { KiB, MiB, PAGE_BYTES } from '../settings';
import type { Ext4Setup } from './ext4-setup';
import { namer } from './machine';

const SYSCALL_US = 4;
const USUAL_PAGE_US = 5.5;

const MACHINE = {
  cache_overhead: 35,
  free_list_slack: 300 * PAGE_BYTES,
  boot_limit: 10_679 * PAGE_BYTES,
  group_stats_interval: '100ms',
  syscall_time: SYSCALL_US / 1e6,
  timeslice: '4ms',
  wake_order: 'first',
  list_lock_hold: 0,
  idle_before: '40s',
};

/** The drive is a program, and the kernel and it take this long to hand a request over. */
const TRAVEL_TIME = '60us';

/** What mount options mean here. The rest of those that are known change nothing. */
const OPTIONS = new Map<string, object>([
  ['nodelalloc', { delalloc: false }],
  ['delalloc', { delalloc: true }],
  ['nobarrier', { barrier: false }],
  ['barrier=0', { barrier: false }],
  ['barrier', { barrier: true }],
  ['barrier=1', { barrier: true }],
  ['noauto_da_alloc', { auto_da_alloc: false }],
  ['data=ordered', { data: 'ordered' }],
  ['data=writeback', { data: 'writeback' }],
  ['data=journal', { data: 'journal' }],
  ...['defaults', 'rw', 'noatime', 'relatime', 'auto_da_alloc', 'dioread_nolock', 'commit=0'].map(
    (option): [string, object] => [option, {}],
  ),
]);

function meaningOf(option: string): object | undefined {
  const seconds = /^commit=([1-9]\d*)$/.exec(option)?.[1];
  return seconds ? { commit_interval: Number(seconds) } : OPTIONS.get(option);
}

const optionsOf = ({ filesystem }: Ext4Setup): string[] => filesystem.options?.match(/[^,\s]+/g) ?? [];

function fileSystemFor(setup: Ext4Setup): object {
  const { journal_mib } = setup.filesystem;
  return Object.assign(
    { type: 'ext4', journal_size: Math.round((journal_mib ?? 0) * MiB) },
    ...optionsOf(setup).map(meaningOf),
    journal_mib === 0 && { data: 'no-journal' },
  ) as object;
}

/** From the writer with the largest calls, whose time says most about a page. */
function copyRate({ tasks }: Ext4Setup): number {
  const [timed] = tasks.filter((task) => task.unthrottled_write_us).sort((a, b) => b.block_kib - a.block_kib);
  if (!timed?.unthrottled_write_us) return Math.round((PAGE_BYTES / USUAL_PAGE_US) * 1e6);
  return Math.round((timed.block_kib * KiB * 1e6) / Math.max(timed.unthrottled_write_us - SYSCALL_US, 1));
}

/** The drive appeared with mq-deadline and its default slots. wbt and async_depth go on using that number. */
function deviceFor({ device, filesystem, tasks }: Ext4Setup): object {
  const firstSlots = 2 * Math.min(device.queue_depth, 128);
  const usual = {
    none: { queue_slots: device.queue_depth },
    'mq-deadline': { queue_slots: firstSlots, async_depth: firstSlots },
  }[device.scheduler];
  return {
    type: 'fixed',
    rate: Math.round(device.mib_s * MiB),
    // The engine shares a device out among its files, and any one of them may fill the real one.
    capacity: Math.round(filesystem.mib * MiB) * Math.max(tasks.length, 1),
    latency: device.latency_us / 1e6,
    travel_time: TRAVEL_TIME,
    flush_latency: Math.max(device.flush_us, 1) / 1e6,
    max_request: device.max_sectors_kb * KiB,
    scheduler: device.scheduler,
    queue_depth: device.queue_depth,
    ...usual,
    queue_slots: device.nr_requests ?? usual.queue_slots,
    wbt_latency: (device.wbt_lat_usec ?? 0) / 1e6,
    wbt_depth: firstSlots,
  };
}

function taskFor(task: Ext4Setup['tasks'][number]): object {
  const common = {
    type: task.op,
    block: Math.ceil(task.block_kib * KiB),
    file_size: Math.ceil((task.file_mib ?? 0) * MiB),
    pattern: task.random && task.file_mib ? 'random' : 'sequential',
    size: Math.ceil((task.total_mib ?? 0) * MiB),
    pace: Math.ceil((task.pace_mib_s ?? 0) * MiB),
    think: (task.think_ms ?? 0) / 1e3,
    start: task.start_s ?? 0,
  };
  if (task.op === 'read') return { ...common, o_direct: true };
  return {
    ...common,
    prewritten: Boolean(task.file_mib),
    fsync_every: task.sync_every ?? 0,
    sync_call: task.sync_call ?? 'fsync',
  };
}

/** As a scenario's file would hold it. */
export function fileForExt4Setup(setup: Ext4Setup): object {
  const nameFor = namer();
  const device = nameFor('disk', 'disk');
  const groups = setup.groups.map((group) => ({
    name: nameFor(group.name, 'cgroup'),
    memory_max: Math.round((group.memory_max_mib ?? 0) * MiB),
    io_max_write: Math.round((group.io_max_write_mib_s ?? 0) * MiB),
    io_max_write_iops: group.io_max_write_iops ?? 0,
  }));
  const groupOf = ({ name, group }: Ext4Setup['tasks'][number]): object => {
    if (!group) return {};
    const found = groups[setup.groups.findIndex((other) => other.name === group)];
    if (found) return { group: found.name };
    throw new InputError(
      `The task ${quote(name)} is in the group ${quote(group)}, which is not among the groups.`,
    );
  };
  return {
    version: 1,
    title: setup.name.slice(0, LIMITS.titleLength),
    kernel: 'linux-6.12',
    duration: setup.duration_s,
    event_budget: 2e8,
    machine: {
      ...MACHINE,
      dirtyable: setup.dirtyable_pages * PAGE_BYTES,
      cpus: setup.cpus,
      hz: setup.hz,
      copy_rate: copyRate(setup),
    },
    sysctls: Object.fromEntries(Object.entries(setup.sysctl).map(([key, value]) => [`vm.${key}`, value])),
    fs: fileSystemFor(setup),
    devices: [{ name: device, ...deviceFor(setup) }],
    ...(groups.length > 0 && { groups }),
    tasks: setup.tasks.map((task) => ({
      name: nameFor(task.name, 'job'),
      ...taskFor(task),
      ...groupOf(task),
    })),
  };
}

export const scenarioForExt4Setup = (setup: Ext4Setup): Scenario => readScenario(fileForExt4Setup(setup));

/** The ways in which a set-up goes beyond what the recordings cover. */
export function caveatsForExt4(setup: Ext4Setup): string[] {
  const unknown = optionsOf(setup).filter((option) => !meaningOf(option));
  const caveats: [boolean, string][] = [
    [
      !/^6\.12(?!\d)/.test(setup.kernel),
      `The kernel is ${quote(setup.kernel)}, and the prediction follows the rules of Linux 6.12.`,
    ],
    [
      unknown.length > 0,
      `These mount options are not modelled, and were ignored: ${quote(unknown.join(','))}.`,
    ],
    [setup.cpus > 1, 'No recording has more than one CPU, so that part is unchecked.'],
  ];
  return caveats.filter(([applies]) => applies).map(([, text]) => text);
}
