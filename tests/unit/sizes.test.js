/** The large jobs, cut down. The benchmark `sizes` runs them whole. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { readScenarioArgument } from '../../src/cli/inputs';
import { scenarioOf } from '../../src/scenario/link';
import { cli } from '../helpers';
import { MiB, engine, run } from './lab';

const job = (name, ...set) =>
  run(scenarioOf(readScenarioArgument(`tests/fixtures/large/${name}`, { set }).link));

test('100,000 files are written and made durable', () => {
  const { metrics, stopped } = job('100000-files.json');
  expect(stopped).toBeUndefined();
  expect(metrics.device_bytes_written).toBe(100_000 * 8192);
});

test('a new NVMe drive programs at its rate whenever it has a command', () => {
  const { metrics } = job('nvme-2-terabytes.json', 'dd.size=2GB');
  expect(metrics.erases).toBe(0);
  expect(metrics['nvme.programming_pct']).toBeCloseTo(metrics['nvme.busy_pct'], 3);
});

// These two hashes are those of an engine that visits every buffer, and keeps an extent for every run of blocks.
test('skipping bundles of buffers changes nothing', () =>
  expect(job('freebsd-many-buffers.json', 'duration=10').trace_hash).toBe('ca6edeb7009bcd51'));

test('random writes need little state beyond what is dirty', () => {
  const sets = ['w.size=512MiB', 'w.file_size=4GiB', 'machine.dirtyable=320MiB'];
  expect(job('random-100-gib.fio', ...sets).trace_hash).toBe('63ebe430ad2614f8');
  expect(engine.stateBytes).toBeLessThan(8 * MiB);
});

test.each([
  ['database-one-hour.json', 'duration=4'],
  ['random-100-gib.fio', 'w.size=64MiB'],
  ['nvme-2-terabytes.json', 'dd.size=1GB'],
])('the budget that %s asks for is enough, and not far more', (name, set) => {
  const { stopped } = job(name, set, 'event_budget=10000');
  const [raise] = /(?<=--set )event_budget=\d+/.exec(stopped);
  const whole = job(name, set, raise);
  expect(whole.stopped).toBeUndefined();
  expect(whole.scenario.event_budget).toBeLessThan(20 * whole.events);
});

/** Makes the command interrupt itself a little after it has begun to listen for that. */
const CTRL_C = `data:text/javascript,process.on('newListener', (name) => name === 'SIGINT' && setTimeout(() => process.kill(process.pid, name), DELAY))`;

async function interrupted(afterMs, ...args) {
  const child = spawn(process.execPath, [
    '--import',
    CTRL_C.replace('DELAY', afterMs),
    'lib/cli.js',
    ...args,
  ]);
  const [stdout, stderr, [status]] = await Promise.all([
    ...[child.stdout, child.stderr].map(async (stream) => (await stream.toArray()).join('')),
    once(child, 'close'),
  ]);
  return { stdout, stderr, status };
}

const DATABASE = ['tests/fixtures/large/database-one-hour.json', '--set', 'event_budget=1e9'];

test('Ctrl-C prints a run as far as it has got', async () => {
  const { stdout, status } = await interrupted(0, 'run', ...DATABASE, '--json');
  const { stopped, metrics } = JSON.parse(stdout);
  expect([status, stopped]).toEqual([130, expect.stringContaining('interrupted')]);
  expect(metrics.bytes_written).toBeGreaterThan(0);
});

test('Ctrl-C prints the runs of a sweep that are done', async () => {
  const vary = ['--vary', 'duration=0.01,3600,3599', '--metric', 'elapsed_s'];
  const { stdout, stderr, status } = await interrupted(1500, 'sweep', ...DATABASE, ...vary);
  expect(stdout.trim().split(/\r?\n/).slice(1)).toEqual([
    expect.stringMatching(/,0\.01,$/),
    expect.stringMatching(/,,not run$/),
    expect.stringMatching(/,,not run$/),
  ]);
  expect([status, stderr]).toEqual([130, expect.stringContaining('after 1 of 3 runs')]);
});

test('a sweep on several threads keeps its rows in order', () => {
  const { stdout } = cli(['sweep', ...DATABASE, '--vary', 'duration=12,8,1,2', '--metric', 'elapsed_s']);
  expect(stdout.match(/(?<=,)\d+(?=,)/g)).toEqual(['12', '8', '1', '2']);
});
