import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/analysis/formula';
import { runScenario } from '../../src/analysis/run';
import { Engine } from '../../src/engine/engine';
import { recipeFor, savesAfter, withSave } from '../../src/pages/home/scene';
import { scenarioOf } from '../../src/scenario/link';
import { engine, resultsOf } from '../unit/lab';

const resultsWith = (saves) => resultsOf(scenarioOf(recipeFor(saves)));
const pagesAt = (results, name, seconds) => evaluate(`${name}@${seconds}s / 4KiB`, () => results).value;

test('only age decides: the first save waits its 30 s, and two saves leave as one request', () => {
  const results = resultsWith(savesAfter([]));
  expect(pagesAt(results, 'level_bytes', 33)).toBe(6);
  expect(pagesAt(results, 'SSD.written_bytes', 40)).toBe(6);
  expect(results.metrics.device_writes).toBe(3);
  expect(results.metrics.oldest_at_risk_s).toBeGreaterThan(30);
});

test.each([0.5, 10, 34.8, 61])('a save at %d s is a write of the run, and all is safe by its end', (atS) => {
  const saves = withSave(savesAfter([]), atS);
  const results = resultsWith(saves);
  expect(pagesAt(results, 'bytes_written', atS + 0.2) - pagesAt(results, 'bytes_written', atS - 0.2)).toBe(3);
  expect(results.metrics.device_bytes_written).toBe(results.metrics.bytes_written);
});

test.each([[[]], [[{ name: 'power_cut', value: '20s' }]]])(
  'the small engine of the home page runs its machine exactly as the whole engine does: %j',
  async (more) => {
    const small = await Engine.create(WebAssembly.compile(readFileSync('src/engine/small.wasm')));
    const { base, changes } = recipeFor(withSave(savesAfter([]), 10));
    const scenario = scenarioOf({ base, changes: [...changes, ...more] });
    const [ours, theirs] = [small, engine].map((each) => {
      const { metrics } = runScenario(each, scenario);
      return { metrics, hash: each.traceHash, view: each.view(), report: each.report() };
    });
    expect(ours).toEqual(theirs);
    expect(ours.metrics.bytes_written).toBeGreaterThan(0);
  },
);
