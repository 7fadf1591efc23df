import { describe, expect, test } from 'vitest';
import { plain } from '../../src/picture/words/sentence';
import { formatCount, formatRate } from '../../src/scenario/format';
import { SIZES, film, labelsOf, studio, travellers } from './film';

const textsOf = (picture) => labelsOf(picture).map(({ text }) => text);
const holderOf = (picture) => textsOf(picture).find((text) => text.endsWith('has the lock'))?.[5];
const listed = (picture) => [...travellers(picture).values()].filter(({ look }) => look.glyph === 'dirty');
const large = (picture) => listed(picture).filter(({ look }) => look.letter);
const steppedOver = (picture) => large(picture).filter(({ look }) => look.alpha < 0.7);
const inside = ({ x, y }, box) => x > box.x && x < box.x + box.w && y > box.y && y < box.y + box.h;

describe('Van Maren’s list', () => {
  const BUFFERS_A_SQUARE = 4096;

  test('its squares are the engine’s buffers, and the cursor has stepped over as many as the walk', async () => {
    const { at } = await film('van-maren-2001', ['duration=6s'], 0.0015);
    const walk = (await at(5.01e9)).view.view_turn.at(-1);
    for (const share of [0.5, 0.99]) {
      const picture = await at(Math.round(walk.began_ns + share * (walk.ends_ns - walk.began_ns)));
      const passed = steppedOver(picture);
      expect(textsOf(picture).join()).toContain('1 square = 4,096 buffers');
      expect(Math.abs(listed(picture).length - walk.listed / BUFFERS_A_SQUARE)).toBeLessThan(3);
      expect(Math.abs(passed.length - (share * walk.steps) / BUFFERS_A_SQUARE)).toBeLessThan(3);
      expect(new Set(passed.map(({ look }) => look.letter))).toEqual(new Set(['2', '3', '4']));
      expect(textsOf(picture).filter((text) => text.endsWith(' spins'))).toHaveLength(3);
      if (share > 0.9)
        expect(textsOf(picture)).toContain(`steps over ${formatCount(walk.steps - 32)} to take 32`);
    }
  });

  test('the lock passes round in the engine’s order, and what each turn took goes to its own queue', async () => {
    const { at, later } = await film('van-maren-2001', ['duration=6s'], 0.0015);
    const { ends_ns } = (await at(5.01e9)).view.view_turn.at(-1);
    const [holders, lockYs, taken] = [[], new Set(), new Map()];
    let picture;
    for (let seconds = -0.05; seconds < 2.9; seconds += 0.1) {
      picture = await at(later(ends_ns, seconds));
      if (holderOf(picture) !== holders.at(-1)) holders.push(holderOf(picture));
      if (holderOf(picture) !== '1') expect(plain(picture.caption)).toMatch(/^The lock passes round/);
      lockYs.add(picture.places.lock.y);
      for (const [key, { pose }] of travellers(picture)) if (key.startsWith('pass/')) taken.set(key, pose);
    }
    const turns = picture.view.view_turn.slice(-5);
    expect(holders).toEqual(turns.map(({ thread }) => String(thread + 1)));
    expect(new Set(holders).size).toBe(4);
    expect(lockYs.size).toBeGreaterThanOrEqual(4);
    expect([...taken].map(([key, { x }]) => [key, Math.floor((4 * x) / picture.width)])).toEqual(
      turns.slice(0, 4).map(({ began_ns, sent_to }) => [`pass/${began_ns}`, sent_to]),
    );
  });

  test('each fix has a picture of its own', async () => {
    const pictureOf = async (fix) =>
      (await film('van-maren-2001', ['duration=2s', `fix=${fix}`], 0.2)).at(1.5e9);
    const headOf = (picture) => {
      const top = Math.min(...large(picture).map(({ pose }) => pose.y));
      return new Set(large(picture).flatMap(({ pose, look }) => (pose.y === top ? [look.letter] : [])));
    };
    expect(steppedOver(await pictureOf('none')).length).toBeGreaterThan(20);
    for (const [fix, words, disksAtHead] of [
      ['per-device-lists', 'nothing to step over', ['1']],
      ['resume-scan', 'resumes at its bookmark, past about 110,000', ['2', '3', '4']],
      ['any-device', 'takes the oldest, of any disk', ['1', '2', '3', '4']],
    ]) {
      const picture = await pictureOf(fix);
      expect(textsOf(picture)).toContain(words);
      expect(plain(picture.caption).includes('bookmark')).toBe(fix === 'resume-scan');
      expect(steppedOver(picture)).toEqual([]);
      expect(headOf(picture)).toEqual(new Set(disksAtHead));
    }
  });

  test('it opens on a whole list, and its threads and lock can be picked, on a phone too', async () => {
    const { at } = await film('van-maren-2001', ['duration=2s']);
    for (const size of [SIZES.laptop, SIZES.phone]) {
      const picture = await at(1e6, size);
      expect(large(picture).filter(({ look }) => look.alpha === 1).length).toBeGreaterThan(15);
      expect(large(picture).every(({ pose }) => inside(pose, picture.places.cache))).toBe(true);
      const kinds = studio.targets().map(({ choice }) => choice.inspected.kind);
      expect(kinds.filter((kind) => kind === 'thread' || kind === 'lock')).toHaveLength(5);
    }
  });
});

