/** What a part says and shows for itself. Each is asked about every scene, and is silent if the scene has nothing of it. */
import type { Run } from '../../analysis/computed-run';
import type { Member } from '../../engine/abi';
import type { Part as Settings } from '../../scenario/scenario';
import type { Actor, Cause, Spell } from '../actor';
import type { Glyph } from '../draw/glyphs';
import type { DeviceScene, Scene, TaskScene } from '../scene';
import type { CacheFigure, DeviceFigure } from '../stage/figure';
import type { SoloOf } from '../stage/solo';
import type { Reason } from '../words/reason';
import type { Sentence } from '../words/sentence';

/** One occurrence of a cause. It has no scene, since a page's journey tells of causes that are long past. */
export interface Occasion {
  readonly run: Run;
  readonly value: number;
  readonly limit: number;
  /** The thread that waits or sends, the one that it waits for, and the device. */
  readonly who: Sentence;
  readonly other: Sentence;
  readonly device: Sentence;
  /** The cgroup of `who`. */
  readonly group: Sentence;
  readonly call: Member<'call'>;
}

export interface Telling {
  /** It follows "because", and has no figures and no threshold's name. */
  readonly because: Sentence;
  /** The same for a link of the chain, if a figure helps there. */
  readonly line?: Sentence;
  readonly note?: string;
  /** If it matters more than the links after it, or than the work that led to it: what the caption says. */
  readonly gist?: Sentence;
  /** In place of the cause's usual ones. */
  readonly settings?: readonly string[];
}

/** Where a chain goes on: some links, then a thread if that is held up in its turn, and else the device. */
export interface Onward {
  readonly links?: readonly Reason[];
  readonly thread?: number;
  readonly op?: Member<'op'>;
  /** It waits for a request of its own, which others may be ahead of. */
  readonly own?: boolean;
  /** Why the awaited request was sent, if that is part of the answer. */
  readonly sent?: Cause;
}

export interface CauseWords {
  readonly glyph: Glyph;
  /** A few words, to follow the name of a thread that waits for this cause or works for it. */
  readonly brief: string;
  /** The threshold that its note names. */
  readonly mark?: Member<'mark'>;
  /** The settings that govern it: see `settingAmong`. */
  readonly settings: readonly string[];
  readonly tell: (occasion: Occasion) => Telling;
  readonly onward: (scene: Scene, spell: Spell, device: DeviceScene | undefined) => Onward;
}

export const nowhere = (): Onward => ({});
export const toWrites = (): Onward => ({ op: 'write' });
export const toOwnWrite = (): Onward => ({ op: 'write', own: true });

/** The holder of a lock changes too fast to be followed unless the wait can be seen. */
export const toHolder = (_: Scene, { live }: Spell): Onward => ({ thread: live?.next });

export type Staying = Reason & { readonly gist: Sentence };

/** Why data stays in memory. `gist` follows "because". */
export const staying = (gist: Sentence, note: string | undefined, setting: string): Staying => ({
  glyph: 'dirty',
  text: ['because ', ...gist],
  note,
  gist,
  setting,
});

/** Something that is more worth the caption than what the followed task is doing. */
export interface News {
  readonly caption: Sentence;
  /** Whom the chain should be about, if not that task. */
  readonly about?: Actor;
}

export interface Volatile {
  readonly place: Sentence;
  readonly reason: Reason;
}

/** A device, when its figure is chosen. `has` says whether rows of the View are about it. A `minor` one has little room. */
export interface Casting {
  readonly run: Run;
  readonly settings: Settings;
  readonly has: (rows: readonly { readonly device: number }[]) => boolean;
  readonly minor: boolean;
}

export interface Figures {
  /** A part's shapes: for the kernel's cache, for a device, or for what stands in front of one. */
  readonly cacheFigure?: (run: Run) => CacheFigure | undefined;
  readonly deviceFigure?: (device: Casting) => DeviceFigure | undefined;
  readonly inFront?: (device: Casting, inner: DeviceFigure) => DeviceFigure | undefined;
  /** A picture of the whole machine, in place of all those. On a closer look at the run it may still decline. */
  readonly solo?: SoloOf;
}

export interface Part {
  readonly causes?: Partial<Record<Member<'rule'>, CauseWords>>;
  /** The cause `lock_held`, for each of its locks. */
  readonly locks?: Partial<Record<Member<'lock_class'>, CauseWords & { readonly name: string }>>;
  readonly news?: (scene: Scene, task: TaskScene | undefined) => News | undefined;
  /** Why unsaved data stays in memory beside an idle device. */
  readonly lingering?: (scene: Scene, device: DeviceScene) => Staying | undefined;
  /** The same if a gate keeps much of it from the device, however busy that is. */
  readonly heldBack?: (scene: Scene, device: DeviceScene) => Staying | undefined;
  /** Where a device keeps what it has taken and not made safe, if that is not a cache of its own, and why. */
  readonly volatile?: (scene: Scene, device: DeviceScene) => Volatile | undefined;
  /** If what a thread waits for is being kept from the device's queue: by what. It ends the chain. */
  readonly gate?: (scene: Scene, spell: Spell, device: DeviceScene) => Reason | undefined;
  /** Why a device does not get on faster. The last link has a setting. */
  readonly slowness?: (scene: Scene, device: DeviceScene, op: Member<'op'>) => readonly Reason[] | undefined;
  /** The note under a device, or under one of its daemons. */
  readonly deviceNote?: (scene: Scene, device: DeviceScene) => string | undefined;
  readonly daemonNote?: (scene: Scene, daemon: Actor) => string | undefined;
}
