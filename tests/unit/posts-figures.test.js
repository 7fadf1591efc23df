/** The pictures of the posts' further mechanisms show what the engine has. */
import { expect, test } from 'vitest';
import { plain } from '../../src/picture/words/sentence';
import { formatCount } from '../../src/scenario/format';
import { film, labelsOf } from './film';

const textOf = (picture) =>
  labelsOf(picture)
    .map(({ text }) => text)
    .join('|');

test('the second padlock counts the engine’s holds, and threads submit under it between two walks', async () => {
  const { at } = await film('van-maren-2001-two-locks', ['duration=6s'], 0.0002);
  const walking = await at(5.01e9);
  const { ends_ns } = walking.view.view_turn.at(-1);
  expect(textOf(walking)).toContain(
    `taken ${formatCount(walking.view.view_request_lock[0].acquisitions)} times`,
  );
  expect(textOf(walking)).not.toContain('submit');
  const after = await at(ends_ns + 220_000);
  expect(after.view.view_submitter).toHaveLength(4);
  expect(textOf(after).match(/ submit/g)).toHaveLength(4);
  expect(textOf(after)).not.toContain('wasting its CPU');
});

test('iozone says which test it makes, and why its pauses are long', async () => {
  const { at } = await film('wu-2011-iozone', ['duration=16s', 'iozone.smallest_file=64MiB'], 1);
  expect(textOf(await at(0.5e9))).toContain('64 MiB file, 4 KiB records|This test writes a new file');
  const later = await at(15e9);
  expect(textOf(later)).toContain('This test writes at random');
  expect(plain(later.caption)).toMatch(/scatters records of 4 KiB/);
});

test('cache lines are shown only where they cost something, and never move on one CPU', async () => {
  const textWith = async (...sets) =>
    textOf(await (await film('wu-2011-cpu', ['duration=3s', ...sets])).at(2.5e9));
  expect(await textWith()).toMatch(/[1-9][\d,]+ cache lines moved/);
  expect(await textWith('machine.cpus=1')).toContain('|0 cache lines moved');
  expect(await textWith('machine.bounce_time=0')).not.toContain('cache lines');
});

test('each disk of the stripe waits for its own sector', async () => {
  const picture = await (await film('richards-2000-ccd', ['seeker.steps=400'], 0.005)).at(1.003e9);
  const waiting = picture.view.view_member.filter(({ transfer_ns }) => transfer_ns > 1.003e9);
  expect(waiting).toHaveLength(2);
  expect(textOf(picture).match(/waits for its sector/g)).toHaveLength(2);
});
