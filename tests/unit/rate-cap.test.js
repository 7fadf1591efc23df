import { expect, test } from 'vitest';
import { patientOf } from '../../src/analysis/advice/patient';
import { emptyMachine, TEMPLATES } from '../../src/scenario/build';
import { parseChange } from '../../src/scenario/changes';
import { readScenario } from '../../src/scenario/read';
import { metrics } from './lab';

const speedOf = (volume, ...sets) =>
  metrics(
    readScenario({
      ...emptyMachine(),
      until: 'done',
      devices: [{ ...volume, name: 'volume', parallel: 8 }],
      tasks: [{ name: 'dd', size: '2GiB', block: '256MiB', o_direct: true }],
    }),
    ...sets,
  )['dd.mib_s'];

const BUILT = TEMPLATES.devices['cloud volume'];

test('the volume that Build adds delivers its throughput over eight channels, and no more', () => {
  expect(speedOf(BUILT) / 125).toBeCloseTo(1, 1.5);
  expect(speedOf(BUILT, 'volume.rate_cap=250MiB/s') / 250).toBeCloseTo(1, 1.5);
  expect(speedOf(BUILT, 'volume.rate_cap=0')).toBeGreaterThan(500);
});

test('so does the volume of somebody whose writes stall', () => {
  const answers = ['drive=cloud-volume', 'disk.rate_cap=250'].map(parseChange);
  const { scenario } = patientOf({ paste: '', answers });
  expect(speedOf(scenario.devices[0]) / 250).toBeCloseTo(1, 1.5);
});
