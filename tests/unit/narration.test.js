import { expect, test } from 'vitest';
import { highlightsOf, paceAt } from '../../src/analysis/pace';
import { captionOf } from '../../src/picture/words/caption';
import { plain } from '../../src/picture/words/sentence';
import { whyOf } from '../../src/picture/words/why';
import { PRESETS } from '../../src/scenario/presets';
import { scenario } from './lab';
import { open } from './watch';

test.each([
  [
    [],
    2,
    /^cp makes dirty pages at 1\d\d MiB\/s and write\(\) returns at once: 2\d\d MiB is only in memory, below the background threshold of 409 MiB\.$/,
  ],
  [[], 4.5, /while stick writes 8 MiB\/s.*nobody is slowed below 614 MiB/],
  [
    [],
    41.02,
    /^cp is paused for 12 ms because 722 MiB is unsaved, above the free-run mark of 614 MiB, and stick writes only 8 MiB\/s\.$/,
  ],
  [[], 200, /^cp waits in fsync\(\).*476 MiB is still unsaved/],
  [[], 999, /^The run is over after 259 s/],
  [['vm.dirty_bytes@20=100MiB'], 25, /paused for 200 ms.*reached the hard limit of 100 MiB/],
  [['stick.strictlimit=1', 'stick.max_ratio=5'], 30, /that its share allows/],
  [['power_cut=30s'], 30, /^The power is cut at 30 s: 7\d\d MiB that write\(\) had accepted is lost/],
  [['kernel=write-through'], 30.005, /there is no cache/],
  [['cp.count=0'], 0.5, /^editor starts in 500 ms, and nothing is unsaved\.$/],
])('usb-stick %j at %s s', async (sets, seconds, sentence) => {
  const { at } = await open(scenario('usb-stick', ...sets));
  expect(plain(captionOf(await at(seconds)))).toMatch(sentence);
});

test('the chain of reasons leads from the pause to the device', async () => {
  const { at } = await open(scenario('usb-stick'));
  expect(whyOf(await at(41.02)).reasons.map(({ glyph }) => glyph)).toEqual([
    'paused',
    'dirty',
    'waiting-io',
    'writing',
  ]);
});

test.each(PRESETS.map((preset) => [preset.name, preset.scenario]))(
  '%s has one whole sentence at every moment and speed',
  async (_, whole) => {
    const { run, at } = await open(whole);
    for (let step = 0; step <= 60; step++) {
      for (const speed of [0, 5]) {
        const text = plain(captionOf(await at((run.endNs / 1e9) * (step / 60) ** 3, speed)));
        expect(text).toMatch(/^[^.]+(\.\w[^.]*)*\.$/);
        expect(text).not.toMatch(/NaN|undefined|Infinity|\s-\d/);
      }
    }
  },
);

test('the automatic pace slows until single pauses can be seen, and gets through in about a minute', async () => {
  const { run } = await open(scenario('usb-stick'));
  const highlights = highlightsOf(run);
  const pace = (ns) => paceAt(highlights, run.endNs, ns);
  expect(pace(run.report.run.first_pause_ns)).toMatchObject({ slowingFor: 'for the first pause' });
  expect(pace(run.report.run.first_pause_ns).speed).toBeLessThan(0.05);
  expect(pace(120e9).speed).toBeGreaterThan(5);
  let frames = 0;
  for (let ns = 0; ns < run.endNs; frames++) ns += (pace(ns).speed * 1e9) / 60;
  expect(frames / 60).toBeGreaterThan(30);
  expect(frames / 60).toBeLessThan(80);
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
        expect((seconds - row.last_read_ns / 1e9) / speed).toBeLessThan(0.21);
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
