/**
 * What each setting does, as its help says: [machine and changes, setting, from, to, figure, effect].
 * A figure is a metric or a formula. An effect is one of these words, or the ratio of the second figure to the first.
 */
import { readScenario } from '../../src/scenario/read';

export const [UP, DOWN, CHANGES, SAME] = ['up', 'down', 'elsewhere', 'nowhere'];

const machine = (disk, tasks, more = {}) =>
  readScenario({
    version: 1,
    duration: '10s',
    until: 'done',
    machine: { dirtyable: '256MiB' },
    devices: [
      { name: 'disk', rate: '10MiB/s', ...disk },
      { name: 'fast', rate: '100MiB/s' },
    ],
    tasks,
    ...more,
  });

const FILE = { name: 'dd', size: '8MiB' };
const SAVED = { ...FILE, finish: 'fsync' };
const SCATTER = { ...SAVED, size: '1MiB', block: '4KiB', pattern: 'random', file_size: '64GiB' };
const COMMITS = { name: 'db', block: '4KiB', file_size: '4KiB', fsync_every: 1, think: '100ms' };
const READER = { name: 'cat', type: 'read', size: '4MiB', block: '16KiB' };
const CPU = { name: 'load', type: 'think', compute: '1s' };
const SSD = { type: 'ssd', capacity: '16MiB', pages_per_block: 32, history: 'worn-in' };

/** A row may also name a preset. */
export const MACHINES = {
  cached: machine({}, [FILE]),
  saved: machine({}, [SAVED]),
  flood: machine({}, [{ name: 'dd' }]),
  trickle: machine({ min_ratio: 90 }, [{ ...FILE, size: '64KiB' }], { duration: '60s', until: 'durable' }),
  scatter: machine({ type: 'disk', capacity: '64GiB' }, [SCATTER]),
  commits: machine({}, [COMMITS], { duration: '5s' }),
  beside: machine({ scheduler: 'fifo' }, [COMMITS, { ...SAVED, size: '32MiB', start: '1s' }], {
    linger: '1s',
  }),
  reader: machine({}, [READER]),
  mixed: machine({}, [{ name: 'dd' }, { ...READER, size: '256KiB', start: '1s' }]),
  copy: machine({}, [{ ...FILE, name: 'cp', type: 'copy' }]),
  rivals: machine({}, [{ ...FILE, size: '1MiB', block: '64KiB', think: '5ms' }, CPU], {
    machine: { cpus: 1 },
  }),
  script: machine({}, [{ name: 'sh', type: 'script' }]),
  nfs: machine({ type: 'nfs' }, [SAVED]),
  flash: machine({ type: 'flash', capacity: '64MiB' }, [{ ...FILE, size: '512KiB', finish: 'unmount' }], {
    duration: '10min',
  }),
  ssd: machine(SSD, [{ ...FILE, block: '16KiB', pattern: 'random', file_size: '12MiB', o_direct: true }], {
    duration: '10min',
  }),
  logged: machine(
    { scheduler: 'none', queue_slots: 16, queue_depth: 16, max_request: '128KiB' },
    [{ name: 'db', block: '8KiB', fsync_every: 1, sync_call: 'fdatasync', think: '20ms' }, { name: 'dd' }],
    { kernel: 'linux-6.12', fs: { type: 'ext4' }, groups: [{ name: 'box' }] },
  ),
  looked_up: machine(
    { scheduler: 'none', queue_slots: 16, queue_depth: 16, max_request: '128KiB' },
    [
      { name: 'db', type: 'read', block: '4KiB', file_size: '16MiB', o_direct: true, start: '2s' },
      { name: 'dd' },
    ],
    { kernel: 'linux-6.12', fs: { type: 'ext4' } },
  ),
  boxed: machine({}, [{ name: 'dd', group: 'box' }], {
    kernel: 'linux-6.12',
    machine: { dirtyable: '256MiB', group_stats_interval: 0 },
    groups: [{ name: 'box', memory_max: '64MiB' }],
  }),
  bsd: machine({}, [FILE], { kernel: 'freebsd-2012' }),
  old: machine({}, [FILE], { kernel: 'linux-2.4.5', duration: '2min' }),
};

const KRAUS = 'kraus-2012-ramdisk cp.size=512KiB';
const RICHARDS = 'richards-2000 seeker.steps=400';
const MKFS = 'van-maren-2001-to-the-end mkfs.size=8MiB mkfs.lag=64KiB';
const DELAYED = 'bsd vfs.write_behind=0';

