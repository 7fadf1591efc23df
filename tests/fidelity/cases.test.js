import { describe, expect, test } from 'vitest';
import { CASES } from '../../src/analysis/cases';
import { holds } from '../../src/analysis/cases/case';
import { fittedDefaultsNote } from '../../src/scenario/fitted';
import { MiB, caseMetrics, engine, metrics, run, scenario } from '../unit/lab';

const ROWS = CASES.flatMap(({ tables }) =>
  tables.flatMap(({ preset, rows }) =>
    rows
      .filter((row) => row.figures.some((figure) => figure.bounds))
      .map((row) => ({ preset, first: rows[0], ...row })),
  ),
);

test.each(ROWS)(
  '$preset, $label: every figure holds, and every listed miss is still a miss',
  ({ preset, first, changes, figures }) => {
    const result = caseMetrics(preset, { changes, figures }, first);
    const verdicts = (judge) => figures.map((figure) => [figure.metric, judge(figure)]);
    expect(verdicts((figure) => holds(figure, result[figure.metric]))).toEqual(
      verdicts((figure) => figure.standing !== 'not reproduced'),
    );
  },
);

test('the two FreeBSD posts have their 18 rows each', () => {
  expect(
    CASES.filter(({ source }) => source.url).map(
      ({ tables }) =>
        tables
          .flatMap(({ rows }) => rows)
          .filter(({ label, figures }) => figures.length > 1 && /^\d/.test(label)).length,
    ),
  ).toEqual([18, 18]);
});

describe('Richards', () => {
  const writes = (...sets) => metrics('richards-2000', ...sets).write_ops;

  test.each([
    [8191, 4096, 8750, 0],
    [8191, 8192, 10_000, 0],
    [8191, 8193, 10_000, 1250],
    [8192, 8192, 10_000, 0],
    [8193, 8191, 8750, 0],
    [8192, 8191, 0, 0],
  ])('the three fixes at %i / %i', (stride, size, pushing, keeping) => {
    const fixed = (fix) => writes(`seeker.stride=${stride}`, `seeker.write_size=${size}`, `fix=${fix}`);
    expect(fixed('delay-full-blocks')).toBe(0);
    expect(Math.abs(fixed('push-at-block-0') - pushing)).toBeLessThanOrEqual(1);
    expect(fixed('keep-single-blocks')).toBe(keeping);
  });

  test.each([5, 6, 9, 12, 25, 40])(
    'with %i positions, every step but one in each round pushes',
    (positions) => {
      expect(
        Math.abs(writes(`seeker.positions=${positions}`) - (10_000 * (positions - 1)) / positions),
      ).toBeLessThanOrEqual(2);
    },
  );

  test('on the stripe a round takes whole turns of the platters, and one disk needs more of them', () => {
    const turns = (rpm, ...sets) =>
      (metrics('richards-2000-ccd', 'seeker.steps=1600', `ccd.rpm=${rpm}`, ...sets).elapsed_time_s / 200) *
      (rpm / 60);
    expect([turns(7200), turns(5400), turns(7200, 'ccd.stripes=1')].map((count) => count.toFixed(1))).toEqual(
      ['4.0', '4.0', '7.0'],
    );
  });

  test('a rising order makes one cluster a round', () => expect(writes('seeker.hop=1')).toBe(1250));
  test('a smaller cluster then makes more', () =>
    expect(writes('seeker.hop=1', 'fs.iosize_max=16KiB')).toBe(5000));
  test('writes of two blocks still make one request each', () =>
    expect(writes('seeker.stride=32KiB', 'seeker.write_size=16KiB')).toBe(8750));
});

