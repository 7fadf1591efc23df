/** What the worker offers the lab: the simulator, whose runs it turns into films. */
import { transfer } from 'comlink';
import { secondsAt, speedAt, steadyClock, withRunUp, type Clock } from '../analysis/clock';
import {
  busiestTask,
  followedTask,
  pickedThread,
  type PacedRun,
  type Pacing,
  type Run,
} from '../analysis/computed-run';
import { metricsOf } from '../analysis/metrics';
import { highlightsOf } from '../analysis/pace';
import type { Member, View } from '../engine/abi';
import { Engine } from '../engine/engine';
import { Flow, type Stream } from '../engine/flow';
import { compile } from '../engine/orders';
import { toNs } from '../engine/setting-codes';
import { Simulator, type Outcome } from '../engine/simulator';
import { formatBytes } from '../scenario/format';
import type { Recipe } from '../scenario/link';
import type { Scenario } from '../scenario/scenario';
import { clamp, type Box } from './draw/pen';
import { Easel, type FontFile, type Surface } from './easel';
import type { Frame } from './frame';
import { sceneOf, type Scene } from './scene';
import type { Brief, Cast } from './stage/figure';
import { Film, timetableFor } from './stage/film';
import { NARROW_BELOW } from './stage/layout';
import { automaticClock, tripHighlights } from './stage/pacing';
import type { Shape } from './stage/shapes';
import { LEAST_ZOOM, type Place, type Sheet, type Target } from './stage/sheet';
import type { Emphasis, Show, Solo } from './stage/solo';
import { powerOfTwoFrom, type Timetable } from './stage/timetable';
import { cuesOf } from './stage/trips';
import { wording, type Sentence } from './words/sentence';

/** How a run is to be shown. */
export interface Staging {
  readonly width: number;
  readonly height: number;
  /** For a lecture hall. */
  readonly large?: boolean;
  readonly revealed?: readonly Member<'mark'>[];
  readonly scaleBytes?: number;
  readonly squaresMost?: Brief['squaresMost'];
}

export interface Request extends Emphasis {
  readonly ns: number;
  /** By default, the run's automatic pace. */
  readonly clock?: Clock;
  readonly following?: string;
  readonly copy?: number;
  readonly revealed?: Staging['revealed'];
  /** Without it there is no picture. */
  readonly staging?: Staging;
  /** With it the picture is painted, if the browser can do that here. */
  readonly surface?: Surface;
  /** The page has a View that is recent enough, and taking in another would cost it time. A new caption brings one anyway. */
  readonly withoutView?: boolean;
  /** The page wants the shapes too, to paint them again for paper. */
  readonly still?: boolean;
}

export interface Picture {
  /** The page's pixels for each of the picture's. Places and heights are in the page's. */
  readonly zoom: number;
  /** What a page that can grow should give it. */
  readonly leastHeight: number;
  /** What every page must give it, since it shrinks no further. */
  readonly barestHeight: number;
  readonly places: Partial<Record<Place, Box>>;
  readonly shapes?: readonly Shape[];
  readonly bitmap?: ImageBitmap;
}

export interface Shot extends Omit<Frame, 'run' | 'view'> {
  readonly view?: View;
  readonly speed: number;
  readonly caption: Sentence;
  /** The picture in words, for a screen reader. */
  readonly description: string;
  readonly picture?: Picture;
}

/** A run with its data's movements. */
interface Reel {
  readonly run: Run;
  readonly streams: readonly Stream[];
  readonly timetables: Map<number, Timetable>;
  readonly solo?: Solo;
  /** Worked out when it is first wanted. */
  pacing?: Pacing;
}

/** What is shown, and the reel that its film is planned from, which differs if the power is cut. */
interface Showing {
  readonly run: Run;
  readonly reel: Reel;
}

interface Plan extends Pick<Picture, 'zoom' | 'leastHeight' | 'barestHeight'> {
  readonly film: Show;
}

