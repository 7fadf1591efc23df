/** The claims of Wu Fengguang's post, and Righi's reply. In each, `kernel` is the switch. */
import type { PresetFile, Twist } from './preset';

/** The 3 GB machine of the post, less what is not dirtyable. */
const MACHINE = { dirtyable: 750_000 * 4096, cpus: 4, hz: 1000 };
const PLAIN = { name: 'disk', type: 'fixed', rate: '50MiB/s', capacity: '1024TiB' };
const HDD = { name: 'disk', type: 'disk', rate: '50MiB/s', capacity: '500GiB' };
const STICK = { name: 'stick', type: 'fixed', rate: '2MiB/s', capacity: '64GiB', max_request: '120KiB' };
const SMALL = { dirtyable: 250_000 * 4096 };

interface Claim {
  readonly suffix: string;
  readonly label: string;
  readonly twist: Twist;
  readonly title: string;
  readonly kernel: string;
  readonly controls: readonly string[];
  readonly devices: readonly object[];
  readonly tasks: readonly object[];
  readonly panel?: string;
  readonly follow?: string;
  readonly machine?: object;
  readonly rest?: object;
}

const dd = (count: number, more: object = {}): object => ({ name: 'dd', count, stagger: '40ms', ...more });

const CLAIMS: readonly Claim[] = [
  {
    suffix: '',
    label: 'Wu: five generations',
    twist: { label: 'Take Wu’s patches out', back: 'Apply them again', set: { kernel: 'linux-3.1' } },
    title: 'Should a writer be stopped at a wall, or slowed on a slope?',
    kernel: 'linux-ioless-2011',
    controls: ['dd.count', 'vm.dirty_ratio', 'disk.rate', 'vm.dirty_background_ratio'],
    devices: [PLAIN],
    tasks: [dd(10)],
    panel: 'controller',
  },
  {
    suffix: '-1000-dd',
    label: 'Wu: 1,000 writers',
    twist: {
      label: 'Use the patches as first posted',
      back: 'Use them as merged again',
      set: { kernel: 'linux-ioless-2011' },
    },
    title: 'How do a thousand writers share one disk?',
    kernel: 'linux-3.2',
    controls: ['dd.count', 'dd.stagger', 'disk.rate'],
    devices: [PLAIN],
    tasks: [dd(1000)],
    machine: { hz: 250 },
    rest: { duration: '80s' },
  },
  {
    suffix: '-righi',
    label: 'Righi: tiny pauses',
    twist: {
      label: 'Use the patches as merged',
      back: 'Use them as posted again',
      set: { kernel: 'linux-3.2' },
    },
    title: 'Why does a low limit make the pauses absurdly short?',
    kernel: 'linux-ioless-2011',
    controls: ['vm.dirty_bytes', 'disk.rate', 'machine.hz'],
    devices: [PLAIN],
    tasks: [{ name: 'iozone' }],
    panel: 'controller',
    rest: { duration: '30s', sysctls: { 'vm.dirty_bytes': '16MiB' } },
  },
  {
    suffix: '-iozone',
    label: 'Righi: iozone',
    twist: {
      label: 'Leave out the small records',
      back: 'Begin at 4 KiB again',
      set: { 'iozone.smallest_record': '256KiB' },
    },
    title: 'Why do pauses of 1 ms grow to 200 ms as iozone goes on?',
    kernel: 'linux-ioless-2011',
    controls: [
      'vm.dirty_bytes',
      'disk.latency',
      'iozone.smallest_record',
      'iozone.smallest_file',
      'disk.rate',
    ],
    // A command takes long enough that the head misses a sector just ahead of it.
    devices: [{ ...HDD, latency: '0.5ms' }],
    tasks: [{ name: 'iozone', type: 'iozone' }],
    panel: 'controller',
    machine: { cpus: 2 },
    rest: { duration: '300s', sysctls: { 'vm.dirty_bytes': '16MiB' } },
  },
  {
    suffix: '-cpu',
    label: 'Wu: cache lines',
    twist: {
      label: 'Make a line 130 times as slow',
      back: 'Give it 100 ns again',
      set: { 'machine.bounce_time': '13us' },
      metric: 'system_cpu_pct',
    },
    title: 'What do a hundred writers cost the CPUs, when each walks the same lists?',
    kernel: 'linux-3.0',
    controls: ['machine.bounce_time', 'dd.count', 'machine.cpus', 'machine.list_lock_hold'],
    // The disk's speed and the copy's are fitted to the post's figures with the patch.
    devices: [{ ...HDD, rate: '42MiB/s' }],
    tasks: [dd(100)],
    panel: 'locks',
    machine: { warm_shares: false, copy_rate: '400MiB/s', bounce_time: '100ns' },
    rest: { duration: '60s' },
  },
  {
    suffix: '-seeks',
    label: 'Wu: a thrashing head',
    twist: { label: 'Apply Wu’s patches', back: 'Take them out again', set: { kernel: 'linux-ioless-2011' } },
    title: 'What happens to a disk when a hundred writers each submit their own pages?',
    kernel: 'linux-3.0',
    controls: ['dd.count', 'disk.queue_slots', 'disk.scheduler'],
    devices: [{ ...HDD, queue_slots: 4, scheduler: 'fifo' }],
    tasks: [dd(100)],
  },
  {
    suffix: '-chunk',
    label: 'Wu: a larger chunk',
    twist: {
      label: 'Write larger chunks, as 3.1 does',
      back: 'Write 4 MiB at a time again',
      set: { kernel: 'linux-3.1' },
    },
    title: 'How much of one file should a flusher write before it moves on?',
    kernel: 'linux-3.0',
    controls: ['dd.count', 'disk.rate', 'disk.seek_max'],
    devices: [HDD],
    tasks: [dd(50)],
  },
  {
    suffix: '-fs-mark',
    label: 'Wu: small files on a RAID',
    twist: { label: 'Apply Wu’s patches', back: 'Take them out again', set: { kernel: 'linux-ioless-2011' } },
    title: 'Why do eight CPUs fail to keep twelve drives busy?',
    kernel: 'linux-3.0',
    controls: ['fs_mark.count', 'machine.list_lock_hold', 'raid.stripes', 'machine.cpus'],
    devices: [
      {
        name: 'raid',
        type: 'fixed',
        rate: '40MiB/s',
        latency: '0.2ms',
        stripes: 12,
        chunk: '64KiB',
        queue_slots: 512,
      },
    ],
    tasks: [{ name: 'fs_mark', count: 8, files: 4096, block: '4KiB', compute: '40us' }],
    panel: 'locks',
    machine: { cpus: 8, list_lock_hold: '8us', inode_write_time: '8us' },
    rest: { duration: '2s', sysctls: { 'vm.dirty_bytes': '16MiB' } },
  },
  {
    suffix: '-stick',
    label: 'Wu: a stall on a stick',
    twist: { label: 'Apply Wu’s patches', back: 'Take them out again', set: { kernel: 'linux-ioless-2011' } },
    title: 'Why does a copy to a slow stick freeze for seconds at a time?',
    kernel: 'linux-3.0',
    controls: ['stick.rate', 'machine.warm_shares', 'vm.dirty_ratio'],
    devices: [STICK],
    tasks: [{ name: 'cp', block: '64KiB' }],
    machine: SMALL,
  },
  {
    suffix: '-ctrl-c',
    label: 'Wu: Ctrl-C',
    twist: { label: 'Use Linux 3.2 instead', back: 'Use Linux 3.0 again', set: { kernel: 'linux-3.2' } },
    title: 'Why does dd ignore Ctrl-C for seconds?',
    kernel: 'linux-3.0',
    controls: ['dd.count', 'stick.rate', 'vm.dirty_ratio'],
    devices: [STICK],
    tasks: [dd(4, { block: '64KiB' })],
    machine: SMALL,
    rest: { duration: '40s', events: [{ at: '30s', type: 'set', name: 'dd.signal', value: 'kill' }] },
  },
  {
    suffix: '-rsync',
    label: 'Wu: a bumpy rsync',
    twist: { label: 'Apply Wu’s patches', back: 'Take them out again', set: { kernel: 'linux-ioless-2011' } },
    title: 'Why does rsync move in fits and starts beside fifty dd?',
    kernel: 'linux-3.0',
    controls: ['rsync.feed', 'rsync.feed_buffer', 'dd.count'],
    devices: [HDD],
    tasks: [{ name: 'rsync', block: '32KiB', feed: '1MiB/s', feed_buffer: '128KiB' }, dd(50)],
    follow: 'rsync',
  },
  {
    suffix: '-nfs',
    label: 'Wu: NFS’s bursts',
    twist: {
      label: 'Wait for completions instead',
      back: 'Sleep for a set time again',
      set: { wait_for_completions: '1' },
    },
    title: 'What if completions come 64 MiB at a time?',
    kernel: 'linux-ioless-2011',
    controls: ['wait_for_completions', 'server.commit_size', 'server.rate', 'dd.count'],
    devices: [{ name: 'server', type: 'nfs', rate: '50MiB/s', capacity: '1024TiB' }],
    tasks: [dd(1)],
  },
];

export const WU: readonly PresetFile[] = CLAIMS.map(
  ({ suffix, label, twist, title, kernel, controls, devices, tasks, machine, rest, panel, follow }) => ({
    name: `wu-2011${suffix}`,
    label,
    twist,
    panel,
    follow,
    controls: ['kernel', ...controls],
    scenario: {
      version: 1,
      title,
      kernel,
      duration: '120s',
      machine: { ...MACHINE, ...machine },
      devices,
      tasks,
      ...rest,
    },
  }),
);
