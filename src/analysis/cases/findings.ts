/** What a case's runs come to: each figure with its mark, and each headline with its range. */
import type { Change, Recipe } from '../../scenario/changes';
import { scenarioOf } from '../../scenario/link';
import { requireSlot, valueIn } from '../../scenario/names';
import { writeValue } from '../../scenario/values';
import type { Metrics } from '../metrics';
import {
  isRatio,
  withRatios,
  type Case,
  type CaseRow,
  type CaseTable,
  type Figure,
  type Headline,
} from './case';
import { markOf, type Mark } from './marks';

/** Each constant moves by this much, up and down, while the others stay. */
export const NUDGE_PERCENT = 5;

/** A run's metrics, if it has been made. */
export type Measured = (recipe: Recipe) => Metrics | undefined;

export const keyOf = ({ base, changes }: Recipe): string => JSON.stringify([base, changes]);

export interface Finding {
  readonly simulated?: number;
  readonly mark?: Mark;
  readonly fitted: boolean;
  readonly note?: string;
}

/** Where a figure stands. */
export interface Cell {
  readonly table: CaseTable;
  readonly row: CaseRow;
  readonly figure: Figure;
}

/** A figure's value after one constant has been moved, and the run that gives it. */
export interface Extreme {
  readonly value: number;
  readonly nudge?: Change;
  readonly recipe: Recipe;
}

export const cellsOf = ({ tables }: Case): Cell[] =>
  tables.flatMap((table) =>
    table.rows.flatMap((row) => row.figures.map((figure) => ({ table, row, figure }))),
  );

export function cellOf(item: Case, { preset, row: label, metric }: Headline): Cell {
  const cell = cellsOf(item).find(
    ({ table, row, figure }) => table.preset === preset && row.label === label && figure.metric === metric,
  );
  if (!cell) throw new Error(`No table of ${preset} has ${metric} for ${label}.`);
  return cell;
}

/** A figure's own run, and for a ratio that of the table's first row. */
function recipesFor({ table, row, figure }: Cell, nudge?: Change): Recipe[] {
  return [row, ...(isRatio(figure.metric) ? table.rows.slice(0, 1) : [])].map(({ changes }) => ({
    base: table.preset,
    changes: nudge ? [...changes, nudge] : changes,
  }));
}

/** Null until its runs have been made, and undefined if they do not have it. */
function valueOf(cell: Cell, measured: Measured, nudge?: Change): number | undefined | null {
  const runs = recipesFor(cell, nudge).map(measured);
  return runs.includes(undefined)
    ? null
    : withRatios(cell.row, runs[0] ?? {}, runs[1] ?? {})[cell.figure.metric];
}

export function findingOf(cell: Cell, measured: Measured): Finding | undefined {
  const { figure } = cell;
  const simulated = valueOf(cell, measured);
  if (simulated === null) return undefined;
  const mark = markOf(figure, simulated);
  const note = figure.note ?? (mark === 'miss' ? figure.ifMissed : undefined);
  return { simulated, mark, fitted: figure.standing === 'fitted', note };
}

const NUDGES = new WeakMap<Headline, Change[]>();

function nudgesOf(headline: Headline, { table, row }: Cell): Change[] {
  const known = NUDGES.get(headline);
  if (known) return known;
  const scenario = scenarioOf({ base: table.preset, changes: row.changes });
  const nudges = headline.constants.flatMap((constant) => {
    const [name, step] = typeof constant === 'string' ? [constant] : constant;
    const slot = requireSlot(scenario, name);
    const value = Number(valueIn(slot));
    return [-1, 1].map((sign) => {
      const moved = value + sign * (step ?? (value * NUDGE_PERCENT) / 100);
      const whole = slot.setting.unit === 'seconds' ? Number(moved.toFixed(9)) : Math.round(moved);
      return { name, value: writeValue(slot.setting, whole) };
    });
  });
  NUDGES.set(headline, nudges);
  return nudges;
}

/** Its least and its greatest value, once all the runs have been made. */
export function rangeOf(item: Case, headline: Headline, measured: Measured): [Extreme, Extreme] | undefined {
  const cell = cellOf(item, headline);
  const tries = [undefined, ...nudgesOf(headline, cell)].map((nudge) => ({
    nudge,
    value: valueOf(cell, measured, nudge),
    recipe: recipesFor(cell, nudge)[0],
  }));
  if (tries.some(({ value }) => value === null)) return undefined;
  const known = tries.filter((one): one is typeof one & Extreme => typeof one.value === 'number');
  const [least, most] = [1, -1].map((sign) => known.toSorted((a, b) => sign * (a.value - b.value))[0]);
  return least && most && [least, most];
}

/** Every run that a case needs, once each, with those of its tables first. */
export function runsOf(item: Case): Recipe[] {
  const nudged = item.headlines.flatMap((headline) => {
    const cell = cellOf(item, headline);
    return nudgesOf(headline, cell).flatMap((nudge) => recipesFor(cell, nudge));
  });
  const all = [...cellsOf(item).flatMap((cell) => recipesFor(cell)), ...nudged];
  return [...new Map(all.map((recipe) => [keyOf(recipe), recipe])).values()];
}
