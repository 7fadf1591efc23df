/** Moves the playhead, and the timeline's window with it. */
import type { Remote } from 'comlink';
import { nsAt, secondsAt, speedAt, steadyClock, withRunUp } from '../analysis/clock';
import { paceAt, type Pace } from '../analysis/pace';
import { clamp } from '../picture/draw/pen';
import type { TraceKind } from '../engine/abi';
import type { Landing } from '../engine/stepping';
import type { Studio } from '../picture/studio';
import { FASTEST, SLOWEST } from '../scenario/display';
import type { Feed } from './feed';
import { clockIn, type LiveStore, type StepBy, type Store } from './state';

const NARROWEST_WINDOW_NS = 1000;

/** Unless the user has zoomed, the window holds this many seconds of viewing. */
const WINDOW_S = 8;

/** How far into the window the playhead gets before the window moves along. */
const LEAD = 0.75;

/** Until a run has come. It is finite, since the window is worked out from it. */
const UNKNOWN_END_NS = Number.MAX_SAFE_INTEGER;

export const STEP_KINDS: Record<StepBy, readonly TraceKind[]> = {
  event: [
    'thread_state',
    'request_done',
    'job_start',
    'job_end',
    'file_turn',
    'setting',
    'cluster_push',
    'cluster_forgotten',
    'pass_start',
    'pass_end',
    'walk_start',
    'walk_end',
    'flash_copy',
    'erase_start',
    'erase_end',
  ],
  walk: ['walk_start'],
  poll: ['poll'],
  call: ['call_end'],
  pause: ['pause'],
  request: ['request_done', 'commit_end'],
  push: ['cluster_push', 'cluster_forgotten'],
  scan: ['pass_end'],
  erase: ['erase_start'],
  job: ['job_start', 'job_end', 'file_turn'],
};

/** What a step lands on is given this many seconds of watching, if the pace would give it fewer. */
const SIGHT_S = 1.5;

/** Drops the digits that nobody can see at this scale, which keeps links short. */
export function roundedFor(ns: number, visibleNs: number): number {
  const grain = 10 ** Math.max(Math.floor(Math.log10(visibleNs / 1000)), 0);
  return Math.floor(ns / grain) * grain;
}

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

