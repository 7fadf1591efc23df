/** What the user has typed or started in the workbench. It outlasts the closing of a tool. */
import { useMemo } from 'react';
import { create } from 'zustand';
import { sameRuns, type Axis, type Measurement, type Point } from '../../analysis/sweep';
import type { Recipe } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';
import { useLabState } from '../hooks';

export interface Sweep {
  readonly recipe: Recipe;
  /** The task that moved the most in the lab's own run. */
  readonly busiest?: string;
  readonly axes: readonly Axis[];
  readonly points: readonly Point[];
  readonly results: readonly (Measurement | undefined)[];
  /** Only while it runs. */
  readonly cancel?: () => void;
}

interface Drafts {
  readonly pasted: string;
  /** What was pasted before a file took its place. */
  readonly replaced?: string;
  /** JSON as it was typed. It is shown only while the lab's scenario is still `over`. */
  readonly json?: { readonly text: string; readonly over: Scenario };
  /** JSON that was never accepted, and that another edit has overtaken. */
  readonly unfinished?: string;
  readonly axes?: readonly { readonly name: string; readonly text: string }[];
  readonly sweep?: Sweep;
  readonly tradeOff: boolean;
  readonly metric?: string;
  readonly against?: string;
}

export const useDrafts = create<Drafts>(() => ({ pasted: '', tradeOff: false }));

/** Whether the last sweep is one of the scenario that the lab shows. */
export function useSweepIsCurrent(): boolean {
  const recipe = useLabState((state) => state.recipe);
  const { recipe: swept, points } = useDrafts((state) => state.sweep) ?? {};
  return useMemo(
    () => swept !== undefined && points !== undefined && sameRuns(swept, recipe, points),
    [swept, points, recipe],
  );
}
