import { createHash } from 'node:crypto';
import { Linter } from 'eslint';
import { describe, expect, test } from 'vitest';
import { extended } from '../../scripts/generate/codes';
import { ASKING_WHICH_PART } from '../../scripts/lib/part-rules';
import { ALL_PARTS, kernelOf, namesOf, partsOf, partsOfDevice } from '../../src/scenario/parts';
import { ENUMS, merge, TRACEPOINTS } from '../../src/scenario/parts/declared';
import { CODES, inOrder } from '../../src/scenario/parts/numbering';
import { genericName, obstacleTo, SETTINGS } from '../../src/scenario/settings';
import { scenario } from './lab';

describe('numbers', () => {
  /** How many names each list that trace hashes draw on had in the first release, and a digest of them. */
  const RELEASED = {
    trace_kind: [31, 'b3730294da1f'],
    rule: [51, 'cf2188be6b7b'],
    thread_state: [9, 'd7b948a75312'],
    call: [10, '8ed5b128eaa1'],
    op: [2, '1db268bf1ff3'],
    sample: [3, 'd5816a141987'],
    settings: [162, '586e42524843'],
    'choices of TASK.signal': [2, '56f7a28f6c29'],
  };

  test.each(Object.entries(RELEASED))(
    'of %s are still those of the first release',
    (list, [count, digest]) => {
      const names = CODES[list].slice(0, count).join(' ');
      expect(createHash('sha256').update(names).digest('hex').slice(0, 12)).toBe(digest);
    },
  );

  test('go to new names at the end, wherever those are declared', () => {
    const known = { rule: ['none', 'think'] };
    expect(extended(known, { rule: ['new', 'think', 'none'], phase: ['idle'] })).toEqual({
      rule: ['none', 'think', 'new'],
      phase: ['idle'],
    });
    expect(inOrder('rule', ['new', 'think', 'none'], String)).toEqual(['none', 'think', 'new']);
  });

  test('are not taken away, or given twice', () => {
    expect(() => extended({ rule: ['none', 'think'] }, { rule: ['think'] })).toThrow(/No part declares none/);
    expect(() => extended({}, { settings: ['seed', 'seed'] })).toThrow(/seed is declared twice/);
    expect(() => merge([{ erase: 'One.' }, { erase: 'Another.' }])).toThrow(/Two parts declare erase/);
  });
});

describe('declarations', () => {
  const strangers = (names, known) => names.filter((name) => !known.includes(name));

  test('have names of their own', () => {
    const names = ALL_PARTS.declarations.map(({ name }) => name);
    expect([...new Set(names)]).toEqual(names);
  });

  test('speak only of settings, locks, marks and fields that exist', () => {
    const spoken = ALL_PARTS.all('consequences').flatMap(Object.keys);
    expect(strangers(spoken, SETTINGS.map(genericName))).toEqual([]);
    expect(strangers(ALL_PARTS.all('spinlocks').flat(), Object.keys(ENUMS.lock_class))).toEqual([]);
    expect(
      strangers(
        ALL_PARTS.all('ceiling').map(({ mark }) => mark),
        Object.keys(ENUMS.mark),
      ),
    ).toEqual([]);
    const fields = Object.values(TRACEPOINTS).flatMap((tracepoint) => Object.keys(tracepoint.fields));
    expect(
      strangers(
        ALL_PARTS.all('traceFormat').flatMap(({ lacks }) => lacks),
        fields,
      ),
    ).toEqual([]);
  });

  test('give a setting to all that share it, and to no others', () => {
    const setting = (name) => SETTINGS.find((other) => genericName(other) === name);
    expect(setting('machine.warm_shares').kernels).toEqual([
      'linux-3.2',
      'linux-ioless-2011',
      'linux-3.1',
      'linux-3.0',
    ]);
    expect(setting('fs.journal').kernels).toEqual(setting('vm.dirty_ratio').kernels);
    expect(setting('DEVICE.completion_time').types).toEqual(['ramdisk', 'flash']);
    expect(setting('DEVICE.rate')).toMatchObject({ kernels: undefined, types: undefined, when: undefined });
  });

  test('can make a setting depend on a choice beside it', () => {
    const when = { key: 'scheduler', among: ['sorted'] };
    expect(obstacleTo({ when }, { scheduler: 'sorted' })).toBeUndefined();
    expect(obstacleTo({ when }, { scheduler: 'fifo' })).toEqual(when);
  });
});

test('a part answers for all that it shares, and its own word comes first', () => {
  expect(namesOf('kernel', ({ has }) => has('ratelimit'))).toEqual(
    expect.arrayContaining(['linux-6.1', 'linux-3.2']),
  );
  expect(kernelOf({ kernel: 'linux-ioless-2011' }).has('ratelimit')).toBe(false);
  const names = kernelOf({ kernel: 'linux-3.1' }).declarations.map(({ name }) => name);
  expect(names.slice(0, 4)).toEqual(['linux-3.1', 'linux-3.0', 'linux-3', 'linux']);
  expect(['flash', 'ssd', 'disk'].map((type) => partsOfDevice({ type }).has('erases'))).toEqual([
    true,
    true,
    false,
  ]);
});

test('a machine has the one file system that its settings ask for', () => {
  const mounted = (...sets) =>
    partsOf(scenario('throttle', ...sets))
      .declarations.filter((part) => part.mounted)
      .map(({ name }) => name);
  expect(mounted()).toEqual(['no-file-system']);
  expect(mounted('fs.journal=ordered')).toEqual(['ext3-like']);
});

test.each([
  ["scenario.kernel === 'linux-6.1'", true],
  ["device?.type !== 'flash'", true],
  ["switch (scheduler) { case 'fifo': }", true],
  ["['disk', 'ssd'].includes(device.type)", true],
  ["kernel.startsWith('linux')", true],
  ["({ 'freebsd-2012': 1 })[kernel]", true],
  ['run.opening.view_flusher.length > 0', true],
  ["({ kernel: 'linux-6.1', devices: [{ type: 'ssd' }] })", false],
  ["task.type === 'think' || device.name === 'disk' || a.kernel === b.kernel", false],
  ["kernelOf(scenario).has('ratelimit')", false],
])('lint takes %s for asking which part it is: %s', (code, refused) => {
  const problems = new Linter().verify(code, {
    rules: { 'no-restricted-syntax': ['error', ...ASKING_WHICH_PART] },
  });
  expect(problems.some(({ ruleId }) => ruleId === 'no-restricted-syntax')).toBe(refused);
});
