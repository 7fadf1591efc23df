import { expect, test } from 'vitest';
import { evaluate } from '../../src/analysis/formula';
import { HOME, HOME_LINK } from '../../src/pages/home/scene';
import { resultsOf, scenario } from '../unit/lab';

const homeWith = (...sets) => resultsOf(scenario(HOME_LINK.base, ...sets));

test('pages pile up, and then reach the stick, within 10 s of viewing', () => {
  const results = homeWith();
  const pages = (name, viewed) => evaluate(`${name}@${viewed * HOME.speed}s / 4KiB`, () => results).value;
  expect(pages('level_bytes', 5)).toBeGreaterThan(15);
  expect(pages('stick.written_bytes', 5)).toBe(0);
  expect(pages('stick.written_bytes', 10)).toBeGreaterThan(pages('level_bytes', 5));
});

test('the slider decides how long pages wait, and how many', () => {
  const expiries = [0, 3, 6, 12, 30, 60];
  const runs = expiries.map((seconds) => homeWith(`${HOME.slider}=${seconds}s`).metrics);
  runs.forEach(({ oldest_at_risk_s, peak_dirty_bytes }, index) => {
    expect(oldest_at_risk_s).toBeGreaterThanOrEqual(expiries[index]);
    expect(oldest_at_risk_s).toBeLessThan(expiries[index] + 2);
    expect(peak_dirty_bytes).toBeGreaterThan(runs[index - 1]?.peak_dirty_bytes ?? 0);
  });
});
