import { expect, test } from 'vitest';
import { speedAt } from '../../src/analysis/clock';
import { paceAt } from '../../src/analysis/pace';
import { captionOf } from '../../src/picture/words/caption';
import { plain } from '../../src/picture/words/sentence';
import { storyOf } from '../../src/picture/words/story';

import { scenario } from './lab';
import { film } from './film';
import { open } from './watch';

test.each([
  [[], 2, 'cp races ahead, because its data only has to reach memory.'],
  [[], 4.5, 'cp races ahead, because its data only has to reach memory, while the stick writes behind it.'],
  [[], 41.02, 'cp is paused again and again, because the stick cannot write as fast as cp can.'],
  [[], 200, 'cp waits in fsync(), because the stick has yet to write all of its data.'],
  [
    ['cp.finish=exit', 'until=durable'],
    200,
    'cp has finished, but some of its data has yet to reach the stick.',
  ],
  [[], 999, 'The run is over, and all data is safe.'],
  [
    ['vm.dirty_bytes@20=100MiB'],
    25,
    'cp is paused again and again, because the kernel will hold no more unsaved data.',
  ],
  [
    ['stick.strictlimit=1', 'stick.max_ratio=5'],
    30,
    'cp is paused again and again, because the stick has more than its share of unsaved data.',
  ],
  [['power_cut=30s'], 30, 'The power is cut, and everything that was only in memory is lost.'],
  [
    ['kernel=write-through'],
    30.005,
    'cp waits in write(), because there is no cache, so every write goes all the way to the stick.',
  ],
  [['cp.count=0'], 0.5, 'editor has yet to start, and nothing is unsaved.'],
])('usb-stick %j at %s s', async (sets, seconds, sentence) => {
  const { at } = await open(scenario('usb-stick', ...sets));
  expect(plain(captionOf(await at(seconds, 1)))).toBe(sentence);
});

test('the chain of reasons leads from the pause to the device', async () => {
  const { at } = await open(scenario('usb-stick'));
  expect(storyOf(await at(41.02)).why.reasons.map(({ glyph }) => glyph)).toEqual([
    'paused',
    'dirty',
    'waiting-io',
    'writing',
  ]);
});

test('the automatic pace slows for the first pause, follows the squares, and gets through in two minutes', async () => {
  const { run, watchedS } = await film('usb-stick');
  const { first_pause_ns } = run.report.run;
  expect(paceAt(run.highlights, run.endNs, first_pause_ns).slowingFor).toBe('for the first pause');
  expect(speedAt(run.clock, first_pause_ns)).toBeLessThan(1.2);
  // The stick takes one square of 8 MiB in each second.
  expect(speedAt(run.clock, 120e9)).toBeCloseTo(3, 0);
  expect(watchedS).toBeLessThan(120);
});

test.each([0.1, 0.5, 3])(
  'at %s times real time, the one CPU is never shown with two threads, nor an idle device as busy',
  async (speed) => {
    const { at } = await open(scenario('kraus-2012-flash'));
    for (let seconds = 0.01; seconds < 8; seconds += 0.013) {
      const scene = await at(seconds, speed);
      const [{ driver, row, reading }] = scene.devices;
      const running = [...scene.tasks, scene.buffers.daemon, scene.buffers.syncer, driver].filter(
        ({ state }) => state === 'running',
      );
      expect(running.length).toBeLessThanOrEqual(1);
      if (reading && row.reads_held === 0)
        expect((seconds - row.last_read_ns / 1e9) / speed).toBeLessThan(0.34);
      expect(plain(captionOf(scene))).not.toMatch(/\b0 B\/s|of 0 dirty|\b1 writes/);
    }
  },
);

test('under strictlimit writers are paused below the free-run mark, so no caption promises otherwise', async () => {
  const { at } = await open(
    scenario(
      'usb-stick',
      'stick.strictlimit=1',
      'stick.max_ratio=30',
      'vm.dirty_background_ratio=1',
      'duration=10s',
    ),
  );
  const scenes = [];
  for (let seconds = 0.05; seconds < 10; seconds += 0.05) scenes.push(await at(seconds));
  expect(
    scenes.some(({ tasks, level, marks }) => tasks[0].thread.state === 'paused' && level < marks.freerun),
  ).toBe(true);
  expect(scenes.map((scene) => plain(captionOf(scene))).join('\n')).not.toContain('nobody is slowed');
});
