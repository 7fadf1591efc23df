/** What the desk does to a text: the forms' edits, completion, and new files from the lab. */
import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exerciseOf } from '../../src/analysis/assignments/exercise';
import { Runner } from '../../src/analysis/assignments/runner';
import { completionsIn } from '../../src/analysis/documents/complete';
import { edited, valueAt } from '../../src/analysis/documents/edit';
import { Checker, examine, readWork } from '../../src/analysis/documents/examine';
import { tokensOf, unwrapped } from '../../src/analysis/documents/prose';
import { readSource } from '../../src/analysis/documents/source';
import {
  NEW_PARTS,
  NEW_PREDICTION,
  newStep,
  startFrom,
  valuesAround,
} from '../../src/analysis/documents/starts';
import { drawnIn, scenarioAt, vocabularyOf } from '../../src/analysis/documents/vocabulary';
import { recipeOf } from '../../src/analysis/lessons/lesson';
import { plainName } from '../../src/analysis/plain-names';
import { parseLink, scenarioOf } from '../../src/scenario/link';
import { requireSlot } from '../../src/scenario/names';
import { PRESETS } from '../../src/scenario/presets';
import { rounds } from './arbitraries';
import { engine, resultsOf, scenario } from './lab';

const read = (path) => readFileSync(`content/${path}`, 'utf8');
const [LESSON, ASSIGNMENT] = ['lesson', 'assignment'].map((kind) => read(`starts/${kind}.yaml`));
const dataOf = (text) => readSource(text).data;

describe('an edit by a form', () => {
  const TIED =
    'a: &x { p: 1, q: [1, 2] } # first\nb: *x\nc:\n  <<: *x\n  r: &y [7]\nd: [*y, &z { s: 1 }, *z]\ne:\n';
  const SHIPPED = ['lessons', 'assignments'].flatMap((folder) =>
    readdirSync(`content/${folder}`).map((name) => read(`${folder}/${name}`)),
  );
  const pathsIn = (data, path = []) =>
    typeof data === 'object' && data !== null
      ? Object.entries(data).flatMap(([key, one]) => {
          const below = [...path, Array.isArray(data) ? Number(key) : key];
          return [below, ...pathsIn(one, below)];
        })
      : [];

  test('changes its own place and no other, whatever is typed and whatever aliases there are', () => {
    const awkward = [
      '',
      ' a ',
      'a: b',
      '{x}',
      '*x',
      '- a',
      '#',
      'null',
      '007',
      'a\n\n b\n',
      '\n',
      'a, b',
      '"\'',
      '---',
      ' \n',
    ];
    const values = fc.oneof(
      fc.constantFrom(undefined, 5, true, [], { a: ['b c', 1] }, ...awkward),
      fc.string({ unit: 'grapheme' }),
    );
    const texts = fc.oneof(
      { arbitrary: fc.constantFrom(TIED, LESSON), weight: 8 },
      fc.constantFrom(...SHIPPED),
    );
    const property = fc.property(texts, fc.noBias(fc.nat()), values, (text, at, value) => {
      const expected = JSON.parse(JSON.stringify(dataOf(text)));
      const paths = pathsIn(expected);
      const path = paths[at % paths.length];
      const owner = valueAt(expected, path.slice(0, -1));
      if (value === undefined && Array.isArray(owner)) owner.splice(path.at(-1), 1);
      else owner[path.at(-1)] = value;
      expect(dataOf(edited(text, [{ path, value }]))).toEqual(expected);
    });
    fc.assert(property, rounds(200));
  });

  test('keeps the comments and the other lines', () => {
    expect(edited(LESSON, [{ path: ['steps', 0, 'set', 'disk.min_ratio'], value: 50 }])).toBe(
      LESSON.replace('min_ratio: 99', 'min_ratio: 50').replace(
        '[vm.dirty_expire_centisecs]',
        '[ vm.dirty_expire_centisecs ]',
      ),
    );
  });

  test('makes what is missing on the way, and moves an item past its alias', () => {
    const edits = [
      { path: ['e', 'f', 0], value: 1 },
      { path: ['d', 1], swap: 2 },
      { path: ['d', 0], swap: 1 },
    ];
    expect(dataOf(edited(TIED, edits))).toMatchObject({ e: { f: [1] }, d: [{ s: 1 }, [7], { s: 1 }] });
  });

  test('shows a text without its soft line breaks, and with the same blocks', () => {
    const text = 'One\ntwo.\n\n## Head\nThree\n- a\n  b\n- c\n\n```\nx\ny\n```\nFour\n`five`\n';
    expect(unwrapped(text)).toBe(text.replace('One\n', 'One ').replace('Four\n', 'Four ').trim());
    expect(tokensOf(unwrapped(text)).map(({ type }) => type)).toEqual(tokensOf(text).map(({ type }) => type));
  });
});

test('the form of a policy part quotes the figures of the policy that students start from', () => {
  const data = { ...dataOf(ASSIGNMENT), parts: [{ id: 'p', kind: 'policy', ...NEW_PARTS.policy }] };
  const [{ fill }] = exerciseOf(readWork(data).work.assignment, { id: 'a' }).parts;
  const machine = scenarioAt('assignment', data, 0);
  const { now } = vocabularyOf(machine, resultsOf(machine)).results.find(
    ({ name }) => name === 'worst_stall_ms',
  );
  expect(fill(new Runner(engine), '{worst_stall_ms}').replace(/\s/g, ' ')).toBe(now.replace(/\s/g, ' '));
});

