/** Fetches from the worker what is being looked at: the View at the playhead, and what the open panel needs. */
import type { Remote } from 'comlink';
import { tracepointsOf } from '../analysis/tracepoints';
import type { Simulator } from '../engine/simulator';
import { followedTask, type Run } from '../analysis/computed-run';
import { hasWindow, nowIn, pickedThread, shownPanel, type LiveStore, type Store } from './state';

const COLUMNS_PER_WINDOW = 500;

/** If the summary of the whole run has this many rows in the window, it is detailed enough. */
const SUMMARY_ROWS_ENOUGH = 400;

/** A window with this few events is replayed anyway, since it may be drawn event by event. */
const FEW_EVENTS = 20_000;

/** During playback the trace is fetched no more often than it can be read. */
const LOG_MS = 200;

export class Feed {
  /** The size for which the stage last asked for a scale. */
  stageSize = { width: 1120, height: 470 };
  fetchingView = false;
  private binBytesFor?: (run: Run) => number;
  private fetchingDetail = false;
  /** Stepping needs the engine that makes details. */
  private held = 0;
  private loggedAt = -Infinity;

  constructor(
    private readonly store: Store,
    private readonly live: LiveStore,
    private readonly simulator: Remote<Simulator>,
    private readonly onError: (error: unknown) => void,
  ) {
    store.subscribe(this.refresh);
    live.subscribe(this.refresh);
  }

  /** The stage says how much data one of its squares holds. */
  setScale(size: Feed['stageSize'], binBytesFor: (run: Run) => number): void {
    this.stageSize = size;
    this.binBytesFor = binBytesFor;
    this.refresh();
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

  private readonly refresh = (): void => {
    const { run, failure } = this.store.getState();
    if (!run || failure) return;
    this.fetchView(run).catch(this.onError);
    this.fetchForPanel(run).catch(this.onError);
  };

  private fetchForPanel(run: Run): Promise<void> {
    const live = this.live.getState();
    switch (shownPanel(this.store.getState())) {
      case 'lanes':
        return this.fetchDetail(run);
      case 'trace':
        return this.fetchLog(run);
      case 'compare':
      case 'diagnosis':
      case 'survivors':
        return Promise.resolve();
      case 'controller':
        return this.fetchTotals(run, 0, nowIn(run, live));
      default:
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
    const { frame } = this.live.getState();
    const ns = nowIn(run, this.live.getState());
    const binBytes = this.binBytesFor?.(run);
    const focus = followedTask(run, this.store.getState().following);
    const picked = pickedThread(run, this.store.getState());
    const fresh =
      frame?.focus === focus &&
      frame.picked === picked &&
      frame.run === run &&
      frame.view.machine.now_ns === ns &&
      frame.view.machine.bin_bytes === binBytes;
    if (this.fetchingView || fresh || binBytes === undefined) return;
    this.fetchingView = true;
    const view = await this.simulator.view(run.id, ns, binBytes, focus, picked);
    this.fetchingView = false;
    if (view) this.live.setState({ frame: { run, view, focus, picked } });
    else if (this.store.getState().run !== run) this.refresh();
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
