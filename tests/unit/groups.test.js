import { expect, test } from 'vitest';
import { diagnose } from '../../src/analysis/diagnosis';
import { plain } from '../../src/picture/words/sentence';
import { storyOf } from '../../src/picture/words/story';
import { renamed, withPart, withoutPart, TEMPLATES } from '../../src/scenario/build';
import { parseLink, recipeFor, scenarioOf, writeLink } from '../../src/scenario/link';
import { readScenario } from '../../src/scenario/read';
import { SIZES, film, labelsOf, travellers } from './film';
import { MiB, metrics, scenario } from './lab';
import { open } from './watch';

const file = (more) => ({
  version: 1,
  kernel: 'linux-6.12',
  duration: '3s',
  devices: [{ name: 'disk' }],
  groups: [{ name: 'box', memory_max: '64MiB' }],
  tasks: [{ name: 'dd', group: 'box' }],
  ...more,
});

test('groups come back whole from a link, and follow a new name', () => {
  const machine = scenario(readScenario(file()), 'box.memory_max@1=32MiB');
  expect(scenarioOf(parseLink(writeLink(recipeFor(machine))))).toEqual(machine);
  expect(renamed(machine, 'box', 'pod')).toMatchObject({
    tasks: [{ group: 'pod' }],
    events: [{ name: 'pod.memory_max' }],
  });
  expect(withoutPart(machine, 'groups', 'box')).toMatchObject({ tasks: [{ group: 'root' }], events: [] });
  for (const template of Object.values(TEMPLATES.groups))
    expect(withPart(machine, 'groups', template).groups).toHaveLength(2);
});

test.each([
  [{ tasks: [{ name: 'dd', group: 'bx' }] }, /dd.group cannot be "bx".*root or box/],
  [{ groups: [{ name: 'root' }] }, /cannot be named root/],
  [{ groups: [{ name: 'box', memory_max: '1KiB' }] }, /box.memory_max cannot be "1KiB"/],
  [{ tasks: [{ name: 'dd', group: 'box', memory: '64MiB' }] }, /dd.memory.*box.memory_max.*OOM killer/],
  [{ kernel: 'linux-6.1' }, /linux-6.12/],
  [{ groups: Array.from({ length: 17 }, (_, at) => ({ name: `g${at}` })) }, /16/],
])('%j is refused with the reason', (more, message) =>
  expect(() => readScenario(file(more))).toThrow(message),
);

test('"max" is no limit, as in the cgroup’s own file', () => {
  const peak = (limit) => metrics(readScenario(file()), `box.memory_max=${limit}`)['box.peak_memory_bytes'];
  expect(peak('64MiB')).toBe(64 * MiB);
  expect(peak('max')).toBeGreaterThan(100 * MiB);
});

const PARTIAL = [
  'app.think=0',
  'app.prewritten=1',
  'app.file_size=1GiB',
  'app.pattern=random',
  'app.block=512',
];

test.each([
  [[], 3, /paused.*group box/, 'box.memory_max', /group’s thresholds/],
  [
    ['app.think=0', 'machine.group_stats_interval=60s', 'box.memory_max=64MiB'],
    2,
    /fills all the memory of group box/,
    'box.memory_max',
    /memory in its group/,
  ],
  [
    [
      'app.group=root',
      'app.memory=1000MiB',
      'app.start=2s',
      'host.start=0',
      'host.think=0',
      'host.size=140MiB',
    ],
    3.5,
    /needs memory/,
    'app.memory',
    undefined,
  ],
  [PARTIAL, 1, /part of a page/, 'app.block', undefined],
])('with %j, app is told why it waits', async (sets, seconds, words, setting, cause) => {
  const { run, at } = await open(scenario('container', 'duration=4s', ...sets));
  const { caption, why } = storyOf(await at(seconds, 1));
  expect(plain(caption)).toMatch(words);
  expect(why.reasons.map((reason) => reason.setting)).toContain(setting);
  expect(why.reasons.at(-1).setting).toBeDefined();
  if (cause) expect(diagnose(run.scenario, run.report).tasks[0].shares[0].cause.label).toMatch(cause);
});

test('a group’s squares rest in its cup, and add up to its level', async () => {
  const { at } = await film('container', ['duration=11s']);
  for (const size of [SIZES.laptop, SIZES.phone]) {
    const picture = await at(10.5e9, size);
    const { x, y, w, h } = picture.places.group;
    const inCup = ({ pose }) => {
      const [left, top] = [pose.x * picture.zoom, pose.y * picture.zoom];
      return left > x && left < x + w && top > y && top < y + h;
    };
    const inside = [...travellers(picture)].filter(
      ([, shape]) => shape.look.glyph === 'dirty' && inCup(shape),
    );
    const scale = labelsOf(picture).find(({ text }) => /1 square/.test(text)).text;
    const unit = Number(/1 square = (\d+) MiB/.exec(scale)[1]) * MiB;
    expect(new Set(inside.map(([key]) => key.split('/')[0]))).toEqual(new Set(['0']));
    expect(Math.abs(inside.length * unit - picture.view.view_group[0].dirty_bytes)).toBeLessThanOrEqual(
      5 * unit,
    );
  }
});
