/** The cures that are tried. Each says what it changes; only a run says whether that helps. */
import { withPart } from '../../scenario/build';
import { applyChanges } from '../../scenario/changes';
import { attempt } from '../../scenario/edit';
import { formatBytes, formatRate, formatSeconds } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { findSlot } from '../../scenario/names';
import { kernelOf } from '../../scenario/parts';
import { sameScenario, type Part, type Scenario, type Values } from '../../scenario/scenario';
import { KiB, MiB, PAGE_BYTES } from '../../scenario/settings';
import { groupOf } from '../../scenario/groups';
import { speedOf, usualSlots } from './drives';
import { isAtLeast, isRemote, type Host } from './host';
import { isScheduled, taskNamed, type Patient } from './patient';
import { blockOf, deviceOf } from './roles';
import { inWholeMiB, limitOf } from './workloads';

export type Side = 'sysctl' | 'queue' | 'wbt' | 'cgroup' | 'program' | 'file system' | 'hardware';

interface Case {
  readonly scenario: Scenario;
  readonly host: Host;
  readonly victim: Part;
  readonly bulk: Part;
  /** The bulk writer's, and the most that it writes in a second. */
  readonly device: Part;
  readonly speed: number;
  readonly limit: number;
}

interface Proposal {
  readonly title: string;
  readonly set: Values;
  /** What the changes apply to, if it needs another device or group. */
  readonly base?: Scenario;
}

interface Cure {
  readonly id: string;
  readonly side: Side;
  /** It is often advised, so it is worth showing when it does nothing. */
  readonly popular?: true;
  /** What it costs besides what the run shows. */
  readonly price: string;
  /** Nothing, if it has no meaning here. */
  readonly propose: (given: Case) => Proposal | false;
  /** Why this host could not do it. */
  readonly obstacle?: (host: Host) => string | false;
}

export interface Candidate extends Pick<Cure, 'id' | 'side' | 'popular' | 'price'> {
  readonly title: string;
  readonly scenario: Scenario;
}

/** Linux's BLKDEV_MIN_RQ and MAX_SCHED_RQ. */
const SLOTS = { least: 4, most: 2048 };
/** The share of the device that a capped bulk writer is left. */
const CAPPED = 0.7;

const of = (owner: { name: string }, values: Values): Values =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [`${owner.name}.${key}`, value]));

const onZfs = ({ mount }: Host): string | false => mount?.type === 'zfs' && 'It does not govern ZFS.';
const onNfs = ({ mount }: Host): string | false => isRemote(mount) && 'It does not govern NFS.';
const withoutCgroups = (host: Host): string | false =>
  onZfs(host) ||
  onNfs(host) ||
  (host.cgroupVersion === 1 && 'This host has cgroup v1, which does not govern writeback.');
const withoutWbt = ({ hasWbt }: Host): string | false => !hasWbt && 'This kernel was built without wbt.';

function limitTo({ speed, limit }: Case, seconds: number): Proposal | false {
  const bytes = 2 * inWholeMiB((speed * seconds) / 2);
  return (
    bytes < 0.8 * limit && {
      title: `Lower the dirty limit to ${formatBytes(bytes)}`,
      set: { 'vm.dirty_bytes': bytes, 'vm.dirty_background_bytes': bytes / 2 },
    }
  );
}

const backgroundOf = ({ sysctls, machine }: Scenario): number =>
  Number(sysctls['vm.dirty_background_bytes']) ||
  (Number(machine.dirtyable) * Number(sysctls['vm.dirty_background_ratio'])) / 100;

/** Writing to nr_requests leaves mq-deadline's share for writes at the number before. */
const slotsTo = (device: Part, slots: number): Values =>
  of(device, {
    queue_slots: slots,
    ...('async_depth' in device && { async_depth: Number(device.queue_slots) }),
  });

function otherScheduler({ device, host }: Case): Proposal | false {
  const scheduled = !isScheduled(device);
  const scheduler = scheduled ? 'mq-deadline' : 'none';
  return (
    (host.schedulers?.includes(scheduler) ?? true) && {
      title: `Change the scheduler to ${scheduler}`,
      set: of(device, { scheduler, queue_slots: Math.min(usualSlots(scheduled, host.tags), 4096) }),
    }
  );
}

