// What Linux 6.1's rules are known to lead to, and what each of the main sliders does.
import { describe, expect, test } from 'vitest';
import { MiB, metrics } from '../unit/lab';

function expectBetween(value, least, most) {
  expect(value).toBeGreaterThanOrEqual(least);
  expect(value).toBeLessThanOrEqual(most);
}

describe('dd on a 50 MiB/s disk', () => {
  test('is first paused just above 15% of memory, and then for about 10 ms', () => {
    const { first_pause_dirty_pct, pause_p50_ms } = metrics('throttle');
    expectBetween(first_pause_dirty_pct, 14.99, 15.5);
    expectBetween(pause_p50_ms, 4, 20);
  });

  test.each([
    [1, 1],
    [10, 1],
    [100, 1.5],
    [1000, 1.5],
  ])('%i dd balance within %s of 17.5 percent, and no pause is over 200 ms', (count, tolerance) => {
    const result = metrics('throttle', `dd.count=${count}`);
    expectBetween(result.mean_dirty_pct, 17.5 - tolerance, 17.5 + tolerance);
    expect(result.pause_max_ms).toBeLessThanOrEqual(200);
    if (count === 1000) expectBetween(result.pause_p50_ms, 150, 200);
  });

  test('a limit of 16 MiB does not make the pauses tiny', () => {
    const result = metrics('throttle', 'vm.dirty_bytes=16MiB', 'machine.hz=1000');
    expect(result.pause_p50_ms).toBeGreaterThan(2);
    expectBetween(result.peak_dirty_bytes, 12 * MiB, 17 * MiB);
  });

  test('without a cache it is never paused, and a power cut loses nothing', () => {
    const result = metrics('throttle', 'kernel=write-through', 'power_cut=10s');
    expect(result).toMatchObject({ pause_count: 0, lost_bytes: 0 });
    expectBetween(result['dd.mib_s'], 48, 50);
    expect(metrics('throttle', 'power_cut=10s').lost_bytes).toBeGreaterThan(400 * MiB);
  });

  test('on a hard disk, random writes are far slower than sequential ones, and sorting helps', () => {
    const written = (...sets) =>
      metrics('throttle', 'disk.type=disk', 'disk.capacity=64GiB', 'dd.block=16KiB', 'duration=30s', ...sets)
        .device_bytes_written;
    const random = ['dd.pattern=random', 'dd.count=8', 'dd.file_size=4GiB', 'vm.dirty_bytes=8MiB'];
    expect(written(...random)).toBeLessThan(written() / 5);
    // A flusher already submits in order of offset, so sorting shows only without one.
    const direct = ['kernel=write-through', 'dd.pattern=random', 'dd.count=32', 'dd.file_size=2GiB'];
    expect(written(...direct, 'disk.scheduler=fifo')).toBeLessThan(written(...direct) * 0.8);
  });
});

describe('the sliders of usb-stick', () => {
  const usual = metrics('usb-stick');

  test('a small limit shortens the final fsync, and not the copy', () => {
    const small = metrics('usb-stick', 'vm.dirty_bytes=16MiB');
    expect(usual['cp.fsync_max_ms']).toBeGreaterThan(80_000);
    expect(small['cp.fsync_max_ms']).toBeLessThan(2100);
    expectBetween(small.elapsed_s / usual.elapsed_s, 0.98, 1.02);
  });

  test.each([
    ['vm.dirty_ratio=10', 'peak_dirty_bytes', 0.5],
    ['machine.dirtyable=2GiB', 'peak_dirty_bytes', 0.5],
    ['stick.rate=16MiB/s', 'elapsed_s', 0.5],
    ['cp.size=4GiB', 'elapsed_s', 2],
  ])('%s scales %s by %s', (set, name, factor) =>
    expectBetween(metrics('usb-stick', set)[name] / usual[name], factor * 0.97, factor * 1.03),
  );

  test('a lower background threshold starts the stick sooner', () => {
    const early = (...sets) =>
      metrics('usb-stick', 'editor.count=0', 'duration=3s', ...sets).device_bytes_written;
    expect(early()).toBe(0);
    expect(early('vm.dirty_background_ratio=1')).toBeGreaterThan(16 * MiB);
  });

  test('the editor on its own disk is not held up', () => {
    expect(usual['editor.write_max_ms']).toBeLessThan(1);
  });
});
