import { spawnSync } from 'node:child_process';
import { csvParse } from 'd3-dsv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pointsOf, readAxis, sameRuns, scenarioAtPoint, unbeaten } from '../../src/analysis/sweep';
import { parseChange } from '../../src/scenario/changes';
import { slotsOf } from '../../src/scenario/names';
import { isNumeric } from '../../src/scenario/settings';
import { readValue } from '../../src/scenario/values';
import { cli } from '../helpers';
import { rounds, scenarios } from './arbitraries';
import { metrics, scenario } from './lab';

const valuesOf = (name, text) => readAxis(scenario('throttle'), name, text).values.join(' ');

test('an axis is a list, a range or the usual values', () => {
  expect(valuesOf('vm.dirty_bytes', '16M, 16MiB,1GiB,')).toBe('16MiB 1GiB');
  expect(valuesOf('vm.dirty_bytes', '16MiB..1GiB:4')).toBe('16MiB 64MiB 256MiB 1GiB');
  expect(valuesOf('vm.dirty_ratio', '40..10:4')).toBe('40 30 20 10');
  expect(valuesOf('dd.count', '1..3')).toBe('1 2 3');
  expect(valuesOf('power_cut', '0.5..1.5:3')).toBe('500ms 1s 1.5s');
  expect(valuesOf('disk.strictlimit', '')).toBe('0 1');
});

test('a range has as many values as were asked for, or all that it holds', () => {
  const whole = (from, count) => Array.from({ length: count }, (_, index) => from + index).join(' ');
  expect(valuesOf('seed', '1..100:100')).toBe(whole(1, 100));
  expect(valuesOf('seed', '1..1000:1000')).toBe(whole(1, 1000));
  expect(valuesOf('seed', '5001..5020:50')).toBe(whole(5001, 20));
  expect(valuesOf('seed', '1100..1000:5')).toBe('1100 1075 1050 1025 1000');
  expect(valuesOf('vm.dirty_bytes', '100MiB..104MiB:5')).toBe('100MiB 101MiB 102MiB 103MiB 104MiB');
  expect(valuesOf('power_cut', '10..10.3:4')).toBe('10s 10.1s 10.2s 10.3s');
  expect(valuesOf('power_cut', '1...3:3')).toBe('1s 2s 3s');
  for (const [name, range] of [
    ['seed', '1..500'],
    ['vm.dirty_ratio', '100..1'],
    ['disk.rate', '1MiB/s..1GiB/s'],
    ['duration', '1ms..1h'],
  ])
    expect(new Set(valuesOf(name, `${range}:90`).split(' ')).size, name).toBe(90);
});

test('a sweep stands for a scenario that differs only in what is swept', () => {
  const recipe = (...sets) => ({ base: 'throttle', changes: sets.map(parseChange) });
  const points = pointsOf([{ name: 'vm.dirty_bytes', values: ['16MiB', '64MiB'] }]);
  expect(sameRuns(recipe(), recipe('vm.dirty_bytes=64MiB'), points)).toBe(true);
  for (const other of [
    recipe('dd.count=3'),
    recipe('kernel=freebsd-2012'),
    { base: 'usb-stick', changes: [] },
  ])
    expect(sameRuns(recipe(), other, points)).toBe(false);
});

test('a range of any setting keeps its ends, its order and to allowed values', () => {
  fc.assert(
    fc.property(scenarios, fc.integer({ min: 2, max: 40 }), (machine, steps) => {
      for (const { name, setting } of slotsOf(machine).filter(({ setting }) => isNumeric(setting))) {
        const read = (text) =>
          readAxis(machine, name, text).values.map((value) => readValue(setting, name, value));
        const values = read(`${setting.min}..${setting.max}:${steps}`);
        expect([values[0], values.at(-1)], name).toEqual([setting.min, setting.max]);
        expect(
          values.length <= steps && values.every((value, at) => at === 0 || value > values[at - 1]),
          name,
        ).toBe(true);
        if (!setting.powerOfTwo && setting.unit !== 'seconds')
          expect(values.length, name).toBe(
            Math.min(steps, (setting.max - setting.min) / (setting.multipleOf ?? 1) + 1),
          );
        expect(read('').length, name).toBeGreaterThan(1);
      }
    }),
    rounds(20),
  );
});

