import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { Grader } from '../../src/analysis/grading';
import { requireMetric } from '../../src/analysis/metric-names';
import { parseChange } from '../../src/scenario/changes';
import { attempt, salvage, withChange, withoutEvent } from '../../src/scenario/edit';
import { InputError } from '../../src/scenario/input-error';
import { parseLink, recipeFor, scenarioOf, writeLink } from '../../src/scenario/link';
import { PRESETS } from '../../src/scenario/presets';
import { readScenario } from '../../src/scenario/read';
import released from '../fixtures/released-links.json';
import releasedPages from '../fixtures/released-page-links.json';
import { routeAt } from '../../src/app/routes';
import { pageLinks, readByPage } from '../page-links';
import { engine, run, scenario } from './lab';

const custom = readScenario({
  version: 1,
  title: 'Ünï & #code?',
  devices: [{ name: 'ssd' }],
  tasks: [{ name: 'db', pattern: 'random' }],
});
const edited = (...sets) => sets.map(parseChange).reduce(withChange, { base: 'throttle', changes: [] });

test('a preset with changes stays readable', () => {
  const text = '#/lab?v=1&preset=usb-stick&vm.dirty_bytes=16MiB&stick.rate@3=2MiB/s&t=12.5';
  expect(writeLink(parseLink(`https://example.org/x/${text}`))).toBe(text);
  expect(writeLink({ ...recipeFor(scenarioOf(parseLink(text))), t: 12.5 })).toBe(text);
});

test('a scenario of another shape is packed, and comes back whole', () => {
  const text = writeLink(recipeFor(custom));
  expect(text).toMatch(/^#\/lab\?v=1&s=[\w-]+$/);
  expect(scenarioOf(parseLink(text))).toEqual(custom);
});

function expectAsReleased(recipe, { scenario: whole, metrics }) {
  expect(scenarioOf(recipe)).toMatchObject(whole);
  expect(readScenario(whole)).toMatchObject(whole);
  const today = run(scenarioOf(recipe)).metrics;
  expect(today).toMatchObject(metrics);
  expect(Object.keys(metrics).length).toBeGreaterThan(3);
  // Here, since this is where every preset is run.
  for (const name of Object.keys(today)) requireMetric(whole, name);
}

test.each(released)(
  'the released link $link still opens whole',
  ({ link, reference, display, challenge, view = {}, ...own }) => {
    expect(parseLink(link)).toMatchObject(view);
    expectAsReleased(parseLink(link), own);
    if (reference) expectAsReleased(parseLink(link).reference, reference);
    expect(parseLink(link).display).toEqual(display);
    if (!challenge) return;
    const { start, verdicts, ...words } = challenge;
    const opened = parseLink(link).challenge;
    expect(opened).toMatchObject(words);
    expectAsReleased(opened.start, start);
    expect(new Grader(engine, opened).mark(link).goals).toMatchObject(verdicts);
  },
);

test('every preset is among the released links (npm run freeze-links adds it)', () => {
  expect(released.map(({ link }) => link)).toEqual(
    expect.arrayContaining(PRESETS.map(({ name }) => `#/lab?v=1&preset=${name}`)),
  );
});

const nameOf = ({ form, link }) => form ?? link;

test.each(releasedPages.map((entry) => [nameOf(entry), entry]))(
  'the released link %s still opens its page',
  async (_, { link, opens }) => expect(await readByPage(link)).toMatchObject(opens),
);

test('every example, policy, lesson, assignment and tab is among the released links', () =>
  expect(releasedPages.map(nameOf)).toEqual(expect.arrayContaining(pageLinks().map(nameOf))));

test.each([
  ['#/anywhere?v=2&what=ever', /version 2.*newer/],
  ['#/lab?v=x', /damaged/],
  ['#/lab?v=1&preset=usb-stik', /Did you mean usb-stick/],
  ['#/lab?v=1&preset=throttle&t=-1', /t cannot be "-1"/],
  ['#/lab?v=1&preset=throttle&dd.count=%E0%A4%A', /damaged/],
  [writeLink({ base: custom, changes: [] }).slice(0, -20), /cut short/],
  [`#/lab?v=1&s=${Buffer.from(deflateSync(new Uint8Array(5e7))).toString('base64url')}`, /over the limit/],
])('a bad link is refused with the reason (%#)', (link, message) =>
  expect(() => parseLink(link)).toThrow(message),
);

test('however a link is mangled, it opens or is refused, and something can be salvaged', () => {
  const links = [
    writeLink({ base: custom, changes: [], t: 1 }),
    '#/lab?v=1&preset=throttle&dd.count=4&vm.dirty_ratio@2=5&power_cut=9s&t=3',
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...links),
      fc.nat(),
      fc.nat(5),
      fc.string({ maxLength: 4 }),
      (link, place, cut, insert) => {
        const at = place % link.length;
        const mangled = link.slice(0, at) + insert + link.slice(at + cut);
        const opened = attempt(() => scenarioOf(parseLink(mangled)));
        expect(opened instanceof InputError || opened.version === 1).toBe(true);
        expect(scenarioOf(salvage(mangled)).version).toBe(1);
      },
    ),
    { numRuns: 500 },
  );
});

test('salvage keeps the good settings', () => {
  expect(salvage('#/lab?v=1&preset=throttle&dd.count=4&vm.dirty_ratio=999&t=3')).toMatchObject({
    base: 'throttle',
    changes: [{ name: 'dd.count', value: '4' }],
    t: 3,
  });
});

test('edits leave no pointless changes behind', () => {
  const names = (recipe) => recipe.changes.map(({ name, value }) => `${name}=${value}`);
  expect(names(edited('dd.count=2', 'vm.dirty_ratio=5', 'vm.dirty_bytes=1GiB', 'dd.count=3'))).toEqual([
    'vm.dirty_bytes=1GiB',
    'dd.count=3',
  ]);
  expect(names(edited('vm.dirty_bytes=1GiB', 'vm.dirty_ratio=20'))).toEqual([]);
  expect(names(edited('vm.dirty_ratio=5', 'dd.count=2', 'kernel=write-through'))).toEqual([
    'dd.count=2',
    'kernel=write-through',
  ]);
  expect(names(withoutEvent(edited('dd.count=2', 'power_cut=3s'), { at: 3, type: 'power_cut' }))).toEqual([
    'dd.count=2',
  ]);
  expect(scenarioOf(edited('disk.type=disk', 'disk.rpm=5400', 'disk.type=fixed'))).toEqual(
    scenario('throttle'),
  );
});

test.each([
  ['#/lessons', 'missing'],
  ['#/?theme=dark', 'home'],
  ['#/lab', 'lab'],
  ['#/?preset=throttle', 'lab'],
  ['#/lob?v=1&preset=throttle', 'lab'],
])('the address %s leads to the page "%s"', (address, page) => expect(routeAt(address).page).toBe(page));