/** A lecture hall's labels are 20 px high or more, if there is room, and grow with a finer screen. */
const largeZoomAt = (width: number): number => 1.54 * Math.max(width / 1366, 1);

/** A stage that is narrower than this, or lower than its barest, shows a part of the picture. */
const NARROWEST = 240;

/** At a set pace, squares are made larger if more than this many would pass each second. */
const SQUARES_A_SECOND = 5;

const scaled = ({ x, y, w, h }: Box, zoom: number): Box => ({
  x: x * zoom,
  y: y * zoom,
  w: w * zoom,
  h: h * zoom,
});

/** Infinity if the power is never cut. */
const cutNs = ({ events }: Scenario): number =>
  Math.min(...events.filter(({ type }) => type === 'power_cut').map(({ at }) => toNs(at)));

function describe({ threadLabel, deviceLabel }: Cast, scene: Scene): string {
  const tasks = scene.tasks.slice(0, 4).map((task) => threadLabel(scene, task).title);
  const devices = scene.devices
    .slice(0, 4)
    .map((device) => Object.values(deviceLabel(scene, device)).join(' '));
  const groups = scene.view.view_group
    .slice(0, 4)
    .map(
      (row, at) =>
        `${formatBytes(row.dirty_bytes + row.writeback_bytes)} of that in group ${scene.run.scenario.groups?.[at]?.name ?? ''}`,
    );
  return `The machine: ${[`${formatBytes(scene.level)} is unsaved`, ...groups, ...tasks, ...devices].join('; ')}.`;
}

function reelOf(
  outcome: Outcome,
  recipe: Recipe,
  scenario: Scenario,
  streams: readonly Stream[],
  uncut?: Reel,
): Reel {
  const run = {
    ...outcome,
    recipe,
    scenario,
    endNs: outcome.report.run.now_ns,
    metrics: metricsOf(scenario, outcome.report, outcome.series),
    busiest: uncut?.run.busiest ?? busiestTask(scenario, outcome),
    cues: uncut?.run.cues ?? cuesOf(streams),
  };
  return { run, streams, timetables: new Map() };
}

function pacingOf(cast: Cast, { run, streams, timetables, solo }: Reel): Pacing {
  if (solo) return { clock: solo.clock, highlights: solo.highlights };
  // Until a run is whole, nothing is known of what it is worth slowing down for.
  if (run.draft) return { clock: withRunUp(steadyClock(1), run.cues), highlights: highlightsOf(run) };
  const { squares } = timetableFor(cast, { run, streams, focus: run.busiest, narrow: false }, timetables);
  const highlights = [...highlightsOf(run), ...tripHighlights(squares, run.endNs)].sort(
    (a, b) => a.fromNs - b.fromNs,
  );
  const clock = withRunUp(automaticClock(run.traceHash, squares, highlights, run.endNs), run.cues);
  return { clock, highlights };
}

/** The page is given its own copy of the samples, which is much quicker than posting them. */
function forPage<T extends Run>(run: T): T {
  const words = run.series.words.slice();
  return transfer({ ...run, series: { ...run.series, words } }, [words.buffer]);
}

export class Studio extends Simulator {
  private readonly easel = new Easel();
  private showing?: Showing;
  private said = '';
  private spare?: Promise<Engine>;
  private making?: { readonly make: (outcome: Outcome) => Reel; readonly untilNs: number };
  private planned?: Plan & { readonly reel: Reel; readonly key: string };
  private drawn?: { readonly again: () => Sheet; readonly zoom: number; targets?: Target[] };

  constructor(private readonly cast: Cast) {
    super();
  }

  loadFonts(files: readonly FontFile[]): Promise<void> {
    return this.easel.loadFonts(files.filter(([family]) => !(this.cast.codeless && family.endsWith('Mono'))));
  }

