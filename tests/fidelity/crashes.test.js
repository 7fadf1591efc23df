import { expect, test } from 'vitest';
import { compareCrashes } from '../../src/analysis/crash/compare';
import { RECORDED_CRASHES } from '../../src/analysis/crash/recorded';
import { engine } from '../unit/lab';

const named = (name) => RECORDED_CRASHES.find((program) => program.name === name);
const misses = (program) => compareCrashes(engine, [program]).filter(({ ok }) => !ok);

test('there are 14 programs in 12 modes', () => {
  expect(RECORDED_CRASHES.map(({ modes }) => Object.keys(modes).length)).toEqual(Array(14).fill(12));
});

test.each(RECORDED_CRASHES)('$name leaves what it left on a real ext4', (program) => {
  const figures = compareCrashes(engine, [program]);
  expect(figures.filter(({ ok }) => !ok)).toEqual([]);
  // More than is required: the sequence is exact without a journal and under data=writeback too.
  expect(figures.filter(({ figure, error }) => figure.endsWith('same sequence') && error !== 0)).toEqual([]);
});

test('another program is caught', () => {
  const figures = misses({ ...named('rename-over'), commands: named('rename-fsync-file').commands });
  expect(figures.map(({ figure }) => figure)).toContain('defaults: states in the same sequence');
});

test('a program that is late is caught', () => {
  const program = named('create-fsync');
  const figures = misses({ ...program, commands: `sleep 0.05\n${program.commands}` });
  expect(figures.map(({ figure }) => figure)).toContain('defaults: worst time of a state, s');
});
