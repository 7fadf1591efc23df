/**
 * What the worker offers. A run is computed ahead on one engine, played on a second and looked into
 * on a third. Long work gives way every few milliseconds, so frames keep coming while it goes on.
 */
import type { Report, TraceKind, TraceRecord, View } from './abi';
import { Checkpoints } from './checkpoints';
import { detailOf, record, type Detail, type Recorded } from './detail';
import { Engine, type Watch } from './engine';
import { journeyOf, type PageStep } from './journey';
import { watchLandmarks } from './landmarks';
import type { Program } from './orders';
import { Replay, type Work } from './replay';
import type { Series } from './series';
import { stepFrom, type Landing } from './stepping';
import { Survey } from './survey';
import { firingsBefore, type Firing, type TraceFilter } from './tracepoint-log';

export interface Outcome {
  readonly id: number;
  readonly series: Series;
  readonly report: Report;
  readonly traceHash: string;
  /** The first few records of the kinds that landmarks.ts lists. */
  readonly landmarks: readonly TraceRecord[];
  /** The machine at time 0, which says what the lanes are. */
  readonly opening: View;
  /** More of it is being computed. */
  readonly draft?: true;
}

const SLICE_MS = 8;

/** While a slider is dragged every run is soon out of date. One this quick is finished and shown anyway. */
const GRACE_MS = 150;

let channel: MessageChannel | undefined;
const givingWay: (() => void)[] = [];

/** Lets waiting messages in. Unlike a timeout, this is not delayed. */
function giveWay(): Promise<void> {
  const { port1, port2 } = (channel ??= new MessageChannel());
  port1.onmessage = () => {
    givingWay.shift()?.();
    // A port that listens would keep Node from exiting.
    if (givingWay.length === 0) port1.onmessage = null;
  };
  port2.postMessage(null);
  return new Promise((resolve) => givingWay.push(resolve));
}

/** Before each slice it waits for whatever is more `urgent`. */
async function inSlices<T>(
  work: Work<T>,
  stale: () => boolean,
  urgent?: () => Promise<unknown> | undefined,
): Promise<T | undefined> {
  for (;;) {
    if (urgent) await urgent();
    if (stale()) return undefined;
    const sliceEnd = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < sliceEnd);
    await giveWay();
  }
}

export class Simulator {
  private readonly engines = Promise.all([Engine.create(), Engine.create(), Engine.create()]);
  private current?: { readonly id: number; readonly player: Replay; readonly tracer: Replay };
  private computing?: (play: boolean) => Outcome;
  private runs = 0;
  private abandoned = false;
  private cutShort = false;
  private playerTurn = 0;
  private tracerTurn = 0;
  private looking?: Promise<View | undefined>;

  /** One at a time. Undefined if it was abandoned. With `play` it takes the place of the one that can be played. */
  async run(program: Program, onFlow?: Watch['onFlow'], play = true): Promise<Outcome | undefined> {
    this.abandoned = this.cutShort = false;
    const [runner, playerEngine, tracerEngine] = await this.engines;
    const landmarks: TraceRecord[] = [];
    const survey = new Survey(runner, program, watchLandmarks(landmarks, onFlow));
    const opening = runner.view();
    const checkpoints = new Checkpoints();
    const stopped = (): boolean => this.cutShort && runner.nowNs > 0;
    function* compute(): Work<true> {
      while (!survey.stride() && !stopped()) {
        checkpoints.offer(runner);
        yield;
      }
      if (runner.status === 'running') survey.close();
      return true;
    }
    const id = ++this.runs;
    const outcomeSoFar = (playable: boolean): Outcome => {
      if (playable && this.current?.id !== id)
        this.current = {
          id,
          player: new Replay(playerEngine, program, checkpoints),
          tracer: new Replay(tracerEngine, program, checkpoints),
        };
      return {
        id,
        series: survey.series,
        report: runner.report(),
        traceHash: runner.traceHash,
        landmarks,
        opening,
      };
    };
    const began = performance.now();
    this.computing = outcomeSoFar;
    const whole = await inSlices(compute(), () => this.abandoned && performance.now() - began > GRACE_MS);
    this.computing = undefined;
    return whole && outcomeSoFar(play || this.cutShort);
  }

  /** Only what metrics are made from. The run cannot be played. */
  async measure(program: Program): Promise<Pick<Outcome, 'report' | 'series'>> {
    const [runner] = await this.engines;
    const survey = new Survey(runner, program);
    while (!survey.stride());
    return { report: runner.report(), series: survey.series };
  }

  /** Says that the run being computed is no longer wanted. */
  abandon(): void {
    this.abandoned = true;
  }

  /** Says that what has been computed of it will do. Its status stays `running`, and it can be played. */
  stopHere(): void {
    this.cutShort = true;
  }

  /** The run being computed, so far. With `play` it takes the place of the one that can be played. */
  draft(play = false): Outcome | undefined {
    const outcome = this.computing?.(play);
    return outcome && { ...outcome, draft: true };
  }

  // Each of these gives undefined if the run has been replaced, or a later call took its engine.

  async view(id: number, ns: number, focusTask = 0, picked = -1): Promise<View | undefined> {
    if (this.current?.id !== id) return undefined;
    const { player } = this.current;
    const turn = ++this.playerTurn;
    function* look(): Work<View> {
      yield* player.seek(ns);
      player.engine.pick(picked);
      return player.engine.view(focusTask);
    }
    return (this.looking = inSlices(look(), () => this.current?.id !== id || this.playerTurn !== turn));
  }

  detail(
    id: number,
    fromNs: number,
    toNs: number,
    columns: number,
    picked = -1,
  ): Promise<Detail | undefined> {
    return this.trace(id, (tracer) => detailOf(tracer, fromNs, toNs, columns, picked));
  }

  record(id: number, fromNs: number, toNs: number): Promise<Recorded | undefined> {
    return this.trace(id, (tracer) => record(tracer, fromNs, toNs));
  }

  firings(id: number, ns: number, filter: TraceFilter): Promise<Firing[] | undefined> {
    return this.trace(id, (tracer) => firingsBefore(tracer, ns, filter));
  }

  journey(id: number, file: number, block: number, ns: number): Promise<PageStep[] | undefined> {
    return this.trace(id, (tracer) => journeyOf(tracer, file, block, ns));
  }

  /** The totals up to each of these moments. */
  reports(id: number, moments: readonly number[]): Promise<Report[] | undefined> {
    return this.trace(id, function* (tracer) {
      const reports: Report[] = [];
      for (const ns of moments) {
        yield* tracer.seek(ns);
        reports.push(tracer.engine.report());
      }
      return reports;
    });
  }

  step(
    id: number,
    fromNs: number,
    forward: boolean,
    kinds: readonly TraceKind[],
    actor?: number,
  ): Promise<Landing | undefined> {
    return this.trace(id, (tracer) => stepFrom(tracer, fromNs, forward, kinds, actor));
  }

  private async trace<T>(id: number, work: (tracer: Replay) => Work<T>): Promise<T | undefined> {
    if (this.current?.id !== id) return undefined;
    const turn = ++this.tracerTurn;
    return inSlices(
      work(this.current.tracer),
      () => this.current?.id !== id || this.tracerTurn !== turn,
      () => this.looking,
    );
  }
}
