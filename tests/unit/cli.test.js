import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CASES } from '../../src/analysis/cases';
import { MARKS, tallyOf } from '../../src/analysis/cases/marks';
import { cli, cliJson } from '../helpers';

const folder = mkdtempSync(join(tmpdir(), 'writeback-lab-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const SETUP = 'data/recordings/slow-stick-fsync/setup.json';
const setup = JSON.parse(readFileSync(SETUP, 'utf8'));

test('list names the presets', () => {
  expect(cliJson('list', '--json')).toContainEqual({
    name: 'usb-stick',
    title: expect.any(String),
    kernel: 'linux-6.1',
  });
  expect(cli(['list']).stdout).toMatch(/^throttle +linux-6\.1/m);
});

test('a preset, what show prints and what link prints are the same run', () => {
  const sets = ['--set', 'vm.dirty_bytes=16MiB', '--set', 'dd.count=3', '--set', 'power_cut=12s'];
  const result = cliJson('run', 'throttle', ...sets, '--json');
  expect(Object.keys(result)).toEqual(['scenario', 'metrics', 'trace_hash', 'events', 'engine_ms']);
  expect(Object.values(result.metrics).every(Number.isFinite)).toBe(true);
  const shown = cli(['show', 'throttle', ...sets]).stdout;
  expect(JSON.parse(shown)).toEqual(result.scenario);
  const link = cli(['link', file('shown.json', shown), '--base', 'https://example.org/lab/']).stdout.trim();
  expect(link).toBe(
    'https://example.org/lab/#/lab?v=1&preset=throttle&vm.dirty_bytes=16MiB&dd.count=3&power_cut=12s',
  );
  for (const source of [join(folder, 'shown.json'), link])
    expect(cliJson('run', source, '--json').trace_hash).toBe(result.trace_hash);
});

test('the report is readable', () => {
  expect(cli(['run', 'usb-stick']).stdout).toMatch(/Pauses +[\d,]+, median 12 ms[^]*editor/);
});

test('through npm, a relative path is the caller’s', () => {
  file('mine.json', '{"version": 1, "title": "Mine", "devices": [{"name": "d"}], "tasks": []}');
  const { stdout } = spawnSync(process.execPath, ['scripts/launch.js', 'cli', 'show', 'mine.json'], {
    encoding: 'utf8',
    env: { ...process.env, INIT_CWD: folder },
  });
  expect(JSON.parse(stdout).title).toBe('Mine');
});

test.each([
  [['run', 'throttle', '--set', 'machine.cpus=65'], /machine\.cpus cannot be "65".*1 to 64/],
  [['run', 'nothing.json'], /not a preset, a file or a link/],
  [['run', folder], /directory/],
  [['run', file('empty.json', '')], /is empty/],
  [['run', file('broken.json', '{\n"version": 1,\n}')], /not valid JSON on line 3/],
  [['run', file('huge.json', ' '.repeat(5e6))], /over the limit/],
  [['run', 'throttle', '--jsno'], /unknown option/],
  [['link', 'throttle', '--base', 'nowhere'], /--base cannot be "nowhere"/],
  [['predict', SETUP, '--window', '50,70'], /within the run, 0 to 60 s/],
  [['predict', SETUP, '--window', '5'], /FROM,TO/],
  [['predict', file('no-hz.json', JSON.stringify({ ...setup, hz: undefined }))], /hz is missing/],
  [
    [
      'predict',
      file('lost.json', JSON.stringify({ ...setup, writers: [{ ...setup.writers[0], device: 'x' }] })),
    ],
    /"x", which is not among the devices/,
  ],
])('%j exits with 2 and one message', (args, message) => {
  const { status, stdout, stderr } = cli(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('a run that is cut short exits with 3 and its partial result', () => {
  const { status, stdout } = cli(['run', 'throttle', '--set', 'disk.capacity=1GiB', '--json']);
  expect(status).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({
    stopped: expect.stringContaining('full'),
    metrics: { bytes_written: 2 ** 30 },
  });
});

test('predict prints the keys of a recorded summary, and a series', () => {
  const keys = (value) =>
    Array.isArray(value)
      ? keys(value[0])
      : value && typeof value === 'object'
        ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, keys(inner)]))
        : 0;
  const recorded = JSON.parse(readFileSync(SETUP.replace('setup', 'summary'), 'utf8'));
  delete recorded.checks;
  const { series, ...predicted } = cliJson('predict', SETUP, '--window', '5,13');
  expect(keys(predicted)).toEqual(keys(recorded));
  expect([series.t_s.length, series.t_s[3], series.dirty_plus_writeback_pages.length]).toEqual([
    601, 0.3, 601,
  ]);
});

test('validate passes, explains every miss, and gives the counts that the docs print', () => {
  const { status, stdout } = cli(['validate', '--json']);
  const { ok, figures } = JSON.parse(stdout);
  expect([status, ok]).toEqual([0, true]);
  expect(figures.filter(({ mark, note }) => mark === 'miss' && !note)).toEqual([]);
  expect(
    figures.filter(({ investigation, recorded, mark }) => investigation && recorded !== null && !mark),
  ).toEqual([]);
  expect(
    figures.find((one) => one.case === 'kraus-2012-flash' && one.figure === '85: real_time_s'),
  ).toMatchObject({
    recorded: 38.031,
    allowed: '20 to 45',
    standing: 'fitted',
    mark: 'within 25%',
    fitted: true,
    range: [expect.closeTo(21.8, 1), expect.closeTo(66.3, 1)],
  });
  const page = readFileSync('docs/cases.md', 'utf8').replaceAll(/ +/g, ' ');
  for (const { name, label, headlines } of CASES) {
    const own = figures.filter(({ investigation }) => investigation === name);
    const tally = tallyOf(own);
    expect(page).toContain(
      `| ${[label, ...[...MARKS, 'fitted'].map((kind) => tally[kind]), own.length - tally.marked].join(' | ')} |`,
    );
    expect(own.filter(({ range }) => range)).toHaveLength(headlines.length);
  }
});
