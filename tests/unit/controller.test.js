import { expect, test } from 'vitest';
import { stepsOf } from '../../src/analysis/reckoning';
import { lineText, traceLine, tracepointsOf } from '../../src/analysis/tracepoints';
import { compile } from '../../src/engine/orders';
import { Simulator } from '../../src/engine/simulator';
import { scenario } from './lab';

const simulator = new Simulator();

/** Printed by the real Linux 6.1 of the recording `one-writer`. */
const RECORDED = {
  balance_dirty_pages:
    '              w0-98      [000]     20.080882: balance_dirty_pages: bdi 254:0: limit=21198 setpoint=18491 dirty=15834 bdi_setpoint=18346 bdi_dirty=15832 dirty_ratelimit=102400 task_ratelimit=201500 dirtied=64 dirtied_pause=64 paused=0 pause=0 period=0 think=0 cgroup_ino=1',
  bdi_dirty_ratelimit:
    '              w0-98      [000]     20.273005: bdi_dirty_ratelimit: bdi 254:0: write_bw=102400 awrite_bw=102400 dirty_rate=207708 dirty_ratelimit=102400 task_ratelimit=29204 balanced_dirty_ratelimit=14396 cgroup_ino=1',
  global_dirty_state:
    '              w0-98      [000]     20.000145: global_dirty_state: dirty=28 writeback=0 bg_thresh=10557 thresh=21139 limit=21198 dirtied=28 written=0',
};

const fieldsOf = (line) =>
  Object.fromEntries([...line.matchAll(/(\w+)=(-?\d+)/g)].map(([, name, value]) => [name, Number(value)]));
const shapeOf = (line) => line.replace(/-?\d+/g, '0').replace(/ +/g, ' ');

test.each(Object.entries(RECORDED))(
  '%s reads as the real kernel’s does, and its first firing agrees',
  async (name, real) => {
    const { id } = await simulator.run(compile(scenario('one-writer')));
    const [first] = await simulator.firings(
      id,
      name === 'balance_dirty_pages' ? 0.083e9 : name === 'global_dirty_state' ? 1e6 : 0.3e9,
      { tracepoints: [name], thread: -1 },
    );
    const line = lineText(traceLine('linux-6.1', 'w0', first));
    expect(shapeOf(line)).toBe(shapeOf(real));
    expect(line.indexOf(name)).toBe(real.indexOf(name));
    for (const field of ['limit', 'setpoint', 'thresh', 'bg_thresh', 'dirty_ratelimit', 'write_bw'].filter(
      (key) => key in fieldsOf(real),
    ))
      expect(fieldsOf(line)[field] / fieldsOf(real)[field]).toBeCloseTo(1, 2);
  },
);

test('Righi’s own tracepoint shows sleeps of 0 to 2 ms', async () => {
  const whole = scenario('wu-2011-righi');
  const { id } = await simulator.run(compile(whole));
  const firings = await simulator.firings(id, 20e9, {
    tracepoints: tracepointsOf(whole).slice(0, 1),
    thread: -1,
  });
  expect(firings).toHaveLength(40);
  for (const firing of firings)
    expect(lineText(traceLine(whole.kernel, 'iozone', firing))).toMatch(/writeback_dirty_throttle: [012]$/);
});

test.each(['ioless-2011', '3.2', '6.1'])(
  'under %s a pause’s arithmetic leads to the sleep that the task got',
  async (kernel) => {
    const whole = scenario('wu-2011', `kernel=linux-${kernel}`, 'dd.count=50', 'duration=80s');
    const { id } = await simulator.run(compile(whole));
    let checked = 0;
    for (let seconds = 60; seconds < 80; seconds += 0.71) {
      const view = await simulator.view(id, seconds * 1e9, 0, 45);
      const thread = view.view_thread.find(({ copy }) => copy === 45);
      const sum = view.view_reckoning.find((row) => row.thread === thread.thread);
      if (thread.state !== 'paused' || sum.task_ratelimit === 0) continue;
      expect(sum.task_ratelimit).toBe(Math.floor((sum.dirty_ratelimit * sum.pos_ratio) / 1024));
      const exact = (1000 * sum.dirtied) / sum.task_ratelimit;
      expect(Math.abs(sum.period - exact)).toBeLessThanOrEqual(1 + exact / sum.task_ratelimit);
      expect(sum.pause).toBe(Math.min(sum.period - (kernel === '6.1' ? sum.think : 0), sum.max_pause));
      expect(stepsOf(whole, sum).at(-1).result).toBe(`${thread.pause_ns / 1e6} ms`);
      checked++;
    }
    expect(checked).toBeGreaterThan(10);
  },
);
