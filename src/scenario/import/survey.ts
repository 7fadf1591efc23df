/** The one command that describes a Linux host, and the reader of what it says about disks, mounts and cgroups. */
import { linesOf } from './lines';

const FILE_SYSTEMS = 'ext[234]|xfs|btrfs|zfs|f2fs|vfat|exfat|ntfs3?|fuseblk|nfs4?';
const DISK_FILES =
  'dev "*[0-9]/dev" dm/name device/model device/queue_depth mq/0/nr_tags bdi/max_ratio bdi/strict_limit';
const QUEUE_FILES = 'scheduler nr_requests max_sectors_kb read_ahead_kb rotational write_cache wbt_lat_usec';
/** The last line, by which a copy is known to be whole. */
const END = 'End of survey';

/**
 * It changes nothing, and needs no root. It is one line for sh, so that any shell can run it. `ls` names wbt's file
 * because that cannot be read until wbt has been on, and `readlink` shows which bus a disk is on.
 */
export const SURVEY_COMMAND = `sh -c '${[
  'grep -H . /proc/sys/kernel/osrelease /proc/sys/vm/dirty_*',
  'grep -E "^Mem(Total|Free)|ctive.file" /proc/meminfo',
  'echo "CPU(s): $(nproc)"',
  `grep -E " - (${FILE_SYSTEMS}|cgroup2|cgroup .*blkio)( |$)" /proc/self/mountinfo | head -200`,
  'for d in /sys/block/*',
  'do case ${d##*/} in loop*|*ram*|sr*) continue;; esac',
  'readlink -f $d',
  `for f in ${DISK_FILES}`,
  'do grep -H . $d/$f',
  'done',
  `for f in ${QUEUE_FILES}`,
  'do grep -H . $d/queue/$f',
  'done',
  'ls -d $d/slaves/* $d/queue/wbt_lat_usec',
  'done',
  'find /sys/fs/cgroup \\( -name memory.max -o -name io.max \\) -exec grep -H "[0-9]" {} + | head -400',
  `echo ${END}`,
].join('; ')}' 2>/dev/null`;

export interface Disk {
  readonly name: string;
  /** The text of its files, by their paths below /sys/block/NAME. One that was only named is empty. */
  readonly files: Map<string, string>;
  /** Where it hangs in /sys/devices. Only the whole command prints this. */
  bus?: string;
}

export interface Mount {
  /** As in `8:1`. */
  readonly number: string;
  readonly path: string;
  readonly type: string;
  readonly source: string;
  readonly options: readonly string[];
}

export interface Cgroup {
  /** Below /sys/fs/cgroup. Inside a container, `/` is the container's own. */
  readonly path: string;
  memoryMax?: number;
  /** By the number of the device. */
  readonly ioMax: Map<string, { readonly wbps?: number; readonly wiops?: number }>;
}

export interface Survey {
  readonly release?: string;
  readonly disks: readonly Disk[];
  readonly mounts: readonly Mount[];
  readonly cgroups: readonly Cgroup[];
  /** The version of cgroups that controls I/O, if the text shows it. */
  readonly cgroupVersion?: 1 | 2;
  /** It is the command's output, but for its first or its last lines. */
  readonly cutShort: boolean;
  /** The text for readPasted(): without what was read here, and of all disks only this one. Lines keep their numbers. */
  restFor(disk: string | undefined): string;
}

/** Names go into commands for root, so only those that need no quoting are taken. */
const DISK_FILE = /^\/sys\/block\/(\w[\w-]{0,31})\/([\w/-]{1,80})(?:: ?(.*))?$/;
const BUS = /^\/sys\/devices\/\S+\/(\w[\w-]{0,31})$/;
const MOUNT = /^\d+ \d+ (\d+:\d+) \S+ (\/\S*) (\S+)(?: \w+(?::\d+)?)* - (\S+) (\S+) (\S+)$/;
const CGROUP_FILE = /^\/sys\/fs\/cgroup(\/.*)?\/(memory|io)\.max: ?(.*)$/;
const RELEASE =
  /^(?:\/proc\/sys\/kernel\/osrelease: ?|kernel\.osrelease ?= ?|Linux \S+ )(\d+\.\d+[\w.+~-]{0,60})/;