/** The bulk writer in a group of its own, which keeps the limits that it had. */
function confined({ scenario, bulk }: Case, title: string, limits: Record<string, number>): Proposal | false {
  if (!kernelOf(scenario).has('cgroups')) return false;
  const group = groupOf(scenario, bulk);
  if (Object.entries(limits).some(([key, limit]) => group?.[key] && Number(group[key]) <= limit))
    return false;
  if (group && scenario.tasks.every((task) => task === bulk || task.group !== group.name))
    return { title, set: of(group, limits) };
  const base = withPart(scenario, 'groups', { ...group, name: `${bulk.name.slice(0, 24)}-cgroup` });
  const own = base.groups?.at(-1) as Part;
  return { title, base, set: { ...of(bulk, { group: own.name }), ...of(own, limits) } };
}

const cappedRate = ({ speed }: Case): number =>
  speed < 4 * MiB ? Math.ceil((CAPPED * speed) / KiB) * KiB : inWholeMiB(CAPPED * speed);
const smallMemory = ({ speed, bulk }: Case): number =>
  Math.max(2 ** Math.round(Math.log2(speed)), 64 * MiB) + Number(bulk.memory ?? 0) * Number(bulk.count);

function paced(given: Case): Values | false {
  const pace = Math.ceil(cappedRate(given) / Number(given.bulk.count));
  return !(given.bulk.pace && Number(given.bulk.pace) <= pace) && of(given.bulk, { pace });
}

/** About a twentieth of a second of the device's work between syncs. */
function syncing({ bulk, speed }: Case): { every: string; set: Values } | false {
  const calls = Math.max(Math.round(2 ** Math.round(Math.log2(speed / 20)) / blockOf(bulk)), 1);
  return (
    !bulk.o_sync &&
    !bulk.o_direct &&
    !(bulk.fsync_every && Number(bulk.fsync_every) <= calls) && {
      every: formatBytes(calls * blockOf(bulk)),
      set: of(bulk, { fsync_every: calls, sync_call: 'fdatasync' }),
    }
  );
}

/** Four times a limit that the victim's group has, as far as the machine and the cgroups above it leave room. */
function loosened(
  { scenario, victim, host }: Case,
  key: string,
  most: number,
  title: (limit: number) => string,
): Proposal | false {
  const group = groupOf(scenario, victim);
  const now = Number(group?.[key] ?? 0);
  const limit = Math.min(4 * now, most, Number(host.cgroups.victim?.above[key]) || Infinity);
  return group !== undefined && limit > now && { title: title(limit), set: of(group, { [key]: limit }) };
}

const MACHINE_WIDE = 'It holds for the whole machine, so every burst of writes is slowed sooner.';

