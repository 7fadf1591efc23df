/** What a survey says about the one place that is written to: its disks, its file system and the cgroups there. */
import { wholeNumberIn, type Cgroup, type Disk, type Mount, type Survey } from '../../scenario/import/survey';
import type { Values } from '../../scenario/scenario';
import type { DriveName } from './drives';

/** The cgroup of a program, as it was pasted. */
export interface Confinement {
  /** Its systemd unit. */
  readonly unit?: string;
  /** The limits that are set on it, and the tightest of those above it. 0 is none. */
  readonly own: Values;
  readonly above: Values;
}

/** What commands must know of a host. Whatever it has not shown is undefined. */
export interface Host {
  /** The disks under the file system, whose queues are to be tuned. A name with an X is a placeholder. */
  readonly disks: readonly string[];
  /** The device that holds the file system, which may be made of those. */
  readonly volume: string;
  /** Its name under /dev/mapper, which unlike dm-0 stays the same from boot to boot. */
  readonly mapperName?: string;
  readonly mount?: Mount;
  readonly release?: string;
  /** The requests that the driver can take. With no scheduler, nr_requests cannot be more. */
  readonly tags: number;
  /** The host's own name for its scheduler, and those that it offers. */
  readonly scheduler?: string;
  readonly schedulers?: readonly string[];
  readonly hasDepthFile: boolean;
  readonly hasWbt: boolean;
  readonly cgroupVersion?: 1 | 2;
  readonly cgroups: { readonly victim?: Confinement; readonly bulk?: Confinement };
}

const slavesOf = ({ files }: Disk): string[] =>
  [...files.keys()].flatMap((file) => /^slaves\/(.+)/.exec(file)?.[1] ?? []);

/** The device of that name, or the one that has such a partition. */
const holderOf = ({ disks }: Survey, name: string): Disk | undefined =>
  disks.find((disk) => disk.name === name) ??
  disks.find((disk) => disk.files.has(`${name}/dev`) || disk.name === name.replace(/(?<=\d)p\d+$|\d+$/, ''));

export function volumeOf(survey: Survey, { number, source }: Mount): Disk | undefined {
  const name = source.replace(/^\/dev\/(?:mapper\/)?/, '');
  const holds = ({ files }: Disk): boolean =>
    files.get('dm/name') === name ||
    [...files].some(([file, text]) => /(?:^|\/)dev$/.test(file) && text === number);
  return survey.disks.find(holds) ?? holderOf(survey, name);
}

/** LVM, dm-crypt and md have no queue of their own, so this goes down to the disks that do. */
export function disksUnder(survey: Survey, volume: Disk): Disk[] {
  const seen = new Set([volume]);
  for (const disk of seen) for (const slave of slavesOf(disk)) seen.add(holderOf(survey, slave) ?? volume);
  return [...seen].filter(hasQueue);
}

export const hasQueue = (disk: Disk): boolean =>
  slavesOf(disk).length === 0 && !/^(?:dm-|md)\d/.test(disk.name);

const DATABASE = /postgres|pgsql|pgdata|mysql|maria|mongo|etcd|redis|oracle|\bdb\b/i;
const BACKUP = /backup|restic|borg|rsync|dump/i;

/** Where a database is likeliest to be, or with `removable` where a copy is likeliest to go. */
export function likeliestMount({ mounts }: Survey, removable: boolean): Mount | undefined {
  const likely = [
    removable ? /^\/(?:run\/)?media\// : DATABASE,
    /data|^\/srv/,
    /^\/var(?:\/lib)?$/,
    /^\/$/,
    /^(?!\/boot)/,
  ];
  return likely.map((form) => mounts.find(({ path }) => form.test(path))).find(Boolean);
}

/** Inside a container, every program is in the container's own. A lone writer is neither database nor backup. */
export const likeliestCgroup = ({ cgroups }: Survey, role: 'victim' | 'bulk' | 'lone'): Cgroup | undefined =>
  cgroups.find(({ path }) => role === (BACKUP.test(path) ? 'bulk' : DATABASE.test(path) && 'victim')) ??
  cgroups.find(({ path }) => path === '/');

/** A host's root cgroup has no limits, and container runtimes mount /etc/hosts. */
export const isInContainer = ({ cgroups, mounts }: Survey): boolean =>
  cgroups.some(({ path }) => path === '/') || mounts.some(({ path }) => path === '/etc/hosts');

export const isRemote = (mount: Mount | undefined): boolean => mount?.type.startsWith('nfs') ?? false;

export function kindOf({ name, files, bus = '' }: Disk): DriveName | undefined {
  const model = files.get('device/model') ?? '';
  const rotational = files.get('queue/rotational');
  if (/Elastic Block|PersistentDisk|nvme_card-pd|Virtual Disk|^Volume$|BlockVolume/.test(model))
    return 'cloud-volume';
  if (name.startsWith('nvme')) return 'nvme';
  if (/^x?vd/.test(name) || /QEMU|VBOX|Virtual disk/.test(model)) return 'virtual-disk';
  // A drive that speaks UAS has a deeper queue, and is a disk or an SSD in a case.
  if (bus.includes('/usb') && (wholeNumberIn(files.get('device/queue_depth')) ?? 1) === 1) return 'usb-stick';
  return rotational === undefined ? undefined : rotational === '1' ? 'hard-disk' : 'sata-ssd';
}

