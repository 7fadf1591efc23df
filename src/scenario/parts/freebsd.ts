/** What the versions of FreeBSD share: a buffer cache, write clustering and the syncer. */
import { plural } from '../format';
import { InputError } from '../input-error';
import { KiB } from '../settings/types';
import type { Declaration, Slider } from './declaration';
import { FROM_KRAUS } from './from-kraus';
import { int } from './layout';

export const MOST_BUFFERS = 100_000;
const MAXPHYS = 128 * KiB;

function writesThatEndBlocks({ owner, setup }: Slider): string | undefined {
  const [block, positions] = [Number(setup.fs.block_size), Number(owner.positions)];
  if (positions > 1000) return undefined;
  const starts = Array.from({ length: positions }, (_, position) => position * Number(owner.stride));
  const ending = starts.filter((start) => (start % block) + Number(owner.write_size) >= block);
  return `${ending.length} of ${positions} writes reach the end of a block`;
}

export const freebsd = {
  name: 'freebsd',
  features: ['page-cache', 'buffers', 'clusters', 'vfs-sysctls'],
  settings: {
    fix: {
      unit: 'choice',
      choices: ['none', 'delay-full-blocks', 'push-at-block-0', 'keep-single-blocks'],
      default: 'none',
      label: 'Richards’s fixes',
      help: 'Treat a full block like any other; push the open cluster before block 0 forgets it; or leave clusters of one block in the cache.',
    },
    'machine.submit_time': {
      unit: 'seconds',
      min: 1e-9,
      max: 0.01,
      zero: 'free',
      default: 1e-6,
      provenance: 'assumed',
      label: 'CPU time to submit a buffer',
      help: 'Paid by whoever sends it to the device.',
    },
    'machine.interrupt_interval': {
      unit: 'seconds',
      min: 0.001,
      max: 3600,
      zero: 'never',
      default: 0.1,
      provenance: 'assumed',
      label: 'An unrelated interrupt every',
      help: 'An interrupt lets the best runnable thread take the CPU, even from one inside the kernel.',
    },
    'machine.nbuf': {
      unit: 'count',
      min: 1024,
      max: MOST_BUFFERS,
      default: 7168,
      provenance: 'assumed',
      label: 'Buffers',
      help: 'With this many dirty or in flight, a writer has to send out the oldest and wait.',
    },
    'fs.block_size': {
      unit: 'bytes',
      min: 512,
      max: 64 * KiB,
      powerOfTwo: true,
      default: 16 * KiB,
      slider: [512, 64 * KiB],
      label: 'Block size',
      help: 'A buffer holds one block.',
    },
    'fs.iosize_max': {
      unit: 'bytes',
      min: 512,
      max: MAXPHYS,
      multipleOf: 512,
      default: MAXPHYS,
      slider: [8 * KiB, MAXPHYS],
      knownAs: 'mnt_iosize_max',
      label: 'Largest cluster',
      help: 'A field of the mount, not a sysctl. It is at least one block and at most MAXPHYS.',
    },
    'fs.mount': {
      unit: 'choice',
      choices: ['default', 'sync', 'async', 'noclusterw'],
      default: 'default',
      label: 'Mount option',
      help: '`sync` waits for each block and then the inode. `async` pushes only full clusters. `noclusterw` sends each full block out alone.',
    },
    'fs.fragmentation': {
      unit: 'count',
      min: 0,
      max: 1000,
      default: 0,
      slider: [0, 100],
      label: 'Fragmentation',
      help: 'How often in 1,000 blocks a new file has to skip four that are in use. A cluster cannot cross such a gap.',
    },
    'fs.data_start': {
      unit: 'bytes',
      min: 192 * KiB,
      max: 960 * KiB,
      multipleOf: 4 * KiB,
      default: 544 * KiB,
      ...FROM_KRAUS,
      label: 'Files start at',
      help: 'The superblock is at 0 and the bitmap at 128 KiB.',
    },
    'fs.sync_interval': {
      unit: 'seconds',
      min: 1,
      max: 3600,
      zero: 'never',
      default: 30,
      slider: [1, 60],
      label: 'The syncer writes after',
      help: 'It writes a file that has been dirty for this long, unless it is locked, and the file system’s metadata this often.',
    },
    'fs.sync_start': {
      unit: 'seconds',
      min: 0,
      max: 3600,
      default: 10,
      slider: [1, 60],
      ...FROM_KRAUS,
      label: 'Metadata is first synced at',
      help: 'The phase of the syncer’s round.',
    },
  },
  consequences: {
    fix: {
      none: 'The kernel as it was',
      'delay-full-blocks': 'A full block stays dirty like any other',
      'push-at-block-0': 'Block 0 pushes the cluster like any other',
      'keep-single-blocks': 'A cluster of one block stays dirty',
    },
    'fs.mount': {
      default: 'A seek pushes the open cluster',
      sync: 'Waits for each block, then the inode',
      async: 'Only full clusters are pushed',
      noclusterw: 'Each full block goes out alone',
    },
    'fs.iosize_max': ({ value, owner }) =>
      `mnt_iosize_max: up to ${plural(Math.floor(value / Number(owner.block_size)), 'block')} at once`,
    'TASK.write_size': writesThatEndBlocks,
    'TASK.stride': ({ value, setup }) =>
      value % Number(setup.fs.block_size) === 0
        ? 'Each write starts with a block'
        : 'Writes straddle the ends of blocks',
  },
  check({ fs }) {
    if (Number(fs.iosize_max) < Number(fs.block_size))
      throw new InputError(
        `fs.iosize_max (${String(fs.iosize_max)}) must be at least one block, and fs.block_size is ${String(fs.block_size)}.`,
      );
  },
  causes: {
    no_buffers: 'Buffers that are dirty or in flight (value) are all that there are (limit).',
    cluster_full: 'A cluster of blocks (value) has reached the largest size (limit).',
    cluster_left: 'The next block (value) does not continue the open cluster, which ends at another (limit).',
    no_clustering: 'The mount sends each full block out alone.',
    sync_mount: 'The mount, or O_SYNC, waits for each block.',
  },
  events: {
    cluster_push: 'actor: thread; a: first block; b: blocks; c: rule.',
    cluster_forgotten: 'actor: thread; a: first block; b: blocks.',
  },
  enums: {
    skip: {
      none: 'It has not been skipped in the latest pass.',
      vnode_locked: 'Its file is locked.',
      buffer_locked: 'It is locked itself.',
    },
    cluster_event: {
      none: 'Nothing yet.',
      opened: 'A block began a cluster.',
      grown: 'A block joined it.',
      pushed: 'It was sent out.',
      kept: 'It was closed, and left dirty.',
      forgotten: 'Block 0 wiped the record of it.',
    },
    role: {
      syncer: "FreeBSD's syncer.",
    },
    lock_class: {
      vnode_lock: "A file's vnode lock.",
      buffer_lock: "A buffer's lock. While the buffer is in flight, no thread holds it.",
    },
    function: {
      bstrategy: 'Sends buffers to a device.',
      sched_sync: "The syncer's loop.",
    },
  },
  view: {
    /** Counts are of buffers, and each view_buffer stands for `each`. `cursor` is how many the pass has visited, or -1. */
    view_buffers: {
      block_bytes: int,
      dirty: int,
      each: int,
      cursor: int,
      passes: int,
      skipped: int,
      flushed: int,
    },
    /** The dirty queue, oldest first. `vnode_owner` is the thread that holds its file's lock. */
    view_buffer: { kind: 'buffer_kind', task: int, file: int, block: int, skip: 'skip', vnode_owner: int },
    /**
     * The file of the task in focus. `wanted` is the kind of buffer that
     * its writer last asked for. The open cluster may grow to `cluster_room` blocks. `closed_*` is the one before it.
     */
    view_vnode: {
      file: int,
      task: int,
      owner: int,
      wanted: 'buffer_kind',
      wanted_block: int,
      seek_from: int,
      cluster_first: int,
      cluster_blocks: int,
      cluster_room: int,
      event: 'cluster_event',
      event_block: int,
      closed_first: int,
      closed_blocks: int,
      closed_rule: 'rule',
      closed_ns: int,
      forgotten_first: int,
      forgotten_blocks: int,
    },
    /** A stretch of that file, around the block written last. */
    view_block: { block: int, cached: int, dirty: int, in_flight: int },
  },
} as const satisfies Declaration;
