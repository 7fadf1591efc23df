import { describe, expect, test } from 'vitest';
import { evaluate, judge, namesIn } from '../../src/analysis/formula';
import { formatQuantity } from '../../src/analysis/metric-format';
import { detailOf, judgeGoal, lockedChanges, partsOfGoal, progressOf } from '../../src/analysis/goals';
import { withPart } from '../../src/scenario/build';
import { parseChange } from '../../src/scenario/changes';
import { InputError } from '../../src/scenario/input-error';
import { MiB, resultsOf, scenario } from './lab';

const machine = scenario('throttle');
const RUNS = new Map([
  [
    '',
    {
      scenario: machine,
      metrics: { 'dd.mib_s': 40, lost_bytes: MiB, pause_max_ms: 200, 'disk#2.busy_pct': 50 },
    },
  ],
  ['start', { scenario: machine, metrics: { 'dd.mib_s': 50, pause_count: 7 } }],
]);
const runs = (name) => RUNS.get(name);

describe('formulas', () => {
  test.each([
    ['2 + 3 * 4 - 1', 13, 'plain'],
    ['8 / 2 / 2', 2, 'plain'],
    ['  5   s ', 5, 'seconds'],
    ['pause_max_ms + 1s', 1.2, 'seconds'],
    ['dd.mib_s', 40 * MiB, 'rate'],
    ['start:pause_count', 7, 'plain'],
    ['disk#2.busy_pct', 50, 'percent'],
    ['80% * start:dd.mib_s', 40 * MiB, 'rate'],
    ['lost_bytes / 4KiB', 256, 'plain'],
    ['100MiB / disk.rate', 2, 'seconds'],
    ['lost_bytes / 2s', MiB / 2, 'rate'],
    ['disk.rate * 2s', 100 * MiB, 'bytes'],
    ['vm.dirty_expire_centisecs', 30, 'seconds'],
    ['vm.dirty_ratio', 20, 'percent'],
    ['all_durable_s', NaN, 'seconds'],
    ['constructor', NaN, 'plain'],
  ])('%s is %d (%s)', (formula, value, unit) => expect(evaluate(formula, runs)).toEqual({ value, unit }));

  test('a name with a moment is read from the series', () => {
    const run = resultsOf(scenario('throttle', 'duration=4s', 'dd.pace=10MiB/s'));
    expect(evaluate('bytes_written@2s', () => run).value / MiB).toBeCloseTo(20.5, -0.3);
    expect(judge('bytes_written@1s < bytes_written@3s', () => run).met).toBe(true);
  });

  test.each([
    ['dd.mib_s >= 0.8 * start:dd.mib_s', true],
    ['dd.mib_s > 0.8 * start:dd.mib_s', false],
    ['pause_max_ms<=0.2 s', true],
    ['pause_max_ms < 200ms', false],
    ['0.1 + 0.2 = 0.3', true],
    ['109 ~ 100', true],
    ['111 ~ 100', false],
    ['lost_bytes > 0', true],
    ['all_durable_s <= 1h', false],
    ['all_durable_s > 1h', false],
    ['1 / 0 = 1 / 0', false],
    ['5 >= 1 / 0', false],
    ['5 ~ 1 / 0', false],
  ])('%s is %s', (condition, met) => expect(judge(condition, runs).met).toBe(met));

  test.each([
    ['lost_bytes', /not a condition/],
    ['1 < 2 < 3', /not a condition/],
    ['pause_max_ms < 5', /a time against a bare number/],
    ['lost_bytes + 1s > 0', /a size against a time/],
    ['2s * 3s > 0', /multiplies a time by a time/],
    ['dd.mib_s*2 > 0', /space on each side/],
    ['5parsecs > 0', /known unit/],
    ['other:dd.mib_s > 0', /no run called "other"/],
    ['level_bytes@noon > 0', /not a time/],
    [`${'1 + '.repeat(100)}1 > 0`, /limit of 300 characters/],
  ])('a bad condition is refused with the reason (%#)', (condition, message) => {
    expect(() => judge(condition, runs)).toThrow(InputError);
    expect(() => judge(condition, runs)).toThrow(message);
  });

  test('the names in a condition leave out numbers, units and runs', () => {
    expect(namesIn('level_bytes@2s>=2 * start:dd.mib_s * 5 s')).toEqual([
      { name: 'level_bytes', moment: '2s' },
      { name: 'dd.mib_s' },
    ]);
  });

  test.each([
    ['1000 * 1000', '1,000,000'],
    ['2 / 3', '0.667'],
    ['dd.mib_s', '40 MiB/s'],
    ['vm.dirty_ratio', '20%'],
    ['1 / 0', '–'],
  ])('%s is shown as %s', (formula, text) => expect(formatQuantity(evaluate(formula, runs))).toBe(text));
});

describe('goals', () => {
  test('the words come before the last bar, and are the condition if there is none', () => {
    expect(partsOfGoal('This | or that | a < 1')).toEqual(['This | or that', 'a < 1']);
    expect(partsOfGoal(' a < 1 ')).toEqual(['a < 1', 'a < 1']);
  });

  test('progress gives the figure and what it needs to be', () => {
    const goal = judgeGoal('No long pause | pause_max_ms <= 0.1s', runs);
    expect(goal).toMatchObject({ label: 'No long pause', met: false });
    expect(progressOf(goal)).toBe('200 ms; needs at most 100 ms');
    expect(progressOf(judgeGoal('all_durable_s = 0', runs))).toBe('not measured in this run; needs 0 s');
    expect(
      ['1 = 0', '0 = 0', 'all_durable_s = 0'].map((condition) => detailOf(judgeGoal(condition, runs))),
    ).toEqual(['now 1; needs 0', 'met', 'nothing to measure yet; needs 0 s']);
  });

  const own = ['power_cut=60s', 'disk.rate@10=1MiB/s'];
  const challenge = {
    start: { base: 'throttle', changes: own.map(parseChange) },
    open: ['vm.dirty_bytes', 'kernel'],
  };

  test.each([
    [[...own], []],
    [[...own, 'vm.dirty_bytes=16MiB', 'title=Mine'], []],
    [[...own, 'kernel=freebsd-2012'], []],
    [[...own, 'dd.count=2', 'dd.count=1'], []],
    [[...own, 'kernel=freebsd-2012', 'fs.mount=sync'], ['fs.mount']],
    [[...own, 'vm.dirty_bytes=16MiB', 'disk.rate=1GiB/s'], ['disk.rate']],
    [[...own, 'vm.dirty_ratio=0'], ['vm.dirty_ratio']],
    [[...own, 'vm.dirty_bytes@5=16MiB'], ['vm.dirty_bytes@5']],
    [[...own, 'power_cut=11s'], ['power_cut']],
    [[own[0], 'vm.dirty_bytes=16MiB'], ['disk.rate@10']],
    [[own[1]], ['power_cut']],
  ])('%j changes what is locked: %j', (sets, locked) => {
    expect(lockedChanges(challenge, scenario('throttle', ...sets))).toEqual(locked);
  });

  test('a new part is locked too', () => {
    const larger = withPart(scenario('throttle', ...own), 'devices', { name: 'spare' });
    expect(lockedChanges(challenge, larger)).toEqual(['spare']);
  });
});