describe('Phillips’s polls', () => {
  const barsOf = ({ shapes, places }, fill) =>
    shapes
      .filter(
        ({ is, box, paint }) =>
          is === 'box' && paint.fill === fill && box.y < places.cache.y + places.cache.h,
      )
      .map(({ box }) => box)
      .sort((a, b) => a.x - b.x);

  test('each column is as high as what the disk completed, and the last has the queue on top', async () => {
    const { at } = await film('phillips-2001', ['early_flush=as-intended']);
    const picture = await at(0.64e9);
    const { view_poll, view_estimator } = picture.view;
    const [estimator] = view_estimator;
    const sectors = [...view_poll, estimator].map(({ completed }) => completed).filter(Boolean);
    const [green, [blue]] = [barsOf(picture, 'durable'), barsOf(picture, 'writing')];
    const each = green[0].h / sectors[0];
    expect(green.map(({ h }) => Math.round(h / each))).toEqual(sectors);
    expect(Math.round(blue.h / each)).toBe(estimator.queued);
    expect(estimator.completed + estimator.queued).toBe(view_poll.at(-1).flushed);
    expect(textsOf(picture)).toContain(formatRate(estimator.estimate * 5120));
  });

  test('as posted, every second poll sends nothing', async () => {
    const { at } = await film('phillips-2001');
    const verdicts = [];
    for (const ns of [0.15e9, 0.25e9, 0.35e9, 0.45e9])
      verdicts.push(/looks (\w+)/.exec(textsOf(await at(ns)).join())[1]);
    expect(verdicts).toEqual(['idle', 'busy', 'idle', 'busy']);
  });

  test('a stale estimate stands far above what the disk can do, in the first look', async () => {
    const { run, at } = await film('phillips-2001-reader');
    expect(run.highlights[0]).toMatchObject({ what: 'the first polls', fromNs: 0 });
    const labels = labelsOf(await at(0.3e9));
    const under = (title) => labels[labels.findIndex(({ text }) => text === title) + 1].text;
    expect([under('Estimate'), under('The disk can do')]).toEqual([
      '15.6 MiB/s',
      expect.stringMatching(/^[78]\d\d KiB/),
    ]);
  });

  test('a daemon is drawn only where it plays a part', async () => {
    const daemonsOf = async (name) =>
      textsOf(await (await film(name)).at(2e9)).filter((text) => /^(kupdate|bdflush|kswapd)$/.test(text));
    expect(await daemonsOf('phillips-2001')).toEqual(['kupdate']);
    expect(await daemonsOf('phillips-2001-launder')).toEqual(['kupdate', 'kswapd']);
  });
});
