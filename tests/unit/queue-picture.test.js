import { expect, test } from 'vitest';
import { MEMBERS } from '../../src/engine/abi';
import { compile } from '../../src/engine/orders';
import { callOf, suffererOn } from '../../src/picture/figures/queue/sufferer';
import { sceneOf } from '../../src/picture/scene';
import { plain } from '../../src/picture/words/sentence';
import { whyOfThread } from '../../src/picture/words/story';
import { SIZES, film, labelsOf } from './film';
import { engine, scenario } from './lab';

const SLOW = 0.02;
const SHORT = 'duration=9s';
const textsOf = (picture) => labelsOf(picture).map(({ text }) => text);
const sceneIn = (run, { view, focus, picked }) => sceneOf({ run, view, focus, picked }, SLOW);

/** The pictures of a stretch of a run, 20 ms apart. */
async function frames(base, sets, fromS, toS, size = SIZES.laptop) {
  const { run, at } = await film(base, [SHORT, ...sets], SLOW);
  const pictures = [];
  for (let ns = fromS * 1e9; ns < toS * 1e9; ns += 2e7)
    pictures.push(await at(ns, size, { following: run.scenario.tasks[0].name }));
  return { run, pictures };
}

test('a commit is seen to make its trips in order, each behind ever fewer requests', async () => {
  const { pictures } = await frames('ext4-commits-beside-bulk', [], 7, 8.6);
  const tags = pictures.flatMap((picture) =>
    textsOf(picture).flatMap((text) => {
      const [, what, ahead] = /^(?:db’s|The) (.*) is behind (\d+) request/.exec(text) ?? [];
      return what ? [{ what, ahead: Number(ahead) }] : [];
    }),
  );
  const order = tags.map(({ what }) => what).filter((what, at, all) => what !== all[at - 1]);
  expect(order.filter((what) => what !== 'flush').join()).toContain('data,log,commit block,data');
  expect(Math.max(...tags.map(({ ahead }) => ahead))).toBeGreaterThan(12);
  tags.forEach(({ what, ahead }, at) => {
    if (what === tags[at - 1]?.what) expect(ahead).toBeLessThan(tags[at - 1].ahead);
  });
});

test.each([
  ['ext4-commits-beside-bulk', [], [1, 2, 3, 4]],
  ['ext4-commits-beside-bulk', ['fs.barrier=0'], [1, 2, undefined, 3]],
  ['ext4-overwritten-log-beside-bulk', [], [1, undefined, 2, undefined]],
])('the trips of %s %j add up to the time of the call', async (base, sets, numbers) => {
  const { run, pictures } = await frames(base, sets, 8, 8.01);
  const scene = sceneIn(run, pictures[0]);
  const { last } = callOf(scene, scene.devices[0], suffererOn(run, 0, 0));
  let tookNs;
  engine.load(compile(run.scenario));
  engine.advance(8e9, {
    keep: ['call_end'],
    onRecord: ({ actor, a, b }) => (tookNs = actor === 0 && MEMBERS.call[a] === 'fdatasync' ? b : tookNs),
  });
  expect(last.legs.map(({ number }) => number)).toEqual(numbers);
  const made = last.legs.filter(({ number }) => number);
  expect(made.reduce((ns, { fromNs, toNs }) => ns + toNs - fromNs, 0) / tookNs).toBeCloseTo(1, 3);
});

test.each([
  ['ext4-container-io-max', 1, 'box.io_max_write', /^io\.max 8 MiB\/s, .* waits$/],
  ['ext4-reader-beside-bulk-wbt', 1, 'disk.wbt_latency', /^wbt lets in [1-4]$/],
])('in %s the gate is drawn, and a chain leads to its setting', async (base, thread, setting, label) => {
  const { run, pictures } = await frames(base, [], 7, 8);
  const chains = pictures.map((picture) => whyOfThread(sceneIn(run, picture), thread).reasons);
  expect(chains.flat().map((reason) => reason.setting)).toContain(setting);
  expect(pictures.flatMap(textsOf)).toContainEqual(expect.stringMatching(label));
  expect(pictures.map(({ caption }) => plain(caption)).join()).not.toContain('only now and then');
});

test('a task that commits under its own io.max is seen to wait at that gate', async () => {
  const { pictures } = await frames('ext4-container-io-max', ['db.group=box'], 8, 8.1);
  expect(pictures.flatMap(textsOf)).toContain('db’s data waits at io.max');
  expect(plain(pictures[0].caption)).toContain('io.max holds back the writes of group box');
});

function delays(base, ...sets) {
  engine.load(compile(scenario(base, ...sets)));
  engine.advance(10e9);
  engine.watchDelays();
  engine.advance(30e9);
  const rows = engine.report().report_delay.filter(({ task, call }) => task === 0 && call === 'fsync');
  const total = (some) => some.reduce((ns, row) => ns + row.ns, 0);
  return { seconds: total(rows) / 1e9, shareOf: (test) => total(rows.filter(test)) / total(rows) };
}

test('the engine says whom a commit’s time is lost to', () => {
  const beside = delays('ext4-commits-beside-bulk');
  expect(beside.seconds).toBeCloseTo((20 * 610) / 630, 0);
  expect(beside.shareOf(({ behind, behind_op }) => behind === 1 && behind_op === 'write')).toBeGreaterThan(
    0.95,
  );
  expect(delays('ext4-commits-alone').shareOf(({ behind }) => behind >= 0)).toBe(0);
  const inside = delays('ext4-container-io-max', 'db.group=box');
  expect(inside.shareOf(({ via }) => via === 'io_max')).toBeGreaterThan(0.8);
});
