/** A part may take the whole stage, where the usual bands do not suit what it has to show. */
import type { Clock, Cue } from '../../analysis/clock';
import type { Pacing, Run } from '../../analysis/computed-run';
import type { Witness } from '../../analysis/crash/states';
import type { Engine } from '../../engine/engine';
import type { Size } from '../draw/pen';
import type { Selection } from '../frame';
import type { Scene } from '../scene';
import type { Spot } from '../spots';
import type { Sentence } from '../words/sentence';
import type { Sheet } from './sheet';

/** Memory is wiped, the journal is replayed, and the files are read. */
export const RECOVERY_STEPS = 3;

/** A power cut that is only pictured, so the run need not be computed again. */
export interface Outage {
  /** What the drive had stored. */
  readonly witness: Witness;
  /** The files that are then not as they should be. */
  readonly faulty: readonly string[];
}

/** What the user is pointing out. */
export interface Emphasis {
  readonly touched?: string;
  readonly inspected?: Selection;
  readonly spot?: Spot;
  /** Nothing is to be said at all. */
  readonly wordless?: boolean;
  readonly outage?: Outage;
  /** After a cut, how many steps of recovery have been taken: by default all. A fraction is a step under way. */
  readonly recovery?: number;
}

/** A run, planned for a stage of some size. Any frame of it is a function of the moment and the pace alone. */
export interface Show {
  /** On a lower stage its labels would collide. */
  readonly leastHeight: number;
  /** The same without what it can best spare. */
  readonly barestHeight: number;
  /** With `picking`, the sheet also has what can be picked. By default it has only if something is inspected. */
  frame(scene: Scene, clock: Clock, emphasis: Emphasis, picking?: boolean): Sheet;
}

/** Asks whether a part takes the whole stage. `engine` lends one to replay the run on, since the page has none. */
export type SoloOf = (run: Run, engine: () => Promise<Engine>) => Promise<Solo | undefined> | undefined;

export interface Solo extends Pacing {
  /** What a steady pace must hold back for. */
  readonly cues: readonly Cue[];
  /** `zoom` is the page's pixels for each of the picture's. */
  plan(size: Size, zoom: number): Show;
  /** Undefined where the usual words will do. */
  caption(scene: Scene, emphasis: Emphasis): Sentence | undefined;
  /** The picture in words, for a screen reader. */
  describe(scene: Scene): string;
}