export class Transport {
  /** Where a lesson wants playback to pause. */
  keyMomentNs = 0;
  /** While a lesson waits for a prediction, nothing but `open` moves the playhead. */
  held = false;
  private animation = 0;
  private resting = false;
  private untilNs = Infinity;
  /** The user's own speed, while a step has slowed it down. */
  private speedBeforeStep?: number | 'auto';
  private steps = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly live: LiveStore,
    private readonly simulator: Remote<Studio>,
    private readonly feed: Feed,
    private readonly onError: (error: unknown) => void,
  ) {
    store.subscribe((state, before) => {
      if ((['run', 'paced', 'rival', 'speed'] as const).some((key) => state[key] !== before[key]))
        this.place(live.getState().playheadNs, !before.run);
    });
  }

  get nowNs(): number {
    return clockIn(this.store.getState(), this.live.getState());
  }

  get endNs(): number {
    const { run, rival } = this.store.getState();
    return Math.max(run?.endNs ?? UNKNOWN_END_NS, rival?.endNs ?? 0);
  }

  /** It pauses at the end, or at `untilNs`. */
  play(untilNs = Infinity): void {
    if (this.held) return;
    if (this.nowNs >= this.endNs) this.place(0);
    this.playOn(untilNs);
  }

  /** The same, but it never starts over: a longer run may be on its way. */
  playOn(untilNs = Infinity): void {
    if (this.held) return;
    this.endStep();
    this.store.setState({ playing: true });
    this.untilNs = untilNs;
    cancelAnimationFrame(this.animation);
    if (this.resting) return;
    let last: number | undefined;
    const tick = (ms: number): void => {
      // After the tab has been hidden, it carries on from where it was.
      const seconds = Math.min(ms - (last ?? ms), 100) / 1000;
      last = ms;
      this.animation = requestAnimationFrame(tick);
      const { run, paced, draft } = this.store.getState();
      const clock = this.live.getState().clock ?? (paced ?? draft)?.clock;
      if (!clock) return;
      const ns = Math.ceil(nsAt(clock, secondsAt(clock, this.nowNs) + seconds));
      this.place(Math.min(ns, run ? this.endNs : Math.max(draft?.endNs ?? 0, this.nowNs), untilNs));
      if (this.nowNs >= untilNs) this.seek(untilNs);
      if (this.nowNs >= this.endNs && !this.store.getState().computing) this.pause();
    };
    this.animation = requestAnimationFrame(tick);
  }

  /** Out of sight it does no work at all. If it was playing, it goes on afterwards. */
  rest(resting: boolean): void {
    if (resting === this.resting) return;
    this.resting = resting;
    if (this.store.getState().playing) this.playOn(this.untilNs);
  }

  pause(): void {
    if (!this.store.getState().playing) return;
    cancelAnimationFrame(this.animation);
    if (this.nowNs < this.endNs) this.place(roundedFor(this.nowNs, this.live.getState().windowNs));
    this.store.setState({ playing: false });
  }

  toggle(): void {
    if (this.store.getState().playing) this.pause();
    else this.play(this.nowNs < this.keyMomentNs ? this.keyMomentNs : Infinity);
  }

  seek(ns: number): void {
    if (this.held) return;
    this.pause();
    this.endStep();
    this.place(Math.round(clamp(ns, 0, this.endNs)));
  }

  /** Goes to a moment of a run that may not have been computed yet. */
  open(ns: number, zoomNs: number | undefined): void {
    this.pause();
    this.endStep();
    this.store.setState({ zoomNs });
    this.place(ns, true);
  }

  /**
   * With a thread, it goes to that thread's next or previous pause. Steps queue up, so that none is lost when a
   * key repeats faster than the worker answers.
   */
  step(forward: boolean, pausesOf?: number, stepBy = this.store.getState().stepBy): Promise<void> {
    this.pause();
    this.holdZoom();
    this.steps = this.steps
      .then(async () => {
        const { run } = this.store.getState();
        // Among many writers, the pauses to see are those of the one in the picture.
        const { view, focus, picked = -1 } = this.live.getState().frame ?? {};
        const followed = picked >= 0 ? picked : view?.view_thread.find(({ task }) => task === focus)?.thread;
        const paused = run?.landmarks.some(({ kind, a }) => kind === 'first_pause' && a === focus);
        const landing =
          run &&
          (await this.feed.withoutDetails(() =>
            this.simulator.step(
              run.id,
              this.nowNs,
              forward,
              STEP_KINDS[pausesOf === undefined ? stepBy : 'pause'],
              pausesOf ?? (stepBy === 'pause' && paused ? followed : undefined),
            ),
          ));
        if (landing) this.land(landing);
      })
      .catch(this.onError);
    return this.steps;
  }

  /** For a clicker: plays on to the end of the next thing worth a look, or goes back to the one before. */
  skip(forward: boolean): void {
    const { run, paced, draft, playing } = this.store.getState();
    const ends = (paced ?? draft)?.highlights.map(({ toNs }) => Math.round(toNs)) ?? [];
    // A run that is still being computed has no end to go to.
    const stops = [0, ...ends, ...(run ? [this.endNs] : [])]
      .filter((ns) => ns <= this.endNs)
      .sort((a, b) => a - b);
    const ns = forward
      ? stops.find((stop) => stop > this.nowNs)
      : stops.findLast((stop) => stop < this.nowNs);
    if (ns === undefined) return;
    if (forward && !playing && !prefersStillness()) this.play(ns);
    else this.seek(ns);
  }

  setSpeed(speed: number | 'auto'): void {
    this.speedBeforeStep = undefined;
    this.store.setState({
      speed: speed === 'auto' ? speed : clamp(speed, SLOWEST, FASTEST),
      zoomNs: undefined,
    });
    this.place(this.live.getState().playheadNs);
  }

  /** Multiplies the window's length, keeping one moment where it is: by default the playhead. */
  zoom(factor: number, aboutNs?: number): void {
    const { windowFromNs, windowNs } = this.live.getState();
    const about = aboutNs ?? clamp(this.nowNs, windowFromNs, windowFromNs + windowNs);
    const zoomNs = this.bounded(Number((windowNs * factor).toPrecision(3)));
    this.showWindow(about - ((about - windowFromNs) * zoomNs) / windowNs, zoomNs);
    this.store.setState({ zoomNs });
  }

  /** By a share of the window's length. */
  pan(share: number): void {
    const { windowFromNs, windowNs } = this.live.getState();
    this.showWindow(windowFromNs + share * windowNs, windowNs);
    this.holdZoom();
  }

  fit(): void {
    this.showWindow(0, this.bounded(this.endNs));
    this.holdZoom();
  }

  /** Keeps the window's present length, instead of letting it follow the speed. */
  holdZoom(): void {
    this.store.setState({ zoomNs: this.live.getState().windowNs });
  }

  /** Goes there, at a pace at which it can be seen. Playing or scrubbing brings the user's own back. */
  private land({ ns, spanNs }: Landing): void {
    this.seek(ns);
    const seen = Math.max(Number((spanNs / 1e9 / SIGHT_S).toPrecision(2)), SLOWEST);
    if (this.held || seen >= this.live.getState().pace.speed) return;
    this.speedBeforeStep = this.store.getState().speed;
    this.store.setState({ speed: seen });
  }

  private endStep(): void {
    const speed = this.speedBeforeStep;
    this.speedBeforeStep = undefined;
    if (speed !== undefined) this.store.setState({ speed });
  }

  private bounded(windowNs: number): number {
    return Math.round(Math.max(Math.min(windowNs, this.endNs), NARROWEST_WINDOW_NS));
  }

  private windowAt(fromNs: number, windowNs: number): { windowFromNs: number; windowNs: number } {
    return { windowFromNs: clamp(fromNs, 0, Math.max(this.endNs - windowNs, 0)), windowNs };
  }

  private showWindow(fromNs: number, windowNs: number): void {
    this.live.setState(this.windowAt(fromNs, windowNs));
  }

  private place(playheadNs: number, afresh = false): void {
    const { run, paced, draft, speed, zoomNs, playing } = this.store.getState();
    const before = this.live.getState();
    const ns = Math.min(playheadNs, this.endNs);
    const steady = speed === 'auto' ? undefined : withRunUp(steadyClock(speed), (run ?? draft)?.cues ?? []);
    const clock = steady?.name === before.clock?.name ? before.clock : steady;
    const pace: Pace =
      speed === 'auto' && paced
        ? { ...paceAt(paced.highlights, this.endNs, ns), speed: speedAt(paced.clock, ns) }
        : { speed: speed === 'auto' ? 1 : speed };
    const windowNs = this.bounded(zoomNs ?? Number((pace.speed * WINDOW_S * 1e9).toPrecision(3)));
    const share = (ns - before.windowFromNs) / before.windowNs;
    const jumped = afresh || share < 0 || share > 1;
    const fromNs = ns - windowNs * (jumped || (playing && share > LEAD) ? LEAD : share);
    this.live.setState({ playheadNs, pace, clock, ...this.windowAt(fromNs, windowNs) });
  }
}
