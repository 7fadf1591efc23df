import { expect, test } from 'vitest';
import { parseChange } from '../../src/scenario/changes';
import { scenarioOf } from '../../src/scenario/link';
import { PRESETS } from '../../src/scenario/presets';
import { attempt } from '../../src/scenario/edit';
import { withChangeKeeping } from '../../src/scenario/set-aside';
import { scenario } from './lab';

const edit = (state, ...sets) =>
  sets
    .map(parseChange)
    .reduce(({ recipe, aside }, change) => withChangeKeeping(recipe, change, aside), state);
const start = (base, ...sets) => ({ recipe: { base, changes: sets.map(parseChange) }, aside: [] });
const after = (...args) => scenarioOf(edit(...args).recipe);

const MINE = [
  'vm.dirty_bytes=64MiB',
  'vm.dirty_expire_centisecs@3=100',
  'disk.max_ratio=30',
  'disk.min_ratio=20',
];

test('edits outlast other kernels, and what is done under them', () => {
  const away = edit(start('throttle', ...MINE), 'kernel=freebsd-2012', 'dd.count=3', 'kernel=linux-2.4.8');
  expect(away.aside.map(({ name }) => name)).toContain('vm.dirty_bytes');
  expect(after(away, 'kernel=linux-6.1')).toEqual(scenario('throttle', ...MINE, 'dd.count=3'));

  const rebuilt = { ...away, recipe: { base: scenarioOf(away.recipe), changes: [] } };
  expect(after(rebuilt, 'kernel=linux-6.1')).toEqual(scenario('throttle', ...MINE, 'dd.count=3'));
});

test('edits outlast another type of part', () => {
  const sets = ['disk.type=disk', 'disk.rpm=5400'];
  expect(after(start('throttle'), ...sets, 'disk.type=fixed', 'disk.type=disk')).toEqual(
    scenario('throttle', ...sets),
  );
});

test('what was set aside does not come back over a later choice', () => {
  const { aside } = edit(start('throttle', 'vm.dirty_ratio=5'), 'kernel=freebsd-2012');
  expect(after({ ...start('throttle'), aside }, 'kernel=freebsd-2012', 'kernel=linux-6.1')).toEqual(
    scenario('throttle'),
  );
});

test('changes that are acceptable only together survive a change of kernel', () => {
  const sets = ['power_cut=2h', 'duration=3h'];
  expect(after(start('throttle', ...sets), 'kernel=freebsd-2012')).toEqual(
    scenario('throttle', ...sets, 'kernel=freebsd-2012'),
  );
});

test('every preset is itself again after another kernel', () => {
  for (const { name, scenario: own } of PRESETS)
    for (const kernel of ['freebsd-2012', 'linux-6.1']) {
      const away = attempt(() => edit(start(name), `kernel=${kernel}`));
      if (away.recipe)
        expect(edit(away, `kernel=${own.kernel}`).recipe, `${name} ${kernel}`).toEqual(start(name).recipe);
    }
});
