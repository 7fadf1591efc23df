/** What a link holds besides its scenario: how it is shown, and a challenge. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseChange } from '../../src/scenario/changes';
import { FIGURE_PANELS, THEMES } from '../../src/scenario/display';
import { salvage } from '../../src/scenario/edit';
import { checkLink, parseLink, scenarioOf, writeLink } from '../../src/scenario/link';
import { PRESETS } from '../../src/scenario/presets';
import { changesFor, picks, rounds, titles } from './arbitraries';
import { scenario } from './lab';

const THROTTLE = '#/lab?v=1&preset=throttle';
const open = (query) => checkLink(parseLink(`${THROTTLE}&${query}`));
/** As a browser hands it back. */
const reopened = (link) => parseLink(new URL(writeLink(link), 'https://example.org/lab/').href);

describe('display keys', () => {
  test('are read leniently, change nothing in the run, and are written plainly', () => {
    const link = open(
      'panels=chart,%20stage,chart&projector=true&theme=dark&sliders=dd.count%2Ckernel&autoplay=0',
    );
    expect(link.changes).toEqual([]);
    expect(writeLink(link)).toBe(
      `${THROTTLE}&projector=1&autoplay=0&theme=dark&panels=chart,stage&sliders=dd.count,kernel`,
    );
    expect(open('t=1').display).toBeUndefined();
  });

  test('come back from a link', () => {
    const displays = fc.record(
      {
        projector: fc.boolean(),
        autoplay: fc.boolean(),
        theme: fc.constantFrom(...THEMES),
        panels: fc.shuffledSubarray([...FIGURE_PANELS]),
        sliders: fc.shuffledSubarray(['kernel', 'dd.count', 'vm.dirty_ratio']),
      },
      { requiredKeys: ['autoplay'] },
    );
    fc.assert(
      fc.property(displays, (display) => {
        expect(reopened({ base: 'throttle', changes: [], display }).display).toEqual(display);
      }),
      rounds(100),
    );
  });

  test.each([
    ['theme=pink', /theme cannot be "pink". It takes auto, light or dark/],
    ['autoplay=yes', /autoplay cannot be "yes"/],
    ['panels=stage,map', /panels cannot be "map"/],
    ['sliders=dd.cuont', /Did you mean dd.count/],
    [`sliders=${[...'abcdefghijklm']}`, /limit is 12/],
  ])('%s is refused', (query, message) => expect(() => open(query)).toThrow(message));
});

describe('a challenge', () => {
  test('keeps its start apart from the student’s changes', () => {
    const link = open('dd.count=2&goal=a%3C1&goal=b%3E2&open=dd.count,kernel&brief=Try&my:dd.count=3');
    expect(link.challenge).toEqual({
      start: { base: 'throttle', changes: [{ name: 'dd.count', value: '2' }] },
      brief: 'Try',
      goals: ['a<1', 'b>2'],
      open: ['dd.count', 'kernel'],
    });
    expect(scenarioOf(link)).toEqual(scenario('throttle', 'dd.count=3'));
  });

  test('comes back from its link with any answer, whatever its words', () => {
    const words = fc.array(titles, { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(
        fc.constantFrom(...PRESETS),
        picks,
        picks,
        titles,
        words,
        (preset, set, tried, brief, goals) => {
          const start = { base: preset.name, changes: changesFor(preset.scenario, set) };
          // A student cannot cut the power.
          const answer = changesFor(scenarioOf(start), tried).filter(({ name }) => name !== 'power_cut');
          const handIn = { base: start.base, changes: [...start.changes, ...answer] };
          const challenge = { start, brief, goals, open: ['seed', 'kernel'] };
          const link = reopened({ ...handIn, challenge });
          expect(link.challenge).toEqual(challenge);
          expect(scenarioOf(link)).toEqual(scenarioOf(handIn));
        },
      ),
      rounds(40),
    );
  });

  test('may be answered with a kernel that lacks a setting of the start', () => {
    const start = { base: 'throttle', changes: [parseChange('vm.dirty_ratio=5')] };
    const challenge = { start, brief: '', goals: ['lost_bytes = 0'], open: ['kernel'] };
    const link = reopened({ base: 'throttle', changes: [parseChange('kernel=write-through')], challenge });
    expect(checkLink(link).challenge).toEqual(challenge);
    expect(scenarioOf(link)).toEqual(scenario('throttle', 'kernel=write-through'));
  });

  test.each([
    ['open=dd.count', /needs a goal/],
    ['goal=a%3C1', /needs a setting that may change/],
    ['goal=a%3C1&open=dd.cuont', /Did you mean dd.count/],
    [`${'goal=a%3C1&'.repeat(13)}open=seed`, /limit is 12 goals/],
    [`goal=a%3C1&open=seed&brief=${'x'.repeat(2001)}`, /limit is 2,000 characters/],
  ])('that is unsound is refused, and its scenario can be salvaged (%#)', (query, message) => {
    expect(() => open(query)).toThrow(message);
    expect(checkLink(salvage(`${THROTTLE}&dd.count=2&${query}`)).changes).toEqual([
      parseChange('dd.count=2'),
    ]);
  });
});
