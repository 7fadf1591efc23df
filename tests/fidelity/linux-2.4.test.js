import { describe, expect, test } from 'vitest';
import { cpuProfile, lockTable } from '../../src/analysis/lockmeter';
import { compile } from '../../src/engine/orders';
import { DEVICE_TYPES, KERNELS, TASK_TYPES } from '../../src/scenario/settings';
import { MiB, engine, metrics, scenario } from '../unit/lab';

const SWEEP = 'lru_list_lock.write_unlocked_buffers.';

function load(...recipe) {
  engine.load(compile(scenario(...recipe)));
  return (seconds) => (engine.advance(seconds * 1e9), engine);
}

function expectMove(preset, before, change, name, direction) {
  const ratio = metrics(preset, ...before, change)[name] / metrics(preset, ...before)[name];
  if (direction === 'rises') expect(ratio).toBeGreaterThan(1.1);
  else expect(ratio).toBeLessThan(0.9);
}

describe('Van Maren', () => {
  const whole = (...sets) => metrics('van-maren-2001-to-the-end', ...sets);

  test('overall contention is a miss, but within what the modelled writers explain', () => {
    const { 'lru_list_lock.contention_pct': share } = metrics('van-maren-2001');
    expect(share).toBeGreaterThan(55);
    expect(share).toBeLessThan(80);
  });

  test('the time is quadratic in the data, and linear once the rescan is gone', () => {
    const power = (...sets) => {
      const [small, large] = [140_000, 560_000].map(
        (size) => whole(`mkfs.size=${size}KiB`, ...sets).elapsed_s,
      );
      return Math.log(large / small) / Math.log(4);
    };
    expect(power()).toBeCloseTo(2, 0.6);
    expect(power('fix=per-device-lists')).toBeCloseTo(1, 1);
  });

  test('one CPU never spins, and is slower still', () => {
    const one = whole('machine.cpus=1');
    expect(one['lru_list_lock.spin_cpu_pct']).toBe(0);
    expect(one.elapsed_s).toBeGreaterThan(1.2 * whole().elapsed_s);
  });

  test.each([
    ['nrsync=128', 'elapsed_s', 'falls'],
    ['nrsync=16', 'elapsed_s', 'rises'],
    ['mkfs.count=2', 'elapsed_s', 'falls'],
    ['mkfs.count=8', 'elapsed_s', 'rises'],
    ['mkfs.lead_permille=260', `${SWEEP}hold_mean_us`, 'rises'],
    ['mkfs.lead_permille=40', `${SWEEP}hold_mean_us`, 'falls'],
    ['machine.skip_time=17ns', 'elapsed_s', 'falls'],
    ['mkfs.raw=0', 'elapsed_s', 'falls'],
    ['kernel=linux-2.4.5', 'elapsed_s', 'rises'],
    ['kernel=linux-6.1', 'elapsed_s', 'falls'],
  ])(
    '%s: %s %s',
    (change, name, direction) => expectMove('van-maren-2001-to-the-end', [], change, name, direction),
    30_000,
  );

  test('nearly every stagger from 40 ms on collapses, with nothing planted', () => {
    expect(scenario('van-maren-2001-staggered').tasks[0]).toMatchObject({ planted: false, lead_permille: 0 });
    for (const gap of [60, 150, 400, 1200])
      expect(metrics('van-maren-2001-staggered', `mkfs.stagger=${gap}ms`).elapsed_s).toBeGreaterThan(52);
  }, 30_000);

  test('the disks flicker: a dozen or so bursts each, with the queue plugged in between', () => {
    const at = load('van-maren-2001');
    const plugged = Array.from({ length: 600 }, (_, step) => at(step / 20).view().view_device[1].plugged);
    const bursts = plugged.filter((now, step) => !now && plugged[step - 1]).length;
    expect(bursts).toBeGreaterThanOrEqual(10);
    expect(bursts).toBeLessThanOrEqual(20);
  });

  test.each([
    [['fix=push-at-block-0'], /takes none, per-device-lists, resume-scan or any-device/],
    [
      ['kernel=linux-6.1', 'fix=none'],
      /no meaning under the kernel linux-6\.1.*freebsd-2000 or linux-2\.4\.8/,
    ],
    [['mkfs.count=33'], /makes 33 devices\. The limit is 32/],
    [['mkfs.size=0'], /mkfs\.planted needs/],
    [['early_flush=as-posted'], /no meaning under the kernel linux-2\.4\.8/],
  ])('%j is refused with the reason', (sets, message) =>
    expect(() => scenario('van-maren-2001', ...sets)).toThrow(message),
  );

  test('a fix of one kernel does not follow the scenario to another', () => {
    expect(scenario(scenario('van-maren-2001', 'fix=any-device'), 'kernel=freebsd-2000').fix).toBe('none');
  });
});

