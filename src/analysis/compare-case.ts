/** A post's figures beside ours, as `validate` prints them. */
import type { Engine } from '../engine/engine';
import { scenarioOf } from '../scenario/link';
import { holds, type Case } from './cases/case';
import { cellOf, cellsOf, findingOf, keyOf, rangeOf, runsOf, type Measured } from './cases/findings';
import type { Comparison } from './figure-beside';
import { runScenario } from './run';
import { round } from './writer-log';

export function compareCase(engine: Engine, item: Case): Comparison[] {
  const runs = new Map(
    runsOf(item).map((recipe) => [keyOf(recipe), runScenario(engine, scenarioOf(recipe)).metrics]),
  );
  const measured: Measured = (recipe) => runs.get(keyOf(recipe));
  const ranges = new Map(
    item.headlines.map((headline) => [cellOf(item, headline).figure, rangeOf(item, headline, measured)]),
  );
  return cellsOf(item).map((cell): Comparison => {
    const { table, row, figure } = cell;
    const { metric, published, span, bounds, standing } = figure;
    const { simulated, mark, fitted, note } = findingOf(cell, measured) ?? {};
    const difference = published === null || simulated === undefined ? null : simulated - published;
    return {
      case: table.preset,
      figure: `${row.label}: ${metric}`,
      recorded: published && round(published, 6),
      simulated: simulated === undefined ? null : round(simulated, 3),
      error: difference && round(published ? (100 * difference) / published : difference, 2),
      unit: published ? '%' : '',
      allowed: bounds?.allowed ?? null,
      ok: holds(figure, simulated),
      standing,
      note,
      investigation: item.name,
      mark,
      fitted,
      recorded_range: span,
      range: ranges.get(figure)?.map(({ value }) => round(value, 3)),
    };
  });
}