/** readPasted() knows these, and checks their values. */
const SETTING_FILE = /^bdi\/|^queue\/(?:scheduler|nr_requests|max_sectors_kb|read_ahead_kb)$/;

function entryOf<T>(map: Map<string, T>, key: string, fresh: T): T {
  if (!map.has(key)) map.set(key, fresh);
  return map.get(key) ?? fresh;
}

export const wholeNumberIn = (text: string | undefined): number | undefined =>
  /^\d{1,16}$/.test(text ?? '') ? Number(text) : undefined;

/** The kernel writes a blank in a path as `\040`. */
const unescaped = (path: string): string => path.replaceAll('\\040', ' ').replace(/\p{Cc}/gu, '?');

function noteLimit(cgroup: Cgroup, controller: string, value: string): void {
  const limit = (key: string): number | undefined =>
    wholeNumberIn(new RegExp(` ${key}=(\\S+)`).exec(value)?.[1]);
  if (controller === 'memory') cgroup.memoryMax = wholeNumberIn(value);
  else cgroup.ioMax.set(value.split(' ', 1)[0] ?? '', { wbps: limit('wbps'), wiops: limit('wiops') });
}

/** A line of no known form is left for readPasted(). */
export function readSurvey(text: string): Survey {
  const [disks, cgroups] = [new Map<string, Disk>(), new Map<string, Cgroup>()];
  const diskNamed = (name: string): Disk => entryOf(disks, name, { name, files: new Map() });
  const mounts: Mount[] = [];
  /** By line: the disk whose setting it is, or '' if there is nothing more to read in it. */
  const taken = new Map<number, string>();
  let release: string | undefined;
  let ended = false;
  for (const { number, text: quoted } of linesOf(text).lines) {
    // Before a lone path, linesOf() takes mail's quoting for a redirection.
    const line = quoted.replace(/^[> ]+/, '');
    let match: RegExpExecArray | null;
    let owner = '';
    if ((match = DISK_FILE.exec(line))) {
      const [, name = '', file = '', value] = match;
      const { files } = diskNamed(name);
      files.set(file, value ?? files.get(file) ?? '');
      if (SETTING_FILE.test(file)) owner = name;
    } else if ((match = BUS.exec(line))) diskNamed(match[1] ?? '').bus = line;
    else if ((match = MOUNT.exec(line))) {
      const [, device = '', path = '', own = '', type = '', source = '', shared = ''] = match;
      mounts.push({
        number: device,
        path: unescaped(path),
        type,
        source,
        options: `${own},${shared}`.split(','),
      });
    } else if ((match = CGROUP_FILE.exec(line))) {
      const [, path = '/', controller = '', value = ''] = match;
      noteLimit(entryOf(cgroups, path, { path: unescaped(path), ioMax: new Map() }), controller, value);
    } else if ((match = RELEASE.exec(line))) release = match[1];
    else if (line === END) ended = true;
    // The command itself is often pasted with its output.
    else if (!line.includes('/proc/self/mountinfo')) continue;
    taken.set(number, owner);
  }
  const mounted = (wanted: string): boolean => mounts.some(({ type }) => type === wanted);
  const stored = mounts.filter(({ type, options }) => !type.startsWith('cgroup') && options[0] !== 'ro');
  return {
    release,
    disks: [...disks.values()],
    mounts: [...new Map(stored.map((mount) => [mount.path, mount])).values()],
    cgroups: [...cgroups.values()],
    cgroupVersion: mounted('cgroup') ? 1 : mounted('cgroup2') ? 2 : undefined,
    cutShort:
      (mounts.length > 0 || ended || [...disks.values()].some(({ bus }) => bus)) && !(release && ended),
    restFor: (disk) =>
      text
        .split(/\r{0,2}\n|\r/)
        .map((line, index) => (taken.has(index + 1) && taken.get(index + 1) !== disk ? '' : line))
        .join('\n'),
  };
}
