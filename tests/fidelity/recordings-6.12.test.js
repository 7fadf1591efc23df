// `validate` holds the mean of eight runs to all twelve recordings: see tests/unit/cli.test.js.
import { expect, test } from 'vitest';
import { compareExt4 } from '../../src/analysis/compare-ext4';
import { predictExt4 } from '../../src/analysis/predict-ext4';
import { ext4Recordings } from '../../src/scenario/recordings/ext4';
import { caveatsForExt4, scenarioForExt4Setup } from '../../src/scenario/recordings/ext4-machine';
import { readExt4Setup } from '../../src/scenario/recordings/ext4-setup';
import { engine } from '../unit/lab';

const RECORDINGS = ext4Recordings();
const named = (name) => RECORDINGS.find(({ setup }) => setup.name === name);

/** A recording's set-up with some of its parts changed. Tasks are changed by their place. */
function changed(name, { device, filesystem, tasks = [], ...rest }) {
  const { setup } = named(name);
  return readExt4Setup({
    ...setup,
    ...rest,
    device: { ...setup.device, ...device },
    filesystem: { ...setup.filesystem, ...filesystem },
    tasks: setup.tasks.map((task, index) => ({ ...task, ...tasks[index] })),
  });
}

const brief = (name, changes = {}) =>
  predictExt4(engine, changed(name, { duration_s: 20, ...changes }), [10, 20], 1);

test('there are twelve recordings, none of which needs a caveat', () => {
  expect(RECORDINGS.map(({ setup }) => caveatsForExt4(setup))).toEqual(Array(12).fill([]));
});

test('a prediction has the keys of a summary, and its series has its mean', () => {
  const keys = (value) =>
    value && typeof value === 'object' ? Object.entries(value).map(([key, item]) => [key, keys(item)]) : 0;
  for (const name of ['container-io-max', 'reader-beside-bulk']) {
    const { series, ...summary } = predictExt4(engine, changed(name, { duration_s: 12 }), [8, 12], 2);
    expect(keys(summary)).toEqual(keys(named(name).summary));
    const within = series.dirty_plus_writeback_pages.slice(80);
    const mean = within.reduce((total, pages) => total + pages) / within.length;
    expect(Math.abs(mean - summary.mean_dirty_plus_writeback_pages)).toBeLessThan(2);
  }
});

test.each([
  ['commits-beside-bulk', { device: { nr_requests: 8 } }, 'db: mean fsync, ms'],
  ['reader-beside-bulk-wbt', { device: { wbt_lat_usec: 0 } }, 'reader: mean read, ms'],
  ['container-io-max', { groups: [{ name: 'box', io_max_write_mib_s: 9 }] }, 'bulk: MiB/s'],
])('%s with a wrong set-up is caught', (name, changes, figure) => {
  const rows = compareExt4(named(name), predictExt4(engine, changed(name, changes), [20, 60], 1));
  expect(rows.filter((row) => !row.ok).map((row) => row.figure)).toContain(figure);
});

const commitMs = ({ tasks }) => tasks[0].fsync.mean_ms;

test.each([
  ['a slower flush', { device: { flush_us: 12_000 } }, 10],
  ['a dearer request', { device: { latency_us: 1500 } }, 3],
  ['no barrier', { filesystem: { options: 'noatime,nobarrier' } }, -2.06],
  ['an overwritten log', { tasks: [{ file_mib: 16 }] }, -2.1],
  ['an overwritten log with fsync()', { tasks: [{ file_mib: 16, sync_call: 'fsync' }] }, -0.39],
  ['four blocks to a commit', { tasks: [{ sync_every: 4 }] }, 1.17],
])('%s changes a lone commit by what its requests cost', (_, changes, ms) => {
  expect(commitMs(brief('commits-alone', changes)) - commitMs(brief('commits-alone'))).toBeCloseTo(ms, 1);
});

test('a pace, a total and a limit on requests are kept to', () => {
  expect(brief('one-writer', { tasks: [{ pace_mib_s: 3 }] }).tasks[0].mib_s).toBeCloseTo(3, 1);
  expect(brief('one-writer', { tasks: [{ total_mib: 8 }] }).tasks[0]).toMatchObject({
    mib_s: 0,
    write: { count: 0, mean_ms: null },
  });
  const groups = [{ name: 'box', io_max_write_iops: 20 }];
  const requestsASecond = brief('container-memory-max', { groups }).device_mib_s * 4;
  expect(requestsASecond).toBeGreaterThan(16);
  expect(requestsASecond).toBeLessThanOrEqual(20);
});

test('names play no part', () => {
  const { setup } = named('container-io-max');
  const renamed = {
    name: 'one-writer',
    groups: [{ ...setup.groups[0], name: '/system.slice/a b' }],
    tasks: [{ name: 'vm' }, { name: 'vm', group: '/system.slice/a b' }],
  };
  expect(brief('container-io-max', renamed).series).toEqual(brief('container-io-max').series);
});

test('what cannot be simulated is refused or said', () => {
  expect(() => changed('one-writer', { device: { scheduler: 'bfq' } })).toThrow(/scheduler/);
  expect(() => changed('one-writer', { format: 3 })).toThrow(/format/);
  expect(() => scenarioForExt4Setup(changed('one-writer', { tasks: [{ group: 'box' }] }))).toThrow(/box/);
  expect(caveatsForExt4(changed('one-writer', { filesystem: { options: 'commit=1,discard' } }))).toEqual([
    expect.stringContaining('discard'),
  ]);
});
