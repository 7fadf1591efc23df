import { expect, test } from 'vitest';
import { SIZES, film, labelsOf, studio, travellers } from './film';

const texts = (picture) => labelsOf(picture).map(({ text }) => text);
const within = ({ x, y }, box) => x > box.x && x < box.x + box.w && y > box.y - 20 && y < box.y + box.h;
const marksOf = (picture, glyph) =>
  picture.shapes.filter(({ look, pose }) => look?.glyph === glyph && within(pose, picture.places.cache));

test('the scan leaves a padlock on as many buffers as the engine skipped, and takes the metadata', async () => {
  const { at, run } = await film('kraus-2012-flash');
  const pass = run.landmarks.find(({ kind }) => kind === 'pass_end');
  const padlocks = [];
  for (const share of [0.2, 0.5, 0.9]) {
    const picture = await at(Math.round(pass.at_ns - (1 - share) * pass.c));
    const each = Number(/1 square = (\d+) buffers/.exec(texts(picture).join())[1]);
    const [{ skipped }] = picture.view.view_buffers;
    padlocks.push(marksOf(picture, 'waiting-lock').length);
    expect(Math.abs(padlocks.at(-1) * each - skipped)).toBeLessThanOrEqual(each);
    expect(texts(picture).join()).toContain(`${skipped} skipped`);
  }
  expect(padlocks[2]).toBeGreaterThan(3 * padlocks[0]);
  const sent = [...travellers(await at(pass.at_ns + 3e6)).values()].filter(
    ({ look }) => look.glyph === 'writing' && look.letter,
  );
  expect(sent.map(({ look }) => look.letter)).toEqual(expect.arrayContaining(['S', 'B']));
});

test('a cluster travels as one bar of as many squares as the engine pushed', async () => {
  const { at, run } = await film('richards-2000', ['seeker.hop=1', 'seeker.steps=24'], 0.0001);
  const push = run.landmarks.find(({ kind }) => kind === 'cluster_push');
  expect(texts(await at(push.at_ns - 2e4))).toContain('7 of 8 blocks');
  const picture = await at(push.at_ns + 2e6);
  const bar = [...travellers(picture).values()].filter(({ look }) => look.joined.includes(1));
  expect(bar).toHaveLength(push.b);
  expect(new Set(bar.map(({ pose }) => pose.y)).size).toBe(1);
  expect(texts(await at(push.at_ns + 1e4))).toContain('Full: push blocks 0–7');
});

test('block 0 leaves a forgotten cluster behind, and every block can be picked', async () => {
  const { at, run, later } = await film('richards-2000', ['seeker.steps=16']);
  const forgotten = run.landmarks.find(({ kind }) => kind === 'cluster_forgotten');
  expect(texts(await at(forgotten.at_ns - 1e5))).not.toContain('Forgotten');
  expect(texts(await at(later(forgotten.at_ns, 0.2)))).toContain('Forgotten');
  await at(0);
  const pages = studio.targets().filter(({ choice }) => choice.inspected?.kind === 'page');
  expect(pages.map(({ choice }) => choice.inspected.block)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});

test('the wipe is as far across its sector as the erase has got', async () => {
  const { at, run } = await film('kraus-2012-flash');
  const erase = run.landmarks.find(({ kind }) => kind === 'erase_start');
  const picture = await at(erase.at_ns + 0.6 * erase.b);
  const { box } = picture.shapes.find(({ is }) => is === 'hatch');
  expect(box.w / picture.places['flash-block'].w).toBeCloseTo(0.6, 2);
});

test.each([120, 40])(
  'with a threshold of %i the tallies add up to the engine’s erases',
  async (threshold) => {
    const { at, run } = await film('kraus-2012-flash', [`vfs.dirtybufthresh=${threshold}`]);
    for (const ns of [Math.round(0.8 * run.endNs), run.endNs]) {
      const picture = await at(ns);
      const tallies = texts(picture).flatMap((text) => /^(\d+) erases?$/.exec(text)?.[1] ?? []);
      expect(Number(tallies[0]) + Number(tallies[1])).toBe(picture.view.view_flash[0].erases);
      expect(Number(tallies[0])).toBeGreaterThan(0);
    }
  },
);

test('nothing of a RAM disk is drawn as safe', async () => {
  const { at, run } = await film('kraus-2012-ramdisk');
  const { shapes, places } = await at(run.endNs, SIZES.phone);
  const squares = shapes.filter(({ is }) => is === 'square');
  expect(squares.length).toBeGreaterThan(200);
  expect(squares.filter(({ look, pose }) => look.glyph === 'durable' || pose.y > places.line.h)).toEqual([]);
});

test.each(['richards-2000', 'kraus-2012-flash', 'kraus-2012-ramdisk'])(
  '%s can be watched to its end in under three minutes',
  async (name) => {
    expect((await film(name)).watchedS).toBeLessThan(180);
  },
);
