/** The commands that turn one scenario into another on a real host, and those that undo them. They hold nothing else. */
import { formatRate } from '../../scenario/format';
import { groupOf } from '../../scenario/groups';
import type { Part, Scenario, Values } from '../../scenario/scenario';
import { findSetting, isNumeric, KiB, MiB } from '../../scenario/settings';
import { usualSlots } from './drives';
import type { Host } from './host';
import { isScheduled, taskNamed, type Patient } from './patient';
import { blockOf, deviceOf } from './roles';

/** One way to make a change. Of several, the first is the quickest to try. */
export interface Way {
  readonly label: string;
  readonly commands: readonly string[];
  readonly undo: readonly string[];
  readonly note?: string;
}

interface Change {
  readonly host: Host;
  readonly before: Scenario;
  readonly after: Scenario;
  readonly roles: Patient['roles'];
  /** The bulk writer and its device, before and after. */
  readonly bulk: readonly [Part, Part];
  readonly device: readonly [Part, Part];
  readonly pasted: (name: string) => boolean;
  /** Whether the value of any of these settings was our guess. */
  readonly guessed: (names: readonly string[]) => boolean;
}

const NOW = 'Now';
const KEPT = 'At every boot';
const SYSCTL_FILE = '/etc/sysctl.d/90-writeback.conf';
const UDEV_FILE = '/etc/udev/rules.d/90-writeback.rules';
const GUESSED = 'The undo goes back to values that we assumed. Paste the command’s output to get your own.';

const joined = (...notes: (string | false)[]): string | undefined =>
  notes.filter(Boolean).join(' ') || undefined;

/** It adds lines, and its undo takes out just those, so several cures can share the file. */
const keptIn = (file: string, lines: readonly string[], note?: string): Way => ({
  label: KEPT,
  commands: lines.map((line) => `echo '${line}' | sudo tee -a ${file}`),
  undo: lines.map((line) => `sudo sed -i '\\#^${line}$#d' ${file}`),
  note,
});

function sysctlWays({ before, after, guessed }: Change): Way[] {
  const changed = Object.keys(after.sysctls).filter((name) => after.sysctls[name] !== before.sysctls[name]);
  // Writing a ratio or its bytes zeroes the other, and the kernel refuses 0 bytes.
  const lines = ({ sysctls, kernel }: Scenario): string[] =>
    changed
      .filter((name) => {
        const setting = findSetting('sysctl', name, kernel);
        const twin = setting && isNumeric(setting) ? setting.twin?.key : undefined;
        return !twin || sysctls[name] !== 0 || (!sysctls[twin] && name.endsWith('_ratio'));
      })
      .map((name) => `${name}=${String(sysctls[name])}`);
  const written = (scenario: Scenario): string[] => lines(scenario).map((line) => `sudo sysctl -w ${line}`);
  return changed.length === 0
    ? []
    : [
        {
          label: NOW,
          commands: written(after),
          undo: written(before),
          note: joined(guessed(changed) && GUESSED),
        },
        keptIn(SYSCTL_FILE, lines(after)),
      ];
}

/** A device's files, with what each holds for a value of its setting. A new scheduler resets nr_requests, so it is first. */
const DEVICE_FILES: readonly [key: string, file: string, scale: number][] = [
  ['queue_slots', 'queue/nr_requests', 1],
  ['max_request', 'queue/max_sectors_kb', 1 / KiB],
  ['wbt_latency', 'queue/wbt_lat_usec', 1e6],
  ['queue_depth', 'device/queue_depth', 1],
  ['max_ratio', 'bdi/max_ratio', 1],
  ['strictlimit', 'bdi/strict_limit', 1],
];

function fileWrites(host: Host, from: Part, to: Part, scheduler: string | undefined): [string, string][] {
  const switched = from.scheduler !== to.scheduler;
  const current: Part = switched ? { ...from, queue_slots: usualSlots(isScheduled(to), host.tags) } : from;
  const writes = DEVICE_FILES.filter(([key]) => current[key] !== to[key] && key in to).map(
    ([key, file, scale]): [string, string] => [file, String(Math.round(Number(to[key]) * scale))],
  );
  return switched
    ? [['queue/scheduler', scheduler ?? (isScheduled(to) ? 'mq-deadline' : 'none')], ...writes]
    : writes;
}

const placeholderNote = ({ volume }: Host): string | false =>
  volume.includes('X') && `Put your disk’s name, as lsblk shows it, in place of ${volume}.`;

