import { isRatio, withRatios } from '../../src/analysis/cases/case';
import { resultsOf as resultsWith } from '../../src/analysis/grading';
import { runScenario } from '../../src/analysis/run';
import { Engine } from '../../src/engine/engine';
import { parseChange } from '../../src/scenario/changes';
import { scenarioOf } from '../../src/scenario/link';

export const MiB = 2 ** 20;
export const engine = await Engine.create();

/** A preset's name or a scenario, with NAME=VALUE changes. */
export const scenario = (base, ...sets) => scenarioOf({ base, changes: sets.map(parseChange) });
export const run = (base, ...sets) => runScenario(engine, scenario(base, ...sets));
export const metrics = (base, ...sets) => run(base, ...sets).metrics;

/** The figures of a row of a case, whose table starts with the row `first`. */
export function caseMetrics(preset, row, first, ...sets) {
  const of = ({ changes }) =>
    metrics(preset, ...changes.map(({ name, value }) => `${name}=${value}`), ...sets);
  return withRatios(row, of(row), row.figures.some(({ metric }) => isRatio(metric)) ? of(first) : {});
}

export const resultsOf = (scenario, crashing) => resultsWith(engine, scenario, crashing);