export const tagsOf = ({ files }: Disk): number | undefined =>
  wholeNumberIn(files.get('mq/0/nr_tags')) || undefined;

/** The command names wbt's file if there is one. Another paste may just have left it out. */
export const hasWbt = ({ bus, files }: Disk): boolean => !bus || files.has('queue/wbt_lat_usec');

const known = (values: Record<string, Values[string] | undefined>): Values =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Values;

/** The settings of a device that readPasted() does not look for. */
export function queueSettingsOf(disk: Disk): Values {
  const target = disk.files.get('queue/wbt_lat_usec');
  const depth = wholeNumberIn(disk.files.get('device/queue_depth')) || tagsOf(disk);
  return known({
    queue_depth: depth && Math.min(depth, 4096),
    wbt_latency: target === undefined && !disk.bus ? undefined : (wholeNumberIn(target) ?? 0) / 1e6,
  });
}

/** A mount lists only the options that differ from the defaults. */
export function fsSettingsOf({ type, options }: Mount): Values {
  if (!type.startsWith('ext')) return {};
  const valueOf = (key: string): string | undefined =>
    options.find((option) => option.startsWith(`${key}=`))?.slice(key.length + 1);
  return known({
    type: type === 'ext4' ? type : undefined,
    data: type === 'ext2' ? 'no-journal' : (valueOf('data') ?? 'ordered'),
    delalloc: type === 'ext4' && !options.includes('nodelalloc'),
    barrier: !options.includes('nobarrier') && valueOf('barrier') !== '0',
    auto_da_alloc: !options.includes('noauto_da_alloc'),
    commit_interval: wholeNumberIn(valueOf('commit')) || 5,
  });
}

/** A cgroup and those above it. */
export const lineOf = ({ cgroups }: Survey, { path }: Cgroup): Cgroup[] =>
  cgroups.filter((other) => other.path === '/' || `${path}/`.startsWith(`${other.path}/`));

/** The tightest limits of some cgroups. `numbers` are those of the devices that are written to. */
export function limitsOf(line: readonly Cgroup[], numbers: readonly string[]): Values {
  const io = line.flatMap(({ ioMax }) => numbers.flatMap((number) => ioMax.get(number) ?? []));
  const least = (limits: (number | undefined)[]): number =>
    limits.reduce((a: number, b) => (a && b ? Math.min(a, b) : a || (b ?? 0)), 0);
  return {
    memory_max: least(line.map(({ memoryMax }) => memoryMax)),
    io_max_write: least(io.map(({ wbps }) => wbps)),
    io_max_write_iops: least(io.map(({ wiops }) => wiops)),
  };
}

export function schedulersOf({ files }: Disk): Pick<Host, 'scheduler' | 'schedulers'> {
  const text = files.get('queue/scheduler') ?? '';
  const scheduler = /\[([\w-]+)\]/.exec(text)?.[1];
  return scheduler ? { scheduler, schedulers: text.match(/[\w-]+/g) ?? [] } : {};
}

export const confinementOf = (survey: Survey, cgroup: Cgroup, numbers: readonly string[]): Confinement => ({
  unit: /\/(\w[\w@.-]*\.(?:service|scope|slice))$/.exec(cgroup.path)?.[1],
  own: limitsOf([cgroup], numbers),
  above: limitsOf(
    lineOf(survey, cgroup).filter((other) => other !== cgroup),
    numbers,
  ),
});

/** Whether the kernel is this version or a later one. One that is not known is taken to be today's. */
export function isAtLeast(release: string | undefined, major: number, minor: number): boolean {
  const [first = Infinity, second = 0] = release?.match(/\d+/g)?.map(Number) ?? [];
  return first > major || (first === major && second >= minor);
}

const FILE_SYSTEM_REMARKS: readonly [RegExp, string, string][] = [
  [
    /^xfs$/,
    'XFS',
    'The queue and the dirty limits work alike, but XFS has a log of its own, so trust what is said of the journal less.',
  ],
  [
    /^btrfs$/,
    'btrfs',
    'The queue works alike, but btrfs copies on write and commits in another way, so trust only the advice on the queue and the bulk writer.',
  ],
  [
    /^zfs$/,
    'ZFS',
    'ZFS has its own cache, throttle and scheduler, which vm.dirty_* and cgroups do not govern. Look at zfs_dirty_data_max and at a separate log device.',
  ],
  [/^nfs/, 'NFS', 'The server and the network are not in this run.'],
];

/** What was run in place of the host's own kernel and file system. */
export function standInsFor({ release, mount, disks }: Host): string[] {
  const [, name = mount?.type, more = ''] =
    FILE_SYSTEM_REMARKS.find(([form]) => form.test(mount?.type ?? '')) ?? [];
  return [
    mount &&
      mount.type !== 'ext4' &&
      `${mount.path} is on ${name}, which is not modelled. We ran ext4 instead. ${more}`.trim(),
    release && !/^6\.12(?!\d)/.test(release) && `Your kernel is ${release}. We ran the rules of Linux 6.12.`,
    disks.length > 1 &&
      `${mount?.path ?? 'The volume'} lies on ${disks.length} disks. We ran one with their queue, so give it the speed of them all.`,
  ].filter((remark) => typeof remark === 'string');
}
