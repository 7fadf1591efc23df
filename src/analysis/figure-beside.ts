/** A simulated figure beside a real one. */
import type { Standing } from './cases/case';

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
}
