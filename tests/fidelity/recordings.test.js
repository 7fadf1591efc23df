import { expect, test } from 'vitest';
import { predict } from '../../src/analysis/predict';
import { compare } from '../../src/analysis/validate';
import { RECORDINGS } from '../../src/scenario/recordings';
import { engine } from '../unit/lab';

const named = (name) => RECORDINGS.find(({ setup }) => setup.name === name);
const misses = (recording, setup) =>
  compare(recording, predict(engine, setup, recording.summary.window_s)).filter((row) => !row.ok);

test('there are eight recordings', () => expect(RECORDINGS).toHaveLength(8));

test.each(RECORDINGS.map((recording) => [recording.setup.name, recording]))(
  '%s is predicted within tolerance',
  (_, recording) => {
    expect(misses(recording, recording.setup)).toEqual([]);
  },
);

test('a set-up that is slightly wrong is caught', () => {
  const recording = named('one-writer');
  const { setup } = recording;
  const figures = (changed) => misses(recording, { ...setup, ...changed }).map((row) => row.figure);
  expect(figures({ sysctl: { ...setup.sysctl, dirty_ratio: 21 } })).toContain('mean level, pages');
  expect(figures({ devices: [{ ...setup.devices[0], completion_ns: 3_200_000 }] })).toContain('disk: MiB/s');
});

test('names play no part', () => {
  const { setup } = named('fast-and-slow');
  const rename = (name) => `/dev/${name} 1`;
  const renamed = {
    ...setup,
    name: 'one-writer',
    devices: setup.devices.map((device) => ({ ...device, name: rename(device.name) })),
    writers: setup.writers.map((writer) => ({ ...writer, name: 'vm', device: rename(writer.device) })),
  };
  expect(predict(engine, renamed, [60, 80]).series).toEqual(predict(engine, setup, [60, 80]).series);
});