function deviceWays({ host, device: [before, after], guessed }: Change): Way[] {
  // Dirty pages are counted against the device that holds the file system, and queued at the disks under it.
  const targets = (writes: [string, string][]) =>
    writes.flatMap(([file, value]) =>
      (file.startsWith('bdi/') ? [host.volume] : host.disks).map((disk) => ({ disk, file, value })),
    );
  const [forward, back] = [
    fileWrites(host, before, after, undefined),
    fileWrites(host, after, before, host.scheduler),
  ];
  const written = (writes: [string, string][]): string[] =>
    targets(writes).map(({ disk, file, value }) => `echo ${value} | sudo tee /sys/block/${disk}/${file}`);
  if (forward.length === 0) return [];
  const changed = Object.keys(after).filter((key) => before[key] !== after[key] && key !== 'async_depth');
  const rules = targets(forward).map(
    ({ disk, file, value }) => `ACTION=="add|change", KERNEL=="${disk}", ATTR{${file}}="${value}"`,
  );
  const lowest = back.some(([file, value]) => file.endsWith('nr_requests') && Number(value) < 4);
  const scheduler = host.scheduler ?? 'mq-deadline';
  // Linux raises a written nr_requests to 4, so a default below that comes back only with its scheduler.
  const undo = lowest
    ? written([
        ['queue/scheduler', 'none'],
        ['queue/scheduler', scheduler],
      ])
    : written(back);
  return [
    {
      label: NOW,
      commands: written(forward),
      undo,
      note: joined(placeholderNote(host), guessed(changed.map((key) => `${after.name}.${key}`)) && GUESSED),
    },
    keptIn(
      UDEV_FILE,
      rules,
      'A disk’s name can change from one boot to the next. If yours can, match its serial number instead.',
    ),
  ];
}

/** Where both programs are in the group that changes, the commands name the victim. */
function cgroupWays(change: Change): Way[] {
  const ways = (['victim', 'bulk'] as const).map((role) => limitWays(change, role));
  return ways.find((some) => some.length > 0) ?? movingWays(change);
}

const movingWays = ({ bulk: [before, after], roles }: Change): Way[] =>
  before.group === after.group
    ? []
    : [
        {
          label: 'On the host',
          commands: ['sudo systemd-run --scope YOUR_COMMAND'],
          undo: [],
          note: `Or give ${roles.bulk} a container or a unit of its own. We ran it with the same limits as ${roles.victim}. docker exec and kubectl exec stay in the cgroup of ${roles.victim}.`,
        },
      ];

function limitWays({ host, before, after, roles, pasted }: Change, role: 'victim' | 'bulk'): Way[] {
  const [from, to] = [before, after].map((scenario) => groupOf(scenario, taskNamed(scenario, roles[role])));
  const { unit: known, own } = host.cgroups[role] ?? {};
  const [memory, rate] = ['memory_max', 'io_max_write'].map((key) =>
    Number(from?.[key] ?? 0) === Number(to?.[key] ?? 0) ? 0 : Number(to?.[key]),
  );
  if (!memory && !rate) return [];
  const device = host.mapperName ? `/dev/mapper/${host.mapperName}` : `/dev/${host.volume}`;
  const key = memory ? 'memory_max' : 'io_max_write';
  // A pasted limit may be that of a cgroup above, and a program that is moved out had none of its own.
  const former = from?.name === to?.name ? (from && pasted(`${from.name}.${key}`) ? own : from)?.[key] : 0;
  const property = (limit: Values[string] | undefined): string =>
    memory
      ? `MemoryMax=${String(limit || 'infinity')}`
      : `IOWriteBandwidthMax="${device} ${String(limit || 'infinity')}"`;
  const unit = known ?? `${roles[role]}.service`;
  const unitWay: Way = {
    label: 'A systemd unit',
    commands: [`sudo systemctl set-property ${unit} ${property(to?.[key])}`],
    undo: [`sudo systemctl set-property ${unit} ${property(former)}`],
    note: joined(
      !known && `Put your unit’s name in place of ${unit}.`,
      !memory && placeholderNote(host),
      'It lasts across boots.',
    ),
  };
  const once: Way = {
    label: 'One run',
    commands: [`sudo systemd-run --scope -p ${property(to?.[key])} YOUR_COMMAND`],
    undo: [],
    note: joined('The limit ends with the command.', !memory && placeholderNote(host)),
  };
  const job = `cronjob/${roles[role].toLowerCase().replaceAll('_', '-')}`;
  const annotate = (value: string): string =>
    `kubectl patch ${job} --type=merge -p '{"spec":{"jobTemplate":{"spec":{"template":{"metadata":{"annotations":{"blockio.resources.beta.kubernetes.io/pod":${value}}}}}}}}'`;
  const kubernetes: Way = memory
    ? {
        label: 'Kubernetes',
        commands: [`kubectl set resources ${job} --limits=memory=${Math.ceil(memory / MiB)}Mi`],
        undo: [`kubectl set resources ${job} --limits=memory=${String(former ?? 0)}`],
        note: `Put your workload in place of ${job}. Its memory request must not be above the limit.`,
      }
    : {
        label: 'Kubernetes',
        commands: [
          `echo 'Classes: {bulk: [{Devices: [${device}], ThrottleWriteBps: "${String(rate)}"}]}' | sudo tee /etc/blockio-bulk.yaml`,
          annotate('"bulk"'),
        ],
        undo: [annotate('null'), 'sudo rm /etc/blockio-bulk.yaml'],
        note: `A pod has no field for io.max, so this uses a class of the container runtime. Write the file on each node, name it as blockio_config_file of containerd or CRI-O, and restart that. Put your workload in place of ${job}.`,
      };
  return [...(known ? [unitWay, once] : [once, unitWay]), kubernetes];
}

