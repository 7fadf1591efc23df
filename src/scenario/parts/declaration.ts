/**
 * The shape in which a part declares what it adds to the machine. What several parts share, and
 * what belongs to none, is declared in the same shape. docs/development.md says how to add one.
 */
import type { DeclaredSetting } from '../settings/types';
import type { Setup, Values } from '../setup';
import type { Feature } from './features';
import type { Layouts } from './layout';
import type { Measures } from './measures';

/** Names, with what each means. */
export type Meanings = Readonly<Record<string, string>>;

/** The engine's thresholds at the playhead, and the device being followed. */
export interface Facts {
  readonly limit: number;
  readonly freerun: number;
  readonly background: number;
  readonly device: string;
  /** Some writers may be paused below the free-run mark. */
  readonly strict: boolean;
}

/** A slider, and the machine around it. */
export interface Slider {
  readonly value: number;
  /** The values beside it: those of its device or task, if it belongs to one. */
  readonly owner: Values;
  readonly setup: Setup;
  readonly facts?: Facts;
  /** How fast the device of this name can take new data in the long run. */
  readonly lastingRate: (device: unknown) => number;
}

/** What a value comes to, in a line: worked out, or given for each choice. Without one, the help is shown. */
export type Consequence = ((slider: Slider) => string | undefined) | Meanings;

/** One of a kernel's own tracepoints. C fills in a struct with these fields. */
export interface Tracepoint {
  readonly meaning: string;
  /** In the kernel's order. */
  readonly fields: Meanings;
  /** Its line begins with the device. */
  readonly ofDevice?: true;
  /** Its fields are printed without their names. */
  readonly bare?: true;
  readonly silentIf?: (setup: Setup) => boolean;
}

export interface Declaration {
  /** For a part that a setting chooses, this is the choice. */
  readonly name: string;
  /** It has all that these declare, too. Where both say something, its own word counts. */
  readonly shares?: readonly Declaration[];
  /** Its settings exist only under kernels that are, or share, this. */
  readonly needs?: Declaration;
  /** Its sentence in the help of the setting that chooses it. */
  readonly help?: string;
  readonly features?: readonly Feature[];

  /** By the names of the reference page: `seed`, `machine.cpus`, `vm.dirty_ratio`, `DEVICE.rate`, `TASK.size`. */
  readonly settings?: Readonly<Record<string, DeclaredSetting>>;
  /** By the same names. A part may speak for a setting that is not its own. */
  readonly consequences?: Readonly<Record<string, Consequence>>;
  /** Throws an InputError if settings contradict each other. */
  readonly check?: (setup: Setup) => void;
  /** The same, but also after each timed change. `when` is empty, or like " at 5 s". */
  readonly checkLive?: (setup: Setup, when: string) => void;

  /** Why a thread waits, or why data is written: members of the enumeration `rule`. */
  readonly causes?: Meanings;
  /** Kinds of record in the trace: members of `trace_kind`. */
  readonly events?: Meanings;
  /** Its own enumerations, and its members of shared ones such as `role`, `function`, `mark` and `counter`. */
  readonly enums?: Readonly<Record<string, Meanings>>;
  /** Those of its `lock_class` members that are waited for on the CPU. */
  readonly spinlocks?: readonly string[];
  /** Its rows of the View: the machine at one instant. "Recent" is about the last second. */
  readonly view?: Layouts;
  /** Its rows of the report: totals since the start. */
  readonly report?: Layouts;
  readonly metrics?: readonly Measures[];

  readonly tracepoints?: Readonly<Record<string, Tracepoint>>;
  /** The fields that this version's tracepoints lack, and whether one that names a device names a cgroup too. */
  readonly traceFormat?: { readonly lacks: readonly string[]; readonly namesCgroup?: boolean };
  /** The panels that it adds to the lab. */
  readonly panels?: readonly ('controller' | 'trace')[];
  /** The mark that the chart of the level reaches up to, unless it is more than `headroom` times the peak. */
  readonly ceiling?: { readonly mark: string; readonly headroom: number };
  /** How fast a device with these settings takes new data in the long run, if not at its `rate`. */
  readonly lastingRate?: (device: Values, rate: number) => number;
}

export interface FileSystem extends Declaration {
  /** Whether these settings of `fs` ask for it. */
  readonly mounted: (fs: Values) => boolean;
}
