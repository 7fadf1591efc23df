/**
 * What the stage asks of the figures that it is assembled from.
 *
 * Data goes from the writers, into a kernel's cache, through a queue, and down across the durability line to a device.
 * A figure says what room it needs, and is planned once for the box that it gets. For each frame it draws its fixed
 * parts and says where its squares stand; the stage then draws every square, on its way from station to station.
 * A figure keeps nothing from one frame to the next, and its stations move smoothly or not at all.
 */
import type { Run } from '../../analysis/computed-run';
import type { Member } from '../../engine/abi';
import type { Stream } from '../../engine/flow';
import type { Actor } from '../actor';
import type { Glyph } from '../draw/glyphs';
import type { Box, Point } from '../draw/pen';
import type { DeviceScene, Scene } from '../scene';
import type { Sentence } from '../words/sentence';
import type { Pose } from './motion';
import type { Look } from './shapes';
import type { Sheet } from './sheet';
import type { SoloOf } from './solo';
import type { Square, Timetable } from './timetable';
import type { Holding, Trip } from './trips';

/** What is known before there are squares. */
export interface Brief {
  /** If the power is cut, this is the run as it would have gone on, so that a cut freezes the picture as it is. */
  readonly run: Run;
  readonly streams: readonly Stream[];
  /** The task that is followed. */
  readonly focus: number;
  /** The stage is as narrow as a phone, so things stand one above another. */
  readonly narrow: boolean;
  /** The thresholds that may be shown. If undefined, all. */
  readonly revealed?: readonly Member<'mark'>[];
  /** A level that the cache should have room for, so that two runs can be seen on one scale. */
  readonly scaleBytes?: number;
  /** How many squares can be followed in the whole run, if a pace has been set that allows only so many. */
  readonly squaresMost?: number;
}

export interface Production extends Brief, Timetable {
  /** The size of a title. Notes are three smaller. */
  readonly type: number;
}

export interface Moment {
  readonly sheet: Sheet;
  readonly scene: Scene;
  /** The time of watching, in seconds, and that of any simulated time. */
  readonly now: number;
  readonly secondsAt: (ns: number) => number;
  /** The squares that are on the stage or about to be, in the order in which they were written. */
  readonly trips: readonly Trip[];
  /** From 0 to 1, how far bands have taken the place of squares that would outrun the frames. */
  readonly blur: number;
  /** The words for a thread and for a device. */
  readonly threadLabel: (actor: Actor) => {
    readonly title: string;
    readonly brief: string;
    readonly note: string;
  };
  readonly deviceLabel: (device: DeviceScene) => { readonly title: string; readonly note: string };
  /** The setting under the user's hand. What it governs is drawn stronger. */
  readonly touched: string;
}

/** Heights, in pixels. What is left over is shared out by weight, up to `most`. */
export interface Need {
  readonly least: number;
  readonly weight?: number;
  readonly most?: number;
  /** A cache can make do with this, which is under `least`, while a device has the action. */
  readonly folded?: number;
}

/** A device's queue, and the room before its mouth that a flusher would stand in. */
export interface Berth {
  /** Squares are carried at this height. */
  readonly railY: number;
  readonly tube: Box;
  readonly before: Box;
}

interface Overlaid {
  /** Draws what goes over the squares. It is told where each of them is, and each device's queue. */
  readonly over?: (poseOf: (square: Square) => Pose | undefined, berthOf: (device: number) => Berth) => void;
}

export interface WriterStations extends Overlaid {
  /** Where a square waits until it `enters`. Undefined while it is out of sight. */
  readonly waiting: (trip: Trip) => Pose | undefined;
  /** Where it is at that moment. */
  readonly outlet: (square: Square) => Pose;
}

/** Squares come in from above this height. The followed writer's pipe ends at `x`. */
export interface Inlet extends Point {
  /** Where they fall through the heading, if their writers stand above it. */
  readonly gapX?: number;
}