// prettier-ignore
export const EFFECTS = [
  // The run
  ['cached', 'kernel', 'linux-6.1', 'write-through', 'longest_write_ms', UP],
  ['scatter dd.size=16KiB', 'seed', 1, 2, 'elapsed_s', CHANGES],
  ['beside disk.type=disk', 'seed', 1, 2, 'elapsed_s', SAME],
  ['flood', 'duration', '1s', '2s', 'elapsed_s', 2],
  ['cached', 'until', 'done', 'durable', 'elapsed_s', UP],
  ['cached', 'linger', '1s', '3s', 'elapsed_s', 3],
  ['flood dd.block=4KiB dd.think=1ms', 'event_budget', 1000, 2000, 'elapsed_s', 2],
  ['wu-2011-nfs duration=30s', 'wait_for_completions', 0, 1, 'longest_write_ms', UP],

  // The machine
  ['flood', 'machine.dirtyable', '128MiB', '256MiB', 'limit_bytes@0s', 2],
  ['cached dd.count=4 dd.size=2MiB', 'machine.cpus', 1, 4, 'dd.mib_s', 4],
  ['flood disk.rate=400MiB/s duration=0.5s', 'machine.hz', 100, 1000, 'pause_p50_ms', DOWN],
  ['cached', 'machine.copy_rate', '100MiB/s', '200MiB/s', 'dd.mib_s', 2],
  ['reader cat.file_size=16KiB', 'machine.read_copy_rate', '10MiB/s', '20MiB/s', 'cat.mib_s', 2],
  ['cached', 'machine.cpu_speed', 100, 200, 'dd.mib_s', 2],
  ['cached', 'machine.background_load', 0, 50, 'dd.mib_s', 0.5],
  ['rivals', 'machine.switch_time', 0, '3ms', 'elapsed_s', UP],
  ['cached dd.block=64KiB', 'machine.syscall_time', '1ms', '2ms', 'elapsed_s', 2],
  ['rivals', 'machine.timeslice', '50ms', '100ms', 'elapsed_s', 2],
  ['rivals load.count=4', 'machine.wake_order', 'last', 'first', 'elapsed_s', DOWN],
  ['cached dd.block=4KiB dd.size=1MiB dd.files=256', 'machine.list_lock_hold', '100us', '200us', 'elapsed_s', 2],
  ['saved dd.block=4KiB dd.size=1MiB dd.files=256 dd.finish=sync', 'machine.inode_write_time', '2ms', '4ms', 'elapsed_s', 2],
  ['flood kernel=linux-3.0', 'machine.warm_shares', 1, 0, 'peak_dirty_bytes', DOWN],
  ['flood', 'machine.cache_overhead', 0, 2, 'background_bytes@9s', DOWN],
  ['flood duration=2s', 'machine.flusher_wake', 0, '1s', 'device_bytes_written', 0.5],
  ['flood duration=2s machine.cpus=1 dd.count=4', 'machine.flusher_wake_per_task', 0, '200ms', 'device_bytes_written', DOWN],
  ['trickle dd.size=32MiB vm.dirty_expire_centisecs=0 duration=4s', 'machine.idle_before', 0, '1h', 'device_bytes_written', UP],
  ['flood', 'machine.boot_limit_permille', 0, 500, 'limit_bytes@0.1s', 1.5],
  ['trickle dd.size=0 dd.pace=8MiB/s vm.dirty_expire_centisecs=0 vm.dirty_ratio=80 vm.dirty_background_ratio=50 disk.queue_slots=2 duration=20s', 'machine.dirty_inodes_guess', 0, 11_300, 'peak_dirty_bytes', DOWN],

  // Sysctls from Linux 3.0 on
  ['flood', 'vm.dirty_ratio', 20, 40, 'peak_dirty_bytes', 2],
  ['flood', 'vm.dirty_bytes', '16MiB', '32MiB', 'peak_dirty_bytes', 2],
  ['flood disk.min_ratio=99 dd.pace=5MiB/s', 'vm.dirty_background_ratio', 4, 8, 'peak_dirty_bytes', 2],
  ['flood disk.min_ratio=99 dd.pace=5MiB/s', 'vm.dirty_background_bytes', '10MiB', '20MiB', 'peak_dirty_bytes', 2],
  ['trickle vm.dirty_writeback_centisecs=100', 'vm.dirty_expire_centisecs', 2000, 4000, 'all_durable_s', 2],
  ['trickle vm.dirty_expire_centisecs=0', 'vm.dirty_writeback_centisecs', 500, 1000, 'all_durable_s', 2],

  // FreeBSD
  [RICHARDS, 'fix', 'none', 'keep-single-blocks', 'write_ops', 0],
  [KRAUS, 'machine.full_preemption', 0, 1, 'context_switches', UP],
  [`${KRAUS} machine.full_preemption=1`, 'machine.bdlock_remedy', 0, 1, 'context_switches', DOWN],
  [KRAUS, 'machine.scan_time', '50us', '500us', 'bufdaemon_time_s', UP],
  [`${DELAYED} dd.size=16MiB until=duration duration=1s`, 'machine.bufdaemon_start', 0.1, 0.9, 'disk.written_bytes@0.5s', 0],
  ['bsd', 'machine.submit_time', '1ms', '2ms', 'dd_time_s', 2],
  [KRAUS, 'machine.interrupt_interval', 0, '2ms', 'context_switches', UP],
  ['bsd dd.size=64MiB disk.queue_slots=1024', 'machine.nbuf', 1024, 2048, 'peak_dirty_bytes', 2],
  [`${DELAYED} vfs.lodirtybuffers=10 disk.queue_slots=1`, 'vfs.hidirtybuffers', 100, 200, 'peak_dirty_bytes', 2],
  [`${DELAYED} until=duration dd.block=16KiB dd.pattern=random dd.file_size=1GiB`, 'vfs.lodirtybuffers', 100, 200, 'level_bytes@9s', 2],
  [`${DELAYED} dd.pace=2MiB/s dd.block=16KiB`, 'vfs.dirtybufthresh', 100, 200, 'peak_dirty_bytes', 2],
  ['bsd linger=2s', 'vfs.write_behind', 1, 0, 'device_bytes_written', 0],
  ['bsd dd.size=1 dd.finish=fsync', 'fs.block_size', '8KiB', '16KiB', 'peak_dirty_bytes', 2],
  ['bsd dd.finish=fsync', 'fs.iosize_max', '32KiB', '64KiB', 'device_writes', 0.5],
  ['bsd', 'fs.mount', 'default', 'sync', 'longest_write_ms', UP],
  ['bsd dd.finish=fsync', 'fs.mount', 'default', 'noclusterw', 'device_writes', 8],
  ['bsd dd.finish=fsync', 'fs.fragmentation', 0, 200, 'device_writes', UP],
  ['flash kernel=freebsd-2012 dd.size=128KiB', 'fs.data_start', '512KiB', '576KiB', 'erase_count', UP],
  [`${DELAYED} until=durable duration=60s`, 'fs.sync_interval', 20, 40, 'all_durable_s', 2],
  [`${DELAYED} until=duration`, 'fs.sync_start', 2, 8, 'disk.writes@5s', 0],

  // Devices
  ['scatter', 'disk.type', 'disk', 'fixed', 'elapsed_s', DOWN],
  ['saved', 'disk.rate', '10MiB/s', '20MiB/s', 'dd.mib_s', 2],
  ['flood dd.o_direct=1', 'disk.capacity', '16MiB', '32MiB', 'bytes_written', 2],
  ['commits', 'disk.latency', '10ms', '20ms', 'db.fsync_p50_ms', 2],
  ['saved disk.rate=1GiB/s', 'disk.page_time', '1ms', '2ms', 'elapsed_s', 2],
  ['commits', 'disk.whole_requests', 0, 1, 'db.fsync_p50_ms', 128],
  ['saved', 'disk.parallel', 1, 4, 'dd.mib_s', 4],
  ['saved disk.parallel=8', 'disk.rate_cap', '10MiB/s', '20MiB/s', 'dd.mib_s', 2],
  ['scatter', 'disk.rpm', 3600, 15_000, 'elapsed_s', DOWN],
  ['scatter', 'disk.seek_min', '1ms', '10ms', 'elapsed_s', UP],
  ['scatter', 'disk.seek_max', '15ms', '100ms', 'elapsed_s', UP],
  ['scatter', 'disk.access_time', '10ms', '20ms', 'elapsed_s', 2],
  [KRAUS, 'ramdisk.completion_time', 0, '1ms', 'real_time_s', UP],
  ['flash', 'disk.sector_size', '32KiB', '64KiB', 'erase_count', 0.5],
  ['flash dd.size=256KiB dd.block=4KiB dd.pattern=random dd.file_size=1MiB dd.o_direct=1', 'disk.cache_slots', 2, 16, 'erase_count', DOWN],
  ['flash disk.program_time=1ms', 'disk.erase_time', '1s', '2s', 'elapsed_s', 2],
  ['flash', 'disk.program_time', '1s', '2s', 'disk_thread_time_s', 2],
  ['nfs disk.rate=1GiB/s', 'disk.network_rate', '5MiB/s', '10MiB/s', 'dd.mib_s', 2],
  ['nfs disk.commit_time=200ms', 'disk.commit_size', '512KiB', '8MiB', 'elapsed_s', DOWN],
  ['nfs disk.rate=1GiB/s', 'disk.commit_time', '1s', '2s', 'dd.fsync_max_ms', 2],
  ['saved', 'disk.stripes', 1, 4, 'dd.mib_s', 4],
  ['saved disk.stripes=4 dd.o_direct=1', 'disk.chunk', '256KiB', '4MiB', 'dd.mib_s', 0.25],
  ['beside', 'disk.queue_slots', 16, 32, 'db.fsync_max_ms', 2],
  ['mixed', 'disk.queue_depth', 1, 64, 'cat.read_max_ms', UP],
  ['scatter disk.type=fixed', 'disk.iops', 100, 200, 'dd.mib_s', 2],
  ['saved', 'disk.max_request', '64KiB', '128KiB', 'device_writes', 0.5],
  ['scatter dd.count=16 dd.size=64KiB dd.shared_file=1 dd.o_direct=1', 'disk.scheduler', 'fifo', 'sorted', 'elapsed_s', DOWN],
  ['mixed', 'disk.scheduler', 'fifo', 'sorted', 'cat.read_max_ms', DOWN],
  ['mixed', 'disk.scheduler', 'none', 'mq-deadline', 'cat.read_max_ms', DOWN],
  ['reader disk.latency=5ms', 'disk.read_ahead', 0, '512KiB', 'cat.mib_s', UP],
  ['trickle', 'disk.min_ratio', 0, 90, 'all_durable_s', UP],
  ['flood disk.strictlimit=1', 'disk.max_ratio', 20, 40, 'level_bytes@10s', 2],
  ['flood disk.max_ratio=10', 'disk.strictlimit', 0, 1, 'peak_dirty_bytes', DOWN],
  ['cached dd.o_direct=1', 'disk.cache', 0, '16MiB', 'dd.mib_s', UP],
  ['saved disk.cache=16MiB', 'disk.cache_mode', 'volatile', 'ignores-flush', 'dd.fsync_max_ms', DOWN],
  ['cached dd.o_direct=1 disk.cache=16MiB linger=1s power_cut=0.1s', 'disk.cache_mode', 'volatile', 'power-safe', 'lost_bytes', 0],
  ['cached dd.o_direct=1 disk.cache=16MiB', 'disk.interface_rate', '100MiB/s', '200MiB/s', 'dd.mib_s', 2],
  ['cached dd.o_direct=1 dd.block=4KiB dd.size=1MiB disk.cache=16MiB', 'disk.command_time', '2ms', '4ms', 'dd.mib_s', 0.5],
  ['commits disk.cache=16MiB', 'disk.flush_time', '20ms', '40ms', 'db.fsync_p50_ms', 2],

  // ext4
  ['saved fs.type=ext4 fs.data=journal', 'fs.journal_size', '1MiB', '64MiB', 'device_writes', DOWN],
  ['logged dd.group=box box.io_max_write=4MiB/s disk.queue_slots=128', 'fs.bio_size', '1MiB', '16MiB', 'db.fsync_max_ms', UP],
  ['logged fs.delalloc=0 dd.pace=1MiB/s', 'fs.submit_time', '1us', '1ms', 'db.fsync_max_ms', UP],
  ['logged dd.start=1min db.file_size=64MiB', 'db.prewritten', 0, 1, 'db.fsync_p50_ms', DOWN],
  ['logged dd.start=1min', 'disk.flush_latency', '1ms', '100ms', 'db.fsync_p50_ms', UP],
  ['logged dd.start=1min', 'disk.travel_time', '100ms', '200ms', 'db.fsync_p50_ms', 2],
  ['looked_up', 'disk.wbt_latency', 0, '20ms', 'db.read_p50_ms', DOWN],
  ['looked_up disk.wbt_latency=10s', 'disk.wbt_depth', 4, 16, 'db.read_p50_ms', UP],
  ['looked_up disk.scheduler=mq-deadline', 'disk.async_depth', 4, 16, 'db.read_p50_ms', UP],
  ['trickle dd.finish=fsync', 'fs.type', 'flat', 'ext4', 'device_writes', UP],
  ['saved fs.type=ext4', 'fs.data', 'ordered', 'journal', 'device_bytes_written', 2],
  ['trickle fs.type=ext4', 'fs.delalloc', 1, 0, 'all_durable_s', DOWN],
  ['crash', 'fs.auto_da_alloc', 1, 0, 'all_durable_s', UP],
  ['commits fs.type=ext4 disk.cache=16MiB disk.flush_time=10ms', 'fs.barrier', 1, 0, 'db.fsync_p50_ms', DOWN],
  ['crash', 'fs.busy', 'off', 'later', 'all_durable_s', DOWN],
  ['crash', 'fs.timer_slack', 0, '5s', 'all_durable_s', 2],
  ['crash fs.auto_da_alloc=0 vm.dirty_writeback_centisecs=2000', 'fs.last_used', 0, '9s', 'all_durable_s', DOWN],

  // An SSD
  ['ssd disk.spare=100', 'disk.mode', 'log', 'direct', 'write_amplification', UP],
  ['ssd', 'disk.cleaning', 'greedy', 'round-robin', 'write_amplification', UP],
  ['ssd', 'disk.spare', 7, 50, 'write_amplification', DOWN],
  ['ssd', 'disk.history', 'new', 'worn-in', 'write_amplification', UP],
  ['ssd', 'disk.full', 100, 50, 'write_amplification', DOWN],
  ['ssd dd.size=32MiB dd.delete_every=512', 'disk.trim', 0, 1, 'gc_pages_copied', DOWN],
  ['ssd disk.history=filled dd.pattern=sequential', 'disk.pages_per_block', 16, 32, 'erases', 0.5],
  ['reader disk.type=ssd disk.capacity=1GiB', 'disk.flash_read_rate', '10MiB/s', '20MiB/s', 'cat.mib_s', 2],
  ['ssd', 'disk.block_erase_time', '100ms', '200ms', 'elapsed_s', 2],
  ['flood dd.o_direct=1 disk.type=ssd', 'disk.logical_pages', 4096, 8192, 'bytes_written', 2],
  ['ssd', 'disk.blocks', 140, 200, 'write_amplification', DOWN],
  ['textbook-ssd ssd.blocks=8', 'ssd.gc_high_blocks', 5, 7, 'gc_pages_copied', 0],
  ['textbook-ssd', 'ssd.gc_low_blocks', 4, 2, 'gc_pages_copied', UP],

  // Tasks
  ['cached', 'dd.type', 'write', 'read', 'bytes_written', 0],
  ['cached', 'dd.count', 1, 3, 'bytes_written', 3],
  ['saved', 'dd.device', 'disk', 'fast', 'dd.mib_s', 10],
  ['saved dd.count=2', 'dd.own_device', 0, 1, 'dd.mib_s', 2],
  ['copy', 'cp.source', 'disk', 'fast', 'cp.mib_s', 10],
  ['cached', 'dd.size', '4MiB', '8MiB', 'bytes_written', 2],
  ['cached', 'dd.block', '512KiB', '1MiB', 'dd.write_count', 0.5],
  ['copy', 'cp.buffer', '512KiB', '1MiB', 'cp.write_count', 0.5],
  [RICHARDS, 'seeker.write_size', 2048, 4096, 'bytes_written', 2],
  [`${RICHARDS} seeker.write_size=512`, 'seeker.stride', 4096, 8192, 'peak_dirty_bytes', 2],
  [`${RICHARDS} seeker.write_size=512`, 'seeker.positions', 8, 16, 'peak_dirty_bytes', 2],
  [RICHARDS, 'seeker.hop', 3, 1, 'write_ops', DOWN],
  [RICHARDS, 'seeker.steps', 200, 400, 'seeker.write_count', 2],
  ['flash', 'dd.same_contents', 0, 1, 'erase_count', 0],
  ['flood', 'dd.pace', '2MiB/s', '4MiB/s', 'dd.mib_s', 2],
  ['scatter', 'dd.pattern', 'random', 'sequential', 'disk.seeks', DOWN],
  ['saved', 'dd.file_size', '2MiB', '4MiB', 'device_bytes_written', 2],
  ['reader cat.file_size=1MiB', 'cat.invalidate', 0, 1, 'elapsed_s', 4],
  ['saved dd.block=4KiB', 'dd.pattern', 'random', 'shuffled', 'device_bytes_written', 1 / (1 - 1 / Math.E)],
  ['cached dd.file_size=1MiB dd.pace=4MiB/s', 'dd.invalidate', 0, 1, 'device_bytes_written', UP],
  ['cached dd.block=4KiB', 'dd.read_share', 50, 75, 'bytes_written', 0.5],
  ['saved dd.file_size=1MiB', 'dd.fsync_on_close', 0, 1, 'device_bytes_written', 8],
  ['cached linger=60s duration=70s', 'dd.unlink', 0, 1, 'device_bytes_written', 0],
  ['scatter disk.type=fixed disk.latency=5ms disk.parallel=8 dd.o_direct=1', 'dd.io_depth', 2, 8, 'dd.mib_s', 4],
  ['cached dd.count=2 dd.file_size=2MiB', 'dd.shared_file', 0, 1, 'peak_dirty_bytes', 0.5],
  ['cached dd.file_size=1MiB', 'dd.files', 2, 4, 'peak_dirty_bytes', 2],
  ['flood dd.block=64KiB', 'dd.feed', '1MiB/s', '2MiB/s', 'dd.mib_s', 2],
  ['flood dd.block=64KiB dd.feed=4MiB/s dd.fsync_every=64', 'dd.feed_buffer', '256KiB', '4MiB', 'dd.missed_bytes', 0],
  ['cached', 'dd.fsync_every', 2, 4, 'dd.fsync_count', 0.5],
  ['cached', 'dd.delete_every', 2, 4, 'peak_dirty_bytes', 2],
  ['cached', 'dd.finish', 'exit', 'fsync', 'device_bytes_written', UP],
  ['nfs', 'dd.finish', 'exit', 'close', 'elapsed_s', UP],
  ['cached dd.count=4 machine.cpus=1', 'dd.compute', '50ms', '100ms', 'elapsed_s', 2],
  ['cached', 'dd.think', '50ms', '100ms', 'elapsed_s', 2],
  ['cached dd.block=64KiB dd.think=50ms', 'dd.think_every', 1, 2, 'elapsed_s', 0.5],
  ['cached', 'dd.start', '1s', '2s', 'elapsed_s', 2],
  ['mixed dd.size=8MiB dd.pace=2MiB/s', 'cat.phase', 0, 1, 'elapsed_s', UP],
  ['flood dd.pace=4MiB/s', 'dd.run_for', '4s', '8s', 'bytes_written', 2],
  ['cached dd.count=3', 'dd.stagger', '1s', '2s', 'elapsed_s', 2],
  ['flood dd.pace=4MiB/s', 'dd.signal@5', 'none', 'kill', 'bytes_written', 0.5],
  ['rivals', 'dd.priority', 'normal', 'realtime', 'elapsed_s', DOWN],
  ['flood', 'dd.priority', 'normal', 'realtime', 'peak_dirty_bytes', UP],
  ['script', 'sh.commands', 'write 16KiB, close', 'write 16KiB, fsync', 'device_bytes_written', UP],
  ['commits fs.journal=ordered', 'db.sync_call', 'fsync', 'fdatasync', 'device_writes', DOWN],
  ['cached', 'dd.o_sync', 0, 1, 'dd.write_p50_ms', UP],
  ['reader cat.file_size=1MiB', 'cat.o_direct', 0, 1, 'disk.read_bytes@10s', 4],
  ['beside dd.o_direct=1 dd.block=8MiB', 'dd.io_priority', 'normal', 'idle', 'db.fsync_max_ms', DOWN],
  ['beside disk.queue_slots=2', 'fs.journal', 'off', 'ordered', 'db.fsync_max_ms', UP],
  ['trickle fs.journal=ordered', 'fs.commit_interval', '2s', '4s', 'all_durable_s', 2],

  // A policy
  ['flood kernel=policy', 'policy', 'while unsaved > 10%: write, pause', 'while unsaved > 20%: write, pause', 'peak_dirty_bytes', 2],
  ['flood kernel=policy policy=', 'patience', '4s', '8s', 'elapsed_s', 2],

  // Cgroups and reclaim
  ['boxed', 'box.memory_max', '32MiB', '64MiB', 'box.mean_dirty_bytes', 2],
  ['boxed', 'box.io_max_write', '2MiB/s', '4MiB/s', 'device_bytes_written', 2],
  ['boxed', 'box.io_max_write_iops', 5, 10, 'device_writes', 2],
  ['boxed', 'dd.group', 'box', 'root', 'peak_dirty_bytes', 4],
  ['boxed', 'dd.memory', 0, '32MiB', 'box.mean_dirty_bytes', 0.5],
  ['boxed', 'machine.group_stats_interval', 0, '2s', 'box.peak_dirty_bytes', UP],
  ['boxed disk.rate=1GiB/s duration=2s', 'machine.reclaim_time', '100us', '200us', 'box.reclaimed_bytes', 0.5],
  ['boxed dd.group=root', 'machine.free_list_slack', 0, '128MiB', 'peak_dirty_bytes', 0.5],
  ['boxed dd.group=root dd.size=1MiB', 'machine.boot_limit', 0, '1GiB', 'limit_bytes@0s', UP],

  // Linux 2.4
  [MKFS, 'fix', 'none', 'per-device-lists', 'buffers_skipped', DOWN],
  [MKFS, 'nrsync', 32, 64, 'buffers_per_pass', 2],
  ['phillips-2001', 'early_flush', 'off', 'as-posted', 'all_durable_s', DOWN],
  ['phillips-2001-two-disks', 'estimator', 'shared', 'per-device', 'all_durable_s', DOWN],
  ['phillips-2001 estimator=manual', 'bandwidth_sectors', 500, 1000, 'bandwidth_estimate_kib_s', 2],
  ['phillips-2001 burst.size=4KiB', 'bandwidth_sample', 500, 1000, 'bandwidth_estimate_kib_s', 2],
  ['phillips-2001-launder writer.size=32MiB', 'page_launder', 'stock', 'by-queue', 'swapin.read_max_ms', DOWN],
  ['old dd.size=64MiB dd.pace=5MiB/s', 'vm.bdflush.nfract', 5, 10, 'peak_dirty_bytes', 2],
  ['old dd.size=24MiB dd.block=4KiB vm.bdflush.nfract_sync=5 disk.queue_slots=1', 'vm.bdflush.ndirty', 512, 1024, 'longest_write_ms', 2],
  ['old until=durable vm.bdflush.age_buffer=1s', 'vm.bdflush.interval', 20, 40, 'all_durable_s', 2],
  ['old until=durable vm.bdflush.interval=1s', 'vm.bdflush.age_buffer', 20, 40, 'all_durable_s', 2],
  ['old dd.size=64MiB vm.bdflush.nfract=1 disk.queue_slots=1', 'vm.bdflush.nfract_sync', 5, 10, 'peak_dirty_bytes', 2],
  ['old', 'fs.buffer_size', '2KiB', '4KiB', 'lru_list_lock.acquisitions', 0.5],
  ['old dd.size=64MiB', 'machine.memory_pressure', 80, 90, 'peak_dirty_bytes', 0.5],
  [MKFS, 'machine.skip_time', '1us', '2us', 'lru_list_lock.write_unlocked_buffers.hold_mean_us', 2],
  [`${MKFS} mkfs.count=1`, 'machine.take_time', '10us', '20us', 'lru_list_lock.write_unlocked_buffers.hold_mean_us', 2],
  ['old dd.finish=fsync disk.rate=1GiB/s', 'machine.submit_bh_time', '0.5ms', '1ms', 'dd.fsync_max_ms', 2],
  ['old', 'machine.getblk_time', '100us', '200us', 'lru_list_lock.hold_mean_us', 2],
  ['old machine.getblk_time=0', 'machine.refile_time', '100us', '200us', 'lru_list_lock.hold_mean_us', 2],
  ['old', 'machine.balance_time', '0.5ms', '1ms', 'lru_list_lock.util_pct', 0.5],
  [MKFS, 'mkfs.raw', 1, 0, 'buffers_skipped', DOWN],
  [MKFS, 'mkfs.planted', 0, 1, 'level_bytes@0s', UP],
  [`${MKFS} mkfs.count=1`, 'mkfs.lead_permille', 0, 500, 'device_bytes_written', 0.5],
  [MKFS, 'mkfs.lag', '1MiB', '2MiB', 'bytes_written', 2],
];
