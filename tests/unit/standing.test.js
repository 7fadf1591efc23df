import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/analysis/formula';
import { progressOf } from '../../src/analysis/goals';
import { Grader } from '../../src/analysis/grading';
import { standingOf } from '../../src/lab/challenges/standing';
import { CHALLENGES } from '../../src/pages/teachers/challenges';
import { isSealBroken, sealed } from '../../src/scenario/challenge';
import { parseLink, scenarioOf, writeLink } from '../../src/scenario/link';
import { engine, resultsOf } from './lab';

describe('a goal’s figures', () => {
  const wordsFor = (condition) => progressOf(judge(condition, () => undefined));

  test.each([
    ['8191B = 8KiB', '8,191 B; needs 8,192 B'],
    ['8192B = 8KiB', '8 KiB; needs 8 KiB'],
    ['5.001s <= 5s', '5.001 s; needs at most 5 s'],
    ['0.9999s < 1s', '0.9999 s; needs less than 1 s'],
    ['600.004MiB <= 600MiB', '600.004 MiB; needs at most 600 MiB'],
    ['1.8004 <= 1.8', '1.8004; needs at most 1.8'],
    ['0.0001 = 0', '0.0001; needs 0'],
    ['110.04% ~ 100%', '110.04%; needs about 100%'],
  ])('%s reads "%s"', (condition, words) => expect(wordsFor(condition)).toBe(words));

  test('bear out its verdict, however close it is', () => {
    fc.assert(
      fc.property(
        fc.constantFrom('', '%', 's', 'ms', 'KiB', 'MiB', 'MiB/s'),
        fc.constantFrom('<', '<=', '>', '>=', '='),
        fc.integer({ min: 1, max: 5000 }),
        fc.integer({ min: -30, max: 30 }),
        fc.integer({ min: 2, max: 5 }),
        (unit, relation, target, miss, places) => {
          const condition = `${(target + miss / 10 ** places).toFixed(places)}${unit} ${relation} ${target}${unit}`;
          const read = wordsFor(condition)
            .replaceAll(',', '')
            .replace(/; needs [a-z ]*/, ` ${relation} `);
          expect(judge(read, () => undefined).met, read).toBe(judge(condition, () => undefined).met);
        },
      ),
      { numRuns: 2000 },
    );
  });
});

describe('a challenge’s page', () => {
  const UNSEALED =
    '#/lab?v=1&preset=throttle&duration=10s&goal=oldest_at_risk_s<=3s&goal=peak_dirty_bytes<0.5 * start:peak_dirty_bytes&open=vm.dirty_ratio,event_budget';
  const challenge = sealed(parseLink(UNSEALED).challenge);
  const SET = writeLink({ ...challenge.start, challenge });
  const GOOD = `${SET}&my:vm.dirty_ratio=2`;
  const grader = new Grader(engine, parseLink(SET).challenge);

  function wordsFor(address) {
    const link = parseLink(address);
    const own = resultsOf(scenarioOf(link));
    return standingOf(link.challenge, resultsOf(scenarioOf(link.challenge.start)), own, !own.stopped).words;
  }

  test.each([
    ['as it was set', SET, 'fail', '0 of 2 goals met.'],
    ['solved', GOOD, 'pass', 'All goals are met.'],
    ['solved in the address bar', `${SET}&vm.dirty_ratio=2`, 'pass', 'All goals are met.'],
    ['with a shorter run added', `${GOOD}&duration=2s`, 'locked', 'duration may not be changed'],
    ['with a cut added', `${GOOD}&power_cut=1s`, 'locked', 'power_cut may not be changed'],
    ['with its start edited', GOOD.replace('10s', '2s'), 'locked', 'has been edited'],
    ['with a setting opened', `${GOOD}&open=duration&my:duration=2s`, 'locked', 'has been edited'],
    ['with its goals eased', SET.replace('3s', '30s').replace('0.5', '2'), 'fail', 'has been edited'],
    ['stopped early', `${GOOD}&my:event_budget=1000`, 'fail', 'stopped before its end'],
  ])(
    'agrees with grade on a link %s, and on the link that it gives to hand in',
    (_, address, mark, words) => {
      for (const link of [address, writeLink(parseLink(address))]) {
        expect(grader.mark(link).result).toBe(mark);
        expect(wordsFor(link)).toContain(words);
      }
    },
  );

  test('judges a link without a seal, and promises nothing once a setting follows its goals', () => {
    expect(wordsFor(`${UNSEALED}&my:vm.dirty_ratio=2`)).toBe('All goals are met.');
    expect(wordsFor(`${UNSEALED}&my:vm.dirty_ratio=2&duration=2s`)).toBe(
      'This passes only if the link that you were given also sets duration.',
    );
  });

  test('refuses a goal that grade refuses', () => {
    expect(() => wordsFor(UNSEALED.replace('oldest_', 'eldest_'))).toThrow(/no metric or setting/);
  });

  test('seals stay as links have them', () => {
    expect(challenge.seal).toBe('1-jrg8yw');
    for (const shipped of CHALLENGES) {
      const opened = parseLink(writeLink({ ...shipped.start, challenge: shipped })).challenge;
      expect([typeof opened.seal, isSealBroken(opened)]).toEqual(['string', false]);
    }
  });
});
