// These runs draw no random numbers. Chance enters through when the writers start, so that is varied.
import { describe, expect, test } from 'vitest';
import { holds } from '../../src/analysis/cases/case';
import { WU_CASE } from '../../src/analysis/cases/wu';
import { KERNELS } from '../../src/scenario/settings';
import { MiB, caseMetrics, metrics, run, scenario } from '../unit/lab';

const ROWS = WU_CASE.tables.flatMap(({ preset, rows }) =>
  rows
    .filter(({ figures }) => figures.some(({ bounds }) => bounds))
    .map((row) => ({ preset, first: rows[0], ...row })),
);

test.each(ROWS)('$preset, $label holds wherever the starts fall', ({ preset, first, ...row }) => {
  for (const [start, stagger] of [
    [0.3, 37],
    [17.7, 43.1],
  ]) {
    const moved = scenario(preset).tasks.flatMap((task) => [
      `${task.name}.start=${start}ms`,
      ...(task.stagger > 0 ? [`${task.name}.stagger=${stagger}ms`] : []),
    ]);
    const result = caseMetrics(preset, row, first, ...moved);
    const missed = row.figures.filter(
      (figure) => figure.standing !== 'not reproduced' && !holds(figure, result[figure.metric]),
    );
    expect(missed.map(({ metric }) => [metric, result[metric]])).toEqual([]);
  }
});

describe('what each effect rests on', () => {
  test('writers submit pages themselves only before the patch', () => {
    const shares = ['3.0', '3.1', 'ioless-2011', '3.2'].map(
      (kernel) => metrics('wu-2011-seeks', `kernel=linux-${kernel}`, 'duration=30s').foreground_pct,
    );
    expect(Math.min(...shares.slice(0, 2))).toBeGreaterThan(30);
    expect(shares.slice(2)).toEqual([0, 0]);
  });

  test.each([
    ['-fs-mark', [], 'machine.list_lock_hold=1us', 'spin_cpu_pct'],
    ['-fs-mark', [], 'machine.cpus=2', 'spin_cpu_pct'],
    ['-stick', [], 'stick.rate=20MiB/s', 'stall_max_ms'],
    ['-ctrl-c', [], 'stick.rate=20MiB/s', 'dd.kill_ms'],
    ['-nfs', ['wait_for_completions=1'], 'server.commit_size=8MiB', 'stall_p50_ms'],
    ['-righi', ['duration=120s'], 'vm.dirty_bytes=512MiB', 'short_pause_pct'],
    ['-seeks', [], 'dd.count=1', 'seeks_per_gib'],
  ])('%s %j: %s at least halves %s', (suffix, sets, change, name) =>
    expect(metrics(`wu-2011${suffix}`, ...sets, change)[name]).toBeLessThan(
      metrics(`wu-2011${suffix}`, ...sets)[name] / 2,
    ),
  );

  test('a buffer that outlasts the stalls gives rsync its link’s speed back', () =>
    expect(metrics('wu-2011-rsync', 'rsync.feed_buffer=32MiB')['rsync.mib_s']).toBeGreaterThan(0.8));

  test('from cold shares, the posted patch pauses for as long as it can', () =>
    expect(metrics('wu-2011', 'machine.warm_shares=0', 'duration=20s').pause_p50_ms).toBe(200));

  test('with a limit of 64 MiB, the patch makes fewer requests of the array, as the case says', () => {
    const [before, after] = ['3.0', 'ioless-2011'].map(
      (kernel) => metrics('wu-2011-fs-mark', `kernel=linux-${kernel}`, 'vm.dirty_bytes=64MiB').device_writes,
    );
    expect(after / before).toBeCloseTo(0.92, 2);
  });
});

describe('iozone', () => {
  const SMALL = ['iozone.largest_file=128KiB', 'iozone.smallest_record=32KiB', 'until=done'];

  test.each(KERNELS)('under %s it makes six tests that write, for each size of file and record', (kernel) => {
    const result = metrics('wu-2011-iozone', `kernel=${kernel}`, ...SMALL);
    expect(result.bytes_written).toBe(6 * (2 * 64 + 3 * 128) * 1024);
    expect(result['iozone.fsync_count']).toBe(6 * 5);
  });

  test('a first size above the last is refused', () =>
    expect(() => scenario('wu-2011-iozone', 'iozone.smallest_file=1GiB')).toThrow(
      /iozone.smallest_file .* must not be above iozone.largest_file/,
    ));
});

describe('devices', () => {
  test.each(['fixed', 'disk'])('a RAID 0 of four of type %s is about four times as fast', (type) => {
    const speed = (stripes) =>
      metrics(
        'throttle',
        `disk.type=${type}`,
        'disk.capacity=64GiB',
        `disk.stripes=${stripes}`,
        'duration=30s',
      ).disk_mib_s;
    expect(speed(4) / speed(1)).toBeGreaterThan(3.7);
    expect(speed(4) / speed(1)).toBeLessThan(4.1);
  });

  test('what an NFS server has not committed is lost with the power', () => {
    const copy = ['dd.size=32MiB', 'vm.dirty_background_bytes=1MiB', 'until=duration'];
    const cut = (at) => run('wu-2011-nfs', ...copy, 'dd.finish=fsync', `power_cut=${at}`).metrics;
    expect(cut('0.5s').device_bytes_written).toBe(32 * MiB);
    expect(cut('0.5s').lost_bytes).toBeGreaterThan(16 * MiB);
    expect(cut('2s').lost_bytes).toBe(0);
  });
});