test('settings that limit each other are checked together', () => {
  const recipe = { base: 'throttle', changes: [{ name: 'disk.max_ratio', value: '10' }] };
  const [good, bad] = pointsOf([
    { name: 'disk.min_ratio', values: ['20'] },
    { name: 'disk.max_ratio', values: ['30', '15'] },
  ]).map((point) => scenarioAtPoint(recipe, point));
  expect(good.devices[0]).toMatchObject({ min_ratio: 20, max_ratio: 30 });
  expect(bad.message).toMatch(/min_ratio \(20\) cannot be above disk.max_ratio \(15\)/);
});

test('the unbeaten runs are those that lead when taken from the fastest down', () => {
  const results = fc.array(
    fc.oneof(
      {
        weight: 6,
        arbitrary: fc.record({ metrics: fc.record({ 'dd.mib_s': fc.nat(5), longest_call_ms: fc.nat(5) }) }),
      },
      fc.constantFrom(
        undefined,
        { metrics: { 'dd.mib_s': 9 } },
        { metrics: { 'dd.mib_s': 9, longest_call_ms: 0 }, problem: 'full' },
      ),
    ),
  );
  fc.assert(
    fc.property(results, (all) => {
      const front = new Set();
      for (let speed = 5, shortest = Infinity; speed >= 0; speed--) {
        const peers = all.filter((result) => result?.metrics['dd.mib_s'] === speed);
        const least = Math.min(...peers.map(({ metrics }) => metrics.longest_call_ms));
        for (const peer of peers)
          if (least < shortest && peer.metrics.longest_call_ms === least) front.add(peer);
        shortest = Math.min(shortest, least);
      }
      expect(unbeaten(all, 'dd.mib_s', 'longest_call_ms')).toEqual(all.map((result) => front.has(result)));
    }),
    rounds(200),
  );
});

const SHORT = ['sweep', 'throttle', '--set', 'duration=5s'];
const sweep = (text) => cli([...SHORT, ...text.split(' ')]);

test('each row of a sweep is the run with those settings', () => {
  const { status, stdout, stderr } = sweep(
    '--vary vm.dirty_bytes=16MiB,64MiB --vary dd.count=1..2 --metric dd.mib_s --metric peak_dirty_bytes',
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const rows = [1, 2].flatMap((count) =>
    ['16MiB', '64MiB'].map((limit) => {
      const run = metrics('throttle', 'duration=5s', `vm.dirty_bytes=${limit}`, `dd.count=${count}`);
      return `${limit},${count},${run['dd.mib_s']},${run.peak_dirty_bytes},\n`;
    }),
  );
  expect(stdout).toBe(`vm.dirty_bytes,dd.count,dd.mib_s,peak_dirty_bytes,problem\n${rows.join('')}`);
});

test('runs that are refused or stop early keep their rows, with the reason', () => {
  const { status, stdout, stderr } = sweep(
    '--vary disk.capacity=64MiB,1TiB --vary kernel=linux-6.1,freebsd-2012 --vary vm.dirty_ratio=30',
  );
  expect(status).toBe(3);
  expect(csvParse(stdout).map(({ elapsed_s, problem }) => [elapsed_s !== '', problem])).toEqual([
    [true, expect.stringMatching(/disk is full/)],
    [true, ''],
    ...Array(2).fill([false, expect.stringMatching(/no meaning under the kernel freebsd-2012/)]),
  ]);
  expect(stderr).toMatch(/2 of 4 runs could not be made[^]*1 of 4 runs stopped early/);
});

test('a terminal sees progress, and hears of a metric that no run has', () => {
  const terminal = ['--import', 'data:text/javascript,process.stderr.isTTY=true'];
  const args = [...terminal, 'lib/cli.js', ...SHORT, '--vary', 'seed=1,2', '--metric', 'lost_bytes'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stdout).toBe('seed,lost_bytes,problem\n1,,\n2,,\n');
  expect(stderr).toMatch(/0 of 2 runs.*2 of 2 runs[^]*lost_bytes is undefined/);
});

test.each([
  ['--vary seed=1 --metric dd.mibs', /no metric "dd.mibs". Did you mean dd.mib_s\?/],
  ['--vary vm.dirty_ratio=5,500', /vm.dirty_ratio cannot be "500"/],
  ['--vary seed=1..99:99 --vary dd.count=1..99:99', /limit is 1,024 runs/],
  ['--set disk.max_ratio=5 --vary disk.min_ratio=10,20', /No run of this sweep can be made.*min_ratio/],
])('sweep %s is refused', (text, message) => {
  expect(sweep(text)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
