/** Fetches from the worker what is being looked at: the View at the playhead, and what the open panel needs. */
import type { Remote } from 'comlink';
import { tracepointsOf } from '../analysis/tracepoints';
import type { View } from '../engine/abi';
import { clamp } from '../picture/draw/pen';
import type { Surface } from '../picture/easel';
import { scaleOf } from '../picture/marks';
import type { Picture, Request, Studio } from '../picture/studio';
import type { Run } from '../analysis/computed-run';
import { hasWindow, nowIn, type LiveStore, type Store } from './state';
import { pickedThread } from '../analysis/computed-run';

const COLUMNS_PER_WINDOW = 500;

/** If the summary of the whole run has this many rows in the window, it is detailed enough. */
const SUMMARY_ROWS_ENOUGH = 400;

/** A window with this few events is replayed anyway, since it may be drawn event by event. */
const FEW_EVENTS = 20_000;

/** During playback the trace is fetched no more often than it can be read. */
const LOG_MS = 200;

/** Nor is the View, which the figures in the page's own text come from. */
const VIEW_MS = 80;

/** A View of many rows takes the page long to receive, and so it comes less often still. */
const [ROW_MS, VIEW_MOST_MS] = [1, 400];

function viewIntervalMs(view: View): number {
  const rows = Object.values(view).reduce((sum, list) => sum + (Array.isArray(list) ? list.length : 0), 0);
  return clamp(rows * ROW_MS, VIEW_MS, VIEW_MOST_MS);
}

/** Under a held slider, the cache is drawn at most this many times larger than the run needs. */
const SHRINK_MOST = 8;

/** The stage's canvas. Out of sight it gets no pictures during playback. */
export interface Screen {
  readonly surface: Surface;
  readonly visible: boolean;
  /** `ns` is the moment of a still. */
  readonly show: (picture: Picture, surface: Surface, ns?: number) => void;
}

export class Feed {
  fetchingView = false;
  screen?: Screen;
  /** Whether a screen has had a picture yet. */
  pictured = false;
  /** What the latest frame was asked for with. */
  private asked: readonly unknown[] = [];
  private fetchingDetail = false;
  /** Stepping needs the engine that makes details. */
  private held = 0;
  private nextViewAt = -Infinity;
  private loggedAt = -Infinity;

