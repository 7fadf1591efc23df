/** A simulated figure beside a real one. */
import type { Standing } from './cases/case';
import { round } from './writer-log';
import type { Mark } from './cases/marks';

export interface Comparison {
  readonly case: string;
  readonly figure: string;
  /** Null if it never happened. */
  readonly recorded: number | null;
  readonly simulated: number | null;
  /** In `unit`. Null if it happened in only one of the two. */
  readonly error: number | null;
  readonly unit: '%' | 'ms' | '% of limit' | '';
  /** In words. Null for a figure that is shown but not required to agree. */
  readonly allowed: string | null;
  readonly ok: boolean;
  /** For a published figure. One that is `not reproduced` is a listed miss, which `note` explains. */
  readonly standing?: Standing;
  readonly note?: string;
  /** The rest is for the figures of the posts' cases. One that the post does not have has no mark. */
  readonly investigation?: string;
  readonly mark?: Mark;
  readonly fitted?: boolean;
  /** The post's range, if it gives one. */
  readonly recorded_range?: readonly number[];
  /** A headline's least and greatest value when the assumed constants are moved a little. */
  readonly range?: readonly number[];
}

/** A recorded figure and its prediction, or no row if it happened in neither. */
export function beside(
  name: string,
  figure: string,
  recorded: number | null,
  simulated: number | null,
  unit: Comparison['unit'],
  tolerance: number | null,
): Comparison[] {
  if (recorded === null && simulated === null) return [];
  const difference = recorded === null || simulated === null ? null : simulated - recorded;
  const error = difference && unit === '%' ? (recorded ? (100 * difference) / recorded : null) : difference;
  return [
    {
      case: name,
      figure,
      recorded,
      simulated,
      error: error && round(error, 2),
      unit,
      allowed: tolerance === null ? null : `±${tolerance}${unit === 'ms' ? ' ms' : unit}`,
      ok: tolerance === null || (error !== null && Math.abs(error) <= tolerance + 1e-9),
    },
  ];
}
