import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { generatedFiles } from '../../scripts/generate/files';
import { NATIVE_REPLAY } from '../../scripts/lib/native.js';
import { HEATS, scenarioOfHeat } from '../../src/analysis/race/heats';
import { Checkpoints, restore } from '../../src/engine/checkpoints';
import { Engine, engineModule } from '../../src/engine/engine';
import { compile } from '../../src/engine/orders';
import { Replay, finish } from '../../src/engine/replay';
import { headColumn } from '../../src/engine/series';
import { Simulator } from '../../src/engine/simulator';
import { SHIPPED } from '../../src/scenario/policy/shipped';
import { PRESETS } from '../../src/scenario/presets';
import { readScenario } from '../../src/scenario/read';
import { MiB, engine, run, scenario } from './lab';

/** A few presets have millions of events, and are followed only so far. */
const CASES = [
  ...PRESETS.map(({ name }) => [name, scenario(name, 'event_budget=250000')]),
  ...SHIPPED.map(({ name, text }, index) => [`the policy ${name}`, scenarioOfHeat(HEATS[index], text)]),
  ['write-through', scenario('usb-stick', 'kernel=write-through')],
  [
    'random writes and timed events',
    scenario(
      'throttle',
      'disk.type=disk',
      'dd.count=7',
      'dd.pattern=random',
      'dd.file_size=1GiB',
      'dd.block=64KiB',
      'vm.dirty_bytes@9=64MiB',
      'power_cut=30s',
    ),
  ],
  [
    '4 TiB of memory',
    scenario(
      'throttle',
      'machine.dirtyable=4TiB',
      'machine.cpus=64',
      'dd.count=64',
      'dd.block=1GiB',
      'disk.rate=4GiB/s',
      'disk.max_request=64MiB',
      'duration=12s',
    ),
  ],
];

describe.skipIf(!existsSync(NATIVE_REPLAY) && !process.env.CI)('native and Wasm', () => {
  test.each(CASES)('%s gives the same trace hash', (_, whole) => {
    const { devices, tasks, orders } = compile(whole);
    const input = [[devices, tasks], ...orders].map((numbers) => `${numbers.join(' ')}\n`).join('');
    const { trace_hash, events } = run(whole);
    // The engine has no heap, and a search of its vast arena for leaks would take longer than most runs.
    const env = { ASAN_OPTIONS: 'detect_leaks=0' };
    expect(spawnSync(NATIVE_REPLAY, { input, env, encoding: 'utf8' }).stdout).toBe(
      `${trace_hash} ${events}\n`,
    );
  });
});

test.each(CASES)(
  '%s: a run rewound, in another instance, ends as the straight one does',
  async (_, whole) => {
    const { trace_hash, metrics } = run(whole);
    const program = compile(whole);
    const endNs = Math.round(metrics.elapsed_s * 1e9);
    const checkpoints = new Checkpoints();
    engine.load(program);
    while (!engine.stride(endNs / 2)) checkpoints.offer(engine);
    const halfway = engine.view();

    const replay = new Replay(await Engine.create(), program, checkpoints);
    for (const share of [0.9, 0.1, 0.7, 0.5]) finish(replay.seek(endNs * share));
    expect(replay.engine.view()).toEqual(halfway);
    finish(replay.seek(program.durationNs));
    expect(replay.engine.traceHash).toBe(trace_hash);
  },
);

test('checkpoints are thinned to stay within their budget', () => {
  engine.load(compile(scenario('throttle', 'dd.count=100', 'duration=20min')));
  const checkpoints = new Checkpoints(2 * MiB);
  while (!engine.stride(1200e9)) {
    checkpoints.offer(engine);
    expect(checkpoints.bytes).toBeLessThanOrEqual(2 * MiB);
  }
  expect(checkpoints.latestAt(1200e9).atNs).toBeGreaterThan(600e9);
});

test('packed checkpoints give back every byte, also after some have been dropped', async () => {
  const program = compile(scenario('throttle', 'dd.count=100', 'duration=20min'));
  const other = await Engine.create();
  for (const each of [engine, other]) each.load(program);
  const checkpoints = new Checkpoints(8 * MiB);
  const states = new Map();
  while (!engine.stride(program.durationNs)) {
    checkpoints.offer(engine);
    if (checkpoints.latestAt(Infinity)?.events === engine.events)
      states.set(engine.nowNs, Buffer.from(engine.state));
  }
  const kept = new Set([...states.keys()].map((ns) => checkpoints.latestAt(ns)).filter(Boolean));
  expect(kept.size).toBeLessThan(states.size);
  expect([...kept].some(({ key }) => key)).toBe(true);
  for (const checkpoint of kept) {
    restore(other, checkpoint);
    expect(states.get(checkpoint.atNs).equals(other.state)).toBe(true);
  }
});

