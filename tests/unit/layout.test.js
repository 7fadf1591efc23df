import { expect, test } from 'vitest';
import { nsAt } from '../../src/analysis/clock';
import { findHeat, scenarioOfHeat } from '../../src/analysis/race/heats';
import { plain } from '../../src/picture/words/sentence';
import { SHIPPED } from '../../src/scenario/policy/shipped';
import { PRESETS } from '../../src/scenario/presets';
import { KERNELS } from '../../src/scenario/settings';
import { ODD_MACHINES } from '../odd-machines.js';
import { EXT4_MACHINES, SIZES, TIGHT, film, labelsOf, studio, travellers } from './film';

const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

function faults(picture, least) {
  const labels = labelsOf(picture);
  const { width, height, zoom, shapes, caption, description } = picture;
  return [
    ...labels.filter(({ size }) => size < least).map(({ text, size }) => `"${text}" is ${size} px`),
    ...(shapes.some(({ is, smallest }) => is === 'square' && smallest * zoom < least)
      ? ['the letters on squares are too small']
      : []),
    ...labels.filter(({ cut }) => cut).map(({ text }) => `"${text}" is cut short`),
    ...labels
      .filter(({ x, y, w, h }) => x < 0 || y < 0 || x + w > width || y + h > height)
      .map(({ text }) => `"${text}" is off the stage`),
    ...labels.flatMap((a, at) =>
      labels
        .slice(at + 1)
        .filter((b) => overlap(a, b))
        .map((b) => `"${a.text}" is over "${b.text}"`),
    ),
    ...(/NaN|Infinity|undefined/.test(
      JSON.stringify([shapes, plain(caption), description], (name, value) =>
        name === 'room' ? 0 : typeof value === 'number' ? String(value) : value,
      ),
    )
      ? ['a shape or a figure is not a number']
      : []),
    ...(labels.some(({ text }) => text.startsWith('↓ safe')) ? [] : ['the durability line has no label']),
  ];
}

async function faultsOf(base, sets) {
  const { run, clock, at, watchedS } = await film(base, sets);
  const middles = run.highlights.slice(0, 2).map(({ fromNs, toNs }) => (fromNs + toNs) / 2);
  const moments = [0, nsAt(clock, watchedS / 3), ...middles, run.endNs].map((ns) =>
    Math.min(Math.round(ns), run.endNs),
  );
  const found = new Set();
  // Each moment is seen at the usual sizes, and in one of the tight panes.
  for (const [turn, ns] of moments.sort((a, b) => a - b).entries())
    for (const size of [...Object.values(SIZES), TIGHT[turn]])
      for (const fault of faults(await at(ns, size), size.large ? 15.5 : 12.99))
        found.add(`${size.width} px wide: ${fault}`);
  return [...found];
}

const shortened = (name) =>
  /^(van-maren-2001-|wu-2011-1000|nvme|sata)/.test(name)
    ? ['duration=4s']
    : /^(ext4-|etcd|postgres)/.test(name)
      ? ['duration=8s']
      : [];

/** These recordings have the same things on the stage as another. */
const ALIKE = /^ext4-(one-writer|commits-alone|.*-16m|.*-beside-bulk$)/;

test.each(PRESETS.map(({ name }) => name).filter((name) => !ALIKE.test(name)))(
  '%s has labels that can be read, at every size',
  async (name) => {
    expect(await faultsOf(name, shortened(name))).toEqual([]);
  },
);

test.each(ODD_MACHINES)('so has %s', async (query) => {
  const [base, ...sets] = query.split('&');
  expect(await faultsOf(base, sets)).toEqual([]);
});

test.each(EXT4_MACHINES.map((sets) => [sets]))('so has a small script on ext4: %j', async (sets) => {
  expect(await faultsOf('crash', sets)).toEqual([]);
});

test('so have twelve files on ext4', async () => {
  const calls = Array.from('abcdefghijkl', (name) => `write ${name} "ABCD"`).join();
  expect(await faultsOf('crash', [`program.commands=${calls}`])).toEqual([]);
});

test.each(['usb-stick', 'kraus-2012-flash', 'crash'])(
  '%s keeps labels of 13 px however low the stage, and asks for no less room as it gets lower',
  async (name) => {
    const { run } = await film(name);
    for (const width of [320, 700, 1366])
      for (const large of [false, true]) {
        const barest = new Set();
        for (const height of [1, 200, 330, 400, 520]) {
          const { picture } = await studio.shoot(run.id, { ns: 0, staging: { width, height, large } });
          expect(Math.min(...labelsOf(picture).map(({ size }) => size))).toBeGreaterThan(12.99);
          barest.add(picture.barestHeight);
        }
        expect(barest.size).toBe(1);
      }
  },
);

test.each(['usb-stick', 'throttle', 'kraus-2012-flash', 'richards-2000'])(
  'on a phone, the squares of %s fall past the cache’s heading',
  async (name) => {
    const { at, later } = await film(name);
    let passing = 0;
    for (let seconds = 1; seconds < 12; seconds += 0.13) {
      const picture = await at(later(0, seconds), SIZES.phone);
      const heading = labelsOf(picture).filter(({ text }) =>
        /^(Page cache|Dirty queue|One file)|1 square =|blocks of/.test(text),
      );
      expect(heading).toHaveLength(2);
      for (const { x, y, size } of [...travellers(picture).values()].map(({ pose }) => pose)) {
        const box = { x: x - size / 2, y: y - size / 2, w: size, h: size };
        expect(heading.filter((label) => overlap(label, box))).toEqual([]);
        passing += Number(overlap({ ...heading[0], w: picture.width }, box));
      }
    }
    expect(passing).toBeGreaterThan(5);
  },
);

const DEVICES = ['fixed', 'disk', 'ramdisk', 'flash', 'nfs', 'ssd'];
const FAMILIES = KERNELS.filter((name) => /6\.1|3\.0|2\.4\.8|2012|through/.test(name));

test.each(FAMILIES.flatMap((kernel) => DEVICES.map((type) => [kernel, type])))(
  'so has %s on a device of type %s',
  async (kernel, type) => {
    const sets = [
      `kernel=${kernel}`,
      `disk.type=${type}`,
      'duration=3s',
      'machine.dirtyable=64MiB',
      'dd.size=24MiB',
    ];
    expect(await faultsOf('throttle', sets)).toEqual([]);
  },
);

test('so has a policy with three marks, on the race’s busiest workload', async () =>
  expect(await faultsOf(scenarioOfHeat(findHeat('commits'), SHIPPED[2].text), [])).toEqual([]));

test('a stage that is too narrow for its cache still gives a picture', async () => {
  const { at } = await film('throttle', ['duration=1s', 'dd.count=10']);
  for (const width of [1, 10, 60])
    expect((await at(5e8, { width, height: 400 })).shapes.length).toBeGreaterThan(0);
});