  /** One at a time. Undefined if it was abandoned. */
  async produce(recipe: Recipe, scenario: Scenario): Promise<PacedRun | undefined> {
    const shown = await this.show(recipe, scenario);
    return shown && forPage({ ...shown.run, ...this.pacingOf(shown.reel) });
  }

  /** The same, but sooner: a pace takes all the run's squares to work out, and so is left to `pacing()`. */
  async produceUnpaced(recipe: Recipe, scenario: Scenario): Promise<Run | undefined> {
    const shown = await this.show(recipe, scenario);
    return shown && forPage(shown.run);
  }

  /** That of the run that is shown. */
  pacing(): Pacing | undefined {
    return this.showing && this.pacingOf(this.showing.reel);
  }

  /** The run being computed, so far. With `play`, it takes the place of the one that is shown. */
  produceDraft(play: boolean): PacedRun | undefined {
    const { making } = this;
    const outcome = making && this.draft(play);
    if (outcome && outcome.report.run.now_ns >= making.untilNs) this.making = undefined;
    const reel = outcome && this.making?.make(outcome);
    if (reel && play) this.showing = { run: reel.run, reel };
    return reel && forPage({ ...reel.run, ...this.pacingOf(reel) });
  }

  /** Undefined if the run has been replaced. */
  async shoot(id: number, request: Request): Promise<Shot | undefined> {
    const { showing } = this;
    if (showing?.run.id !== id) return undefined;
    const { run, reel } = showing;
    const automatic = this.pacingOf(reel).clock;
    const { ns, clock = automatic, staging, surface, revealed } = request;
    const [focus, picked] = [followedTask(run, request.following), pickedThread(run, request)];
    const squaresMost =
      clock.name === automatic.name
        ? undefined
        : powerOfTwoFrom(SQUARES_A_SECOND * secondsAt(clock, reel.run.endNs));
    const planned = staging && this.plan(reel, focus, { ...staging, revealed, squaresMost });
    const running = await this.view(id, ns, focus, picked);
    if (!running) return undefined;
    const view: View = request.outage
      ? { ...running, machine: { ...running.machine, status: 'power_cut' } }
      : running;
    const speed = speedAt(clock, ns);
    const scene = {
      ...sceneOf({ run, view, focus, picked }, speed, request.following !== undefined),
      revealed,
    };
    const caption = reel.solo?.caption(scene, request) ?? this.cast.captionOf(scene);
    const news = wording(caption) !== this.said;
    this.said = wording(caption);
    const shot = {
      view: request.withoutView && !news ? undefined : view,
      focus,
      picked,
      speed,
      caption,
      description: reel.solo?.describe(scene) ?? describe(this.cast, scene),
    };
    if (!planned) return shot;
    const { film, zoom, leastHeight, barestHeight } = planned;
    const sheet = film.frame(scene, clock, request);
    this.drawn = { again: () => film.frame(scene, clock, request, true), zoom };
    const bitmap = surface && this.easel.paint(sheet.shapes, zoom, surface);
    const places = Object.fromEntries(
      Object.entries(sheet.places).map(([name, box]) => [name, scaled(box, zoom)]),
    );
    const picture = {
      zoom,
      places,
      leastHeight,
      barestHeight,
      bitmap,
      shapes: bitmap && !request.still ? undefined : sheet.shapes,
    };
    return transfer({ ...shot, picture }, bitmap ? [bitmap] : []);
  }

  /** What can be picked in the latest picture. */
  targets(): Target[] {
    const { drawn } = this;
    if (!drawn) return [];
    return (drawn.targets ??= drawn
      .again()
      .targets.map((target) => ({ ...target, box: scaled(target.box, drawn.zoom) })));
  }

  private pacingOf(reel: Reel): Pacing {
    return (reel.pacing ??= pacingOf(this.cast, reel));
  }

