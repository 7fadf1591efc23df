import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyReading, fioScenario, readPasted } from '../../src/scenario/import';
import { MiB, run, scenario } from './lab';

const sample = (name) =>
  readPasted(readFileSync(new URL(`../fixtures/inputs/${name}`, import.meta.url), 'utf8'));
const read = (...lines) => readPasted(lines.join('\n'));
const job = (...options) => read('[a]', 'rw=write', ...options).result.jobs[0];

test('suffixes follow kb_base wherever it stands, in any case', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 4000 }),
      fc.integer({ min: 1, max: 4 }),
      fc.constantFrom('', 'b', 'i', 'ib'),
      fc.constantFrom(1000, 1024),
      fc.boolean(),
      (count, power, tail, base, upper) => {
        const suffix = ' kmgt'[power] + tail;
        const unit = (tail === 'ib') === (base === 1024) ? 1000 : 1024;
        const size = `size=${count}${upper ? suffix.toUpperCase() : suffix}`;
        expect(job(size, `kb_base=${base}`).size_bytes).toBe(count * unit ** power);
      },
    ),
  );
});

test('values by direction, times, expressions and trailing comments', () => {
  expect(job('bs=8k,', 'rate=1m,')).toMatchObject({ bs_bytes: 4096, write_rate_bytes_per_s: null });
  expect(job('runtime=1h ; long', 'thinktime = 250', 'size=(4*$pagesize)')).toMatchObject({
    runtime_s: 3600,
    thinktime_s: 0.00025,
    size_bytes: 16384,
  });
});

test('a stonewall in [global] puts every job after all earlier ones', () => {
  const reading = read('[global]', 'size=1m', 'stonewall', '[a]', '[b]', '[c]');
  expect(reading.result.jobs.map((each) => each.waits_for)).toEqual([[], ['a'], ['a', 'b']]);
  expect(fioScenario(reading).tasks.map(({ phase }) => phase)).toEqual([0, 1, 2]);
});

test('what is not modelled is named', () => {
  const { notes, result } = read('[a]', 'size=1m', 'offset=1m', 'rw=trimwrite', 'verify=md5', 'directory=/x');
  expect(result.ignored_options).toEqual(['offset', 'rw=trimwrite', 'verify', 'directory']);
  expect(notes.filter(({ verdict }) => verdict === 'warning').map(({ note }) => note.split(' ')[0])).toEqual([
    'offset',
    'rw',
    'verify',
  ]);
});

test.each([
  ['size=lots', /size: "lots" is not a whole number/],
  ['size=${SIZE}', /depends on the host/],
  ['rw=scribble', /rw: "scribble" is not one of/],
  ['bs=0', /bs: .*at least 1/],
  ['runtime=5y', /runtime: "5y"/],
])('%s is refused', (option, cause) => {
  expect(read('[a]', option).notes[1]).toMatchObject({
    verdict: 'refused',
    note: expect.stringMatching(cause),
  });
});

test('any job names become valid task names, each its own', () => {
  const name = fc.oneof(
    fc.stringMatching(/^[^\]\s]{1,40}$/),
    fc.constantFrom('disk', 'vm', 'a', 'a-2', 'x'.repeat(40)),
  );
  fc.assert(
    fc.property(fc.array(name, { minLength: 1 }), (names) => {
      const { tasks } = fioScenario(read(...names.map((each) => `[${each}]\nsize=1m`)));
      expect(new Set(tasks.map((task) => task.name)).size).toBe(names.length);
    }),
  );
});

test('jobs replace the tasks, and the timed changes of those', () => {
  const base = scenario('throttle', 'dd.signal@5=kill', 'vm.dirty_ratio@6=5');
  const { scenario: got, remarks } = applyReading(base, sample('backup-beside-database.fio'));
  expect(got.tasks).toMatchObject([
    {
      name: 'clients',
      count: 4,
      pattern: 'shuffled',
      size: 0,
      file_size: 512 * MiB,
      run_for: 120,
      think: 0.005,
    },
    { name: 'backup', pace: 150 * MiB, start: 30, run_for: 60, device: 'disk' },
  ]);
  expect(got.events).toMatchObject([{ name: 'vm.dirty_ratio' }]);
  expect(remarks).toEqual(['Dropped 1 timed change of the old tasks.']);
});

test('the run is long enough for the jobs, and ends with them', () => {
  const { metrics, scenario: ran } = run(fioScenario(sample('phases-stonewall.fio')));
  expect(metrics.bytes_written / MiB).toBeCloseTo(3072 + 600 + 2 * 45, 0);
  expect(metrics.elapsed_s).toBeLessThan(ran.duration);
});