const CURES: readonly Cure[] = [
  {
    id: 'lower-limit',
    side: 'sysctl',
    popular: true,
    price: MACHINE_WIDE,
    obstacle: onZfs,
    propose: (given) => limitTo(given, 2),
  },
  {
    id: 'tiny-limit',
    side: 'sysctl',
    price: MACHINE_WIDE,
    obstacle: onZfs,
    propose: (given) => limitTo(given, 0.1),
  },
  {
    id: 'lower-ratios',
    side: 'sysctl',
    popular: true,
    price: MACHINE_WIDE,
    obstacle: onZfs,
    propose: ({ scenario }) =>
      Number(scenario.sysctls['vm.dirty_ratio']) > 10 && {
        title: 'Lower the dirty ratios to 10% and 5%',
        set: { 'vm.dirty_ratio': 10, 'vm.dirty_background_ratio': 5 },
      },
  },
  {
    id: 'higher-limit',
    side: 'sysctl',
    price: 'A crash loses more, and a sync takes longer.',
    obstacle: onZfs,
    propose: ({ scenario, limit }) =>
      limit < 0.5 * Number(scenario.machine.dirtyable) && {
        title: 'Raise the dirty limit to 60% of memory',
        set: { 'vm.dirty_ratio': 60 },
      },
  },
  {
    id: 'write-sooner',
    side: 'sysctl',
    popular: true,
    price: 'Data that is soon rewritten or deleted reaches the device more often.',
    obstacle: onZfs,
    propose: ({ scenario, speed }) => {
      const bytes = inWholeMiB(speed / 10);
      return (
        bytes < backgroundOf(scenario) / 2 && {
          title: `Start background writing at ${formatBytes(bytes)}`,
          set: { 'vm.dirty_background_bytes': bytes },
        }
      );
    },
  },
  {
    id: 'expire-sooner',
    side: 'sysctl',
    price: 'An idle disk is woken more often.',
    obstacle: onZfs,
    propose: ({ scenario }) =>
      Number(scenario.sysctls['vm.dirty_expire_centisecs']) > 500 && {
        title: 'Let dirty data expire after 5 s',
        set: { 'vm.dirty_expire_centisecs': 500, 'vm.dirty_writeback_centisecs': 100 },
      },
  },
  {
    id: 'device-share',
    side: 'sysctl',
    price: 'Every burst of writes to this device is slowed sooner.',
    obstacle: (host) =>
      onZfs(host) ||
      onNfs(host) ||
      (host.mount?.type === 'btrfs' && 'btrfs counts unsaved data by file system, and not by disk.') ||
      (!isAtLeast(host.release, 6, 2) && 'strict_limit needs Linux 6.2.'),
    propose: ({ device }) =>
      Number(device.max_ratio) > 1 && {
        title: 'Hold this device to 1% of the dirty limit',
        set: of(device, { max_ratio: 1, strictlimit: true }),
      },
  },
  {
    id: 'scheduler',
    side: 'queue',
    popular: true,
    price: 'It changes the order of all I/O to this device.',
    propose: otherScheduler,
  },
  {
    id: 'short-queue',
    side: 'queue',
    price: 'A real drive sorts or overlaps what it holds, so random I/O gets slower than this run shows.',
    propose: ({ device }) =>
      Number(device.queue_slots) > 2 * SLOTS.least && {
        title: `Shorten the queue to ${SLOTS.least} requests`,
        set: slotsTo(device, SLOTS.least),
      },
  },
  {
    id: 'long-queue',
    side: 'queue',
    price: 'More can be ahead of an urgent request.',
    propose: ({ device, host }) => {
      const slots = Math.min(
        Math.max(4 * Number(device.queue_slots), SLOTS.least),
        isScheduled(device) ? SLOTS.most : host.tags,
      );
      return (
        slots > Number(device.queue_slots) && {
          title: `Lengthen the queue to ${slots} requests`,
          set: slotsTo(device, slots),
        }
      );
    },
  },
  {
    id: 'small-requests',
    side: 'queue',
    price: 'It takes more requests, and so more CPU time, to move the same data.',
    propose: ({ device }) => {
      const bytes = 2 ** Math.floor(Math.log2(Number(device.max_request) / 4));
      return (
        bytes >= 32 * KiB && {
          title: `Cut requests to ${formatBytes(bytes)}`,
          set: of(device, { max_request: bytes }),
        }
      );
    },
  },
  {
    id: 'shallow-drive',
    side: 'queue',
    price: 'A real drive sorts what it holds, so random I/O gets slower than this run shows.',
    propose: ({ device, host }) =>
      host.hasDepthFile &&
      isScheduled(device) &&
      Number(device.queue_depth) > 4 && {
        title: 'Let the drive hold only 2 requests',
        set: of(device, { queue_depth: 2 }),
      },
  },
  {
    id: 'wbt',
    side: 'wbt',
    price: 'Writes get slower whenever reads are slow.',
    obstacle: withoutWbt,
    propose: ({ device }) => {
      const [now, usual] = [Number(device.wbt_latency), 'rpm' in device ? 0.075 : 0.002];
      const target = now ? Math.max(Math.round((now / 5) * 1e4), 1) / 1e4 : usual;
      return {
        title: `${now ? 'Tighten wbt to' : 'Turn on wbt, aiming at'} ${formatSeconds(target)}`,
        set: of(device, { wbt_latency: target }),
      };
    },
  },
  {
    id: 'no-wbt',
    side: 'wbt',
    popular: true,
    price: 'Writeback may fill the whole queue, ahead of reads.',
    propose: ({ device }) => ({ title: 'Turn off wbt', set: of(device, { wbt_latency: 0 }) }),
  },
  {
    id: 'io-max',
    side: 'cgroup',
    price: 'The cap holds even when the device is idle.',
    obstacle: withoutCgroups,
    propose: (given) =>
      confined(given, `Cap ${given.bulk.name} at ${formatRate(cappedRate(given))} with io.max`, {
        io_max_write: cappedRate(given),
      }),
  },
  {
    id: 'memory-max',
    side: 'cgroup',
    popular: true,
    price: 'The program’s own memory counts too. Add that, or the kernel will kill it.',
    obstacle: withoutCgroups,
    propose: (given) =>
      confined(given, `Limit ${given.bulk.name} to ${formatBytes(smallMemory(given))} with memory.max`, {
        memory_max: smallMemory(given),
      }),
  },
  {
    id: 'own-cgroup',
    side: 'cgroup',
    price: 'The two together may then use twice as much.',
    obstacle: withoutCgroups,
    propose: (given) =>
      given.victim !== given.bulk &&
      groupOf(given.scenario, given.bulk) !== undefined &&
      given.victim.group === given.bulk.group &&
      confined(given, `Move ${given.bulk.name} out of ${given.victim.name}’s cgroup`, {}),
  },
  {
    id: 'more-memory',
    side: 'cgroup',
    price: 'It may take that memory from its neighbours, and a crash loses more.',
    obstacle: withoutCgroups,
    propose: (given) =>
      loosened(
        given,
        'memory_max',
        Math.floor(Number(given.scenario.machine.dirtyable) / MiB) * MiB,
        (limit) => `Raise ${given.victim.name}’s memory.max to ${formatBytes(limit)}`,
      ),
  },
  {
    id: 'more-io',
    side: 'cgroup',
    price: 'It may take that much of the device from its neighbours.',
    obstacle: withoutCgroups,
    propose: (given) =>
      loosened(
        given,
        'io_max_write',
        Infinity,
        (limit) => `Raise ${given.victim.name}’s io.max to ${formatRate(limit)}`,
      ),
  },
  {
    id: 'pace',
    side: 'program',
    popular: true,
    price: 'It takes longer even when the device is idle.',
    propose: (given) => {
      const set = paced(given);
      return set && { title: `Pace ${given.bulk.name} at ${formatRate(cappedRate(given))}`, set };
    },
  },
  {
    id: 'sync-as-it-goes',
    side: 'program',
    price: 'The program waits for the device at each sync.',
    propose: (given) => {
      const sync = syncing(given);
      return sync && { title: `Have ${given.bulk.name} sync every ${sync.every}`, set: sync.set };
    },
  },
  {
    id: 'direct',
    side: 'program',
    price: 'The program waits for the device at each write, and what it writes is not cached.',
    obstacle: ({ mount }) => mount?.type === 'zfs' && 'OpenZFS ignores O_DIRECT before version 2.3.',
    propose: ({ bulk }) => {
      const block =
        bulk.pattern === 'sequential' && 'block' in bulk ? Math.max(blockOf(bulk), MiB) : blockOf(bulk);
      // O_DIRECT takes only whole blocks.
      return (
        block % PAGE_BYTES === 0 &&
        !bulk.o_direct &&
        bulk.type !== 'read' && {
          title: `Have ${bulk.name} write with O_DIRECT`,
          set: of(bulk, { o_direct: true, ...('block' in bulk && { block }) }),
        }
      );
    },
  },
  {
    id: 'ionice',
    side: 'program',
    popular: true,
    price: 'On a busy device it may hardly get a turn.',
    propose: ({ bulk, device }) =>
      isScheduled(device) && {
        title: `Run ${bulk.name} under ionice`,
        set: of(bulk, { io_priority: 'idle' }),
      },
  },
  {
    id: 'preallocate',
    side: 'program',
    price: 'Only the database can do it. PostgreSQL and InnoDB do already.',
    propose: ({ victim, bulk }) =>
      victim !== bulk &&
      Boolean(victim.fsync_every) && {
        title: `Preallocate ${victim.name}’s log`,
        set: of(victim, {
          prewritten: true,
          sync_call: 'fdatasync',
          file_size: Number(victim.file_size) || 64 * MiB,
        }),
      },
  },
  {
    id: 'data-writeback',
    side: 'file system',
    price: 'After a crash, a file may hold another file’s old data.',
    propose: ({ scenario, host }) =>
      scenario.fs.data === 'ordered' &&
      (host.mount?.type ?? 'ext4') === 'ext4' && {
        title: 'Mount with data=writeback',
        set: { 'fs.data': 'writeback' },
      },
  },
  {
    id: 'other-device',
    side: 'hardware',
    price: 'It takes a second device, with a file system of its own.',
    propose: ({ scenario, victim, bulk, device }) => {
      if (victim === bulk || victim.device !== bulk.device) return false;
      const base = withPart(scenario, 'devices', { ...device, name: 'second' });
      return {
        title: `Send ${bulk.name} to another device`,
        base,
        set: of(bulk, { device: base.devices.at(-1)?.name ?? '' }),
      };
    },
  },
  {
    id: 'faster-device',
    side: 'hardware',
    popular: true,
    price: 'It costs money.',
    propose: ({ device }) => {
      const key = device.rate_cap ? 'rate_cap' : 'rate';
      return {
        title: device.rate_cap ? 'Pay for twice the throughput' : 'Get a device that is twice as fast',
        set: of(device, { [key]: 2 * Number(device[key]) }),
      };
    },
  },
  {
    id: 'more-iops',
    side: 'hardware',
    popular: true,
    price: 'It costs money.',
    propose: ({ device }) => ({
      title: 'Pay for twice the IOPS',
      set: of(device, { iops: 2 * Number(device.iops) }),
    }),
  },
];