describe('Phillips', () => {
  const estimates = (...sets) => load('phillips-2001', ...sets)(2.95).view().view_poll;

  test('as intended, the estimate grows by an eighth at each poll', () => {
    const polls = estimates('early_flush=as-intended');
    [1000, 1126, 1268, 1427, 1606].forEach((expected, index) =>
      expect(polls[index].estimate / expected).toBeCloseTo(1, 2),
    );
    expect(
      polls
        .slice(0, 14)
        .map(({ kind }) => kind[0])
        .join(''),
    ).toMatch(/^np+f+p?$/);
  });

  test('as posted, only every second poll flushes', () => {
    expect(
      estimates()
        .slice(0, 8)
        .map(({ flushed }) => flushed > 0),
    ).toEqual([true, false, true, false, true, false, true, false]);
  });

  test('as posted, bdflush writes nothing and a heavy writer fills memory', () => {
    const peak = (mode) =>
      metrics('phillips-2001', `early_flush=${mode}`, 'burst.size=256MiB').peak_dirty_bytes / MiB;
    expect(peak('as-posted')).toBe(128);
    expect(peak('as-intended')).toBeLessThan(100);
  });

  test('straight after boot an idle disk’s estimate fades to nothing in 22 polls', () => {
    expect(
      estimates('bandwidth_sample=0', 'burst.start=10s').findIndex(({ estimate }) => estimate === 0) + 1,
    ).toBe(22);
  });

  test('stock never writes a compiler’s temporary files; early flush writes all, and loses less in a power cut', () => {
    const compile = (...sets) => metrics('phillips-2001-compile', ...sets);
    expect(compile('early_flush=off', 'as.count=0').device_bytes_written).toBe(0);
    expect(compile().device_bytes_written).toBe(compile().bytes_written);
    expect(compile('power_cut=29.7s').lost_bytes).toBe(0);
    expect(compile('power_cut=29.7s', 'early_flush=off').lost_bytes).toBeGreaterThan(MiB);
  });

  const [STOCK, HEAVY] = [['early_flush=off'], ['early_flush=off', 'burst.size=256MiB']];
  test.each([
    ['-two-disks', [], 'estimator=per-device', 'all_durable_s', 'falls'],
    ['-reads', [], 'estimator=per-direction', 'reader.read_max_ms', 'falls'],
    ['-launder', [], 'page_launder=by-queue', 'swapin.read_max_ms', 'falls'],
    ['-launder', [], 'machine.memory_pressure=95', 'peak_dirty_bytes', 'falls'],
    ['-reader', ['estimator=manual'], 'bandwidth_sectors=160', 'reader.read_max_ms', 'falls'],
    ['-swing', [], 'disk.access_time=2ms', 'bandwidth_swing', 'falls'],
    ['', [], 'burst.size=32MiB', 'all_durable_s', 'rises'],
    ['', [], 'bandwidth_sectors=100', 'all_durable_s', 'rises'],
    ['', STOCK, 'vm.bdflush.age_buffer=10s', 'all_durable_s', 'falls'],
    ['', STOCK, 'vm.bdflush.interval=25s', 'all_durable_s', 'rises'],
    ['', STOCK, 'vm.bdflush.nfract=0', 'all_durable_s', 'falls'],
    ['', HEAVY, 'vm.bdflush.nfract_sync=35', 'peak_dirty_bytes', 'falls'],
    ['', HEAVY, 'vm.bdflush.ndirty=20000', 'longest_write_ms', 'rises'],
  ])('phillips-2001%s %j, %s: %s %s', (variant, before, change, name, direction) =>
    expectMove(`phillips-2001${variant}`, before, change, name, direction),
  );

  test('a stopped kupdate writes nothing until it is started again', () => {
    expect(
      metrics('phillips-2001', 'vm.bdflush.interval=0', 'vm.bdflush.interval@50=5s').all_durable_s,
    ).toBeCloseTo(51.1, 1);
  });
});