  constructor(
    private readonly store: Store,
    private readonly live: LiveStore,
    private readonly simulator: Remote<Studio>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Whether something that is to be shown is still on its way. */
  get fetching(): boolean {
    return this.fetchingView || this.fetchingDetail;
  }

  setScreen(screen: Screen | undefined): void {
    this.screen = screen;
    this.refresh();
  }

  /** The frame that the lab stands at, as the worker is asked for it. */
  requestFor(run: Run): Request {
    const { following, copy, revealed, touched, inspected, spot, display, playing, ...state } =
      this.store.getState();
    const { screen } = this;
    const shown = screen && (screen.visible || !playing);
    const { width = 0, height = 0 } = screen?.surface ?? {};
    // Under a held slider the scale stays, so that the level is seen to move. Two runs that are compared have one.
    const other = state.rival ?? (state.editing ? state.previous : undefined);
    const scaleBytes =
      other && other !== run
        ? Math.min(scaleOf(other, revealed), state.rival ? Infinity : SHRINK_MOST * scaleOf(run, revealed))
        : undefined;
    const { playheadNs, frame } = this.live.getState();
    // The end of a draft may be a long replay away, and the machine is to be drawn at once.
    const early = run.draft && !frame && playheadNs > run.endNs;
    return {
      ns: early ? 0 : nowIn(run, this.live.getState()),
      clock: this.live.getState().clock,
      outage: this.live.getState().outage,
      recovery: this.live.getState().recovery,
      still: !playing,
      ...{ following, copy, revealed, touched, inspected, spot },
      ...(shown && {
        surface: screen.surface,
        staging: { width, height, large: display?.projector, scaleBytes },
      }),
    };
  }

  async withoutDetails<T>(action: () => Promise<T>): Promise<T> {
    this.held++;
    try {
      return await action();
    } finally {
      this.held--;
      this.refresh();
    }
  }

  /** Asks for whatever is missing or out of date. */
  readonly refresh = (): void => {
    const { run, draft, failure } = this.store.getState();
    const shown = run ?? draft;
    if (!shown || failure) return;
    this.fetchView(shown).catch(this.onError);
    if (run) this.fetchForPanel(run).catch(this.onError);
  };

  private fetchForPanel(run: Run): Promise<void> {
    const live = this.live.getState();
    switch (this.store.getState().needed) {
      case 'lanes':
        return this.fetchDetail(run);
      case 'log':
        return this.fetchLog(run);
      case undefined:
        return Promise.resolve();
      case 'totals-so-far':
        return this.fetchTotals(run, 0, nowIn(run, live));
      case 'totals':
        if (!hasWindow(this.store.getState())) return this.fetchTotals(run, 0, run.endNs);
        return this.fetchTotals(
          run,
          Math.round(live.windowFromNs),
          Math.min(Math.round(live.windowFromNs + live.windowNs), run.endNs),
        );
    }
  }

  private async fetchLog(run: Run): Promise<void> {
    const state = this.store.getState();
    const { log } = this.live.getState();
    const ns = nowIn(run, this.live.getState());
    const filter = {
      tracepoints: tracepointsOf(run.scenario).filter((name) => !state.muted.includes(name)),
      thread: pickedThread(run, state),
    };
    const key = JSON.stringify([ns, filter]);
    const tooSoon = state.playing && performance.now() - this.loggedAt < LOG_MS;
    if (this.fetchingDetail || this.held > 0 || tooSoon || (log?.run === run && log.key === key)) return;
    this.fetchingDetail = true;
    const firings = await this.simulator.firings(run.id, ns, filter);
    this.fetchingDetail = false;
    this.loggedAt = performance.now();
    if (firings) this.live.setState({ log: { run, key, firings } });
    else if (this.store.getState().run !== run) this.refresh();
  }

  private async fetchView(run: Run): Promise<void> {
    const { computing, draft, playing } = this.store.getState();
    // Another still of a run that is about to be replaced would only hold up the new one.
    const outdated = computing && !draft && !playing && this.live.getState().frame?.run === run;
    if (this.fetchingView || outdated) return;
    const { screen } = this;
    const { staging, ...request } = this.requestFor(run);
    const asked = [run, this.store.getState().fonts, JSON.stringify(staging), ...Object.values(request)];
    if (asked.length === this.asked.length && asked.every((value, at) => value === this.asked[at])) return;
    this.asked = asked;
    this.fetchingView = true;
    const before = this.live.getState().frame;
    const withoutView = !request.still && before?.run === run && performance.now() < this.nextViewAt;
    const shot = await this.simulator.shoot(run.id, { ...request, staging, withoutView });
    this.fetchingView = false;
    if (!shot) {
      this.refresh();
      return;
    }
    const { picture, ...frame } = shot;
    if (picture && request.surface) {
      screen?.show(picture, request.surface, request.still ? request.ns : undefined);
      this.pictured = true;
    }
    if (frame.view) this.nextViewAt = performance.now() + viewIntervalMs(frame.view);
    const seen = frame.view
      ? { ...frame, view: frame.view, run }
      : before && { ...before, caption: frame.caption };
    this.live.setState({ frame: seen });
  }

  private async fetchTotals(run: Run, fromNs: number, toNs: number): Promise<void> {
    const { totals } = this.live.getState();
    const fresh =
      totals?.run === run && (totals.from?.run.now_ns ?? 0) === fromNs && totals.to.run.now_ns === toNs;
    if (this.fetchingDetail || this.held > 0 || fresh || fromNs > toNs) return;
    this.fetchingDetail = true;
    const reports = await this.simulator.reports(run.id, fromNs > 0 ? [fromNs, toNs] : [toNs]);
    this.fetchingDetail = false;
    const to = reports?.at(-1);
    if (to) this.live.setState({ totals: { run, from: reports?.at(-2), to } });
    else if (this.store.getState().run !== run) this.refresh();
  }

  private async fetchDetail(run: Run): Promise<void> {
    const { detail, windowFromNs, windowNs } = this.live.getState();
    const share = windowNs / Math.max(run.endNs, 1);
    if (this.fetchingDetail || this.held > 0) return;
    const picked = pickedThread(run, this.store.getState());
    if (
      picked < 0 &&
      share * run.series.length >= SUMMARY_ROWS_ENOUGH &&
      share * run.report.run.events > FEW_EVENTS
    )
      return;
    const within = (ns: number): number => Math.round(Math.min(Math.max(ns, 0), run.endNs));
    const covers =
      detail?.run === run &&
      detail.picked === picked &&
      detail.fromNs <= within(windowFromNs) &&
      detail.toNs >= within(windowFromNs + 1.25 * windowNs);
    if (covers && detail.toNs - detail.fromNs <= 3 * windowNs + 2) return;
    this.fetchingDetail = true;
    const fetched = await this.simulator.detail(
      run.id,
      within(windowFromNs - 0.25 * windowNs),
      within(windowFromNs + 1.75 * windowNs),
      2 * COLUMNS_PER_WINDOW,
      picked,
    );
    this.fetchingDetail = false;
    if (fetched) this.live.setState({ detail: { ...fetched, run } });
    else if (this.store.getState().run !== run) this.refresh();
  }
}