/** Undefined if the scenario lacks a setting, refuses a value or stays the same. */
function applied(scenario: Scenario, { base = scenario, set }: Proposal): Scenario | undefined {
  if (!Object.keys(set).every((name) => findSlot(base, name))) return undefined;
  const changes = Object.entries(set).map(([name, value]) => ({ name, value: String(value) }));
  const cured = attempt(() => applyChanges(base, changes));
  return cured instanceof InputError || sameScenario(cured, scenario) ? undefined : cured;
}

export function candidatesFor({ scenario, roles, host }: Pick<Patient, 'scenario' | 'roles' | 'host'>): {
  candidates: Candidate[];
  untried: { title: string; reason: string }[];
} {
  const [victim, bulk] = [taskNamed(scenario, roles.victim), taskNamed(scenario, roles.bulk)];
  const device = deviceOf(scenario, bulk);
  const given = { scenario, host, victim, bulk, device, speed: speedOf(device), limit: limitOf(scenario) };
  // The older kernels and FreeBSD lack the files that tune a queue, ionice and an O_DIRECT that bypasses the cache.
  const cures = CURES.filter(
    ({ id, side }) =>
      (side !== 'queue' && !['direct', 'ionice'].includes(id)) || kernelOf(scenario).has('dirty-sysctls'),
  );
  const result: ReturnType<typeof candidatesFor> = { candidates: [], untried: [] };
  for (const { propose, obstacle, ...cure } of cures) {
    const proposal = attempt(() => propose(given));
    if (!proposal || proposal instanceof InputError) continue;
    const cured = applied(scenario, proposal);
    const reason = (['queue', 'wbt'].includes(cure.side) && onNfs(host)) || obstacle?.(host);
    if (cured && reason) result.untried.push({ title: proposal.title, reason });
    else if (cured) result.candidates.push({ ...cure, title: proposal.title, scenario: cured });
  }
  return result;
}