test('a state that has grown over its key is patched whole', () => {
  engine.load(compile(scenario('throttle', 'dd.pattern=random', 'dd.block=4KiB', 'dd.file_size=64GiB')));
  engine.patch(true);
  expect(engine.hasKey).toBe(true);
  engine.stride(100e9);
  expect(engine.hasKey).toBe(false);
  const state = Buffer.from(engine.state);
  restore(engine, { stateBytes: state.length, data: engine.patch(false), packed: true });
  expect(state.equals(engine.state)).toBe(true);
});

test('the seed changes a random run', () => {
  const random = ['dd.pattern=random', 'duration=2s'];
  expect(run('throttle', ...random, 'seed=1').trace_hash).not.toBe(
    run('throttle', ...random, 'seed=2').trace_hash,
  );
});

test('a machine at the limits runs, and a terabyte costs little state', () => {
  const devices = Array.from({ length: 32 }, (_, index) => ({ name: `d${index}` }));
  const tasks = Array.from({ length: 4096 }, (_, index) => ({
    name: `t${index}`,
    device: `d${index % 32}`,
    pace: '1MiB/s',
  }));
  const large = readScenario({
    version: 1,
    duration: 5,
    machine: { dirtyable: '1TiB', cpus: 64 },
    devices,
    tasks,
  });
  expect(run(large).metrics.bytes_written).toBe(4096 * 5 * MiB);
  expect(engine.view().view_task).toHaveLength(4096);
  expect(run('throttle', 'machine.dirtyable=1TiB', 'duration=1h').metrics.mean_dirty_pct).toBeGreaterThan(15);
  expect(engine.stateBytes).toBeLessThan(8 * MiB);
});

test.each([
  [['event_budget=5000'], /event_budget of 5,000/],
  [['disk.capacity=1GiB'], /disk is full/],
  [['dd.pattern=random', 'dd.block=4KiB', 'machine.dirtyable=1TiB'], /memory budget/],
])('%j stops the run and keeps what it computed', (sets, reason) => {
  const { stopped, metrics } = run('throttle', ...sets);
  expect(stopped).toMatch(reason);
  expect(metrics.elapsed_s).toBeLessThan(120);
  expect(metrics.bytes_written).toBeGreaterThan(0);
});

describe('the simulator behind the screen', () => {
  test('steps forward and back over the same events', async () => {
    const simulator = new Simulator();
    const { id } = await simulator.run(compile(scenario('throttle')));
    const step = async (ns, forward) => (await simulator.step(id, ns, forward, ['pause'])).ns;
    const times = [await step(60e9, true)];
    for (let count = 0; count < 3; count++) times.push(await step(times.at(-1), true));
    const [thread] = (await simulator.view(id, times[3])).view_thread;
    expect(thread.state).toBe('paused');
    expect((times[3] - thread.since_ns) / thread.pause_ns).toBeCloseTo(0.4);
    expect(await step(times[3], false)).toBe(times[2]);
    expect(await step(1e6, false)).toBe(0);
  });

  test('a detail has spans that tile the window, and agrees with the View', async () => {
    const simulator = new Simulator();
    const { id } = await simulator.run(compile(scenario('throttle')));
    const { spans, series } = await simulator.detail(id, 50e9, 50.2e9, 100);
    const [lane] = spans.threads;
    expect(lane.slice(1).map((span) => span.fromNs)).toEqual(lane.slice(0, -1).map((span) => span.toNs));
    expect(lane.filter((span) => span.state === 'paused').length).toBeGreaterThan(10);
    const { machine } = await simulator.view(id, 50.2e9);
    expect(headColumn(series, 'level_bytes')(100)).toBe(machine.dirty_bytes + machine.writeback_bytes);
  });

  test('a long run that is abandoned is dropped, and the last one stays', async () => {
    const simulator = new Simulator();
    const { id } = await simulator.run(compile(scenario('throttle')));
    const endless = simulator.run(compile(scenario('throttle', 'dd.block=1', 'event_budget=2e9')));
    simulator.abandon();
    expect(await endless).toBeUndefined();
    expect((await simulator.view(id, 1e9)).machine.now_ns).toBe(1e9);
  });
});

test('the Wasm imports nothing', async () => {
  expect(WebAssembly.Module.imports(await engineModule())).toEqual([]);
});

test.each(Object.entries(generatedFiles()))('%s is up to date', (path, text) => {
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('the summary of a run that is stopped reaches as far as the run did', async () => {
  const simulator = new Simulator();
  const running = simulator.run(compile(scenario('throttle', 'dd.block=1')));
  simulator.stopHere();
  const { series, report } = await running;
  expect(report.run.status).toBe('running');
  expect(headColumn(series, 'at_ns')(series.length - 1)).toBe(report.run.now_ns);
});