  private async show(recipe: Recipe, scenario: Scenario): Promise<Showing | undefined> {
    const lasting = { ...scenario, events: scenario.events.filter((event) => event.type !== 'power_cut') };
    const before = this.showing?.reel;
    const known =
      JSON.stringify(before?.run.scenario) === JSON.stringify(lasting) &&
      before?.run.report.run.status !== 'running';
    const cut = lasting.events.length < scenario.events.length;
    const uncut = cut ? (known ? before : await this.film(recipe, lasting, scenario)) : undefined;
    // A run that the user stopped before its cut is the same with it and without.
    if (uncut?.run.report.run.status === 'running' && uncut.run.endNs < cutNs(scenario))
      return (this.showing = { run: { ...uncut.run, scenario }, reel: uncut });
    const reel = cut && !uncut ? undefined : await this.film(recipe, scenario, scenario, uncut);
    return reel && (this.showing = { run: reel.run, reel: uncut ?? reel });
  }

  /** `wanted` is the scenario to be shown. Up to its power cut, a draft of the run without the cut is one of it too. */
  private async film(
    recipe: Recipe,
    scenario: Scenario,
    wanted: Scenario,
    uncut?: Reel,
  ): Promise<Reel | undefined> {
    const flow = new Flow();
    const make = (outcome: Outcome): Reel => {
      const streams = outcome.draft ? flow.streams.map((stream) => stream.snapshot()) : flow.streams;
      return reelOf(outcome, recipe, outcome.draft ? wanted : scenario, streams, uncut);
    };
    this.making = uncut ? undefined : { make, untilNs: cutNs(wanted) };
    const outcome = await this.run(compile(scenario), flow.add, scenario === wanted);
    this.making = undefined;
    const reel = outcome && make(outcome);
    const solo =
      reel && !uncut ? await this.cast.soloOf?.(reel.run, () => (this.spare ??= Engine.create())) : undefined;
    if (!reel || !solo) return reel;
    return { ...reel, solo, run: { ...reel.run, cues: solo.cues } };
  }

  private plan(reel: Reel, focus: number, staging: Staging): Plan {
    const key = JSON.stringify([focus, staging]);
    if (this.planned?.reel === reel && this.planned.key === key) return this.planned;
    const { height, large, revealed, scaleBytes, squaresMost } = staging;
    const width = Math.max(staging.width, NARROWEST);
    const filmAt = (zoom: number, high = height): Show => {
      const brief = {
        ...reel,
        focus,
        revealed,
        scaleBytes,
        squaresMost,
        narrow: width / Math.max(zoom, 1) < NARROW_BELOW,
      };
      const size = { width: width / zoom, height: high / zoom };
      return (
        reel.solo?.plan(size, zoom) ??
        new Film(this.cast, brief, timetableFor(this.cast, brief, reel.timetables), size, zoom)
      );
    };
    const usual = this.cast.usualSize;
    const wanted = Math.max(
      Math.min(width / usual.width, height / usual.height),
      large ? largeZoomAt(width) : 1,
    );
    const film = filmAt(wanted);
    // Where the page cannot make room, the picture closes up around its labels. Past that, the page must scroll.
    const closest = filmAt(LEAST_ZOOM).barestHeight;
    const needed = large ? film.leastHeight : film.barestHeight;
    // A smaller picture is in effect a wider one, and may have more in it.
    const fitting = height / (height < needed ? Math.max(needed, closest) : needed);
    const zoom = clamp(fitting, LEAST_ZOOM, wanted);
    const barestHeight = Math.ceil(LEAST_ZOOM * closest);
    const fitted = zoom < wanted ? filmAt(zoom, Math.max(height, barestHeight)) : film;
    const leastHeight = Math.max(
      Math.ceil(large ? 1.2 * fitted.leastHeight : film.leastHeight),
      barestHeight,
    );
    this.planned = { reel, key, zoom, leastHeight, barestHeight, film: fitted };
    return this.planned;
  }
}
