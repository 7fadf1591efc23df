import { describe, expect, test } from 'vitest';
import { namesOf } from '../../src/scenario/parts';
import { KERNELS } from '../../src/scenario/settings';
import { MiB, engine, metrics, scenario } from '../unit/lab';

const KiB = 1024;
const LINUX = namesOf('kernel', ({ has }) => has('flushers'));
const OLDER = KERNELS.filter((kernel) => ![...LINUX, 'write-through', 'policy'].includes(kernel));

/** What is lost if the power goes just as the last call returns. The medium takes 1 s for 64 KiB. */
function lostAfter(commands, ...sets) {
  const all = [
    `script.commands=${commands}`,
    'script.think=0',
    'linger=0',
    'machine.dirtyable=64MiB',
    ...sets,
  ];
  const endS = metrics('by-hand', ...all).elapsed_s;
  return metrics('by-hand', ...all, `power_cut=${endS + 1e-6}`).lost_bytes;
}

describe.each(KERNELS)('%s', (name) => {
  const kernel = `kernel=${name}`;
  const flushes = !OLDER.includes(name);

  test.each(['fsync', 'fdatasync', 'sync', 'unmount'])(
    '%s saves everything on a drive without a cache, or with a power-safe one',
    (call) => {
      expect(lostAfter(`write 64KiB, ${call}`, kernel, 'disk.cache=0')).toBe(0);
      expect(lostAfter(`write 64KiB, ${call}`, kernel, 'disk.cache_mode=power-safe')).toBe(0);
    },
  );

  test(`fsync and O_SYNC ${flushes ? 'empty' : 'do not empty'} a volatile cache, and unmount does`, () => {
    expect(lostAfter('write 64KiB, fsync', kernel) === 0).toBe(flushes);
    expect(lostAfter('write 64KiB', kernel, 'script.o_sync=1') === 0).toBe(flushes);
    expect(lostAfter('write 64KiB', kernel, 'script.o_sync=1', 'disk.cache=0')).toBe(0);
    expect(lostAfter('write 64KiB, unmount', kernel)).toBe(0);
  });

  test('nothing helps with a drive that ignores flushes', () =>
    expect(lostAfter('write 64KiB, fsync, unmount', kernel, 'disk.cache_mode=ignores-flush')).toBeGreaterThan(
      0,
    ));

  if (name !== 'write-through')
    test('close saves nothing, except over NFS', () => {
      expect(lostAfter('write 1KiB, close', kernel)).toBeGreaterThan(0);
      expect(lostAfter('write 1KiB, close', kernel, 'disk.type=nfs')).toBe(0);
    });

  test('a deleted file is not lost', () => expect(lostAfter('write 64KiB, unlink', kernel)).toBe(0));
});

test.each(LINUX)('under %s O_DIRECT reaches the drive, but not past its cache', (kernel) => {
  const direct = [`kernel=${kernel}`, 'script.o_direct=1'];
  expect(lostAfter('write 64KiB', ...direct, 'disk.cache=0')).toBe(0);
  expect(lostAfter('write 64KiB', ...direct)).toBeGreaterThan(0);
  expect(metrics('by-hand', ...direct).peak_dirty_bytes).toBe(0);
});

test('a write that has not returned was never promised', () =>
  expect(metrics('by-hand', 'script.o_sync=1', 'power_cut=0.5')).toMatchObject({
    lost_bytes: 0,
    safe_bytes: 0,
    peak_at_risk_bytes: 64 * KiB,
  }));

test('after a cut, each file has its fate', () => {
  const commands = 'write a 64KiB, write b 64KiB, fsync b, write b 16KiB at 16KiB, write c 8KiB, unlink c';
  expect(metrics('by-hand', `script.commands=${commands}`, 'script.think=1ms', 'power_cut=3')).toMatchObject({
    lost_bytes: 80 * KiB,
    safe_bytes: 48 * KiB,
  });
  expect(engine.report().report_fate).toMatchObject([
    { number: 0, lost_bytes: 64 * KiB, safe_bytes: 0, holes: 0 },
    { number: 1, lost_bytes: 16 * KiB, safe_bytes: 48 * KiB, reverted_bytes: 16 * KiB, holes: 0 },
    { number: 2, lost_bytes: 0, safe_bytes: 0 },
  ]);
});

