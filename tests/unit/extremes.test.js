import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runScenario } from '../../src/analysis/run';
import { attempt } from '../../src/scenario/edit';
import { InputError } from '../../src/scenario/input-error';
import { slotsOf } from '../../src/scenario/names';
import { DEVICE_TYPES, KERNELS, TASK_TYPES, isNumeric } from '../../src/scenario/settings';
import { engine, scenario } from './lab';

/** A million take seconds to set up, so the benchmark tries those. */
const FILES_TRIED = 65_536;

function edgesOf({ name, setting }) {
  if (
    ['kernel', 'event_budget'].includes(name) ||
    setting.key === 'type' ||
    ['device', 'group'].includes(setting.unit)
  )
    return [];
  const values = isNumeric(setting)
    ? [setting.min, setting.key === 'files' ? FILES_TRIED : setting.max, ...(setting.zero ? [0] : [])]
    : (setting.choices ?? [0, 1]);
  return values.map((value) => `${name}=${value}`);
}

test('settings at the ends of their ranges never trap the engine', () => {
  const shapes = fc.tuple(
    fc.constantFrom(...KERNELS),
    fc.constantFrom(...DEVICE_TYPES),
    fc.constantFrom(...TASK_TYPES),
  );
  let ran = 0;
  fc.assert(
    fc.property(
      shapes,
      fc.array(fc.nat(), { minLength: 4, maxLength: 24, size: 'max' }),
      ([kernel, device, task], picks) => {
        const shape = [
          `kernel=${kernel}`,
          `disk.type=${device}`,
          `dd.type=${task}`,
          'dd.compute=1us',
          'event_budget=3000',
        ];
        const edges = slotsOf(scenario('throttle', ...shape)).flatMap(edgesOf);
        const extreme = attempt(() =>
          scenario('throttle', ...shape, ...picks.map((pick) => edges[pick % edges.length])),
        );
        if (extreme instanceof InputError) return;
        expect(Object.values(runScenario(engine, extreme).metrics).every(Number.isFinite)).toBe(true);
        expect(engine.view().view_task).toHaveLength(1);
        ran++;
      },
    ),
    { numRuns: Number(process.env.SEEDS ?? 400), seed: 1 },
  );
  expect(ran).toBeGreaterThan(100);
});
