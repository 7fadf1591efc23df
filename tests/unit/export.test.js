import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { cli } from '../helpers';
import { metrics } from './lab';

const SETS = ['duration=4s', 'vm.dirty_bytes=32MiB', 'title==1+1'];
const exported = (text) =>
  cli(['export', 'throttle', ...SETS.flatMap((set) => ['--set', set]), ...text.split(' ')]);
const run = metrics('throttle', ...SETS);

test('metrics are those of the run', () => {
  const [title, kernel, ...rows] = csvParse(exported('--as metrics').stdout);
  expect([title.value, kernel.value]).toEqual(["'=1+1", 'linux-6.1']);
  expect(Object.fromEntries(rows.map(({ name, value }) => [name, Number(value)]))).toEqual(run);
});

test('a series covers the stretch, and ends at the totals of the run', () => {
  const rows = csvParse(
    exported('--as series --from 2500ms --to 1h --set dd.size=160MiB --set dd.finish=fsync').stdout,
  );
  expect(Number(rows[0].t_s)).toBeCloseTo(2.5, 2);
  expect(rows.at(-1)).toMatchObject({
    t_s: '4',
    bytes_written: String(160 * 2 ** 20),
    'disk.written_bytes': String(160 * 2 ** 20),
  });
});

test('sysctl.conf reads back as the settings', () => {
  const { stdout } = cli(['settings', '-', '--json'], { input: exported('--as sysctl').stdout });
  expect(JSON.parse(stdout)).toMatchObject({ 'vm.dirty_bytes': 32 * 2 ** 20 });
});

test('a trace has every pause and request, on named tracks, and no slices overlap', () => {
  const { status, stdout, stderr } = exported('--as trace');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const events = JSON.parse(stdout).traceEvents;
  const phase = (ph) => events.filter((event) => event.ph === ph);
  expect(events.filter(({ args }) => args?.pause_ms)).toHaveLength(run.pause_count);
  expect(phase('e').map(({ id2 }) => id2)).toEqual(phase('b').map(({ id2 }) => id2));
  expect(phase('e').filter(({ ts }) => ts < 4e6)).toHaveLength(run.device_writes);
  const ends = new Map(phase('M').map(({ tid }) => [tid, 0]));
  const misplaced = phase('X').filter(({ tid, ts, dur }) => {
    const free = Math.round(ts * 1000) >= ends.get(tid);
    ends.set(tid, Math.round((ts + dur) * 1000));
    return !free;
  });
  expect(misplaced).toEqual([]);
});

test('a trace keeps to its stretch, and says if it leaves tasks out', () => {
  const { stdout, stderr } = exported('--as trace --from 1 --to 1.5s --set dd.count=100');
  const times = JSON.parse(stdout).traceEvents.flatMap(({ ts, dur = 0 }) =>
    ts === undefined ? [] : [ts, ts + dur],
  );
  expect([Math.min(...times), Math.round(Math.max(...times))]).toEqual([1e6, 1.5e6]);
  expect(stderr).toMatch(/tracks for \d+ of the 100 tasks/);
});

test('a trace that is full says where to go on', () => {
  const { status, stdout, stderr } = exported(
    '--as trace --set dd.type=think --set dd.compute=5us --set dd.think=5us',
  );
  const [, next] = /cut short there.*--from ([\d.]+)\.$/m.exec(stderr);
  expect(status).toBe(0);
  expect(Number(next)).toBeLessThan(4);
  expect(stdout.slice(0, 200)).toContain(`"to_s":${next}}`);
});

test('a run that stops early is exported as far as it got', () => {
  expect(exported('--as metrics --set disk.capacity=64MiB')).toMatchObject({
    status: 3,
    stdout: expect.stringContaining(`bytes_written,${2 ** 26}`),
    stderr: expect.stringContaining('disk is full'),
  });
});

test.each([
  ['--as png', /series, metrics, trace, sysctl/],
  ['--as metrics --to 3', /go with --as series/],
  ['--as trace --from 3 --to 2', /must be later/],
  ['--as series --from 9', /before the end of the run, which is at 4 s/],
])('export %s is refused', (text, message) => {
  expect(exported(text)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
