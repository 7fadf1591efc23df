/** What the user has typed or started in the workbench. It outlasts the closing of a tool. */
import { create } from 'zustand';
import type { Axis, Measurement, Point } from '../../analysis/sweep';
import type { Recipe } from '../../scenario/link';

export interface Sweep {
  readonly recipe: Recipe;
  readonly axes: readonly Axis[];
  readonly points: readonly Point[];
  readonly results: readonly (Measurement | undefined)[];
  /** Only while it runs. */
  readonly cancel?: () => void;
}

interface Drafts {
  readonly pasted: string;
  /** JSON that has yet to be accepted. */
  readonly json?: string;
  readonly axes?: readonly { readonly name: string; readonly text: string }[];
  readonly sweep?: Sweep;
  readonly tradeOff: boolean;
  readonly metric?: string;
  readonly against?: string;
}

export const useDrafts = create<Drafts>(() => ({ pasted: '', tradeOff: false }));