export interface CacheStations extends Overlaid {
  /** The side of a square, in the cache and on its way. */
  readonly size: number;
  readonly inlet: Inlet;
  /** The point of the cache's wall that the level has reached, if the level sets the pauses. */
  readonly level?: Point;
  /** The top of a stream's pile, if there is more than one pile. */
  readonly pileOf?: (stream: Stream) => Point;
  /** A square's place until it leaves. Its pale copy stays there for as long as the cache counts it. */
  readonly rest: (square: Square) => Pose;
  /** The figure draws those copies itself, or has none. */
  readonly ownCopies?: boolean;
  /** What a square that rests there shows besides its state. */
  readonly look?: (trip: Trip) => Partial<Look>;
}

export interface DeviceStations extends Overlaid {
  /** A square's place in the device's own cache, if it is `volatile`. */
  readonly held?: (trip: Trip) => Pose;
  /** What it is drawn as there, if not as being written. */
  readonly heldAs?: (square: Square) => Glyph;
  /** Its place on the medium. From the instant at which it lands, it is the figure's to draw. */
  readonly medium: (square: Square) => Pose;
  /** Points that it bends toward on its way there. */
  readonly via?: (square: Square) => readonly Point[];
}

export interface WritersFigure {
  /** The width beside the cache; on a narrow stage, the height above it. */
  room(production: Production, width: number): number;
  plan(production: Production, box: Box): (moment: Moment, box: Box, cache: CacheStations) => WriterStations;
}

export interface CacheFigure {
  /** It is a buffer cache: each block of metadata has a square of its own, and larger squares make bars too. */
  readonly buffers?: boolean;
  /** How much a square should stand for. It is rounded up to what the streams allow. */
  unit(brief: Brief): number;
  need(production: Production): Need;
  /** The squares a second above which bands take over, if it cannot show as many as a tank of small ones. */
  readonly busiest?: (brief: Brief) => number | undefined;
  /** In place of the usual circles and pipes. */
  readonly writers?: WritersFigure;
  /** The box that it is drawn in may be lower than the one that it was planned for, while a device has the action. */
  plan(production: Production, box: Box): (moment: Moment, box: Box) => CacheStations;
}

/** A device's column, above the durability line and below it. */
export interface Ground {
  readonly above: Box;
  readonly below: Box;
}

export interface DeviceFigure {
  /** `main` says that it has the followed task's data, and so the larger share of the width. */
  need(production: Production, device: number, main: boolean): Holding & { above: number; below: Need };
  /** From 0 to 1 and smooth in time: how much of the cache's spare room it takes, since the action is here. */
  action?(production: Production, device: number, moment: Pick<Moment, 'now' | 'secondsAt'>): number;
  plan(
    production: Production,
    device: number,
    ground: Ground,
  ): (moment: Moment, device: DeviceScene, ground: Ground) => DeviceStations;
}

/** All the figures and words that a worker's pictures are made from. */
export interface Cast {
  /** The size that they are drawn for. A larger stage gets a larger picture, and not more in it. */
  readonly usualSize: { readonly width: number; readonly height: number };
  /** None of its figures shows code, so it needs no font for that. */
  readonly codeless?: boolean;
  /** Unless the cache's figure has its own. */
  readonly writers: WritersFigure;
  /** The picture of a part that takes the whole stage for this run, if one does. */
  readonly soloOf?: SoloOf;
  readonly cacheFigureOf: (run: Run) => CacheFigure;
  readonly deviceFigureOf: (run: Run, device: number, minor: boolean) => DeviceFigure;
  readonly threadLabel: (scene: Scene, actor: Actor) => ReturnType<Moment['threadLabel']>;
  readonly deviceLabel: (scene: Scene, device: DeviceScene) => ReturnType<Moment['deviceLabel']>;
  readonly captionOf: (scene: Scene) => Sentence;
}
