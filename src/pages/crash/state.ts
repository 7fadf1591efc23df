/** What the crash page knows. The run that it shows is a lab's. */
import type { StoreApi } from 'zustand/vanilla';
import type { Run } from '../../analysis/computed-run';
import type { Mending } from '../../analysis/crash/mend';
import type { ModeRow } from '../../analysis/crash/modes';
import type { Busy } from '../../analysis/crash/verdict';
import type { Note } from '../../scenario/crash/language';
import type { Aftermath, Fault, Judgement, Trial } from './judge';
import type { CrashLink } from './link';

/** What a judge is asked about. */
export type Case = Pick<CrashLink, 'text' | 'mode'>;

export interface CrashState extends Omit<CrashLink, 't'> {
  /** The latest text that was read, with its faults; and the latest that had none, with its verdict. */
  readonly read?: Case & { readonly faults: readonly Fault[] };
  readonly judged?: Case & Judgement;
  readonly kindness?: readonly string[];
  readonly modes: readonly ModeRow[];
  /** The mend that is being searched for or was found, and the text from before it. */
  readonly mending?: { readonly before: string; readonly found?: Mending };
  readonly aftermath?: Aftermath;
  /** What the reader of a trace could not follow. They stay until another program is opened. */
  readonly notes?: readonly Note[];
  /** A link or a file that was refused, or a judge that has failed. */
  readonly notice?: { readonly title: string; readonly text: string };
  /** Counts edits. Each is one step of the browser's history. */
  readonly edits: number;
}

export type CrashStore = StoreApi<CrashState>;

export const sameCase = (a: Case | undefined, b: Case): boolean => a?.text === b.text && a.mode === b.mode;

/** Whether the verdict is on the text and the mode as they now are. */
export const isFresh = (state: CrashState): boolean => sameCase(state.judged, state);

export function busyIn({ busy, judged, worst = 1 }: CrashState): Busy {
  return busy ?? judged?.breaches[worst - 1]?.busy ?? 'off';
}

export const trialIn = (state: CrashState): Trial | undefined => state.judged?.trials[busyIn(state)];

/** Until the first verdict, the lab has only its preset's own program. */
export const isStaged = (run: Run | undefined): boolean => run !== undefined && run.recipe.changes.length > 0;