describe('completion', () => {
  const machine = scenarioAt('lesson', dataOf(LESSON), 0);
  const vocabulary = vocabularyOf(machine, resultsOf(machine));
  const CUT = `${ASSIGNMENT}  - kind: cut\n    program: |\n      write notes "A"\n      close notes\n`;
  const offered = (text) =>
    completionsIn(
      text.replace('‸', ''),
      text.indexOf('‸'),
      vocabulary,
      drawnIn(dataOf(ASSIGNMENT)),
    ).options.map(({ label }) => label);

  test.each([
    [LESSON, 'steps:', 'la‸\nsteps:', 'label', 'title'],
    [LESSON, '    explain:', '    pa‸\n    explain:', 'panel', 'watch'],
    [LESSON, /$/, '  - ‸', 'id', 'steps'],
    [LESSON, '    explain:', '    panel: ‸\n    explain:', 'lanes', 'id'],
    [LESSON, 'throttle', 'thr‸', 'usb-stick', 'duration'],
    [LESSON, 'throttle', '\n  sysctls: { vm.‸ }', 'vm.dirty_ratio', 'duration'],
    [LESSON, 'throttle', '\n  devices:\n    - type: ‸', 'ssd', 'rate'],
    [LESSON, '      dd.size', '      vm.‸\n      dd.size', 'vm.dirty_ratio', 'elapsed_s'],
    [LESSON, 'duration: 45s', 'kernel: ‸', 'linux-6.1', 'seed'],
    [LESSON, 'seconds: 18 }', '‸ }', 'seconds', 'to'],
    [LESSON, 'if: all_durable_s <=', 'if: start:all‸ <=', 'all_durable_s', 'why'],
    [LESSON, 'disk.written_bytes@25s', 'at‸', 'at_risk_bytes@', 'id'],
    [LESSON, '| all_durable_s', '| ‸', 'dd.mib_s', 'id'],
    [LESSON, 'after {all_durable_s}', 'after {pe‸', 'peak_dirty_bytes', 'id'],
    [LESSON, '(#flusher)', '(#f‸', 'flusher', 'id'],
    [LESSON, 'controls: [', 'controls: [‸, ', 'power_cut', 'elapsed_s'],
    [ASSIGNMENT, '$size', '$‸', 'expire', 'seed'],
    [ASSIGNMENT, 'kind: number', 'kind: ‸', 'program', 'id'],
    [ASSIGNMENT, '    unit:', '    w‸\n    unit:', 'watch', 'goals'],
    [ASSIGNMENT, 'answer: all_durable_s', 'answer: ‸', 'dd.mib_s', 'id'],
    [CUT, 'close notes', 'fsync n‸', 'notes', 'rename'],
  ])('case %#', (text, before, after, wanted, unwanted) => {
    const labels = offered(text.replace(before, () => after));
    expect(labels).toContain(wanted);
    expect(labels).not.toContain(unwanted);
  });

  test('offers nothing in plain words', () =>
    expect(offered(LESSON.replace('Let data', 'Let da‸'))).toEqual([]));

  test('knows results by their plain names, with their values', () => {
    expect(vocabulary.results).toContainEqual(
      expect.objectContaining({ name: 'bytes_written', label: 'Data that programs wrote', now: '40 KiB' }),
    );
    expect(
      ['db.fsync_max_ms', 'cuts.a.b.empty_s', 'idle_time_s'].map((name) => plainName(name).label),
    ).toEqual(['Longest fsync() of db', 'Time in which a cut leaves a.b empty', 'Idle time']);
  });
});

describe('a new file', () => {
  const untitled = (machine) => ({ ...machine, title: '', event_budget: 0 });
  const LINKS = [
    parseLink('#/lab?preset=usb-stick&vm.dirty_bytes=16MiB&stick.rate@3=1MiB/s&power_cut=9s&title=Mine&t=4'),
    // A map would keep the first place of a name that comes twice.
    parseLink('#/lab?preset=throttle&vm.dirty_ratio=30&vm.dirty_bytes=1GiB&vm.dirty_ratio=40'),
    ...PRESETS.flatMap(({ name, scenario: whole }) => [whole, name].map((base) => ({ base, changes: [] }))),
  ];

  test('has the very machine that was open in the lab', () => {
    for (const link of LINKS) {
      const { work, faults } = readWork(dataOf(startFrom('lesson', link, [])));
      expect(faults, scenarioOf(link).title).toEqual([]);
      expect(untitled(scenarioOf(recipeOf(work.lesson, work.lesson.steps[0])))).toEqual(
        untitled(scenarioOf(link)),
      );
    }
    for (const link of LINKS.slice(0, 4)) {
      const data = dataOf(startFrom('assignment', link, []));
      expect(exerciseOf(readWork(data).work.assignment, { id: 'a' }).parts).toHaveLength(1);
      expect(untitled(scenarioAt('assignment', data, 0))).toEqual(untitled(scenarioOf(link)));
    }
  });

  test('takes a new step, and a part of each kind, without an error', () => {
    const lesson = edited(LESSON, [
      { path: ['steps', 1], value: { ...newStep('new'), set: { duration: '2s' }, predict: NEW_PREDICTION } },
    ]);
    const parts = Object.entries(NEW_PARTS).map(([kind, part], at) => ({
      path: ['parts', at + 1],
      value: { id: kind, kind, ...part },
    }));
    for (const text of [lesson, edited(ASSIGNMENT, parts)])
      expect(examine(new Checker(engine), dataOf(text), 2).findings).toEqual([]);
  });

  test('varies a setting within what it takes', () => {
    const around = (name, value) => valuesAround(requireSlot(scenario('throttle'), name).setting, value);
    expect(around('disk.rate', '40MiB/s')).toEqual(['20MiB/s', '30MiB/s', '40MiB/s', '50MiB/s', '60MiB/s']);
    expect(around('vm.dirty_ratio', '80')).toEqual([40, 60, 80, 100]);
    expect(around('disk.rate', '$rate')).toEqual([]);
  });
});