describe('anything composes', () => {
  const shapes = ['linux-2.4.8', 'linux-2.4.5'].flatMap((kernel) =>
    DEVICE_TYPES.flatMap((device) =>
      TASK_TYPES.filter((task) => !['think', 'script', 'iozone'].includes(task)).map((task) => [
        kernel,
        device,
        task,
      ]),
    ),
  );
  test.each(shapes)('%s on %s runs a %s task to its end', (kernel, device, task) => {
    const finishing = task === 'read' ? [] : ['dd.finish=unmount'];
    const amount = task === 'seek' ? 'dd.steps=256' : 'dd.size=2MiB';
    const result = metrics(
      'throttle',
      `kernel=${kernel}`,
      `disk.type=${device}`,
      `dd.type=${task}`,
      amount,
      'until=done',
      ...finishing,
    );
    expect(result.elapsed_s).toBeLessThan(60);
    expect(result.bytes_written).toBe(task === 'read' ? 0 : 2 * MiB);
    expect(result.device_bytes_written).toBe({ read: 0, seek: 65_536 }[task] ?? 2 * MiB);
  });

  test.each(KERNELS.filter((kernel) => kernel !== 'write-through'))(
    'under %s a file that is soon deleted is never written',
    (kernel) => {
      const result = metrics(
        'throttle',
        `kernel=${kernel}`,
        'dd.block=1000',
        'dd.delete_every=4',
        'dd.think=10ms',
        'duration=4s',
      );
      expect(result.bytes_written).toBeGreaterThan(300_000);
      expect(result.device_bytes_written).toBeLessThan(result.bytes_written / 4);
      expect(result.peak_dirty_bytes).toBeLessThan(100_000);
    },
  );
});

describe('the lock table and the profile of a stretch of time', () => {
  const between = (recipe, from, to) => {
    const at = load(...recipe);
    const earlier = at(from).report();
    return [at(to).report(), earlier];
  };

  test('inside one long pass, the lock is held throughout and three CPUs spin', () => {
    const range = between(['van-maren-2001'], 10.005, 10.007);
    expect(lockTable(4, ...range)).toMatchObject([
      { lock: 'lru_list_lock', util_pct: 100, spin_cpu_pct: 75, acquisitions: 0 },
      { site: 'write_unlocked_buffers', util_pct: 100 },
    ]);
    expect(cpuProfile(...range)).toEqual([
      { name: 'write_unlocked_buffers', runningNs: 0, spinningNs: 6e6 },
      { name: 'write_some_buffers', runningNs: 2e6, spinningNs: 0 },
    ]);
  });

  test('under FreeBSD the profile bills bufdaemon’s scans, and the table shows who holds the vnode', () => {
    const [to, from] = between(['kraus-2012-flash'], 20, 40);
    const timeOf = (report) => report.report_daemon.find(({ role }) => role === 'bufdaemon').running_ns;
    const scanning = cpuProfile(to, from).find(({ name }) => name === 'flushbufqueues').runningNs;
    // The rest of its time goes on submitting and on switching.
    expect(scanning).toBeGreaterThan(0.85 * (timeOf(to) - timeOf(from)));
    expect(scanning).toBeLessThan(timeOf(to) - timeOf(from));
    // The table's share must be what one finds by looking at the lock again and again.
    const at = load('kraus-2012-flash');
    const owners = Array.from({ length: 2000 }, (_, step) => at(20 + step / 100).view().view_vnode[0].owner);
    const sampled = owners.filter((owner) => owner === 0).length / 20;
    const { util_pct } = lockTable(1, to, from).find(
      ({ lock, site }) => lock === 'vnode_lock' && site === 'write',
    );
    expect(sampled).toBeGreaterThan(5);
    expect(Math.abs(util_pct - sampled)).toBeLessThan(1);
  });
});