test('a disk’s cache stores later writes before earlier ones', () => {
  metrics('drive-cache', 'db.think=0', 'power_cut=10');
  const [{ newest_safe_ns, oldest_lost_ns, holes, synced_bytes }] = engine.report().report_fate;
  expect(holes).toBeGreaterThan(10);
  expect(synced_bytes).toBeGreaterThan(4 * MiB);
  expect(newest_safe_ns - oldest_lost_ns).toBeGreaterThan(0.2e9);
});

test('a cap on requests a second holds', () => {
  const small = ['dd.block=4KiB', 'dd.o_direct=1', 'dd.pattern=random', 'dd.count=8', 'duration=10s'];
  expect(metrics('throttle', ...small, 'disk.iops=500').device_writes).toBe(5000);
  expect(metrics('throttle', ...small).device_writes).toBeGreaterThan(100_000);
});

test('phases follow one another, and run_for ends a task', () => {
  const base = { ...scenario('throttle'), until: 'done' };
  const [dd] = base.tasks;
  const tasks = [
    { ...dd, name: 'late', phase: 1, size: MiB, start: 1 },
    { ...dd, name: 'early', run_for: 2, pace: MiB },
  ];
  metrics({ ...base, tasks });
  const [late, early] = engine.report().report_thread;
  expect(early.moved_bytes).toBe(2 * MiB);
  expect(late.started_ns - early.finished_ns).toBe(1e9);
});

describe('the journal', () => {
  test.each(LINUX)('under %s an fsync waits for another task’s data, and fdatasync does not', (kernel) => {
    const worst = (...sets) => metrics('journal-stall', `kernel=${kernel}`, ...sets)['editor.fsync_max_ms'];
    expect(worst()).toBeGreaterThan(5000);
    expect(worst('fs.journal=off')).toBeLessThan(worst() / 4);
    expect(worst('editor.sync_call=fdatasync')).toBeLessThan(worst() / 4);
  });

  test('its timer makes new data safe before it expires', () => {
    const safeAfter = (...sets) =>
      metrics(
        'by-hand',
        'script.commands=write 4KiB',
        'until=durable',
        'disk.rate=1MiB/s',
        'disk.min_ratio=99',
        ...sets,
      ).all_durable_s;
    expect(safeAfter()).toBeGreaterThan(30);
    expect(safeAfter('fs.journal=ordered', 'fs.commit_interval=2s')).toBeCloseTo(2, 1);
  });
});

test.each([
  ['slow-unmount', [], 'vm.dirty_bytes=32MiB', 'cp.unmount_max_ms'],
  ['database-backup', [], 'vm.dirty_bytes=32MiB', 'db.fsync_p99_ms'],
  ['database-backup', [], 'disk.queue_slots=8', 'db.fsync_p99_ms'],
  ['database-backup', ['backup.o_direct=1'], 'backup.io_priority=idle', 'db.fsync_p99_ms'],
  ['database-checkpoint', [], 'checkpoint.fsync_every=32', 'wal.fsync_p99_ms'],
  ['database-checkpoint', [], 'volume.queue_slots=16', 'wal.fsync_p99_ms'],
  ['big-server', [], 'vm.dirty_bytes=1GiB', 'restore.fsync_max_ms'],
  ['drive-cache', ['disk.cache_mode=volatile'], 'disk.cache_mode=ignores-flush', 'db.fsync_p50_ms'],
  ['group-commit', ['log.fsync_every=32'], 'log.fsync_every=1', 'log.write_count'],
])('%s %j: %s at least halves %s', (preset, sets, change, name) =>
  expect(metrics(preset, ...sets, change)[name]).toBeLessThan(metrics(preset, ...sets)[name] / 2),
);

test('a lower limit has a price: writes take longer', () =>
  expect(metrics('slow-unmount', 'vm.dirty_bytes=32MiB')['cp.write_p50_ms']).toBeGreaterThan(
    100 * metrics('slow-unmount')['cp.write_p50_ms'],
  ));

test('a reader that invalidates its file goes at the device’s speed, and one that does not at memory’s', () => {
  const speed = (flag) =>
    metrics('throttle', 'dd.type=read', 'dd.file_size=8MiB', 'duration=5s', `dd.invalidate=${flag}`)[
      'dd.mib_s'
    ];
  expect(speed(1)).toBeLessThan(51);
  expect(speed(0)).toBeGreaterThan(500);
});