const inDdUnits = (bytes: number): string =>
  bytes % MiB === 0 ? `${bytes / MiB}M` : bytes % KiB === 0 ? `${bytes / KiB}K` : String(bytes);

function programWays({ bulk: [before, after] }: Change): Way[] {
  const way = (label: string, command: string): Way => ({
    label,
    commands: [command],
    undo: [],
    note: 'To undo it, run the program as you did before.',
  });
  const piped = (bytes: number, flag: string): Way =>
    way('In a pipe', `YOUR_COMMAND | dd of=YOUR_FILE bs=${inDdUnits(bytes)} iflag=fullblock oflag=${flag}`);
  if (before.pace !== after.pace) {
    const kib = Math.ceil(Number(after.pace) / KiB);
    return [
      way('In a pipe', `YOUR_COMMAND | pv -q -L ${kib}k > YOUR_FILE`),
      way('rsync', `rsync --bwlimit=${kib} YOUR_ARGUMENTS`),
      ...(kib >= 32 && kib <= MiB
        ? [way('pg_basebackup', `pg_basebackup --max-rate=${kib}k YOUR_ARGUMENTS`)]
        : []),
    ];
  }
  if (before.o_direct !== after.o_direct || before.block !== after.block)
    return [piped(blockOf(after), 'direct')];
  if (before.fsync_every !== after.fsync_every)
    return [piped(Number(after.fsync_every) * blockOf(after), 'dsync')];
  return before.io_priority === after.io_priority ? [] : [way(NOW, 'ionice -c 3 YOUR_COMMAND')];
}

function logWays({ before, after, roles }: Change): Way[] {
  const [from, to] = [taskNamed(before, roles.victim), taskNamed(after, roles.victim)];
  if (roles.victim === roles.bulk || (from.prewritten === to.prewritten && from.sync_call === to.sync_call))
    return [];
  return [
    {
      label: 'In the database',
      commands: from.prewritten
        ? []
        : [
            `dd if=/dev/zero of=NEW_LOG_FILE bs=1M count=${Math.ceil(Number(to.file_size) / MiB)} conv=excl,fsync`,
          ],
      undo: from.prewritten ? [] : ['rm NEW_LOG_FILE'],
      note: 'The database must then write its log over that file, and sync it with fdatasync(). fallocate is not enough: the blocks must have been written.',
    },
  ];
}

function mountWays({ before, after, host }: Change): Way[] {
  if (before.fs.data === after.fs.data) return [];
  const source = /^\/dev\/[\w/-]+$/.exec(host.mount?.source ?? '')?.[0];
  const tune = (option: string): string[] => [`sudo tune2fs -o ${option} ${source ?? 'YOUR_PARTITION'}`];
  return [
    {
      label: 'At the next mount',
      commands: tune('journal_data_writeback'),
      undo: tune("'^journal_data_writeback'"),
      note: 'ext4 cannot change this while it is mounted. A data= option in /etc/fstab overrides it.',
    },
  ];
}

function hardwareWays({ bulk, device: [before, after] }: Change): Way[] {
  const key = ['rate', 'rate_cap', 'iops'].find((name) => before[name] !== after[name]);
  const note =
    bulk[0].device !== bulk[1].device
      ? `Point ${bulk[0].name} at a file system on another disk or volume. Another partition of the same disk shares its queue.`
      : key &&
        `We ran it with ${key === 'iops' ? `${String(after.iops)} IOPS` : formatRate(Number(after[key]))}, and the same queue.`;
  return note ? [{ label: 'Hardware', commands: [], undo: [], note }] : [];
}

export function waysTo({ scenario: before, roles, host, origins, usual }: Patient, after: Scenario): Way[] {
  const bulk = [taskNamed(before, roles.bulk), taskNamed(after, roles.bulk)] as const;
  const device = [deviceOf(before, bulk[0]), deviceOf(after, bulk[0])] as const;
  const guessed = (names: readonly string[]): boolean =>
    names.some((name) => (origins.get(name) ?? usual) === 'assumed');
  const pasted = (name: string): boolean => origins.get(name) === 'pasted';
  return [sysctlWays, deviceWays, cgroupWays, programWays, logWays, mountWays, hardwareWays].flatMap((ways) =>
    ways({ host, before, after, roles, bulk, device, pasted, guessed }),
  );
}
