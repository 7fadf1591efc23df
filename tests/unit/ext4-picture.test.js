import { expect, test } from 'vitest';
import { nsAt } from '../../src/analysis/clock';
import { crashesOf } from '../../src/analysis/crash/states';
import { plain } from '../../src/picture/words/sentence';
import { readProgram } from '../../src/scenario/crash/program';
import { changesFor, scenarioFor, scriptOf } from '../../src/scenario/crash/scenario';
import { SIZES, film, labelsOf, studio } from './film';
import { engine, scenario } from './lab';

const LATE = ['fs.auto_da_alloc=0'];

const lineOf = ({ places }) => places.device.y - 8;
const texts = (picture) => labelsOf(picture).map(({ text }) => text);

/** The labels of the squares in one state, above the durability line or below it. */
const squares = (picture, glyph, below) =>
  picture.shapes
    .filter(({ is, look }) => is === 'square' && look.glyph === glyph && look.label && !look.pale)
    .filter(({ pose }) => pose.y > lineOf(picture) === below)
    .map(({ look }) => look.label)
    .join(' ');

test('data stays dirty in memory while its name goes through the journal', async () => {
  const { at } = await film('crash', LATE);
  const [gathering, committed, written] = [await at(3e9), await at(12e9), await at(36e9)];
  expect(squares(gathering, 'dirty', false).split(' ').sort().join(' ')).toBe('B B B dir inode');
  expect(squares(gathering, 'durable', true)).toBe('A A A');
  expect(squares(committed, 'durable', true).split(' ').sort().join(' ')).toBe('A A A commit desc dir inode');
  expect(squares(committed, 'dirty', false)).toContain('B B B');
  expect(texts(committed)).toContain('1 committed: config is empty');
  expect(squares(written, 'durable', true)).toContain('B B B');
});

test('the commit block waits for the flush, and lands alone at the engine’s moment', async () => {
  const { requests } = crashesOf(engine, scenario('crash', ...LATE));
  const commit = requests.findIndex(({ blocks }) => blocks[0]?.log?.role === 'commit');
  const [logged, flushed, landed] = requests.slice(commit - 2).map(({ done_s }) => Math.round(done_s * 1e9));
  const { at } = await film('crash', LATE);
  const flushing = await at((logged + flushed) / 2);
  expect(squares(flushing, 'waiting-io', false)).toBe('commit');
  expect(squares(flushing, 'durable', true)).toBe('A A A');
  expect(plain(flushing.caption)).toMatch(/flush.*commit block waits/);
  const last = await at(landed - 1000);
  expect(squares(last, 'writing', true)).toBe('commit');
  expect(squares(last, 'durable', true)).toContain('desc');
  expect(squares(await at(landed), 'durable', true)).toContain('commit');
});

test('a cut shows what is lost, and then the recovery step by step', async () => {
  const { at } = await film('crash', [...LATE, 'power_cut=12s']);
  const step = (recovery) => at(12e9, SIZES.laptop, { recovery });
  const [wiped, replaying, done] = [await step(1), await step(1.5), await step(undefined)];
  expect(squares(wiped, 'lost', false)).toBe('B B B');
  expect(texts(wiped)).toEqual(expect.arrayContaining(['BBB is lost', '#13 is free']));
  expect(squares(replaying, 'writing', true).split(' ').sort()).toEqual(['dir', 'inode']);
  expect(texts(done)).toContain('#13 size 0');
  expect(squares(done, 'durable', true)).not.toContain('A');
  expect(plain(done.caption)).toBe('After the reboot, config is empty.');
});

test('a write that the drive’s cache never stored is lost above the line', async () => {
  const sets = ['fs.data=no-journal'];
  const { states } = crashesOf(engine, scenario('crash', ...sets));
  const { first: witness } = states.find(({ way, files }) => way === 'reordered' && files.config === '???');
  const { at } = await film('crash', sets);
  const picture = await at(Math.round(witness.at_s * 1e9), SIZES.laptop, {
    outage: { witness, faulty: ['config'] },
  });
  expect(squares(picture, 'lost', false)).toContain('B B B');
  expect(texts(picture).filter((text) => text === '?')).toHaveLength(3);
});

test('data that the journal holds is not lost with its page', async () => {
  const { at } = await film('crash', ['fs.data=journal', 'power_cut=12s']);
  const picture = await at(12e9);
  expect(squares(picture, 'lost', false)).toBe('');
  expect(plain(picture.caption)).toBe('After the reboot, config is BBB.');
});

test('files that a script knows by an alias keep the program’s names', async () => {
  const program = readProgram('create 4913\nwrite "my notes" "AB"');
  const recipe = { base: 'crash', changes: changesFor(program), wording: scriptOf(program).wording };
  const { id } = await studio.produce(recipe, scenarioFor(program));
  const textsAt = async (ns) => texts((await studio.shoot(id, { ns, staging: SIZES.laptop })).picture);
  expect(await textsAt(5e7)).toEqual(expect.arrayContaining(['create 4913', '4913']));
  expect(await textsAt(12e9)).toContain('my notes');
  expect((await textsAt(12e9)).join()).not.toMatch(/_\d/);
});

test('a moment gives the same picture however it is come to', async () => {
  const { at, clock } = await film('crash', LATE);
  const ns = Math.round(nsAt(clock, 9));
  const first = await at(ns);
  await at(70e9, SIZES.phone);
  expect((await at(ns)).shapes).toEqual(first.shapes);
});

test.each([
  ['crash', ['program.commands=write big 64MiB']],
  ['throttle', ['fs.type=ext4', 'duration=3s']],
])('a large workload on ext4 keeps the tank: %s', async (base, sets) => {
  const { at } = await film(base, sets);
  const labels = texts(await at(2e9)).join('|');
  expect(labels).toMatch(/1 square = /);
  expect(labels).not.toMatch(/Running transaction/);
});
