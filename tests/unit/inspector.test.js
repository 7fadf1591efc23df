import { describe, expect, test } from 'vitest';
import { diagnose } from '../../src/analysis/diagnosis';
import { findingOf, legsOf } from '../../src/lab/inspector/findings';

import { plain } from '../../src/picture/words/sentence';
import { whyOfThread } from '../../src/picture/words/story';
import { PRESETS } from '../../src/scenario/presets';
import { KERNELS } from '../../src/scenario/settings';
import { scenario } from './lab';
import { open, simulator } from './watch';

const chainFrom = (scene, thread) => whyOfThread(scene, thread).reasons;
const told = (reasons) => reasons.map(({ text, note }) => `${plain(text)} (${note ?? ''})`).join('\n');

describe('the chain of a wait', () => {
  test('leads from cp’s buffer through its request to an erase, and what that costs', async () => {
    const { at } = await open(scenario('kraus-2012-flash', 'fs.mount=sync', 'cp.size=512KiB'));
    const chains = [];
    for (let seconds = 1; seconds < 74; seconds += 0.1) chains.push(told(chainFrom(await at(seconds), 0)));
    expect(chains.filter((chain) => chain.includes('buffer is locked'))).toContainEqual(
      expect.stringMatching(
        /block that it needs.*\nsent because the sync mount.*\n.*erases sector \d.*\nand each sector costs 1\.63 s/,
      ),
    );
  });

  test.each([
    ['journal-stall', 15, /journal must commit.*must first write cp’s new data.*disk takes only 80 MiB\/s/s],
    ['by-hand', 3.7, /empty its own cache.*drains at only 64 KiB\/s \(it holds 64 KiB/s],
    ['database-backup', 20, /8 KiB is still being written.*queues with backup’s writes.*piled up/s],
    ['textbook-ssd', 0.00645, /empties block 0 \(2 pages still live.*1 of 6 blocks free/s],
    ['usb-stick', 41.02, /pauses it.*the flusher waits for a slot.*stick takes only 8 MiB\/s/s],
  ])('%s at %s s', async (preset, seconds, chain) =>
    expect(told(chainFrom(await (await open(scenario(preset))).at(seconds), 0))).toMatch(chain),
  );

  test.each(PRESETS.map(({ name }) => name))(
    '%s: everything can be inspected, and a wait for I/O has a cause',
    async (preset) => {
      const { run, at } = await open(scenario(preset));
      for (const share of [0.013, 0.21, 0.47, 0.83]) {
        const scene = await at((share * run.endNs) / 1e9);
        const { view_thread, view_request, view_lock, view_flash_block } = scene.view;
        for (const selection of [
          ...view_thread.map(({ thread }) => ({ kind: 'thread', thread })),
          ...view_request.slice(0, 3).map((request) => ({ kind: 'request', request })),
          ...view_lock.map(({ lock_class }) => ({ kind: 'lock', lock: lock_class })),
          ...view_flash_block.map(({ device, block }) => ({ kind: 'block', device, block })),
        ])
          expect(told(findingOf(scene, selection).reasons)).toMatch(/^(?!.*(NaN|undefined|\s-\d)).+/s);
        for (const { thread } of view_thread.filter(({ state }) => state === 'waiting_io'))
          expect(chainFrom(scene, thread).length).toBeGreaterThan(1);
      }
    },
  );
});

describe('a page’s journey', () => {
  async function journey(whole, file, block, seconds) {
    const { run } = await open(whole);
    const steps = await simulator.journey(run.id, file, block, seconds * 1e9);
    return { steps, text: told(legsOf(run, steps)) };
  }

  test('passes through memory, the queue and the drive’s cache', async () => {
    const { text } = await journey(scenario('by-hand'), 1, 23, 2.5);
    expect(text).toMatch(
      /^In memory for 1 s.*\nIn the queue.*sent by script because a program asked for its file to be saved.*\nBeing written.*\nIn the device’s own memory.*\nSafe, 2\.5\d s after/,
    );
  });

  test('is that of the latest write', async () => {
    const [first, second] = [
      await journey(scenario('by-hand'), 1, 0, 2.5),
      await journey(scenario('by-hand'), 1, 0, 6),
    ];
    expect([first.steps[0].version, second.steps[0].version]).toEqual([1, 2]);
    expect(second.text).toMatch(/sent by the flusher/);
  });

  test('can end in deletion or with the power', async () => {
    expect((await journey(scenario('by-hand'), 2, 0, 0)).text).toMatch(/Deleted after 1 s/);
    expect((await journey(scenario('by-hand', 'power_cut=2'), 0, 0, 1)).text).toMatch(
      /^In memory until the power is cut/,
    );
  });

  test.each(KERNELS)('reaches the medium under %s', async (kernel) => {
    const { steps } = await journey(
      scenario('by-hand', `kernel=${kernel}`, 'disk.cache=0', 'script.commands=write 8KiB, sync'),
      0,
      0,
      99,
    );
    expect(steps.map(({ stage }) => stage)).toEqual([
      'written',
      'submitted',
      'started',
      'stored',
      'completed',
    ]);
  });
});

describe('the diagnosis', () => {
  const of = async (...recipe) => {
    const { run } = await open(scenario(...recipe));
    return diagnose(run.scenario, run.report);
  };

  test.each([
    ['journal-stall', 'editor', 'fsync', 'fs.journal'],
    ['slow-unmount', 'cp', 'unmount', 'vm.dirty_bytes'],
    ['sd-card', 'fio', 'write', 'ssd.spare'],
  ])('of %s names the stall and a setting', async (preset, name, call, setting) => {
    const { stalls, tasks } = await of(preset);
    expect(stalls[0]).toMatchObject({ name, call, settings: expect.arrayContaining([setting]) });
    expect(tasks[0].shares.reduce((total, { share }) => total + share, 0)).toBeCloseTo(1, 9);
  });

  test('counts a call that never returned, and finds nothing where nothing stalls', async () => {
    expect((await of('slow-unmount', 'duration=60s')).stalls).toMatchObject([
      { call: 'unmount', returned: false },
    ]);
    expect((await of('throttle', 'dd.pace=1MiB/s')).stalls).toEqual([]);
  });
});

describe('a script', () => {
  const refused = (commands) => () => scenario('by-hand', `script.commands=${commands}`);

  test.each([
    ['', /has 0 calls/],
    ['write a', /call 1, "write a", needs a size/],
    ['sync, write a 4KiB at', /call 2.*needs a size/],
    ['sleep soon', /needs a time/],
    ['fsync a b', /only a file’s name/],
    [Array.from({ length: 257 }, (_, file) => `close f${file}`).join(), /limit of 256 files/],
    ['sync,'.repeat(10_001), /10,001 calls/],
  ])('bad one %# is refused', (commands, message) => expect(refused(commands)).toThrow(message));

  test('means the same however it is spaced', async () => {
    const hashes = [];
    for (const text of ['write a 8KiB,fsync a', '\r\n WRITE  a  8 KiB at 0 ;\r\n\r\nfsync() \r\n'])
      hashes.push((await open(scenario('by-hand', `script.commands=${text}`))).run.traceHash);
    expect(hashes[1]).toBe(hashes[0]);
  });
});
