import { expect, test } from 'vitest';
import { evaluate } from '../../src/analysis/formula';
import { requireSlot } from '../../src/scenario/names';
import { SETTINGS } from '../../src/scenario/settings';
import { resultsOf, scenario } from '../unit/lab';
import { CHANGES, DOWN, EFFECTS, MACHINES, SAME, UP } from './setting-effects';

/** A direction needs a change of more than this share, and a ratio must be right to within it. */
const MARGIN = 0.1;

function scenarioWith(setup, name, value) {
  const [base, ...sets] = setup.split(' ');
  return scenario(MACHINES[base] ?? base, ...sets, `${name}=${value}`);
}

test('every setting has a row', () => {
  const tried = EFFECTS.map(
    ([setup, name, from]) => requireSlot(scenarioWith(setup, name, from), name.split('@')[0]).setting,
  );
  const untried = SETTINGS.filter((setting) => !tried.includes(setting));
  expect(untried.map(({ scope, key }) => `${scope}: ${key}`)).toEqual([]);
});

test.each(EFFECTS)('on %s, %s from %s to %s takes %s %s', (setup, name, from, to, figure, effect) => {
  const [before, after] = [from, to].map((value) => {
    const run = resultsOf(scenarioWith(setup, name, value));
    return evaluate(figure, () => run).value;
  });
  const [ratio, figures] = [after / before, `${before}, then ${after}`];
  if (effect === UP) expect(ratio, figures).toBeGreaterThan(1 + MARGIN);
  else if (effect === DOWN) expect(ratio, figures).toBeLessThan(1 - MARGIN);
  else if (effect === CHANGES) expect(Math.abs(ratio - 1), figures).toBeGreaterThan(0);
  else if (effect === SAME) expect(ratio, figures).toBe(1);
  else expect(Math.abs(ratio - effect), figures).toBeLessThanOrEqual(MARGIN * effect);
});