describe('Kraus', () => {
  const flash = (...sets) => metrics('kraus-2012-flash', ...sets);
  const ramdisk = (...sets) => metrics('kraus-2012-ramdisk', ...sets);

  test.each([0, 1])(
    'with full_preemption=%i, a lower threshold means fewer flushes and less time',
    (preemptive) => {
      const [high, middle, low] = [120, 85, 40].map((threshold) =>
        flash(`machine.full_preemption=${preemptive}`, `vfs.dirtybufthresh=${threshold}`),
      );
      for (const name of ['flush_count', 'real_time_s']) {
        expect(high[name]).toBeGreaterThan(middle[name]);
        expect(middle[name]).toBeGreaterThan(low[name]);
      }
    },
  );

  test('bufdaemon gives up more often where the erases fall in write(), as the case says', () => {
    const [usual, later] = ['544KiB', '576KiB'].map((start) => {
      const { qsleep_count, erase_count } = flash(`fs.data_start=${start}`);
      const writingS = engine.report().report_call.find(({ call }) => call === 'write').total_ns / 1e9;
      return { qsleep_count, erase_count, writingS };
    });
    expect([usual.erase_count, later.erase_count]).toEqual([34, 34]);
    const perSecond = (later.qsleep_count - usual.qsleep_count) / (later.writingS - usual.writingS);
    expect(perSecond).toBeGreaterThan(8);
    expect(perSecond).toBeLessThanOrEqual(10);
  });

  test('a run names the defaults that were fitted to his board, for as long as it uses them', () => {
    expect(fittedDefaultsNote(scenario('throttle'))).toBeUndefined();
    expect(fittedDefaultsNote(scenario('throttle', 'kernel=freebsd-2012', 'fs.sync_start=3'))).toMatch(
      /fitted to Kraus’s 486 board.*: fs.data_start, machine.bufdaemon_start\.$/,
    );
    expect(fittedDefaultsNote(scenario('kraus-2012-flash', 'kernel=linux-6.1'))).toMatch(
      /: flash.erase_time, flash.program_time\.$/,
    );
  });

  test('the two presets differ only in their device', () => {
    const [a, b] = ['kraus-2012-flash', 'kraus-2012-ramdisk'].map((name) => scenario(name));
    expect([a.machine, a.sysctls, a.fs]).toEqual([b.machine, b.sysctls, b.fs]);
    expect(a.devices[0]).toMatchObject({ ...b.devices[0], name: 'flash', type: 'flash' });
  });

  test.each([
    [flash, ['vfs.hidirtybuffers=1024'], 'qsleep_count', 'falls'],
    [flash, ['vfs.lodirtybuffers=133'], 'qsleep_count', 'falls'],
    [flash, ['fs.iosize_max=32KiB'], 'real_time_s', 'falls'],
    [flash, ['machine.full_preemption=1'], 'bufdaemon_time_s', 'rises'],
    [flash, ['flash.cache_slots=8'], 'erase_count', 'falls'],
    [flash, ['flash.erase_time=1.1s'], 'real_time_s', 'rises'],
    [flash, ['cp.same_contents=0'], 'erase_count', 'rises'],
    [flash, ['cp.size=4MiB'], 'erase_count', 'rises'],
    [ramdisk, ['cp.buffer=16KiB'], 'bufdaemon_time_s', 'falls'],
    [ramdisk, ['machine.cpu_speed=400'], 'real_time_s', 'falls'],
    [ramdisk, ['load.count=1'], 'real_time_s', 'rises'],
    [ramdisk, ['fs.fragmentation=100'], 'write_count', 'rises'],
    [(...sets) => ramdisk('fs.iosize_max=32KiB', ...sets), ['vfs.write_behind=0'], 'qsleep_count', 'rises'],
  ])('slider %# moves the result the right way', (measure, sets, name, direction) => {
    const ratio = measure(...sets)[name] / measure()[name];
    if (direction === 'rises') expect(ratio).toBeGreaterThan(1.1);
    else expect(ratio).toBeLessThan(0.9);
  });

  test('the remedy for bdlock saves two switches for each wake-up, and only under full preemption', () => {
    const [plain, mended] = [0, 1].map((remedy) =>
      ramdisk('machine.full_preemption=1', `machine.bdlock_remedy=${remedy}`),
    );
    expect((plain.context_switches - mended.context_switches) / plain.qsleep_count).toBeCloseTo(2, 0);
    expect(mended.real_time_s).toBeLessThan(plain.real_time_s);
    expect(run('kraus-2012-ramdisk', 'machine.bdlock_remedy=1').trace_hash).toBe(
      run('kraus-2012-ramdisk').trace_hash,
    );
  });

  test('a power cut loses all of a RAM disk, and nothing of unmounted flash', () => {
    expect(ramdisk('power_cut=100s').lost_bytes).toBe(4367 * 512);
    expect(flash('power_cut=100s').lost_bytes).toBe(0);
  });

  test.each([
    [['vfs.lodirtybuffers=200'], /vfs\.lodirtybuffers \(200\) must be below vfs\.hidirtybuffers \(134\)/],
    [['vfs.hidirtybuffers@5=60'], /at 5 s/],
    [['fs.block_size=4KiB', 'fs.iosize_max=2KiB'], /fs\.iosize_max \(2048\) must be at least one block/],
    [['fs.iosize_max=256'], /from 512 B to 128 KiB/],
    [['fs.block_size=3000'], /power of two/],
    [['vm.dirty_ratio=5'], /no meaning under the kernel freebsd-2012/],
    [['kernel=freebsd-2000', 'vfs.dirtybufthresh=40'], /no meaning under the kernel freebsd-2000/],
  ])('%j is refused with the reason', (sets, message) =>
    expect(() => scenario('kraus-2012-flash', ...sets)).toThrow(message),
  );
});

describe('anything composes', () => {
  test.each(['freebsd-2000', 'freebsd-2012'])(
    '%s keeps a disk busy with four dd, and copies to the stick at its speed',
    (kernel) => {
      const four = metrics(
        'throttle',
        `kernel=${kernel}`,
        'dd.count=4',
        'disk.type=disk',
        'disk.capacity=64GiB',
        'duration=20s',
      );
      expect(four['disk.busy_pct']).toBeGreaterThan(95);
      expect(four['dd.mib_s']).toBeGreaterThan(10);
      const copy = metrics('usb-stick', `kernel=${kernel}`, 'cp.size=256MiB');
      expect(copy['cp.mib_s']).toBeCloseTo(8, 0);
      expect(copy.peak_dirty_bytes).toBeLessThan(16 * MiB);
    },
  );

  test('Linux 6.1 copies Kraus’s file onto the flash, with about one erase for each of its 18 sectors', () => {
    const result = metrics('kraus-2012-flash', 'kernel=linux-6.1', 'cp.same_contents=0');
    expect(result.bytes_written).toBe(2_235_517);
    expect(result.erase_count).toBeGreaterThanOrEqual(18);
    expect(result.erase_count).toBeLessThanOrEqual(20);
  });
});
